"""Hexside beside its peers, interleaved in one run. docs/performance.md gives the method."""

import argparse
import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import fronts

Work = Callable[[int], float]  # given a round's number, the seconds that one unit took
FLAT = 1.05


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        import peers  # only now, so that a worker whose memory is measured has not loaded them
        import workloads

        self.options = options
        self.peers = peers
        self.ours = workloads

    def compare(self, label: str, work: Work, against: Work, unit: str, most: float | None = None) -> None:
        """In each round the work runs between two runs of the yardstick. Round 0 only warms up."""
        times = [(against(n), work(n), against(n)) for n in range(self.options.rounds + 1)][1:]
        ratios = [2 * middle / (before + after) for before, middle, after in times]
        spread = f"{_figure(min(ratios))} to {_figure(max(ratios))}"
        note = f"{spread}; {_time(median(middle for _, middle, _ in times))}"
        row(label, median(ratios), unit, note, most=most)

    def in_moves(self, label: str, work: Work, most: float | None = None) -> None:
        self.compare(label, work, self.peers.chess_move, "moves", most)

    def at_random(self, scenario: str | Path, games: int, rules: tuple[str, ...] = ()) -> Work:
        return lambda n: self.ours.random_decision(scenario, range(games * n, games * (n + 1)), rules)

    def random(self) -> None:
        self.in_moves("python-chess, a move", self.peers.chess_move)
        self.in_moves("Catanatron, a decision", self.peers.catanatron_move)
        self.in_moves("OpenSpiel's Hive, a decision", self.peers.hive_move)
        for scenario in ("breakthrough", "1940-21"):
            self.in_moves(f"Random {scenario}, a decision", self.at_random(scenario, 5), 3)

    def doctrine(self) -> None:
        def games(rules: tuple[str, ...], n: int) -> float:
            return self.ours.doctrine_game("river-town", rules, range(8 * n, 8 * (n + 1)))

        plain, switched = partial(games, ()), partial(games, ("isolation", "mccord"))
        self.in_moves("Doctrine river-town, a game", plain, 15_000)
        self.compare("  with isolation and mccord", switched, plain, "times that", 1.3)

    def clone(self) -> None:
        ours = partial(self.ours.clone, "breakthrough", count=self.peers.CLONES)
        self.compare("A clone of breakthrough", ours, self.peers.catanatron_clone, "of Catanatron's", 1)

    def scale(self) -> None:
        with TemporaryDirectory() as folder:
            for system in fronts.FORCES:
                small, large = (fronts.write(system, sectors, Path(folder)) for sectors in (1, 10))
                label = f"{system} ten times as large, a decision"
                self.compare(label, self.at_random(large, 2), self.at_random(small, 10), "times", 3)
                sizes = self.ours.in_a_worker(self.ours.memory_by_turn, large, 0)
                row("  its memory", max(sizes), "MB", "", most=1000)

    def limits(self) -> None:
        """Ten times the size where it costs most."""
        grenadier, leader = fronts.FORCES
        with TemporaryDirectory() as folder:

            def both(system: str, layout: str) -> list[Path]:
                return [fronts.write(system, sectors, Path(folder), layout) for sectors in (1, 10)]

            for label, (small, large), rules in (
                (f"{grenadier}, set up anywhere", both(grenadier, "halves"), ()),
                (f"{leader}, set up anywhere", both(leader, "halves"), ()),
                (f"{grenadier}, far apart with aircraft", both(grenadier, "apart"), ()),
                (f"{grenadier}, isolation and mccord", both(grenadier, "close"), ("isolation", "mccord")),
            ):
                self.compare(label, self.at_random(large, 1, rules), self.at_random(small, 5, rules), "times")
            for system in fronts.FORCES:
                one, ten = (partial(self.ours.doctrine_decision, path) for path in both(system, "close"))
                self.compare(f"{system}, doctrine", ten, one, "times")

    def workers(self) -> None:
        games = str(self.options.batch)
        batch = partial(self.ours.command, self.ours.HEXSIDE, "simulate", "river-town", "--games", games)
        before, one, after = (batch("--workers", workers) for workers in "212")
        note = f"{games} games in {_time(one)}, and in {_time(before)} and {_time(after)}"
        row("Two workers against one", 2 * one / (before + after), "times as fast", note, least=1.8)

    def memory(self) -> None:
        scenario, games = self.options.memory_scenario, self.options.memory_games
        sizes = self.ours.in_a_worker(self.ours.memory_by_game, scenario, games)
        row(f"A worker's memory, {games:,} games", max(sizes), "MB", f"doctrine, {scenario}", most=250)
        tenths = [max(sizes[n * games // 10 : (n + 1) * games // 10]) for n in range(10)]
        note = "peaks by tenths: " + " ".join(f"{size:.0f}" for size in tenths)
        row("  second half against first", max(tenths[5:]) / max(tenths[:5]), "times", note, most=FLAT)

    def start(self) -> None:
        def typical(*words: str | Path) -> Work:
            return lambda _: median(self.ours.command(*words) for _ in range(9))

        bare = typical(sys.executable, "-c", "pass")
        self.compare("hexside --help", typical(self.ours.HEXSIDE, "--help"), bare, "bare starts", 10)


PARTS = ("random", "doctrine", "clone", "scale", "limits", "start", "workers", "memory")


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 50 else f"{number:.2f}"


def _time(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:.0f} {unit}"


def row(
    label: str, figure: float, unit: str, note: str, most: float | None = None, least: float | None = None
) -> None:
    target = ""
    if most is not None:
        target = f"at most {most:,}: {'met' if figure <= most else 'MISSED'}"
    elif least is not None:
        target = f"at least {least}: {'met' if figure >= least else 'MISSED'}"
    print(f"{label:48}{_figure(figure):>7} {unit:16}{target:24}{note}", flush=True)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/speed.py", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--plain", action="store_true", help="measure plain Python, not the compiled build")
    parser.add_argument("--rounds", type=int, default=7, help="of each comparison (default 7)")
    parser.add_argument("--batch", type=int, default=300, help="games, to compare workers (default 300)")
    parser.add_argument(
        "--memory-games", type=int, default=10_000, help="that one worker plays (default 10,000)"
    )
    parser.add_argument("--memory-scenario", default="first-contact", help="of those (default first-contact)")
    options = parser.parse_intermixed_args()
    for part in sorted(set(options.parts) - set(PARTS)):
        parser.error(f"there is no part '{part}'; choose from {', '.join(PARTS)}")
    if options.rounds < 1 or options.batch < 2 or options.memory_games < 10:
        parser.error("--rounds must be at least 1, --batch at least 2 and --memory-games at least 10")
    return options


def main() -> None:
    from importlib.metadata import version

    from hexside import BadInput, new_game
    from hexside.cli.build import describe

    options = arguments()
    try:
        new_game(options.memory_scenario)
    except BadInput as error:
        sys.exit(f"--memory-scenario: {error}")
    peers = ", ".join(f"{name} {version(name)}" for name in ("chess", "catanatron", "open-spiel"))
    print(f"{describe()}; Python {platform.python_version()}; {os.cpu_count()} cores; {peers}")
    print("Each figure is the median of the rounds. After it come their range and the time itself.\n")
    bench = Bench(options)
    for part in options.parts or PARTS:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
