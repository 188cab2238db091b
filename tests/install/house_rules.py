"""Switches as a user would write them: outside the package, and never compiled."""

from hexside.engine.decisions import Action
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Parameter
from hexside.systems.panzer_grenadier.options.forced_march import ForcedMarch
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch


class Nerves(GrenadierSwitch):
    """Each turn a side rolls or declines to. The roll shifts its fire, and is kept in the slot."""

    id = "nerves"
    stage = 2
    parameters = (Parameter("middle", "The roll that changes nothing", 3),)

    def turn_started(self, game):
        return [Question(0), Question(1)]

    def modifiers(self, game, attack):
        roll = game.slot(self.id).get(str(attack.side))
        return [] if roll is None else [Modifier("nerves", roll - self.number("middle"), self.id)]

    def advice(self, game, piece, hexes):
        return {hex_: 0.01 for hex_ in hexes if hex_ % 2}


class Question(Procedure):
    def __init__(self, side):
        super().__init__()
        self.side = side

    def copy(self):
        return Question(self.side)

    def advance(self, game):
        return game.ask_aside(self.side, "nerves", "Roll?", [Action("roll"), Action("decline")], [])

    def choose(self, game, action):
        self.done = True
        if action.verb == "roll":
            game.slot(Nerves.id)[str(self.side)] = game.roll(Throw("nerves", 1), str(self.side)).total


class LongMarch(ForcedMarch):
    """One of ours, built on."""

    id = "long-march"

    def number(self, name):
        return super().number(name) + (name == "extra")


class Breakdowns(LeaderSwitch):
    id = "breakdowns"

    def move_ended(self, game, march):
        return [Breakdown(march.piece)]


class Breakdown(Deed):
    uncertain = True

    def __init__(self, piece):
        super().__init__()
        self.piece = piece

    def perform(self, game):
        piece = game.pieces[self.piece]
        if game.roll(Throw("breakdown", 1), piece.id).total == 1:
            game.slot(Breakdowns.id)[piece.id] = game.turn
            game.tell("breakdown", piece.side, f"{piece.id} needs a mechanic.", Breakdowns.id)


BY_ID = {switch.id: switch for switch in (Nerves, LongMarch, Breakdowns)}
