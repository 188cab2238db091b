"""5.0: what a step costs, what forbids it, and taking it."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED
from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules import hiding, rivers, wrecks
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT, points
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import DISRUPTED, LEAVING, MOVING, NO_ROLE, WALKED, Piece
from hexside.systems.panzer_grenadier.rules.spotting import keeps_marker
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.threats import Threats
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED, MOTORIZED, halved

IMMOBILE: Final = Refusal("has no movement allowance, and moves only when it is towed", "5.63")
CARRIED: Final = Refusal("is being carried, and moves with its transport", "5.6")
FERRYING: Final = Refusal("has helped a crossing, and must stay in the river this turn", "5.73")
NOT_ADJACENT: Final = Refusal("is not next to that hex", "5.0")
NOT_AN_ENTRY: Final = Refusal("cannot enter the map there", "16.5")
ONE_HEX: Final = Refusal("is disrupted, and moves one hex at most", "14.2")
ONE_HEX_OUT: Final = Refusal("moves only one hex when it leaves an assault", "12.12")
PINNED: Final = Refusal("is staying in the assault hex", "12.12")
ENEMY_HELD: Final = Refusal("can enter a hex with enemy combat units only by assault", "5.3")
ENEMY_PRESENT: Final = Refusal("cannot enter an enemy-occupied hex on its own", "5.3")
NEEDS_LEADER: Final = Refusal("needs a leader to advance under fire", "5.4")
NEEDS_TANK_LEADER: Final = Refusal("needs a tank leader to advance under fire", "5.42")
MAJOR_RIVER: Final = Refusal("can cross a major river only by a bridge or, on foot, with engineers", "5.7")
MINOR_RIVER: Final = Refusal("can cross a river only by a bridge or with engineers", "5.7")
IN_THE_RIVER: Final = Refusal("is in the river: it can turn back, or try to cross", "5.73")
NO_EXIT: Final = Refusal("may not leave the map from this hex", "16.5")


def allowance(game: Battle, piece: Piece, pace: Pace | None, by_road: bool) -> int:
    factor = piece.kind.movement
    for switch in game.hooks.movement_factor:
        factor = switch.movement_factor(game, piece, factor)
    if game.night and not by_road:
        factor = halved(factor)  # 5.5
    return (factor + (0 if pace is None else pace.gain(factor))) * POINT


def ways_on(game: Battle, piece: Piece) -> list[int]:
    """The hexes next to the piece or, for a reinforcement, those that it may enter by."""
    return (
        game.grid.neighbours[piece.hex]
        if piece.hex >= 0
        else game.situation.groups[piece.counter.group].hexes
    )


def on_road(game: Battle, piece: Piece, here: int, there: int) -> bool:
    return game.ground.by_road(here, there) and not wrecks.hinders(game, piece, there)


def chart_cost(game: Battle, piece: Piece, here: int, there: int) -> int:
    """What the step costs without engineers."""
    ground, mobility = game.ground, piece.kind.mobility
    return ground.road_cost[mobility] if on_road(game, piece, here, there) else ground.entry[mobility][there]


def terrain_cost(game: Battle, piece: Piece, here: int, there: int) -> int:
    if piece.bank != NO_HEX and here == piece.hex and there not in rivers.near_bank(game, piece):
        return BARRED
    cost = chart_cost(game, piece, here, there)
    return rivers.assisted_cost(game, piece, here, there) if cost == BARRED else cost


def needs_engineers(game: Battle, piece: Piece, here: int, there: int) -> bool:
    """Of a step that is allowed: whether it goes into a river with help, which ends the move (5.73)."""
    return chart_cost(game, piece, here, there) == BARRED


def impassable(game: Battle, piece: Piece, here: int, there: int) -> Refusal:
    if piece.kind.movement == 0:
        return IMMOBILE
    if piece.bank != NO_HEX and here == piece.hex:
        return IN_THE_RIVER
    river = game.scenario.map.river_size[there]
    if river and wrecks.hinders(game, piece, there):
        return wrecks.CLOSED
    if river and (river == "major" or piece.kind.mobility != MECHANIZED):
        return MAJOR_RIVER if river == "major" else MINOR_RIVER
    return Refusal(f"cannot enter {game.ground.terrain[there].name}", "5.1")


def wariness(game: Battle, piece: Piece) -> Threats | None:
    """The threats that hold the piece back, if it is one that needs a leader and has none (5.4)."""
    return None if piece.led or piece.kind.leader else Threats(game, piece)


def obstacle(game: Battle, piece: Piece, here: int, there: int, threats: Threats | None) -> Refusal | None:
    """What other pieces put in the way of a step."""
    if there in game.stacks:
        if game.holds(1 - piece.side, there):
            return ENEMY_HELD
        if not piece.kind.combat and game.occupies(1 - piece.side, there):
            return ENEMY_PRESENT
        refused = None if there == piece.hex else overfills(game, piece, there)
        if refused is not None:
            return refused
    if threats is not None and threats.approached(here, there):
        return NEEDS_LEADER if piece.kind.follows_officers else NEEDS_TANK_LEADER
    return None


def rooted(game: Battle, march: March) -> Refusal | None:
    """Why the party can take no further step at all."""
    for piece in game.each(march.party):
        if piece.kind.movement == 0:
            return IMMOBILE
        if piece.aboard:
            return CARRIED
        if piece.ferrying:
            return FERRYING
        if march.hexes and (piece.role == LEAVING or piece.state == DISRUPTED):
            return ONE_HEX_OUT if piece.role == LEAVING else ONE_HEX
        if piece.role != LEAVING and game.is_assault_hex(piece.hex):
            return PINNED
    return None


def too_dear(game: Battle, march: March, piece: Piece, cost: int, by_road: bool) -> Refusal | None:
    """5.0: a piece that has done nothing else may always move one hex."""
    limit = allowance(game, piece, march.pace, by_road and not march.off_road)
    if piece.spent == 0 or piece.spent + cost <= limit:
        return None
    dark = game.night and limit < allowance(game, piece, march.pace, True)
    reason = f"would spend {points(piece.spent + cost)} movement points, and has {points(limit)}"
    return Refusal(f"{reason} off the road at night", "5.5") if dark else Refusal(reason, "5.0")


def step_refusal(game: Battle, march: March, there: int, threats: Threats | None) -> Refusal | None:
    """For a party that is not `rooted`, and a hex among its `ways_on`."""
    first = game.pieces[march.party[0]]
    here = first.hex
    for piece in game.each(march.party):
        cost = terrain_cost(game, piece, here, there)
        if cost == BARRED:
            return impassable(game, piece, here, there)
        refused = obstacle(game, piece, here, there, threats) if piece is first else None
        refused = refused or too_dear(game, march, piece, cost, on_road(game, piece, here, there))
        if refused is not None:
            return refused
    for switch in game.hooks.bars_step:
        refused = switch.bars_step(game, march, here, there)
        if refused is not None:
            return refused
    return None


def exit_cost(game: Battle, piece: Piece, hex_: int) -> int:
    """16.5: that of a clear hex, or the road rate."""
    mobility = piece.kind.mobility
    if on_road(game, piece, NO_HEX, hex_):
        return game.ground.road_cost[mobility]
    return game.charts.terrain["clear"].costs[mobility if mobility in (MOTORIZED, MECHANIZED) else FOOT]


def exit_refusal(game: Battle, march: March) -> Refusal | None:
    for piece in game.each(march.party):
        if piece.hex not in game.force(piece.side).exits or piece.role == LEAVING or piece.bank != NO_HEX:
            return NO_EXIT
        by_road = on_road(game, piece, NO_HEX, piece.hex)
        refused = too_dear(game, march, piece, exit_cost(game, piece, piece.hex), by_road)
        if refused is not None:
            return refused
    return None


def step(game: Battle, march: March, there: int) -> None:
    party = game.each(march.party)
    here = party[0].hex
    march.off_road = march.off_road or not on_road(game, party[0], here, there)
    mined = game.minefields.get(there, 0) > 0 and not party[0].kind.leader  # 16.7
    march.stopped = mined or needs_engineers(game, party[0], here, there)
    march.hexes.append(there)
    for piece in party:
        piece.spent += terrain_cost(game, piece, here, there)
    shift(game, party, there)


def shift(game: Battle, party: list[Piece], there: int) -> None:
    """Set the party and its riders down in the next hex, or with NO_HEX take them off the map."""
    here = party[0].hex
    wading = there != NO_HEX and needs_engineers(game, party[0], here, there)
    if wading:
        rivers.enlist_ferryman(game, party[0], there)
    off_road = there != NO_HEX and not on_road(game, party[0], here, there)
    travellers = party + game.riders(party[0])
    for piece in travellers:
        hiding.appear(game, piece, "breaks cover")
    for piece in travellers:
        game.put(piece, there)
        piece.bank = here if wading and not piece.aboard else NO_HEX
        piece.acted = piece.moved = True
        piece.dug_in = False
        piece.dug_on = 0
        piece.spotted = there != NO_HEX and keeps_marker(game, piece, there)
        piece.off_road = piece.off_road or off_road
        if piece.aboard:  # the ride is his activation, but he may still get off
            piece.role = WALKED if piece.role in (MOVING, WALKED) else NO_ROLE
    game.update_control(here)
    game.update_control(there)
    source = game.grid.names[here] if here >= 0 else None
    target = game.grid.names[there] if there >= 0 else None
    data = {"pieces": [piece.id for piece in travellers], "from": source, "to": target}
    game.tell("step", party[0].side, f"{game.named(party[0])} goes to {target or 'the exit'}.", "5.0", data)
    if there != NO_HEX and game.hiders:
        hiding.search_from(game, party[0].side, there)
