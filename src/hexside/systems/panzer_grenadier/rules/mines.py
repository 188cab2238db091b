"""16.7: minefields."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.engine.decisions import Action, Refusal
from hexside.engine.events import counted
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.attacks import (
    MINES,
    Attack,
    AttackStage,
    Rating,
    aim,
    leader_rolls,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.strike import Strike

LIFT: Final = Action("lift")
NO_ENGINEER: Final = Refusal("cannot lift mines: that takes an ENG on foot and in good order", "16.7")
NO_MINES: Final = Refusal("is not in a minefield that has been turned up", "16.7")


def entering(game: Battle, pieces: list[Piece]) -> list[Procedure[Battle]]:
    """What awaits pieces that have just come into their hex. Leaders set off nothing."""
    return [
        Minefield(piece.index)
        for piece in pieces
        if piece.hex in game.minefields and not piece.kind.leader and not piece.aboard
    ]


def dice_against(unit: Piece, strength: int) -> int:
    return strength - 1 if unit.kind.engineer else strength


def blast(unit: Piece) -> Attack:
    """One die of a minefield's attack."""
    attack = Attack(MINES, 1 - unit.side, [], unit.hex)
    attack.targets = [unit.index]
    return attack


def rate(game: Battle, attack: Attack) -> Rating:
    return Rating(attack, game.charts.mines, "16.7")


class Minefield(Deed[Battle]):
    uncertain: ClassVar[bool] = True

    def __init__(self, unit: int) -> None:
        super().__init__()
        self.unit = unit

    def perform(self, game: Battle) -> None:
        unit = game.pieces[self.unit]
        hex_ = unit.hex
        if hex_ not in game.minefields:
            return
        strength, where = game.minefields[hex_], game.place_name(hex_)
        layer = game.face_down.pop(hex_, unit.side)
        dice = max(0, dice_against(unit, strength))
        data = {"pieces": [unit.id], "hex": where, "strength": strength, "dice": dice}
        if not strength:
            del game.minefields[hex_]
            text = f"{game.named(unit)} finds that the minefield in {where} is a dummy."
            game.tell("mines", unit.side, text, "16.7", data)
            return
        if layer != unit.side:
            game.surprises += 1
        faces = "no die" if dice == 0 else "1 die" if dice == 1 else f"{dice} dice"
        text = f"{game.named(unit)} is stopped by mines of strength {strength} in {where}, and faces {faces}."
        detail = ["An ENG faces one die fewer."] if unit.kind.engineer else []
        game.tell("mines", unit.side, text, "16.7", data, detail=detail)
        struck = [unit, *game.riders(unit)]
        afoot = [p.index for p in game.exposed_at(hex_, unit.side) if p.kind.leader and p not in struck]
        game.run([LeadersNearby(afoot, [(p.index, p.steps) for p in struck if not p.kind.leader])])
        game.run([Blast(blast(unit)) for _ in range(dice)])


class Blast(AttackStage):
    def perform(self, game: Battle) -> None:
        if self.attack.struck(game):
            rating = rate(game, self.attack)
            game.run([Strike(aim(game, rating), rating)])


class LeadersNearby(Deed[Battle]):
    """6.7: they roll once, for all that the mines have cost. `before` has the units and their steps."""

    def __init__(self, leaders: list[int], before: list[tuple[int, int]]) -> None:
        super().__init__()
        self.leaders = leaders
        self.before = before

    def perform(self, game: Battle) -> None:
        lost = sum([steps - game.pieces[index].steps for index, steps in self.before])
        leaders = [leader for leader in game.each(self.leaders) if leader.steps]
        if lost and leaders:
            game.run([Strike(leader_rolls(game, leaders, lost), None)])


def lifting_refusal(game: Battle, piece: Piece) -> Refusal | None:
    if not piece.kind.engineer or piece.state != GOOD_ORDER or piece.aboard:
        return NO_ENGINEER
    return None if piece.hex in game.minefields and piece.hex not in game.face_down else NO_MINES


def lift(game: Battle, engineer: Piece) -> None:
    hiding.appear(game, engineer, "sets to work")
    hex_ = engineer.hex
    left = game.minefields.pop(hex_) - 1
    if left:
        game.minefields[hex_] = left
    engineer.dug_on = 0
    where = game.place_name(hex_)
    rest = f"{counted(left, 'point')} left" if left else "the hex is clear"
    text = f"{game.named(engineer)} lifts mines in {where}: {rest}."
    game.tell("clear", engineer.side, text, "16.7", {"hex": where, "strength": left})
