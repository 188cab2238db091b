"""`hexside replay`."""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.common import AsJson, Plugins, load_plugins, print_json
from hexside.cli.running import check_outputs
from hexside.engine.errors import BadInput


def replay(
    record: Annotated[Path, typer.Argument(help="A saved game.")],
    log: Annotated[bool, typer.Option("--log", help="Print the game's log too.")] = False,
    report: Annotated[
        Path | None, typer.Option(help="An HTML file to write the after-action report to.")
    ] = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Verify a record by playing it again from its first action."""
    from hexside.api import verify

    if report is not None and report.is_file() and record.is_file() and report.samefile(record):
        raise BadInput(f"--report {report}: that is the record itself; give the report a file of its own")
    check_outputs(report, None)
    load_plugins(plugins)
    game = verify(record)
    if report is not None:
        from hexside.files.documents import write_whole
        from hexside.reports.after_action import after_action_html

        write_whole(report, after_action_html(game))
        typer.echo(f"The report is {report}", err=True)
    outcome, actions = game.outcome, len(game.journal.actions)
    events = [event for event in game.journal.events if log and event.known_to(None)]
    if as_json:
        print_json(
            {
                "scenario": game.scenario.id,
                "digest": game.digest(),
                "finished": outcome is not None,
                "winner": outcome.winner if outcome else None,
                "grade": outcome.grade if outcome else "",
                "turn": game.core.turn,
                "actions": actions,
            }
            | ({"log": [event.view() for event in events]} if log else {})
        )
        return
    for event in events:
        if event.kind != "step":
            typer.echo(f"\n{event}" if event.kind == "turn" else f"  {event}")
    standing = outcome.text if outcome else f"unfinished, in turn {game.core.turn}"
    typer.echo(f"{game.scenario.title}: {standing}. All {actions} actions replay; digest {game.digest()}.")
