"""`hexside scenarios`."""

from typing import Any

import typer

from hexside.cli.common import AsJson, DataDir, Plugins, load_plugins, print_json, print_table
from hexside.engine.errors import BadInput


def scenarios(as_json: AsJson = False, data_dir: DataDir = None, plugins: Plugins = None) -> None:
    """List the scenarios: ours, then your own."""
    from hexside import catalog
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    cupboard = Cupboard(data_dir)
    own, cards, problems = cupboard.scenarios(), [], []
    for id_ in [*catalog.scenario_ids(), *own]:
        try:
            cards.append(catalog.card(cupboard.open_box(id_)) | {"id": id_, "own": id_ in own})
        except BadInput as error:
            problems.append(f"{id_} cannot be played: {str(error).splitlines()[0]}")
    if as_json:
        print_json(cards)
    else:
        _print_cards([card for card in cards if not card["own"]])
        if kept := [card for card in cards if card["own"]]:
            typer.echo(f"\nYour own, in {cupboard.scenario_folder}:")
            _print_cards(kept)
    for problem in problems:
        typer.echo(problem, err=True)


def _print_cards(cards: list[dict[str, Any]]) -> None:
    rows = [[c["id"], c["title"], ", ".join(c["sides"]), str(c["turns"]), str(c["counters"])] for c in cards]
    headings, measured = ["Id", "Title", "Sides", "Turns", "Counters"], any(c["balance"] for c in cards)
    if measured:
        headings.append("Wins")
        rows = [[*row, _wins(card)] for row, card in zip(rows, cards, strict=True)]
    print_table(headings, rows)
    if measured:
        typer.echo("Wins are each side's share of games between two computer players. The rest were drawn.")


def _wins(card: dict[str, Any]) -> str:
    balance = card["balance"]
    return "/".join(f"{balance['wins'][side] / balance['games']:.0%}" for side in card["sides"] if balance)
