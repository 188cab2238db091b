"""PL 11.1 to 11.4: writing orders for indirect fire, in secret."""

from __future__ import annotations

from typing import Final

from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.events import listed
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import aiming, spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.direct_fire import aim_refusal
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece, Plot
from hexside.systems.panzer_leader.rules.steps import PLOTTING
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, Gun

NOT_INDIRECT: Final = Refusal("cannot use indirect fire", "PL 11.1")
NOT_PLOTTED: Final = Refusal("needs no orders: in PanzerBlitz indirect fire joins direct fire", "PL 22.17")
HAS_ORDERS: Final = Refusal("has its orders already", "PL 11.2")
TOO_FAR: Final = Refusal("is out of range", "PL 11.1")
TOO_NEAR: Final = Refusal("must fire indirectly beyond a quarter of its range", "PL 11.1")
UNOBSERVED: Final = Refusal("has no observer for that hex", "PL 11.3")


def lookouts(game: Battle, side: int) -> list[Piece]:
    planes = [plane for plane in game.planes(side) if not plane.kind.loads]
    return planes + [piece for piece in game.army(side) if spotting.can_spot(game, piece)]


def in_air_sight(game: Battle, plane: Piece, hex_: int) -> bool:
    """PL 17.3."""
    limit = game.charts.figures["air_cover" if spotting.concealed(game, hex_) else "air_open"]
    return game.grid.distance(plane.hex, hex_) <= limit and not spotting.smoke_between(game, plane.hex, hex_)


def observes(game: Battle, lookout: Piece, hex_: int) -> bool:
    hidden = game.ground.cover[hex_] or (hex_ in game.smoke and game.occupies(1 - lookout.side, hex_))
    if lookout.kind.sort == AIRCRAFT:
        shown = not hidden or any(lookout.index in unit.witnesses for unit in game.at(hex_))
        return shown and in_air_sight(game, lookout, hex_)
    if hidden and game.grid.distance(lookout.hex, hex_) > 1:
        if hex_ not in game.stacks:
            return False
        if not any(unit.side != lookout.side and spotting.marked(game, unit) for unit in game.at(hex_)):
            return False
    return spotting.no_line_of_fire(game, lookout.hex, hex_) is None


def still_observed(game: Battle, plot: Plot) -> bool:
    """PL 11.5. Those who were dispersed have been struck off already."""
    if plot.observers is None:
        return True
    for index, stood in plot.observers.items():
        lookout = game.pieces[index]
        if lookout.kind.sort == AIRCRAFT:
            if lookout.status == ON_MAP and (lookout.hex == stood or in_air_sight(game, lookout, plot.hex)):
                return True
        elif spotting.can_spot(game, lookout) and (lookout.hex == stood or observes(game, lookout, plot.hex)):
            return True
    return False


def gun_refusal(game: Battle, piece: Piece) -> Refusal | None:
    if game.blitz or not piece.kind.indirect:
        return NOT_PLOTTED if piece.kind.indirect else NOT_INDIRECT
    if any(plot.gun.piece == piece.index and plot.due > game.turn for plot in game.plots):
        return HAS_ORDERS
    return aiming.unfit(game, piece) or (None if piece.index in game.band else aiming.NOT_ITS_TURN)


def range_refusal(game: Battle, gun: Gun, hex_: int) -> Refusal | None:
    if gun.piece == NOBODY:
        return None
    piece = game.pieces[gun.piece]
    distance = game.grid.distance(piece.hex, hex_)
    if distance > piece.kind.range:
        return TOO_FAR
    if distance <= (0 if piece.kind.weapon == "M" else piece.kind.range // 4):
        return TOO_NEAR
    return aim_refusal(game, piece, hex_)


def observers(game: Battle, side: int, gun: Gun) -> list[Piece]:
    """Fire from off the map needs an observer on the ground (PL 19.3)."""
    return [p for p in lookouts(game, side) if gun.piece != NOBODY or p.kind.sort != AIRCRAFT]


def hex_refusal(game: Battle, gun: Gun, watchers: list[Piece], hex_: int) -> Refusal | None:
    refusal = range_refusal(game, gun, hex_)
    if refusal is not None or game.turn == 0:
        return refusal
    for lookout in watchers:
        if observes(game, lookout, hex_):
            return None
    return UNOBSERVED


def due_turn(game: Battle, gun: Gun) -> int:
    return game.turn + (game.hooks.by_id[gun.rule].delay() if gun.piece == NOBODY else 1)


def guns(game: Battle) -> list[Gun]:
    """Those that can be given an order now, if they have a hex to fire at."""
    found = [piece.counter.gun for piece in game.actors() if gun_refusal(game, piece) is None]
    for switch in game.hooks.batteries if game.duties else []:
        found += switch.batteries(game, game.acting, game.turn + switch.delay())
    return [gun for gun in found if due_turn(game, gun) <= game.scenario.turns]


def plot_action(gun: Gun) -> Action:
    return Action("plot", f"plot {gun.word}", gun.piece)


class Plotting(Procedure[Battle]):
    """One gun's order. One that is written before play needs no observer."""

    def __init__(self, side: int, gun: Gun, due: int) -> None:
        super().__init__()
        self.side = side
        self.gun = gun
        self.due = due

    def copy(self) -> Plotting:
        return Plotting(self.side, self.gun, self.due)

    def advance(self, game: Battle) -> Decision:
        gun, watchers = self.gun, observers(game, self.side, self.gun)
        hexes = [hex_ for hex_ in range(game.grid.size) if hex_refusal(game, gun, watchers, hex_) is None]
        actions = [game.hex_action("aim", hex_) for hex_ in hexes]
        for hex_, bridge in sorted(game.pontoons.items()):
            if hex_ in hexes:
                actions.append(Action("aim", f"aim {game.pieces[bridge].id}", bridge, hex_))
        prompt = f"Where is {gun.name} to fire on turn {self.due}?"
        return game.ask(self.side, "plot", prompt, actions, None, [] if gun.piece == NOBODY else [gun.piece])

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        gun, hex_ = self.gun, action.hex
        watching = [piece for piece in observers(game, self.side, gun) if observes(game, piece, hex_)]
        seen_by = {piece.index: piece.hex for piece in watching} if game.turn else None
        game.plots = [*game.plots, Plot(self.side, gun, hex_, action.piece, self.due, seen_by)]
        if gun.piece == NOBODY:
            game.hooks.by_id[gun.rule].committed(game, self.side, gun, self.due)
        where = game.place_name(hex_)
        text = f"{game.side_name(self.side)} {gun.name} is to fire at {where} on turn {self.due}."
        detail = [f"Observed by {listed([piece.name for piece in watching])}."] if game.turn else []
        data = {"gun": gun.word, "target": where, "due": self.due}
        game.tell("plot", self.side, text, "PL 11.2", data, detail=detail, secret=True)


class PlottingStep(Step):
    def applies(self, game: Battle) -> bool:
        return not game.blitz

    def actions(self, game: Battle) -> list[Action]:
        able = guns(game)
        watchers = lookouts(game, game.acting) if able else []
        on_foot = any(piece.kind.sort != AIRCRAFT for piece in watchers)  # it sees its own hex at least
        return [
            plot_action(gun)
            for gun in able
            if (on_foot if gun.piece == NOBODY else self._has_a_hex(game, gun, watchers))
        ]

    def _has_a_hex(self, game: Battle, gun: Gun, watchers: list[Piece]) -> bool:
        for hex_ in range(game.grid.size):
            if hex_refusal(game, gun, watchers, hex_) is None:
                return True
        return False

    def take(self, game: Battle, action: Action) -> None:
        gun = next(gun for gun in guns(game) if gun.word == action.last_word)
        game.run([Plotting(game.acting, gun, due_turn(game, gun))])


PLOTTING_STEP: Final = PlottingStep(PLOTTING, "write orders for next turn, in secret.")


class FirePlan(Procedure[Battle]):
    """PL 18.1: the orders of a switch's batteries for one of the first turns, written before play."""

    def __init__(self, switch: LeaderSwitch, side: int, due: int) -> None:
        super().__init__()
        self.switch = switch
        self.side = side
        self.due = due

    def copy(self) -> FirePlan:
        return FirePlan(self.switch, self.side, self.due)

    def advance(self, game: Battle) -> Decision | None:
        actions = [plot_action(gun) for gun in self.switch.batteries(game, self.side, self.due)]
        if not actions:
            self.done = True
            return None
        prompt = f"Plot fire from off the map for turn {self.due}, in secret. What is left can fire directly."
        return game.ask(self.side, PLOTTING, prompt, actions, PLOTTING_STEP.end)

    def choose(self, game: Battle, action: Action) -> None:
        guns = [
            gun for gun in self.switch.batteries(game, self.side, self.due) if gun.word == action.last_word
        ]
        self.done = not guns
        game.run([Plotting(self.side, gun, self.due) for gun in guns])
