"""17.3: twice the allowance, far from the enemy."""

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Refusal
from hexside.engine.events import Modifier
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.articles import SeriesRule
from hexside.systems.panzer_grenadier.options.haste import aimed_at_pace
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.spotting import revealed, unseen


@mypyc_attr(allow_interpreted_subclasses=True)
class StrategicMovement(SeriesRule):
    id = "strategic-movement"
    title = "Strategic movement"
    summary = "A piece in good order may move twice as far, so long as no enemy is near it or can spot it."
    parameters = (
        Parameter("distance", "Hexes within which an enemy bars it", 3, most=20),
        Parameter("shift", "What opportunity fire gains, in columns or on the anti-tank roll", 1, most=4),
    )

    def watched(self, game: Battle, piece: Piece, hex_: int) -> bool:
        near, shown = self.number("distance"), revealed(game, piece.side, hex_)
        return any(
            game.grid.distance(enemy.hex, hex_) <= near or unseen(game, enemy.hex, hex_, shown) is None
            for enemy in game.exposed(1 - piece.side)
        )

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        if mover is None or mover.state != GOOD_ORDER:
            return Refusal("must be in good order for strategic movement", self.id)
        if mover.hex >= 0 and self.watched(game, mover, mover.hex):
            return Refusal("cannot start strategic movement near an enemy or in his sight", self.id)
        return None

    def paces(self, game: Battle, piece: Piece) -> list[Pace]:
        if self.refusal(game, piece, []):
            return []
        hint = (
            f"Twice the movement, unseen and over {self.number('distance')} hexes from the enemy; "
            f"no loading or unloading; opportunity fire +{self.number('shift')}."
        )
        return [Pace(self.id, self.title, hint, 0, False, 100, False)]

    def bars_step(self, game: Battle, march: March, here: int, there: int) -> Refusal | None:
        if march.at_pace(self.id) and self.watched(game, game.pieces[march.party[0]], there):
            return Refusal("cannot come near an enemy, or into his sight, by strategic movement", self.id)
        return None

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        if aimed_at_pace(game, attack, self.id):
            return [Modifier("target is in strategic movement", self.number("shift"), self.id)]
        return []
