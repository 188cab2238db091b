"""Prints what came of each batch of games in its argument, for whichever build of Hexside runs it."""

import json
import sys

import house_rules

from hexside.lab import batch

if __name__ == "__main__":
    for scenario, players, rules, games, workers in json.loads(sys.argv[1]):
        switches = tuple(house_rules.BY_ID.get(rule, rule) for rule in rules)
        plan = batch.Batch(scenario, (players, players), 0, switches)
        summary = batch.summarize(batch.check(plan), list(batch.play_batch(plan, games, workers)))
        print(json.dumps({"scenario": scenario, "players": players, "rules": rules} | summary))
