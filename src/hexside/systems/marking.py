"""Markers that an umpire can lay and clear. Each system lists its own kinds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from hexside.engine.decisions import Refusal
from hexside.engine.errors import IllegalAction, unknown
from hexside.systems.amendments import LAY, Change, G, TypeChoice, announce, refuse

ONE_ONLY = Refusal("is there already", "")
NOT_THERE = Refusal("is not there to be cleared", "")


@dataclass(frozen=True)
class MarkerKind(Generic[G]):
    """`name` has its article. `lay` is given the hex, the proposer's side and the strength."""

    word: str
    name: str
    count: Callable[[G, int], int]
    refusal: Callable[[G, int], Refusal | None]
    lay: Callable[[G, int, int, int], None]
    clear: Callable[[G, int], None]
    stacks: bool = False
    strengths: Sequence[str] = ()


def carry_out(kinds: Sequence[MarkerKind[G]], game: G, side: int, change: Change) -> None:
    kind = next((kind for kind in kinds if kind.word == change.type), None)
    if kind is None:
        raise IllegalAction(unknown("marker", change.type, [kind.word for kind in kinds]))
    hex_, where, subject = change.hex, game.grid.names[change.hex], kind.name.capitalize()
    if change.verb != LAY:
        refuse(None if kind.count(game, hex_) else NOT_THERE, subject)
        announce(game, side, f"{kind.name} is cleared from {where}", [], hex_)
        kind.clear(game, hex_)
        return
    if change.state not in (kind.strengths or [""]):
        strengths = f"a strength of {kind.strengths[0]} to {kind.strengths[-1]}" if kind.strengths else ""
        raise IllegalAction(f"{kind.name} takes {strengths or 'no strength'}")
    refuse(ONE_ONLY if kind.count(game, hex_) and not kind.stacks else kind.refusal(game, hex_), subject)
    announce(game, side, f"{_named(kind, change.state)} is laid in {where}", [], hex_)
    kind.lay(game, hex_, side, int(change.state or 0))


def choices(kinds: Sequence[MarkerKind[G]]) -> dict[str, list[TypeChoice]]:
    return {
        "lay": [
            {"id": f"{kind.word} {strength}".strip(), "name": _named(kind, strength)}
            for kind in kinds
            for strength in kind.strengths or [""]
        ],
        "clear": [{"id": kind.word, "name": kind.name} for kind in kinds],
    }


def _named(kind: MarkerKind[G], strength: str) -> str:
    return f"{kind.name} of strength {strength}" if strength else kind.name
