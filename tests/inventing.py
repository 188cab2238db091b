"""Games with house rules made up at random. `python tests/inventing.py [GAMES] [FIRST_SEED]` plays many."""

import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from support import SYSTEMS, restless, watched

import hexside
from hexside import catalog
from hexside.api.loading import verify
from hexside.catalog.house_rules import known_terrain
from hexside.catalog.house_rules.clauses import keys_of
from hexside.systems.clauses import OCCASIONS


def _clause(random, vocabulary, occasions):
    when = random.choice(occasions)
    then = random.choice(vocabulary.effects(when))
    traits = {
        "class": list(vocabulary.classes),
        "state": list(vocabulary.states),
        "terrain": known_terrain(vocabulary),
        "side": ["german", "soviet", "french"],
    }

    def some(names):
        return random.sample(names, len(names) // 2 + 1)

    def who():
        return {trait: some(names) for trait, names in traits.items() if random.random() < 0.25}

    values = {"firer": who(), "target": who(), "unit": who(), "on": random.choice(["firer", "target"])}
    values["amount"] = random.choice([-2, -1, 1, 2])
    rare = {
        "fire": some(list(vocabulary.fires)),
        "opportunity": random.random() < 0.5,
        "range": random.choice(["..2", "2.."]),
        "turns": "2..",
        "outcome": random.choice(["passed", "failed"]),
    }
    values |= {key: value for key, value in rare.items() if random.random() < 0.25}
    if random.random() < 0.85:
        values["roll"] = random.choice([f"{5 * vocabulary.dice}..", f"..{2 * vocabulary.dice}"])
    return {"when": when, "then": then} | {key: values[key] for key in keys_of(when, then) if key in values}


def invented(system, random, id_, occasions=("shot", *OCCASIONS)):
    """A sound rule of a few clauses."""
    while True:
        clauses = [_clause(random, catalog.SYSTEMS[system].vocabulary, occasions) for _ in range(3)]
        try:
            return catalog.written_rule({"system": system, "id": id_, "clauses": clauses}, id_)
        except hexside.BadInput:
            continue


def play(seed, folder):
    """With two such rules and random switches. Gives how often the rules had a part."""
    random, system = Random(seed), list(SYSTEMS.values())[seed % len(SYSTEMS)]
    rules = [invented(system.id, random, id_) for id_ in ("one", "two")]
    box = catalog.open_box(system.crowded).with_own(rules)
    game = hexside.new_game(box, ["one", "two", *system.switches_for(seed // 3)], seed)
    if seed % 4 == 3:
        players = {side: catalog.player("doctrine", system.id, seed) for side in game.sides}
        while game.pending:
            game.apply(game.answer(players[game.pending.side]))
    else:
        watched(game, seed, restless, every=5)
    game.save(folder / "game.json")
    assert (
        verify(folder / "game.json").digest() == hexside.load(folder / "game.json").digest() == game.digest()
    )
    return sum(event.cites("one") or event.cites("two") for event in game.journal.events)


def main(games=100, first=0):
    uses = faults = 0
    with TemporaryDirectory() as folder:
        for seed in range(first, first + games):
            try:
                uses += play(seed, Path(folder))
            except Exception:
                faults += 1
                print(seed, traceback.format_exc(limit=-3))
    print(f"{games} games, {uses} uses of the rules, {faults} failures")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
