"""PL 13: armoured vehicles drive through a hex, and attack it."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Refusal
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import movement, stacking, targets
from hexside.systems.panzer_leader.rules.attacks import OVERRUN, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import NO_ONE, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.sight import SLOPE

CANNOT: Final = Refusal("cannot overrun", "PL 13.1")
HAS_FIRED: Final = Refusal("cannot overrun, having fired", "PL 13.1")
SOFT_ONLY: Final = Refusal("cannot overrun a hex with an armoured vehicle", "PL 13.1")
NO_ENEMY: Final = Refusal("finds no enemy there to overrun", "PL 13.2")
NOT_CLEAR: Final = Refusal("can overrun only a clear hex", "PL 13.2")
OBSTRUCTED: Final = Refusal("cannot overrun a hex with a block, wreck, minefield or fortification", "PL 13.2")
NOT_ADJACENT: Final = Refusal("must drive in from next to the hex", "PL 13.3")
NO_EXIT: Final = Refusal("cannot drive out by the opposite side", "PL 13.3")
TOO_DEAR: Final = Refusal("has too few movement points to reach the far side, with no road rate", "PL 13.3")
ONCE: Final = Refusal("cannot overrun a hex that has been overrun in this phase", "PL 13.5")
ANOTHER: Final = Refusal("must wait until the last overrun is resolved", "PL 13.5")


def target_refusal(game: Battle, piece: Piece, target: int) -> Refusal | None:
    """Wherever the vehicle comes from."""
    if not piece.kind.overruns or piece.fired:
        return HAS_FIRED if piece.kind.overruns else CANNOT
    if not game.occupies(1 - piece.side, target):
        return NO_ENEMY
    ground = game.ground
    if not ground.terrain[target].open or ground.levels[target] == SLOPE or game.in_stream(target):
        return NOT_CLEAR
    if target in game.blocks or target in game.wrecks or target in game.minefields or target in game.forts:
        return OBSTRUCTED
    if "OR" not in piece.kind.flags and any(unit.kind.armoured for unit in game.at(target)):
        return SOFT_ONLY
    if target in game.attacked:
        return ONCE
    if game.overrun not in (NO_HEX, target):
        return ANOTHER
    for switch in game.hooks.bars_attack:
        refusal = switch.bars_attack(game, piece)
        if refusal is not None:
            return refusal
    return None


def far_side(game: Battle, before: int, target: int) -> int:
    return game.grid.ring[target][game.grid.ring[before].index(target)]


def run_costs(game: Battle, march: March, before: int, target: int) -> tuple[int, int] | Refusal:
    """Of driving in from `before`, and of driving out."""
    piece, beyond = game.pieces[march.piece], far_side(game, before, target)
    into = movement.terrain_cost(game, piece, before, target, True)
    if not isinstance(into, int):
        return into
    if (
        beyond == NO_HEX
        or game.occupies(1 - piece.side, beyond)
        or not stacking.has_room(game, piece, beyond)
    ):
        return NO_EXIT
    out = movement.step_cost(game, march, target, beyond, True)
    return (into, out) if isinstance(out, int) else NO_EXIT


def refusal(game: Battle, march: March, target: int) -> Refusal | None:
    piece = game.pieces[march.piece]
    refused = target_refusal(game, piece, target)
    if refused is not None:
        return refused
    if march.off_map or target not in game.grid.neighbours[march.hex]:
        return NOT_ADJACENT
    refused = movement.halt(game, piece, march.hex) if march.trail else None
    costs = refused or run_costs(game, march, march.hex, target)
    if isinstance(costs, Refusal):
        return costs
    if march.plain + costs[0] + costs[1] > march.allowance:
        return TOO_DEAR
    return None if march.pace is None else game.hooks.by_id[march.pace.id].bars_overrun(game, march)


def attack_on(game: Battle, side: int, hex_: int, vehicles: list[Piece]) -> Attack:
    stack = [piece.index for piece in targets.counters(game, hex_, 1 - side)]
    return Attack(OVERRUN, side, hex_, stack, [vehicle.counter.gun for vehicle in vehicles])


def resolution(game: Battle) -> list[Procedure[Battle]]:
    """The attack of those who have come through, and are still fit to make it."""
    hex_ = game.overrun
    if hex_ == NO_HEX:
        return []
    fit = [
        piece
        for piece in game.each(game.overrunners)
        if piece.status == ON_MAP
        and not piece.dispersed
        and not any(switch.bars_attack(game, piece) for switch in game.hooks.bars_attack)
    ]
    game.overrun, game.overrunners = NO_HEX, NO_ONE
    game.attacked = [*game.attacked, hex_]
    attack = attack_on(game, game.acting, hex_, fit)
    if not fit:
        where = game.place_name(hex_)
        text = f"The overrun of {where} comes to nothing: no vehicle came through fit to attack."
        game.tell("overrun", game.acting, text, "PL 13.5", {"hex": where})
    return [Strike(attack)] if fit and attack.targets else []
