"""What the page is told of a set of figures: its counters, and how it differs from another."""

from dataclasses import asdict
from typing import Any

from hexside import catalog, drawing
from hexside.catalog.figures import Figures, changes_between, our_figures
from hexside.catalog.provenance import provenance_among
from hexside.engine.errors import BadInput
from hexside.server.calculator.forms import described, form_of
from hexside.systems.system import System
from hexside.workshop.figures import Delivery, FigureDrawer


def standing(drawer: FigureDrawer, system: System) -> dict[str, Any]:
    """Of the figures in use. If their files are unsound, the page must still offer to put them aside."""
    try:
        used = drawer.in_use(system)
    except BadInput as error:
        return {"own": True, "text": "", "problems": str(error).split("\n"), "tables": [], "armies": []}
    ours = our_figures(system)
    return {
        "own": drawer.has_own(system.id),
        "text": provenance_among(used).text,
        "problems": [],
        "tables": [asdict(table) for table in changes_between(system, ours, used)],
        "armies": _armies(system, ours, used),
    }


def delivered(drawer: FigureDrawer, delivery: Delivery) -> dict[str, Any]:
    return {
        "held": delivery.held,
        "warnings": delivery.warnings,
        "tables": [asdict(table) for table in delivery.changes],
        "armies": _armies(delivery.system, drawer.in_use(delivery.system), delivery.figures),
    }


def _armies(system: System, before: Figures, after: Figures) -> list[dict[str, Any]]:
    """A counter has `was` if it looked otherwise before."""
    old, new = (_drawn(system, figures) for figures in (before, after))
    armies = []
    for id_, nation in after["units"]["nations"].items():
        counters = []
        for type_ in nation["units"]:
            unit, earlier = new[id_, type_], old.get((id_, type_))
            was = earlier["art"] if earlier and earlier["art"] != unit["art"] else None
            label = f"{unit['name']}, {unit['figures']}"
            counters.append({"id": type_, "label": label, "art": unit["art"], "was": was, "new": not earlier})
        armies.append({"name": nation["name"], "size": drawing.COUNTER, "counters": counters})
    return armies


def _drawn(system: System, figures: Figures) -> dict[tuple[str, str], dict[str, Any]]:
    form = form_of(system.id, lambda box: catalog.with_figures(box, figures))
    armies = described(form)["armies"]
    return {(army["id"], unit["id"]): unit for army in armies for unit in reversed(army["units"])}
