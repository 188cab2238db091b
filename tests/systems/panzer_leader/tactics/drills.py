"""Small positions in which doctrine has the Germans, and the enemy does nothing that he need not."""

from hexside.engine.dice import SeededDice
from hexside.players.yardsticks import IdlePlayer
from hexside.referee.hearing import stage
from hexside.systems.panzer_leader.tactics.doctrine import Doctrine

BLITZ = 'system = "panzerblitz"'


def contest(hexes, attacker="german", defender="french", kind="control"):
    return f"""
    objectives.ground = {{ kind = "{kind}", side = "{attacker}", hexes = "{hexes}", at_least = 1 }}
    verdicts = [{{ winner = "{attacker}", met = ["ground"] }}, {{ winner = "{defender}" }}]
    """


def entry(side, piece):
    """A piece is written "rifle-1 0505", "rifle-1 truck-1" or "stuka-1 -", with any further keys after it."""
    id_, place, *keys = piece.split(" ", 2)
    where = [] if place == "-" else [f'hex = "{place}"' if place.isdigit() else f'aboard = "{place}"']
    return f"{id_} = {{ {', '.join([f'side = {side!r}', *where, *keys])} }}"


class Drill:
    def __init__(self, folder):
        self.path = folder / "position.toml"

    def stage(self, setting, german, enemy, first="german"):
        self.enemy = "soviet" if BLITZ in setting else "french"
        lines = ['orders = ["begin play"]', "turns = 10", setting]
        lines += [] if BLITZ in setting else ['system = "panzer-leader"']
        lines += ["[pieces]", *(entry("german", p) for p in german), *(entry(self.enemy, p) for p in enemy)]
        self.path.write_text("\n".join(lines), encoding="utf-8")
        self.game = stage(self.path)
        self.game.core.dice = SeededDice(1)
        self.players = {"german": Doctrine(1), self.enemy: IdlePlayer(1)}
        self.start = len(self.game.journal.events)
        self.game.apply(f"segment {first}")
        return self

    def finish(self):
        """Play out the segment."""
        game = self.game
        while game.pending.kind != "floor":
            game.apply(game.answer(self.players[game.pending.side]))
        return self

    def play(self, setting, german, enemy, turns=1):
        self.stage(setting, german, enemy).finish()
        for _ in range(turns - 1):
            self.game.apply("next turn")
            self.game.apply("segment german")
            self.finish()
        return self

    def until(self, side, kind):
        """Pass over steps, for both sides, as far as that decision."""
        game = self.game
        while (game.pending.side, game.pending.kind) != (side, kind):
            game.apply(game.pending.passive)
        return self

    def piece(self, id_):
        return self.game.core.pieces[self.game.scenario.piece_index[id_]]

    def hex(self, id_):
        return self.game.core.place_name(self.piece(id_).hex)

    def distance(self, id_, hex_):
        grid = self.game.core.grid
        return grid.distance(self.piece(id_).hex, grid.by_name[hex_])

    def events(self, kind):
        return [event.data for event in self.game.journal.events[self.start :] if event.kind == kind]

    def attacks(self, type_):
        return [attack for attack in self.events("attack") if attack["type"] == type_]
