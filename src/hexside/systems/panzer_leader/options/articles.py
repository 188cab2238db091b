"""Where the switches come from."""

from typing import ClassVar

from hexside.engine.errors import IllegalAction, unknown
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.pieces import Piece

BOTH_EDITIONS = ("panzer-leader", "panzerblitz")


class BookletRule(LeaderSwitch):
    systems: ClassVar[tuple[str, ...]] = ("panzer-leader",)
    article = "Optional and experimental rules (PL 19, 20)"
    author = "Avalon Hill"


class CompanyRule(LeaderSwitch):
    systems = BOTH_EDITIONS
    article = "Company Dice"
    author = "Unsigned"
    preset = "companies"
    page = "company-dice"


def named_piece(game: Battle, id_: str) -> Piece:
    """For reading a switch's own orders."""
    if id_ not in game.scenario.piece_index:
        raise IllegalAction(unknown("piece", id_, game.scenario.piece_ids))
    return game.pieces[game.scenario.piece_index[id_]]
