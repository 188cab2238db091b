"""Kill a real server at random moments of play, and check that it has all that it acknowledged.

As a script it kills 50 times, or as often as its argument says.
"""

import sys
import tempfile
import threading
from pathlib import Path
from random import Random

import httpx
from server.chairs import start
from server.running import Server


class Sitting:
    """Two friends who play at random, as fast as they can."""

    def __init__(self, client, random):
        self.random = random
        self.chairs = start(
            client, "friend", scenario=random.choice(["first-contact", "1940-29"]), side="german"
        )
        self.told = {chair: chair.snapshot for chair in self.chairs}  # the last that was acknowledged
        self.unanswered = None
        self.acknowledged = 0

    def step(self):
        """False once the game is over."""
        for chair in self.chairs:
            snapshot = self.told[chair] = chair.snapshot
            pending = snapshot["view"]["pending"]
            if pending and pending["actions"]:
                suggested = [] if snapshot["view"]["turn"] else chair.get("deployment")
                orders = suggested or [self.random.choice(pending["actions"])]
                self.unanswered = chair, {"number": snapshot["number"], "orders": orders}
                self.send()
                return True
        return False

    def send(self):
        chair, sent = self.unanswered
        self.told[chair] = chair.post("submissions", **sent).raise_for_status().json()
        assert self.told[chair]["number"] == sent["number"] + 1
        self.unanswered = None
        self.acknowledged += 1

    def check(self):
        """An order that was cut off may have been saved or not, and is sent again as a page would."""
        for chair, told in self.told.items():
            now, cut_off = chair.snapshot, self.unanswered and self.unanswered[0] is chair
            assert now["events"][: len(told["events"])] == told["events"]
            assert now["number"] - told["number"] in ((0, 1) if cut_off else (0,))
            assert now["notice"] == ""
        if self.unanswered:
            self.send()


def kill_at_random(folder, kills, seed=0):
    """The orders that were acknowledged, and the kills that cut one off."""
    random, limits = Random(seed), httpx.Limits(max_keepalive_connections=0)
    with (
        Server(folder) as server,
        httpx.Client(base_url=server.address, trust_env=False, limits=limits, timeout=60) as client,
    ):
        sittings, cut_off = [Sitting(client, random)], 0
        for _ in range(kills):
            if not sittings[-1].step():
                sittings.append(Sitting(client, random))
            killer = threading.Timer(random.uniform(0.05, 0.5), server.kill)
            killer.start()
            try:
                while sittings[-1].step():
                    pass
            except httpx.TransportError:
                cut_off += sittings[-1].unanswered is not None
            killer.join()
            server.start()
            sittings[-1].check()
    return sum(sitting.acknowledged for sitting in sittings), cut_off


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as folder:
        acknowledged, cut_off = kill_at_random(Path(folder), kills)
    print(f"{kills} kills, {cut_off} of them during an order; {acknowledged} acknowledged, none lost")
