"""Trying on a copy of the game what a blow may leave behind, with the steps that play takes."""

from __future__ import annotations

from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.shooting import Shot
from hexside.systems.panzer_grenadier.rules.strike import Strike, aftermath


class _Supposed(Strike):
    def land(self, game: Battle) -> None:
        """Riders get off when their transport is harmed, if there is room at that moment (5.6)."""
        blow = self.blow
        for conditions in [*blow.jolts, tuple(blow.conditions)]:
            blow.conditions = list(conditions)
            self._commit(game, None)


def landed(game: Battle, blow: Blow) -> Battle:
    """A copy of the game in which the pieces are as the blow has them."""
    after = game.rehearsal(True)
    after.stack = []
    _Supposed(blow.copy(), None).land(after)
    return after


def follow_up(game: Battle, attack: Attack, blow: Blow) -> Attack | None:
    """Play the switches' aftermath in a game that `landed` gave, with the usual answer to each question.

    Returns the next shot, if they lead to one.
    """
    game.run(aftermath(game, attack, blow))
    game.proceed()
    while game.pending is not None:
        game.apply(game.pending.default or game.pending.actions[0])
    for skipped in game.skipped or []:
        procedure = skipped.procedure
        if isinstance(procedure, Shot):
            return procedure.attack
    return None
