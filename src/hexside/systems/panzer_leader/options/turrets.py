"""PL 20.1."""

from hexside.systems.panzer_leader.options.articles import BookletRule
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March


class Turrets(BookletRule):
    id = "turreted-afv"
    title = "Turreted vehicles"
    summary = "A vehicle with a turret may fire and still move half its allowance, but not overrun."

    def prepare(self, game: Battle, march: March) -> None:
        piece = game.pieces[march.piece]
        if piece.fired and "TUR" in piece.kind.flags:
            march.allowance = piece.kind.movement // 2 * 2
            march.cite(self.id)
