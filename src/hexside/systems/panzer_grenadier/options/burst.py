"""Laskas's rule 10: the burst on target."""

from mypy_extensions import mypyc_attr

from hexside.engine.dice import Throw
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.articles import LaskasRule
from hexside.systems.panzer_grenadier.options.halting import Halt
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, Attack, AttackStage
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.shooting import FireAgain

_BURST = "burst"


@mypyc_attr(allow_interpreted_subclasses=True)
class Burst(LaskasRule):
    id = "laskas-burst"
    title = "Burst on target"
    summary = (
        "An anti-tank shot whose two dice both show 3 or more may be repeated at the same target, "
        "and stops it if it is moving."
    )
    parameters = (Parameter("least", "What each of the two dice must show", 3, least=2, most=6),)

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        aim = blow.aim
        if aim.kind != ANTI_TANK or not aim.by_units or blow.cursor or min(faces) < self.number("least"):
            return
        blow.notes[_BURST] = 1
        assert aim.table is not None
        if aim.table.read(0, 2 * throw.sides + aim.roll_modifier).losses:  # else it could never hurt
            blow.encore = self.id

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        if _BURST not in blow.notes or not game.pieces[attack.targets[0]].steps:
            return []
        steps: list[Procedure[Battle]] = (
            [Halt("under a burst on target", self.id)] if attack.opportunity else []
        )
        return [Announcement(attack), *steps, FireAgain(attack)] if blow.encore else steps


class Announcement(AttackStage):
    def perform(self, game: Battle) -> None:
        firer, target = game.pieces[self.attack.firers[0]], game.pieces[self.attack.targets[0]]
        text = f"{game.named(firer)} has a burst on {target.name}."
        game.tell("burst", firer.side, text, Burst.id, {"pieces": [firer.id]})
