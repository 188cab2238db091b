"""The strip of steps, and how to tell from an event which step it belongs to."""

from hexside.engine.decisions import NOBODY
from hexside.engine.views import Cue, Phase
from hexside.systems.panzer_leader.rules import attacks, movement, steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.sequence import SEGMENT
from hexside.systems.panzer_leader.rules.units import AIRCRAFT

# All the steps must fit into one strip.
_NAMES = steps.TITLES | {
    steps.PLOTTING: "Plotting",
    steps.MINES: "Mines",
    steps.FLIGHT: "Aircraft",
    steps.FLAK: "AA fire",
    steps.VEHICLES: "Vehicles",
    steps.OTHERS: "Other units",
}
_KINDS = {steps.PLOTTING: ["plot"], steps.BARRAGE: ["scatter"], steps.VEHICLES: ["overrun"]}
_ATTACKS = {
    steps.MINES: attacks.MINES,
    steps.BARRAGE: attacks.INDIRECT,
    steps.FIRE: attacks.DIRECT,
    steps.FLAK: attacks.ANTI_AIRCRAFT,
    steps.STRIKES: attacks.AIR,
    steps.ASSAULTS: attacks.ASSAULT,
}
_OCCASIONAL = (steps.MINES, steps.FLIGHT, steps.FLAK, steps.STRIKES, steps.LANDINGS)


def phases(game: Battle) -> list[Phase]:
    shown = [] if game.acting == NOBODY else [s for s in SEGMENT if s.name == game.step or s.applies(game)]
    return [{"name": _NAMES[step.name], "current": step.name == game.step} for step in shown]


def cues(game: Battle) -> list[Cue]:
    movers: dict[str, list[str]] = {}
    for piece in game.pieces:
        step = steps.FLIGHT if piece.kind.sort == AIRCRAFT else movement.step_of(piece)
        movers.setdefault(step, []).append(piece.id)
    return [
        {
            "name": _NAMES[step.name],
            "usual": step.name not in _OCCASIONAL and step.applies(game),
            "kinds": _KINDS.get(step.name, []),
            "attack": _ATTACKS.get(step.name, ""),
            "movers": movers.get(step.name, []),
        }
        for step in SEGMENT
    ]
