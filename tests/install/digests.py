"""Prints what came of each batch of games in its argument, for whichever build of Hexside runs it."""

import json
import sys
from pathlib import Path

import house_rules

from hexside import catalog, lab, plugins

EXAMPLES = Path(__file__).parents[2] / "examples"
WRITTEN = {path.stem: path for path in (catalog.LIBRARY / "house-rules").glob("*.toml")}

if __name__ == "__main__":
    plugins.load(EXAMPLES / "ranging_in.py")
    for scenario, players, rules, games, workers in json.loads(sys.argv[1]):
        switches = tuple((house_rules.BY_ID | WRITTEN).get(rule, rule) for rule in rules)
        result = lab.simulate(scenario, switches, games=games, players=(players, players), workers=workers)
        print(json.dumps(result.summary() | {"scenario": scenario, "players": players, "rules": rules}))
