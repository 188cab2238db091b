"""Prints what came of each batch of games in its argument, for whichever build of Hexside runs it."""

import json
import sys

from hexside.lab import batch

for scenario, players, rules, games in json.loads(sys.argv[1]):
    plan = batch.Batch(scenario, (players, players), 0, tuple(rules))
    summary = batch.summarize(batch.check(plan), list(batch.play_batch(plan, games, 1)))
    print(json.dumps({"scenario": scenario, "players": players, "rules": rules} | summary))
