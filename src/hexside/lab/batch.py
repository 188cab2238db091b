"""One game of a batch. Each is seeded from the batch's seed and its index, so workers do not matter."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.api.game import Game, start
from hexside.engine.errors import BadInput
from hexside.engine.events import uses_of
from hexside.engine.scenario import Scenario
from hexside.engine.switches import Switch, defines
from hexside.engine.victory import refuse_judged
from hexside.files.documents import Document
from hexside.lab import entrants
from hexside.lab.entrants import Entrant
from hexside.lab.measures import Observer, pack_hexes, throws

Rule = catalog.Rule
DOCTRINES = ("doctrine", "doctrine")


@dataclass(frozen=True)
class Batch:
    """`players` are in the order of the scenario's sides. Its box has all that a worker needs."""

    box: catalog.Box
    players: tuple[Entrant, ...] = DOCTRINES
    seed: int = 0
    rules: tuple[catalog.Named, ...] = ()
    settings: dict[str, object] = field(default_factory=dict)
    save_to: Path | None = None

    @property
    def switches(self) -> list[Switch[Any]]:
        return self.box.switches(self.rules, self.settings)

    @property
    def scenario(self) -> Scenario:
        return self.box.blueprint(self.switches).scenario

    def seed_of(self, index: int, use: str) -> int:
        return int.from_bytes(blake2b(f"{self.seed}/{index}/{use}".encode(), digest_size=6).digest(), "big")

    def start(self, index: int) -> Game:
        return start(self.box, self.switches, self.seed_of(index, "dice"))


def plan_batch(
    scenario: str | os.PathLike[str] | catalog.Box,
    players: Iterable[Entrant] = DOCTRINES,
    seed: int = 0,
    rules: Iterable[Rule] = (),
    settings: Mapping[str, object] | None = None,
    save_to: str | os.PathLike[str] | None = None,
) -> Batch:
    """Raises BadInput now for whatever would stop every game."""
    if not isinstance(seed, int):
        raise BadInput(f"a seed is a whole number, not {seed!r}")
    named = players.split(",") if isinstance(players, str) else players
    box, names = catalog.open_box(scenario).taking(rules)
    batch = Batch(
        box.pinned(box.switches(names, settings or {})),
        tuple(map(_tidied, named)),
        seed,
        tuple(names),
        dict(settings or {}),
        None if save_to is None else Path(save_to),
    )
    refuse_judged(batch.scenario, "the lab")
    game = batch.start(0)
    if len(batch.players) != len(game.sides):
        raise BadInput(f"give one player for each side, in the order {','.join(game.sides)}")
    for entrant in batch.players:
        try:
            entrants.seat_at(entrant, game, 0)
        except BadInput:
            raise
        except Exception as error:
            raise BadInput(
                f"the player {entrants.name_of(entrant)} fails: {entrants.fault_of(error)}"
            ) from error
    return batch


def _tidied(entrant: Entrant) -> Entrant:
    if not isinstance(entrant, str):
        return entrant
    return entrant.strip().lower() if entrants.is_ours(entrant.strip()) else entrant.strip()


@dataclass(frozen=True)
class Played:
    """One game. `uses` counts, by switch, the events that it changed. A crash is a `failure`, no draw."""

    index: int
    seed: int  # of the dice
    winner: str | None = None
    verdict: str = ""
    digest: str = ""
    uses: dict[str, int] = field(default_factory=dict)
    measures: dict[str, int] = field(default_factory=dict)
    trodden: dict[str, str] = field(default_factory=dict)  # by side, packed
    fallen: dict[str, str] = field(default_factory=dict)
    course: str = ""  # a hash of its actions and dice
    failure: str = ""
    record: str = ""  # the path of its record, if one was kept

    def score(self, side: str) -> float:
        return 0.5 if self.winner is None else float(self.winner == side)


class Halted(Exception):
    """The game was broken off on request."""


def play_out(batch: Batch, index: int, halted: Callable[[], bool] = bool) -> tuple[Played, Game | None]:
    """There is no game if it failed to start."""
    seed, game = batch.seed_of(index, "dice"), None
    try:
        game = batch.start(index)
        core, observer, decisions = game.core, Observer(game.core), 0
        seats = {
            side: entrants.seat_at(entrant, game, batch.seed_of(index, side))
            for side, entrant in zip(game.sides, batch.players, strict=True)
        }
        observer.note(game.journal.events)
        while decision := core.pending:
            if halted():
                raise Halted
            if events := game.apply(seats[decision.side]()):
                observer.note(events)
            decisions += len(decision.actions) > 1
    except Halted:
        raise
    except Exception as error:  # one faulty game must not cost the batch
        return Played(index, seed, failure=entrants.fault_of(error)), game
    assert game.outcome is not None
    journal = game.journal
    course = repr([journal.actions, [roll.faces for roll in journal.rolls]]).encode()
    return Played(
        index,
        seed,
        game.outcome.winner,
        game.outcome.text,
        game.digest(),
        {s.id: uses_of(s.id, journal.events) or int(_reshapes(s, batch)) for s in core.rules.switches},
        observer.measures(decisions, throws(journal.rolls)),
        {side: pack_hexes(hexes) for side, hexes in observer.trodden.items()},
        {side: pack_hexes(hexes) for side, hexes in observer.fallen.items()},
        blake2b(course, digest_size=8).hexdigest(),
    ), game


def _reshapes(switch: Switch[Any], batch: Batch) -> bool:
    """A switch that changes the scenario itself has come up, though no event cites it."""
    return defines(switch, Switch, "transform") and batch.box.blueprint([switch]) is not batch.box.blueprint()


def play_game(batch: Batch, index: int, halted: Callable[[], bool] = bool) -> tuple[Played, Document | None]:
    """With its record, if the batch keeps those or the game failed."""
    played, game = play_out(batch, index, halted)
    if game is not None and played.failure:
        with suppress(Exception):  # the fault may have left no position to describe
            return played, game.record()
    elif game is not None and batch.save_to is not None:
        return played, game.record()
    return played, None
