"""16.4: whom an entrenchment protects."""

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece


def entrenched(game: Battle, piece: Piece) -> bool:
    if piece.hex not in game.entrenchments or piece.kind.vehicle or piece.aboard:
        return False
    return game.entrenchments[piece.hex] == piece.side or not game.is_assault_hex(piece.hex)


def replaces_terrain(game: Battle, hex_: int) -> bool:
    """Its shift comes in place of that of a town or woods, and on top of any other."""
    return game.ground.terrain[hex_].name in ("town", "woods")


def note_defender(game: Battle, hex_: int, side: int) -> None:
    """The side has the hex to itself as an assault comes in."""
    if hex_ in game.entrenchments:
        game.entrenchments[hex_] = side
