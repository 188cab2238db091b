"""Reading an order such as `move inf-2 lt-1 to 0605 via 0504 by forced-march`."""

from dataclasses import dataclass, field

from hexside.engine.errors import IllegalAction, unknown
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, MOVING

# How each order is written, and what its pieces are declared as.
FORMS = {
    "move": ("move PIECES to HEX [via HEXES] [by PACE]", MOVING),
    "exit": ("exit PIECES [via HEXES] [by PACE]", MOVING),
    "cross": ("cross PIECES to HEX", MOVING),
    "load": ("load PIECES onto TRANSPORT", MOVING),
    "unload": ("unload PIECES", MOVING),
    "dig": ("dig PIECES", MOVING),
    "recover": ("recover PIECES [with LEADER]", MOVING),
    "hold": ("hold PIECES", MOVING),
    "ready": ("ready PIECES to move|fire", MOVING),
    "fire": ("fire PIECES at HEX", FIRING),
    "bombard": ("bombard PIECES at HEX", FIRING),
    "shoot": ("shoot PIECES at VEHICLE", FIRING),
    "assault": ("assault PIECES into HEX", FIRING),
    "reinforce": ("reinforce PIECES into HEX", FIRING),
}
_AT_A_HEX = ("move", "cross", "fire", "bombard", "assault", "reinforce")
_FILLERS = ("to", "at", "into", "in", "and")


@dataclass
class Order:
    """Pieces and hexes are indices. `other` is the vehicle shot at, the transport or the helping leader."""

    text: str
    verb: str
    role: int
    pieces: list[int] = field(default_factory=list)
    increments: list[str] = field(default_factory=list)
    hex: int | None = None
    via: list[int] = field(default_factory=list)
    pace: str = ""
    other: int | None = None

    def activates(self) -> list[int]:
        return self.pieces + ([self.other] if self.other is not None and self.verb != "shoot" else [])


def read_order(game: Battle, side: int, text: str) -> Order:
    verb, *words = text.split()
    form, role = FORMS[verb]
    order = Order(text, verb, role)
    malformed = IllegalAction(f"'{text[:120]}' is not a whole order; write '{form}'")
    if verb == "ready":
        if not words or words[-1] not in ("move", "fire"):
            raise malformed
        order.role = FIRING if words.pop() == "fire" else MOVING
    clause = ""
    for word in words:
        if word in ("via", "by", "onto", "with", *_FILLERS):
            clause = clause if word == "and" else word
        elif clause == "by" and not order.pace:
            order.pace = word
        elif not _take(game, side, order, clause, word):
            raise malformed
    needs_hex, needs_other = verb in _AT_A_HEX, verb in ("shoot", "load")
    if (
        bool(order.pieces) == bool(order.increments and verb == "bombard")
        or (order.increments and order.pieces)
        or needs_hex != (order.hex is not None)
        or (needs_other and order.other is None)
        or ((order.via or order.pace) and verb not in ("move", "exit"))
    ):
        if order.increments and order.pieces:
            raise IllegalAction("off-board artillery never combines with units on the map", "9.3")
        raise malformed
    return order


def _take(game: Battle, side: int, order: Order, clause: str, word: str) -> bool:
    """Put a name in its place in the order, if it has one."""
    scenario = game.scenario
    if word in game.grid.by_name:
        if clause == "via":
            order.via.append(game.grid.by_name[word])
        elif order.hex is None:
            order.hex = game.grid.by_name[word]
        else:
            return False
        return True
    if word in [increment.id for increment in game.force(side).artillery]:
        order.increments.append(word)
        return True
    if word not in scenario.piece_index:
        if word.isdigit():
            raise IllegalAction(
                f"{word[:20]} is not a hex of this map, which runs from 0101 to {game.grid.names[-1]}"
            )
        raise IllegalAction(unknown("piece", word, scenario.piece_ids))
    piece = game.pieces[scenario.piece_index[word]]
    if piece.side != side and order.verb == "fire" and clause == "at" and piece.hex >= 0:
        order.hex = piece.hex
    elif (order.verb, clause) in (("shoot", "at"), ("load", "onto"), ("recover", "with")):
        if order.other is not None:
            return False
        order.other = piece.index
    elif piece.index not in order.pieces:
        order.pieces.append(piece.index)
    if piece.side != side and piece.index in order.activates():
        raise IllegalAction(f"{game.named(piece)} belongs to the other side", "3.1")
    return True
