"""16.4 and 16.7: placing entrenchments and minefields, before the side's pieces."""

from __future__ import annotations

from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted, listed
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules.battle import Battle


def described(strength: int) -> str:
    return f"a minefield of strength {strength}" if strength else "a dummy minefield"


def entrenchments_of(game: Battle, side: int) -> list[int]:
    return [hex_ for hex_ in game.force(side).works.trench_zone if hex_ in game.entrenchments]


def mines_of(game: Battle, side: int) -> list[int]:
    return [hex_ for hex_ in game.force(side).works.mine_zone if hex_ in game.minefields]


class Fortifying(Procedure[Battle]):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def copy(self) -> Fortifying:
        return Fortifying(self.side)

    def advance(self, game: Battle) -> Decision | None:
        side, works = self.side, game.force(self.side).works
        if works.trenches == len(works.trench_zone):
            for hex_ in works.trench_zone:
                game.entrenchments[hex_] = side
        left = works.trenches - len(entrenchments_of(game, side))
        if left:
            actions = [
                game.hex_action("entrench", h) for h in works.trench_zone if h not in game.entrenchments
            ]
            return game.ask(side, "works", f"Place an entrenchment ({left} left).", actions)
        mines = works.mines[len(mines_of(game, side)) :]
        if mines:
            actions = [game.hex_action("mine", h) for h in works.mine_zone if h not in game.minefields]
            return game.ask(
                side, "works", f"Lay {described(mines[0])}, face down ({len(mines)} left).", actions
            )
        self.done = True
        self._tell(game)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        side = self.side
        if action.verb == "entrench":
            game.entrenchments[action.hex] = side
        else:
            game.minefields[action.hex] = game.force(side).works.mines[len(mines_of(game, side))]
            game.face_down[action.hex] = side

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        assert game.pending is not None
        if action.verb != game.pending.actions[0].verb:
            return None
        rule = "16.7" if action.verb == "mine" else "16.4"
        return IllegalAction("it goes within its zone, one to a hex, and not in a river", rule)

    def _tell(self, game: Battle) -> None:
        side, name = self.side, game.side_name(self.side)
        for hexes, verb, noun, rule in (
            (entrenchments_of(game, side), "digs", "entrenchment", "16.4"),
            (mines_of(game, side), "lays", "minefield marker", "16.7"),
        ):
            if hexes:
                where = listed([game.place_name(hex_) for hex_ in hexes])
                game.tell(
                    "works", side, f"The {name} side {verb} {counted(len(hexes), noun)}: {where}.", rule
                )
