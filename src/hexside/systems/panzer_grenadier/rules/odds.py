"""The exact chances of one shot, one round or one try. Casualties fall the default way.

`series.py` and `assault_odds.py` go on from these to all that an attack can lead to.
"""

from fractions import Fraction

from hexside.engine.odds import Odds, falls
from hexside.systems.panzer_grenadier.rules import assault, recovery, shooting
from hexside.systems.panzer_grenadier.rules.assault_odds import AssaultOdds
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, Attack, Rating, aim
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.blow_odds import reckoner
from hexside.systems.panzer_grenadier.rules.pieces import condition

Fate = dict[int, Fraction]  # the chance of each condition that a piece can end in


def by_piece(chances: dict[tuple[int, int], Fraction]) -> dict[int, Fate]:
    fates: dict[int, Fate] = {}
    for (piece, ending), chance in chances.items():
        fates.setdefault(piece, {})[ending] = chance
    return fates


def blow_fates(blow: Blow) -> list[Fate]:
    """For each of the blow's targets."""
    fates = by_piece(reckoner(blow.aim).fates(blow).chances())
    return [dict(sorted(fates[target].items())) for target in range(len(blow.conditions))]


def first_chances(blow: Blow) -> dict[int, float]:
    """The fate of its first target, in floats, which cost a player far less."""
    fates = reckoner(blow.aim).fates(blow)
    counts = {fate[1]: count for fate, count in fates.counts.items() if fate[0] == 0}
    return {held: counts[held] / fates.cases for held in sorted(counts)}


def rated_fates(game: Battle, rating: Rating) -> dict[int, Fate]:
    blow = aim(game, rating)
    return dict(zip(blow.aim.pieces, blow_fates(blow), strict=True))


def attack_fates(game: Battle, attack: Attack) -> dict[int, Fate]:
    """By piece. For an assault, whose attackers must be in the hex, that is both sides' pieces."""
    if attack.kind != ASSAULT:
        return rated_fates(game, shooting.rate(game, attack))
    if not attack.free_shot:
        return by_piece(AssaultOdds(game, attack).finish())
    if assault.fighters(game, attack):
        return rated_fates(game, assault.rate(game, attack))
    return {piece.index: {piece.condition: Fraction(1)} for piece in attack.struck(game)}


def recovery_fate(game: Battle, attempt: recovery.Recovery) -> Fate:
    """The attempt alone, without the flight or the kommissar's bullet that may follow a failure."""
    piece, morale = game.pieces[attempt.piece], attempt.morale(game)
    fate: Odds[int] = Odds({})
    for faces, count in falls(recovery.THROW, False):
        steps = 0 if recovery.deserts(piece, sum(faces)) else piece.steps
        fate.add_one(condition(steps, recovery.state_after(piece.state, sum(faces), morale)), count, 36)
    return fate.chances()
