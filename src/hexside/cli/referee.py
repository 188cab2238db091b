"""`hexside referee`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexside.cli.common import AsJson, DataDir, Plugins, load_plugins, print_json

if TYPE_CHECKING:
    from hexside.engine.views import EventView


def referee(
    case: Annotated[Path, typer.Argument(help="A rules case, in TOML.")],
    plugins: Plugins = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Play a position's orders with given dice, and explain each result or refusal."""
    from hexside.referee import hear
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    hearing = hear(case, Cupboard(data_dir).furnish)
    misses = [miss for ruling in hearing.rulings for miss in ruling.misses]
    if as_json:
        events = [event for ruling in hearing.rulings for event in ruling.events]
        orders = [asdict(ruling) for ruling in hearing.rulings]
        print_json(
            {
                "title": hearing.title,
                "figures": hearing.figures,
                "events": events,
                "units": hearing.pieces,
                "orders": orders,
                "misses": misses,
            }
        )
    else:
        lines = [line for line in (hearing.title, hearing.figures) if line]
        for ruling in hearing.rulings:
            lines += ["", f"> {ruling.order}"]
            lines += [
                line for event in ruling.events if event["kind"] != "step" for line in _explained(event)
            ]
            if ruling.refusal:
                lines.append(f"  Refused: {_cited(ruling.refusal['reason'], ruling.refusal['rule'])}")
            lines += [f"  NOT AS EXPECTED: {miss}" for miss in ruling.misses]
        lines += ["", "At the end:"] if hearing.pieces else []
        for piece in hearing.pieces:
            facts = [
                piece["hex"] or piece["where"],
                *(["reduced"] * piece["face"]["reduced"]),
                *piece["face"]["marks"],
            ]
            lines.append(f"  {piece['id']} ({piece['side']}): {', '.join(facts)}")
        typer.echo("\n".join(lines).strip())
    if misses:
        raise typer.Exit(1)


def _cited(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text


def _explained(event: "EventView") -> list[str]:
    return [
        f"  {_cited(event['text'], event['rule'])}",
        *(f"      {m['value']:+} {_cited(m['label'], m['rule'])}" for m in event["modifiers"]),
        *(f"      {line}" for line in event["detail"]),
    ]
