"""Measure `doctrine` against `random` and `idle`, and against itself, on both sides of each scenario.

Exits with status 1 if a game crashes, or if it scores under 90% against a yardstick in any scenario.
"""

import argparse
import sys
import time
import traceback
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from statistics import mean

import hexside
from hexside import catalog

TARGET = 0.9
YARDSTICKS = ("random", "idle")


@dataclass(frozen=True)
class Match:
    scenario: str
    opponent: str
    side: str  # doctrine's
    seed: int
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    score: float
    seconds: float
    crash: str = ""


def play(match: Match) -> Result:
    started = time.process_time()
    try:
        game = hexside.new_game(match.scenario, rules=match.rules, seed=match.seed)
        players = {
            side: catalog.player(
                "doctrine" if side == match.side else match.opponent, game.scenario.system, 2 * match.seed + n
            )
            for n, side in enumerate(game.sides)
        }
        while game.pending:
            game.apply(game.answer(players[game.pending.side]))
    except Exception:
        return Result(0.0, time.process_time() - started, traceback.format_exc())
    assert game.outcome is not None
    score = 0.5 if game.outcome.winner is None else float(game.outcome.winner == match.side)
    return Result(score, time.process_time() - started)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="ids or paths; by default, all that ship")
    parser.add_argument("--system", choices=catalog.SYSTEMS, help="only the scenarios of this system")
    parser.add_argument("--seeds", type=int, default=20, help="games a side (default 20)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--opponents", nargs="+", choices=catalog.PLAYERS, default=[*YARDSTICKS, "doctrine"])
    parser.add_argument("--rules", nargs="+", default=[], help="switches to turn on, in every scenario")
    parser.add_argument("--workers", type=int, default=None, help="by default, one a core")
    options = parser.parse_args()
    if options.seeds < 1 or (options.workers is not None and options.workers < 1):
        parser.error("--seeds and --workers must be at least 1")
    try:
        boxes = {name: catalog.open_box(name) for name in options.scenarios or catalog.scenario_ids()}
        options.scenarios = [name for name, box in boxes.items() if options.system in (None, box.system.id)]
        for name in options.scenarios:
            boxes[name].switches(options.rules, {})
    except hexside.BadInput as error:
        parser.error(f"{error} (--system chooses one system)" if options.rules else str(error))
    if not options.scenarios:
        parser.error(f"none of these scenarios is of {options.system}")
    return options


def report(scenario: str, opponent: str, results: dict[Match, Result]) -> bool:
    """Print a row for each side, and say whether doctrine passed."""
    by_side: dict[str, list[Result]] = defaultdict(list)
    for match, result in results.items():
        by_side[match.side].append(result)
        if result.crash:
            print(f"{match} crashed:\n{result.crash}", file=sys.stderr)
    if len(by_side) > 1:
        by_side["both"] = list(results.values())
    for side, games in by_side.items():
        scores = [game.score for game in games]
        tally = "".join(f"{scores.count(score):7}" for score in (1.0, 0.5, 0.0))
        seconds = mean(game.seconds for game in games)
        print(f"{scenario:16}{opponent:10}{side:9}{tally}{mean(scores):8.1%}{seconds:9.2f}", flush=True)
    short = opponent in YARDSTICKS and mean(result.score for result in results.values()) < TARGET
    return not short and not any(result.crash for result in results.values())


def main() -> int:
    options = arguments()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    passed = True
    print(
        f"{'scenario':16}{'opponent':10}{'side':9}{'won':>7}{'drawn':>7}{'lost':>7}{'score':>8}{'CPU, s':>9}"
    )
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        for scenario in options.scenarios:
            sides = catalog.scenario(scenario).side_ids
            for opponent in options.opponents:
                matches = [
                    Match(scenario, opponent, side, seed, tuple(options.rules))
                    for side in (sides if opponent in YARDSTICKS else sides[:1])
                    for seed in seeds
                ]
                results = dict(zip(matches, pool.map(play, matches), strict=True))
                passed = report(scenario, opponent, results) and passed
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
