"""Company Dice: a unit may balk at entering open ground under fire."""

from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.options.articles import CompanyRule
from hexside.systems.panzer_leader.options.companies.roster import team_of
from hexside.systems.panzer_leader.rules import spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.checks import StepCheck
from hexside.systems.panzer_leader.rules.direct_fire import threat
from hexside.systems.panzer_leader.rules.march import March

ID = "hesitation"
PASSES_ON = (4, 4, 4, 5, 5, 5)


class Balking(StepCheck):
    def due(self, game: Battle) -> bool:
        return super().due(game) and game.pieces[self.piece].id not in game.slot(ID)

    def settle(self, game: Battle, passed: bool) -> None:
        game.slot(ID)[game.pieces[self.piece].id] = True
        super().settle(game, passed)


class Hesitation(CompanyRule):
    id = ID
    title = "Hesitation"
    summary = (
        "A unit checks before it enters open ground where the enemy could fire at 1-1, and stops if it fails."
    )
    needs = ("company-dice",)

    def before_step(self, game: Battle, march: March, there: int) -> list[Procedure[Battle]]:
        piece = game.pieces[march.piece]
        exempt = march.arriving or march.route is not None or piece.id in game.slot(ID)
        if exempt or spotting.concealed(game, there):
            return []
        strength, defence = threat(game, piece, there)
        if strength < defence:
            return []
        if game.skipped is not None:
            game.slot(ID)[piece.id] = True  # a rehearsal rolls nothing, and is to note the one check
        needed = PASSES_ON[team_of(game, piece).quality - 1]
        doing = f"hesitates before {game.place_name(there)}"
        return [Balking(piece.index, "hesitation", ID, needed, doing, ("it goes on", "it stops short"))]

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        game.slot(ID).clear()
        return []
