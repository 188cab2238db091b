"""What the lobby says of a scenario."""

import os
from pathlib import Path
from typing import Any

from hexside.catalog.box import Box
from hexside.catalog.library import LIBRARY
from hexside.catalog.packing import open_box
from hexside.catalog.provenance import provenance_of
from hexside.engine.reminders import reminders_in_words
from hexside.engine.scenario import Scenario
from hexside.engine.victory import verdicts_in_words
from hexside.files.balances import fingerprint, read_balances

BALANCES = LIBRARY / "balance.json"


def card(name: str | os.PathLike[str] | Box) -> dict[str, Any]:
    """What the lobby and `hexside scenarios` say of a scenario."""
    box = open_box(name)
    blueprint = box.blueprint()
    told, figures = blueprint.scenario, provenance_of(box)
    facts = ("id", "system", "title", "summary", "briefing", "date", "turns", "counters")
    return {fact: getattr(told, fact) for fact in facts} | {
        "system_title": box.system.title,
        "rules": box.rules,
        "sides": told.side_ids.copy(),
        "forces": [
            {
                "id": s.id,
                "name": s.name,
                "colour": s.colour,
                "briefing": s.briefing,
                "units": blueprint.order_of_battle(n),
            }
            for n, s in enumerate(told.sides)
        ],
        "verdicts": verdicts_in_words(told),
        "reminders": reminders_in_words(told),
        "judged": told.judgment is not None,
        "figures": {"own": figures.own, "text": figures.text},
        "balance": _balance(box, told),
    }


def _balance(box: Box, told: Scenario) -> dict[str, Any] | None:
    """As measured between `doctrine` players, if it is one of ours and has not changed since."""
    ours = LIBRARY in Path(box.sources["scenario"]).parents
    entry = read_balances(BALANCES).get(told.id) if ours else None
    if entry is None or entry.fingerprint != fingerprint(box.documents):
        return None
    shares = [f"{side.name} {entry.wins[side.id] / entry.games:.0%}" for side in told.sides]
    drawn = [f"drawn {entry.draws / entry.games:.0%}"] if entry.draws else []
    return entry.model_dump(exclude={"fingerprint"}) | {"text": ", ".join(shares + drawn)}
