"""A house rule for Panzer Leader and PanzerBlitz with dice of its own, which can forbid a move.

hexside play tank-riders --plugin examples/breakdowns.py --rules breakdowns
"""

from hexside.plugins import LeaderSwitch, Parameter, Refusal, Throw, later


class Breakdowns(LeaderSwitch):
    id = "breakdowns"
    title = "Breakdowns"
    summary = (
        "An armoured vehicle that is driven far rolls a die, and breaks down on a 1. "
        "It cannot move until its crew mends it, for which they roll as each turn opens."
    )
    parameters = (
        Parameter("hexes", "The shortest move that risks it, in hexes", 5, least=1, most=20),
        Parameter("mended_on", "The lowest roll that mends it", 4, least=1, most=6),
    )

    def move_ended(self, game, march):
        piece = game.pieces[march.piece]
        if piece.kind.armoured and piece.hex >= 0 and len(march.trail) >= self.number("hexes"):
            yield later(self.strain, piece)

    def turn_started(self, game):
        return [later(self.mend, p) for p in game.pieces if p.id in game.slot(self.id) and p.hex >= 0]

    def bars_move(self, game, piece):
        return Refusal("has broken down", self.id) if piece.id in game.slot(self.id) else None

    def notes(self, game):
        return dict.fromkeys(game.slot(self.id), "Broken down")

    def strain(self, game, piece):
        roll = game.roll(Throw("breakdown", 1), piece.id, f"{game.named(piece)} is driven hard")
        if roll.total == 1:
            game.slot(self.id)[piece.id] = True
        self.report(game, piece, roll, "breaks down" if roll.total == 1 else "runs on")

    def mend(self, game, piece):
        roll = game.roll(Throw("repair", 1), piece.id, f"{game.named(piece)} is being mended")
        mended = roll.total >= self.number("mended_on")
        if mended:
            del game.slot(self.id)[piece.id]
        self.report(game, piece, roll, "is mended" if mended else "is still broken down")

    def report(self, game, piece, roll, news):
        text = f"{game.named(piece)} rolls {roll.total}, and {news}."
        game.tell(self.id, piece.side, text, self.id, rolls=[roll])
