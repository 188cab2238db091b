"""Who played, under which rules, and which games failed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hexside.engine.switches import Setting, Switch
from hexside.lab.simulation import Simulation
from hexside.reports.privacy import file_name, without_folders

_PLAYERS = {
    "doctrine": (
        "Plays for the victory conditions by rules of thumb and the true odds, and knows only what its side "
        "may know. It looks one turn ahead, makes no feint and keeps no reserve. A rule that rewards a long "
        "plan may do more between people than it does here."
    ),
    "bold": "The doctrine player, set to press on and take more risk.",
    "cautious": "The doctrine player, set to go more slowly and take less risk.",
    "novice": "A weakened player for beginners. Its mistakes are in these figures.",
    "search": (
        "Tries a few whole plans ahead, on its own side's picture of the game, and leaves the details to the "
        "doctrine player. So it shares that player's blind spots: it finds no plan that is not among its few."
    ),
    "random": "Takes any legal action. Its games exercise the rules, and say nothing of the balance.",
    "idle": "Sets up at random, and then passes whenever it may. Its games say nothing of the balance.",
}
_OWN = (
    "The author's own player. Hexside knows nothing of its strength, and the figures are only as good as it."
)


@dataclass(frozen=True)
class Rule:
    """`uses` has, by batch, the events that it changed and the games in which it did."""

    switch: Switch[Any]
    uses: dict[str, tuple[int, int]]

    @property
    def settings(self) -> list[tuple[str, str, str]]:
        """Each parameter's meaning and value, and its default if that differs."""
        given = [(p.summary, self.switch.settings[p.name], p.default) for p in self.switch.parameters]
        return [(words, _told(value), _told(usual) * (value != usual)) for words, value, usual in given]


def _told(setting: Setting) -> str:
    return ("yes" if setting else "no") if isinstance(setting, bool) else str(setting)


def rules_of(batches: dict[str, Simulation]) -> list[Rule]:
    """A switch that is played with two sets of settings is listed twice."""
    rules: dict[str, Rule] = {}
    for name, simulation in batches.items():
        for switch in simulation.batch.switches:
            counts = [played.uses[switch.id] for played in simulation.finished]
            rule = rules.setdefault(f"{switch.id} {switch.settings}", Rule(switch, {}))
            rule.uses[name] = sum(counts), sum(map(bool, counts))
    return list(rules.values())


def players_of(batches: Iterable[Simulation]) -> dict[str, str]:
    """What each is, by name."""
    players = {}
    for simulation in batches:
        for entrant, name in zip(simulation.batch.players, simulation.players.values(), strict=True):
            ours = isinstance(entrant, str) and name.partition(":")[0] in _PLAYERS
            players[file_name(name)] = _PLAYERS[name.partition(":")[0]] if ours else _OWN
    return players


@dataclass(frozen=True)
class Failure:
    batch: str
    game: int
    seed: int
    error: str
    record: str


def failures_of(batches: dict[str, Simulation]) -> list[Failure]:
    return [
        Failure(
            name, played.index + 1, played.seed, without_folders(played.failure), file_name(played.record)
        )
        for name, simulation in batches.items()
        for played in simulation.failed
    ]
