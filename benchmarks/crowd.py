"""How long an order waits for its answer when one server has 50 games, against when it has one.

Exits with status 1 if the 95th percentile is more than five times as long. The server is on loopback.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from json import dumps, loads
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

TARGET = 5
SCENARIOS = ("first-contact", "1940-29")
PLAY = [sys.executable, "-c", "from hexside.cli import main; main()", "play", "--no-browser", "--port", "0"]


@contextmanager
def server() -> Iterator[int]:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*PLAY, "--data-dir", folder], stdout=subprocess.PIPE, encoding="utf-8") as process,
    ):
        assert process.stdout
        try:
            yield urlsplit(process.stdout.readline().split()[-1]).port or 0
        finally:
            process.terminate()


def ask(port: int, path: str, body: object = None) -> Any:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as line:
        sent = None if body is None else dumps(body)
        line.request("POST" if sent else "GET", path, sent, {"Content-Type": "application/json"})
        response = line.getresponse()
        answer = loads(response.read())
    if response.status != 200:
        raise SystemExit(f"{path}: {answer}")
    return answer


class Table:
    """A person who plays at random against the computer, and asks as a page does."""

    def __init__(self, port: int, number: int, computer: str) -> None:
        self.port, self.random = port, Random(number)
        wanted = {"scenario": SCENARIOS[number % 2], "mode": "computer", "side": "german", "seed": number}
        link = ask(port, "/api/games", wanted | {"computer": computer})["link"]
        self.seat, self.told = f"/api/seats/{link.partition('#')[2]}", 0
        self.update("snapshot")

    def update(self, what: str, body: object = None) -> None:
        self.snapshot = ask(self.port, f"{self.seat}/{what}?since={self.told}", body)
        self.told += len(self.snapshot["events"])

    def play(self, seconds: float, pause: float) -> list[float]:
        """The wait for each order after the set-up."""
        waits, end = [], time.monotonic() + seconds
        while (pending := self.snapshot["view"]["pending"]) and time.monotonic() < end:
            if self.snapshot["thinking"]:
                if ask(self.port, f"{self.seat}/thought"):
                    self.update("play-on", {})
                continue
            time.sleep(self.random.uniform(0, 2 * pause))
            playing = self.snapshot["view"]["turn"]
            ask(self.port, f"{self.seat}/offers", {})
            orders = [] if playing else ask(self.port, f"{self.seat}/deployment")
            sent = {
                "number": self.snapshot["number"],
                "orders": orders or [self.random.choice(pending["actions"])],
            }
            started = time.perf_counter()
            self.update("submissions", sent)
            waits += [time.perf_counter() - started] if playing else []
        return waits


def measure(computers: list[str], together: int, seconds: float, pause: float) -> list[float]:
    with server() as port, ThreadPoolExecutor(together) as crowd:
        tables = [Table(port, number, computer) for number, computer in enumerate(computers)]
        played = crowd.map(lambda table: table.play(seconds, pause), tables)
        return [wait for waits in played for wait in waits]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=40, help="of each crowd (default 40)")
    parser.add_argument("--pause", type=float, default=2, help="a person's mean seconds an order (default 2)")
    options = parser.parse_args()
    games, ratios = options.games, []
    alone = measure(["doctrine"] * 10, 1, options.seconds / 10, 0.1)
    thinking = ["search" if number % 5 == 0 else "doctrine" for number in range(games)]
    for title, waits in (
        ("one game at a time", alone),
        (f"{games} games", measure(["doctrine"] * games, games, options.seconds, options.pause)),
        (f"{games} games, a fifth against search", measure(thinking, games, options.seconds, options.pause)),
    ):
        slow = quantiles(waits, n=20)[-1]
        ratios.append(slow / quantiles(alone, n=20)[-1])
        times = f"median {1000 * median(waits):.0f} ms, 95th percentile {1000 * slow:.0f} ms"
        print(f"{title:38}{len(waits):5} orders, {times}, {ratios[-1]:.1f} times")
    return max(ratios) > TARGET


if __name__ == "__main__":
    sys.exit(main())
