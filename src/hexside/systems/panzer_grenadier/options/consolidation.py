"""17.1: two reduced units become one full one."""

from itertools import permutations

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action, Refusal
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Proposal
from hexside.systems.panzer_grenadier.options.advice import mergers
from hexside.systems.panzer_grenadier.options.articles import SeriesRule
from hexside.systems.panzer_grenadier.rules import command, hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.hooks import OrderForm
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, MOVING, NO_ROLE, Piece
from hexside.systems.panzer_grenadier.rules.units import MAJOR


def alike(unit: Piece, other: Piece) -> bool:
    if unit is other or unit.kind is not other.kind or unit.state != other.state or unit.hex != other.hex:
        return False
    afoot = unit.hex >= 0 and not unit.aboard and not other.aboard
    return afoot and unit.state != DEMORALIZED and not unit.full and not other.full


def _order(unit: Piece, other: Piece, leader: Piece) -> str:
    return f"consolidate {unit.id} {other.id} with {leader.id}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Consolidation(SeriesRule):
    id = "consolidation"
    title = "Consolidation"
    summary = "Two like reduced units in one hex, activated by a major or higher, may become one full unit."
    orders = (OrderForm("consolidate", "consolidate UNIT UNIT with LEADER", 3),)

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        if mover is None or mover.full:
            return []
        return [
            Action(self.id, _order(mover, other, leader), mover.index, other=other.index)
            for other in game.at(mover.hex, side)
            if other.role == MOVING and not other.spent and alike(mover, other)
            for leader in game.each(mover.led_by)
            if leader.kind.rank >= MAJOR and leader.index in other.led_by
        ]

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        index = game.scenario.piece_index
        named = game.each([index[word] for word in words if word in index])
        if len(named) < 2 or not alike(named[0], named[1]):
            return Refusal("consolidates only with a reduced unit of its type and state, in its hex", self.id)
        return Refusal("can consolidate only if a major or higher has activated both units to move", self.id)

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        found = []
        seniors = [p for p in game.army(side) if p.kind.rank >= MAJOR and (p.role or not p.acted)]
        for leader in seniors:
            reduced = [p for p in command.followers(game, leader, leader.hex) if not p.full]
            for unit, other in permutations([p for p in reduced if p.role == MOVING or not p.acted], 2):
                if unit.index < other.index and alike(unit, other) and not game.is_assault_hex(unit.hex):
                    label = f"Consolidate {unit.name} and {other.name}"
                    hint = f"They become one full unit, under {leader.name}. Their lost steps stay lost."
                    pieces = [unit.index, other.index]
                    found.append(
                        Proposal(_order(unit, other, leader), label, hint, pieces, mergers.worth(unit))
                    )
        return found

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        return mergers.advice(game, game.pieces[piece])

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        unit, other = game.pieces[action.piece], game.pieces[action.other]
        for piece in (unit, other):
            hiding.appear(game, piece, "breaks cover")
        where = game.place_name(unit.hex)
        text = f"{game.named(unit)} takes in {other.name} in {where}, and is at full strength."
        game.tell("consolidation", unit.side, text, self.id, {"hex": where, "pieces": [unit.id, other.id]})
        unit.steps = unit.kind.steps
        unit.dug_in = unit.dug_in and other.dug_in
        unit.spotted = unit.spotted or other.spotted
        unit.ferrying = unit.ferrying or other.ferrying
        game.put(other, NO_HEX)
        other.merged = True
        other.steps = other.state = other.dug_on = unit.dug_on = 0
        other.dug_in = other.spotted = False
        other.role, other.bank = NO_ROLE, NO_HEX
        return []
