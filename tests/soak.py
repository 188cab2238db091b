"""Random games, each action checked for the invariants: `python tests/soak.py [GAMES] [SCENARIO...]`."""

import multiprocessing
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support import SCENARIOS, restless, uniform, watched_game


def play(job):
    scenario, seed = job
    try:
        return len(watched_game(scenario, seed, restless if seed // 8 % 2 else uniform).journal.actions), ""
    except Exception:
        return 0, traceback.format_exc(limit=-3)


def main(games=1000, *scenarios):
    scenarios = scenarios or SCENARIOS
    jobs = [(scenarios[seed % len(scenarios)], seed) for seed in range(int(games))]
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
