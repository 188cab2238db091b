"""Victory conditions: objectives that are met or not, and the verdicts that follow from them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hexside.board.paths import BARRED, cheapest
from hexside.engine.errors import BadInput
from hexside.engine.views import ObjectiveView, OutcomeView

if TYPE_CHECKING:
    from hexside.engine.game import Game
    from hexside.engine.scenario import Scenario, Side

UNDECIDED: Final = "undecided"


class Objective:
    """Something that `side` tries for. It is met once `progress` reaches `goal`."""

    def __init__(self, id_: str, side: int, text: str, goal: int, hexes: list[int]) -> None:
        self.id = id_
        self.side = side
        self.text = text
        self.goal = goal
        self.hexes = hexes

    def progress(self, game: Game) -> int:
        raise NotImplementedError

    def met(self, game: Game) -> bool:
        return self.progress(game) >= self.goal

    def standing(self, game: Game) -> str:
        progress = self.progress(game)
        return (
            f"{progress} of {self.goal}" if 0 <= progress <= self.goal else f"{progress}, needs {self.goal}"
        )

    @property
    def flagged(self) -> bool:
        """Whether the table shows who controls its hexes."""
        return isinstance(self, Control)

    def view(self, game: Game) -> ObjectiveView:
        return {
            "id": self.id,
            "side": game.scenario.side_ids[self.side],
            "text": self.text,
            "standing": self.standing(game),
            "met": self.met(game),
            "hexes": [game.grid.names[hex_] for hex_ in self.hexes],
        }


class Control(Objective):
    def progress(self, game: Game) -> int:
        return len([hex_ for hex_ in self.hexes if game.controller(hex_) == self.side])


class Presence(Objective):
    """Steps that the side has in the `hexes`."""

    def progress(self, game: Game) -> int:
        return sum([game.steps_in(self.side, hex_) for hex_ in self.hexes])


class Losses(Objective):
    """Steps that the enemy has lost."""

    def progress(self, game: Game) -> int:
        return game.steps_lost(1 - self.side)


class LossLead(Objective):
    """Steps that the enemy has lost beyond the side's own."""

    def progress(self, game: Game) -> int:
        return game.steps_lost(1 - self.side) - game.steps_lost(self.side)


class Exits(Objective):
    def progress(self, game: Game) -> int:
        return game.steps_exited(self.side)


class OpenRoad(Objective):
    """Some road between the two `hexes` is free of the enemy."""

    def progress(self, game: Game) -> int:
        start, end = self.hexes[0], self.hexes[1]
        ground = game.scenario.map

        def along_road(a: int, b: int) -> int:
            return 1 if b in ground.road_links[a] and not game.blocks_road(1 - self.side, b) else BARRED

        if game.blocks_road(1 - self.side, start):
            return 0
        return 1 if end in cheapest(ground.grid, {start: 0}, along_road).cost else 0

    def standing(self, game: Game) -> str:
        return "now clear" if self.met(game) else "now cut"


class Outcome:
    """How a game ended. `winner` is a side, or None for a draw; `grade` is "major", say, or empty.

    If the players were to judge the result and did not, there is no winner and the grade is "undecided".
    """

    def __init__(self, winner: str | None, grade: str, text: str) -> None:
        self.winner = winner
        self.grade = grade
        self.text = text

    def view(self) -> OutcomeView:
        return {"winner": self.winner, "grade": self.grade, "text": self.text}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.view() == other.view()

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"<Outcome {self.text}>"


def outcome_for(winner: Side | None, grade: str) -> Outcome:
    if winner is None:
        return Outcome(None, grade, "Draw")
    return Outcome(winner.id, grade, " ".join([word for word in (winner.name, grade, "victory") if word]))


class Verdict:
    """An outcome that holds when all of `met` are met and none of `unmet` is."""

    def __init__(self, outcome: Outcome, met: list[Objective], unmet: list[Objective]) -> None:
        self.outcome = outcome
        self.met = met
        self.unmet = unmet

    def holds(self, game: Game) -> bool:
        return all(o.met(game) for o in self.met) and not any(o.met(game) for o in self.unmet)


class Judgment:
    """Victory conditions that are left to the players. `noun` is what the system counts losses in.

    The scenario's own objectives and verdicts then only guide the computer, and these are the ones to show.
    """

    def __init__(self, text: str, grades: list[str], objectives: list[Objective], noun: str) -> None:
        self.text = text
        self.grades = grades
        self.objectives = objectives
        self.noun = noun


def stated_objectives(scenario: Scenario) -> list[Objective]:
    return scenario.objectives if scenario.judgment is None else scenario.judgment.objectives


def refuse_judged(scenario: Scenario, who: str) -> None:
    """For whatever needs a result from games that no person plays."""
    if scenario.judgment is not None:
        raise BadInput(
            f"{who} cannot tell who wins '{scenario.title}', since its victory is left to the players' "
            "judgment; give a copy of it objectives and verdicts in place of `judged`"
        )


def standings(game: Game) -> list[str]:
    return [
        f"{o.text}: {'met' if o.met(game) else 'not met'} ({o.standing(game)})"
        for o in stated_objectives(game.scenario)
    ]


def leading(game: Game) -> Outcome:
    """What can be said of the result if the game ended now."""
    return (
        judge(game)
        if game.scenario.judgment is None
        else Outcome(None, UNDECIDED, "for the players to judge")
    )


def judge(game: Game) -> Outcome:
    """The first verdict that holds, or a draw."""
    for verdict in game.scenario.verdicts:
        if verdict.holds(game):
            return verdict.outcome
    return Outcome(None, "", "Draw")


def verdicts_in_words(scenario: Scenario) -> list[str]:
    """In their order, since the first that holds is the result."""
    if scenario.judgment is not None:
        paragraphs = [" ".join(each.split()) for each in scenario.judgment.text.split("\n\n")]
        return [*[each for each in paragraphs if each], "The players judge the result after the last turn."]
    lines: list[str] = []
    for verdict in scenario.verdicts:
        if not verdict.met and not verdict.unmet:
            return [*lines, f"Otherwise: {verdict.outcome.text}."]
        needed = (
            f" if {' and '.join([_mid_sentence(o.text, scenario) for o in verdict.met])}"
            if verdict.met
            else ""
        )
        barring = (
            f", unless {' or '.join([_mid_sentence(o.text, scenario) for o in verdict.unmet])}"
            if verdict.unmet
            else ""
        )
        lines.append(f"{verdict.outcome.text}{needed}{barring}.")
    return [*lines, "Otherwise: a draw."]


def _mid_sentence(text: str, scenario: Scenario) -> str:
    """Names keep their capital, and so does a word such as HQ."""
    names = [side.name for side in scenario.sides] + [place.name for place in scenario.map.places]
    named = any(text.startswith(name) for name in names) or text[1:2].isupper()
    return text if named else text[:1].lower() + text[1:]
