"""One attack in a position made for it: its odds, and what comes of the dice that a player has rolled."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from hexside import catalog
from hexside.api import Game
from hexside.board.grid import NO_HEX
from hexside.catalog import Furnish
from hexside.engine.decisions import Decision
from hexside.engine.dice import RecordedDice, Roll
from hexside.engine.errors import BadInput, IllegalAction, NeedsRoll
from hexside.engine.views import EventView, Forecast
from hexside.files.documents import Document
from hexside.referee.hearing import Referee
from hexside.referee.stagehand import Stagehand
from hexside.systems.calculating import Layout

_SOURCE = "calculator"
# What the made-up position adds to the log, and the player's own table does not.
_STAGING = ("activation", "move", "step", "segment", "spotted", "halt", "turn", "pass")


@dataclass
class WantedRoll:
    """`who` names the piece or the side that it is for, if any."""

    purpose: str
    count: int
    sides: int
    who: str
    shade: str


@dataclass
class WantedChoice:
    prompt: str
    options: dict[str, str]  # labels, by action


@dataclass
class Progress:
    """The attack as far as the answers take it. It is over if nothing is `wanted`."""

    game: Game
    events: list[EventView] = field(default_factory=list)
    wanted: WantedRoll | WantedChoice | None = None


class Staging(Referee):
    """A case that is no file. It must name none either, since it comes from a request."""

    def __init__(self, case: Document, furnish: Furnish | None = None) -> None:
        self.path = catalog.LIBRARY / _SOURCE
        self.system = catalog.system_of(case, _SOURCE)
        self.umpire = self.system.umpire
        self.stagehand = Stagehand(self.system, self.path, furnish)
        try:
            self.case, self.game = self.stagehand.set_up(case | {"orders": ["begin play"]}, _SOURCE)
        except BadInput as error:
            raise _as_refusal(str(error)) from None
        self.game.core.proceed()


def _as_refusal(message: str) -> IllegalAction:
    """A position that the rules forbid, such as too tall a stack, without its place in the case."""
    match = re.fullmatch(rf"(?:.*?{_SOURCE}: (?:\S+: )?)?(.*?)(?: \(((?:PL )?[\d.]+)\))?", message, re.DOTALL)
    assert match
    return IllegalAction(match[1], match[2] or "")


class Calculation(Staging):
    """Whatever the rules refuse raises IllegalAction."""

    def __init__(
        self, system: str, rules: Sequence[str], layout: Layout, furnish: Furnish | None = None
    ) -> None:
        named = [*layout.case.get("rules", []), *rules]
        super().__init__(layout.case | {"system": system, "rules": named}, furnish)
        self.layout, self.opening = layout, self.game.clone()

    def prepare(self) -> None:
        """Bring the game to where the attack is ordered."""
        layout = self.layout
        self._give(self.case.dice)
        for order in layout.lead_up:
            self._open(order)
            self.game.apply(order)
        missed = layout.interrupts and not (self.game.pending and self.game.pending.kind == layout.interrupts)
        self._open(layout.order)
        if missed:
            self._exact_forecasts(layout.order)  # as ordinary fire it is refused, with the reason
            raise IllegalAction("the rules allow no such fire at that target")
        if layout.adjust:
            layout.adjust(self.game.core)

    def forecasts(self) -> list[Forecast]:
        """As the table previews them, which bounds the work."""
        assert self.game.pending
        preview = self.game.display(self.game.pending.side).preview([], self.layout.order)
        if preview["refusal"]:
            raise IllegalAction(**preview["refusal"])
        return preview["forecasts"]

    def play(self, rolls: list[Roll], choices: Sequence[str]) -> Progress:
        game, told = self.game.clone(), len(self.game.journal.events)
        progress = Progress(game)
        try:
            progress.wanted = self._attack(game, rolls, list(choices))
        except NeedsRoll as needed:
            progress.wanted = self._whose(needed, rolls, choices)
        assert isinstance(game.core.dice, RecordedDice)
        if game.core.dice.used < len(rolls):
            raise BadInput(f"roll {game.core.dice.used + 1} is not one that this attack calls for")
        progress.events = [event.view() for event in game.journal.events[told:] if event.kind not in _STAGING]
        return progress

    def _attack(self, game: Game, rolls: list[Roll], choices: list[str]) -> WantedChoice | None:
        # Unlike given dice, these leave the game where it stood when they run out, with its log so far.
        game.core.dice = RecordedDice(rolls)
        game.apply(self.layout.order)
        while (pending := game.pending) and pending.aside:
            if not _is_the_players(pending):
                game.apply(pending.default or pending.passive or pending.actions[0])
            elif not choices:
                return _choice(game, pending)
            elif action := pending.find(choices.pop(0)):
                game.apply(action)
            else:
                raise BadInput(f"that is no answer to '{pending.prompt}'")
        if choices:
            raise BadInput("there are more choices than this attack calls for")
        return None

    def _whose(self, needed: NeedsRoll, rolls: list[Roll], choices: Sequence[str]) -> WantedRoll:
        """The journal says whom a roll was for, so it is tried out."""
        trial, made = self.game.clone(), len(self.game.journal.rolls)
        with suppress(NeedsRoll, BadInput):
            self._attack(trial, [*rolls, Roll(needed.purpose, "", [1] * needed.count)], list(choices))
        roll = trial.journal.rolls[-1] if len(trial.journal.rolls) > made else Roll("", "", [])
        sides = {side.id: side.name for side in self.game.scenario.sides}
        names = sides | {p["id"]: f"{sides[p['side']]} {p['name']}" for p in self.pieces()}
        who = "" if roll.shade == "dark" else names.get(roll.who, "")  # one side throws those for the other
        who = f"against {who}" if who and needed.purpose in self.layout.against else who
        return WantedRoll(needed.purpose, needed.count, needed.sides, who, roll.shade)


def _is_the_players(pending: Decision) -> bool:
    """Further shots, and where to flee, depend on his own map."""
    return pending.kind not in ("opportunity", "join") and all(a.hex == NO_HEX for a in pending.actions)


def _choice(game: Game, pending: Decision) -> WantedChoice:
    labels = {b["order"]: b["label"] for b in game.display(pending.side).offers([], [])["buttons"]}
    return WantedChoice(pending.prompt, {str(a): labels.get(str(a), str(a)) for a in pending.actions})
