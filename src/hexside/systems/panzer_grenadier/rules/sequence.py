"""3.0: the sequence of play, with the arrival of reinforcements (16.5)."""

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier, counted
from hexside.engine.procedures import Deed, Procedure, SequenceOfPlay, TurnOrder
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.activation import Segment
from hexside.systems.panzer_grenadier.rules.aircraft import DrawAircraft
from hexside.systems.panzer_grenadier.rules.battle import ACTED, CUT_SHORT, PASSED, Battle
from hexside.systems.panzer_grenadier.rules.deployment import (
    Deployment,
    DrawLeaders,
    StakeClaims,
    TankLeaders,
    placing_order,
)
from hexside.systems.panzer_grenadier.rules.smoke import SmokeRemoval
from hexside.systems.panzer_grenadier.rules.units import halved
from hexside.systems.panzer_grenadier.rules.works import Fortifying

_INITIATIVE: Final = Throw("initiative", 1)
_ARRIVAL: Final = Throw("arrival", 1)


class Sequence(SequenceOfPlay[Battle]):
    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        steps: list[Procedure[Battle]] = [DrawLeaders(), DrawAircraft()]
        for side in (first, 1 - first):
            steps += [
                Fortifying(side),
                Deployment(side, placing_order(game.situation, side)),
                TankLeaders(side),
            ]
        return [*steps, StakeClaims()]

    def open_turn(self, game: Battle) -> list[Procedure[Battle]]:
        clock = game.situation.conditions.clock(game.turn)
        text = f"Turn {game.turn} of {game.scenario.turns}, {clock}{', night' if game.night else ''}."
        game.tell("turn", NOBODY, text, "", {"turn": game.turn})
        hiding.search_everywhere(game)
        return [Arrivals(), Initiative()]

    def turn_order(self) -> TurnOrder[Battle]:
        return Alternation()

    def segment(self, side: int) -> Procedure[Battle]:
        return Segment(side)

    def close_turn(self, game: Battle) -> list[Procedure[Battle]]:
        return [SmokeRemoval(), MarkerRemoval()]


@mypyc_attr(allow_interpreted_subclasses=True)
class Alternation(TurnOrder[Battle]):
    """The winner's opening segments, then one each in turn until both pass."""

    def next_segment(self, game: Battle) -> Procedure[Battle] | None:
        segments = game.segments
        if not segments:
            return Segment(game.first if game.opening else 1 - game.first)
        side, how = segments[-1]
        if how == CUT_SHORT or (how == PASSED and len(segments) > 1 and segments[-2][1] == PASSED):
            return None
        opening = len(segments) < game.opening and all(went == ACTED for _, went in segments)
        return Segment(side if opening else 1 - side)


class Arrivals(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        for number, group in enumerate(game.situation.groups):
            if not 0 < group.turn <= game.turn or number in game.arrived:
                continue
            needed = group.roll_needed(game.turn)
            who = f"{game.side_name(group.side)} reinforcements, {group.name}"
            rolls = [game.roll(_ARRIVAL, f"group-{number + 1}", f"{who}, may arrive")] if needed > 1 else []
            comes = not rolls or rolls[0].total >= needed
            if comes:
                game.arrived.append(number)
            luck = f" (roll {rolls[0].total}, {needed} needed)" if rolls else ""
            news = "arrived" if comes else "delayed"
            text = f"{who}: {news}{luck}."
            game.tell("arrival", group.side, text, "16.5", {"arrived": comes}, rolls)


class Initiative(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        rolls = [
            game.roll(_INITIATIVE, side.id, f"The {side.name} side rolls for the initiative")
            for side in game.scenario.sides
        ]
        totals = [rolls[side].total + game.initiative(side) for side in (0, 1)]
        modifiers = [Modifier(f"{game.side_name(s)} initiative", game.initiative(s), "3.0") for s in (0, 1)]
        detail = [
            f"{game.side_name(s)}: {rolls[s].total} + {game.initiative(s)} = {totals[s]}." for s in (0, 1)
        ]
        if totals[0] == totals[1]:
            text = f"Initiative is tied at {totals[0]}, and rolled again."
            game.tell("initiative", NOBODY, text, "3.0", {"segments": 0}, rolls, modifiers, detail)
            game.run([self])
            return
        game.first = first = 0 if totals[0] > totals[1] else 1
        game.opening = halved(abs(totals[0] - totals[1]))
        text = f"{game.side_name(first)} initiative, {totals[first]} to {totals[1 - first]}"
        if isinstance(game.rules.order, Alternation):
            text += f", opening with {counted(game.opening, 'segment')}"
        game.tell(
            "initiative", first, f"{text}.", "3.0", {"segments": game.opening}, rolls, modifiers, detail
        )


class MarkerRemoval(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        for piece in game.pieces:
            piece.acted = piece.moved = piece.ferrying = False
            piece.direct_shots = piece.anti_tank_shots = 0
            if piece.dug_on < game.turn:
                piece.dug_on = 0  # 16.2: the two activations must be on successive turns
        game.first = game.opening = 0
        game.segments = []
        game.artillery_fired = []
        game.shots_at_armour = []
