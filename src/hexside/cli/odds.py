"""`hexside odds`."""

from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli.common import (
    AsJson,
    DataDir,
    Plugins,
    Rules,
    Settings,
    load_plugins,
    print_json,
    settings_of,
)

if TYPE_CHECKING:
    from hexside.engine.views import Chance, Forecast

_WIDTH = 100


def odds(
    case: Annotated[Path, typer.Argument(help="A rules case, in TOML.")],
    rules: Rules = None,
    settings: Settings = None,
    plugins: Plugins = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact chances of a case's last order, under any switches."""
    from hexside.referee import prospects
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    found = prospects(case, rules or (), settings_of(settings), Cupboard(data_dir).furnish)
    if as_json:
        print_json(asdict(found))
        return
    lines = [_wrapped(line, "") for line in (found.title, found.figures) if line]
    lines += [_wrapped(f"Switches: {', '.join(found.rules)}", "")] if found.rules else []
    lines += ["", f"> {found.order}", *(_wrapped(note, "  ") for note in found.notes)]
    for forecast in found.forecasts:
        lines += ["", *_explained(forecast)]
    typer.echo("\n".join(lines).strip())


def _wrapped(text: str, indent: str) -> str:
    return fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False)


def _cited(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text


def _explained(forecast: "Forecast") -> list[str]:
    lines = [_cited(forecast["title"], forecast["rule"])]
    lines += [f"  {m['value']:+} {_cited(m['label'], m['rule'])}" for m in forecast["modifiers"]]
    lines += [_wrapped(line, "  ") for line in forecast["detail"]]
    chart = forecast["chart"]
    tables = [(piece["name"], piece["outcomes"]) for piece in forecast["pieces"]]
    if chart is not None:
        read = ", ".join(chart["columns"][column] for column in chart["marked"])
        columns = "" if chart["base"] is None else "columns " if len(chart["marked"]) > 1 else "column "
        tables.insert(0, (f"{chart['title']}, {columns}{read}", forecast["results"]))
    elif forecast["results"]:
        tables.insert(0, ("The roll", forecast["results"]))
    width = max((len(chance["label"]) for _, chances in tables for chance in chances), default=0)
    for heading, chances in tables:
        lines += ["", f"  {heading}"]
        lines += [f"    {c['label']:<{width}}  {_percent(c):>6}  {c['exact']}" for c in chances]
    return lines


def _percent(chance: "Chance") -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance["percent"] in (0, 100) and Fraction(chance["exact"]) not in (0, 1):
        return ">99.9%" if chance["percent"] else "<0.1%"
    return f"{chance['percent']:.1f}%"
