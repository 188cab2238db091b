"""The `hexside` command. Each subcommand imports the game only when it runs, so that help is quick."""

import io
import sys
from typing import Annotated

import typer

from hexside.cli.balance import balance
from hexside.cli.check import check
from hexside.cli.compare import compare
from hexside.cli.edit import edit
from hexside.cli.figures import figures
from hexside.cli.new import new
from hexside.cli.odds import odds
from hexside.cli.play import play
from hexside.cli.referee import referee
from hexside.cli.replay import replay
from hexside.cli.rules import rules
from hexside.cli.scenarios import scenarios
from hexside.cli.simulate import simulate
from hexside.engine.errors import HexsideError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_PLAYING = (play, scenarios, rules, simulate, compare, balance, replay, referee, odds)
for command in (*_PLAYING, new, edit, check):
    app.command()(command)
app.add_typer(figures)


@app.callback(invoke_without_command=True)
def hexside(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Say which version and build this is.")] = False,
) -> None:
    """WWII platoon-level hex wargames, with every rule enforced. Alone, it opens the table."""
    if version:
        from hexside.cli.build import describe

        typer.echo(describe())
        raise typer.Exit
    if context.invoked_subcommand is None:
        play()


def _rejoined(words: list[str]) -> list[str]:
    """The shell splits `--rules mccord, laskas` after the comma."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1].endswith(",") and not word.startswith("-"):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.argv[1:] = _rejoined(sys.argv[1:])
    try:
        app(prog_name="hexside")
    except HexsideError as error:
        typer.echo(str(error), err=True)
        sys.exit(2)
