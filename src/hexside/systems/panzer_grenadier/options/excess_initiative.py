"""17.2: the initiative winner keeps one opening segment for later."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.events import counted
from hexside.engine.procedures import Procedure, TurnOrder
from hexside.engine.switches import Proposal
from hexside.engine.views import View
from hexside.systems.panzer_grenadier.options.advice import tempo
from hexside.systems.panzer_grenadier.options.articles import SeriesRule
from hexside.systems.panzer_grenadier.rules.activation import Segment
from hexside.systems.panzer_grenadier.rules.battle import ACTED, Battle
from hexside.systems.panzer_grenadier.rules.hooks import OrderForm
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.sequence import Alternation

_KEPT = "kept"
_TWICE = "twice"  # the number of the segment that another of the same side follows


@mypyc_attr(allow_interpreted_subclasses=True)
class ExcessInitiative(SeriesRule):
    id = "excess-initiative"
    title = "Excess initiative"
    summary = "The initiative winner may keep one opening segment, and later take two segments in a row."
    excludes = ("laskas-igo-ugo",)
    stage = 1  # he chooses after any checks that open the turn
    orders = (OrderForm("spend", "spend segment", 0),)
    takes_segment = False

    def turn_order(self) -> TurnOrder[Battle]:
        return WithKeptSegment()

    def turn_started(self, game: Battle) -> list[Procedure[Battle]]:
        return [Keeping()]

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        game.slot(self.id).clear()
        return []

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        kept = mover is None and side == game.first and game.slot(self.id).get(_KEPT)
        opened = len(game.segments) >= game.opening or any(how != ACTED for _, how in game.segments)
        if kept and opened:
            return [Action(self.id, "spend segment")]
        return []

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        return Refusal("only a side that has kept a segment spends it, after its opening ones", self.id)

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        hint = "This segment and the next are both yours."
        return [
            Proposal(a.text, "Spend the kept segment", hint, [], tempo.worth_of_spending(game, side))
            for a in self.offers(game, side, None)
        ]

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        game.slots[self.id] = {_TWICE: len(game.segments) + 1}
        text = f"The {game.side_name(game.first)} side spends its kept segment, to take two in a row."
        game.tell("initiative", game.first, text, self.id, {"spent": True})
        return []

    def mark(self, game: Battle, view: View) -> None:
        if game.slot(self.id).get(_KEPT):
            view["sides"][game.first]["facts"].append({"label": "Segments kept", "value": "1"})


class WithKeptSegment(Alternation):
    def next_segment(self, game: Battle) -> Procedure[Battle] | None:
        if game.slot(ExcessInitiative.id).get(_TWICE) == len(game.segments) and game.segments[-1][1] == ACTED:
            return Segment(game.first)
        return super().next_segment(game)


class Keeping(Procedure[Battle]):
    def copy(self) -> Keeping:
        return Keeping()

    def advance(self, game: Battle) -> Decision:
        prompt = f"You open with {counted(game.opening, 'segment')}. Keep one for later in the turn?"
        one, none = Action("keep", "keep one"), Action("keep", "keep none")
        decision = game.ask(game.first, "keep", prompt, [one], none)
        decision.default = one if tempo.worth_keeping(game) else none
        return decision

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        if action.last_word == "one":
            game.opening -= 1
            game.slot(ExcessInitiative.id)[_KEPT] = True
            text = f"The {game.side_name(game.first)} side keeps one of its opening segments for later."
            game.tell("initiative", game.first, text, ExcessInitiative.id, {"segments": game.opening})
