"""What is counted in a game, read from its events. docs/lab.md lists the keys."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hexside.engine.dice import Roll
from hexside.engine.events import Event
from hexside.engine.game import Game
from hexside.engine.victory import judge

_FATAL = ("eliminated", "reduced", "deserts")
# What a loss is put down to, by the kind of the last such event before it.
_CAUSES = {
    "isolation": "isolation",
    "recovery": "broken-morale",
    "flight": "broken-morale",
    "survival": "other",
    "step": "other",
    "activation": "other",
    "segment": "other",
    "turn": "other",
}
_ATTACKS = {
    "direct": "direct-fire",
    "indirect": "bombardment",
    "opportunity": "opportunity-fire",
    "anti-tank": "anti-tank-fire",
    "anti-aircraft": "anti-aircraft-fire",
    "air": "air-attack",
}
LABELS = {
    "losses": "losses",
    "ground": "hexes moved",
    "morale_failures": "morale failures",
    "dispersals": "dispersals",
    "hexes_entered": "Different hexes entered",
    "turns": "Turns",
    "decided_in": "Turn in which the lead last changed",
    "segments": "Activations or segments",
    "decisions": "Decisions",
    "rolls": "Rolls",
}


def label(key: str, names: dict[str, str]) -> str:
    """A key in words. `names` are those of the sides, by id."""
    kind, _, rest = key.partition(".")
    side, _, cause = rest.partition(".")
    words = f"{names[side]} {LABELS[kind]}" if side else LABELS[kind]
    return f"{words}: {cause.replace('-', ' ')}" if cause else words


def in_order(keys: set[str], sides: list[str]) -> list[str]:
    def place(key: str) -> tuple[int, int, list[str]]:
        kind, *rest = key.split(".")
        return list(LABELS).index(kind), sides.index(rest[0]) if rest else 0, rest[1:]

    return sorted(keys, key=place)


class Observer:
    """Follows one game. `trodden` and `fallen` are by side, and then by hex."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sides = game.scenario.side_ids
        self.switches = {switch.id for switch in game.rules.switches}
        self.trodden = {side: Counter[str]() for side in self.sides}
        self.fallen = {side: Counter[str]() for side in self.sides}
        self.counts = Counter[str]()
        self._lost = [0, 0]
        self._cause = "other"
        self._turn = 0
        self._leader: str | None = None

    def note(self, events: list[Event]) -> None:
        """Take in all that followed one answer."""
        game, casualties = self.game, list[tuple[Event, str]]()
        for number, event in enumerate(events):
            kind, data = event.kind, event.data
            if kind == "attack":
                manner = "opportunity" if data.get("opportunity") else data.get("type") or data.get("attack")
                self._cause = _ATTACKS.get(str(manner), str(manner or "other"))
            elif kind in _CAUSES:
                self._cause = _CAUSES[kind]
            if kind == "step" and data.get("to") and not _flies(events, number):
                self.trodden[event.side][data["to"]] += len(data.get("pieces", ()))
            elif kind in ("activation", "segment"):
                self.counts["segments"] += 1
            elif kind == "rout" and data.get("passed") is False:
                self.counts[f"morale_failures.{event.side}"] += 1
            elif "states" in data:
                for state in data["states"].values():
                    self.counts[f"morale_failures.{event.side}"] += kind == "morale" and state != "passes"
                    self.counts[f"dispersals.{event.side}"] += state == "dispersed"
                    if state.startswith(_FATAL):
                        own = kind == "loss" and event.rule in self.switches
                        casualties.append((event, event.rule if own else self._cause))
        for index, side in enumerate(self.sides):
            if more := game.steps_lost(index) - self._lost[index]:
                self._lost[index] += more
                self._share_out(side, more, [each for each in casualties if each[0].side == side])
        if game.turn != self._turn or game.outcome:
            leader = judge(game).winner
            if leader != self._leader:
                self.counts["decided_in"] = self._turn
            self._turn, self._leader = game.turn, leader

    def _share_out(self, side: str, losses: int, casualties: list[tuple[Event, str]]) -> None:
        """The victory tally says how much was lost, and the events say where and to what."""
        for number in range(losses):
            event, cause = casualties[number % len(casualties)] if casualties else (None, "other")
            self.counts[f"losses.{side}.{cause}"] += 1
            if event is not None and event.data.get("hex") in self.game.grid.by_name:
                self.fallen[side][event.data["hex"]] += 1

    def measures(self, decisions: int, rolls: int) -> dict[str, int]:
        found = {key: count for key, count in self.counts.items() if count}
        for index, side in enumerate(self.sides):
            found[f"losses.{side}"] = self._lost[index]
            found[f"ground.{side}"] = self.trodden[side].total()
            found.setdefault(f"morale_failures.{side}", 0)
        found["hexes_entered"] = len({hex_ for trodden in self.trodden.values() for hex_ in trodden})
        found |= {"turns": self.game.turn, "decisions": decisions, "rolls": rolls}
        return {"decided_in": 0, "segments": 0} | found


def _flies(events: list[Event], number: int) -> bool:
    """An aircraft's step is told again as a flight."""
    return any(event.kind == "flight" and "path" in event.data for event in events[number + 1 : number + 2])


def throws(rolls: Sequence[Roll]) -> int:
    """Dark dice are thrown together with the light ones before them."""
    return len(rolls) - sum(
        (a.shade, b.shade) == ("light", "dark") and a.who == b.who for a, b in pairwise(rolls)
    )


def pack_hexes(counts: Counter[str]) -> str:
    """As text, since ten thousand games of dictionaries would take hundreds of megabytes."""
    return " ".join(f"{hex_}:{count}" for hex_, count in sorted(counts.items()))


def unpack_hexes(text: str) -> Counter[str]:
    return Counter({hex_: int(count) for hex_, _, count in (word.partition(":") for word in text.split())})
