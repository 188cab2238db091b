"""A computer player's next attack, move or set-up, as the orders that a person would give."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action
from hexside.systems.panzer_leader.orders.expansion import PLACINGS
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.suggesting import DryRun, Phrase, Way

_WITHIN_AN_ORDER = ("move", "aim", "plot", "fly")
_ATTACKS = {steps.STRIKES: "strike", steps.ASSAULTS: "assault"}


def suggest(run: DryRun) -> list[str]:
    if run.kind in PLACINGS:
        return run.all_of_a_kind()
    actions = _one_order(run)
    phrases = _phrases(run, actions)
    if not phrases or run.actions_of(phrases) is None:
        return [action.text for action in actions]
    return run.shortened(phrases)


def _one_order(run: DryRun) -> list[Action]:
    """An overrun is one order, however many vehicles join it."""
    game, actions = run.game, [run.ask()]
    assert isinstance(game, Battle)
    if run.kind != "move" and actions[0].verb not in ("attack", "move", "plot", "fly", "smoke"):
        return actions
    game.take(actions[0])
    while run.kind in _WITHIN_AN_ORDER or (run.kind == steps.VEHICLES and game.overrun != NO_HEX):
        aiming = run.kind == "aim"
        actions.append(run.ask())
        if aiming and actions[-1].verb == "resolve":  # the dice come next, or the enemy
            break
        game.take(actions[-1])
    return actions


def _phrases(run: DryRun, actions: list[Action]) -> list[Phrase]:
    """None where the actions say it as well."""
    first, last, kind = actions[0], actions[-1], run.first.kind
    guns = [action.text.removeprefix("add ") for action in actions if action.verb == "add"]
    if first.verb == "attack":
        target = first.text.removeprefix("attack ")
        target = run.game.grid.names[first.hex] if kind == steps.ASSAULTS else target
        return [Phrase(_ATTACKS.get(kind, "fire"), guns, f"at {target}")]
    if first.verb == "smoke" and guns:
        return [Phrase("smoke", guns, f"at {actions[1].last_word}")]
    if first.verb == "plot":
        return [Phrase("plot", [first.text.removeprefix("plot ")], f"at {last.last_word}")]
    if first.verb == "fly":
        return [Phrase("fly", [first.last_word], "home" if last.verb == "leave" else last.text)]
    if first.verb == "move" or kind == "move":
        return _moves([run.game.scenario.piece_ids[index] for index in run.first.pieces[:1]], actions)
    return []


def _moves(under_way: list[str], actions: list[Action]) -> list[Phrase]:
    way, phrases = Way(under_way), []
    for action in actions:
        verb, last = action.verb, action.last_word
        if verb == "move":
            phrases += way.so_far()
            way = Way([last])
        elif verb == "pace":
            way.manner = action.text
        elif verb == "step":
            way.hexes.append(last)
        elif verb == "overrun":
            before = f" from {way.hexes.pop()}" if way.hexes else ""
            phrases.append(way.ending(verb, f"at {last}{before}"))
        elif verb == "exit":
            phrases.append(way.ending(verb))
        elif verb == "load":
            phrases += [*way.so_far(), Phrase(verb, [last], f"onto {way.who[0]}")]
        elif verb == "detonate":
            phrases += [*way.so_far(), Phrase(verb, way.who, f"to {last}")]
        elif verb in ("unload", "enter", "leave"):
            way.hexes += [] if action.hex == NO_HEX else [last]
            phrases += [*way.so_far(), Phrase(verb, way.who)]
    return phrases + way.so_far()
