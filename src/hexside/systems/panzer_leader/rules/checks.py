"""A roll of one die that a unit passes at or under a number."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.dice import Throw
from hexside.engine.procedures import Deed
from hexside.systems.panzer_leader.rules.battle import Battle


@mypyc_attr(allow_interpreted_subclasses=True)
class Check(Deed[Battle]):
    """`doing` reads on from the piece's name; `outcomes` say what passing and failing mean."""

    uncertain: ClassVar[bool] = True

    def __init__(
        self, piece: int, purpose: str, rule: str, needed: int, doing: str, outcomes: tuple[str, str]
    ) -> None:
        super().__init__()
        self.piece = piece
        self.purpose = purpose
        self.rule = rule
        self.needed = needed
        self.doing = doing
        self.outcomes = outcomes

    def due(self, game: Battle) -> bool:
        """Whether it is still to be made."""
        return True

    def settle(self, game: Battle, passed: bool) -> None:
        raise NotImplementedError

    def perform(self, game: Battle) -> None:
        if not self.due(game):
            return
        piece = game.pieces[self.piece]
        roll = game.roll(Throw(self.purpose, 1), piece.id, f"{game.named(piece)} {self.doing}")
        passed = roll.total <= self.needed
        news = self.outcomes[0] if passed else self.outcomes[1]
        text = f"{game.named(piece)} {self.doing}, {roll.total} against {self.needed}: {news}."
        data = {"pieces": [piece.id], "needed": self.needed, "passed": passed}
        game.tell(self.purpose, piece.side, text, self.rule, data, [roll])
        self.settle(game, passed)


@mypyc_attr(allow_interpreted_subclasses=True)
class StepCheck(Check):
    """One that ends the move under way if it fails."""

    def due(self, game: Battle) -> bool:
        return game.march is not None and not game.march.over

    def settle(self, game: Battle, passed: bool) -> None:
        if game.march is not None and not passed:
            game.march.over = True
