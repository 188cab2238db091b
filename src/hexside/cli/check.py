"""`hexside check`."""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.common import AsJson, DataDir, Plugins, load_plugins, print_json


def check(
    file: Annotated[
        Path, typer.Argument(help="A scenario, map, unit list, charts, spreadsheet or house rule.")
    ],
    plugin: Plugins = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Check a file, and print all of its problems, or else what was understood."""
    from hexside.engine.errors import BadInput
    from hexside.engine.events import counted
    from hexside.workshop.checking import check_file
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugin)
    checked = check_file(file, Cupboard(data_dir))
    errors, warnings = checked.found.errors, checked.found.warnings
    warned = [f"Warning: {warning}" for warning in warnings]
    if as_json:
        print_json(
            {
                "kind": checked.kind,
                "understood": checked.understood,
                "errors": [error.view() for error in errors],
                "warnings": [warning.view() for warning in warnings],
            }
        )
    if errors:
        tally = counted(len(errors), "error") + f" and {counted(len(warned), 'warning')}" * bool(warned)
        lines = [*map(str, errors), *warned]
        raise BadInput("\n".join([*lines, f"{tally}."] if lines[1:] else lines))
    if not as_json:
        verdict = f"No errors, and {counted(len(warnings), 'warning')}" if warnings else "No problems found"
        typer.echo("\n".join([*checked.understood, *warned, f"{verdict} ({checked.kind})."]))
