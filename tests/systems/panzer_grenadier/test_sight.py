from itertools import combinations

import pytest
from support import GRENADIER

import hexside
from hexside import catalog


def test_every_map_is_in_a_scenario():
    used = {catalog.open_box(id_).documents["scenario"]["map"] for id_ in GRENADIER.scenarios}
    assert used == {path.stem for path in (catalog.LIBRARY / "maps").iterdir()}


@pytest.mark.parametrize("scenario", GRENADIER.scenarios)
def test_sight_is_the_same_in_both_directions_for_every_pair_of_hexes(scenario):
    ground = hexside.new_game(scenario).core.ground
    pairs = list(combinations(range(ground.grid.size), 2))
    there = [ground.sees(a, b) for a, b in pairs]
    assert there == [ground.sees(b, a) for a, b in pairs]
    assert 0 < sum(there) < len(pairs)
