"""PL 11.1 to 11.4: writing orders for indirect fire, in secret."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.events import listed
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import aiming, spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.direct_fire import aim_refusal
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece, Plot, among
from hexside.systems.panzer_leader.rules.steps import PLOTTING
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, Gun

NOT_INDIRECT: Final = Refusal("cannot use indirect fire", "PL 11.1")
NOT_PLOTTED: Final = Refusal("needs no orders: in PanzerBlitz indirect fire joins direct fire", "PL 22.17")
HAS_ORDERS: Final = Refusal("has its orders already", "PL 11.2")
TOO_FAR: Final = Refusal("is out of range", "PL 11.1")
TOO_NEAR: Final = Refusal("may fire indirectly only beyond a quarter of its range", "PL 11.1")
UNOBSERVED: Final = Refusal("has no observer for that hex", "PL 11.3")


def lookouts(game: Battle, side: int) -> list[Piece]:
    planes = [plane for plane in game.planes(side) if not plane.kind.loads]
    return planes + [piece for piece in game.army(side) if spotting.can_spot(game, piece)]


def in_air_sight(game: Battle, plane: Piece, hex_: int) -> bool:
    """PL 17.3."""
    limit = game.charts.figures["air_cover" if spotting.concealed(game, hex_) else "air_open"]
    return game.grid.distance(plane.hex, hex_) <= limit and not spotting.smoke_between(game, plane.hex, hex_)


def _hidden(game: Battle, side: int, hex_: int) -> bool:
    return game.ground.cover[hex_] or (
        bool(game.smoke) and hex_ in game.smoke and game.occupies(1 - side, hex_)
    )


def _screened(game: Battle, side: int, hex_: int) -> bool:
    """Whether the side's units observe it only from next to it."""
    if not _hidden(game, side, hex_):
        return False
    return not any(unit.side != side and spotting.marked(game, unit) for unit in game.at(hex_))


def observes(game: Battle, lookout: Piece, hex_: int) -> bool:
    if lookout.kind.sort == AIRCRAFT:
        if not in_air_sight(game, lookout, hex_):
            return False
        hidden = _hidden(game, lookout.side, hex_)
        return not hidden or any(among(lookout.index, unit.witnesses) for unit in game.at(hex_))
    if _screened(game, lookout.side, hex_) and game.grid.distance(lookout.hex, hex_) > 1:
        return False
    return spotting.has_line_of_fire(game, lookout.hex, hex_)


class Watch:
    """A side's lookouts, sorted to ask about many hexes. It holds only while nothing changes."""

    def __init__(self, game: Battle, side: int) -> None:
        self.game = game
        self.side = side
        everyone = lookouts(game, side)
        self.planes = [piece for piece in everyone if piece.kind.sort == AIRCRAFT]
        self.units = everyone[len(self.planes) :]
        self._spread = game.spread(self.units)
        manned = bytearray(game.grid.size)
        for unit in self.units:
            manned[unit.hex] = 1
        self._manned = bytes(manned)
        # By district, where the last hex there was observed from. The next is likely to be as well.
        self._likely = [NO_HEX] * game.ground.districts.count

    def covers(self, hex_: int, from_the_air: bool = True) -> bool:
        """Whether any of them `observes` it."""
        game = self.game
        if from_the_air and any(observes(game, plane, hex_) for plane in self.planes):
            return True
        if _screened(game, self.side, hex_):
            for near in game.ground.vicinity[hex_]:
                if self._manned[near] and spotting.has_line_of_fire(game, near, hex_):
                    return True
            return False
        here = game.ground.districts.of[hex_]
        likely = self._likely[here]
        if likely != NO_HEX and spotting.has_line_of_fire(game, likely, hex_):
            return True
        for district in self._spread.outward(hex_):
            for unit in self._spread.pieces[district]:
                if spotting.has_line_of_fire(game, unit.hex, hex_):
                    self._likely[here] = unit.hex
                    return True
        return False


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
    return aiming.unfit(game, piece) or (None if game.band.has(piece.index) else aiming.NOT_ITS_TURN)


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


def _takes_air_observers(gun: Gun) -> bool:
    """Fire from off the map needs an observer on the ground (PL 19.3)."""
    return gun.piece != NOBODY


def hex_refusal(game: Battle, gun: Gun, watch: Watch, hex_: int) -> Refusal | None:
    refusal = range_refusal(game, gun, hex_)
    if refusal is not None or game.turn == 0:
        return refusal
    return None if watch.covers(hex_, _takes_air_observers(gun)) else UNOBSERVED


def _hexes_about(game: Battle, gun: Gun) -> list[int]:
    """All that may be within its range."""
    if gun.piece == NOBODY:
        return list(range(game.grid.size))
    piece = game.pieces[gun.piece]
    return game.grid.within(piece.hex, piece.kind.range)


def due_turn(game: Battle, gun: Gun) -> int:
    return game.turn + (game.hooks.by_id[gun.rule].delay() if gun.piece == NOBODY else 1)


def guns(game: Battle) -> list[Gun]:
    """Those that can be given an order now, if they have a hex to fire at."""
    found = [
        piece.counter.gun for piece in game.on_map(game.band.artillery) if gun_refusal(game, piece) is None
    ]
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
        gun, watch = self.gun, Watch(game, self.side)
        hexes = [hex_ for hex_ in _hexes_about(game, gun) if hex_refusal(game, gun, watch, hex_) is None]
        actions = [game.hex_action("aim", hex_) for hex_ in hexes]
        for hex_, bridge in sorted(game.pontoons.items()):
            if hex_ in hexes:
                actions.append(Action("aim", f"aim {game.pieces[bridge].id}", bridge, hex_))
        prompt = f"Where is {gun.name} to fire on turn {self.due}?"
        return game.ask(self.side, "plot", prompt, actions, None, [] if gun.piece == NOBODY else [gun.piece])

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        gun, hex_ = self.gun, action.hex
        able = [p for p in lookouts(game, self.side) if p.kind.sort != AIRCRAFT or _takes_air_observers(gun)]
        watching = [piece for piece in able if observes(game, piece, hex_)]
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
        if not able:
            return []
        watch = Watch(game, game.acting)
        return [plot_action(gun) for gun in able if self._has_a_hex(game, gun, watch)]

    def _has_a_hex(self, game: Battle, gun: Gun, watch: Watch) -> bool:
        for unit in watch.units:  # each sees its own hex, so one of these is likely to do
            if hex_refusal(game, gun, watch, unit.hex) is None:
                return True
        return any(hex_refusal(game, gun, watch, hex_) is None for hex_ in _hexes_about(game, gun))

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
