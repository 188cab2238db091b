"""The map of a quick battle, made in the order that a landscape is: water, hills, roads, houses, crops."""

from hexside.board.grid import Grid
from hexside.workshop.quick_battle.cover import mark_fords, spread_cover
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.relief import lay_brook, lay_river, raise_hills
from hexside.workshop.quick_battle.settlement import found_villages, lay_byway, lay_roads
from hexside.workshop.quick_battle.sketch import Sketch
from hexside.workshop.quick_battle.sourcebook import Campaign, Country, Mission, Size, atlas

_HEXES_A_BROOK = 190
_BYWAY_FROM = 300  # hexes


def survey(
    campaign: Campaign, size: Size, country: Country, mission: Mission, eastward: bool, luck: Luck
) -> Sketch:
    """The first village is the one fought for. `eastward` is the way that the first side goes."""
    grid = Grid(size.columns, size.rows)
    sketch = Sketch(grid, atlas().names[country.names], luck)
    depth = round(mission.depth * (grid.columns - 1))
    column = 1 + depth if eastward else grid.columns - depth
    row = luck.between(grid.rows // 2 - 1, grid.rows // 2 + 2)
    village = grid.at(column, row)
    if mission.river:
        lay_river(sketch, column + (-2 if eastward else 2), row)
    for _ in range(grid.size // _HEXES_A_BROOK):
        dry = campaign.gullies and country.ravines and luck.chance(0.6)
        if luck.chance(0.5 if mission.river else 0.85):
            lay_brook(sketch, village, "gully" if dry else "minor")
    raise_hills(sketch, country, village, campaign.terraced)
    lay_roads(sketch, village)
    if mission.river or luck.chance(0.75 if grid.size >= _BYWAY_FROM else 0.2):
        lay_byway(sketch, village)
    count = round(grid.size / country.hexes_a_village + luck.spread(-0.5, 0.5))
    found_villages(sketch, village, luck.between(*size.village), count)
    spread_cover(sketch, country, campaign.terraced)
    if campaign.gullies:
        mark_fords(sketch)
    return sketch
