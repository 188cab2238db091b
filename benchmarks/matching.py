"""Measure how even quick battles are: one game of each, between two `doctrine` players."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from yardsticks import Match, play

from hexside import catalog
from hexside.lab.estimates import share
from hexside.workshop.quick_battle import SIZES, Recipe


def fight(recipe: Recipe) -> tuple[str, str, float]:
    """Its mission, its first side and that side's score."""
    battle, box = recipe.battle(), recipe.box()
    result = play(Match(box, "doctrine", battle.nations[0], recipe.seed, ()))
    if result.crash:
        raise RuntimeError(f"{recipe.id}\n{result.crash}")
    return battle.kind, battle.nations[0], result.score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=100, help="for each system (default 100)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--size", choices=SIZES, default=SIZES[0])
    parser.add_argument("--system", choices=catalog.SYSTEMS, help="by default, all")
    parser.add_argument("--workers", type=int, help="by default, one a core")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.battles)
    print(f"{'':42}{'battles':>8}{'score':>7}{'95% interval':>15}{'drawn':>7}")
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        for system in [options.system] if options.system else catalog.SYSTEMS:
            rows: dict[str, list[float]] = defaultdict(list)
            for mission, first, score in pool.map(
                fight, [Recipe.choose(system, None, options.size, s) for s in seeds]
            ):
                rows["all, the first side"].append(score)
                rows[f"as {first}"].append(score)
                rows[f"in {mission}"].append(score)
            for label, scores in sorted(rows.items()):
                mean = share(scores)
                figures = f"{mean.value:7.0%}{mean.low:8.0%} to{mean.high:4.0%}{scores.count(0.5):7}"
                print(f"{system:18}{label:24}{len(scores):8}{figures}", flush=True)


if __name__ == "__main__":
    main()
