"""The button that ends a step."""

from hexside.board.grid import NO_HEX
from hexside.engine.views import Button
from hexside.systems.panzer_leader.display.futility import is_futile
from hexside.systems.panzer_leader.display.previews import preview
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE
from hexside.systems.panzer_leader.rules.sequence import SEGMENT
from hexside.systems.showing import button


def next_step(game: Battle) -> str:
    """The title of the next in which the side has something to do, as things stand."""
    trial = game.clone()
    trial.attacked = trial.struck = trial.piecemeal = NO_ONE
    trial.owed, trial.march = NO_HEX, None
    for step in SEGMENT[[step.name for step in SEGMENT].index(game.step) + 1 :]:
        trial.step = step.name
        asks = step.prompt and step.applies(trial) and not is_futile(trial)
        if asks and (step.actions(trial) or any(switch.offers(trial) for switch in trial.hooks.offers)):
            return steps.TITLES[step.name]
    return ""


def ending(game: Battle, side: int, order: str) -> Button | None:
    """One that would cost something must be confirmed."""
    shown = preview(game, side, [], order)
    if shown["refusal"]:
        return None
    words = "Plot no more"
    if game.turn:
        following = next_step(game)
        words = f"End step → {following}" if following else "End the segment"
    ends = button(words, order, " ".join(shown["warnings"]) or shown["label"], not shown["warnings"])
    ends["final"] = True
    return ends
