"""`--report`: one HTML file that needs nothing else."""

import os
from base64 import b64encode
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

import tomlkit

from hexside.files.documents import write_whole
from hexside.lab import measures, wording
from hexside.lab.balancing import Balancing
from hexside.lab.comparison import Comparison
from hexside.lab.simulation import Simulation
from hexside.reports import conditions, figures
from hexside.reports.charts import Charts, charts_of
from hexside.reports.commands import command_of
from hexside.reports.heat_maps import heat_maps
from hexside.reports.pages import Pages, assets
from hexside.reports.privacy import PARTS, file_name
from hexside.reports.replays import replay_of
from hexside.reports.results import Result, batches_of
from hexside.reports.sheets import Sheets, data_address
from hexside.reports.typical import typical_games

FORMAT = 1
_MOST_FAILURES = 50
_pages = Pages(
    percent=wording.percent, change=wording.change, mean=figures.mean_in_words, label=measures.label
)


def report_html(result: Result) -> str:
    """Plays a few of the games again. The same result gives the same text."""
    batches, sheets, script = batches_of(result), Sheets(), assets("report.js")
    first, subject = next(iter(batches.values())), _subject(result)
    failures = conditions.failures_of(batches)
    return _pages.render(
        "report.html",
        result=result,
        batches=batches,
        first=first,
        comparison=result if isinstance(result, Comparison) else None,
        balancing=result if isinstance(result, Balancing) else None,
        cover=sheets.picture(first.scenario.map, "The map"),
        **_findings(subject, sheets),
        **(_search(result) if isinstance(result, Balancing) else {}),
        players=conditions.players_of(batches.values()),
        charts=_charts(batches),
        failures=failures[:_MOST_FAILURES],
        more_failures=len(failures[_MOST_FAILURES:]),
        command=command_of(result),
        format=FORMAT,
        sheets=sheets,
        style=assets("page.css", "findings.css", "maps.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def write_report(result: Result, path: str | os.PathLike[str]) -> None:
    """Write the report on a result of `simulate`, `compare` or `balance`."""
    write_whole(Path(path), report_html(result))


def _subject(result: Result) -> Simulation | Comparison:
    """What the report looks into: of a search for balance, its confirmation."""
    if not isinstance(result, Balancing):
        return result
    return result.confirmation if result.confirmation and result.confirmation.pairs else result.original


def _findings(subject: Simulation | Comparison, sheets: Sheets) -> dict[str, Any]:
    batches, effect = batches_of(subject), subject if isinstance(subject, Comparison) else None
    found: dict[str, Any] = {"effect": effect, "shown": batches, "rules": conditions.rules_of(batches)}
    if not (subject.pairs if isinstance(subject, Comparison) else subject.finished):
        return found | {"plots": [], "reasons": [], "heats": [], "replays": []}
    if isinstance(subject, Comparison):
        plots, reasons = figures.of_comparison(subject), figures.changes(subject) if subject.altered else []
    else:
        plots, reasons = figures.of_simulation(subject), figures.means(subject)
    return found | {
        "plots": plots,
        "reasons": reasons,
        "verdicts": figures.verdicts_in_order(batches.values()),
        "endings": {name: Counter(p.verdict for p in each.finished) for name, each in batches.items()},
        "heats": heat_maps(subject, sheets),
        "replays": [(each, replay_of(each, n, sheets)) for n, each in enumerate(typical_games(subject))],
    }


def _search(balancing: Balancing) -> dict[str, Any]:
    """The changed scenario is offered without the folders of the files that it names."""
    changed = tomlkit.parse(balancing.text)
    for part in PARTS:
        if isinstance(path := changed.get(part), str) and path != file_name(path):
            changed[part] = file_name(path)
    return {
        "attempts": figures.of_search(balancing) if balancing.tried else None,
        "changed": data_address("application/toml", tomlkit.dumps(changed).encode()),
    }


def _charts(batches: dict[str, Simulation]) -> dict[str, Charts]:
    """By the first batch that used them. Two scenarios may each have their own."""
    found: dict[str, Charts] = {}
    for name, simulation in batches.items():
        if (charts := charts_of(simulation.batch.box)) not in found.values():
            found[name] = charts
    return found
