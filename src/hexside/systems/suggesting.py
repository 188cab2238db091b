"""What the systems share in writing a computer player's small answers down as a person's orders."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import IllegalAction
from hexside.engine.game import Game
from hexside.engine.script import Task
from hexside.players.player import Player, Seat
from hexside.systems.showing import tidy

Expand = Callable[[Game, list[str]], list[Task]]


@dataclass
class Phrase:
    """An order in its parts: `move`, `inf-1 lt-1`, `to 0605`, by way of `0504`, `by forced-march`."""

    verb: str
    who: list[str] = field(default_factory=list)
    aim: str = ""
    via: list[str] = field(default_factory=list)
    manner: str = ""

    def __str__(self) -> str:
        via = ["via", *self.via] if self.via else []
        return " ".join(filter(None, [self.verb, *self.who, self.aim, *via, self.manner]))


class DryRun:
    """A player answers in a rehearsal of the side's picture, where nothing is rolled and no enemy reacts."""

    def __init__(self, picture: Game, player: Player, expand: Expand) -> None:
        assert picture.pending is not None
        self.picture = picture
        self.first = picture.pending
        self.game = picture.rehearsal()
        self._player = player
        self._expand = expand
        self._ordered: list[str] = []

    @property
    def pending(self) -> Decision | None:
        """The side's own decision, if it still has the say."""
        pending = self.game.pending
        return pending if pending and pending.side == self.first.side else None

    @property
    def kind(self) -> str:
        return self.pending.kind if self.pending else ""

    def ask(self) -> Action:
        """The player's answer, not yet carried out."""
        seat = Seat(self.game)
        if not self._ordered:
            text = self._player.answer(seat)
            tasks = [] if seat.decision.find(text) else self._expand(seat.picture, tidy(seat.picture, [text]))
            self._ordered = [action for task in tasks for action in task.actions] or [text]
        text = self._ordered.pop(0)
        action = seat.decision.find(text)
        if action is None:
            raise self.game.objection(text)
        return action

    def take(self) -> Action:
        action = self.ask()
        self.game.take(action)
        return action

    def all_of_a_kind(self) -> list[str]:
        """The answers to the first question and to those like it that follow, as in a set-up."""
        answers = []
        while self.kind == self.first.kind:
            answers.append(self.take().text)
        return answers

    def actions_of(self, phrases: list[Phrase]) -> list[str] | None:
        """What the orders come to, or None if they are refused."""
        try:
            tasks = self._expand(self.picture, [str(phrase) for phrase in phrases])
        except IllegalAction:
            return None
        return [action for task in tasks for action in task.actions]

    def shortened(self, phrases: list[Phrase]) -> list[str]:
        """The same orders without needless waypoints, and as one where pieces do the same."""
        meant = self.actions_of(phrases)

        def shorten(start: int, end: int, phrase: Phrase) -> bool:
            same = self.actions_of([*phrases[:start], phrase, *phrases[end:]]) == meant
            if same:
                phrases[start:end] = [phrase]
            return same

        phrases = phrases.copy()
        for n in reversed(range(len(phrases))):
            if phrases[n].via and not shorten(n, n + 1, replace(phrases[n], via=[])):
                for hex_ in phrases[n].via:
                    shorten(n, n + 1, replace(phrases[n], via=[h for h in phrases[n].via if h != hex_]))
            for other in phrases[n + 1 : n + 2]:
                if other.who and replace(other, who=phrases[n].who) == phrases[n]:
                    shorten(n, n + 2, replace(other, who=phrases[n].who + other.who))
        return [str(phrase) for phrase in phrases]


class Way:
    """The hexes that a party has entered since the last order that was written for it."""

    def __init__(self, who: list[str], manner: str = "") -> None:
        self.who = who
        self.manner = manner
        self.hexes: list[str] = []

    def so_far(self) -> list[Phrase]:
        hexes, self.hexes = self.hexes, []
        return [Phrase("move", self.who, f"to {hexes[-1]}", hexes[:-1], self.manner)] if hexes else []

    def ending(self, verb: str, aim: str = "") -> Phrase:
        """An order that takes in the way there, such as to leave the map."""
        hexes, self.hexes = self.hexes, []
        return Phrase(verb, self.who, aim, hexes, self.manner)
