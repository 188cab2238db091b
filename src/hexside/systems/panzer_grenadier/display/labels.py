"""Orders, actions and off-board support in plain words."""

import re

from hexside.engine.decisions import NOBODY, Action
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.switches import Proposal
from hexside.engine.views import RefusalView
from hexside.systems.panzer_grenadier.orders.notation import read_order
from hexside.systems.panzer_grenadier.rules import aircraft
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, Piece

_ORDERS = {
    "move": "Move {who} to {hex}",
    "exit": "Take {who} off the map",
    "cross": "Try to cross to {hex} with {who}",
    "load": "Load {who} onto {other}",
    "unload": "Unload {who}",
    "dig": "Dig in {who}",
    "lift": "Lift mines with {who}",
    "clear": "Clear the wreck in {hex} with {who}",
    "charge": "Charge {hex}{across} with {who}",
    "smoke": "Fire smoke into {hex} with {who}",
    "strike": "Air strike on {target} by the {who}",
    "recover": "Try to recover {who}",
    "hold": "Activate {who} to stay put",
    "ready": "Activate {who} to {role}, and give the order after seeing how the others fare",
    "fire": "Fire at {hex} with {who}",
    "bombard": "Bombard {hex} with {who}",
    "shoot": "Anti-tank fire at {other} with {who}",
    "assault": "Assault {hex} with {who}",
    "reinforce": "Reinforce {hex} with {who}, without fighting",
}
# By the whole action, or else by its verb.
_ACTIONS = {
    "pass": "Pass",
    "end": "End the segment",
    "halt": "Stop here",
    "hold": "Hold fire",
    "decline": "Hold fire",
    "lose": "{last} takes the loss",
    "assign": "Give to {last}",
    "flee": "Flee to {last}",
    "escape": "Slip into {last}",
    "stay": "Stay in the entrenchment",
    "again": "Fire again",
    "cease": "Cease fire",
    "smoke": "Fire smoke into {last}",
    "strike": "Air strike on {last}",
    "exhaust": "{last} runs dry",
    "edge": "The {last} edge",
    "keep one": "Keep one for later",
    "keep none": "Take them all now",
}
_SUPPORT_ID = re.compile(r"\b(?:oba|air)-\d+\b")


def support_names(game: Battle) -> dict[str, str]:
    """Of both sides' increments and air strikes, by id."""
    names: dict[str, str] = {}
    for force in game.situation.forces:
        names |= {increment.id: increment.name for increment in force.artillery}
        names |= {
            sortie.id: aircraft.type_of(game, sortie).name if sortie.id in game.aircraft else "The aircraft"
            for sortie in force.support.sorties
        }
    return names


def plain(game: Battle, text: str) -> str:
    """The rules call support by its id, as orders do, and the table calls it by name."""
    return _SUPPORT_ID.sub(lambda found: support_names(game).get(found[0], found[0]), text)


def refusal_view(game: Battle, error: IllegalAction) -> RefusalView:
    return {"reason": plain(game, error.reason), "rule": error.rule}


def proposal_for(game: Battle, side: int, text: str) -> Proposal | None:
    owner = game.hooks.owner(text.partition(" ")[0])
    proposals = [p for s in game.hooks.proposals if s.id == owner for p in s.proposals(game, side)]
    return next((proposal for proposal in proposals if proposal.order == text), None)


def label(game: Battle, side: int, text: str) -> str:
    """An order or an action."""
    if proposal := proposal_for(game, side, text):
        unnamed = [piece.name for piece in game.each(proposal.pieces) if piece.name not in proposal.label]
        return plain(game, proposal.label) + (f" for {listed(unnamed)}" if unnamed else "")
    action = game.pending.find(text) if game.pending else None
    if action is not None and (text in _ACTIONS or action.verb in _ACTIONS):
        return _action(game, action)
    try:
        return _order(game, side, text) if text.partition(" ")[0] in _ORDERS else _named(game, text)
    except IllegalAction:
        return _named(game, text)


def _named(game: Battle, text: str) -> str:
    index = game.scenario.piece_index
    words = " ".join(game.pieces[index[word]].name if word in index else word for word in text.split())
    words = plain(game, words)
    return words[:1].upper() + words[1:]


def _action(game: Battle, action: Action) -> str:
    piece = None if action.piece == NOBODY else game.pieces[action.piece]
    if piece is not None and action.verb == "assign" and piece.kind.leader:
        return f"{piece.name} ({piece.leader.text}), {_whereabouts(game, piece)}"
    words = _ACTIONS.get(action.text) or _ACTIONS[action.verb]
    return words.format(last=plain(game, action.last_word) if piece is None else piece.name)


def _whereabouts(game: Battle, piece: Piece) -> str:
    if piece.hex >= 0:
        return f"in {game.place_name(piece.hex)}"
    return f"due on turn {game.situation.groups[piece.counter.group].turn}"


def _order(game: Battle, side: int, text: str) -> str:
    order = read_order(game, side, text)
    other = "" if order.other is None else game.pieces[order.other].name
    names = [piece.name for piece in game.each(order.pieces)]
    names += [plain(game, id_) for id_ in order.increments] + [plain(game, s).lower() for s in order.sorties]
    via = listed([game.place_name(hex_) for hex_ in order.via]) if order.via else ""
    phrase = _ORDERS[order.verb].format(
        who=listed(names),
        hex=game.place_name(order.hex or 0),
        across=f" across {via}" if via else "",
        other=other,
        target=other or game.place_name(order.hex or 0),
        role="fire" if order.role == FIRING else "move",
    )
    phrase += f" with the help of {other}" if order.verb == "recover" and other else ""
    phrase += f" through {via}" if via and order.verb != "charge" else ""
    return phrase + (f", by {(game.hooks.title(order.pace) or order.pace).lower()}" if order.pace else "")
