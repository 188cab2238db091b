"""PL 18: the secret landing plan, units at sea, and coming ashore."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, WAITING, Piece
from hexside.systems.panzer_leader.rules.units import IN_CRAFT, SUBMERGED

OFF_COURSE: Final = Refusal("must appear in one of its sea hexes, on one of its turns", "PL 18.1")
TAKEN: Final = Refusal("cannot share a sea hex with another unit", "PL 18.2")


def invaders(game: Battle, side: int) -> list[Piece]:
    """Those that are shown at sea: a passenger stands for its carrier (PL 18.3)."""
    own = game.each(game.situation.of_side[side])
    return [piece for piece in own if game.group(piece).lands and piece.cargo == NOBODY]


def berth_refusal(game: Battle, piece: Piece, hex_: int, turn: int) -> Refusal | None:
    group = game.group(piece)
    if hex_ not in group.hexes or not group.turn <= turn <= group.until:
        return OFF_COURSE
    for other in game.each(game.situation.of_side[piece.side]):
        if (
            other.sea_hex == hex_
            and other.sea_turn == turn
            and other.index not in (piece.index, piece.carrier)
        ):
            return TAKEN
    return None


def berths(game: Battle, piece: Piece) -> list[Action]:
    group = game.group(piece)
    return [
        Action("sail", f"sail {piece.id} to {game.place_name(hex_)} on {turn}", piece.index, hex_)
        for turn in range(group.turn, group.until + 1)
        for hex_ in group.hexes
        if berth_refusal(game, piece, hex_, turn) is None
    ]


def book(game: Battle, piece: Piece, hex_: int, turn: int) -> None:
    for unit in [piece, game.pieces[piece.carrier]] if piece.aboard else [piece]:
        unit.sea_hex, unit.sea_turn = hex_, turn


class LandingPlan(Procedure[Battle]):
    def __init__(self, side: int, waiting: list[int]) -> None:
        super().__init__()
        self.side = side
        self.waiting = waiting

    def copy(self) -> LandingPlan:
        return LandingPlan(self.side, self.waiting)

    def advance(self, game: Battle) -> Decision | None:
        if self.waiting:
            piece = game.pieces[self.waiting[0]]
            prompt = f"Choose the turn and the sea hex for {piece.name}, in secret."
            return game.ask(self.side, "sail", prompt, berths(game, piece), None, self.waiting)
        self.done = True
        plan = sorted([(p.sea_turn, game.place_name(p.sea_hex), p.name) for p in invaders(game, self.side)])
        detail = [f"Turn {turn}, {where}: {name}" for turn, where, name in plan]
        text = f"The {game.side_name(self.side)} landing plan is written."
        game.tell("landing-plan", self.side, text, "PL 18.1", detail=detail, secret=True)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        self.waiting = self.waiting[1:]
        book(game, game.pieces[action.piece], action.hex, int(action.last_word))

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "sail" or action.piece not in self.waiting:
            return None
        piece, turn = game.pieces[action.piece], action.last_word
        refusal = berth_refusal(
            game, piece, action.hex, int(turn) if turn.isdecimal() and len(turn) < 4 else 0
        )
        return None if refusal is None else refusal.error(piece.name)


def put_to_sea(game: Battle, piece: Piece) -> None:
    game.afloat[piece.sea_hex] = piece.index
    for unit in [piece, game.pieces[piece.carrier]] if piece.aboard else [piece]:
        unit.status = AT_SEA


def appear(game: Battle) -> None:
    """PL 18.2: at the end of the invader's movement phase."""
    side = game.acting
    wave = [p for p in invaders(game, side) if p.status == WAITING and p.sea_turn == game.turn]
    for piece in wave:
        put_to_sea(game, piece)
    if wave:
        hexes = sorted([game.place_name(piece.sea_hex) for piece in wave])
        text = f"The {game.side_name(side)} side has {counted(len(wave), 'unit')} off the beach."
        game.tell("appear", side, text, "PL 18.2", {"hexes": hexes}, detail=[", ".join(hexes)])


def swimmers(game: Battle) -> list[Piece]:
    """The tanks that are about to land under their own power."""
    afloat = game.each([index for _, index in sorted(game.afloat.items()) if index >= 0])
    return [
        p for p in afloat if p.side == game.acting and p.kind.afloat != IN_CRAFT and p.sea_turn < game.turn
    ]


class Survival(Deed[Battle]):
    """PL 18.7. One that is still afloat stays face down, so only its side is told."""

    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        for tank in swimmers(game):
            sinks_on = tank.kind.sinks_on or game.force(tank.side).sinks_on
            roll = game.roll(Throw("survival", 1), tank.id, secret=True)
            lost = roll.total >= sinks_on
            doing = "crawls along the sea bed" if tank.kind.afloat == SUBMERGED else "swims for the beach"
            news = "it founders" if lost else "it is safe"
            text = f"{game.named(tank)} {doing}, {roll.total} against {sinks_on - 1}: {news}."
            rule = tank.kind.refitted or "PL 18.7"
            data = {"pieces": [tank.id], "passed": not lost}
            game.tell("survival", tank.side, text, rule, data, [roll], secret=not lost)
            if lost:
                losses.destroy(game, tank, "is lost at sea", "PL 18.7", False)


def strand(game: Battle, piece: Piece) -> None:
    losses.destroy(game, piece, "cannot get ashore, and is lost", "PL 18.4", False)


def come_ashore(game: Battle, piece: Piece) -> None:
    """Before it is put on the beach."""
    del game.afloat[piece.sea_hex]
    for unit in losses.with_load(game, piece):
        unit.sea_hex, unit.sea_turn, unit.face_up = NO_HEX, 0, False
    _enlist(game, losses.with_load(game, piece))


def _enlist(game: Battle, units: list[Piece]) -> None:
    """They recover at the end of this segment, whoever else it is for."""
    newcomers = [unit.index for unit in units if not game.band.has(unit.index)]
    if newcomers:
        game.call_up(game.band.members + newcomers)


def crowd_the_beach(game: Battle, piece: Piece) -> None:
    """PL 18.5."""
    friends = game.outside(piece.hex, piece.side)
    if len(friends) > 1:
        _enlist(game, [unit for unit in friends if not unit.dispersed])
        for unit in friends:
            losses.disperse(game, unit, "is dispersed in the crush on the beach", "PL 18.5")
