"""Steps in which attacks are allowed, but none could do any harm."""

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.display.forecasts import harms
from hexside.systems.panzer_leader.orders.attacking import WAYS
from hexside.systems.panzer_leader.orders.notation import ATTACK_STEPS
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.aiming import Way
from hexside.systems.panzer_leader.rules.battle import Battle

_WAYS = {ATTACK_STEPS[verb]: way for verb, way in WAYS.items()}


def is_futile(game: Battle) -> bool:
    """Of the current step. It must look so to the enemy too, or its passing would betray a fire order."""
    way = _WAYS.get(game.step)
    return way is not None and _harmless(game, way) and _harmless(game.seen_by(NOBODY), way)


def _harmless(game: Battle, way: Way) -> bool:
    """Each attack is tried with every gun that bears, which is at least as many as may join it."""
    if any(switch.offers(game) for switch in game.hooks.offers):
        return False
    firers = way.firers(game, game.acting)
    return not any(
        not attack.targets or harms(game, attack.by(way.guns(game, game.acting, firers, attack.hex)))
        for attack in way.openings(game, game.acting)
    )


def foregone(game: Battle) -> str | None:
    pending = game.pending
    if pending is None or pending.passive is None or pending.kind != game.step:
        return None
    return pending.passive.text if is_futile(game) else None


def notice(game: Battle) -> str:
    """Until the side's first move, for a player who wonders why he was not asked to fire."""
    if game.step not in steps.MOVING or any(piece.moved or piece.fired for piece in game.actors()):
        return ""
    trial = game.clone()
    trial.step = steps.FIRE
    if _WAYS[steps.FIRE].openings(trial, game.acting) and is_futile(trial):
        return "Direct fire was passed over, since no attack could have done any harm (PL 12.2)."
    return ""
