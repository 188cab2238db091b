"""Comparing what an order did with what its case expects."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from hexside.api import Game
from hexside.board.grid import NO_HEX, Grid
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.engine.views import EventView, Forecast, PieceView, RefusalView
from hexside.files.cases import Step
from hexside.files.maps import one_hex


def disappointments(
    step: Step,
    refusal: RefusalView | None,
    events: list[EventView],
    forecasts: list[Forecast],
    game: Game,
    pieces: list[PieceView],
) -> list[str]:
    if not step.expects:
        return []
    step = _as_printed(step, game.core.grid)
    return [
        *_refusal(step, refusal),
        *_events(step, [_facts(event) for event in events]),
        *_pieces(step, {piece["id"]: piece for piece in pieces}, game.box.system.umpire.marks),
        *_chances(step, forecasts),
        *_standing(step, game),
    ]


def _as_printed(step: Step, grid: Grid) -> Step:
    """A case may give a hex by any of its names."""

    def printed(facts: dict[str, Any]) -> dict[str, Any]:
        hexes = {key: grid.find(str(facts[key])) for key in ("hex", "from", "to") if key in facts}
        return facts | {key: grid.names[hex_] for key, hex_ in hexes.items() if hex_ != NO_HEX}

    events = {key: [printed(facts) for facts in getattr(step, key)] for key in ("events", "no_events")}
    return step.model_copy(update=events | {"pieces": {id_: printed(p) for id_, p in step.pieces.items()}})


def _refusal(step: Step, refusal: RefusalView | None) -> Iterator[str]:
    if refusal is None and step.refused is not None:
        yield f"expected a refusal under {step.refused or 'no rule'}, but the order was carried out"
    elif refusal is not None and refusal["rule"] != step.refused:
        wanted = "the order to be carried out" if step.refused is None else f"a refusal under {step.refused}"
        yield f"expected {wanted}, but it was refused: {refusal['reason']} ({refusal['rule'] or 'no rule'})"


def _facts(event: EventView) -> dict[str, Any]:
    return event["data"] | {
        "kind": event["kind"],
        "side": event["side"],
        "rule": event["rule"],
        "modifiers": sorted(modifier["value"] for modifier in event["modifiers"]),
        "shades": [roll["shade"] for roll in event["rolls"]],
    }


def _fits(facts: Mapping[str, Any], wanted: dict[str, Any]) -> bool:
    return all(
        key in facts and facts[key] == (sorted(value, key=_as_number) if key == "modifiers" else value)
        for key, value in wanted.items()
    )


def _as_number(value: object) -> int:
    return value if isinstance(value, int) else 0


def _events(step: Step, events: list[dict[str, Any]]) -> Iterator[str]:
    """The expected events must come in their order; others may come between."""
    remaining = iter(events)
    for wanted in step.events:
        if not isinstance(wanted.get("modifiers", []), list):
            raise BadInput("events: `modifiers` is a list of numbers")
        if not any(_fits(facts, wanted) for facts in remaining):
            alike = [
                {key: facts.get(key) for key in wanted}
                for facts in events
                if facts["kind"] == wanted.get("kind")
            ]
            yield f"expected an event {wanted}; those of that kind were {alike}"
            return
    for unwanted in step.no_events:
        keys = {key for facts in events if facts["kind"] == unwanted.get("kind") for key in facts}
        for key in unwanted.keys() - keys if keys else ():
            if get_close_matches(key, keys):
                raise BadInput(f"no_events: {unknown('key', key, keys)}")
        if any(_fits(facts, unwanted) for facts in events):
            yield f"expected no event {unwanted}, but there was one"


def _pieces(step: Step, pieces: dict[str, PieceView], marks: tuple[str, ...]) -> Iterator[str]:
    for id_, wanted in step.pieces.items():
        if id_ not in pieces:
            raise BadInput(f"pieces: {unknown('piece', id_, pieces)}")
        piece = pieces[id_]
        facts: dict[str, Any] = {mark.replace("-", "_"): mark in piece["face"]["marks"] for mark in marks}
        facts |= {
            "hex": piece["hex"],
            "steps": piece["steps"],
            "state": piece["state"],
            "where": piece["where"],
        }
        facts |= {"aboard": piece["carrier"] or False}
        for key, value in wanted.items():
            if key not in facts:
                raise BadInput(f"pieces.{id_}: {unknown('key', key, facts)}")
            if facts[key] != value:
                yield f"expected {id_} to have {key} = {value!r}, but it has {facts[key]!r}"


def _chances(step: Step, forecasts: list[Forecast]) -> Iterator[str]:
    shown = {p["id"]: {o["label"]: o["exact"] for o in p["outcomes"]} for f in forecasts for p in f["pieces"]}
    for id_, wanted in step.chances.items():
        if shown.get(id_) != wanted:
            yield f"expected the chances of {id_} to be {wanted}, but they are {shown.get(id_)}"


def _standing(step: Step, game: Game) -> Iterator[str]:
    to_act = game.pending.side if game.pending else "nobody"
    if step.to_act not in (None, to_act):
        yield f"expected {step.to_act} to act next, but it is {to_act}"
    for name, wanted in step.control.items():
        side = game.core.controller(one_hex(game.core.grid, name, "control"))
        holder = "nobody" if side == NOBODY else game.sides[side]
        if holder != wanted:
            yield f"expected {wanted} to control {name}, but {holder} does"
    markers = game.view(None)["markers"] if step.markers else []
    for name, kinds in step.markers.items():
        hex_ = game.core.grid.names[one_hex(game.core.grid, name, "markers")]
        found = sorted(f"{m['kind']} {m['text']}".strip() for m in markers if m["hex"] == hex_)
        if found != sorted(kinds):
            yield f"expected the markers in {name} to be {kinds}, but they are {found}"
