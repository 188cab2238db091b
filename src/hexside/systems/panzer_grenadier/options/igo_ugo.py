"""Laskas's rule 3: each side plays its whole half of the turn."""

from mypy_extensions import mypyc_attr

from hexside.engine.procedures import Procedure, TurnOrder
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.rules.activation import Segment
from hexside.systems.panzer_grenadier.rules.battle import ACTED, Battle


class Halves(TurnOrder[Battle]):
    """A side's half ends when it passes, has nothing left, or is cut short."""

    def next_segment(self, game: Battle) -> Procedure[Battle] | None:
        ended = sum(how != ACTED for _, how in game.segments)
        if ended == 2:
            return None
        side = game.first if ended == 0 else 1 - game.first
        if not game.segments or game.segments[-1][1] != ACTED:
            game.tell("half", side, f"The {game.side_name(side)} half of the turn begins.", IGoUGo.id)
        return Segment(side)


@mypyc_attr(allow_interpreted_subclasses=True)
class IGoUGo(LaskasRule):
    id = "laskas-igo-ugo"
    title = "I go, you go"
    summary = (
        "The side with the initiative takes action segments until it is done, and then the other side does."
    )

    def turn_order(self) -> TurnOrder[Battle]:
        return Halves()
