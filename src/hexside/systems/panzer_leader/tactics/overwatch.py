"""Fire at a moving enemy: always when it is free, and otherwise when it beats the firer's next segment."""

from hexside.players.sums import total
from hexside.systems.panzer_leader.orders.gunnery import volleys as outcomes
from hexside.systems.panzer_leader.rules.aiming import Reaction
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.opportunity import FireAtMover
from hexside.systems.panzer_leader.rules.strength import gun_strength, hard
from hexside.systems.panzer_leader.tactics.mission import HOLD
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.volleys import Volley


def _uses_up(game: Battle, way: FireAtMover, attack: Attack) -> bool:
    """Whether those who take this shot have fired, as far as their own segment goes."""
    trial = game.rehearsal()
    firer = trial.pieces[attack.guns[0].piece]
    firer.fired = False
    way.fire(trial, attack)
    return firer.fired


def snap_shot(outlook: Outlook, reaction: Reaction) -> list[str]:
    game, way, weights = outlook.game, reaction.way, outlook.weights
    best, chosen = weights.least_gain, None
    for attack in reaction.openings(game):
        guns = way.joiners(
            game, attack, way.guns(game, attack.side, way.firers(game, attack.side), attack.hex)
        )
        target = game.pieces[attack.targets[0]]
        armoured = hard(game, target, attack.hex)
        guns.sort(key=lambda gun: -gun_strength(game, attack.kind, gun, attack.hex, armoured))
        charging = target.index in game.overrunners or target.kind.assaults
        stakes = outlook.harm.stakes(game, attack, weights.dispersal if charging else weights.halted)
        costly = isinstance(way, FireAtMover) and _uses_up(game, way, attack.by(guns))
        price = 0.0
        for count, gun in enumerate(guns, 1):
            piece = game.pieces[gun.piece]
            if costly:
                waiting = not piece.kind.movement or outlook.mission.duty(piece).task == HOLD
                price += (
                    weights.overwatch
                    * (1 if waiting else weights.on_the_move)
                    * outlook.harm.worths[piece.index]
                )
            volley = attack.by(guns[:count])
            gain = total(
                [
                    float(p) * outlook.harm.exactly(game, each, stakes)
                    for each, p in outcomes(game, way, volley)
                ]
            )
            if gain - price > best + 0.001:
                best, chosen = gain - price, Volley(volley, gain, price)
    return chosen.actions(game) if chosen else []
