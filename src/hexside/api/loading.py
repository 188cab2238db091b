"""Taking a game up from its record, and checking a record from its first action."""

import os
from collections.abc import Iterable
from pathlib import Path

from hexside import catalog
from hexside.api import interjections
from hexside.api.game import Game
from hexside.engine import game as engine
from hexside.engine.decisions import NOBODY
from hexside.engine.dice import RecordedDice, dice_after
from hexside.engine.errors import BadInput, HexsideError, NeedsPlugin, PluginError
from hexside.engine.journal import Checkpoint, Column, Journal
from hexside.files import records
from hexside.files.scenarios import Documents

_CURES = {
    "file": "the file {0}; start Hexside with --plugin and that file, or call hexside.plugins.load",
    "package": "the package {0}; install that",
    "class": "a class in {0}; give that class to hexside.plugins.load, or its file to --plugin",
}


def load(path: str | os.PathLike[str]) -> Game:
    """Open a record that `Game.save` wrote. Raises BadInput if it is damaged, or needs a plugin."""
    return from_record(records.read_record(Path(path)), str(path))


def from_record(data: object, source: str = "the record") -> Game:
    """Replay from the latest checkpoint. If the rules now refuse that, resume at the checkpoint."""
    replay = _Replay(data, source)
    journal = replay.journal
    assert journal.latest is not None
    core = replay.at(journal.latest)
    try:
        replay.play_out(core, journal.latest)
    except _Diverged as error:
        return replay.resumed(journal.latest, str(error))
    game = replay.game(core)
    game.scripts = records.build_scripts(replay.record.latest.orders, core.rests, core.surprises)
    return game


def verify(path: str | os.PathLike[str]) -> Game:
    """Play a whole record again, and raise BadInput at the first thing that comes out otherwise."""
    replay = _Replay(records.read_record(Path(path)), str(path))
    recorded = replay.journal.checkpoints
    first = max([n for n, checkpoint in enumerate(recorded) if checkpoint.resumed], default=-1)
    start = recorded[first] if first >= 0 else Checkpoint(0, 0, 0, {})
    core = replay.at(start) if first >= 0 else replay.fresh()
    core.journal = again = Journal()
    problem = ""
    try:
        replay.play_out(core, start)
    except _Diverged as error:
        problem = str(error)
    positions = {checkpoint.position()["turn"]: checkpoint.position() for checkpoint in again.checkpoints}
    for checkpoint in recorded[first + 1 :]:
        position = checkpoint.position()
        if position not in positions.values():
            turn = position.get("turn")
            if not problem or turn in list(positions):  # else the replay stopped before that turn ended
                problem = f"{f'turn {turn}' if turn else 'the set-up'} ends otherwise"
            break
    if problem:
        raise BadInput(f"{path}: does not replay: {problem}{replay.changes}")
    # Nothing vouches for the file's own log.
    replay.journal.event_column = Column(replay.journal.events[: start.events] + again.events)
    return replay.game(core)


def absent(plugins: Iterable[records.PluginEntry]) -> list[str]:
    """For each that is not loaded, what a game needs and how to come by it."""
    loaded = {rule.id for rule in catalog.PLUGINS.rules()}
    return [
        f"needs the plugin '{each.id[:40]}', from {_CURES[each.kind].format(each.name[:80])}"
        for each in plugins
        if each.id not in loaded
    ]


class _Diverged(Exception):
    """The rules and the record disagree."""


class _Replay:
    def __init__(self, data: object, source: str) -> None:
        self.source = source
        self.record = record = records.parse_record(data, source)
        self.journal = records.build_journal(record)
        held = record.documents
        documents = Documents(scenario=held.scenario, map=held.map, units=held.units, charts=held.charts)
        if wants := absent(record.plugins):
            raise NeedsPlugin("\n".join([*(f"{source}: {w}" for w in wants), *catalog.PLUGINS.troubles()]))
        box = catalog.Box(documents, {part: f"{source}: documents.{part}" for part in documents})
        box = box.with_own(catalog.listed_rules(record.house_rules, source, "record", box.system))
        system, offered = box.system, box.own_rules
        try:
            self.switches = catalog.switches(system, record.rules, record.settings, offered)
        except BadInput as error:
            raise BadInput(f"{source}: rules: {error}") from None
        self.box = box.pinned(self.switches)

    @property
    def changes(self) -> str:
        """A likely cause, to follow the words that the rules and the record disagree."""
        now = {rule.id: rule.plugin.fingerprint for rule in self.box.plugins}
        changed = [each.id for each in self.record.plugins if now.get(each.id) != each.fingerprint]
        return "".join(f"; the plugin '{id_}' has changed since" for id_ in changed)

    def fresh(self) -> engine.Game:
        return self.box.blueprint(self.switches).start(self.switches)

    def at(self, checkpoint: Checkpoint) -> engine.Game:
        core = self.fresh()
        try:
            core.resume(checkpoint.position())
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise BadInput(
                f"{self.source}: is damaged: its position does not fit its scenario ({error!s:.80})"
            ) from None
        return core

    def play_out(self, core: engine.Game, start: Checkpoint) -> None:
        core.dice = dice = RecordedDice(self.journal.rolls[start.rolls :])
        game, doing = Game(self.box, core, None), "the start"
        try:
            core.proceed()
            for number, action in enumerate(self.journal.actions[start.actions :], start.actions + 1):
                doing = f"action {number}, '{action[:80]}'"
                interjections.play(game, action)
        except PluginError:  # once it is mended, the game goes on from where it stood
            raise
        except HexsideError as error:
            raise _Diverged(f"at {doing}: {error}") from None
        if dice.used < len(dice.rolls):
            raise _Diverged(f"roll {start.rolls + dice.used + 1} is left over")
        if core.digest() != self.record.latest.digest:
            raise _Diverged("its actions lead to another position than the one that was saved")

    def game(self, core: engine.Game) -> Game:
        seed = self.record.seed
        core.dice = dice_after(self.journal.rolls, seed)
        core.journal = self.journal
        return Game(self.box, core, seed)

    def resumed(self, checkpoint: Checkpoint, why: str) -> Game:
        game, journal = self.game(self.at(checkpoint)), self.journal
        told = "Play resumes at the start of the last segment, because the rules refuse what followed it"
        game.core.tell("resumed", NOBODY, f"{told}.", "")  # the cause may name a secret
        game.notice = f"{told}: {why}{self.changes}"
        mark = journal.mark(checkpoint.position())
        mark.resumed = True
        journal.checkpoints.append(mark)
        game.core.proceed()
        return game
