"""14.4: recovery, and what follows when a demoralized piece fails."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.engine.decisions import NOBODY, Action, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.events import Modifier, net
from hexside.engine.procedures import Deed
from hexside.systems.panzer_grenadier.rules import hiding, kommissars
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.casualties import MopUp, eliminate, remove, set_condition
from hexside.systems.panzer_grenadier.rules.command import steadies
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched
from hexside.systems.panzer_grenadier.rules.flight import Flight, cut_down, ways_out
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    GOOD_ORDER,
    HELPING,
    LEAVING,
    MOVING,
    NO_ROLE,
    STATES,
    Piece,
    condition,
)
from hexside.systems.panzer_grenadier.rules.threats import Threats

THROW: Final = Throw("recovery", 2)
IN_GOOD_ORDER: Final = Refusal("is in good order", "14.4")
BUSY: Final = Refusal("must be activated to move, and have done nothing else, to help a recovery", "14.4")
OUT_OF_REACH: Final = Refusal("helps only units and juniors within his reach, and no AFV but an APC", "6.5")
NOT_HIS_CHARGE: Final = Refusal("deals only with demoralized units in his hex, and not with AFVs", "6.6")


def helper_refusal(game: Battle, leader: Piece, piece: Piece) -> Refusal | None:
    if leader.kind.kommissar:
        if piece.hex != leader.hex or piece not in kommissars.charges(game, leader):
            return NOT_HIS_CHARGE
    elif leader.side != piece.side or not steadies(game, leader, piece):
        return OUT_OF_REACH
    return None if leader.role in (MOVING, HELPING) else BUSY


def attempts(game: Battle, piece: Piece) -> list[Action]:
    """The ways in which the piece can try to recover."""
    if piece.state == GOOD_ORDER:
        return []
    near = [p for place in [piece.hex, *game.around(piece.hex)] for p in game.at(place, piece.side)]
    helpers = [p for p in near if p.kind.leader and helper_refusal(game, p, piece) is None]
    # 6.6: the last of a kommissar's charges to try cannot escape him.
    insisting = [p for p in helpers if p.kind.kommissar and len(kommissars.waiting(game, p)) == 1]
    helped = [
        Action("recover", f"recover {piece.id} with {p.id}", piece.index, other=p.index)
        for p in insisting or helpers
    ]
    return helped if insisting else [piece_action("recover", piece), *helped]


def objection(game: Battle, action: Action) -> IllegalAction | None:
    piece = game.pieces[action.piece]
    if piece.state == GOOD_ORDER:
        return IN_GOOD_ORDER.error(piece.name)
    if action.other != NOBODY:
        refused = helper_refusal(game, game.pieces[action.other], piece)
        if refused is not None:
            return refused.error(game.pieces[action.other].name)
    return kommissars.DUTY.error("The kommissar") if action not in attempts(game, piece) else None


def begin(game: Battle, action: Action) -> None:
    game.pieces[action.piece].role = NO_ROLE
    if action.other != NOBODY:
        helper = game.pieces[action.other]
        hiding.appear(game, helper, "comes to help")
        helper.role = NO_ROLE if helper.kind.kommissar else HELPING
    game.run([Recovery(action.piece, action.other)])


def state_after(state: int, roll: int, morale: int) -> int:
    if roll == 2:
        return GOOD_ORDER
    return state - 1 if roll < morale else state


def deserts(piece: Piece, roll: int) -> bool:
    return roll == 12 and piece.kind.leader and piece.state == DEMORALIZED


class Recovery(Deed[Battle]):
    uncertain: ClassVar[bool] = True

    def __init__(self, piece: int, helper: int) -> None:
        super().__init__()
        self.piece = piece
        self.helper = helper

    def modifiers(self, game: Battle) -> list[Modifier]:
        piece = game.pieces[self.piece]
        modifiers: list[Modifier] = []
        if self.helper != NOBODY:
            helper = game.pieces[self.helper]
            if helper.kind.kommissar:
                modifiers.append(
                    Modifier("the kommissar's morale instead", helper.morale - piece.morale, "6.6")
                )
            else:
                modifiers.append(Modifier(f"helped by {helper.name}", helper.leader.morale_bonus, "14.4"))
        shelter = (
            "in a town" if game.ground.is_town(piece.hex) else "entrenched" if entrenched(game, piece) else ""
        )
        if shelter and not game.is_assault_hex(piece.hex):
            modifiers.append(Modifier(shelter, 1, "14.4"))
        return modifiers

    def morale(self, game: Battle) -> int:
        """The roll must be under this."""
        return game.pieces[self.piece].morale + net(self.modifiers(game))

    def perform(self, game: Battle) -> None:
        piece = game.pieces[self.piece]
        hex_, morale, modifiers = piece.hex, self.morale(game), self.modifiers(game)
        detail = [f"Morale {piece.morale}; the roll must be less than {morale}. A 2 restores good order."]
        roll = game.roll(THROW, piece.id, f"{game.named(piece)} tries to recover")
        after = state_after(piece.state, roll.total, morale)
        deserted = deserts(piece, roll.total)
        fate = "deserts" if deserted else "fails" if after == piece.state else STATES[after]
        outcome = (
            fate if fate in ("deserts", "fails") else f"is now {'in ' if after == GOOD_ORDER else ''}{fate}"
        )
        text = f"{game.named(piece)} tries to recover, {roll.total} against {morale}, and {outcome}."
        data = {"hex": game.place_name(hex_), "states": {piece.id: fate}}
        game.tell("recovery", piece.side, text, "14.4", data, [roll], modifiers, detail)
        game.run([MopUp(hex_)])
        if deserted:
            remove(game, piece, deserted=True)
        elif after != DEMORALIZED:
            piece.state = after
        else:
            self._fail(game, piece)

    def _fail(self, game: Battle, piece: Piece) -> None:
        if self.helper != NOBODY and game.pieces[self.helper].kind.kommissar:
            if piece.steps == 1:
                eliminate(game, piece, "loses its last step to the kommissar", "6.6")
                return
            data = {"hex": game.place_name(piece.hex), "states": {piece.id: "reduced"}}
            game.tell("loss", piece.side, f"{game.named(piece)} loses a step to the kommissar.", "6.6", data)
            set_condition(game, piece, condition(piece.steps - 1, piece.state))
        engaged = game.is_assault_hex(piece.hex)
        if not engaged and not Threats(game, piece).pressing(piece.hex):
            return
        if piece.kind.movement == 0 and not engaged and entrenched(game, piece):
            return  # 14.31: it may stay
        if piece.kind.movement == 0:
            eliminate(game, piece, "cannot flee, and is abandoned", "14.34")
        elif not engaged:
            game.run([Flight(piece.index, piece.steps)])
        elif ways_out(game, piece, piece.hex):
            piece.role = LEAVING
        else:
            cut_down(game, piece)
