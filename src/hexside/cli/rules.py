"""`hexside rules`."""

from typing import Annotated, Any

import typer

from hexside.cli.common import AsJson, DataDir, Plugins, load_plugins, print_json, print_table
from hexside.engine.errors import BadInput, unknown


def rules(
    name: Annotated[str | None, typer.Argument(help="Only this switch or preset.")] = None,
    plugins: Plugins = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """List the switches: the rules that can be turned on, singly or by preset. Your own come last."""
    from hexside import catalog
    from hexside.workshop.cupboard import Cupboard

    load_plugins(plugins)
    kept, problems = Cupboard(data_dir).rules()
    for problem in problems.values():
        typer.echo(problem, err=True)
    own: list[catalog.OwnRule] = [*kept, *catalog.PLUGINS.rules()]
    every = [*catalog.switch_cards(), *map(catalog.own_card, own)]
    cards = [card for card in every if not name or name.lower() in (card["id"], card["preset"])]
    if name and not cards:
        known = dict.fromkeys(card[key] for key in ("id", "preset") for card in every if card[key])
        raise BadInput(unknown("switch or preset", name, list(known)))
    if as_json:
        print_json(cards)
        return
    rows = []
    for card in cards:
        lines = [card["summary"], ", ".join(filter(None, (card["author"], card["article"])))]
        lines += [
            f"{word.capitalize()} {', '.join(card[word])}" for word in ("needs", "excludes") if card[word]
        ]
        lines += [_setting(card["id"], parameter) for parameter in card["parameters"]]
        rows.append([card["id"], "\n".join(lines) + "\n"])
    print_table(["Switch", "What it does"], rows)
    presets: dict[str, list[dict[str, Any]]] = {}
    for card in every:
        if card["preset"] in [shown["preset"] for shown in cards if shown["preset"]]:
            presets.setdefault(card["preset"], []).append(card)
    if not presets:
        return
    print_table(
        ["Preset", "What it turns on"],
        [
            [preset, f"{named[0]['author']}, {named[0]['article']}\n{', '.join(c['id'] for c in named)}\n"]
            for preset, named in presets.items()
        ],
    )


def _setting(switch: str, parameter: dict[str, Any]) -> str:
    default = parameter["default"]
    if isinstance(default, bool):
        default, allowed = "on" if default else "off", "on or off"
    else:
        allowed = " or ".join(parameter["choices"]) or f"{parameter['least']} to {parameter['most']}"
    return f"--set {switch}.{parameter['name']}={default}: {parameter['summary']} ({allowed})"
