"""Sitting at a game over HTTP, as the browser does."""

from pathlib import Path
from typing import Any

import httpx

SKIRMISH = str(Path(__file__).parent / "skirmish.toml")


class Chair:
    def __init__(self, client: httpx.Client, token: str) -> None:
        self.client = client
        self.token = token
        self.path = f"/api/seats/{token}"

    def get(self, what: str) -> Any:
        return self.client.get(f"{self.path}/{what}").raise_for_status().json()

    def post(self, what: str, **body: object) -> httpx.Response:
        return self.client.post(f"{self.path}/{what}", json=body)

    @property
    def snapshot(self) -> Any:
        return self.get("snapshot")

    @property
    def pending(self) -> Any:
        return self.snapshot["view"]["pending"]

    def hex_of(self, piece: str) -> str:
        return str(next(p["hex"] for p in self.snapshot["view"]["pieces"] if p["id"] == piece))

    def submit(self, *orders: str, **more: object) -> Any:
        sent = self.post("submissions", number=self.snapshot["number"], orders=orders, **more)
        assert sent.is_success, sent.text
        return sent.json()

    def attempt(self, kind: str, **more: object) -> httpx.Response:
        return self.post("submissions", number=self.snapshot["number"], deed={"kind": kind, **more})

    def do(self, kind: str, **more: object) -> Any:
        sent = self.attempt(kind, **more)
        assert sent.is_success, sent.text
        return sent.json()

    def invite(self, whom: str) -> "Chair":
        return Chair(self.client, self.get("links")["invitations"][whom].partition("#")[2])

    def set_fire(self, mode: str) -> None:
        self.submit(standing={"fire": {"mode": mode}})


def start(client: httpx.Client, mode: str, **wanted: object) -> list[Chair]:
    usual = {"side": "german"} if mode == "friend" else {"seed": 1}
    answer = client.post("/api/games", json={"scenario": "skirmish", "mode": mode} | usual | wanted)
    assert answer.is_success, answer.text
    chairs = [Chair(client, token) for token in answer.json()["link"].partition("#")[2].split(",")]
    return [*chairs, chairs[0].invite("friend")] if mode == "friend" else chairs


def skirmish(client: httpx.Client, mode: str = "shared", led: str = "t34-1", **wanted: object) -> list[Chair]:
    """The German and the Soviet seat, at the first segment. `led` has the secret tank leader."""
    german, soviet = start(client, mode, **wanted)
    soviet.submit("place hmg-2 at 0703; place inf-3 at 0807; place t34-1 at 1401; place t34-2 at 1401")
    soviet.submit(f"assign {led}")
    german.submit(
        "place inf-1 at 0303; place inf-2 at 0303; place lt-1 at 0303; place hmg-1 at 0304",
        "place eng-1 at 0707; place capt-1 at 0707; place truck-1 at 0108; place eng-2 at 0108",
    )
    return [german, soviet]


def siege(
    client: httpx.Client,
    mode: str = "solo",
    mines: str = "0501 0505 0503 0506",
    tank: str = "1001",
    **wanted: object,
) -> list[Chair]:
    """The German and the Soviet seat, at the first German segment. The mines are a 3, a 1 and two dummies."""
    german, soviet = start(client, mode, scenario="siege", **wanted)
    soviet.set_fire("never")
    soviet.submit("entrench 0601; entrench 0701; entrench 0702", *(f"mine {hex_}" for hex_ in mines.split()))
    stands = {
        soviet: "0606 inf-4; 0701 inf-5 cav-3 lt-3 hq-2; 0702 t26-1 bt7-1 hmg-1 maj-2 kom-1;"
        f" 1006 at45-1 inf-6 mortar82-1 truck-2 lt-4; {tank} t34-1",
        german: "0405 cav-1 cav-2 lt-1; 0403 inf-1 inf-2 maj-1 mortar81-1; 0401 eng-1 eng-2 hq-1;"
        " 0402 pz2-1 pz3h-1 spw251-1",
    }
    while (pending := german.pending)["side"] != "german" or pending["kind"] != "segment":
        chair = german if pending["side"] == "german" else soviet
        if chair.pending["kind"] == "deploy":
            stacks = [stack.split() for stack in stands[chair].split(";")]
            chair.submit(*(f"place {id_} at {hex_}" for hex_, *ids in stacks for id_ in ids))
        else:
            chair.submit(chair.pending["actions"][-1 if chair.snapshot["view"]["turn"] else 0])
    return [german, soviet]
