"""PL 10.2 and 22.14: what in a hex can be chosen as the target of fire from the ground or the air."""

from itertools import combinations
from typing import Final

from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.rules import spotting
from hexside.systems.panzer_leader.rules.attacks import AIR, Attack
from hexside.systems.panzer_leader.rules.battle import UNDER_WATER, Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE, ON_MAP, Piece, among
from hexside.systems.panzer_leader.rules.strength import printed_defence
from hexside.systems.panzer_leader.rules.units import FORT, PONTOON, RIDERS, SUBMERGED, UNIT

NOTHING_THERE: Final = Refusal("is no target", "PL 10.2")
SHELTERED: Final = Refusal("is inside the fortification, which must be attacked instead", "PL 15.3")
PASSENGER: Final = Refusal("is one target with its carrier", "PL 7.7")
ALONE: Final = Refusal("cannot be attacked together", "PL 10.2")
ONCE: Final = Refusal("can be attacked only once in a phase", "PL 10.2")
TOWN: Final = Refusal("cannot be singled out: in a town all defend as one", "PL 10.2")
UNSPOTTED: Final = Refusal("must be spotted first", "PL 9.1")
ONE_CHOICE: Final = Refusal(
    "cannot be chosen: a stack is attacked whole, at its weakest, or unit by unit", "PL 22.14"
)
SUBMERGED_TANK: Final = Refusal("holds a submerged tank, which cannot be fired on", "PL 21.5")


def _defends(game: Battle, piece: Piece, hex_: int, side: int) -> bool:
    """Each unit outside does, and a fortification for those inside."""
    if piece.hex != hex_ or piece.status != ON_MAP:
        return False
    if piece.kind.sort == UNIT:
        return piece.side == side and piece.carrier == NOBODY and not piece.inside
    garrison = game.garrison(hex_) if piece.kind.sort == FORT else []
    return bool(garrison) and garrison[0].side == side


def _defenders(game: Battle, hex_: int, side: int) -> list[int]:
    there = game.stacks.get(hex_, NO_ONE)
    if game.forts and hex_ in game.forts:
        there = [*there, game.forts[hex_]]
    return [index for index in there if _defends(game, game.pieces[index], hex_, side)]


def counters(game: Battle, hex_: int, side: int) -> list[Piece]:
    """The side's defenders in a hex."""
    return game.each(_defenders(game, hex_, side))


def loose(game: Battle, hex_: int, side: int) -> list[int]:
    """What the side can shoot at only by itself: riders, an empty fortification, a temporary bridge."""
    found: list[int] = []
    for index in game.stacks.get(hex_, NO_ONE):
        unit = game.pieces[index]
        if unit.cargo != NOBODY and unit.kind.carries == RIDERS and _defends(game, unit, hex_, 1 - side):
            found.append(unit.cargo)
    if game.forts and hex_ in game.forts and not game.garrison(hex_):
        found.append(game.forts[hex_])
    if game.pontoons and hex_ in game.pontoons:
        found.append(game.pontoons[hex_])
    return found


def submerged(game: Battle, hex_: int) -> bool:
    shown = game.afloat.get(hex_, NOBODY)
    return shown == UNDER_WATER or (shown >= 0 and game.pieces[shown].kind.afloat == SUBMERGED)


def hexes(game: Battle, side: int) -> list[int]:
    held = [piece.hex for piece in game.army(1 - side)]
    afloat = list(game.afloat) if game.situation.lands[1 - side] else []
    return sorted({*held, *afloat, *game.forts, *game.pontoons})


def groups(game: Battle, side: int, hex_: int) -> list[list[int]]:
    if game.ground.sea[hex_]:
        return [[]]
    stack = _defenders(game, hex_, 1 - side)
    if len(stack) > 1:
        stack.sort()
    found = [stack] if stack else []
    for size in range(len(stack) - 1, 1, -1):
        found += [list(group) for group in combinations(stack, size)]
    if len(stack) > 1:
        found += [[index] for index in stack]
    for index in loose(game, hex_, side):
        found.append([index])
    return found


def refusal(game: Battle, attack: Attack) -> Refusal | None:
    hex_, side = attack.hex, attack.side
    if not attack.targets:
        if hex_ not in game.afloat or not game.situation.lands[1 - side]:
            return NOTHING_THERE
        return SUBMERGED_TANK if submerged(game, hex_) else ONCE if hex_ in game.attacked else None
    chosen, apart = attack.targets, False
    for index in chosen:
        piece = game.pieces[index]
        apart = not _defends(game, piece, hex_, 1 - side)
        if apart and index not in loose(game, hex_, side):
            enemy = piece.side != side and piece.hex == hex_
            return (
                PASSENGER
                if enemy and piece.aboard
                else SHELTERED
                if enemy and piece.inside
                else NOTHING_THERE
            )
        if among(index, game.struck):
            return ONCE
        if apart and len(chosen) > 1:
            return ALONE
    work = apart and game.pieces[chosen[0]].kind.sort in (FORT, PONTOON)
    if not work:
        if game.ground.town[hex_] and (apart or len(chosen) < len(_defenders(game, hex_, 1 - side))):
            return TOWN
        if game.blitz and not _one_of_three_ways(game, attack, len(_defenders(game, hex_, 1 - side)), apart):
            return ONE_CHOICE
    for index in chosen:
        piece = game.pieces[index]
        if piece.side != side and not spotting.spotted(game, piece, attack.kind == AIR):
            return UNSPOTTED
    return None


def _one_of_three_ways(game: Battle, attack: Attack, stacked: int, riders: bool) -> bool:
    single = len(attack.targets) == 1
    if attack.hex in game.attacked:
        return single and not riders and attack.hex in game.piecemeal
    return single or len(attack.targets) == stacked


def separately(game: Battle, attack: Attack) -> bool:
    """PL 22.14: whether it is one of a series against each unit, all of which must reach 1-1."""
    if not game.blitz or len(attack.targets) != 1:
        return False
    stack, target = counters(game, attack.hex, 1 - attack.side), game.pieces[attack.targets[0]]
    if target not in stack:
        return False
    weakest = min([printed_defence(game, piece, attack.hex) for piece in stack])
    return attack.hex in game.attacked or printed_defence(game, target, attack.hex) > weakest


def still_to_attack(game: Battle, attack: Attack) -> list[Piece]:
    stack = counters(game, attack.hex, 1 - attack.side)
    return [piece for piece in stack if piece.index not in game.struck and piece.index not in attack.targets]
