"""The direct fire step: a unit fires when that is worth more than the move which it gives up."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.systems.panzer_leader.rules import movement, spotting
from hexside.systems.panzer_leader.rules.aiming import attack_of
from hexside.systems.panzer_leader.rules.direct_fire import DIRECT_FIRE
from hexside.systems.panzer_leader.rules.pieces import CLEARING, Piece
from hexside.systems.panzer_leader.rules.units import Gun
from hexside.systems.panzer_leader.tactics import carriage, marches, overruns, volleys
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


def exposure(outlook: Outlook, piece: Piece) -> float:
    """What it risks by giving itself away (PL 9.3)."""
    game, danger = outlook.game, outlook.danger
    if game.blitz or spotting.spotted(game, piece):
        return 0.0
    more = danger.loss(game, [piece], piece.hex, shown=True) - danger.loss(game, [piece], piece.hex)
    return more * outlook.harm.worth(game, piece) * outlook.weights.exposure


def price_of_firing(outlook: Outlook, piece: Piece) -> float:
    game = outlook.game
    if not piece.kind.movement or movement.mover_refusal(game, piece) is not None:
        return exposure(outlook, piece)
    if piece.task:
        return 1.0 if piece.task == CLEARING else 0.0
    free = carriage.choose(outlook, movement.new_march(game, piece)).value if piece.cargo != NOBODY else None
    if free is None:
        free = marches.choose(outlook, movement.new_march(game, piece)).value
    piece.fired = True
    after = movement.new_march(game, piece)
    if after.allowance:
        held = marches.choose(outlook, after).value
    else:
        held = Stand(outlook, piece).value(piece.hex) + outlook.weights.inertia
    piece.fired = False
    return max(0.0, free - held, overruns.promise(outlook, piece)) + exposure(outlook, piece)


def fire(outlook: Outlook, actions: list[Action], prices: dict[int, float], opening: Outlook) -> list[str]:
    """`prices` are kept through the step, and come from the outlook with which it opened."""
    game = opening.game = outlook.game

    def price(gun: Gun) -> float:
        if game.owed != NO_HEX:  # PL 22.14
            return 0.0
        if gun.piece != NOBODY and gun.piece not in prices:
            prices[gun.piece] = price_of_firing(opening, game.pieces[gun.piece])
        return prices.get(gun.piece, 0.0)

    attacks = [attack_of(game, DIRECT_FIRE, outlook.side, a) for a in actions if a.verb == "attack"]
    chances = volleys.openings(game, DIRECT_FIRE, attacks)
    volley = volleys.best_volley(outlook, DIRECT_FIRE, chances, price)
    for switch in game.hooks.all:
        for proposal in switch.proposals(game, outlook.side):
            own = [(attack, [g for g in guns if g.piece in proposal.pieces]) for attack, guns in chances]
            instead = volleys.best_volley(outlook, DIRECT_FIRE, own, lambda gun: 0.0)
            if proposal.worth > (instead.gain if instead else outlook.weights.least_gain):
                return switch.spell(game, proposal.order.split())
    return volley.actions(game) if volley else []
