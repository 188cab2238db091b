"""Whether to use opportunity fire, and with whom."""

from hexside.players.sums import total
from hexside.systems.panzer_grenadier.orders.gunnery import GrenadierGunnery, opportunity_attack
from hexside.systems.panzer_grenadier.rules import movement, shooting
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook


def snap_shot(game: Battle, outlook: Outlook) -> list[str]:
    """The actions of the shot that most exceeds what its firers give up, or none."""
    best: list[str] = []
    margin = 0.0
    for opening in GrenadierGunnery().openings(game):
        attack = opportunity_attack(game, opening.verb, opening.units)[1]
        worth = outlook.harm.of(game, shooting.rate(game, attack))
        if worth <= margin:
            continue
        units = attack.units(game)
        price = total([_price(outlook, unit, units) for unit in units])
        hidden = [outlook.price_of_appearing(unit, attack.kind) for unit in units if unit.hidden]
        worth -= total(hidden) + price * (
            outlook.weights.closing if opening.range > 1 and _may_go_on(game) else 1.0
        )
        if worth > margin:
            first, *others = game.each(attack.firers)
            joining = [] if attack.kind == ANTI_TANK else [*[f"add {p.id}" for p in others], "resolve"]
            best, margin = [f"{opening.verb} {first.id}", *joining], worth
    return best


def keeps_its_turn(game: Battle, unit: Piece) -> bool:
    """Whether a switch lets the unit be activated after opportunity fire."""
    ready = False
    for switch in game.hooks.ready:
        ready = switch.ready(game, unit, ready)
    return ready


def _may_go_on(game: Battle) -> bool:
    """Whether the mover has points left, and so may yet offer a better shot."""
    march = game.march
    assert march is not None
    mover = game.pieces[march.party[0]]
    left = movement.allowance(game, mover, march.pace, not march.off_road) - mover.spent
    return mover.state == GOOD_ORDER and left >= POINT


def _price(outlook: Outlook, unit: Piece, units: list[Piece]) -> float:
    """A shot costs the chance of a better one, and the first also costs the unit its activation."""
    weights, worth = outlook.weights, outlook.harm.worth(unit)
    if keeps_its_turn(outlook.game, unit):
        return weights.free_shot * worth
    if unit.direct_shots or unit.anti_tank_shots:
        return weights.snap_shot * worth
    least = weights.snap_shot_advancing if outlook.mission.attacking else weights.snap_shot
    aimed = outlook.prospect(unit, unit.hex, [friend for friend in units if friend is not unit])
    return max(least * worth, weights.snap_or_aimed * aimed / 2)
