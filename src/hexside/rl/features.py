"""The features that every game system has: the map, the objectives, the turn and the decision."""

from collections.abc import Sequence
from zlib import crc32

from hexside.engine.decisions import NOBODY
from hexside.engine.game import Game
from hexside.engine.switches import Setting
from hexside.engine.victory import judge
from hexside.systems.survey import Feature, Reading, allegiance, flagged

BEARINGS = ("n", "ne", "se", "s", "sw", "nw")
PIGEONHOLES = 16


def add_map(reading: Reading, picture: Game, side: int) -> None:
    scenario, grid, planes = picture.scenario, picture.grid, reading.hexes
    ground = scenario.map
    for terrain in sorted(set(ground.terrain)):
        planes[f"terrain {terrain}"] = [here == terrain for here in ground.terrain]
    planes["level"] = ground.levels
    planes["low column"] = [grid.is_low(grid.column(hex_)) for hex_ in range(grid.size)]
    if grid.short:
        planes["on map"] = [True] * grid.size
    for size in sorted(set(ground.river_size) - {""}):
        planes[f"river {size}"] = [here == size for here in ground.river_size]
    for kind, hexes in sorted(ground.features.items()):
        planes |= {kind: flagged(hexes)} if hexes else {}
    roads = [(hex_, next_) for hex_, links in enumerate(ground.road_links) for next_ in links]
    for kind, pairs in [("road", roads), *((f"hexside {k}", p) for k, p in sorted(ground.hexsides.items()))]:
        planes |= _by_bearing(picture, kind, pairs) if pairs else {}
    for objective in scenario.objectives:
        planes |= {f"objective {objective.id}": flagged(objective.hexes)} if objective.hexes else {}
        reading.game[f"objective {objective.id} own"] = objective.side == side
    reading.game["first side"] = side == 0


def _by_bearing(picture: Game, kind: str, pairs: list[tuple[int, int]]) -> dict[str, Feature]:
    ring, either_way = picture.grid.ring, [*pairs, *((b, a) for a, b in pairs)]
    return {
        f"{kind} {name}": flagged([a for a, b in either_way if ring[a][bearing] == b])
        for bearing, name in enumerate(BEARINGS)
    }


def add_standing(reading: Reading, picture: Game, side: int) -> None:
    scenario, facts, sign = picture.scenario, reading.game, allegiance(side)
    facts["set-up"] = picture.turn == 0
    facts["turn"] = picture.turn
    facts["turns left"] = scenario.turns - picture.turn
    facts["own losses"], facts["enemy losses"] = picture.steps_lost(side), picture.steps_lost(1 - side)
    control: dict[int, float] = {}
    for objective in scenario.objectives:
        progress = objective.progress(picture)
        facts[f"objective {objective.id} met"] = progress >= objective.goal
        facts[f"objective {objective.id} lacks"] = objective.goal - progress
        if objective.flagged:
            control |= {hex_: sign[picture.controller(hex_)] for hex_ in objective.hexes}
    reading.hexes["control"] = control
    winner = judge(picture).winner
    facts["leading"] = sign[NOBODY if winner is None else scenario.side_ids.index(winner)]


def add_decision(reading: Reading, picture: Game, side: int, kinds: Sequence[str]) -> None:
    pending = picture.pending
    own = pending if pending is not None and pending.side == picture.scenario.side_ids[side] else None
    reading.game["to act"] = own is not None
    for kind in kinds:
        reading.game[f"decision {kind}"] = own is not None and own.kind == kind
    reading.game["decision other"] = own is not None and own.kind not in kinds
    reading.pieces["concerned"] = flagged(own.pieces if own else [])
    reading.pieces["concerned first"] = flagged(own.pieces[:1] if own else [])


def add_slot(reading: Reading, picture: Game, switch: str) -> None:
    """What a user's switch remembers, by the piece or hex that a key begins with, or else by its hash."""
    pieces: dict[int, float] = {}
    hexes: dict[int, float] = {}
    rest: dict[int, float] = {}
    for key, value in sorted(picture.slot(switch).items()):
        subject = key.partition(" ")[0]
        if subject in picture.scenario.piece_index:
            table, index = pieces, picture.scenario.piece_index[subject]
        elif subject in picture.grid.by_name:
            table, index = hexes, picture.grid.by_name[subject]
        else:
            table, index = rest, _pigeonhole(key)
        table[index] = table.get(index, 0) + _number(value)
    reading.pieces[f"switch {switch}"], reading.hexes[f"switch {switch}"] = pieces, hexes
    reading.game |= {f"switch {switch} {hole}": rest.get(hole, 0) for hole in range(PIGEONHOLES)}


def _pigeonhole(text: str) -> int:
    return crc32(text.encode()) % PIGEONHOLES


def _number(value: Setting) -> int:
    return 1 + _pigeonhole(value) if isinstance(value, str) else value
