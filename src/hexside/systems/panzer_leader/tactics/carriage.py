"""Carrying troops and guns: who needs a lift, where they get off, and what empty transport does."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths
from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules import movement, moving, overrun, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import NOTHING, RIDERS
from hexside.systems.panzer_leader.tactics import marches, sappers
from hexside.systems.panzer_leader.tactics.harm import is_artillery, is_post
from hexside.systems.panzer_leader.tactics.marches import Move
from hexside.systems.panzer_leader.tactics.mission import HOLD, LEAVE, REACH, Duty
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand

_LAST_RIDE: Final = 3  # turns: to get on, to ride, and to do something


def walk(outlook: Outlook, passenger: Piece, hex_: int) -> float:
    """The turns that it would need from there on foot. For a gun, the hexes."""
    duty = outlook.mission.duty(passenger)
    least = outlook.atlas.distances(duty.goal)[hex_] * outlook.weights.trudge
    return max(outlook.atlas.turns(passenger, hex_, duty.goal), least) - duty.standoff


def _in_action(outlook: Outlook, passenger: Piece, hex_: int) -> bool:
    """Whether a gun has work to do from there."""
    kind = passenger.kind
    if is_artillery(kind):
        return walk(outlook, passenger, hex_) <= kind.range // 4
    return not kind.movement and outlook.prospects.fire_from(passenger, hex_) > outlook.weights.unlimber


def needs_lift(outlook: Outlook, passenger: Piece, hex_: int) -> bool:
    mission, kind = outlook.mission, passenger.kind
    if not kind.portable or passenger.task or passenger.inside or mission.turns_left < _LAST_RIDE:
        return False
    if outlook.enemy_distance(hex_) <= outlook.weights.near or _in_action(outlook, passenger, hex_):
        return False
    if (is_post(kind) or "AA" in kind.flags) and (outlook.game.turn or mission.duty(passenger).task == HOLD):
        return False
    far = (
        outlook.weights.long_way if outlook.game.turn else outlook.weights.short_way
    )  # to start aboard is free
    return bool(mission.duty(passenger).drive) and walk(outlook, passenger, hex_) > far


def suits(outlook: Outlook, carrier: Piece, passenger: Piece) -> bool:
    """A tank takes riders only where it is going itself."""
    sent = outlook.mission.sent
    return carrier.kind.carries != RIDERS or sent.get(carrier.index) == sent.get(passenger.index)


def choose(outlook: Outlook, march: March) -> Move:
    """The move of any unit, with whatever it loads or unloads."""
    piece = outlook.game.pieces[march.piece]
    if piece.cargo != NOBODY:
        return _deliver(outlook, march, piece)
    if piece.kind.carries != NOTHING and (lift := _fetch(outlook, march, piece)):
        return lift
    if (site := sappers.site_for(outlook, piece)) != NO_HEX:
        return marches.choose(
            outlook, march, Duty(REACH, (site,), outlook.weights.errand, int(piece.kind.carrier))
        )
    if piece.kind.attack:
        return marches.choose(outlook, march)
    return _shelter(outlook, march, piece)


def _fetch(outlook: Outlook, march: March, carrier: Piece) -> Move | None:
    game = outlook.game
    if march.transported or march.off_map:
        return None
    near = game.at(carrier.hex) if carrier.kind.carries == RIDERS else game.army(carrier.side)
    fares = [
        piece
        for piece in near
        if not (piece.aboard or piece.fired or piece.dispersed or piece.carried or piece.moved)
        and game.grid.distance(piece.hex, carrier.hex) <= carrier.kind.movement
        and transport.seat_refusal(game, carrier, piece) is None
        and suits(outlook, carrier, piece)
        and needs_lift(outlook, piece, piece.hex)
    ]
    fares.sort(key=lambda piece: (game.grid.distance(piece.hex, carrier.hex), -piece.kind.attack))
    paths = movement.reach(game, march) if fares else Paths()
    for fare in fares:
        if fare.hex == carrier.hex:
            if transport.load_refusal(game, march, fare) is None:
                return Move(0.0, fare.hex, [f"load {fare.id}"])
        elif fare.hex in paths.cost and stacking.has_room(game, carrier, fare.hex):
            loads = not game.blitz or not fare.kind.movement  # or it would have walked on by next turn
            near_enough = paths.cost[fare.hex] * 2 <= march.left or not fare.kind.movement
            if (
                loads
                and near_enough
                and outlook.danger.loss(game, [carrier], fare.hex) < outlook.weights.safe
            ):
                return Move(0.0, fare.hex, [*marches.steps(game, paths.to(fare.hex)), f"load {fare.id}"])
    return None


def _shelter(outlook: Outlook, march: March, piece: Piece) -> Move:
    """Empty transport keeps out of the way."""
    game = outlook.game
    stand = Stand(outlook, piece, Duty(HOLD, (), 0.0))
    if not march.off_map and moving.may_stop(game, march):
        in_the_way = piece.hex in outlook.mission.briefing.worth or game.ground.roads[piece.hex]
        hidden = game.ground.cover[piece.hex] and outlook.enemy_distance(piece.hex) > outlook.weights.near
        if not piece.kind.movement or (not in_the_way and (hidden or not stand.risk(piece.hex))):
            return Move(0.0, piece.hex, [])
    paths = movement.reach(game, march)
    merits = marches.merits_of(stand, march, paths)
    for hex_ in merits:
        merits[hex_] -= outlook.weights.cover * bool(game.ground.roads[hex_])
    stand.worth = max(stand.worth, outlook.weights.unit)
    for hex_ in merits:  # it does not hide among the enemy
        merits[hex_] -= (
            outlook.weights.cover * max(0.0, 2 * outlook.weights.near - outlook.enemy_distance(hex_)) / 2
        )
    value, hex_ = stand.best(merits, stand.gauntlet(march, paths))
    return Move(value, hex_, [] if hex_ == NO_HEX else marches.go_to(game, paths, piece, hex_))


def _rides_into_action(outlook: Outlook, carrier: Piece, hex_: int) -> bool:
    """Riders who may jump off in an overrun stay on while one is in prospect, if that is safe."""
    game = outlook.game
    if hex_ == NO_HEX or not any(pace.for_overrun for pace in moving.paces(game, carrier)):
        return False
    if (
        outlook.danger.riders_loss(game, carrier, hex_) > outlook.weights.safe
        or outlook.mission.turns_left < _LAST_RIDE
    ):
        return False
    near = [h for h in outlook.prospects.hexes if game.grid.distance(hex_, h) < carrier.kind.movement - 1]
    return any(overrun.target_refusal(game, carrier, there) is None for there in near)


def _deliver(outlook: Outlook, march: March, carrier: Piece) -> Move:
    game, weights, mission = outlook.game, outlook.weights, outlook.mission
    passenger = game.pieces[carrier.cargo]
    duty, tank = mission.duty(passenger), carrier.kind.carries == RIDERS
    if (site := sappers.site_for(outlook, passenger)) != NO_HEX:
        duty = Duty(REACH, (site,), weights.advance)
    ride = marches.choose(outlook, march, None if tank else duty.driven(max(duty.drive, weights.advance)))
    if duty.task == LEAVE or march.transported or _rides_into_action(outlook, carrier, ride.hex):
        return ride
    paths = movement.reach(game, march)
    field = outlook.atlas.field(carrier, duty.goal)
    stalled = not march.off_map and field[ride.hex] >= field[march.hex] - 1
    if stalled and not carrier.fired:
        stalled = walk(outlook, passenger, march.hex) < mission.turns_left or bool(
            outlook.danger.fire[0][march.hex]
        )
    else:
        stalled = stalled and outlook.enemy_distance(march.hex) <= outlook.weights.near + 2

    def forward(hex_: int) -> bool:
        if site != NO_HEX:
            return hex_ == site
        left = walk(outlook, passenger, hex_)
        if not passenger.kind.movement:
            return left <= 0 or _in_action(outlook, passenger, hex_)
        if left <= 1:
            return True
        contact = outlook.enemy_distance(hex_)
        return (
            left <= weights.short_way + (contact <= outlook.weights.near) * 2
            and contact <= outlook.weights.near + 1
        )

    drops = [hex_ for hex_ in marches.ends(game, march, paths) if stalled or forward(hex_)]
    if not passenger.kind.movement:  # the enemy has the first shot at a gun
        drops = [hex_ for hex_ in drops if outlook.danger.loss(game, [passenger], hex_) <= weights.safe]
    if not drops:
        return ride
    afoot = Stand(outlook, passenger, duty.driven(max(duty.drive, weights.rally) * weights.dismount))
    merits = afoot.merits(drops)
    driver = Stand(outlook, carrier)
    most = weights.rash + (0.0 if ride.hex == NO_HEX else max(0.0, driver.risk(ride.hex)))
    gauntlet = driver.gauntlet(march, paths)
    driver.worth, carrier.cargo = outlook.harm.worths[carrier.index], NOBODY
    own = driver.merits(drops) if tank else {}
    costs = {hex_: afoot.risk(hex_) + driver.risk(hex_) - outlook.prize(hex_) for hex_ in drops}
    if gauntlet:
        costs = {hex_: cost + gauntlet.toll(hex_) for hex_, cost in costs.items()}
    values = {hex_: merits[hex_] + own.get(hex_, 0.0) - cost for hex_, cost in costs.items() if cost <= most}
    carrier.cargo = passenger.index
    for hex_ in sorted(values, key=values.__getitem__, reverse=True):
        if actions := _unloading(game, march, paths, hex_):
            return Move(ride.value + weights.advance, hex_, actions)
    return ride


def _unloading(game: Battle, march: March, paths: Paths, hex_: int) -> list[str]:
    """The actions that set the passenger down there, if that can be done."""
    way = paths.to(hex_)
    if not way:
        return ["unload"] if transport.unload_refusal(game, march, hex_) is None else []
    before = march.copy()
    if len(way) > 1:
        before.hex, before.spent = way[-2], march.spent + paths.cost[way[-2]]
        before.trail = march.trail + [(each, 0) for each in way[:-1]]
    carrier = game.pieces[march.piece]
    roomy = stacking.has_room(game, carrier, hex_, game.pieces[carrier.cargo].kind.size) or game.blitz
    if not roomy or transport.unload_refusal(game, before, hex_) is not None:
        return []
    return [*marches.steps(game, way[:-1]), f"unload {game.place_name(hex_)}"]
