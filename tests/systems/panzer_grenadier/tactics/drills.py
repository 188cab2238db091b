"""Small positions in which doctrine has the Germans, and the Soviets do nothing that they need not."""

from support import position

from hexside.engine.dice import SeededDice
from hexside.players.yardsticks import IdlePlayer
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine

TOWN = 'map.terrain.town = "0808"'


def contest(hexes, attacker="german"):
    defender = "soviet" if attacker == "german" else "german"
    return f"""
    objectives.ground = {{ kind = "control", side = "{attacker}", hexes = "{hexes}" }}
    verdicts = [{{ winner = "{attacker}", met = ["ground"] }}, {{ winner = "{defender}" }}]
    """


def forces(german, soviet):
    """Each piece is written "inf-1 0505", with any further keys after it."""
    lines = ["[pieces]"]
    for side, pieces in (("german", german), ("soviet", soviet)):
        for piece in pieces:
            id_, place, *keys = piece.split(" ", 2)
            where = f'hex = "{place}"' if place.isdigit() else f'aboard = "{place}"'
            lines.append(f"{id_} = {{ {', '.join([f'side = {side!r}', where, *keys])} }}")
    return "\n".join(lines)


class Drill:
    def __init__(self, folder):
        self.folder = folder
        self.actions = []

    def stage(self, setting, german, soviet, side="german", turn=1):
        self.game = position(
            self.folder, f"turns = 10\nturn = {turn}\n{setting}\n{forces(german, soviet)}", side
        )
        self.game.core.dice = SeededDice(1)
        self.players = {"german": Doctrine(1), "soviet": IdlePlayer(1)}
        return self

    def segment(self):
        """Play out the segment, and note what the Germans chose."""
        game = self.game
        while game.pending.kind != "floor":
            side = game.pending.side
            answer = game.answer(self.players[side])
            if side == "german":
                self.actions.append(answer)
            game.apply(answer)

    def play(self, setting, german, soviet, turn=1):
        """All that the Germans care to do in a turn."""
        self.stage(setting, german, soviet, turn=turn)
        for _ in range(len(german) + 3):
            self.segment()
            self.game.apply("segment german")
        return self

    def piece(self, id_):
        return self.game.core.pieces[self.game.scenario.piece_index[id_]]

    def hex(self, id_):
        return self.game.core.place_name(self.piece(id_).hex)

    def distance(self, id_, hex_):
        grid = self.game.core.grid
        return grid.distance(self.piece(id_).hex, grid.by_name[hex_])

    def did(self, verb):
        return [action for action in self.actions if action.split()[0] == verb]
