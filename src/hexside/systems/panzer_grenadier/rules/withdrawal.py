"""12.12: the moving pieces in an assault hex recover, stay or leave, and the enemy may get a free shot."""

from __future__ import annotations

from typing import Final

from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import movement, recovery
from hexside.systems.panzer_grenadier.rules.assault import OneSidedRound
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.flight import ways_out
from hexside.systems.panzer_grenadier.rules.moving import MUST_RECOVER
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    LEAVING,
    MOVING,
    NO_ROLE,
    STAYING,
    Piece,
)

GO: Final = Action("go")
HEMMED_IN: Final = Refusal("has no hex to leave by", "12.12")


def cannot_leave(game: Battle, piece: Piece) -> Refusal | None:
    if piece.state == DEMORALIZED:
        return MUST_RECOVER
    if piece.kind.movement == 0:
        return movement.IMMOBILE
    if piece.ferrying:
        return movement.FERRYING
    ways = ways_out(game, piece, piece.hex)
    threats = movement.wariness(game, piece)
    refusals = [movement.obstacle(game, piece, piece.hex, there, threats) for there in ways]
    return HEMMED_IN if not ways else None if None in refusals else refusals[0]


class Withdrawal(Procedure[Battle]):
    def __init__(self, side: int, hex_: int) -> None:
        super().__init__()
        self.side = side
        self.hex = hex_

    def copy(self) -> Withdrawal:
        return Withdrawal(self.side, self.hex)

    def _undecided(self, game: Battle) -> list[Piece]:
        return [p for p in game.at(self.hex, self.side) if p.role == MOVING and not p.aboard]

    def advance(self, game: Battle) -> Decision | None:
        undecided = self._undecided(game)
        actions = [action for piece in undecided for action in recovery.attempts(game, piece)]
        actions += [piece_action("leave", piece) for piece in undecided if cannot_leave(game, piece) is None]
        owing = any(piece.state == DEMORALIZED for piece in undecided)
        prompt = f"Who tries to recover in {game.place_name(self.hex)}, and who leaves it?"
        return game.ask(
            self.side, "withdraw", prompt, actions, None if owing else GO, [p.index for p in undecided]
        )

    def choose(self, game: Battle, action: Action) -> None:
        if action.verb == "recover":
            recovery.begin(game, action)
        elif action.verb == "leave":
            game.pieces[action.piece].role = LEAVING
        else:
            self.done = True
            for piece in self._undecided(game):
                piece.role = STAYING if game.riders(piece) else NO_ROLE
            self._offer_free_shot(game)

    def _offer_free_shot(self, game: Battle) -> None:
        present = game.at(self.hex, self.side)
        leaving = [piece.index for piece in present if piece.role == LEAVING]
        units = [piece for piece in present if piece.kind.combat]
        if units and all(unit.index in leaving or unit.carrier in leaving for unit in units):
            shot = Attack(
                ASSAULT, 1 - self.side, [p.index for p in game.at(self.hex, 1 - self.side)], self.hex
            )
            shot.targets = leaving
            shot.free_shot = True
            game.run([OneSidedRound(shot)])

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb == "go":
            return IllegalAction("each demoralized piece in the hex must first try to recover", "12.13")
        if action.verb == "pick":
            return IllegalAction(
                f"first settle who leaves {game.place_name(self.hex)} and who stays", "12.12"
            )
        if action.piece == NOBODY or game.pieces[action.piece] not in self._undecided(game):
            return None
        piece = game.pieces[action.piece]
        if action.verb == "recover":
            return recovery.objection(game, action)
        refused = cannot_leave(game, piece) if action.verb == "leave" else None
        return None if refused is None else refused.error(piece.name)
