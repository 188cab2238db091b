"""PL 14: close assault."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action, Refusal
from hexside.systems.panzer_leader.rules import aiming, engineers, targets
from hexside.systems.panzer_leader.rules.aiming import AttackStep, Way
from hexside.systems.panzer_leader.rules.attacks import ASSAULT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.ground import CLIFF
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.steps import ASSAULTS
from hexside.systems.panzer_leader.rules.strength import gun_strength
from hexside.systems.panzer_leader.rules.units import CAVALRY, Gun

CANNOT: Final = Refusal("cannot close assault", "PL 14.1")
NOT_ADJACENT: Final = Refusal("is not next to that hex", "PL 14.1")
RODE_TOO_FAR: Final = Refusal("has moved more than one hex", "PL 14.1")
CAME_TOO_FAR: Final = Refusal("has moved more than one hex", "PL 22.20")
ELSEWHERE: Final = Refusal("may assault only the hex that its vehicle overran", "PL 19.4")
CLIFF_BETWEEN: Final = Refusal("cannot assault across a cliff", "PL 14.2")
BESIEGED: Final = Refusal("cannot close assault while the enemy is in its fortification's hex", "PL 15.3")
UNESCORTED: Final = Refusal("assaults only from a hex that other infantry assaults from", "PL 14.5")
AT_SEA: Final = Refusal("cannot be close assaulted at sea", "PL 14.2")
WHOLE: Final = Refusal("cannot be singled out: the whole stack defends", "PL 14.3")
ONCE: Final = Refusal("can be close assaulted only once in a segment", "PL 14.3")


def unready(game: Battle, piece: Piece) -> Refusal | None:
    refusal = aiming.unready(game, piece) if piece.kind.assaults else CANNOT
    if refusal is not None:
        return refusal
    if piece.hexes_moved > 1 and (game.blitz or piece.kind.mobility == CAVALRY):
        return CAME_TOO_FAR if game.blitz else RODE_TOO_FAR
    return BESIEGED if piece.inside and game.occupies(1 - piece.side, piece.hex) else None


class CloseAssault(Way):
    def firers(self, game: Battle, side: int) -> list[Piece]:
        return [piece for piece in game.actors() if unready(game, piece) is None]

    def reach(self, piece: Piece) -> int:
        return 1

    def hexes(self, game: Battle, side: int) -> list[int]:
        return game.held(1 - side)

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        return [sorted([piece.index for piece in targets.counters(game, hex_, 1 - side)])]

    def target_refusal(self, game: Battle, attack: Attack) -> Refusal | None:
        if not attack.targets:
            return AT_SEA if game.ground.sea[attack.hex] else targets.NOTHING_THERE
        if attack.targets not in self.groups(game, attack.side, attack.hex):
            return WHOLE
        return ONCE if attack.hex in game.attacked else None

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        if (
            piece.hex != NO_HEX
            and piece.kind.assaults
            and game.grid.distance(piece.hex, hex_) > self.reach(piece)
        ):
            return NOT_ADJACENT
        if piece.storms not in (NO_HEX, hex_):
            return ELSEWHERE
        return unready(game, piece) or (CLIFF_BETWEEN if game.ground.side(piece.hex, hex_) & CLIFF else None)

    def gun_refusal(self, game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
        piece = game.pieces[gun.piece]
        if "CAs" in piece.kind.flags:
            others = [game.pieces[other.piece] for other in attack.guns]
            if not any(o.hex == piece.hex and o.kind.infantry and "CA" in o.kind.flags for o in others):
                return UNESCORTED
        return None if gun_strength(game, ASSAULT, gun, attack.hex, False) else aiming.TOO_WEAK


CLOSE_ASSAULT: Final = CloseAssault(ASSAULT)


class AssaultStep(AttackStep):
    def actions(self, game: Battle) -> list[Action]:
        return super().actions(game) + engineers.actions(game)

    def take(self, game: Battle, action: Action) -> None:
        if action.verb == "attack":
            super().take(game, action)
        else:
            engineers.take(game, action)


ASSAULT_STEP: Final = AssaultStep(
    ASSAULTS, "infantry that has not fired may attack an adjacent hex.", CLOSE_ASSAULT
)
