"""PL 15.1 and 22.21: minefields attack."""

from typing import Final

from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.attacks import MINES, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import CLEARING, Piece


def spared(piece: Piece, hex_: int) -> bool:
    """PL 16.1."""
    return piece.task == CLEARING and piece.site == hex_


def mine_attack(piece: Piece, hex_: int) -> Attack:
    return Attack(MINES, 1 - piece.side, hex_, [piece.index], [])


class MinesStep(Step):
    def applies(self, game: Battle) -> bool:
        return game.duties and bool(game.minefields)

    def opening(self, game: Battle) -> list[Procedure[Battle]]:
        return [
            Strike(mine_attack(piece, hex_))
            for hex_ in sorted(game.minefields)
            for piece in game.outside(hex_, 1 - game.acting)
            if not piece.braved and not spared(piece, hex_)
        ]


MINES_STEP: Final = MinesStep(steps.MINES, "")
