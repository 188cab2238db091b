"""At set-up each unit may be moved once to another company, or out of all."""

from __future__ import annotations

from hexside.engine.decisions import Action, Decision
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.options.companies.roster import COMPANY, ID, NO_COMPANY, team_id, team_of
from hexside.systems.panzer_leader.rules.battle import Battle

KEEP = Action("keep", "keep companies")


class Regrouping(Procedure[Battle]):
    def __init__(self, side: int, units: list[int]) -> None:
        super().__init__()
        self.side = side
        self.units = units

    def copy(self) -> Regrouping:
        return Regrouping(self.side, self.units)

    def advance(self, game: Battle) -> Decision | None:
        companies = [company.id for company in game.situation.companies if company.side == self.side]
        if not self.units or not companies:
            self.done = True
            return None
        actions = [
            Action("assign", f"assign {piece.id} to {id_}", piece.index)
            for piece in game.each(self.units)
            for id_ in [*companies, NO_COMPANY]
            if team_id(game, piece) != (piece.id if id_ == NO_COMPANY else id_)
        ]
        prompt = "The companies are as the scenario has them. Select a unit to move it to another."
        return game.ask(self.side, "regroup", prompt, actions, KEEP, self.units)

    def choose(self, game: Battle, action: Action) -> None:
        self.units = [] if action is KEEP else [index for index in self.units if index != action.piece]
        if action is not KEEP:
            piece = game.pieces[action.piece]
            game.slot(ID)[f"{piece.id} {COMPANY}"] = action.last_word
            company = team_of(game, piece).company
            text = f"{game.named(piece)} {'has no die' if company is None else f'joins {company.name}'}."
            game.tell("regroup", self.side, text, ID, {"pieces": [piece.id], "changed": False})
