"""Tune doctrine's weights by self-play, and print the factors by which to multiply those in weights.py.

In each pair of games every weight is raised for one player and lowered for the other, at random. A weight
then moves toward the side on which it won, by less the likelier that was chance. A match on fresh seeds
follows.
"""

import argparse
import json
import math
from dataclasses import replace
from random import Random

from duels import Duel, add_bench_options, both_ways, by_size, duels, leaning_doctrine, open_bench, score

from hexside import catalog
from hexside.lab import wording
from hexside.lab.batch import plan_batch
from hexside.lab.bench import Bench
from hexside.players.leanings import Leaning

NUDGE = 1.35  # each way
LARGEST = 90  # counters; larger scenarios would take most of the time
STRIDE = 1.5  # in nudges, the most that a weight moves in a round
# The weights that most of the play turns on.
TUNED = {
    "panzer-grenadier": """
        pull haste guard_pull ground capture depth rearguard steadfast in_the_way caution caution_guarding
        passing crowding bunching prospect prospect_guarding cover in_command unsupported inertia following
        sure_shot patience snap_shot snap_shot_advancing closing assault_loss melee_loss upper_hand hopeless
        commitment contest recovery
    """,
    "panzer-leader": """
        dispersal softened on_objective ground distance raid guard advance rally caution daring per_odds
        next_turn charge hunted one_two sharing following forestalled field_of_fire spotter cover garrison
        crowding massing inertia exposure long_way elsewhere escort stays
    """,
}


def tune(bench: Bench, id_: str, scenarios: list[str], start: Leaning, pairs: int, seed: int) -> Leaning:
    names, random = TUNED[id_].split(), Random(seed)
    plans = [plan_batch(scenario) for scenario in scenarios]
    signs = [{name: random.choice((-1, 1)) for name in names} for _ in range(pairs)]
    batches = []
    for n, sign in enumerate(signs):
        raised, lowered = (
            leaning_doctrine(
                id_, {name: start.get(name, 1.0) * NUDGE ** (way * sign[name]) for name in names}
            )
            for way in (1, -1)
        )
        batches += both_ways(replace(plans[n % len(plans)], seed=seed * 1_000_000 + n), raised, lowered)
    played = bench.play(batches, 1)
    margins = [
        Duel(
            scenarios[n % len(plans)], plans[n % len(plans)].scenario.side_ids, played[2 * n : 2 * n + 2]
        ).margins[0]
        for n in range(pairs)
    ]
    error = math.sqrt(sum(margin**2 for margin in margins)) or 1.0
    found = dict(start)
    for name in names:
        z = sum(sign[name] * margin for sign, margin in zip(signs, margins, strict=True)) / error
        step = math.copysign(min(STRIDE, 0.5 * max(0.0, abs(z) - 0.75)), z)
        found[name] = round(start.get(name, 1.0) * NUDGE**step, 2)
        print(f"  {name:22}z {z:+.1f}  factor {found[name]}", flush=True)
    return {name: factor for name, factor in found.items() if factor != 1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=TUNED, help="panzer-leader takes in PanzerBlitz")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--pairs", type=int, default=600, help="of games in a round (default 600)")
    parser.add_argument("--confirm", type=int, default=25, help="seeds a scenario in the match (default 25)")
    parser.add_argument("--seed", type=int, default=1)
    add_bench_options(parser)
    options = parser.parse_args()
    scenarios = [name for name in by_size(options.system) if catalog.scenario(name).counters <= LARGEST]
    factors: Leaning = {}
    with open_bench(options) as bench:
        for number in range(options.rounds):
            print(f"Round {number + 1}")
            factors = tune(
                bench, options.system, scenarios, factors, options.pairs, options.seed * 100 + number
            )
        print(json.dumps(factors), flush=True)
        tuned = leaning_doctrine(options.system, factors)
        matches = duels(bench, scenarios, tuned, "doctrine", options.confirm, -options.seed)
    print(*(f"  {match.scenario:16}{wording.percent(score([match]))}" for match in matches), sep="\n")
    print(f"Against the weights as they stand: {wording.percent(score(matches))}")


if __name__ == "__main__":
    main()
