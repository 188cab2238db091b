"""PL 4, 22.3 and 22.4: how much a hex holds."""

from typing import Final

from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE, Piece

FULL: Final = Refusal("would overstack the hex", "PL 4.1")
FULL_AT_THE_END: Final = Refusal("would end its move in an overstacked hex", "PL 22.3")
FORT_FULL: Final = Refusal("finds no room in the fortification", "PL 4.3")


def load(game: Battle, hex_: int, but: int = NOBODY) -> int:
    """The stacking points outside any fortification, leaving out the unit `but`."""
    total = game.wrecks.get(hex_, 0) + (hex_ in game.blocks) + (not game.blitz and hex_ in game.forts)
    for index in game.stacks.get(hex_, NO_ONE):
        piece = game.pieces[index]
        if index != but and piece.carrier == NOBODY and not piece.inside:
            total += piece.kind.size
    return total


def has_room(game: Battle, piece: Piece, hex_: int, extra: int = 0) -> bool:
    return load(game, hex_, piece.index) + piece.kind.size + extra <= piece.counter.nation.stack


def has_room_inside(game: Battle, piece: Piece, hex_: int) -> bool:
    taken = sum([unit.kind.size for unit in game.garrison(hex_) if unit is not piece])
    return taken + piece.kind.size <= piece.counter.nation.stack


def can_shelter(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 15.3: whether it could go into a fortification there."""
    return (
        hex_ in game.forts and not game.occupies(1 - piece.side, hex_) and has_room_inside(game, piece, hex_)
    )


def has_room_beside(game: Battle, passenger: Piece, carrier: Piece) -> bool:
    if carrier.inside:
        return has_room_inside(game, passenger, carrier.hex)
    return has_room(game, passenger, carrier.hex)
