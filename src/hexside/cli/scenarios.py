"""`hexside scenarios`."""

from hexside.cli.common import AsJson, print_json, print_table


def scenarios(as_json: AsJson = False) -> None:
    """List the scenarios."""
    from hexside import catalog

    cards = [catalog.card(id_) for id_ in catalog.scenario_ids()]
    if as_json:
        print_json(cards)
        return
    rows = [[c["id"], c["title"], ", ".join(c["sides"]), str(c["turns"]), str(c["counters"])] for c in cards]
    print_table(["Id", "Title", "Sides", "Turns", "Counters"], rows)
