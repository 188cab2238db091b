"""5.7: crossing a river with the help of engineers."""

from typing import Final

from hexside.board.paths import BARRED
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.units import FOOT, MOTORIZED, WAGON

_HELPED_ENTRY: Final = 2 * POINT
_ENGINEER_ENTRY: Final = 3 * POINT


def ferryman(game: Battle, side: int, hex_: int) -> Piece | None:
    """A good-order ENG who has not stirred from the river hex this turn."""
    best: Piece | None = None
    for piece in game.at(hex_, side):
        able = piece.kind.engineer and piece.state == GOOD_ORDER and not piece.moved and not piece.aboard
        if able and (best is None or piece.ferrying):
            best = piece
    return best


def assisted_cost(game: Battle, piece: Piece, here: int, there: int) -> int:
    """What it costs to go into a river that the chart closes to the piece."""
    rivers = game.scenario.map.river_size
    mobility = piece.kind.mobility
    if not rivers[there] or here < 0 or rivers[here] or piece.state == DEMORALIZED:
        return BARRED
    if rivers[there] == "major":
        able = mobility == FOOT
    else:
        able = mobility in (MOTORIZED, WAGON) and game.ground.terrain[there].costs[MOTORIZED] != BARRED
    if not able:
        return BARRED
    if piece.kind.engineer:
        return _ENGINEER_ENTRY
    return BARRED if ferryman(game, piece.side, there) is None else _HELPED_ENTRY


def near_bank(game: Battle, piece: Piece) -> list[int]:
    """Where a piece that is in the river can turn back to."""
    for bank in game.scenario.map.banks(piece.hex):
        if piece.bank in bank:
            return bank
    return []


def far_bank(game: Battle, piece: Piece) -> list[int]:
    return sorted([h for bank in game.scenario.map.banks(piece.hex) if piece.bank not in bank for h in bank])


def enlist_ferryman(game: Battle, piece: Piece, hex_: int) -> None:
    """Whoever helps the piece now must stay for the rest of the turn. An ENG needs no help."""
    engineer = None if piece.kind.engineer else ferryman(game, piece.side, hex_)
    if engineer is not None:
        engineer.ferrying = True
