"""Laskas's rule 4a: one opportunity shot a turn, at no cost to the unit's own half."""

from mypy_extensions import mypyc_attr

from hexside.engine.events import Modifier
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.options.igo_ugo import IGoUGo
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import Piece


def _shots(piece: Piece) -> int:
    return piece.direct_shots + piece.anti_tank_shots


@mypyc_attr(allow_interpreted_subclasses=True)
class CheapOpportunityFire(LaskasRule):
    id = "laskas-opportunity-fire"
    title = "Cheap opportunity fire"
    summary = "Each unit may fire once in the enemy's half of the turn, and still moves or fires in its own."
    needs = (IGoUGo.id,)

    def ready(self, game: Battle, piece: Piece, ready: bool) -> bool:
        return True

    def opportunity_shots(self, game: Battle, unit: Piece, anti_tank: bool, left: int) -> int:
        return 1 - _shots(unit)

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        units = [] if attack.defending or attack.free_shot else attack.units(game)
        twice = any(unit.acted if attack.opportunity else _shots(unit) for unit in units)
        return [self._both_halves] if twice else []

    def explain_move(self, game: Battle, march: March) -> list[Modifier]:
        mover = game.pieces[march.party[0]]
        return [self._both_halves] if _shots(mover) and not mover.kind.leader else []

    @property
    def _both_halves(self) -> Modifier:
        return Modifier("acts in both halves of the turn", 0, self.id)
