"""16.1: smoke, fired in place of a bombardment."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import bombardment, fire, hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece
from hexside.systems.panzer_grenadier.rules.spotting import farthest_sight, give_away

SMOKE: Final = Action("smoke")
NO_SMOKE: Final = Refusal("has no smoke to fire", "16.1")
SMOKED: Final = Refusal("cannot add to the smoke in that hex", "16.1")
OWN_HEX: Final = Refusal("cannot fire at its own hex", "16.1")
_REMOVAL: Final = Throw("smoke", 1)
_CLEARS_ON: Final = 3


def left(game: Battle, side: int) -> int:
    return game.force(side).support.smoke - game.smoke_fired[side]


def unable(game: Battle, unit: Piece) -> Refusal | None:
    if unit.values.bombard is None:
        return fire.unarmed(unit) or bombardment.NO_BOMBARDMENT
    if left(game, unit.side) <= 0:
        return NO_SMOKE
    return fire.unarmed(unit) or (fire.IN_ASSAULT if game.is_assault_hex(unit.hex) else None)


def refusal(game: Battle, side: int, gun: str, hex_: int) -> Refusal | None:
    """Why a unit or increment that has smoke cannot put it in the hex."""
    if hex_ in game.smoke:
        return SMOKED
    if gun not in game.scenario.piece_index:
        return bombardment.unobserved(game, side, gun, hex_, bombardment.NO_OBSERVER)
    unit = game.pieces[game.scenario.piece_index[gun]]
    shells = unit.values.bombard
    if shells is None or game.grid.distance(unit.hex, hex_) > shells.range:
        return fire.OUT_OF_RANGE
    return OWN_HEX if hex_ == unit.hex else bombardment.unspotted(game, unit, hex_)


def _has_a_hex(game: Battle, side: int, gun: str, centre: int, radius: int) -> bool:
    """Whoever spots anything spots the hexes round him, so those are tried first."""
    for near in (1, radius):
        for hex_ in game.grid.within(centre, near):
            if refusal(game, side, gun, hex_) is None:
                return True
    return False


def from_unit(game: Battle, unit: Piece) -> list[Action]:
    shells = unit.values.bombard
    if shells is None or unable(game, unit) is not None:
        return []
    return [SMOKE] if _has_a_hex(game, unit.side, unit.id, unit.hex, shells.range) else []


def _is_spotted_for(game: Battle, side: int, gun: str) -> bool:
    for leader in bombardment.spotters_for(game, side, gun):
        radius = 0 if leader.state == DEMORALIZED else farthest_sight(game, leader.hex)
        if radius and _has_a_hex(game, side, gun, leader.hex, radius):
            return True
    return False


def calls(game: Battle, side: int) -> list[Action]:
    """One increment's smoke is a segment."""
    if left(game, side) <= 0:
        return []
    ready = bombardment.ready_increments(game, side)
    able = [i for i in ready if _is_spotted_for(game, side, i.id)]
    return [Action("smoke", f"smoke {increment.id}") for increment in able]


def call_objection(game: Battle, side: int, name: str) -> IllegalAction | None:
    if name not in [increment.id for increment in game.force(side).artillery]:
        return None
    refused = NO_SMOKE if left(game, side) <= 0 else bombardment.unready(game, name)
    return (refused or bombardment.NO_OBSERVER).error(name)


class SmokeScreen(Procedure[Battle]):
    """`gun` is the id of a unit or of an increment."""

    def __init__(self, side: int, gun: str) -> None:
        super().__init__()
        self.side = side
        self.gun = gun

    def copy(self) -> SmokeScreen:
        return SmokeScreen(self.side, self.gun)

    def _units(self, game: Battle) -> list[Piece]:
        index = game.scenario.piece_index.get(self.gun, NOBODY)
        return [] if index == NOBODY else [game.pieces[index]]

    def advance(self, game: Battle) -> Decision | None:
        hexes = [h for h in range(game.grid.size) if refusal(game, self.side, self.gun, h) is None]
        actions = [game.hex_action("smoke", hex_) for hex_ in hexes]
        units = [unit.index for unit in self._units(game)]
        return game.ask(self.side, "smoke", "Choose the hex for the smoke.", actions, None, units)

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        units = self._units(game)
        for unit in units:
            hiding.appear(game, unit, "opens fire")
            give_away(game, unit)
        if not units:
            game.artillery_fired.append(self.gun)
        game.smoke[action.hex] = game.turn
        game.smoke_fired[self.side] += 1
        who = game.named(units[0]) if units else f"{game.side_name(self.side)} off-board artillery"
        where = game.place_name(action.hex)
        data = {"pieces": [unit.id for unit in units], "hex": where}
        game.tell("smoke", self.side, f"{who} fires smoke into {where}.", "16.1", data)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "smoke" or action.hex == NO_HEX:
            return None
        refused, units = refusal(game, self.side, self.gun, action.hex), self._units(game)
        return None if refused is None else refused.error(units[0].name if units else "Off-board artillery")


class SmokeRemoval(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        for hex_, turn in sorted(game.smoke.items()):
            where = game.place_name(hex_)
            rolls = (
                [game.roll(_REMOVAL, where, f"The smoke in {where} may clear")] if turn == game.turn else []
            )
            clears = not rolls or rolls[0].total <= _CLEARS_ON
            if clears:
                del game.smoke[hex_]
            luck = f" (roll {rolls[0].total}; it clears on {_CLEARS_ON} or less)" if rolls else ""
            text = f"The smoke in {where} {'clears' if clears else 'lingers'}{luck}."
            game.tell("smoke-removal", NOBODY, text, "16.1", {"hex": where, "cleared": clears}, rolls)
