"""PL 3 and 18.1: the sequence of play."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.procedures import Deed, Procedure, SequenceOfPlay, TurnOrder
from hexside.systems.panzer_leader.rules import deployment, landing
from hexside.systems.panzer_leader.rules.aircraft import FLAK_STEP, FLIGHT_STEP, STRIKE_STEP
from hexside.systems.panzer_leader.rules.assault import ASSAULT_STEP
from hexside.systems.panzer_leader.rules.band import NO_BAND
from hexside.systems.panzer_leader.rules.barrage import BARRAGE_STEP
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.deployment import Deployment, Muster
from hexside.systems.panzer_leader.rules.direct_fire import FIRE_STEP
from hexside.systems.panzer_leader.rules.manoeuvre import FOOT_STEP, LANDING_STEP, VEHICLE_STEP
from hexside.systems.panzer_leader.rules.mines import MINES_STEP
from hexside.systems.panzer_leader.rules.phases import Phase, Step
from hexside.systems.panzer_leader.rules.pieces import NO_ONE
from hexside.systems.panzer_leader.rules.plotting import PLOTTING_STEP
from hexside.systems.panzer_leader.rules.units import FORT, UNIT

SEGMENT: Final[list[Step]] = [
    PLOTTING_STEP,
    MINES_STEP,
    BARRAGE_STEP,
    FIRE_STEP,
    FLIGHT_STEP,
    FLAK_STEP,
    STRIKE_STEP,
    VEHICLE_STEP,
    FOOT_STEP,
    LANDING_STEP,
    ASSAULT_STEP,
]


class Sequence(SequenceOfPlay[Battle]):
    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        outfits = deployment.outfittings(game, first) + deployment.outfittings(game, 1 - first)
        return [Muster(), *outfits, SettingUp()]

    def open_turn(self, game: Battle) -> list[Procedure[Battle]]:
        text = f"Turn {game.turn} of {game.scenario.turns}, {game.situation.clock(game.turn)}."
        game.tell("turn", NOBODY, text, "", {"turn": game.turn})
        return []

    def turn_order(self) -> TurnOrder[Battle]:
        return OneEach()

    def segment(self, side: int) -> Procedure[Battle]:
        return Segment(side, None, True, "", "PL 3.1")

    def close_turn(self, game: Battle) -> list[Procedure[Battle]]:
        game.segments = 0
        for piece in game.pieces:
            piece.carried = False  # where it got on or off in a segment that was not its own
        return []


class SettingUp(Deed[Battle]):
    """Whatever is planned in secret comes between the first side's works and its units."""

    def perform(self, game: Battle) -> None:
        situation = game.situation
        first, second = situation.sets_up_first, 1 - situation.sets_up_first
        plans: list[Procedure[Battle]] = []
        if situation.lands[second]:
            plans.append(
                landing.LandingPlan(second, [piece.index for piece in landing.invaders(game, second)])
            )
        plans += [p for side in (second, first) for s in game.hooks.planning for p in s.planning(game, side)]
        order = deployment.placing_order(situation, first)
        works = [index for index in order if plans and game.pieces[index].kind.sort != UNIT]
        game.run(
            [
                Deployment(first, [], works),
                *plans,
                Deployment(first, [], order[len(works) :]),
                Deployment(second, [], deployment.placing_order(situation, second)),
            ]
        )


class OneEach(TurnOrder[Battle]):
    def next_segment(self, game: Battle) -> Procedure[Battle] | None:
        if game.segments > 1:
            return None
        return game.rules.sequence.segment((game.situation.moves_first + game.segments) % 2)


class Segment(Deed[Battle]):
    """For the pieces of `band`, or the whole side. With `duties` it runs what belongs to no unit."""

    def __init__(self, side: int, band: list[int] | None, duties: bool, title: str, rule: str) -> None:
        super().__init__()
        self.side = side
        self.band = band
        self.duties = duties
        self.title = title
        self.rule = rule

    def perform(self, game: Battle) -> None:
        side = game.acting = self.side
        game.call_up(game.situation.of_side[side] if self.band is None else self.band)
        game.duties = self.duties
        text = self.title or f"{game.side_name(side)} segment."
        game.tell("segment", side, text, self.rule)
        steps: list[Procedure[Battle]] = [Phase(step) for step in SEGMENT]
        game.run([*steps, Recovery()])


class Recovery(Deed[Battle]):
    """Step 9. A passenger recovers with its carrier, and a fortification with its garrison."""

    def perform(self, game: Battle) -> None:
        for switch in game.hooks.segment_ended:
            switch.segment_ended(game)
        band = game.band
        own = [p for p in game.pieces if band.has(p.carrier if p.aboard else p.index) and p.kind.sort != FORT]
        shaken = [piece for piece in own if piece.dispersed]
        hooks = game.hooks.stays_dispersed
        rallied = [p for p in shaken if not any(switch.stays_dispersed(game, p) for switch in hooks)]
        for piece in own:
            piece.turn_face_up()
        for piece in shaken if hooks else []:
            piece.dispersed = piece not in rallied
        for piece in game.pieces:
            piece.storms = NO_HEX
        for hex_, index in game.forts.items():
            fort = game.pieces[index]
            if fort.side == game.acting and not any(unit.dispersed for unit in game.garrison(hex_)):
                fort.dispersed = False
        if rallied:
            text = f"{game.side_name(game.acting)} units recover: {', '.join([p.name for p in rallied])}."
            game.tell("recovery", game.acting, text, "PL 12.6", {"pieces": [piece.id for piece in rallied]})
        game.segments += 1
        game.acting, game.band, game.duties, game.step = NOBODY, NO_BAND, False, ""
        game.shelled = game.attacked = game.struck = game.piecemeal = NO_ONE
