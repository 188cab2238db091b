"""The exact chances of an attack, from the blows that resolve it. Casualties fall the default way."""

from fractions import Fraction
from typing import Final

from hexside.engine.odds import branches, endings, falls, fates
from hexside.systems.panzer_grenadier.rules import assault, recovery, shooting
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, Attack, Rating, aim
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import ROLL, Blow
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    ELIMINATED,
    condition,
    state_of,
    steps_of,
)

Fate = dict[int, Fraction]  # the chance of each condition that a piece can end in

_MOST_KNOWN: Final = 50_000
_ONE: Final = Fraction(1)
_known_fates: Final[dict[object, list[Fate]]] = {}
_known_endings: Final[dict[object, list[tuple[list[int], Fraction]]]] = {}


def blow_fates(blow: Blow) -> list[Fate]:
    """For each of the blow's targets. The answer is shared: do not change it."""
    return _fates(blow, blow.aim.identity())


def _fates(blow: Blow, identity: object) -> list[Fate]:
    key = (identity, blow.key())
    known = _known_fates.get(key)
    if known is None:
        known = [{} for _ in blow.conditions]
        if blow.stage == ROLL:  # many columns lead to the same few results
            for after, chance in branches(blow):
                for fate, further in zip(known, _fates(after, identity), strict=True):
                    _add(fate, further, chance)
        else:
            for (target, ending), chance in fates(blow).items():
                known[target][ending] = chance
        if len(_known_fates) > _MOST_KNOWN:
            _known_fates.clear()
        _known_fates[key] = known
    return known


def _add(total: Fate, fate: Fate, weight: Fraction) -> None:
    for ending, chance in fate.items():
        total[ending] = total[ending] + chance * weight if ending in total else chance * weight


def rated_fates(game: Battle, rating: Rating) -> dict[int, Fate]:
    blow = aim(game, rating)
    return dict(zip(blow.aim.pieces, blow_fates(blow), strict=True))


def attack_fates(game: Battle, attack: Attack) -> dict[int, Fate]:
    """By piece. For an assault, whose attackers must be in the hex, that is both sides' pieces."""
    if attack.kind != ASSAULT:
        return rated_fates(game, shooting.rate(game, attack))
    if attack.free_shot:
        return _one_side(game, attack)
    defence = assault.reply(game, attack)
    attackers = _one_side(game, defence)
    if not assault.first_fire(game, defence):
        return attackers | _one_side(game, attack)
    return attackers | _after_first_fire(game, attack, aim(game, assault.rate(game, defence)))


def _one_side(game: Battle, attack: Attack) -> dict[int, Fate]:
    if assault.fighters(game, attack):
        return rated_fates(game, assault.rate(game, attack))
    return {piece.index: {piece.condition: _ONE} for piece in attack.struck(game)}


def _after_first_fire(game: Battle, attack: Attack, first: Blow) -> dict[int, Fate]:
    """12.4: the attackers' own blow, for each way in which first fire can leave them."""
    scratch = game.clone()
    attackers = scratch.each(first.aim.pieces)
    alike: dict[object, tuple[list[int], Fraction]] = {}
    for conditions, chance in _endings(first):
        # Demoralized attackers count no more than dead ones, and like counters are interchangeable.
        left = [
            (
                piece.id if piece.kind.leader else piece.kind.id,
                piece.counter.group,
                piece.index in attack.firers,
                held,
            )
            for piece, held in zip(attackers, conditions, strict=True)
            if held != ELIMINATED and state_of(held) != DEMORALIZED
        ]
        key = tuple(sorted(left))
        alike[key] = (conditions, alike[key][1] + chance if key in alike else chance)
    blows: dict[tuple[int, bool], tuple[dict[int, Fate], Fraction]] = {}
    for conditions, chance in alike.values():
        for piece, held in zip(attackers, conditions, strict=True):
            piece.steps, piece.state = steps_of(held), state_of(held)
        units = assault.fighters(scratch, attack)
        column = assault.rate(scratch, attack).column(-1) if units else -1
        sort = (column, any(unit.values.anti_tank is not None for unit in units))
        blows[sort] = (
            (blows[sort][0], blows[sort][1] + chance)
            if sort in blows
            else (_one_side(scratch, attack), chance)
        )
    total: dict[int, Fate] = {}
    for by_piece, chance in blows.values():
        for index, fate in by_piece.items():
            _add(total.setdefault(index, {}), fate, chance)
    return total


def _endings(blow: Blow) -> list[tuple[list[int], Fraction]]:
    key = (blow.aim.identity(), blow.key())
    if key not in _known_endings:
        if len(_known_endings) > _MOST_KNOWN // 100:
            _known_endings.clear()
        _known_endings[key] = [(ended.conditions, chance) for ended, chance in endings(blow)]
    return _known_endings[key]


def recovery_fate(game: Battle, attempt: recovery.Recovery) -> Fate:
    """The attempt alone, without the flight or the kommissar's bullet that may follow a failure."""
    piece, morale = game.pieces[attempt.piece], attempt.morale(game)
    fate: Fate = {}
    for faces, count in falls(recovery.THROW, False):
        steps = 0 if recovery.deserts(piece, sum(faces)) else piece.steps
        _add(
            fate,
            {condition(steps, recovery.state_after(piece.state, sum(faces), morale)): _ONE},
            Fraction(count, 36),
        )
    return fate
