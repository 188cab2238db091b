"""Setting up: works across the approaches, garrisons, fields of fire, and loaded transport."""

from random import Random

from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import spotting, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.units import BLOCK, FORT, UNIT
from hexside.systems.panzer_leader.tactics import carriage
from hexside.systems.panzer_leader.tactics.harm import is_artillery
from hexside.systems.panzer_leader.tactics.mission import REACH, Duty
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


def equip(game: Battle, decision: Decision) -> list[str]:
    """The carrier that comes with the engineer, or one of its group that nobody else needs."""
    engineer = game.pieces[decision.pieces[0]]
    booked = {piece.counter.carrier for piece in game.pieces if piece is not engineer}
    spare = [
        action
        for action in decision.actions
        if action.other != NOBODY
        and action.other not in booked
        and game.pieces[action.other].counter.group == engineer.counter.group
    ]
    own = [action for action in spare if action.other == engineer.counter.carrier]
    return [action.text for action in own + spare][:1]


def arm(game: Battle, side: int, actions: list[Action]) -> list[str]:
    """Rockets against an enemy who is mostly armour."""
    enemies = [
        p for p in game.each(game.situation.of_side[1 - side]) if p.kind.sort == UNIT and p.kind.attack
    ]
    load = "rockets" if 2 * sum(piece.kind.armoured for piece in enemies) > len(enemies) else "bombs"
    return [action.text for action in actions if action.last_word == load]


def deploy(outlook: Outlook, actions: list[Action], random: Random) -> list[str]:
    game = outlook.game
    piece = game.pieces[actions[0].piece]
    hexes = sorted({action.hex for action in actions})
    if piece.kind.sort == UNIT:
        if aboard := _aboard(outlook, piece, actions):
            return aboard
        values = _posts(outlook, piece, hexes)
    else:
        values = (
            _fort_sites(outlook, hexes) if piece.kind.sort == FORT else _obstacle_sites(outlook, piece, hexes)
        )
    forts = {a.hex: a for a in actions if a.other != NOBODY and game.pieces[a.other].kind.sort == FORT}
    places = {action.hex: action for action in actions if action.other == NOBODY}
    places = forts | places if piece.kind.vehicle else places | forts
    if not places:
        return []
    return [
        places[
            max(sorted(places), key=lambda hex_: values[hex_] + random.random() * outlook.weights.whim)
        ].text
    ]


def _aboard(outlook: Outlook, piece: Piece, actions: list[Action]) -> list[str]:
    game = outlook.game
    hosts = [(game.pieces[action.other], action) for action in actions if action.other != NOBODY]
    hosts = [(host, action) for host, action in hosts if host.kind.sort == UNIT]
    hosts.sort(key=lambda pair: (pair[0].index != piece.counter.carrier, not pair[0].kind.carrier))
    booked = {p.counter.carrier for p in game.pieces if p.status == WAITING and p is not piece}
    nearest = min(carriage.walk(outlook, piece, action.hex) for action in actions)
    for host, action in hosts if nearest > outlook.weights.short_way else []:
        own = host.index == piece.counter.carrier
        free = host.index not in booked and (own or carriage.suits(outlook, host, piece))
        if free and carriage.needs_lift(outlook, piece, host.hex):
            return [action.text]
    return []


def _posts(outlook: Outlook, piece: Piece, hexes: list[int]) -> dict[int, float]:
    game, mission, kind, weights = outlook.game, outlook.mission, piece.kind, outlook.weights
    stand = Stand(outlook, piece)
    if kind.carrier and (fare := _fare(outlook, piece, hexes)) is not None:
        stand = Stand(outlook, piece, Duty(REACH, mission.duty(fare).goal, weights.rally))
    elif kind.soft_transport:
        stand.field = None
    values = {hex_: merit - stand.risk(hex_) for hex_, merit in stand.merits(hexes).items()}
    origins = mission.quarry
    views = [*origins, *mission.briefing.lacking, *mission.lanes]
    guarded = [friend.hex for friend in game.army(piece.side) if friend.kind.attack] or list(stand.duty.goal)
    for hex_ in hexes:
        if is_artillery(kind) or (kind.soft_transport and stand.field is None):
            distance = min((game.grid.distance(hex_, origin) for origin in origins), default=0)
            values[hex_] += weights.rear * min(float(distance), weights.far_enough + kind.range // 4)
        hidden = spotting.concealed(game, hex_)
        if is_artillery(kind) and hidden:
            values[hex_] += weights.hidden_battery
        if is_artillery(kind) and views and not (hidden and game.blitz):  # PL 9.3, 22.12
            values[hex_] -= (
                weights.in_view * sum(spotting.sees(game, hex_, view) for view in views) / len(views)
            )
        if (
            hex_ in game.forts
            and not game.garrison(hex_)
            and kind.attack
            and kind.portable
            and not kind.indirect
        ):
            values[hex_] += weights.unmanned
        if "AA" in kind.flags:
            near = sum(game.grid.distance(hex_, there) <= kind.range // 2 for there in guarded)
            values[hex_] += weights.umbrella * near / len(guarded)
    return values


def _fare(outlook: Outlook, carrier: Piece, hexes: list[int]) -> Piece | None:
    """Someone of its group who will start aboard it."""
    game = outlook.game
    waiting = [p for p in outlook.mission.own if game.pieces[p.index].status != ON_MAP]
    for piece in sorted(waiting, key=lambda piece: piece.counter.carrier != carrier.index):
        if (
            piece.counter.group == carrier.counter.group
            and transport.seat_refusal(game, carrier, piece) is None
        ):
            nearest = min(hexes, key=lambda hex_: carriage.walk(outlook, piece, hex_))
            if carriage.needs_lift(outlook, piece, nearest):
                return piece
    return None


def _fort_sites(outlook: Outlook, hexes: list[int]) -> dict[int, float]:
    """On or before an objective, over the approaches, and not beside another."""
    game, mission, weights = outlook.game, outlook.mission, outlook.weights
    wanted, grid = mission.briefing.worth, game.grid
    return {
        hex_: min(1.0, wanted.get(hex_, 0.0))
        + weights.fort_lanes
        * total([mission.lanes.get(there, 0.0) for there in outlook.atlas.within(hex_, 2)])
        + weights.fort_cover * game.ground.cover[hex_]
        - weights.fort_distance * min((grid.distance(hex_, there) for there in wanted), default=0)
        - weights.fort_spacing * sum(grid.distance(hex_, there) <= 2 for there in game.forts)
        for hex_ in hexes
    }


def _obstacle_sites(outlook: Outlook, piece: Piece, hexes: list[int]) -> dict[int, float]:
    """Where most of the enemy must pass, near enough to be covered by fire. Blocks belong on roads."""
    game, mission, weights = outlook.game, outlook.mission, outlook.weights
    wanted, lanes, grid = mission.briefing.worth, mission.lanes, game.grid
    found = {}
    for hex_ in hexes:
        distance = min((grid.distance(hex_, there) for there in wanted), default=1)
        traffic = lanes.get(hex_, 0.0) + weights.wayside * total(
            [lanes.get(there, 0.0) for there in grid.neighbours[hex_]]
        )
        road = (weights.road_block if piece.kind.sort == BLOCK else weights.road_mine) * bool(
            game.ground.roads[hex_]
        )
        taken = hex_ in game.minefields or hex_ in game.blocks or hex_ in wanted
        found[hex_] = weights.traffic * traffic + road - weights.obstacle_distance * distance - taken
    return found
