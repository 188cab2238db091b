"""Opportunity: a counter that passes its check fires at an enemy that comes next to it."""

from hexside.engine.decisions import Refusal
from hexside.engine.dice import Throw
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.options.companies.roster import ID, TRIED, fact, note, team_of
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.opportunity import FireAtMover, Volley
from hexside.systems.panzer_leader.rules.pieces import Piece


class SnapFire(FireAtMover):
    def __init__(self) -> None:
        super().__init__(ID)

    def prompt(self, game: Battle) -> str:
        return (
            f"{super().prompt(game)} An adjacent unit may try its opportunity check once a turn, at no cost."
        )

    def firers(self, game: Battle, side: int) -> list[Piece]:
        hex_ = self.hexes(game, side)[0]
        return [p for there in [hex_, *game.grid.neighbours[hex_]] for p in game.at(there) if p.side == side]

    def chance_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        if game.grid.distance(piece.hex, hex_) > 1:
            return Refusal("is not next to the mover", ID)
        return Refusal("has had its opportunity check this turn", ID) if fact(game, piece.id, TRIED) else None

    def sixths(self, game: Battle, piece: Piece) -> int:
        return team_of(game, piece).nerve

    def fire(self, game: Battle, attack: Attack) -> list[Procedure[Battle]]:
        for gun in attack.guns:
            note(game, gun.word, TRIED, True)
        return [Trying(self, attack)]


class Trying(Volley):
    def perform(self, game: Battle) -> None:
        ready = []
        for gun in self.attack.guns:
            piece = game.pieces[gun.piece]
            about = (
                f"{game.named(piece)} tries a snap shot at the mover in {game.place_name(self.attack.hex)}"
            )
            needed, roll = self.way.sixths(game, piece), game.roll(Throw("opportunity", 1), piece.id, about)
            passed = roll.total <= needed
            news = "it fires" if passed else "it is too slow"
            text = f"{game.named(piece)} tries a snap shot, {roll.total} against {needed}: {news}."
            game.tell(
                "opportunity",
                piece.side,
                text,
                ID,
                {"pieces": [piece.id], "needed": needed, "passed": passed},
                [roll],
            )
            ready += [gun] if passed else []
        if ready:
            game.run([Strike(self.attack.by(ready))])
