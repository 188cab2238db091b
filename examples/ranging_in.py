"""A house rule for Panzer Grenadier that remembers something, and changes the odds by it.

hexside compare river-town --plugin examples/ranging_in.py --rules ranging-in
"""

from hexside.plugins import GrenadierSwitch, Modifier, Parameter


class RangingIn(GrenadierSwitch):
    id = "ranging-in"
    title = "Ranging in"
    summary = "A bombardment is heavier if the same side bombarded that hex in the turn before."
    parameters = (Parameter("shift", "Columns gained", 1, least=1, most=3),)

    def modifiers(self, game, attack):
        if (
            attack.kind == "bombardment"
            and self.ranged_in(game, attack.side, attack.hex)
            and not attack.stray
        ):
            yield Modifier("ranged in", self.number("shift"), self.id)

    def aftermath(self, game, attack, blow):
        if attack.kind == "bombardment" and not attack.stray:
            game.slot(self.id)[entry(game, attack.side, attack.hex, game.turn)] = True

    def notes(self, game):
        shelled = [key.split() for key in game.slot(self.id)]
        return {
            name: f"{game.side_name(int(side))} guns are ranged in here"
            for side, name, turn in shelled
            if int(turn) == game.turn - 1
        }

    def ranged_in(self, game, side, hex_):
        return entry(game, side, hex_, game.turn - 1) in game.slot(self.id)


def entry(game, side, hex_, turn):
    return f"{side} {game.place_name(hex_)} {turn}"
