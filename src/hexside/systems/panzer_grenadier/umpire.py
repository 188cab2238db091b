"""What rules cases need of Panzer Grenadier beyond play."""

import re
from typing import Any

from hexside.engine.errors import BadInput, IllegalAction, unknown
from hexside.engine.game import Game
from hexside.engine.procedures import Procedure
from hexside.engine.views import Forecast
from hexside.files.cases import CaseFile
from hexside.files.documents import Document
from hexside.systems.panzer_grenadier.display.forecasts import forecasts
from hexside.systems.panzer_grenadier.rules.attacks import morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.strike import Strike
from hexside.systems.panzer_grenadier.schema import cases

# Every kind of event, so that a case which misspells one under `no_events` does not pass for that.
EVENT_KINDS = """
    activation afresh aircraft ammunition appear arrival attack burst charge-broken clear command
    consolidation crossing deploy dig edge exit first-fire fog friendly-fire half halt initiative
    isolation leader leaders load loss mines morale move neighbours pass recovery resumed round sight smoke
    smoke-removal spotter stack-roll step strike tank-leader turn unload verdict works wreck
""".split()  # noqa: SIM905


def as_battle(game: Game) -> Battle:
    assert isinstance(game, Battle)
    return game


class GrenadierUmpire:
    case_file: type[CaseFile] = cases.GrenadierCase
    reactions: tuple[str, ...] = ("fire", "shoot")

    def scenario_of(self, case: Any, source: str) -> Document:
        return cases.scenario_of(case, source)

    def lay_out(self, game: Game, case: Any, source: str) -> None:
        for number, step in enumerate(case.orders, 1):
            for kind in [unwanted["kind"] for unwanted in step.no_events if "kind" in unwanted]:
                if kind not in EVENT_KINDS:
                    problem = unknown("kind of event", str(kind), EVENT_KINDS)
                    raise BadInput(f"{source}: orders[{number}].no_events: {problem}")
        cases.lay_out(as_battle(game), case, source)

    def side_of(self, game: Game, order: str) -> int | None:
        """That of the first piece, increment or aircraft that the order names."""
        battle = as_battle(game)
        owners = {piece.id: piece.side for piece in battle.pieces}
        owners |= {increment.id: side for side in (0, 1) for increment in battle.force(side).artillery}
        owners |= {sortie.id: side for side in (0, 1) for sortie in battle.force(side).support.sorties}
        return next((owners[word] for word in order.replace(";", " ").split() if word in owners), None)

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
