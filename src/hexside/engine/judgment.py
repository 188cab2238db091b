"""The end of a game whose victory is left to the players: one side names the result, and the other agrees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.engine.events import counted, listed
from hexside.engine.procedures import Procedure
from hexside.engine.victory import UNDECIDED, Outcome, outcome_for, standings

if TYPE_CHECKING:
    from hexside.engine.game import Game

JUDGMENT: Final = "judgment"
_MOST_PROPOSALS: Final = 6  # so that the game ends
_AGREE: Final = Action("agree")
_DEFER: Final = Action("defer")
_DISAGREE: Final = Action("disagree")


def awards(game: Game) -> dict[str, Outcome]:
    """The results that can be named, by the action that names each."""
    judgment = game.scenario.judgment
    assert judgment is not None
    found = {
        f"award {side.id} {grade}".strip(): outcome_for(side, grade)
        for side in game.scenario.sides
        for grade in judgment.grades or [""]
    }
    found["award draw"] = outcome_for(None, "")
    return found


def facts(game: Game) -> list[str]:
    """What printed victory conditions usually ask about."""
    scenario, lines = game.scenario, standings(game)
    assert scenario.judgment is not None
    noun = scenario.judgment.noun
    for side in (0, 1):
        told = [f"lost {counted(game.steps_lost(side), noun)}"]
        if game.steps_exited(side):
            told.append(f"taken {counted(game.steps_exited(side), noun)} off the map")
        lines.append(f"The {game.side_name(side)} side has {' and '.join(told)}.")
    for side in (0, 1):
        held = []
        for name, hexes in _landmarks(game):
            own = len([hex_ for hex_ in hexes if game.controller(hex_) == side])
            if own:
                held.append(name if own == len(hexes) else f"{name} ({own} of {len(hexes)} hexes)")
        if held:
            lines.append(f"The {game.side_name(side)} side controls {listed(held)}.")
    return lines


def _landmarks(game: Game) -> list[tuple[str, list[int]]]:
    """The named places, and the towns and bridges that lie in none."""
    ground = game.scenario.map
    found = [(place.name, place.hexes) for place in ground.places]
    named = {hex_ for place in ground.places for hex_ in place.hexes}
    for hex_ in range(game.grid.size):
        if hex_ not in named and (ground.is_bridge(hex_) or ground.terrain[hex_] == "town"):
            what = "bridge" if ground.is_bridge(hex_) else "town"
            found.append((f"the {what} at {game.grid.names[hex_]}", [hex_]))
    return found


class Judging(Procedure["Game"]):
    """A side may leave the result to the other, as the computer does. If both do, it stays undecided."""

    def __init__(self, side: int = 0, proposal: str = "", proposals: int = 0, deferred: bool = False) -> None:
        super().__init__()
        self.side = side
        self.proposal = proposal  # the other side's action
        self.proposals = proposals
        self.deferred = deferred  # by the other side

    def copy(self) -> Judging:
        return Judging(self.side, self.proposal, self.proposals, self.deferred)

    def advance(self, game: Game) -> Decision | None:
        results, other = awards(game), game.side_name(1 - self.side)
        actions = [Action("award", text) for text in results if text != self.proposal]
        if self.proposal:
            prompt = f"The {other} side judges the result to be: {results[self.proposal].text}. Do you agree?"
            actions = actions if self.proposals < _MOST_PROPOSALS else [_DISAGREE]
        else:
            left = f"The {other} side leaves it to you" if self.deferred else "The last turn is over"
            prompt = f"{left}. Judge the result by the victory conditions."
        passive = _AGREE if self.proposal else _DEFER
        decision = game.ask(self.side, JUDGMENT, prompt, actions, passive)
        decision.default = passive
        return decision

    def choose(self, game: Game, action: Action) -> None:
        result = awards(game).get(self.proposal if action.verb == "agree" else action.text)
        deed = "leaves the result to the other" if action.verb == "defer" else f"{action.verb}s"
        if action.verb == "award" and result is not None:
            deed = f"judges the result to be: {result.text}"
        game.tell(JUDGMENT, self.side, f"The {game.side_name(self.side)} side {deed}.", "")
        if self.deferred or action.verb in ("agree", "disagree"):
            self.done = True
            why = "did not judge it" if self.deferred else "did not agree"
            game.conclude(
                Outcome(None, UNDECIDED, f"Undecided: the players {why}")
                if result is None
                else Outcome(result.winner, result.grade, f"{result.text}, by the players' judgment"),
                facts(game),
            )
        elif result is None:
            self.deferred = True
        else:
            self.proposal, self.proposals = action.text, self.proposals + 1
        self.side = 1 - self.side


def open_judgment(game: Game) -> None:
    game.tell(JUDGMENT, NOBODY, "The result is for the players to judge.", "", detail=facts(game))
    game.stack.append(Judging())
