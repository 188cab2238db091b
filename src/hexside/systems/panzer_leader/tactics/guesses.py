"""Guessing the enemy's secrets, to make a whole game out of one side's picture."""

from random import Random

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules import aiming, landing, plotting
from hexside.systems.panzer_leader.rules.battle import FACE_DOWN, UNDER_WATER, Battle
from hexside.systems.panzer_leader.rules.pieces import WAITING, Plot
from hexside.systems.panzer_leader.rules.units import SUBMERGED
from hexside.systems.panzer_leader.tactics.harm import is_artillery


def fill_in(game: Battle, enemy: int, random: Random) -> None:
    planning = any(isinstance(each, landing.LandingPlan) and each.side == enemy for each in game.stack)
    if game.situation.lands[enemy] and not planning:
        _plan_landing(game, enemy, random)
    if game.turn and not game.blitz:
        _plot_fire(game, enemy, random)


def _plan_landing(game: Battle, enemy: int, random: Random) -> None:
    """PL 18.1 and 18.2: someone is under each counter at sea, and the rest are to come."""
    waiting = [piece for piece in landing.invaders(game, enemy) if piece.status == WAITING]
    random.shuffle(waiting)
    for hex_, shown in sorted(game.afloat.items()):
        if shown in (FACE_DOWN, UNDER_WATER):
            alike = [p for p in waiting if (p.kind.afloat == SUBMERGED) == (shown == UNDER_WATER)]
            due = [p for p in alike if game.group(p).turn <= game.turn and hex_ in game.group(p).hexes]
            del game.afloat[hex_]
            for piece in sorted(due or alike, key=lambda p: game.group(p).until)[:1]:
                waiting.remove(piece)
                landing.book(game, piece, hex_, _last_segment(game))
                landing.put_to_sea(game, piece)
    for piece in waiting:
        berths = [b for b in landing.berths(game, piece) if int(b.last_word) > _last_segment(game)]
        if berths:
            berth = berths[random.randrange(len(berths))]
            landing.book(game, piece, berth.hex, int(berth.last_word))


def _last_segment(game: Battle) -> int:
    """The turn in which the enemy last acted."""
    return game.turn if game.segments or not game.turn else game.turn - 1


def _plot_fire(game: Battle, enemy: int, random: Random) -> None:
    """PL 11.2: each battery is laid on some stack that his side can see."""
    acted = _last_segment(game)
    guns = [p for p in game.army(enemy) if is_artillery(p.kind) and aiming.unfit(game, p) is None]
    if not guns or not acted:
        return
    watch, held = plotting.Watch(game, enemy), game.held(1 - enemy)
    for piece in guns:
        gun = piece.counter.gun
        seen = [hex_ for hex_ in held if plotting.hex_refusal(game, gun, watch, hex_) is None]
        if seen:
            hex_ = seen[random.randrange(len(seen))]
            game.plots = [*game.plots, Plot(enemy, gun, hex_, NOBODY, acted + 1, None)]
