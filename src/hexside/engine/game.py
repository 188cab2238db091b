"""A game in progress: the loop that runs procedures from one decision to the next."""

from __future__ import annotations

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Final, Self, TypeVar

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.engine.dice import Dice, Roll, Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.events import EVERYONE, Event, Modifier
from hexside.engine.facts import whole
from hexside.engine.journal import Journal
from hexside.engine.judgment import open_judgment
from hexside.engine.procedures import Procedure, SequenceOfPlay, Skipped, TurnOrder
from hexside.engine.reminders import Reminding
from hexside.engine.scenario import Scenario
from hexside.engine.switches import Slot, Switch, defines
from hexside.engine.victory import Outcome, judge, standings

SET_UP: Final = "set-up"
BETWEEN_TURNS: Final = "between turns"
ACTION: Final = "action"
OVER: Final = "over"
PHASES: Final = (SET_UP, BETWEEN_TURNS, ACTION, OVER)
NO_DICE: Final = Dice()
G = TypeVar("G", bound="Game")


class RuleSet:
    """A system's sequence of play with the switches that are on, each listed under the hooks it defines."""

    def __init__(self, sequence: SequenceOfPlay[Any], switches: list[Switch[Any]]) -> None:
        self.sequence = sequence
        self.switches = switches
        self.order: TurnOrder[Any] = sequence.turn_order()
        for switch in switches:
            self.order = switch.turn_order() or self.order
        self.set_up = self.defining("set_up")
        self.turn_started = self.defining("turn_started")
        self.turn_ended = self.defining("turn_ended")
        self.conceal = self.defining("conceal")
        self.notes = self.defining("notes")
        self.mark = self.defining("mark")
        self.foresee = self.defining("foresee")
        self.advice = self.defining("advice")

    def defining(self, hook: str) -> list[Switch[Any]]:
        return [switch for switch in self.switches if defines(switch, Switch, hook)]


class Game:
    """Each system subclasses this with its pieces. Between segments the stack is empty."""

    def __init__(self, scenario: Scenario, rules: RuleSet) -> None:
        self.scenario = scenario
        self.grid = scenario.map.grid
        self.rules = rules
        self.dice: Dice = NO_DICE
        self.journal: Journal | None = None
        self.turn = 0
        self.phase: str = SET_UP
        self.slots: dict[str, Slot] = {}
        self.stack: list[Procedure[Any]] = []
        self.pending: Decision | None = None
        self.outcome: Outcome | None = None
        self.rests = 0  # how often the stack has been empty; orders lapse when this moves on
        self.surprises = 0  # how often a mover has come upon a secret; his orders then lapse too
        self.events: list[Event] = []  # since the last action
        self.skipped: list[Skipped] | None = None  # a list while orders are being rehearsed
        self.forecasting = False  # odds are kept: of what a rehearsal skips, or of each attack in play
        self.lull = False  # in the picture of a side that waits: `between_acts` of the game itself

    # What a system supplies.

    def twin(self) -> Self:
        """A new game with copies of the system's own state."""
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        """The system's state as plain data, in the game's own terms."""
        raise NotImplementedError

    def arrange(self, position: dict[str, Any]) -> None:
        """Take up the state that `describe` gave."""
        raise NotImplementedError

    def conceal(self, side: int) -> None:
        """Erase what `side` may not know. NOBODY is a spectator."""
        raise NotImplementedError

    def between_acts(self) -> bool:
        """Whether no move or attack is under way, so that the pending decision can be asked afresh."""
        return False

    def controller(self, hex_: int) -> int:
        raise NotImplementedError

    def blocks_road(self, side: int, hex_: int) -> bool:
        raise NotImplementedError

    def steps_lost(self, side: int) -> int:
        raise NotImplementedError

    def steps_in(self, side: int, hex_: int) -> int:
        raise NotImplementedError

    def steps_exited(self, side: int) -> int:
        raise NotImplementedError

    # What the rules use.

    def run(self, procedures: Sequence[Procedure[Any]]) -> None:
        """Have these run next, in this order."""
        if self.skipped is not None:
            if self.forecasting:
                self.skipped += [Skipped(p, self.clone()) for p in procedures if p.uncertain]
            procedures = [p for p in procedures if not p.uncertain]
        for index in range(len(procedures) - 1, -1, -1):
            self.stack.append(procedures[index])

    def roll(self, throw: Throw, who: str, about: str = "", secret: bool = False) -> Roll:
        """`about` tells a person with real dice what he rolls for. Nobody is asked for a `secret` roll."""
        self.dice.foretell(about, secret)
        roll = Roll(throw.purpose, who, self.dice.faces(throw, who), throw.shade)
        if self.journal is not None:
            self.journal.roll_column.append(roll)
        return roll

    def tell(
        self,
        kind: str,
        side: int,
        text: str,
        rule: str,
        data: dict[str, Any] | None = None,
        rolls: list[Roll] | None = None,
        modifiers: list[Modifier] | None = None,
        detail: list[str] | None = None,
        secret: bool = False,
    ) -> None:
        side_id = "" if side == NOBODY else self.scenario.side_ids[side]
        audience = side_id if secret else EVERYONE
        event = Event(
            kind,
            self.turn,
            side_id,
            text,
            rule,
            rolls or [],
            modifiers or [],
            detail or [],
            data or {},
            audience,
        )
        self.events.append(event)
        if self.journal is not None:
            self.journal.event_column.append(event)

    def slot(self, switch: str) -> Slot:
        slot = self.slots.get(switch)
        return self.slots.setdefault(switch, {}) if slot is None else slot

    def side_name(self, side: int) -> str:
        return self.scenario.sides[side].name

    def hex_action(self, verb: str, hex_: int) -> Action:
        return self.scenario.hex_action(verb, hex_)

    def ask(
        self,
        side: int,
        kind: str,
        prompt: str,
        actions: list[Action],
        passive: Action | None = None,
        pieces: list[int] | None = None,
    ) -> Decision:
        """A decision that belongs to the side's orders. `passive` is added to the actions."""
        actions = actions if passive is None else [*actions, passive]
        return Decision(self.scenario.side_ids[side], kind, prompt, actions, passive, pieces)

    def ask_aside(
        self, side: int, kind: str, prompt: str, actions: list[Action], pieces: list[int]
    ) -> Decision:
        """A decision that interrupts the side's orders. Its first action is the usual answer."""
        return Decision(self.scenario.side_ids[side], kind, prompt, actions, None, pieces, True, actions[0])

    # What players use.

    def proceed(self) -> None:
        """Run to the next decision or to the end. A rehearsal stops at the end of its segment."""
        self.pending = None
        stack = self.stack
        while self.pending is None and self.outcome is None:
            if not stack:
                if self.skipped is not None:
                    return
                self._next_phase()
            elif stack[-1].done:
                stack.pop()
            else:
                self.pending = stack[-1].advance(self)

    def apply(self, action: Action) -> list[Event]:
        """Carry out one of the pending decision's actions."""
        legal = self.pending.find(action.text) if self.pending else None
        if legal is None:
            raise self.objection(action.text)
        return self.take(legal)

    def take(self, legal: Action) -> list[Event]:
        """The same for an action that `pending.find` has returned."""
        self.events = []
        if self.journal is not None:
            self.journal.action_column.append(legal.text)
        self.stack[-1].choose(self, legal)
        self.proceed()
        return self.events

    def play(self, notation: str) -> list[Event]:
        return self.apply(Action("", notation))

    def objection(self, notation: str) -> IllegalAction:
        """Why `notation` is not a legal action now."""
        if self.pending is None:
            return IllegalAction("the game is over" if self.outcome else "the activation is over")
        words = notation.split() or [""]
        pieces = [self.scenario.piece_index[w] for w in words[1:] if w in self.scenario.piece_index]
        hexes = [self.grid.by_name[w] for w in words[1:] if w in self.grid.by_name]
        pieces += [NOBODY, NOBODY]
        action = Action(words[0], notation, pieces[0], hexes[0] if hexes else NO_HEX, pieces[1])
        picture = self.seen_by(self.scenario.side_ids.index(self.pending.side))
        objection = picture.stack[-1].objection(picture, action)
        if objection is not None:
            return objection
        examples = ", ".join([f"'{a.text}'" for a in self.pending.actions[:3]])
        return IllegalAction(
            f"'{notation[:80]}' is not possible now. {self.pending.prompt} Legal actions include {examples}."
        )

    def clone(self) -> Self:
        """An independent game in the same position, with the same dice to come and no journal."""
        game = self.furnish(self.twin())
        game.dice = self.dice.copy()
        return game

    def snapshot(self, spare: Game | None) -> Game:
        """A copy of which only `position` is asked. A system may build it out of a `spare` earlier one."""
        return self.furnish(self.twin())

    def furnish(self, game: G) -> G:
        """Give a twin the engine's part of the state."""
        game.turn = self.turn
        game.phase = self.phase
        game.slots = {switch: slot.copy() for switch, slot in self.slots.items()}
        game.stack = [procedure.copy() for procedure in self.stack if not procedure.done]
        game.pending = self.pending
        game.outcome = self.outcome
        game.rests = self.rests
        game.surprises = self.surprises
        return game

    def seen_by(self, side: int) -> Self:
        """A side's own picture of the game: a clone without the enemy's secrets, and without dice."""
        game = self.furnish(self.twin())
        game.conceal(side)
        for switch in self.rules.conceal:
            switch.conceal(game, side)
        pending = self.pending
        if pending is not None and (side == NOBODY or pending.side != self.scenario.side_ids[side]):
            game.stack = []
            game.lull = self.between_acts()
            game.pending = Decision(pending.side, "waiting", "", [])
        return game

    def rehearsal(self, forecasting: bool = False) -> Self:
        """A clone in which orders can be tried out: nothing is rolled and the enemy does not react."""
        game = self.furnish(self.twin())
        game.skipped = []
        game.forecasting = forecasting
        return game

    def position(self) -> dict[str, Any]:
        position = self.describe()
        position["turn"] = self.turn
        position["phase"] = self.phase
        position["switches"] = {switch: slot.copy() for switch, slot in self.slots.items() if slot}
        return position

    def resume(self, position: dict[str, Any]) -> None:
        """Take up a position that was saved between segments."""
        self.turn = whole(position["turn"], "turn", self.scenario.turns)
        self.phase = PHASES[PHASES.index(position["phase"])]
        self.slots = {switch: dict(slot) for switch, slot in position["switches"].items()}
        self.arrange(position)

    def digest(self) -> str:
        position = self.position()
        position["to act"] = self.pending.side if self.pending else None
        return sha256(json.dumps(position, sort_keys=True).encode()).hexdigest()[:32]

    def _next_phase(self) -> None:
        self.rests += 1
        if self.journal is not None:
            self.journal.rest(self, self.phase == BETWEEN_TURNS)
        rules = self.rules
        if self.phase == ACTION:
            segment = rules.order.next_segment(self)
            if segment is not None:
                self.stack.append(segment)
                return
            self.phase = BETWEEN_TURNS
            self.run([p for switch in rules.turn_ended for p in switch.turn_ended(self)])
            self.run(rules.sequence.close_turn(self))
        elif self.phase == SET_UP:
            self.phase = BETWEEN_TURNS
            self.run([p for switch in rules.set_up for p in switch.set_up(self)])
            self.run(self._reminding() + rules.sequence.set_up(self))
        elif self.turn < self.scenario.turns:
            self.turn += 1
            self.phase = ACTION
            opening = rules.sequence.open_turn(self) + self._reminding()
            self.run(opening + [p for switch in rules.turn_started for p in switch.turn_started(self)])
        elif self.scenario.judgment is None:
            self.conclude(judge(self), standings(self))
        else:
            open_judgment(self)

    def _reminding(self) -> list[Procedure[Any]]:
        return [Reminding()] if self.scenario.reminders else []

    def conclude(self, outcome: Outcome, detail: list[str]) -> None:
        self.phase, self.outcome = OVER, outcome
        self.tell("verdict", NOBODY, f"{outcome.text}.", "", dict(outcome.view()), detail=detail)
