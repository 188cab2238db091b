"""What every scenario has, whatever its game system. Shared between games, never changed."""

from __future__ import annotations

from typing import Final

from hexside.board.map import Map
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.reminders import Reminder
from hexside.engine.victory import Judgment, Objective, Verdict

MOST_PIECES: Final = 1000


class Side:
    def __init__(self, id_: str, name: str, colour: str, briefing: str) -> None:
        self.id = id_
        self.name = name
        self.colour = colour
        self.briefing = briefing


class Scenario:
    """Within the engine a side is its index in `sides`, and a piece its index in `piece_ids`."""

    def __init__(
        self,
        id_: str,
        system: str,
        title: str,
        summary: str,
        briefing: str,
        date: str,
        turns: int,
        map_: Map,
        sides: list[Side],
        piece_ids: list[str],
        objectives: list[Objective],
        verdicts: list[Verdict],
        judgment: Judgment | None,
        reminders: list[Reminder],
    ) -> None:
        self.id = id_
        self.system = system
        self.title = title
        self.summary = summary
        self.briefing = briefing
        self.date = date
        self.turns = turns
        self.map = map_
        self.sides = sides
        self.side_ids = [side.id for side in sides]
        self.piece_ids = piece_ids
        self.piece_index = {piece: index for index, piece in enumerate(piece_ids)}
        self.counters = len(piece_ids)
        self.objectives = objectives
        self.verdicts = verdicts
        self.judgment = judgment
        self.reminders = reminders
        self._hex_actions: dict[str, list[Action | None]] = {}

    def with_pieces(self, ids: list[str]) -> Scenario:
        """A copy for a game to which these pieces have been added."""
        piece_ids = self.piece_ids + ids
        if len(piece_ids) > MOST_PIECES or len(set(piece_ids)) < len(piece_ids):
            raise ValueError("too many pieces, or two with one id")
        return Scenario(
            self.id,
            self.system,
            self.title,
            self.summary,
            self.briefing,
            self.date,
            self.turns,
            self.map,
            self.sides,
            piece_ids,
            self.objectives,
            self.verdicts,
            self.judgment,
            self.reminders,
        )

    def hex_action(self, verb: str, hex_: int) -> Action:
        """Each is made once, and all games share it."""
        made = self._hex_actions.get(verb)
        if made is None:
            made = self._hex_actions[verb] = [None] * self.map.grid.size
        action = made[hex_]
        if action is None:
            action = made[hex_] = Action(verb, f"{verb} {self.map.grid.names[hex_]}", NOBODY, hex_)
        return action
