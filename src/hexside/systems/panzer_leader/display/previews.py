"""What an order would do, read from its rehearsal."""

from collections.abc import Sequence

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted, listed, net, signed
from hexside.engine.views import PathView, Preview
from hexside.systems.panzer_leader.display import alerts, flights
from hexside.systems.panzer_leader.display.forecasts import forecasts, of_attack
from hexside.systems.panzer_leader.display.labels import label, names, plain, refusal_view
from hexside.systems.panzer_leader.display.layout import Layout
from hexside.systems.panzer_leader.display.markers import markers
from hexside.systems.panzer_leader.orders.attacking import reaction_of
from hexside.systems.panzer_leader.orders.expansion import PLACINGS, expand
from hexside.systems.panzer_leader.orders.rehearsal import Leg, Rehearsal
from hexside.systems.panzer_leader.rules import barrage, spotting, wording
from hexside.systems.panzer_leader.rules.aiming import Reaction
from hexside.systems.panzer_leader.rules.attacks import ANTI_AIRCRAFT, OVERRUN, Attack
from hexside.systems.panzer_leader.rules.barrage import Barrage
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.direct_fire import threat
from hexside.systems.panzer_leader.rules.opportunity import Volley
from hexside.systems.panzer_leader.rules.pieces import ON_MAP
from hexside.systems.panzer_leader.rules.strength import rate
from hexside.systems.panzer_leader.rules.units import Gun, points
from hexside.systems.showing import blank_preview


def preview(game: Battle, side: int, draft: Sequence[str], order: str | None) -> Preview:
    """Of `order` given after the draft or, with no order, of the whole draft."""
    parts = order.split("; ") if order else list(draft)
    texts = [*draft, *parts] if order else parts
    shown = blank_preview("; ".join(parts), "; ".join(label(game, side, part) for part in parts))
    pending = game.pending
    try:
        if pending is None or not pending.actions:
            raise IllegalAction("it is not this side's decision")
        if pending.kind in PLACINGS:
            _read_layout(Layout(game, texts), order is None, shown)
        elif not (str(pending.passive) == shown["order"] and (reaction_of(game) or not game.turn)):
            _read(game, expand(game, texts, forecasting=True), parts, shown)
    except IllegalAction as error:
        shown["refusal"] = refusal_view(game, side, error)
    return shown


def _read_layout(layout: Layout, whole: bool, shown: Preview) -> None:
    game = layout.after
    placed = [piece for piece in layout.pieces if piece.id in layout.orders]
    for piece in placed:
        for unit in [piece, game.pieces[piece.carrier]] if piece.aboard else [piece]:
            shown["places"][unit.id] = game.place_name(layout.hex_of(piece))
    if not whole:
        return
    shown["order"] = "; ".join(layout.orders.values())
    groups = {"Aboard": [p for p in placed if p.aboard], "In fortifications": [p for p in placed if p.inside]}
    if layout.sailing:
        turns = sorted({piece.sea_turn for piece in placed})
        groups = {f"Turn {turn}": [piece for piece in placed if piece.sea_turn == turn] for turn in turns}
    shown["notes"] = [
        f"{title}: {names(pieces) if len(pieces) < 7 else counted(len(pieces), 'unit')}."
        for title, pieces in groups.items()
        if pieces
    ]


def _read(game: Battle, rehearsal: Rehearsal, parts: list[str], shown: Preview) -> None:
    after, side = rehearsal.game, rehearsal.side
    exposed: set[tuple[int, int]] = set()
    for skipped in (after.skipped or [])[rehearsal.noted_before.get(parts[0], 0) :]:
        procedure, then = skipped.procedure, skipped.game
        assert isinstance(then, Battle)
        if isinstance(procedure, Reaction) and then.march is not None and procedure.openings(then):
            exposed.add((then.march.piece, then.march.hex))
        elif isinstance(procedure, Strike | Volley):
            _read_attack(then, procedure.attack, shown)
        elif isinstance(procedure, Barrage):
            hex_ = procedure.plots[0].hex
            shown["shots"] += _shots(then, [plot.gun for plot in procedure.plots], hex_)
            if not barrage.shell_attacks(then, procedure.plots, hex_):
                shown["notes"].append(f"There is nothing in {then.place_name(hex_)} for shells to hit.")
            if procedure.attacks(then, hex_) or procedure.scatters(then):
                shown["warnings"] += alerts.of_friends(then, side, hex_, procedure.scatters(then))
        shown["forecasts"] += forecasts(then, procedure)
    shown["paths"] = [_path(after, leg, exposed) for leg in rehearsal.legs if leg.order in parts]
    _read_plots(game, after, side, shown)
    flights.read(game, after, side, shown)
    shown["places"] = {
        now.id: game.place_name(now.hex)
        for was, now in zip(game.pieces, after.pieces, strict=True)
        if now.side == side and now.hex not in (was.hex, NO_HEX)
    }
    lying = markers(game)
    shown["markers"] = [marker for marker in markers(after) if marker not in lying]
    shown["warnings"] += alerts.of_units(game, after, side)
    shown["warnings"] += alerts.of_plots(game, after, parts[0].startswith("withhold "))
    halted = [now for was, now in zip(game.pieces, after.pieces, strict=True) if now.moved and not was.moved]
    if halted and after.march is not None and not rehearsal.legs:
        shown["notes"].append(f"This ends the move of {names(halted)}: only the last can go on (PL 5.1).")
    notes = [note for switch in game.rules.foresee for note in switch.foresee(game, after, side)]
    shown["notes"] += [plain(game, side, note) for note in notes]


def _shots(game: Battle, guns: list[Gun], hex_: int) -> list[tuple[str, str]]:
    sources = {game.pieces[gun.piece].hex for gun in guns if gun.piece != NOBODY} - {hex_}
    return [(game.place_name(source), game.place_name(hex_)) for source in sorted(sources)]


def _read_attack(game: Battle, attack: Attack, shown: Preview) -> None:
    """Its odds go into the label, so that a list of choices can be compared at a glance."""
    if attack.kind != OVERRUN:
        shown["shots"] += _shots(game, attack.guns, attack.hex)
    if not shown["forecasts"] or attack.kind == OVERRUN:
        rating = rate(game, attack)
        column, change = wording.column_name(game, rating), net(rating.modifiers)
        shown["label"] += f": column {column}" if attack.kind == ANTI_AIRCRAFT else f": {column}"
        shown["label"] += f", die {signed(change)}" if change else ""


def _read_plots(game: Battle, after: Battle, side: int, shown: Preview) -> None:
    new = [plot for plot in after.plots[len(game.plots) :] if plot.due > game.turn]
    if not new:
        return
    first = new[0]
    joint = [p for p in after.plots if (p.hex, p.bridge, p.due) == (first.hex, first.bridge, first.due)]
    shown["shots"] += _shots(after, [plot.gun for plot in new], first.hex)
    shown["warnings"] += alerts.of_friends(after, side, first.hex, False)
    observers = [piece.name for piece in after.each(list(first.observers or {}))]
    watching = listed(observers) if len(observers) < 4 else counted(len(observers), "unit")
    shown["notes"].append(f"It falls on turn {first.due}{f', observed by {watching}' if observers else ''}.")
    for attack in barrage.shell_attacks(after, joint, first.hex):
        forecast = of_attack(after, attack)
        forecast["detail"].append("That is if nothing enters or leaves the hex before the fire falls.")
        shown["forecasts"].append(forecast)


def _path(game: Battle, leg: Leg, exposed: set[tuple[int, int]]) -> PathView:
    """It is exposed where it could meet opportunity fire, and at its end if it could be fired on there."""
    piece = game.pieces[leg.piece]
    open_to_fire = [hex_ for hex_ in leg.hexes[:-1] if (leg.piece, hex_) in exposed]
    seen = piece.status == ON_MAP and spotting.spotted(game, piece)
    if (leg.piece, leg.hexes[-1]) in exposed or (seen and threat(game, piece, leg.hexes[-1])[0]):
        open_to_fire.append(leg.hexes[-1])
    return {
        "pieces": [piece.id],
        "start": None if leg.start == NO_HEX else game.place_name(leg.start),
        "hexes": [game.place_name(hex_) for hex_ in leg.hexes],
        "cost": f"{points(leg.spent)} of {points(leg.allowance)} MP",
        "exposed": [game.place_name(hex_) for hex_ in open_to_fire],
    }
