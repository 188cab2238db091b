"""`hexside scenarios`."""

from typing import Any

import typer

from hexside.cli.common import AsJson, print_json, print_table


def scenarios(as_json: AsJson = False) -> None:
    """List the scenarios."""
    from hexside import catalog

    cards = [catalog.card(id_) for id_ in catalog.scenario_ids()]
    if as_json:
        print_json(cards)
        return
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
