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
    "lift": ("lift PIECES", MOVING),
    "clear": ("clear PIECES at HEX", MOVING),
    "recover": ("recover PIECES [with LEADER]", MOVING),
    "hold": ("hold PIECES", MOVING),
    "ready": ("ready PIECES to move|fire", MOVING),
    "fire": ("fire PIECES at HEX", FIRING),
    "bombard": ("bombard PIECES at HEX", FIRING),
    "shoot": ("shoot PIECES at VEHICLE", FIRING),
    "assault": ("assault PIECES into HEX", FIRING),
    "reinforce": ("reinforce PIECES into HEX", FIRING),
    "charge": ("charge PIECES into HEX [via HEX]", FIRING),
    "smoke": ("smoke GUN at HEX", FIRING),
    "strike": ("strike AIRCRAFT at HEX|VEHICLE", FIRING),
}
_AT_A_HEX = ("move", "cross", "clear", "fire", "bombard", "smoke", "assault", "reinforce", "charge")
_FILLERS = ("to", "at", "into", "in", "and")


@dataclass
class Order:
    """Pieces and hexes are indices. `other` is the vehicle shot at, the transport or the helping leader."""

    text: str
    verb: str
    role: int
    pieces: list[int] = field(default_factory=list)
    increments: list[str] = field(default_factory=list)
    sorties: list[str] = field(default_factory=list)
    hex: int | None = None
    via: list[int] = field(default_factory=list)
    pace: str = ""
    other: int | None = None

    def activates(self) -> list[int]:
        return self.pieces + (
            [self.other] if self.other is not None and self.verb not in ("shoot", "strike") else []
        )


def is_verb(game: Battle, word: str) -> bool:
    """Whether an order can begin so. A switch's verb that activates nobody makes a plain action."""
    return word in FORMS or (word in game.hooks.orders and game.hooks.orders[word].activates > 0)


def read_order(game: Battle, side: int, text: str) -> Order:
    verb, *words = text.replace(",", " ").split()
    if verb not in FORMS:
        return _switch_order(game, side, text)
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
    if order.increments and order.pieces:
        raise IllegalAction("off-board artillery never combines with units on the map", "9.3")
    if verb == "smoke" and len(order.pieces) + len(order.increments) > 1:
        raise IllegalAction("one unit or increment fires one smoke marker", "16.1")
    if not _is_whole(order):
        raise malformed
    return order


def _is_whole(order: Order) -> bool:
    verb = order.verb
    if verb not in ("move", "exit") and (order.pace or len(order.via) > (verb == "charge")):
        return False
    if verb == "strike":
        one_target = (order.hex is None) != (order.other is None)
        return len(order.sorties) == 1 and not order.pieces and not order.increments and one_target
    return (
        not order.sorties
        and bool(order.pieces) != bool(order.increments and verb in ("bombard", "smoke"))
        and (verb in _AT_A_HEX) == (order.hex is not None)
        and (verb not in ("shoot", "load") or order.other is not None)
    )


def _switch_order(game: Battle, side: int, text: str) -> Order:
    verb, *words = text.split()
    form, order = game.hooks.orders[verb], Order(text, verb, MOVING)
    for word in words:
        if word != "with" and word not in _FILLERS:
            _take(game, side, order, "", word)
    if len(order.pieces) < form.activates or len(words) < 2:
        raise IllegalAction(f"'{text[:120]}' is not a whole order; write '{form.form}'")
    return Order(text, verb, MOVING, order.pieces[: form.activates])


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
    if word in [sortie.id for sortie in game.force(side).support.sorties]:
        order.sorties.append(word)
        return True
    if word not in scenario.piece_index:
        if game.grid.naming.resembles(word):
            raise IllegalAction(f"{word[:20].upper()} {game.grid.naming.lacks(word)}")
        force = game.force(side)
        support = [increment.id for increment in force.artillery] + [s.id for s in force.support.sorties]
        raise IllegalAction(unknown("piece", word, [*scenario.piece_ids, *support]))
    piece = game.pieces[scenario.piece_index[word]]
    if piece.side != side and order.verb == "fire" and clause == "at" and piece.hex >= 0:
        order.hex = piece.hex
    elif (order.verb, clause) in (("shoot", "at"), ("strike", "at"), ("load", "onto"), ("recover", "with")):
        if order.other is not None:
            return False
        order.other = piece.index
    elif piece.index not in order.pieces:
        order.pieces.append(piece.index)
    if piece.side != side and piece.index in order.activates():
        raise IllegalAction(f"{game.named(piece)} belongs to the other side", "3.1")
    return True
