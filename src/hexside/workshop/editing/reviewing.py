"""The word on a draft after each change: its problems, and what its forces let the form offer."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, salvage
from hexside.files.problems import KeyPath, Problems
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.editing.folding import folded
from hexside.workshop.editing.manuscript import form_for, names_of
from hexside.workshop.examining import examine
from hexside.workshop.findings import Finding


def figures_for(draft: Document, path: Path, cupboard: Cupboard) -> catalog.Box:
    """A box with the unit list and charts that it would be played with, or ours if those are unsound."""
    bare = {"system": draft.get("system"), "map": {"columns": 1, "rows": 1}}
    with suppress(BadInput):
        own = {part: draft[part] for part in ("units", "charts") if part in draft}
        box = cupboard.furnish(catalog.pack(bare | own, path))
        box.system.summarize(box.documents["units"], "")
        box.system.summarize(box.documents["charts"], "")
        return box
    return cupboard.with_rules(catalog.pack(bare, path))


def review(draft: Document, path: Path, cupboard: Cupboard) -> Document:
    """Its problems are those that `hexside check` would find in it, saved at `path`."""
    document = folded(form_for(draft), draft, names_of(draft))
    found = examine(document, path, cupboard)
    findings = [_view(each, path, warning=False) for each in found.errors]
    findings += [_view(each, path, warning=True) for each in found.warnings]
    scenario = found.box.blueprint().scenario if found.box else None
    captions = {f"objectives.{each.id}": each.text for each in scenario.objectives} if scenario else {}
    box = found.box or figures_for(draft, path, cupboard)
    with suppress(BadInput):
        tables = document.get("house_rules", [])
        carried = catalog.listed_rules(tables, "", "scenario", box.system)
        captions |= {f"house_rules.{n}": rule.switch.summary for n, rule in enumerate(carried)}
    return {
        "findings": findings,
        "counters": scenario.counters if scenario else 0,
        "captions": captions,
        "choices": _choices(document, box),
    }


def _view(finding: Finding, path: Path, warning: bool) -> Document:
    place: KeyPath = finding.path if finding.file == str(path) else ()
    message = finding.message if finding.file == str(path) else str(finding)
    return {"path": place, "message": message, "hexes": finding.hexes, "warning": warning}


def _choices(document: Document, box: catalog.Box) -> list[dict[str, Any]]:
    drafter = box.system.drafter
    with suppress(BadInput):
        sides = salvage(drafter.file, document, "", Problems()).model_dump(warnings=False)["sides"]
        called = drafter.roll_call(sides, box.documents["units"])
        return [{source: list(choices.items()) for source, choices in side.items()} for side in called]
    return []
