"""What a move may cost in opportunity fire, where a switch allows any."""

from hexside.board.paths import Paths
from hexside.systems.panzer_leader.rules import aiming, spotting, strength
from hexside.systems.panzer_leader.rules.aiming import Reaction
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.opportunity import FireAtMover
from hexside.systems.panzer_leader.rules.units import EIGHTHS
from hexside.systems.panzer_leader.tactics.atlas import Atlas
from hexside.systems.panzer_leader.tactics.harm import Harm


class Sentries:
    """The enemies who may fire at a mover. The switches are asked on a copy, since they may take notes."""

    def __init__(self, game: Battle, march: March, atlas: Atlas, harm: Harm) -> None:
        self.atlas = atlas
        self.harm = harm
        self.side = 1 - game.pieces[march.piece].side
        self.trial = trial = game.rehearsal()
        trial.march = march.copy()
        self.ways: list[FireAtMover] = []
        for switch in trial.hooks.entered:
            for procedure in switch.entered(trial, trial.march):
                if isinstance(procedure, Reaction) and isinstance(procedure.way, FireAtMover):
                    self.ways.append(procedure.way)
        self.units = [p for p in trial.army(self.side) if p.kind.attack and aiming.unfit(trial, p) is None]

    def loss(self, march: March, paths: Paths, hex_: int) -> float:
        """The share of its worth that the mover may expect to lose as it enters the hex."""
        game = self.trial
        if spotting.concealed(game, hex_) and not spotting.neighbours(game, self.side, hex_):
            return 0.0
        mover, fire, arrived = game.pieces[march.piece], 0.0, False
        armoured = strength.hard(game, mover, hex_)
        for unit in self.units:
            soft, hard = self.atlas.shot(unit, unit.hex, hex_)
            if brought := hard if armoured else soft:
                if not arrived:
                    game.march, arrived = _as_far_as(march, paths, hex_), True
                chances = [
                    w.sixths(game, unit) for w in self.ways if w.chance_refusal(game, unit, hex_) is None
                ]
                fire += brought * max(chances, default=0) / 6
        return self.harm.share(fire, mover.kind.defence * EIGHTHS, game.ground.terrain[hex_].die)


def _as_far_as(march: March, paths: Paths, hex_: int) -> March:
    there = march.copy()
    steps = [(each, paths.cost[each] - paths.cost.get(paths.came_from[each], 0)) for each in paths.to(hex_)]
    there.hex, there.trail = hex_, march.trail + steps
    return there


class Gauntlet:
    """One move's ways. `worth` is the mover's."""

    def __init__(self, sentries: Sentries, march: March, paths: Paths, worth: float) -> None:
        self.sentries = sentries
        self.march = march
        self.paths = paths
        self.worth = worth
        self._losses: dict[int, float] = {}

    def toll(self, hex_: int, gain: float = 0.0) -> float:
        """For going there. A unit that is stopped also forfeits the `gain` of arriving."""
        return (self.worth + max(0.0, gain)) * self._loss(hex_) * self.sentries.harm.weights.gauntlet

    def _loss(self, hex_: int) -> float:
        """In the worst hex on the way, since each enemy has one shot."""
        if hex_ not in self.paths.came_from or hex_ not in self.paths.cost:
            return 0.0
        found = self._losses.get(hex_)
        if found is None:
            here = self.sentries.loss(self.march, self.paths, hex_)
            found = self._losses[hex_] = max(here, self._loss(self.paths.came_from[hex_]))
        return found
