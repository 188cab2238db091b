"""What rules cases need of Panzer Grenadier beyond play."""

import re
from typing import Any

from hexside.engine.decisions import Action
from hexside.engine.errors import IllegalAction, unknown
from hexside.engine.game import Game
from hexside.engine.procedures import Procedure
from hexside.engine.views import Forecast
from hexside.files.cases import CaseFile
from hexside.files.documents import Document
from hexside.systems.panzer_grenadier.calculator import GrenadierCalculator
from hexside.systems.panzer_grenadier.display.forecasts import forecasts
from hexside.systems.panzer_grenadier.printer import GrenadierPrinter
from hexside.systems.panzer_grenadier.rules.attacks import morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.strike import Strike
from hexside.systems.panzer_grenadier.schema import cases

EVENT_KINDS = """
    activation afresh aircraft ammunition appear arrival attack burst charge-broken clear command
    consolidation crossing deploy dig edge exit first-fire fog friendly-fire half halt house-rule
    initiative isolation judgment leader leaders load loss mines morale move neighbours pass recovery
    reminder resignation resumed round sight smoke smoke-removal spotter stack-roll step strike
    tank-leader turn umpire unload verdict works wreck
""".split()  # noqa: SIM905


def as_battle(game: Game) -> Battle:
    assert isinstance(game, Battle)
    return game


class GrenadierUmpire:
    case_file: type[CaseFile] = cases.GrenadierCase
    reactions: tuple[str, ...] = ("fire", "shoot")
    event_kinds: tuple[str, ...] = tuple(EVENT_KINDS)
    marks: tuple[str, ...] = (
        "acted",
        "dug-in",
        "digging",
        "spotted",
        "crossing",
        "opportunity",
        "hidden",
        "isolated",
        "turned",
    )
    adjacency_rule = "2.2"
    calculator = GrenadierCalculator()
    printer = GrenadierPrinter()

    def scenario_of(self, case: Any, source: str) -> Document:
        return cases.scenario_of(case, source)

    def lay_out(self, game: Game, case: Any, source: str) -> None:
        cases.lay_out(as_battle(game), case, source)

    def side_of(self, game: Game, order: str) -> int | None:
        """That of the first piece, increment or aircraft that the order names."""
        battle = as_battle(game)
        owners = {piece.id: piece.side for piece in battle.pieces}
        owners |= {increment.id: side for side in (0, 1) for increment in battle.force(side).artillery}
        owners |= {sortie.id: side for side in (0, 1) for sortie in battle.force(side).support.sorties}
        return next((owners[word] for word in order.replace(";", " ").split() if word in owners), None)

    def passing(self, game: Game, order: str) -> Action | None:
        """An activation ends when an order names none of its pieces."""
        pending = game.pending
        if pending is None or pending.kind != "act":
            return None
        if self.side_of(game, order) is None and order not in ("next turn", "end segment"):
            return None
        named = {game.scenario.piece_ids[index] for index in pending.pieces}
        return None if named & set(order.replace(";", " ").split()) else pending.passive

    def ruling(self, game: Game, order: str) -> Procedure[Any] | None:
        """`check PIECES at M2` is a morale check that no attack caused."""
        if order.split()[0] != "check":
            return None
        battle = as_battle(game)
        match = re.fullmatch(r"check (.+?)(?: at m([12]?))?", order)
        if not match or "at" in match[1].split():
            raise IllegalAction("write 'check PIECES at M', 'M1' or 'M2'")
        for id_ in match[1].split():
            if id_ not in game.scenario.piece_index:
                raise IllegalAction(unknown("piece", id_, game.scenario.piece_ids))
        pieces = battle.each([game.scenario.piece_index[id_] for id_ in match[1].split()])
        if len({(piece.hex, piece.side) for piece in pieces}) > 1 or pieces[0].hex < 0:
            raise IllegalAction("the pieces of one check must be of one side, in one hex of the map", "14.1")
        return Strike(morale_check(battle, pieces, int(match[2] or 0)), None)

    def forecasts(self, game: Game, procedure: Procedure[Any]) -> list[Forecast]:
        return forecasts(as_battle(game), procedure, most=None)
