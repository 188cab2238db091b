"""Measure the players against `doctrine`. Exits with status 1 if a target is missed.

search: on each system's three smallest scenarios it must score 65%.
paces: with forced-march and high-profile on, against a doctrine that declines them, the interval of the gain
must lie above minus five points, and both must be used.
levels: the novice must be the weaker, by its whole interval. The temperaments have no target.
"""

import argparse
import sys

from duels import SYSTEMS, Duel, add_bench_options, by_size, duels, leaning_doctrine, open_bench, score

from hexside import catalog
from hexside.lab import Estimate, wording
from hexside.lab.bench import Bench

SEARCH_TARGET = 0.65
PACES = ("forced-march", "high-profile")
LEAST_GAIN = -0.05


def show(title: str, matches: list[Duel]) -> Estimate:
    for match in matches:
        sides = [f"{sum(match.scores(n)):g} of {len(match.games[n])} as {match.sides[n]}" for n in (0, 1)]
        print(f"  {match.scenario:16}{', '.join(sides)}")
    games = sum(len(games) for match in matches for games in match.games)
    print(f"{title}: {wording.percent(score(matches))} of {games} games", flush=True)
    return score(matches)


def search(bench: Bench, options: argparse.Namespace) -> bool:
    scores = []
    for system in options.systems:
        matches = duels(
            bench, by_size(system)[:3], options.search, "doctrine", options.seeds or 20, options.seed
        )
        scores.append(show(f"{options.search} in {system}", matches).value)
    return min(scores) >= SEARCH_TARGET


def paces(bench: Bench, options: argparse.Namespace) -> bool:
    system = "panzer-grenadier"
    declining = leaning_doctrine(system, {"hurrying": 0.0})
    matches = duels(
        bench, by_size(system)[:9], "doctrine", declining, options.seeds or 50, options.seed, PACES
    )
    found = show("with the paces", matches)
    gain = Estimate(found.value - 0.5, found.low - 0.5, found.high - 0.5)
    games = [played for match in matches for games in match.games for played in games]
    used = {pace: sum(played.uses[pace] > 0 for played in games) for pace in PACES}
    print(f"gain {wording.points(gain)}; games in which each was used: {used}")
    return gain.low > LEAST_GAIN and all(used.values())


def levels(bench: Bench, options: argparse.Namespace) -> bool:
    ordered = True
    for player in ("novice", *catalog.TEMPERAMENTS):
        for system in options.systems:
            matches = duels(bench, by_size(system)[:3], player, "doctrine", options.seeds or 20, options.seed)
            found = show(f"{player} in {system}", matches)
            ordered &= player != "novice" or found.high < 0.5
    return ordered


def main() -> int:
    parts = {part.__name__: part for part in (search, paces, levels)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--seeds", type=int, help="a scenario, each on both sides (default 20; paces, 50)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--search", default="search", help="with another effort, such as search:20")
    add_bench_options(parser)
    options = parser.parse_args()
    with open_bench(options) as bench:
        missed = [name for name in options.parts if not parts[name](bench, options)]
    print(f"Missed: {', '.join(missed)}" if missed else "No target was missed.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
