"""What the page's form offers in each game system, and the word on a draft."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.catalog.house_rules import id_from, known_sides, known_terrain, understood
from hexside.catalog.house_rules.clauses import keys_of
from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.files.house_rules import MOST_CLAUSES
from hexside.server.club import Club
from hexside.systems import clauses as words
from hexside.systems.clauses import MORALE_CHECK, MOVE, SHOT, TURN_START, Vocabulary, word
from hexside.workshop.rule_shelf import admitted

DRAFT = "this rule"
_OCCASIONS = {SHOT: "A shot", MOVE: "A move", MORALE_CHECK: "A morale check", TURN_START: "The turn's start"}
_EFFECTS = {words.SHIFT: "Column shift", words.ALLOWANCE: "Movement allowance", words.CHECK: "Morale check"}
_PLACED = re.compile(rf"{DRAFT}: (?:([\w.\[\]-]+): )?(.*)")


def _own_words(club: Club, vocabulary: Vocabulary) -> tuple[list[str], list[str]]:
    """The sides and the terrain of our scenarios and the user's."""
    sides, terrain = known_sides(vocabulary), known_terrain(vocabulary)
    shipped = [club.cupboard.furnish(catalog.bare_box(system)) for system in vocabulary.systems]
    for box in shipped:
        terrain += box.documents["charts"].get("terrain", [])
    for scenario in club.sources.keys() - set(club.shipped):
        with suppress(BadInput):  # the lobby says what is wrong with it
            if (box := club.box(scenario)).system.id in vocabulary.systems:
                built = box.blueprint().scenario
                sides += built.side_ids
                terrain += sorted(set(built.map.terrain))
    return sorted({*map(word, sides)}), list(dict.fromkeys(map(word, terrain)))


def games(club: Club) -> list[dict[str, Any]]:
    vocabularies = {system.vocabulary.title: system.vocabulary for system in catalog.SYSTEMS.values()}
    return [_game(club, vocabulary) for vocabulary in vocabularies.values()]


def _game(club: Club, vocabulary: Vocabulary) -> dict[str, Any]:
    sides, terrain = _own_words(club, vocabulary)
    classes = [(id_, noun.removesuffix(" unit")) for id_, noun in vocabulary.classes.items()]
    return {
        "title": vocabulary.title,
        "systems": vocabulary.systems,
        "most": MOST_CLAUSES,
        "dice": vocabulary.dice,
        "choices": {
            "class": classes,
            "firer.class": [pair for pair in classes if pair[0] not in vocabulary.unarmed],
            "state": [(state, state.replace("-", " ")) for state in vocabulary.states],
            "terrain": [(name, name.replace("-", " ")) for name in terrain],
            "side": [(side, side.replace("-", " ").title()) for side in sides],
            "fire": list(vocabulary.fires.items()),
        },
        "occasions": [
            {
                "id": when,
                "title": title,
                "effects": [_effect(vocabulary, when, e) for e in vocabulary.effects(when)],
            }
            for when, title in _OCCASIONS.items()
        ],
    }


def _effect(vocabulary: Vocabulary, when: str, then: str) -> dict[str, Any]:
    measure = {words.SHIFT: "columns", words.ALLOWANCE: "movement points"}.get(then, "on the roll")
    if (when, then) == (SHOT, words.MODIFIER):
        rolled = [name for fire, name in vocabulary.fires.items() if fire in vocabulary.on_the_roll]
        by_die = len(rolled) == len(vocabulary.fires)
        measure = "on the die; less is deadlier" if by_die else f"columns, or on the roll of {rolled[0]}"
    title = _EFFECTS.get(then, then.replace("-", " ").capitalize())
    return {
        "id": then,
        "title": title,
        "keys": keys_of(when, then),
        "measure": measure,
        "harms": then not in words.CHANGES,
    }


def review(club: Club, table: Document, over: Path | None) -> dict[str, Any]:
    """A clause that is sound has its sentence, whatever else is wrong."""
    problems, warnings = list[str](), list[str]()
    try:
        rule = admitted(club.cupboard, table, DRAFT, over)
    except BadInput as error:
        problems = str(error).split("\n")
    else:
        sides, terrain = _own_words(club, catalog.SYSTEMS[rule.definition["system"]].vocabulary)
        warnings = understood(table, DRAFT, sides=sides, terrain=terrain)[1]
    clauses = table["clauses"][:MOST_CLAUSES] if isinstance(table.get("clauses"), list) else []
    return {
        "id": id_from(str(table.get("title", ""))[:200]),
        "sentences": [_sentence(table.get("system"), clause) for clause in clauses],
        "problems": [*map(_placed, problems)],
        "warnings": [*map(_placed, warnings)],
    }


def _sentence(system: object, clause: object) -> str:
    with suppress(BadInput):
        return catalog.written_rule(
            {"system": system, "id": "draft", "clauses": [clause]}, DRAFT
        ).switch.summary
    return ""


def _placed(line: str) -> dict[str, str]:
    found = _PLACED.fullmatch(line)
    return {"place": found[1] or "", "text": found[2]} if found else {"place": "", "text": line}
