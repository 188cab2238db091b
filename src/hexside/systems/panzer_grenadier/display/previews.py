"""What an order would do, read from its rehearsal."""

from collections.abc import Sequence

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.views import PathView, Preview
from hexside.systems.panzer_grenadier.display.forecasts import forecasts
from hexside.systems.panzer_grenadier.orders.expansion import expand, placed_by
from hexside.systems.panzer_grenadier.orders.notation import read_order
from hexside.systems.panzer_grenadier.orders.rehearsal import Leg, Rehearsal
from hexside.systems.panzer_grenadier.rules import deployment
from hexside.systems.panzer_grenadier.rules.assault import Round
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.opportunity import OpportunityFire
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, Piece
from hexside.systems.panzer_grenadier.rules.shooting import Shot

_PHRASES = {
    "move": "Move {who} to {hex}",
    "exit": "Take {who} off the map",
    "cross": "Try to cross to {hex} with {who}",
    "load": "Load {who} onto {other}",
    "unload": "Unload {who}",
    "dig": "Dig in {who}",
    "lift": "Lift mines with {who}",
    "clear": "Clear the wreck in {hex} with {who}",
    "charge": "Charge {hex} with {who}",
    "smoke": "Fire smoke into {hex} with {who}",
    "recover": "Try to recover {who}",
    "hold": "Activate {who} to stay put",
    "ready": "Activate {who} to {role}, and give the order after seeing how the others fare",
    "fire": "Fire at {hex} with {who}",
    "bombard": "Bombard {hex} with {who}",
    "shoot": "Anti-tank fire at {other} with {who}",
    "assault": "Assault {hex} with {who}",
    "reinforce": "Reinforce {hex} with {who}, without fighting",
}


def label(game: Battle, side: int, text: str) -> str:
    """An order or an action in plain words."""
    words = text.split()
    try:
        order = read_order(game, side, text) if words and words[0] in _PHRASES else None
    except IllegalAction:
        order = None
    if order is None:
        index = game.scenario.piece_index
        plain = " ".join(game.pieces[index[word]].name if word in index else word for word in words)
        return plain[:1].upper() + plain[1:]
    other = "" if order.other is None else game.pieces[order.other].name
    phrase = _PHRASES[order.verb].format(
        who=listed([piece.name for piece in game.each(order.pieces)]) or "off-board artillery",
        hex=game.place_name(order.hex or 0),
        other=other,
        role="fire" if order.role == FIRING else "move",
    )
    helped = f" with the help of {other}" if order.verb == "recover" and other else ""
    return phrase + helped + (f", by {order.pace.replace('-', ' ')}" if order.pace else "")


def preview(game: Battle, side: int, draft: Sequence[str], order: str | None) -> Preview:
    """Of `order` given after the draft or, with no order, of the whole draft."""
    texts = [*draft, *(order.split("; ") if order else [])]
    text = order or "; ".join(texts)
    shown: Preview = {
        "order": text,
        "label": "; ".join(label(game, side, part) for part in text.split("; ")),
        "refusal": None,
        "notes": [],
        "paths": [],
        "shots": [],
        "forecasts": [],
        "places": {},
    }
    try:
        if game.pending is None or not game.pending.actions:
            raise IllegalAction("it is not this side's decision")
        answer = game.pending.find(text)
        if game.pending.kind == "deploy":
            after = laid_out(game, texts)
            if order is None:
                _sum_up_deployment(after, game.pending.pieces, shown)
        elif answer is not None and (game.pending.aside or answer is game.pending.passive):
            # What follows these is the rest of a roll, or another's turn, so there is nothing to rehearse.
            movers = game.each(game.pending.pieces) if answer.hex >= 0 else []
            shown["places"] = {piece.id: game.place_name(answer.hex) for piece in movers}
            return shown
        else:
            rehearsal = expand(game, texts, forecasting=True)
            _read(rehearsal, order, shown)
            after = rehearsal.game
            shown["notes"] += [
                note for switch in game.rules.foresee for note in switch.foresee(game, after, side)
            ]
    except IllegalAction as error:
        shown["refusal"] = {"reason": error.reason, "rule": error.rule}
        return shown
    moved = [
        now for was, now in zip(game.pieces, after.pieces, strict=True) if now.hex != was.hex and now.hex >= 0
    ]
    shown["places"] = {piece.id: game.place_name(piece.hex) for piece in moved}
    return shown


def laid_out(game: Battle, texts: Sequence[str]) -> Battle:
    """A copy of the game with those of the side's pieces set up that the orders name."""
    assert game.pending is not None
    after, orders = game.clone(), placed_by(list(texts))
    for piece in after.each(game.pending.pieces):
        text = orders.get(piece.id)
        actions = (
            deployment.placements(after, piece)
            if text or game.situation.groups[piece.counter.group].turn
            else []
        )
        chosen = [action for action in actions if action.text == text]
        if text and not chosen:
            carrier = game.scenario.piece_index.get(text.split()[-1], NOBODY)
            raise deployment.placement_objection(after, Action("place", text, piece.index, NO_HEX, carrier))
        if actions:
            deployment.place(after, chosen[0] if chosen else deployment.order_of_march(after, piece, actions))
    return after


def placement(game: Battle, piece: Piece) -> str:
    """The order that would set the piece up as it stands."""
    where = f"aboard {game.pieces[piece.carrier].id}" if piece.aboard else f"at {game.place_name(piece.hex)}"
    return f"place {piece.id} {where}"


def _sum_up_deployment(after: Battle, pieces: list[int], shown: Preview) -> None:
    placed = [piece for piece in after.each(pieces) if piece.hex != NO_HEX]
    shown["order"] = "; ".join(placement(after, piece) for piece in placed)
    riding = [f"{piece.name} on {after.pieces[piece.carrier].name}" for piece in placed if piece.aboard]
    shown["notes"] = [f"Aboard: {listed(riding)}."] if riding else []


def _read(rehearsal: Rehearsal, order: str | None, shown: Preview) -> None:
    game = rehearsal.game
    exposed: set[tuple[int, int]] = set()
    parts = (order or "").split("; ")
    for skipped in (game.skipped or [])[rehearsal.noted_before.get(parts[0], 0) :]:
        procedure, then = skipped.procedure, skipped.game
        assert isinstance(then, Battle)
        if isinstance(procedure, OpportunityFire) and procedure.shots(then):
            exposed.add((procedure.movers(then)[0].index, procedure.hex))
        if isinstance(procedure, Shot | Round):
            attack = procedure.attack
            sources = set(attack.came_from) | {unit.hex for unit in attack.units(then)}
            shown["shots"] += [
                (game.place_name(h), game.place_name(attack.hex)) for h in sorted(sources - {attack.hex})
            ]
        shown["forecasts"] += forecasts(then, procedure)
    legs = [leg for leg in rehearsal.legs if order is None or leg.order.text in parts]
    shown["paths"] = [_path(game, leg, exposed) for leg in legs]
    if rehearsal.commanders:
        names = listed([piece.name for piece in game.each(rehearsal.commanders)])
        shown["notes"].append(f"This also activates {names}, to give the orders (3.1).")


def _path(game: Battle, leg: Leg, exposed: set[tuple[int, int]]) -> PathView:
    return {
        "pieces": [piece.id for piece in game.each(leg.party)],
        "start": game.place_name(leg.start) if leg.start >= 0 else None,
        "hexes": [game.place_name(hex_) for hex_ in leg.hexes],
        "cost": f"{points(leg.spent)} of {points(leg.allowance)} MP"
        if leg.spent <= leg.allowance
        else "the whole move",
        "exposed": [game.place_name(hex_) for hex_ in leg.hexes if (leg.party[0], hex_) in exposed],
    }
