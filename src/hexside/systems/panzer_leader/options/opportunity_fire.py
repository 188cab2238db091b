"""PL 19.2."""

from hexside.engine.decisions import Refusal
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_leader.options.articles import BookletRule
from hexside.systems.panzer_leader.rules import spotting
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.moving import under_way
from hexside.systems.panzer_leader.rules.opportunity import FireAtMover
from hexside.systems.panzer_leader.rules.pieces import Piece


class Overwatch(FireAtMover):
    def __init__(self, rule: str, share: int) -> None:
        super().__init__(rule)
        self.share = share

    def prompt(self, game: Battle) -> str:
        return f"{super().prompt(game)} A unit that fires neither fires nor moves in its own next segment."

    def chance_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        if piece.fired:
            return Refusal("has fired, and takes one shot in the enemy's segment", self.rule)
        march = under_way(game)
        needed, seen = game.pieces[march.piece].kind.movement // self.share * 2, 0
        for there, cost in reversed(march.trail):
            if seen >= needed or not spotting.sees(game, piece.hex, there):
                break
            if not spotting.concealed(game, there) or spotting.neighbours(game, piece.side, there):
                seen += cost
        if seen < needed:
            return Refusal("has not yet seen the mover spend enough of its allowance", self.rule)
        return None

    def fire(self, game: Battle, attack: Attack) -> list[Procedure[Battle]]:
        for gun in attack.guns:
            game.pieces[gun.piece].fired = True
        return super().fire(game, attack)


class OpportunityFire(BookletRule):
    id = "opportunity-fire"
    title = "Opportunity fire"
    summary = (
        "A unit that has spent a quarter of its movement in an enemy's sight can be fired on as it moves. "
        "The firer gives up its own next segment."
    )
    parameters = (Parameter("share", "The mover's allowance is divided by this", 4, least=1, most=20),)

    def entered(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        return Overwatch(self.id, self.number("share")).reaction(game)
