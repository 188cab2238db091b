"""Generated battles, checked and played to their end: `python tests/quick_battles.py [BATTLES] [FIRST_SEED]`.

They go round the systems, years and sizes. Play is random, with random switches and the invariants checked
after each action, but `doctrine` plays one battle in seven.
"""

import multiprocessing
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

from support import restless, uniform, watched_game

import hexside
from hexside import catalog
from hexside.board.paths import BARRED, cheapest
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.examining import examine_file
from hexside.workshop.quick_battle import SIZES, Recipe, years

FRONTS = [(system, year) for system in catalog.SYSTEMS for year in years(system)]
KINDS = [(*front, size) for size in SIZES for front in FRONTS]


def assert_believable(map_, terraced):
    grid, levels = map_.grid, map_.levels
    for river in map_.rivers:
        mouth = river.course[-1]
        assert grid.on_edge(mouth) or len(map_.river_links[mouth]) > 2, "it leaves the map or joins another"
        assert not any(levels[near] for hex_ in river.course for near in grid.within(hex_, 1))
    for road in map_.roads:
        assert not any(map_.river_size[a] and map_.river_size[b] for a, b in pairwise(road))
        assert all(grid.on_edge(end) or len(map_.road_links[end]) > 2 for end in (road[0], road[-1]))
    assert {grid.column(map_.roads[0][0]), grid.column(map_.roads[0][-1])} == {1, grid.columns}
    joined = cheapest(grid, {map_.roads[0][0]: 0}, lambda a, b: 1 if b in map_.road_links[a] else BARRED).cost
    villages = [place for place in map_.places if map_.terrain[place.hexes[0]] == "town"]
    assert villages and all(joined.keys() & set(village.hexes) for village in villages)
    assert sum(len(village.hexes) for village in villages) == map_.terrain.count("town")
    assert all(abs(levels[h] - levels[near]) <= 1 for h in range(grid.size) for near in grid.neighbours[h])
    assert {"woods", "field"} <= set(map_.terrain) and max(levels) in (1, 2)
    brown = map_.hexsides.get("brown", [])
    assert bool(brown) == terraced and all(levels[a] == levels[b] == 1 for a, b in brown)


def checked(recipe, folder):
    """Its file, which `check` has nothing to say against, and whose map hangs together."""
    path = folder / f"{recipe.id}.toml"
    path.write_text(recipe.text(), encoding="utf-8")
    examination = examine_file(path, Cupboard(folder))
    findings = [str(finding) for finding in examination.errors + examination.warnings]
    assert not findings, findings
    assert_believable(catalog.scenario(path).map, recipe.system != "panzer-grenadier")
    return path


def played_by_doctrine(path, seed):
    game = hexside.new_game(path, seed=seed)
    players = {side: catalog.player("doctrine", game.scenario.system, seed) for side in game.sides}
    while game.pending:
        game.apply(game.answer(players[game.pending.side]))
    assert game.outcome is not None and game.core.turn == game.scenario.turns
    return game


def play(recipe):
    try:
        with tempfile.TemporaryDirectory() as folder:
            path, seed = checked(recipe, Path(folder)), recipe.seed
            choose = restless if seed // len(KINDS) % 2 else uniform
            game = watched_game(path, seed, choose) if seed % 7 else played_by_doctrine(path, seed)
        return len(game.journal.actions), ""
    except Exception:
        return 0, f"{recipe.id} {traceback.format_exc(limit=-3)}"


def main(battles=200, first_seed=0):
    seeds = range(int(first_seed), int(first_seed) + int(battles))
    recipes = [Recipe(*KINDS[seed % len(KINDS)], seed) for seed in seeds]
    actions = failures = 0
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for count, fault in pool.map(play, recipes, chunksize=4):
            actions, failures = actions + count, failures + bool(fault)
            print(fault, end="", flush=True)
    print(f"{len(recipes)} battles, {actions} actions, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
