"""What a switch inflicts on a piece beside a table's result. A blow settles it, so it is in the odds."""

from __future__ import annotations

from hexside.engine.dice import Throw
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, condition, state_of, steps_of

# By switch, what its `brief` has noted of a piece.
Facts = tuple[tuple[str, tuple[int, ...]], ...]


class Penalty:
    """One of three things, and never changed.

    With `check`, a morale check with that added to the roll. With `throw`, a roll whose total leads to the
    penalties in `by_roll`. Otherwise `steps` are lost, and the piece's morale state falls to `state`.
    """

    def __init__(
        self,
        rule: str,
        state: int = GOOD_ORDER,
        steps: int = 0,
        check: int = NO_CHECK,
        throw: Throw | None = None,
        by_roll: dict[int, list[Penalty]] | None = None,
    ) -> None:
        self.rule = rule
        self.state = state
        self.steps = steps
        self.check = check
        self.throw = throw
        self.by_roll: dict[int, list[Penalty]] = by_roll or {}
        dice = "" if throw is None else f"{throw.count}d{throw.sides}"
        leads_to = [(total, [each.identity for each in then]) for total, then in self.by_roll.items()]
        self.identity: str = f"{state} {steps} {check} {dice} {leads_to}"

    def worsens(self, held: int) -> int:
        return condition(steps_of(held) - self.steps, max(state_of(held), self.state))
