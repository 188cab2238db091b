"""A quick battle as a scenario file, with its words and with comments for whoever changes it."""

from hexside.engine.events import listed
from hexside.files.documents import VERSION, Document
from hexside.workshop.hex_text import map_document
from hexside.workshop.quick_battle.battle import Battle
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.sides import RESERVE_TURN, named, reserve_of, side_table
from hexside.workshop.quick_battle.victory import victory_tables
from hexside.workshop.toml_text import document_text

_COMMENTS = {
    "map": 'A hex is named by column and row, as in "0603". "0101..0405" is a box of hexes.',
    "map.places": "A place's name is printed on the map, and can stand for its hexes anywhere in this file.",
    "map.terrain": "All other hexes are clear.",
    "map.hexsides": "A side is named by the two hexes that it parts.",
    "map.roads": "A road or a river runs through its hexes in order. A hex with both has a bridge.",
    "sides.groups": "A group sets up in its `zone`, or `arrives` on a turn by its `entry` hexes.",
    "objectives": "What the sides try for.",
    "verdicts": "After the last turn, the first that holds is the result. If none does, it is a draw.",
}
_HEAD_START = (
    "You move first, but the enemy is the stronger.",
    "The enemy moves first, but you are the stronger.",
)


def scenario_text(battle: Battle, system: str, id_: str, options: str, luck: Luck) -> str:
    """`options` are those of the command that makes it again."""
    first, second = battle.forces
    comments = _COMMENTS | {
        "kind": f"A quick battle, made by `hexside new NAME {options}`.\n"
        "Change it as you like: `hexside check FILE` finds mistakes, and `hexside edit FILE` helps.",
        "sides": f"As made, the sides were priced at {first.points} and {second.points} points.",
    }
    return document_text(_document(battle, system, id_, luck), comments)


def _document(battle: Battle, system: str, id_: str, luck: Luck) -> Document:
    mission, words = battle.mission, _words(battle)
    title = luck.pick(mission.titles).format_map(words)
    briefing = f"{luck.pick(mission.briefings).format_map(words)} The place and the fight are invented."
    return {
        "kind": "scenario",
        "version": VERSION,
        "system": system,
        "id": id_,
        "title": title,
        "date": battle.date,
        "summary": _sentences(mission.summary.format_map(words)),
        "briefing": _sentences(briefing),
        "turns": battle.size.turns,
        "start": f"{luck.between(7, 12):02}:{luck.pick(('00', '30'))}",
        **battle.campaign.scenario,
        "map": map_document(battle.plan.sketch.map(f"The country round {battle.plan.village.name}")),
        "sides": [side_table(battle, side, _orders(battle, side, words)) for side in (0, 1)],
        **victory_tables(battle),
    }


def _words(battle: Battle) -> dict[str, str]:
    """What the texts of a mission can name."""
    plan, rivers = battle.plan, battle.plan.sketch.rivers
    forces = [
        f"a {n.capitalize()} {f.formation.name}" for n, f in zip(battle.nations, battle.forces, strict=True)
    ]
    return {
        "first": forces[0],
        "second": forces[1],
        "rearguard": battle.forces[1].formation.name,
        "attackers": battle.campaign.armies[battle.nations[0]].people,
        "defenders": battle.campaign.armies[battle.nations[1]].people,
        "village": plan.village.name,
        "objectives": listed([place.name for place in plan.objectives]),
        "river": rivers[0].name if rivers else "",
        "where": battle.country.where,
        "rear": plan.edges[0],
        "onward": plan.edges[1],
    }


def _orders(battle: Battle, side: int, words: dict[str, str]) -> str:
    own, enemy = battle.forces[side], battle.forces[1 - side]
    lines = [battle.mission.orders[side].format_map(words)]
    if battle.campaign.edges[battle.kind] < 1:
        lines.append(_HEAD_START[side])
    if reserve := reserve_of(battle, side):
        name = next(name for name, detachment in named(own) if detachment is reserve)
        edge = battle.plan.edges[side]
        lines.append(f"Your reserve, the {name}, comes up the {edge} road on turn {RESERVE_TURN}.")
    answers = [price for price in own.prices if price.piercing >= enemy.armour]
    if enemy.armour and not answers:
        lines.append("None of your guns is a match for the enemy's best armour, so keep to cover.")
    elif enemy.armour and len(answers) <= 3:
        lines.append("Few of your weapons can hurt the enemy's best armour, so look after those that can.")
    return " ".join(lines)


def _sentences(text: str) -> str:
    return ". ".join(sentence[:1].upper() + sentence[1:] for sentence in text.split(". "))
