"""An umpire's changes to the pieces: their notation, their form, and what both systems do alike."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypedDict, TypeVar

from hexside.board.grid import NO_HEX, Grid
from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import IllegalAction, unknown
from hexside.engine.game import Game
from hexside.engine.scenario import MOST_PIECES

G = TypeVar("G", bound=Game)
P = TypeVar("P")

MOVE, SET, ADD, REMOVE, ELIMINATE = "move", "set", "add", "remove", "eliminate"
LAY, CLEAR = "lay", "clear"
ALREADY = Refusal("is so already", "")
OFF_THE_MAP = Refusal("is not on the map; move it there first", "")
OUT_OF_PLAY = Refusal("is out of play already", "")

_FORMS = {
    MOVE: (
        "move PIECE to HEX', or 'move PIECE aboard CARRIER",
        r"(?P<piece>\S+) (?:to (?P<hex>\S+)|aboard (?P<carrier>\S+))",
    ),
    SET: ("set PIECE STATE", r"(?P<piece>\S+) (?P<state>.+)"),
    ADD: (
        "add TYPE for SIDE at HEX",
        r"(?P<type>\S+)(?: (?P<state>\S+))? for (?P<side>\S+) at (?P<hex>\S+)",
    ),
    REMOVE: ("remove PIECE", r"(?P<piece>\S+)"),
    ELIMINATE: ("eliminate PIECE", r"(?P<piece>\S+)"),
    LAY: ("lay MARKER at HEX", r"(?P<type>\S+)(?: (?P<state>\S+))? at (?P<hex>\S+)"),
    CLEAR: ("clear MARKER at HEX", r"(?P<type>\S+) at (?P<hex>\S+)"),
}


class StateChoice(TypedDict):
    word: str  # for `set PIECE WORD`
    label: str


class PieceChoice(TypedDict):
    id: str
    name: str
    side: str
    hex: str  # empty if it is not on the map
    in_play: bool  # if not, it can only be brought back, by `move`
    states: list[StateChoice]


class TypeChoice(TypedDict):
    id: str  # for `add ID for SIDE at HEX`
    name: str


class Amendments(TypedDict):
    closed: str  # why no change can be made just now, or nothing
    pieces: list[PieceChoice]  # those that the side may name
    types: dict[str, list[TypeChoice]]  # by side
    markers: dict[str, list[TypeChoice]]  # by verb, for `VERB ID at HEX`


@dataclass(frozen=True)
class Change:
    """What a text asks for. In `add` and `lay`, `state` has the values that follow the type."""

    verb: str
    piece: int
    hex: int
    carrier: int
    state: str
    type: str
    side: int


@dataclass(frozen=True)
class State(Generic[G, P]):
    """What a piece on the map can be set to. `told` reads on from its name."""

    word: str
    told: str
    refusal: Callable[[G, P], Refusal | None]
    apply: Callable[[G, P], None]


def parse(game: Game, text: str) -> Change:
    verb, _, rest = " ".join(text.lower().split()).partition(" ")
    if verb not in _FORMS:
        raise IllegalAction(unknown("change", verb, _FORMS))
    form, pattern = _FORMS[verb]
    match = re.fullmatch(pattern, rest)
    if match is None:
        raise IllegalAction(f"write '{form}'")
    words, scenario = match.groupdict(), game.scenario
    return Change(
        verb,
        _look_up("piece", words.get("piece"), scenario.piece_index, NOBODY),
        _hex(game.grid, words.get("hex")),
        _look_up("piece", words.get("carrier"), scenario.piece_index, NOBODY),
        words.get("state") or "",
        words.get("type") or "",
        _look_up("side", words.get("side"), {id_: n for n, id_ in enumerate(scenario.side_ids)}, NOBODY),
    )


def _hex(grid: Grid, word: str | None) -> int:
    hex_ = NO_HEX if word is None else grid.find(word)
    if word is not None and hex_ == NO_HEX:
        raise IllegalAction(f"'{word[:40].upper()}' {grid.naming.lacks(word)}")
    return hex_


def _look_up(what: str, word: str | None, known: Mapping[str, int], absent: int) -> int:
    if word is None:
        return absent
    if word not in known:
        raise IllegalAction(unknown(what, word, known))
    return known[word]


def closed(picture: Game, when: str) -> str:
    """Why no change can be made now. `when` says when one can."""
    if picture.pending is None:
        return "the game is over"
    if not picture.turn:
        return f"pieces can be changed once the set-up is over, {when}"
    return "" if picture.lull or picture.between_acts() else f"pieces can be changed only {when}"


def refuse(refusal: Refusal | None, name: str) -> None:
    if refusal is not None:
        raise refusal.error(name)


def state_named(states: Sequence[State[G, P]], word: str) -> State[G, P]:
    for state in states:
        if state.word == word.replace("-", " "):
            return state
    raise IllegalAction(unknown("state", word, [state.word for state in states]))


def state_choices(states: Sequence[State[G, P]], game: G, piece: P) -> list[StateChoice]:
    possible = [state.word for state in states if state.refusal(game, piece) is None]
    return [{"word": word, "label": word.capitalize()} for word in possible]


def type_choices(names: Iterable[tuple[str, str]]) -> list[TypeChoice]:
    """From ids and names. Another nation's type says whose it is."""
    return [
        {"id": id_, "name": f"{name} ({id_.partition(':')[0].title()})" if ":" in id_ else name}
        for id_, name in names
    ]


def check_addition(game: Game, change: Change, types: Collection[str]) -> None:
    if change.type not in types:
        raise IllegalAction(unknown(f"{game.side_name(change.side)} type", change.type, types))
    if game.scenario.counters >= MOST_PIECES:
        raise IllegalAction(f"a game has {MOST_PIECES:,} counters at most")


def new_id(game: Game, stem: str, others: Collection[str]) -> str:
    """`others` are the ids of what is no piece."""
    ids = (f"{stem}-{number}" for number in count(1))
    return next(id_ for id_ in ids if id_ not in game.scenario.piece_index and id_ not in others)


def announce(game: Game, side: int, text: str, pieces: list[str], hex_: int, origin: int = NO_HEX) -> None:
    data: dict[str, Any] = {"pieces": pieces}
    if hex_ >= 0:
        data["hex"] = game.grid.names[hex_]
    if origin >= 0:
        data["from"] = game.grid.names[origin]
    game.tell("umpire", side, f"By agreement, {text}.", "", data)


def ask_afresh(game: Game) -> None:
    game.surprises += 1  # orders that were given before the change lapse
    game.proceed()
