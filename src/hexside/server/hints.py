"""What the computer would do in a person's place, worked out from his side's picture alone."""

import re
from collections.abc import Callable

from hexside import api, catalog
from hexside.engine.views import PieceView
from hexside.files.documents import Document
from hexside.players.player import Seat
from hexside.server.messages import Hint, HintLine
from hexside.server.study import STUDY
from hexside.server.thought import Thinker
from hexside.systems.system import Display

ADVISER = "search"
_SEED = 1944  # not the seat's, which follows from the dice's


def hint_work(game: api.Game, side: str) -> Callable[[], Hint]:
    """Copies the game, so that the work can be done without it."""
    copy = game.clone()
    return lambda: STUDY.run(_hint, copy.record(), side)


def _hint(record: Document, side: str) -> Hint:
    game = api.from_record(record)
    picture, display = game.core.seen_by(game.sides.index(side)), game.display(side)
    adviser = catalog.player(ADVISER, game.scenario.system, _SEED)
    thinker = adviser if isinstance(adviser, Thinker) and adviser.ponders(Seat(picture)) else None
    orders = game.box.system.suggest(picture, adviser)
    view, whole = display.view(), display.preview([], "; ".join(orders))
    pieces = {piece["id"]: piece for piece in view["pieces"]}
    offers = display.offers([], [])
    if offers["setting_up"]:
        lines = [HintLine(orders=orders, label=_setting_up(display, orders))]
    else:
        labels = whole["label"].split("; ")
        if len(labels) != len(orders):  # a name has a semicolon in it
            labels = [display.preview([], order)["label"] for order in orders]
        unplaced: dict[str, PieceView] = {
            id_: {**piece, "hex": hex_}
            for id_, piece in pieces.items()
            if (hex_ := pieces[piece["carrier"] or id_]["hex"])
        }
        lines = [
            HintLine(orders=[order], label=_with_hexes(label, order, unplaced))
            for order, label in zip(orders, labels, strict=True)
        ]
    assert view["pending"] is not None
    one_answer = whole["order"] in view["pending"]["actions"]
    return {
        "lines": lines,
        "drafted": offers["setting_up"] or (offers["drafting"] and not one_answer),
        "selection": [w for w in orders[0].split() if w in pieces and pieces[w]["side"] == view["side"]],
        "preview": whole,
        "plan": thinker.plan if thinker else "",
    }


def _setting_up(display: Display, orders: list[str]) -> str:
    """A line for each hex that gets pieces. Works have no names, and are told order by order."""
    view, shown = display.view(), display.preview(orders, "")
    stacks: dict[str, list[str]] = {}
    named = {word for order in orders for word in order.split()}
    for piece in view["pieces"]:
        if piece["id"] in named and piece["id"] in shown["places"]:
            stacks.setdefault(shown["places"][piece["id"]], []).append(piece["name"])
    told = [f"{hex_}: {', '.join(names)}" for hex_, names in sorted(stacks.items())]
    told = told or [display.preview(orders[:n], order)["label"] for n, order in enumerate(orders)]
    return "\n".join(told)


def _with_hexes(label: str, order: str, unplaced: dict[str, PieceView]) -> str:
    """Says where each piece stands when it or its carrier is first named, once for a run in one hex."""
    named = [piece for id_, piece in unplaced.items() if {id_, piece["carrier"]} & set(order.split())]
    for piece in named:
        del unplaced[piece["id"]]
    hexes = {piece["name"]: piece["hex"] for piece in named if not label.endswith(f", in {piece['hex']}")}
    if not hexes:
        return label
    name = rf"(?<!\w)({'|'.join(map(re.escape, sorted(hexes, key=len, reverse=True)))})(?!\w)"

    def placed(found: re.Match[str]) -> str:
        following = re.match(rf"(?:, | and ){name}", label[found.end() :])
        hex_ = hexes[found[0]]
        return found[0] if following and hexes[following[1]] == hex_ else f"{found[0]} ({hex_})"

    return re.sub(name, placed, label)
