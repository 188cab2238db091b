"""Reading a house rule's table: its sentences, its problems, and files as people type them."""

import copy
import json
import tomllib
from random import Random

import pytest
from damage import damage_data, damaged_text

from hexside import BadInput, catalog
from hexside.catalog.house_rules import understood
from hexside.systems.panzer_grenadier.schema.units import CLASSES
from hexside.workshop.checking import check_file
from hexside.workshop.cupboard import Cupboard

EXAMPLES = sorted((catalog.LIBRARY / "house-rules").glob("*.toml"))
GRENADIER, LEADER = "panzer-grenadier", "panzer-leader"


def table(*clauses, system=GRENADIER, **facts):
    read = [tomllib.loads(f"clause = {{ {clause} }}")["clause"] for clause in clauses]
    return {"system": system, "title": "Ours", "clauses": read} | facts


def problems(given, source="f", system=None):
    with pytest.raises(BadInput) as refusal:
        catalog.written_rule(given, source, system=system)
    return str(refusal.value).split("\n")


@pytest.mark.parametrize(
    ("system", "clause", "said"),
    [
        (
            GRENADIER,
            "when='shot', fire='anti-tank', opportunity=true, target.class='armour', "
            "then='modifier', amount=-1",
            "When a unit attacks an armoured vehicle by anti-tank fire in opportunity fire, "
            "the attack gets −1 on its roll.",
        ),
        (
            GRENADIER,
            "when='morale-check', unit={side='soviet', terrain='town,hill'}, turns='3..', outcome='failed', "
            "roll=12, then='step-loss'",
            "From turn 3 on, when a Soviet unit in a town or on a hill fails a morale check "
            "with a natural 12, it loses a step.",
        ),
        (
            GRENADIER,
            "when='turn-start', unit.state='disrupted', range=1, turns='..4', roll='10+', "
            "then='check', amount=2",
            "At the start of turns 1 to 4, a disrupted unit with the nearest enemy at a range of 1 "
            "rolls two dice, and on 10 or more checks morale with +2 on the roll.",
        ),
        (
            LEADER,
            "when='shot', firer.class='class-a', range='1-2', then='shift', amount=2",
            "When a class A unit fires at a range of 1 to 2, the attack gets +2 columns. "
            "In combined fire, every firer must fit.",
        ),
        (
            GRENADIER,
            "when='shot', target.class='motorcycle', roll=2, then='check', on='firer'",
            "When a unit fires at a motorcycle unit and rolls a natural 2, the firer checks morale. "
            "Every target must fit.",
        ),
        (
            LEADER,
            "when='move', unit={class='vehicle', terrain='woods'}, roll=6, then='disruption'",
            "When a vehicle ends a move in woods, it rolls a die, and on 6 is dispersed.",
        ),
    ],
)
def test_a_clause_is_said_back(system, clause, said):
    assert understood(table(clause, system=system), "f") == ([said], [])


def test_all_problems_are_told_at_once_with_suggestions():
    found = problems(
        table(
            "when='shoot', then='modifier', amount=1",
            "when='shot', firer={clas='tank', state='disruptd'}, then='check', rol=13",
            "when='move', firer.class='tank', then='allowance', roll=7, range='5..2'",
            "when='morale-check', then='check'",
            id="ammo-limits",
            auther="Me",
        )
    )
    expected = {
        "auther": "did you mean 'author'?",
        "id": "one of Hexside's own",
        "clauses[1].when": "did you mean 'shot'?",
        "clauses[2].firer.clas": "did you mean 'class'?",
        "clauses[2].firer.state": "did you mean 'disrupted'?",
        "clauses[2].rol": "did you mean 'roll'?",
        "clauses[2].roll": "the roll is from 2 to 12",
        "clauses[2].on": "is missing",
        "clauses[3].firer": "only a shot has a firer",
        "clauses[3].roll": "comes before any roll",
        "clauses[3].range": 'write "2..5"',
        "clauses[3].amount": "is missing",
        "clauses[4].then": "a morale check cannot lead to 'check'",
    }
    told = dict(line.split(": ", 2)[1:] for line in found)
    assert told.keys() == expected.keys() and len(found) == len(expected)
    assert [place for place, words in expected.items() if words not in told[place]] == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (table("when='shot', fire='assault', then='check', on='firer'"), "each side is the other's target"),
        (table("when='shot', fire='assault', roll=7, then='check', on='target'"), "from 1 to 6"),
        (table("when='shot', firer.class='truck', then='modifier', amount=1"), "never fires"),
        (table("when='shot', fire='air-attack', then='check', on='firer'", system=LEADER), "takes no harm"),
        (table("when='move', unit.state='dug-in', then='check'"), "never dug-in"),
        (table("when='move', then='demoralization'", system=LEADER), "there is no effect"),
        (table("when='move', then='check'", version=2), "needs a newer Hexside"),
        (table("when='move', then='check'", title="Бой"), "id: must be plain letters"),
        (table("when='move', then='check'", system=""), "system: is missing"),
        (table(*["when='move', then='check'"] * 13), "limit of 12"),
    ],
)
def test_what_cannot_be_played_is_refused_once(given, words):
    (line,) = problems(given)
    assert words in line


def test_a_carried_rule_has_its_place_in_the_scenario_and_must_be_of_its_game():
    given, source = table("when='move', then='check', amount=-1"), "s.toml: house_rules[2]"
    found = problems(given, source, catalog.SYSTEMS["panzerblitz"])
    assert [line.split(": ")[1] for line in found] == [
        "house_rules[2].system",
        "house_rules[2].clauses[1].amount",
    ]


def test_what_can_hardly_be_meant_is_a_warning():
    clauses = (
        "when='move', unit={side='germn', terrain='wood'}, then='check'",
        "when='move', then='elimination'",
    )
    side, terrain, sweeping = understood(table(*clauses), "f")[1]
    assert "'german'?" in side and "'woods'?" in terrain and "clauses[2]: has no condition" in sweeping


def test_an_assault_is_at_no_range_and_from_no_other_terrain():
    clause = "when='shot', fire='assault', firer.terrain='clear', range=1, then='modifier', amount=1"
    range_, terrain = understood(table(clause), "f")[1]
    assert "a range of 0" in range_ and "the hex that is fought for" in terrain


@pytest.mark.parametrize("name", CLASSES)
def test_every_class_of_a_unit_list_can_be_named(name):
    assert understood(table(f"when='move', unit.class='{name}', then='allowance', amount=1"), "f")[1] == []


def test_a_rule_typed_in_notepad_is_the_same_rule(tmp_path):
    text = (catalog.LIBRARY / "house-rules" / "tank-fright.toml").read_text(encoding="utf-8")
    changes = {
        '"shot"': "“Shot”",
        '["tank", "assault-gun"]': '"Tank, Assault Gun "',
        '["direct-fire"]': '"direct_fire"',
        '"..2"': '"2 or less"',
        '"target"': '"Target"',
        'id = "tank-fright"\n': "",
    }
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "typed.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    clean = catalog.read_rule(catalog.LIBRARY / "house-rules" / "tank-fright.toml")
    assert catalog.read_rule(tmp_path / "typed.toml").definition == clean.definition


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_tidy_and_passes_the_check(tmp_path, path):
    assert catalog.read_rule(path).definition == tomllib.loads(path.read_text(encoding="utf-8"))
    found = check_file(path, Cupboard(tmp_path)).found
    assert not found.errors and not found.warnings


def test_damage_is_refused_in_words_or_leaves_a_sound_rule(tmp_path, rounds=150):
    path, refused = tmp_path / "damaged.toml", 0
    for seed in range(rounds):
        random = Random(seed)
        text = random.choice(EXAMPLES).read_text(encoding="utf-8")
        path.write_text(damaged_text(text, random), encoding="utf-8")
        data = copy.deepcopy(tomllib.loads(text))
        damage_data(data, random)
        for read, given in ((catalog.read_rule, [path]), (catalog.written_rule, [data, str(path)])):
            try:
                rule = read(*given)
            except BadInput as error:
                refused += 1
                assert all(line.startswith(f"{path}: ") for line in str(error).split("\n"))
            else:
                assert catalog.written_rule(json.loads(json.dumps(rule.definition)), "").switch is rule.switch
    assert rounds < refused < 2 * rounds
