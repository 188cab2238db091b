"""Random games, with the invariants checked: `python tests/soak.py [GAMES] [SYSTEM|SCENARIO...]`."""

import multiprocessing
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support import SYSTEMS, restless, uniform, watched_game


def play(job):
    scenario, seed = job
    try:
        return len(watched_game(scenario, seed, restless if seed // 8 % 2 else uniform).journal.actions), ""
    except Exception:
        return 0, traceback.format_exc(limit=-3)


def scenarios_named(name):
    """A system stands for its scenarios, and the crowded one of the tests."""
    return [*SYSTEMS[name].scenarios, SYSTEMS[name].crowded] if name in SYSTEMS else [name]


def main(games=1000, *names):
    scenarios = [scenario for name in names or SYSTEMS for scenario in scenarios_named(name)]
    rounds = (divmod(number, len(scenarios)) for number in range(int(games)))
    jobs = [(scenarios[place], round_ + place) for round_, place in rounds]  # each meets every kind of seed
    faults, actions = Counter(), 0
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for job, (count, fault) in zip(jobs, pool.map(play, jobs, chunksize=4), strict=True):
            actions += count
            if fault and not faults[fault]:
                print(job, fault)
            faults[fault] += bool(fault)
    print(f"{len(jobs)} games, {actions} actions, {faults.total()} failures")
    return 1 if faults.total() else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
