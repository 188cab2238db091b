"""Reading an order such as `move pz3-1 pz3-2 to 0605 via 0504`."""

from dataclasses import dataclass, field
from difflib import get_close_matches

from hexside.engine.errors import IllegalAction, unknown
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.aircraft import WEAPONS
from hexside.systems.panzer_leader.rules.battle import Battle

FORMS = {
    "plot": "plot GUNS at HEX|BRIDGE",
    "fire": "fire UNITS at TARGETS|HEX",
    "fly": "fly AIRCRAFT to HEX|home",
    "strike": "strike AIRCRAFT at TARGETS|HEX [with bombs|rockets|guns]",
    "move": "move UNITS to HEX [via HEXES] [by PACE]",
    "overrun": "overrun VEHICLES at HEX [from HEX] [via HEXES] [by PACE] [waiting]",
    "load": "load UNIT onto CARRIER",
    "unload": "unload CARRIERS",
    "enter": "enter UNITS",
    "leave": "leave UNITS",
    "exit": "exit UNITS [via HEXES]",
    "assault": "assault UNITS into HEX",
    "clear": "clear ENGINEER at HEX",
    "demolish": "demolish ENGINEER",
    "obstruct": "obstruct ENGINEER",
    "abandon": "abandon ENGINEER",
    "detonate": "detonate ENGINEER to HEX",
}
MOVES = ("move", "overrun", "load", "unload", "enter", "leave", "exit", "detonate")
ATTACK_STEPS = {
    "plot": steps.PLOTTING,
    "fire": steps.FIRE,
    "strike": steps.STRIKES,
    "assault": steps.ASSAULTS,
}
_AIMED = ("plot", "fire", "strike", "move", "overrun", "assault", "clear", "detonate")
_AIMS = ("to", "at", "into", "onto")


@dataclass
class Order:
    """Pieces and hexes are indices. `others` are the targets, or the carrier to load onto."""

    text: str
    verb: str
    pieces: list[int] = field(default_factory=list)
    batteries: list[str] = field(default_factory=list)
    weapons: dict[int, str] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)
    hex: int | None = None
    via: list[int] = field(default_factory=list)
    before: int | None = None  # the hex that an overrun drives in from
    pace: str = ""
    waiting: bool = False  # an overrun that others are yet to join


def check_verb(game: Battle, text: str) -> None:
    verb = text.split()[0][:80]
    if close := get_close_matches(verb, [*FORMS, *game.hooks.by_verb], 1, 0.75):
        raise IllegalAction(f"there is no order '{verb}'; did you mean '{close[0]}'?")


def read_order(game: Battle, side: int, text: str) -> Order:
    verb, *words = text.replace(",", " ").split()
    order, clause = Order(text, verb), ""
    malformed = IllegalAction(f"'{text[:120]}' is not a whole order; write '{FORMS[verb]}'")
    home = verb == "fly" and words[-1:] == ["home"]
    for word in words[:-1] if home else words:
        if word in (*_AIMS, "via", "from", "by", "with"):
            clause = word
        elif word == "waiting" and verb == "overrun":
            order.waiting = True
        elif clause == "by" and not order.pace:
            order.pace = word
        elif word in WEAPONS and verb == "strike" and order.pieces:
            for plane in order.pieces if clause == "with" else order.pieces[-1:]:
                order.weapons.setdefault(plane, word)
        elif word != "and" and not _take(game, side, order, clause, word):
            raise malformed
    if not _is_whole(order, home):
        raise malformed
    return order


def _is_whole(order: Order, home: bool) -> bool:
    verb, aimed = order.verb, order.hex is not None or bool(order.others)
    if (order.pace or order.via) and verb not in ("move", "overrun", "exit"):
        return False
    if (order.before is not None and verb != "overrun") or not (order.pieces or order.batteries):
        return False
    if verb == "load":
        return len(order.pieces) == len(order.others) == 1 and order.hex is None
    if verb in ("move", "fly", "clear", "detonate") and order.others:
        return False
    if verb in ("clear", "demolish", "obstruct", "abandon", "detonate") and len(order.pieces) > 1:
        return False
    return aimed == (verb in _AIMED or (verb == "fly" and not home))


def _take(game: Battle, side: int, order: Order, clause: str, word: str) -> bool:
    """Put a name in its place in the order, if it has one."""
    if word in game.grid.by_name:
        hex_ = game.grid.by_name[word]
        if clause == "via":
            order.via.append(hex_)
        elif clause == "from" and order.before is None:
            order.before = hex_
        elif order.hex is None and not order.others:
            order.hex = hex_
        else:
            return False
        return True
    if word not in game.scenario.piece_index:
        if game.grid.naming.resembles(word):
            raise IllegalAction(f"{word[:20].upper()} {game.grid.naming.lacks(word)}")
        if clause or order.verb not in ("fire", "plot") or not game.hooks.batteries:
            raise IllegalAction(unknown("piece", word, game.scenario.piece_ids))
        order.batteries.append(word)
        return True
    piece = game.pieces[game.scenario.piece_index[word]]
    if clause in _AIMS:
        order.others += [] if piece.index in order.others else [piece.index]
        return order.hex is None
    if piece.side != side:
        raise IllegalAction(f"{game.named(piece)} belongs to the other side", "PL 3.4")
    order.pieces += [] if piece.index in order.pieces else [piece.index]
    return not clause
