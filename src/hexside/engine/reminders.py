"""A scenario's special rules that the players must keep themselves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexside.engine.decisions import NOBODY
from hexside.engine.events import listed
from hexside.engine.procedures import Deed
from hexside.engine.views import ReminderView

if TYPE_CHECKING:
    from hexside.engine.game import Game
    from hexside.engine.scenario import Scenario


class Reminder:
    """Turn 0 is the set-up, and no `turns` means every turn. `side` is NOBODY if it is for both."""

    def __init__(self, text: str, turns: list[int], side: int) -> None:
        self.text = text
        self.turns = turns
        self.side = side

    def falls_on(self, turn: int) -> bool:
        return turn in self.turns if self.turns else turn > 0

    def when(self) -> str:
        turns = [turn for turn in self.turns if turn]
        run = len(turns) > 2 and turns[-1] - turns[0] == len(turns) - 1
        numbers = f"{turns[0]} to {turns[-1]}" if run else listed([str(turn) for turn in turns])
        parts = ["set-up"] if 0 in self.turns else []
        parts += [f"turn{'s' if len(turns) > 1 else ''} {numbers}"] if turns else []
        return " and ".join(parts) or "every turn"


def reminder_views(game: Game, side: int) -> list[ReminderView]:
    return [
        {
            "when": each.when().capitalize(),
            "text": each.text,
            "due": not game.outcome and each.falls_on(game.turn),
        }
        for each in game.scenario.reminders
        if each.side in (NOBODY, side)
    ]


class Reminding(Deed["Game"]):
    def perform(self, game: Game) -> None:
        for each in game.scenario.reminders:
            if each.falls_on(game.turn):
                game.tell("reminder", each.side, f"Reminder: {each.text}", "", secret=each.side != NOBODY)


def reminders_in_words(scenario: Scenario) -> list[str]:
    lines = []
    for each in scenario.reminders:
        whose = "" if each.side == NOBODY else f", {scenario.sides[each.side].name} side"
        lines.append(f"{each.when().capitalize()}{whose}: {each.text}")
    return lines
