"""The switches that a briefing or the lab offers with a scenario."""

from typing import Any

from hexside import catalog
from hexside.catalog.switching import names_in
from hexside.server.club import Club

Card = dict[str, Any]


def switch_list(club: Club, card: Card, asked: str = "", measuring: bool = False) -> dict[str, object]:
    """What the template of that name shows. `asked` are ticked at first.

    For `measuring`, the user's rules that are always on can be ticked too, since the lab can take them out.
    """
    system, rules = card["system"], card.get("rules", [])
    own = [catalog.own_card(rule) for rule in club.box(card["id"]).own_rules]
    switches = [switch for switch in (*own[::-1], *catalog.switch_cards()) if system in switch["systems"]]
    fixed, barred = _settled(switches, rules)
    measurable = {switch["id"] for switch in own if measuring} & fixed
    return {
        "system": system,
        "articles": _articles(switches),
        "ticked": {id_: {} for id_ in names_in(asked)} | club.ticked,
        "fixed": fixed - measurable,
        "barred": barred,
        "measurable": measurable,
    }


def _articles(switches: list[Card]) -> list[list[Card]]:
    """The user's come first. Those of the system's own rules, which have no preset, come last."""
    articles: dict[tuple[str, str], list[Card]] = {}
    for switch in switches:
        articles.setdefault((switch["article"], switch["origin"] or switch["author"]), []).append(switch)
    own = [
        sorted(each, key=lambda switch: switch["title"]) for each in articles.values() if each[0]["origin"]
    ]
    ours = [each for each in articles.values() if not each[0]["origin"]]
    return own + sorted(ours, key=lambda each: not each[0]["preset"])


def _settled(switches: list[Card], rules: list[str]) -> tuple[set[str], set[str]]:
    """The switches that a scenario's own `rules` turn on, and those that cannot be combined with them."""
    fixed = {switch["id"] for switch in switches if switch["id"] in rules or switch["preset"] in rules}
    barred = {id_ for switch in switches if switch["id"] in fixed for id_ in switch["excludes"]}
    return fixed, barred | {switch["id"] for switch in switches if fixed.intersection(switch["excludes"])}
