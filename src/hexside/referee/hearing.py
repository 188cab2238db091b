"""Playing a case's orders with its dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.api import Game
from hexside.catalog import Furnish
from hexside.catalog.provenance import provenance_of
from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.engine.dice import GivenDice
from hexside.engine.errors import BadInput, IllegalAction, NeedsRoll, unknown
from hexside.engine.events import listed
from hexside.engine.procedures import Procedure
from hexside.engine.views import EventView, Forecast, PieceView, RefusalView
from hexside.files.cases import CaseFile, GivenRolls, Step
from hexside.files.documents import Document, read_toml
from hexside.files.maps import one_hex
from hexside.referee.expectations import disappointments
from hexside.referee.stagehand import Stagehand
from hexside.systems.showing import tidy


@dataclass
class Ruling:
    """What came of one order. `misses` lists the case's expectations that were not met."""

    order: str
    events: list[EventView] = field(default_factory=list)
    refusal: RefusalView | None = None
    forecasts: list[Forecast] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)


@dataclass
class Hearing:
    title: str
    rulings: list[Ruling]
    pieces: list[PieceView]
    expectations: int  # how many of the orders have any
    figures: str


def hear(path: Path, furnish: Furnish | None = None) -> Hearing:
    referee = Referee(path, furnish=furnish)
    rulings = [referee.hear(number) for number in range(len(referee.steps))]
    expectations = sum(step.expects for step in referee.steps)
    return Hearing(referee.case.title, rulings, referee.pieces(), expectations, referee.figures)


def stage(path: Path) -> Game:
    """The case's position before its first order, with no dice."""
    game = Referee(path).start
    game.core.proceed()
    return game


def _cure(error: NeedsRoll, given: list[str]) -> str:
    if error.purpose in given:
        return "those given are used up, so add one to their list"
    cure = f"add it under [dice], as in {error.purpose} = [{error.count * 3 + 1}]"
    close = get_close_matches(error.purpose, given, 1, 0.8)
    return f"{cure}; is '{close[0]}' misspelt?" if close else cure


def _merged(document: Document, changes: Document) -> Document:
    """Tables are changed key by key; anything else is replaced."""
    return document | {
        key: _merged(document[key], value)
        if isinstance(value, dict) and isinstance(document.get(key), dict)
        else value
        for key, value in changes.items()
    }


class Referee:
    """`rules` and `settings` are added to the case's own."""

    def __init__(
        self,
        path: Path,
        rules: Sequence[str] = (),
        settings: Mapping[str, str] | None = None,
        furnish: Furnish | None = None,
    ) -> None:
        self.path = path
        self.document = read_toml(path)
        default = {"system": CaseFile.model_fields["system"].default}
        self.system = catalog.system_of(default | self.document, str(path))
        self.umpire = self.system.umpire
        self.stagehand = Stagehand(self.system, path, furnish, rules, settings or {})
        self.case, self.start = self.as_written = self.stagehand.set_up(self.document, str(path))
        self.steps = self.case.orders
        self.game = self.start.clone()
        self._give(self.case.dice)

    @property
    def figures(self) -> str:
        """Says so if the units or charts are the user's own."""
        whose = provenance_of(self.start.box)
        return whose.text if whose.own else ""

    def _tidy(self, order: str) -> str:
        return "; ".join(tidy(self.game.core, [order]))

    def _start_over(self, step: Step) -> None:
        supposed = _merged(self.document, step.suppose) | {"orders": [step.order]}
        self.case, self.start = (
            self.stagehand.set_up(supposed, "suppose") if step.suppose else self.as_written
        )
        self.game = self.start.clone()
        changes = f", with changes to {listed(list(step.suppose))}" if step.suppose else ""
        self.game.core.tell("afresh", NOBODY, f"From the case's position again{changes}.", "")
        self._give(self.case.dice)

    @property
    def _queues(self) -> GivenRolls:
        dice = self.game.core.dice
        assert isinstance(dice, GivenDice)
        return dice.queues

    def _give(self, rolls: GivenRolls) -> None:
        """These come before any that are waiting."""
        for purpose, given in rolls.items():
            self._queues[purpose] = given + self._queues.get(purpose, [])

    def pieces(self) -> list[PieceView]:
        """Each as its own side sees it, so that secrets show."""
        return [p for side in self.game.sides for p in self.game.view(side)["pieces"] if p["side"] == side]

    @contextmanager
    def _at(self, number: int) -> Iterator[Step]:
        """A mistake is reported with the order that it came up in."""
        step = self.steps[number]
        where = f"{self.path}: orders[{number + 1}], '{step.order}'"
        try:
            yield step
        except NeedsRoll as error:
            raise BadInput(f"{where}: {error}; {_cure(error, [*self.case.dice, *step.dice])}") from None
        except BadInput as error:
            raise BadInput(f"{where}: {error}") from None

    def hear(self, number: int) -> Ruling:
        """Play the order with this index."""
        following = [step.order for step in self.steps[number + 1 : number + 2] if not step.starts_over]
        with self._at(number) as step:
            return self._rule_on(step, self._tidy("".join(following)))

    def foresee(self, number: int) -> list[Forecast]:
        """The exact chances of the order with this index, which is not played. It must have some."""
        with self._at(number) as step:
            if step.starts_over:
                self._start_over(step)
            self._give(step.dice)
            if self.game.pending is None and self.game.outcome is None:
                self.game.core.proceed()
            try:
                found = self._foresee(self._tidy(step.order))
            except IllegalAction as error:
                cited = f" ({error.rule})" if error.rule else ""
                raise BadInput(f"refused, so it has no odds: {error.reason}{cited}") from None
            if not found:
                raise BadInput("leads to no attack, morale check, recovery or crossing, so it has no odds")
            return found

    def _foresee(self, order: str) -> list[Forecast]:
        if order in ("begin play", "end segment") or self._question(order.split()):
            return []
        procedure = self._open(order)
        if procedure is not None:
            return self.umpire.forecasts(self.game.core, procedure)
        return self._exact_forecasts(order)

    def _exact_forecasts(self, order: str) -> list[Forecast]:
        """As a preview has them, but with no bound on the work."""
        pending = self.game.pending
        if pending is None or pending.kind == "floor":
            return []
        picture = self.game.core.seen_by(self.game.sides.index(pending.side))
        rehearsal, actions = picture.rehearsal(forecasting=True), [order]
        if pending.find(order) is None:
            actions = [
                a for task in self.system.expand(picture, tidy(self.game.core, [order])) for a in task.actions
            ]
        with suppress(NeedsRoll):  # an answer in the middle of an attack, such as who takes a loss
            for action in actions:
                rehearsal.play(action)
        return [
            f for each in rehearsal.skipped or [] for f in self.umpire.forecasts(each.game, each.procedure)
        ]

    def _rule_on(self, step: Step, following: str) -> Ruling:
        told = 0 if step.starts_over else len(self.game.journal.events)
        if step.starts_over:
            self._start_over(step)
        waiting = self._queues.copy()
        self._give(step.dice)
        ruling, order = Ruling(step.order), self._tidy(step.order)
        if self.game.pending is None and self.game.outcome is None:
            self.game.core.proceed()
        before = self.game.clone()
        try:
            self._carry_out(order, ruling, bool(step.chances))
        except IllegalAction as error:
            self.game = before
            ruling.refusal = {"reason": error.reason, "rule": error.rule}
        while (pending := self.game.pending) and pending.aside and not self._answers(pending, following):
            self.game.apply(pending.default or pending.passive or pending.actions[0])
        ruling.events = [event.view() for event in self.game.journal.events[told:]]
        ruling.misses = disappointments(
            step, ruling.refusal, ruling.events, ruling.forecasts, self.game, self.pieces()
        )
        if not (pending and pending.aside):  # else the order is not over, and may yet need its dice
            self._take_back_dice(step, waiting, ruling)
        return ruling

    def _take_back_dice(self, step: Step, waiting: GivenRolls, ruling: Ruling) -> None:
        """An order's dice are for it alone. A roll that it was expected to make and did not is a miss."""
        for purpose in step.dice:
            spare = len(self._queues[purpose]) - len(waiting.get(purpose, []))
            if spare > 0:
                unused, self._queues[purpose] = self._queues[purpose][:spare], self._queues[purpose][spare:]
                if step.expects and ruling.refusal is None:
                    ruling.misses.append(
                        f"expected the {purpose} dice {unused} to be rolled, but they were not"
                    )

    def _answers(self, pending: Decision, order: str) -> bool:
        """Whether the order is meant for an interruption. If not, that gets its usual answer."""
        verbs = {action.verb for action in pending.actions}
        verbs |= set(self.umpire.reactions) if pending.kind == "opportunity" else set()
        side = self.umpire.side_of(self.game.core, order)
        ahead = [action for script in self.game.scripts for action in script.current]
        where = order.rpartition(" ")[2]
        if pending.kind == "opportunity" and (f"step {where}" in ahead or f"unload {where}" in ahead):
            return False  # the shot is for a hex that the mover has yet to enter
        return order.partition(" ")[0] in verbs and side in (None, self.game.sides.index(pending.side))

    def _open(self, order: str) -> Procedure[Any] | None:
        """What an order of the referee's own sets going. For any other, its side is given the floor."""
        game = self.game
        if game.pending is None:
            raise IllegalAction("the game is over")
        procedure = self.umpire.ruling(game.core, order)
        if procedure is None:
            self._give_the_floor(order)
            if game.pending and game.pending.kind == "floor" and game.pending.find(order) is None:
                raise self._names_nobody(order)
        return procedure

    def _carry_out(self, order: str, ruling: Ruling, exactly: bool) -> None:
        game = self.game
        if order == "end segment":
            self._pass_on(order)
        if order in ("begin play", "end segment") or self._question(order.split()):
            return
        procedure = self._open(order)
        if procedure is not None:
            ruling.forecasts = self.umpire.forecasts(game.core, procedure)
            game.core.run([procedure])
            game.core.proceed()
            return
        pending = game.pending
        if exactly:
            ruling.forecasts = self._exact_forecasts(order)
        elif pending is not None and pending.kind != "floor":
            ruling.forecasts = game.display(pending.side).preview([], order)["forecasts"]
        game.apply(order)

    def _names_nobody(self, order: str) -> IllegalAction:
        name = next(iter(order.replace(";", " ").split()[1:]), "")
        if name[:1].isalpha() and name not in self.game.core.grid.by_name:
            return IllegalAction(unknown("piece", name, self.game.scenario.piece_ids))
        return IllegalAction(f"'{order[:80]}' names no piece, and no activation is under way")

    def _give_the_floor(self, order: str) -> None:
        """End what the order is no part of, and hand a segment to the order's side."""
        game = self.game
        side = self.umpire.side_of(game.core, order)
        self._pass_on(order)
        if self.case.sequence:
            return
        if side is not None and game.pending and game.pending.kind == "floor":
            game.apply(f"segment {game.sides[side]}")
            if game.pending and game.pending.kind == "floor":
                raise self._nothing_left(side, order)
            self._pass_on(order)
        elif (
            order == "next turn"
            and isinstance(dice := game.core.dice, GivenDice)
            and not dice.queues.get("initiative")
        ):
            dice.give("initiative", [6, 1, 1, 6])  # the order of play is free, so any roll will do

    def _pass_on(self, order: str) -> None:
        """No farther than the end of the segment."""
        game, rests = self.game, self.game.core.rests
        while game.core.rests == rests and (answer := self.umpire.passing(game.core, order)):
            game.apply(answer)

    def _nothing_left(self, side: int, order: str) -> IllegalAction:
        """The side had nobody to activate. Ask the rules all the same, for their reason."""
        picture = self.game.core.seen_by(side)
        picture.stack = [picture.rules.sequence.segment(side)]
        picture.pending = Decision(
            self.game.sides[side], "segment", "The side has nothing left to do.", [Action("pass")]
        )
        try:
            self.game.box.system.expand(picture, tidy(self.game.core, [order]))
        except IllegalAction as error:
            return error
        return IllegalAction("the side has nothing left to activate this turn", "3.13")

    def _question(self, words: list[str]) -> bool:
        """Answer `see HEX HEX` or `neighbours HEX`."""
        core = self.game.core
        if words[:1] == ["see"] and len(words) == 3:
            line = self.game.display(None).sight_line(words[1], words[2])
            core.tell(
                "sight", NOBODY, f"From {words[1]} to {words[2]}. {line['text']}", line["rule"], dict(line)
            )
        elif words[:1] == ["neighbours"] and len(words) == 2:
            names = sorted(
                core.grid.names[h] for h in core.grid.neighbours[one_hex(core.grid, words[1], "hex")]
            )
            text = f"{words[1]} touches {listed(names)}."
            core.tell("neighbours", NOBODY, text, self.umpire.adjacency_rule, {"hexes": names})
        else:
            return False
        return True
