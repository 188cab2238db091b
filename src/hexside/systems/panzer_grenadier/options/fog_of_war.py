"""17.6: the turn may end before everyone has acted."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier, net
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.articles import SeriesRule, is_on
from hexside.systems.panzer_grenadier.options.igo_ugo import IGoUGo
from hexside.systems.panzer_grenadier.rules.battle import PASSED, Battle

THROW = Throw("fog-of-war", 3)


@mypyc_attr(allow_interpreted_subclasses=True)
class FogOfWar(SeriesRule):
    id = "fog-of-war"
    title = "Fog of war"
    summary = "Once both sides have had three segments, three dice after each further one may end the turn."
    parameters = (
        Parameter("ends_on", "The roll of three dice that ends it", 16, least=3, most=18),
        Parameter("night", "What night adds to the roll", 2, most=6),
        Parameter("segments", "Segments that each side is sure of", 3, most=20),
    )

    def segment_ended(self, game: Battle) -> list[Procedure[Battle]]:
        acted = [side for side, how in game.segments if how != PASSED]
        sure, halves = self.number("segments"), is_on(game, IGoUGo.id)
        due = acted.count(acted[-1]) >= sure if halves else all(acted[:-1].count(s) >= sure for s in (0, 1))
        modifiers = [Modifier("night", self.number("night"), self.id)] if game.night else []
        return [FogRoll(self.number("ends_on"), modifiers, halves)] if due else []


class FogRoll(Deed[Battle]):
    uncertain: ClassVar[bool] = True

    def __init__(self, ends_on: int, modifiers: list[Modifier], halves: bool) -> None:
        super().__init__()
        self.ends_on = ends_on
        self.modifiers = modifiers
        self.halves = halves

    def ends(self, roll: int) -> bool:
        return roll + net(self.modifiers) >= self.ends_on

    def perform(self, game: Battle) -> None:
        what = f"the {game.side_name(game.segments[-1][0])} half" if self.halves else "the turn"
        roll = game.roll(THROW, "", f"The fog of war may end {what}")
        ends = self.ends(roll.total)
        luck = f"{roll.total + net(self.modifiers)} against {self.ends_on}"
        text = f"Fog of war, {luck}: {what} {'ends here' if ends else 'goes on'}."
        data = {"ends": ends, "changed": ends}
        game.tell("fog", NOBODY, text, FogOfWar.id, data, [roll], self.modifiers)
        if ends:
            game.cut_short()
