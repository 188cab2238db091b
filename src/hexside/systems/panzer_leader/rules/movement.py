"""PL 5, 6 and 15: who may move, and what each step costs or why it is refused. Costs are in half points."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED, Paths, cheapest
from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.rules import stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.ground import CLIFF, GREEN, dearer
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, NO_ONE, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.sight import SLOPE
from hexside.systems.panzer_leader.rules.steps import LANDINGS, OTHERS, VEHICLES
from hexside.systems.panzer_leader.rules.units import RIDERS, SUBMERGED, UNIT

IMMOBILE: Final = Refusal("moves only as a passenger", "PL 2.5")
ABSENT: Final = Refusal("is not on the map, or due to arrive", "PL 5.6")
ABOARD: Final = Refusal("is a passenger", "PL 7.5")
CARRIED: Final = Refusal("has got on or off, which uses up its move", "PL 7.5")
HAS_MOVED: Final = Refusal("has had its move", "PL 5.1")
DISPERSED: Final = Refusal("is dispersed", "PL 5.2")
HAS_FIRED: Final = Refusal("has fired", "PL 5.2")
FIRED_FLAK: Final = Refusal("fired at aircraft, which costs it its next segment", "PL 17.7")
NOT_ITS_TURN: Final = Refusal("does not act in this segment", "PL 3.2")
BESIEGED: Final = Refusal("cannot leave while the enemy is in its fortification's hex", "PL 15.3")

NOT_ADJACENT: Final = Refusal("moves hex by hex", "PL 5.1")
NO_ENTRY: Final = Refusal("cannot enter the map there", "PL 5.6")
NO_BEACH: Final = Refusal("must land on a beach next to its sea hex", "PL 18.4")
ENEMY: Final = Refusal("cannot enter a hex that the enemy holds", "PL 5.3")
CLIFF_SIDE: Final = Refusal("cannot cross a cliff", "PL 6.2")
GREEN_SIDE: Final = Refusal("can cross a green hexside only by road", "PL 6.2")
CONGESTED: Final = Refusal("needs the road there, and it is congested", "PL 5.8")
BAD_GROUND: Final = Refusal("cannot enter that terrain", "PL 6.1")
NO_BRIDGE: Final = Refusal("can enter a stream only at a bridge", "PL 6.3")
WEAK_BRIDGE: Final = Refusal("is too heavy for a truck bridge", "PL 16.7")
BLOCKED: Final = Refusal("can enter a block only with its whole move, from next to it", "PL 15.2")
TOO_DEAR: Final = Refusal("has too few movement points", "PL 5.1")
IN_MINES: Final = Refusal("must stop in the minefield", "PL 15.1")
IN_BLOCK: Final = Refusal("must stop at the block", "PL 15.2")
AT_FORT: Final = Refusal("must stop at the enemy's fortification", "PL 15.3")

_CONGESTION: Final = 2
_ONE_POINT: Final = 2


def step_of(piece: Piece) -> str:
    """The step in which it moves."""
    return LANDINGS if piece.status == AT_SEA else VEHICLES if piece.kind.vehicle else OTHERS


def arriving(game: Battle, piece: Piece) -> bool:
    group = game.group(piece)
    return piece.status == WAITING and not group.lands and 0 < group.turn <= game.turn


def new_march(game: Battle, piece: Piece) -> March:
    start = piece.sea_hex if piece.status == AT_SEA else piece.hex
    march = March(piece.index, start, 0 if piece.fired else piece.kind.movement * 2)
    march.arriving = piece.status != ON_MAP
    for switch in game.hooks.prepare:
        switch.prepare(game, march)
    return march


def mover_refusal(game: Battle, piece: Piece, forced: bool = False) -> Refusal | None:
    """Why it cannot start a move in its step."""
    if piece.kind.sort != UNIT:
        return IMMOBILE
    if piece.carrier != NOBODY:
        return ABOARD
    if piece.status == AT_SEA:
        return None if game.duties and piece.sea_turn < game.turn else ABSENT  # PL 18.4
    if piece.status != ON_MAP and not arriving(game, piece):
        return ABSENT
    if piece.moved or piece.carried:
        return HAS_MOVED if piece.moved else CARRIED
    if piece.dispersed or piece.fired_flak:
        return DISPERSED if piece.dispersed else FIRED_FLAK
    if not piece.kind.movement and piece.hex not in game.forts:
        return IMMOBILE
    if not game.band.has(piece.index):
        return NOT_ITS_TURN
    if piece.fired and not new_march(game, piece).allowance and not _may_take_riders(game, piece):
        return HAS_FIRED
    if piece.inside and game.occupies(1 - piece.side, piece.hex):
        return BESIEGED
    for switch in game.hooks.bars_move if piece.status == ON_MAP and not forced else []:
        refusal = switch.bars_move(game, piece)
        if refusal is not None:
            return refusal
    return None


def _may_take_riders(game: Battle, piece: Piece) -> bool:
    """PL 7.8: having fired."""
    if piece.kind.carries != RIDERS or (game.blitz and piece.cargo == NOBODY):
        return False
    return any(unit.kind.infantry and unit.side == piece.side for unit in game.at(piece.hex))


def on_road(game: Battle, here: int, there: int) -> bool:
    ground = game.ground
    if there not in (ground.road_ends if here == NO_HEX else ground.roads[here]):  # PL 5.5
        return False
    return there not in game.blocks and there not in game.blown and here not in game.blown


def _road_blocked(game: Battle, here: int, there: int) -> bool:
    return there in game.blocks and here != NO_HEX and there in game.ground.roads[here]


def _crowded(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 22.6."""
    if hex_ in game.wrecks:
        return True
    for index in game.stacks.get(hex_, NO_ONE):
        if index != piece.index and index != piece.cargo:
            return True
    return False


def _congested(game: Battle, piece: Piece, here: int, there: int) -> bool:
    """PL 5.8."""
    if game.blitz:
        return _crowded(game, piece, here) or _crowded(game, piece, there)
    return (
        there in game.forts
        or there in game.minefields
        or stacking.load(game, there, piece.index) > _CONGESTION
    )


def _only_own_fort(game: Battle, piece: Piece, hex_: int) -> bool:
    own = hex_ in game.forts and game.pieces[game.forts[hex_]].side == piece.side
    return own and stacking.load(game, hex_, piece.index) <= _CONGESTION


def too_heavy(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 16.7."""
    if not game.pontoons or not piece.kind.armoured or hex_ not in game.pontoons:
        return False
    return "light" in game.pieces[game.pontoons[hex_]].kind.flags


def terrain_cost(game: Battle, piece: Piece, here: int, there: int, overrunning: bool) -> int | Refusal:
    """What the ground and the roads ask, whoever holds the hex."""
    ground, kind = game.ground, piece.kind
    if too_heavy(game, piece, there):
        return WEAK_BRIDGE
    road = on_road(game, here, there) and not (overrunning and game.blitz)  # PL 22.18
    if road and not _congested(game, piece, here, there):
        return _ONE_POINT if overrunning else game.charts.road[kind.mobility]  # PL 13.4
    side, cost = ground.side(here, there), ground.costs[kind.mobility][there]
    if road and game.blitz:  # PL 22.6 takes away the rate, and not the road
        return game.charts.terrain["clear"].costs[kind.mobility] if cost == FORBIDDEN else cost
    if side & CLIFF or cost == FORBIDDEN:
        return (
            CONGESTED
            if road or _road_blocked(game, here, there)
            else CLIFF_SIDE
            if side & CLIFF
            else BAD_GROUND
        )
    if side & GREEN and kind.vehicle and not (road and _only_own_fort(game, piece, there)):
        return CONGESTED if road or _road_blocked(game, here, there) else GREEN_SIDE
    if kind.slope_cost and ground.levels[there] == SLOPE:
        cost = kind.slope_cost * 2
    if game.blitz:
        climbing = here != NO_HEX and game.in_stream(here) and not ground.map.river_size[there]
        return cost + game.charts.gully_bank[kind.mobility] if climbing else cost  # PL 22.7
    if game.in_stream(there):
        cost = dearer(cost, game.charts.stream[kind.mobility])
    return NO_BRIDGE if cost == FORBIDDEN else cost


def step_cost(game: Battle, march: March, here: int, there: int, overrunning: bool = False) -> int | Refusal:
    """One step of this move, from its present hex or from a later one. It may be more than is left."""
    piece = game.pieces[march.piece]
    for index in game.stacks.get(there, NO_ONE):
        other = game.pieces[index]
        if other.side != piece.side and not other.inside:
            return ENEMY
    cost = terrain_cost(game, piece, here, there, overrunning)
    if isinstance(cost, int) and march.pace is not None:
        cost = game.hooks.by_id[march.pace.id].pace_cost(game, here, there, cost)
    if not isinstance(cost, int):
        return cost
    if not game.blitz and not stacking.has_room(game, piece, there):
        return stacking.FULL
    first = here == march.hex and march.fresh and march.allowance > 0
    if there in game.blocks:
        return march.allowance if first and not overrunning else BLOCKED
    sure = first and not overrunning and (game.blitz or piece.kind.movement == 1 or march.start != piece.hex)
    return min(cost, march.allowance) if sure else cost  # PL 5.4, 22.5; a landing is compulsory


def halt(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    """Why a unit that has entered the hex goes no farther."""
    if hex_ in game.minefields or hex_ in game.blocks:
        return IN_MINES if hex_ in game.minefields else IN_BLOCK
    return AT_FORT if hex_ in game.forts and game.occupies(1 - piece.side, hex_) else None


def first_steps(game: Battle, march: March) -> list[int]:
    """The hexes that its next step could go to."""
    if march.hex == NO_HEX:
        return game.group(game.pieces[march.piece]).hexes
    near = game.grid.neighbours[march.hex]
    return [hex_ for hex_ in near if game.ground.beach[hex_]] if march.off_map else near


def step_refusal(game: Battle, march: March, there: int) -> Refusal | None:
    piece = game.pieces[march.piece]
    if there not in first_steps(game, march):
        return NO_ENTRY if march.hex == NO_HEX else NO_BEACH if march.off_map else NOT_ADJACENT
    stopped = halt(game, piece, march.hex) if march.trail else None
    if stopped is not None:
        return stopped
    cost = step_cost(game, march, march.hex, there)
    if not isinstance(cost, int):
        return cost
    if cost > march.left:
        return TOO_DEAR if march.allowance else HAS_FIRED if piece.fired else IMMOBILE
    if game.blitz and not may_rest(game, piece, there) and not way_out(game, march, there, march.left - cost):
        return stacking.FULL_AT_THE_END
    return None


def may_rest(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 22.3, outside or inside a fortification."""
    return stacking.has_room(game, piece, hex_) or stacking.can_shelter(game, piece, hex_)


def way_out(game: Battle, march: March, full: int, left: int) -> bool:
    """Whether it could go on from a full hex to one where it may stay."""
    piece = game.pieces[march.piece]
    if halt(game, piece, full) is not None:
        return False
    later = march.copy()
    later.hex, later.spent = full, march.allowance - left
    for there in game.grid.neighbours[full]:
        cost = step_cost(game, later, full, there)
        if not isinstance(cost, int) or cost > left:
            continue
        if may_rest(game, piece, there) or way_out(game, later, there, left - cost):
            return True
    return False


def reach(game: Battle, march: March, overrunning: bool = False) -> Paths:
    """Where the rest of the move could take it, even if it cannot stay, and what more that would cost."""
    piece, start = game.pieces[march.piece], march.hex
    left = march.allowance - march.plain if overrunning else march.left

    def onward(here: int, there: int) -> int:
        if (here != start or march.trail) and halt(game, piece, here) is not None:
            return BARRED
        cost = step_cost(game, march, here, there, overrunning)
        return cost if isinstance(cost, int) else BARRED

    if not march.off_map:
        return cheapest(game.grid, {start: 0}, onward, left)
    starts: dict[int, int] = {}
    for there in first_steps(game, march):
        cost = step_cost(game, march, start, there, overrunning)
        if isinstance(cost, int) and cost <= left:
            starts[there] = cost
    paths = cheapest(game.grid, starts, onward, 0 if stays_on_the_beach(piece) else left)
    for there in starts:
        paths.came_from.setdefault(there, NO_HEX)
    return paths


def stays_on_the_beach(piece: Piece) -> bool:
    """PL 18.5 and 21.5, for a unit that is about to land."""
    return piece.status == AT_SEA and (piece.dispersed or piece.kind.afloat == SUBMERGED)


def exit_cost(game: Battle, march: March) -> int:
    """Leaving costs what a clear hex does, or the road rate where a road leads off."""
    kind = game.pieces[march.piece].kind
    by_road = march.hex in game.ground.road_ends and march.hex not in game.blocks
    cost = game.charts.road[kind.mobility] if by_road else game.charts.terrain["clear"].costs[kind.mobility]
    return min(cost, march.allowance) if march.fresh and march.allowance and game.blitz else cost


def exit_refusal(game: Battle, march: March) -> Refusal | None:
    piece = game.pieces[march.piece]
    force = game.force(piece.side)
    if march.off_map or march.hex not in force.exits:
        return Refusal("cannot leave the map there", "PL 5.6")
    if force.may_exit and piece.kind.id not in force.may_exit:
        return Refusal("is not among those that may leave the map", "PL 5.6")
    if game.turn < force.exits_from:
        return Refusal(f"cannot leave the map before turn {force.exits_from}", "PL 5.6")
    stopped = halt(game, piece, march.hex) if march.trail else None
    return stopped or (TOO_DEAR if not march.allowance or exit_cost(game, march) > march.left else None)
