"""Orders and actions in plain words."""

import re

from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted, listed
from hexside.engine.views import RefusalView
from hexside.systems.panzer_leader.display.support import batteries
from hexside.systems.panzer_leader.orders.notation import FORMS, Order, read_order
from hexside.systems.panzer_leader.rules import aircraft, steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece

_ORDERS = {
    "plot": "Plot {who} on {target}",
    "fire": "Fire at {target} with {who}",
    "fly": "Fly {who} to {target}",
    "strike": "Attack {target} with {who}",
    "move": "Move {who} to {target}",
    "overrun": "Overrun {target} with {who}",
    "load": "Load {who} onto {target}",
    "unload": "Unload {who}",
    "enter": "Take {who} into the fortification",
    "leave": "Bring {who} out of the fortification",
    "exit": "Take {who} off the map",
    "assault": "Close assault {target} with {who}",
    "clear": "Start clearing {target} with {who}",
    "demolish": "Lay charges on the bridge with {who}",
    "obstruct": "Start a block with {who}",
    "abandon": "Have {who} give up its work",
    "detonate": "Step clear to {target} with {who}, and fire the charges",
}
# By the whole action, or else by its verb.
_ACTIONS = {
    "stop": "Stop here",
    "decline": "Hold fire",
    "resolve": "Make the attack",
    "resolve overrun": "Resolve the overrun",
    "leave": "Fly home",
    "add": "Add {rest}",
    "aim": "Aim at {rest}",
    "to": "Fly to {rest}",
    "flee": "Run to {rest}",
    "barrage": "Fire the barrage on {rest}",
    "withhold": "Withhold {rest}",
}
_MOST_NAMES = 4
_ID = re.compile(r"\b[a-z][a-z0-9-]*-[a-z0-9]+\b")


def ids(pieces: list[Piece]) -> str:
    return " ".join(piece.id for piece in pieces)


def names(pieces: list[Piece]) -> str:
    return listed([piece.name for piece in pieces])


def plain(game: Battle, side: int, text: str) -> str:
    """With names for ids."""
    index = game.scenario.piece_index

    def name(found: re.Match[str]) -> str:
        if found[0] in index:
            return game.pieces[index[found[0]]].name
        gun = batteries(game, side).get(found[0])
        return found[0] if gun is None else gun.name

    return _ID.sub(name, text)


def refusal_view(game: Battle, side: int, error: IllegalAction) -> RefusalView:
    return {"reason": plain(game, side, error.reason), "rule": error.rule}


def label(game: Battle, side: int, text: str) -> str:
    """An order or an action."""
    verb, _, rest = text.partition(" ")
    for switch in game.hooks.all:
        if words := switch.label(game, text):
            index = game.scenario.piece_index
            named = game.each([index[word] for word in rest.split() if word in index])
            return f"{names(named)}: {words[:1].lower()}{words[1:]}" if named else words
    if verb == "end" and rest in steps.TITLES:
        return f"End the step “{steps.TITLES[rest]}”"
    if text in _ACTIONS or (verb in _ACTIONS and verb not in FORMS):
        return (_ACTIONS.get(text) or _ACTIONS[verb]).format(rest=plain(game, side, rest))
    if verb in FORMS:
        try:
            return _order(game, side, read_order(game, side, text))
        except IllegalAction:
            pass
    words = plain(game, side, text).replace(" on ", " on turn " if verb == "sail" else " on ")
    return words[:1].upper() + words[1:]


def _who(game: Battle, side: int, order: Order) -> str:
    pieces = game.each(order.pieces)
    words = [piece.name for piece in pieces]
    if order.verb == "unload":
        words = [game.pieces[p.cargo].name if p.cargo >= 0 else p.name for p in pieces]
    if order.verb == "strike":
        left = [[gun.word.split()[1] for gun in aircraft.weapons(game, plane)] for plane in pieces]
        arms = [order.weapons.get(p.index) or "".join(own[:1]) for p, own in zip(pieces, left, strict=True)]
        if len(set(arms)) == 1:
            return f"the {arms[0]} of {listed(words)}"
        words = [f"{name} ({arm})" for name, arm in zip(words, arms, strict=True)]
    if len(words) > _MOST_NAMES:
        words = [counted(len(words), "unit")]
    return listed(words + [plain(game, side, word) for word in order.batteries])


def _order(game: Battle, side: int, order: Order) -> str:
    who = _who(game, side, order)
    if order.verb == "fly" and order.hex is None:
        return f"Fly {who} home, for good"
    others = names(game.each(order.others)) if order.others else ""
    phrase = _ORDERS[order.verb].format(
        who=who, target=others if order.hex is None else game.place_name(order.hex)
    )
    if order.before is not None:
        phrase += f" from {game.place_name(order.before)}"
    if order.via:
        phrase += f" through {listed([game.place_name(hex_) for hex_ in order.via])}"
    if order.pace in game.hooks.by_id:
        phrase += f", by {game.hooks.by_id[order.pace].title.lower()}"
    return phrase + ", and wait for others" * order.waiting
