"""Random games with random switches, and the invariants checked. `--help` lists the options."""

import argparse
import multiprocessing
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from support import SYSTEMS, restless, settings_for, switches_for, uniform, watched

import hexside
from hexside.api.loading import verify


def play(job, every):
    """A third of the games have random parameters too, and one in 25 is saved and verified."""
    scenario, seed = job
    rules = switches_for(scenario, seed)
    try:
        game = hexside.new_game(scenario, rules, seed, settings={} if seed % 3 else settings_for(rules, seed))
        watched(game, seed, restless if seed // 8 % 2 else uniform, every)
        for side in (*game.sides, None):
            assert game.view(side)["outcome"]
        if seed % 25 == 0:
            with TemporaryDirectory() as folder:
                game.save(path := Path(folder) / "game.json")
                assert verify(path).digest() == hexside.load(path).digest() == game.digest()
    except Exception:
        return 0, traceback.format_exc(limit=-3)
    return len(game.journal.actions), ""


def scenarios_named(name):
    """A system stands for its scenarios, and the crowded one of the tests."""
    return [*SYSTEMS[name].scenarios, SYSTEMS[name].crowded] if name in SYSTEMS else [name]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=1000)
    parser.add_argument("names", nargs="*", help="systems or scenarios; all by default")
    parser.add_argument("--every", type=int, default=1, help="check the position after so many actions")
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    scenarios = [scenario for name in options.names or SYSTEMS for scenario in scenarios_named(name)]
    rounds = (divmod(options.first + number, len(scenarios)) for number in range(options.games))
    jobs = [(scenarios[place], round_ + place) for round_, place in rounds]  # each meets every kind of seed
    faults, actions = Counter(), 0
    with ProcessPoolExecutor(options.workers, multiprocessing.get_context("spawn")) as pool:
        results = pool.map(partial(play, every=options.every), jobs, chunksize=4)
        for played, (job, (count, fault)) in enumerate(zip(jobs, results, strict=True), 1):
            actions += count
            if fault:
                print(job, "as before" if faults[fault] else fault, flush=True)
                faults[fault] += 1
            if played % 1000 == 0 or played == len(jobs):
                print(f"{played} games, {actions} actions, {faults.total()} failures", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
