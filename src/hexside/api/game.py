"""A game that takes actions and orders, keeps its record, and shows each side only what it may know."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any, NoReturn

from hexside import catalog
from hexside.engine import game as engine
from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.engine.dice import GivenDice, dice_after
from hexside.engine.errors import BadInput, HexsideError, IllegalAction, PluginError, unknown
from hexside.engine.events import Event, listed
from hexside.engine.journal import Journal
from hexside.engine.scenario import Scenario
from hexside.engine.script import Script
from hexside.engine.switches import Switch
from hexside.engine.victory import Outcome
from hexside.engine.views import EventView, View
from hexside.files import records
from hexside.files.documents import VERSION, Document
from hexside.players.player import Player, Seat
from hexside.players.standing import StandingOrders, standing_answer
from hexside.systems.showing import tidy
from hexside.systems.system import Display


class Game:
    """Made by `new_game` or `load`. `notice` says so if a loaded game had to resume at a checkpoint."""

    def __init__(self, box: catalog.Box, core: engine.Game, seed: int | None) -> None:
        self.box = box
        self.core = core
        self.seed = seed
        self.scripts: list[Script] = []
        self.notice = ""

    @property
    def scenario(self) -> Scenario:
        return self.core.scenario

    @property
    def sides(self) -> list[str]:
        return self.core.scenario.side_ids.copy()

    @property
    def pending(self) -> Decision | None:
        """The decision that the game stands at, or None once it is over."""
        pending = self.core.pending
        return None if pending is None else pending.copy()  # the caller may shuffle or empty its lists

    @property
    def outcome(self) -> Outcome | None:
        return self.core.outcome

    @property
    def journal(self) -> Journal:
        assert self.core.journal is not None
        return self.core.journal

    def apply(self, action: Action | str) -> list[Event]:
        """Take an action, its notation, or orders joined by semicolons. Returns what happened.

        Raises IllegalAction, and then nothing has changed. If the enemy interrupts orders, what is left of
        them goes on by itself once he has answered.
        """
        if not isinstance(self.core.dice, GivenDice) and not self.box.plugins:
            return self._apply(action)
        before = self.clone()
        try:
            with _watching(self.box, self.core):
                return self._apply(action)
        except HexsideError:  # typed-in dice ran out or were wrong, or a plugin failed
            self.core, self.scripts = before.core, before.scripts
            raise

    def _apply(self, action: Action | str) -> list[Event]:
        core, pending = self.core, self.core.pending
        if pending is None:
            raise IllegalAction("the game is over")
        text = str(action)
        legal = pending.find(text)
        if legal is None:
            orders = tidy(core, [text])
            legal = pending.find("; ".join(orders))
        if legal is not None:
            return core.take(legal) + (self.follow_orders() if self.scripts else [])
        tasks = self.box.system.expand(core.seen_by(self._index(pending.side)), orders)
        earlier = [task for script in self.scripts if script.side == pending.side for task in script.tasks]
        self.scripts = [script for script in self.scripts if script.side != pending.side]
        self.scripts.append(Script(pending.side, core.rests, core.surprises, tasks + earlier, []))
        return self.follow_orders()

    def follow_orders(self) -> list[Event]:
        events: list[Event] = []
        while self.scripts:
            self.scripts = [script for script in self.scripts if not script.lapsed(self.core)]
            action = next(filter(None, (script.next_action(self.core) for script in self.scripts)), None)
            if action is None:
                self.scripts = [script for script in self.scripts if not script.lapsed(self.core)]
                break
            events += self.core.apply(action)
        return events

    def _index(self, side: str | None) -> int:
        if side is not None and side not in self.sides:
            raise BadInput(unknown("side", str(side), self.sides))
        return NOBODY if side is None else self.sides.index(side)

    def view(self, side: str | None) -> View:
        """All that the side may know of the position, as plain data. None is a spectator."""
        return self.display(side).view()

    def log(self, side: str | None, start: int = 0) -> list[EventView]:
        """The events that the side may know of, from the `start`th of those on."""
        self._index(side)
        return [event.view() for event in [e for e in self.journal.events if e.known_to(side)][start:]]

    def display(self, side: str | None) -> Display:
        index = self._index(side)
        picture = self.core.seen_by(index)
        this_turn = takewhile(lambda event: event.turn == picture.turn, reversed(self.journal.events))
        picture.events = [event for event in this_turn if event.known_to(side)][::-1]
        return self.box.system.display(picture, index)

    def clone(self) -> Game:
        """An independent game that, given the same actions, plays on as this one does."""
        twin = Game(self.box, self.core.clone(), self.seed)
        twin.core.journal = self.journal.copy()
        twin.scripts = [script.copy() for script in self.scripts]
        return twin

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> NoReturn:
        """The rules know shared objects by identity, which pickling would lose."""
        raise TypeError("a game cannot be pickled; use `save` and `load`")

    def digest(self) -> str:
        """A hash of the position, the same in every process and build."""
        return self.core.digest()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record, whole or not at all. It holds both sides' secrets and the seed."""
        records.write_record(Path(path), self.record())

    def record(self, after: dict[str, int] | None = None) -> Document:
        """The whole record or, with `after`, only what has come since its lists had those lengths."""
        grown = records.journal_data(self.journal, self.scripts, self.digest(), after or {})
        if after is not None:
            return grown
        switches = self.core.rules.switches
        written = [rule.definition for rule in self.box.own if isinstance(rule, catalog.WrittenRule)]
        own = {"house_rules": copy.deepcopy(written), "plugins": [e.model_dump() for e in self.plugins]}
        return {
            "kind": records.KIND,
            "version": VERSION,
            "documents": copy.deepcopy(self.box.documents),
            "rules": [switch.id for switch in switches],
            "settings": {f"{s.id}.{name}": value for s in switches for name, value in s.settings.items()},
            "seed": self.seed,
            **{key: entries for key, entries in own.items() if entries},
        } | grown

    @property
    def plugins(self) -> list[records.PluginEntry]:
        plugins = {rule.id: rule.plugin for rule in self.box.plugins}
        return [
            records.PluginEntry(id=id_, kind=plugin.kind, name=plugin.name, fingerprint=plugin.fingerprint)
            for id_, plugin in plugins.items()
        ]

    def answer(self, player: Player) -> str:
        return player.answer(Seat(self.core))

    def standing_answer(self, orders: StandingOrders) -> str | None:
        if self.core.pending is None:
            return None
        side = self.core.pending.side
        return standing_answer(Seat(self.core), orders, self.box.system.gunnery, lambda: self.view(side))

    def suggest_setup(self, player: Player) -> list[str]:
        """How the player would answer the pending set-up question, and those of its kind that follow it."""
        trial, pending = self.clone(), self.pending
        while pending and not trial.core.turn and trial.pending:
            if (trial.pending.side, trial.pending.kind) != (pending.side, pending.kind):
                break
            trial.apply(trial.answer(player))
        return trial.journal.actions[len(self.journal.actions) :]


def new_game(
    scenario: str | os.PathLike[str] | catalog.Box,
    rules: Iterable[catalog.Rule] = (),
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
) -> Game:
    """Start a scenario, named by its id or its path.

    `rules` are switch ids, house rules' files or a plugin's classes, and `settings` their parameters, as in
    `{"forced-march.extra": 2}`. With a `seed` the dice repeat; without one they come from the system's
    entropy.
    """
    if seed is not None and not isinstance(seed, int):
        raise BadInput(f"a seed is a whole number, not {seed!r}")
    box, names = catalog.open_box(scenario).taking(rules)
    return start(box, box.switches(names, settings or {}), seed)


def start(box: catalog.Box, switches: list[Switch[Any]], seed: int | None) -> Game:
    box, core = box.pinned(switches), box.blueprint(switches).start(switches)
    core.dice = dice_after([], seed)
    core.journal = Journal()
    with _watching(box, core):
        core.proceed()
    return Game(box, core, seed)


@contextmanager
def _watching(box: catalog.Box, core: engine.Game) -> Iterator[None]:
    """For what a plugin leaves wrong behind it, which comes out only in our own code."""
    try:
        yield
    except Exception as error:
        if isinstance(error, HexsideError) or not box.plugins:
            raise
        named = listed([f"'{rule.id}' ({rule.plugin.name})" for rule in box.plugins])
        raise PluginError(
            f"play fails with the plugin {named} on: {type(error).__name__}: {error}"
        ) from error
    for rule in box.plugins:
        for key, value in core.slots.get(rule.id, {}).items():
            if not isinstance(key, str) or not isinstance(value, int | str):
                raise PluginError(
                    f"the plugin '{rule.id}' keeps {key!r:.40}: {value!r:.40} in its slot, which takes only "
                    "text as a key, and a whole number, text, True or False as a value"
                )
