"""PL 20.3."""

from __future__ import annotations

from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter, Proposal
from hexside.systems.panzer_leader.options.advice import screens
from hexside.systems.panzer_leader.options.articles import BookletRule, named_piece
from hexside.systems.panzer_leader.rules import aiming, barrage, spotting
from hexside.systems.panzer_leader.rules.aiming import Aiming, Way
from hexside.systems.panzer_leader.rules.attacks import DIRECT, Attack
from hexside.systems.panzer_leader.rules.barrage import Barrage, Exposure
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.direct_fire import shot_refusal
from hexside.systems.panzer_leader.rules.pieces import Piece, Plot
from hexside.systems.panzer_leader.rules.steps import BARRAGE, FIRE, PLOTTING
from hexside.systems.panzer_leader.rules.units import Gun

ID = "smoke"
NO_SHELLS = Refusal("has no smoke shells", ID)
FRIENDS = Refusal("holds friendly units, so takes no smoke", ID)
WET = Refusal("is sea, stream, bridge or swamp, so takes no smoke", ID)
ATTACKED = Refusal("has been fired at in this phase, so takes no smoke", ID)


def site_refusal(game: Battle, side: int, hex_: int) -> Refusal | None:
    ground = game.ground
    if ground.stream[hex_] or ground.terrain[hex_].name in ("sea", "lake", "swamp"):
        return WET
    if game.occupies(side, hex_):
        return FRIENDS
    return ATTACKED if hex_ in game.shelled or hex_ in game.attacked else None


def lay(game: Battle, side: int, guns: list[Gun], hex_: int) -> None:
    where, firers = game.place_name(hex_), [gun.piece for gun in guns]
    game.smoke[hex_] = (side, game.turn)
    game.shelled = [*game.shelled, hex_]
    text = f"{game.side_name(side)} smoke from {listed([gun.name for gun in guns])} falls on {where}."
    game.tell("smoke", side, text, ID, {"pieces": [piece.id for piece in game.each(firers)], "hex": where})
    spotting.review_markers(game)


class DirectSmoke(Way):
    def __init__(self, least: int) -> None:
        super().__init__(DIRECT, ID)
        self.least = least

    def firers(self, game: Battle, side: int) -> list[Piece]:
        return [p for p in game.actors() if "SSC" in p.kind.flags and aiming.unready(game, p) is None]

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        return (aiming.unready(game, piece) if "SSC" in piece.kind.flags else NO_SHELLS) or shot_refusal(
            game, piece, hex_
        )

    def gun_refusal(self, game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
        return None

    def unfinished(self, game: Battle, attack: Attack) -> Refusal | None:
        enough = sum(gun.attack for gun in attack.guns) >= self.least
        return None if enough else Refusal(f"needs at least {self.least} attack points", ID)

    def launch(self, game: Battle, attack: Attack) -> None:
        for gun in attack.guns:
            game.pieces[gun.piece].fired = True
        lay(game, attack.side, attack.guns, attack.hex)
        game.run([Exposure([gun.piece for gun in attack.guns])])

    def reaches(self, game: Battle, firers: list[Piece], hex_: int) -> bool:
        points = sum(piece.kind.attack for piece in firers if shot_refusal(game, piece, hex_) is None)
        return points >= self.least and site_refusal(game, game.acting, hex_) is None


class Screening(Procedure[Battle]):
    def __init__(self, way: DirectSmoke) -> None:
        super().__init__()
        self.way = way

    def copy(self) -> Screening:
        return Screening(self.way)

    def advance(self, game: Battle) -> Decision:
        firers = self.way.firers(game, game.acting)
        actions = [
            game.hex_action("aim", h) for h in range(game.grid.size) if self.way.reaches(game, firers, h)
        ]
        return game.ask(game.acting, "plot", "Where is the smoke to fall?", actions)

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        game.run([Aiming(self.way, self.way.declared(game.acting, action.hex, []))])


class SmokeBarrage(Barrage):
    def attacks(self, game: Battle, hex_: int) -> list[Attack]:
        return []

    def fall(self, game: Battle, hex_: int) -> None:
        side = self.plots[0].side
        refusal = site_refusal(game, side, hex_)
        if refusal is None:
            lay(game, side, [plot.gun for plot in self.plots], hex_)
        else:
            game.tell("smoke", side, f"The smoke is wasted: {game.place_name(hex_)} {refusal.reason}.", ID)


class Smoke(BookletRule):
    id = ID
    title = "Smoke shells"
    summary = (
        "Guns and mortars with 25 attack points between them may lay smoke, which blocks sight for two turns."
    )
    parameters = (
        Parameter("points", "The fewest attack points that make a screen", 25, least=1, most=99),
        Parameter("turns", "How many turns it lasts", 2, least=1, most=9),
    )
    orders = {"smoke": ("smoke GUNS at HEX, or smoke HEX for plotted fire", (BARRAGE, FIRE))}  # noqa: RUF012

    @property
    def way(self) -> DirectSmoke:
        return DirectSmoke(self.number("points"))

    def step_started(self, game: Battle) -> list[Procedure[Battle]]:
        for hex_, (side, turn) in sorted(game.smoke.items()) if game.step == PLOTTING else []:
            if side == game.acting and turn + self.number("turns") <= game.turn:
                del game.smoke[hex_]
                where = game.place_name(hex_)
                game.tell(
                    "smoke-removal",
                    side,
                    f"The smoke in {where} clears.",
                    ID,
                    {"hex": where, "changed": False},
                )
        return []

    def _plots(self, game: Battle, hex_: int) -> list[Plot]:
        """Those that are due there and have smoke shells."""
        plots = [plot for plot in barrage.due(game) if plot.hex == hex_ and plot.gun.piece != NOBODY]
        return [plot for plot in plots if "SSC" in game.pieces[plot.gun.piece].kind.flags]

    def _barrage_refusal(self, game: Battle, hex_: int) -> Refusal | None:
        if sum(plot.gun.attack for plot in self._plots(game, hex_)) < self.number("points"):
            return Refusal(
                f"needs at least {self.number('points')} attack points plotted on it for smoke", ID
            )
        return site_refusal(game, game.acting, hex_)

    def offers(self, game: Battle) -> list[Action]:
        if game.step == BARRAGE:
            hexes = sorted({plot.hex for plot in barrage.due(game)})
            return [
                game.hex_action("smoke", hex_) for hex_ in hexes if self._barrage_refusal(game, hex_) is None
            ]
        way = self.way
        firers = way.firers(game, game.acting) if game.step == FIRE else []
        if sum(piece.kind.attack for piece in firers) < way.least:
            return []
        return [Action("smoke")] if any(way.reaches(game, firers, h) for h in range(game.grid.size)) else []

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        if game.step == FIRE:
            return [Screening(self.way)]
        plots = self._plots(game, action.hex)
        barrage.spend(game, plots, True)
        barrage.spend(game, [plot for plot in barrage.due(game) if plot.hex == action.hex], False)
        return [SmokeBarrage(plots)]

    def spell(self, game: Battle, words: list[str]) -> list[str]:
        where, ids = words[-1], [word for word in words[1:-1] if word not in ("at", "and")]
        if where not in game.grid.by_name:
            raise IllegalAction(f"write '{self.orders['smoke'][0]}'")
        hex_, way = game.grid.by_name[where], self.way
        guns = [named_piece(game, id_) for id_ in dict.fromkeys(ids)]
        for gun in guns:
            if refusal := way.firer_refusal(game, gun, hex_) if gun.side == game.acting else NO_SHELLS:
                raise refusal.error(gun.name)
        if refusal := site_refusal(game, game.acting, hex_) if guns else self._barrage_refusal(game, hex_):
            raise refusal.error(where)
        if not guns:
            return [f"smoke {where}"]
        if refusal := way.unfinished(
            game, way.declared(game.acting, hex_, []).by([g.counter.gun for g in guns])
        ):
            raise refusal.error("smoke")
        return ["smoke", f"aim {where}", *(f"add {gun.id}" for gun in guns), "resolve"]

    def label(self, game: Battle, order: str) -> str:
        words = order.split()
        return "" if words[0] != "smoke" else f"Fire smoke into {words[-1]}" if words[1:] else "Fire smoke"

    def orders_at(self, game: Battle, pieces: list[int], hex_: int) -> list[str]:
        guns = [piece for piece in game.each(pieces) if "SSC" in piece.kind.flags]
        if game.step != FIRE or not guns:
            return []
        return [f"smoke {' '.join(gun.id for gun in guns)} at {game.place_name(hex_)}"]

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        hint = "It blocks sight through the hex, and those in it must be spotted."
        found = []
        for action in self.offers(game) if side == game.acting and game.step == BARRAGE else []:
            plots = self._plots(game, action.hex)
            worth = screens.worth(game, side, action.hex) - screens.forgone(game, plots, action.hex)
            found.append(Proposal(action.text, self.label(game, action.text), hint, [], worth))
        way = self.way
        firers = way.firers(game, side) if side == game.acting and game.step == FIRE else []
        if sum(piece.kind.attack for piece in firers) >= way.least:
            sites = [hex_ for hex_ in screens.sites(game, side) if way.reaches(game, firers, hex_)]
            worth, hex_ = max([(screens.worth(game, side, hex_), hex_) for hex_ in sites], default=(0.0, -1))
            if worth > 0:
                able = [piece for piece in firers if shot_refusal(game, piece, hex_) is None]
                guns = screens.fewest(able, way.least)
                order = self.orders_at(game, guns, hex_)[0]
                found.append(Proposal(order, self.label(game, order), hint, guns, worth))
        return found
