"""What a side holds off the map."""

from hexside.engine.decisions import NOBODY
from hexside.engine.views import Tray
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import AIRCRAFT


def by_group(game: Battle, pieces: list[Piece]) -> list[Tray]:
    trays: dict[int, Tray] = {}
    for piece in pieces:
        empty: Tray = {"title": game.group(piece).name, "kind": "loose", "pieces": []}
        trays.setdefault(piece.counter.group, empty)["pieces"].append(piece.id)
    return list(trays.values())


def in_stacks(game: Battle, pieces: list[Piece]) -> list[Tray]:
    """Those of a company that fit into one hex are picked up together, as are aircraft of a type."""
    stacks: list[list[Piece]] = []
    for piece in pieces:
        stack = next((stack for stack in stacks if _joins(piece, stack)), None)
        if stack is None:
            stacks.append([piece])
        else:
            stack.append(piece)
    return [
        {
            "title": _title(game, stack[0]),
            "kind": "stack",
            "pieces": [unit.id for piece in stack for unit in losses.with_load(game, piece)],
        }
        for stack in stacks
    ]


def _joins(piece: Piece, stack: list[Piece]) -> bool:
    own, other = piece.counter, stack[0].counter
    if piece.kind.sort == AIRCRAFT:
        return own.kind.id == other.kind.id
    room = own.nation.stack - sum(unit.kind.size for unit in stack)
    return (own.group, own.company) == (other.group, other.company) and piece.kind.size <= room


def _title(game: Battle, piece: Piece) -> str:
    if piece.kind.sort == AIRCRAFT:
        return piece.kind.name
    company = piece.counter.company
    return game.group(piece).name if company == NOBODY else game.situation.companies[company].name
