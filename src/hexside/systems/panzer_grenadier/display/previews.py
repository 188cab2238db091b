"""What an order would do, read from its rehearsal."""

from collections.abc import Sequence

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.views import PathView, Preview
from hexside.systems.panzer_grenadier.display import alerts
from hexside.systems.panzer_grenadier.display.forecasts import forecasts
from hexside.systems.panzer_grenadier.display.labels import label, proposal_for, refusal_view
from hexside.systems.panzer_grenadier.display.markers import markers
from hexside.systems.panzer_grenadier.display.works import Plot
from hexside.systems.panzer_grenadier.orders.expansion import expand, placed_by
from hexside.systems.panzer_grenadier.orders.rehearsal import Leg, Rehearsal
from hexside.systems.panzer_grenadier.rules import deployment
from hexside.systems.panzer_grenadier.rules.assault import Round
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.mines import Minefield
from hexside.systems.panzer_grenadier.rules.opportunity import OpportunityFire
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.shooting import FireAgain, Shot
from hexside.systems.showing import blank_preview


def preview(game: Battle, side: int, draft: Sequence[str], order: str | None) -> Preview:
    """Of `order` given after the draft or, with no order, of the whole draft."""
    texts = [*draft, *(order.split("; ") if order else [])]
    text = order or "; ".join(texts)
    shown = blank_preview(text, "; ".join(label(game, side, part) for part in text.split("; ")))
    try:
        after = _outcome(game, side, texts, order, shown)
    except IllegalAction as error:
        shown["refusal"] = refusal_view(game, error)
        return shown
    moved = [
        now for was, now in zip(game.pieces, after.pieces, strict=True) if now.hex != was.hex and now.hex >= 0
    ]
    shown["places"] |= {piece.id: game.place_name(piece.hex) for piece in moved}
    lying = [(marker["hex"], marker["kind"]) for marker in markers(game)]
    shown["markers"] = [marker for marker in markers(after) if (marker["hex"], marker["kind"]) not in lying]
    return shown


def _outcome(game: Battle, side: int, texts: list[str], order: str | None, shown: Preview) -> Battle:
    """The position that the orders would leave. What else is learnt on the way goes into `shown`."""
    pending = game.pending
    if pending is None or not pending.actions:
        raise IllegalAction("it is not this side's decision")
    if pending.kind == "works":
        plot = Plot(game, side, texts)
        shown["label"], shown["order"] = plot.last_done, order or "; ".join(plot.orders())
        return plot.laid_out()
    if pending.kind == "deploy":
        after = laid_out(game, texts)
        if order is None:
            _sum_up_deployment(after, pending.pieces, shown)
        return after
    answer = pending.find(shown["order"])
    if answer is not None and (pending.aside or answer is pending.passive or not game.turn):
        # What follows these is the rest of a roll, or another's turn, so there is nothing to rehearse.
        movers = game.each(pending.pieces) if answer.hex >= 0 else []
        shown["places"] = {piece.id: game.place_name(answer.hex) for piece in movers}
        offer = game.stack[-1]
        if isinstance(offer, FireAgain) and answer is not pending.passive:
            shown["forecasts"] = forecasts(game, Shot(offer.attack.again()))
        return game
    rehearsal = expand(game, texts, forecasting=True)
    _read(rehearsal, order, shown)
    after = rehearsal.game
    proposals = [proposal_for(game, side, part) for part in shown["order"].split("; ")]
    shown["warnings"] += alerts.of_cover(game, after)
    shown["notes"] += [proposal.hint for proposal in proposals if proposal]
    shown["notes"] += [note for switch in game.rules.foresee for note in switch.foresee(game, after, side)]
    return after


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
        if isinstance(procedure, Minefield):
            warning = alerts.of_mines(then, then.pieces[procedure.unit])
            shown["warnings"] += [] if warning in shown["warnings"] else [warning]
        told = shown["forecasts"] if isinstance(procedure, Minefield) else []
        shown["forecasts"] += [forecast for forecast in forecasts(then, procedure) if forecast not in told]
    legs = [leg for leg in rehearsal.legs if order is None or leg.order.text in parts]
    shown["paths"] = [_path(game, leg, exposed) for leg in legs]
    if rehearsal.commanders:
        commanders = game.each(rehearsal.commanders)
        names = listed([piece.name for piece in commanders])
        rule = "15.1" if any(piece.kind.headquarters for piece in commanders) else "3.1"
        shown["notes"].append(f"This also activates {names}, to give the orders ({rule}).")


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
