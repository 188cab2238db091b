"""A house rule for Panzer Grenadier that looks round the map, calls for checks, and warns the computer.

hexside compare first-contact --plugin examples/panic.py --rules panic
"""

from hexside.plugins import DEMORALIZED, GOOD_ORDER, GrenadierSwitch, Parameter, morale_check


class Panic(GrenadierSwitch):
    id = "panic"
    title = "Panic spreads"
    summary = (
        "As a turn opens, a unit in good order checks its morale if a demoralized friend is in its hex or "
        "next to it, unless a leader in good order is with it."
    )
    parameters = (Parameter("penalty", "What the check adds to the roll", 0, most=2),)

    def turn_started(self, game):
        for unit in game.exposed(0) + game.exposed(1):
            if self.at_risk(game, unit, unit.hex):
                yield morale_check(unit, self.id, self.number("penalty"))

    def advice(self, game, piece, hexes):
        return {hex_: -0.2 for hex_ in hexes if self.at_risk(game, game.pieces[piece], hex_)}

    def at_risk(self, game, unit, hex_):
        if not unit.kind.combat or unit.kind.vehicle or unit.aboard or unit.state != GOOD_ORDER:
            return False
        friends = game.exposed_near(unit.side, hex_, 1)
        led = any(p.kind.leader and p.hex == hex_ and p.state == GOOD_ORDER for p in friends)
        return not led and any(p.kind.combat and p.state == DEMORALIZED for p in friends)
