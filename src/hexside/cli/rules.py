"""`hexside rules`."""

from typing import Any

from hexside.cli.common import AsJson, print_json, print_table


def rules(as_json: AsJson = False) -> None:
    """List the switches: the rules that can be turned on, singly or by preset."""
    from hexside import catalog

    cards = catalog.switch_cards()
    if as_json:
        print_json(cards)
        return
    rows = []
    for card in cards:
        lines = [card["summary"], f"{card['author']}, {card['article']}"]
        lines += [
            f"{word.capitalize()} {', '.join(card[word])}" for word in ("needs", "excludes") if card[word]
        ]
        lines += [
            f"--set {card['id']}.{p['name']}={p['default']}: {p['summary']}" for p in card["parameters"]
        ]
        rows.append([card["id"], "\n".join(lines) + "\n"])
    print_table(["Switch", "What it does"], rows)
    presets: dict[str, list[dict[str, Any]]] = {}
    for card in cards:
        if card["preset"]:
            presets.setdefault(card["preset"], []).append(card)
    print_table(
        ["Preset", "What it turns on"],
        [
            [preset, f"{named[0]['author']}, {named[0]['article']}\n{', '.join(c['id'] for c in named)}\n"]
            for preset, named in presets.items()
        ],
    )
