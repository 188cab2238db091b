from itertools import combinations

import pytest
from marks import mostly_long
from support import GRENADIER

import hexside


@pytest.mark.parametrize("scenario", mostly_long(GRENADIER.scenarios, 4))
def test_sight_is_the_same_in_both_directions_for_every_pair_of_hexes(scenario):
    ground = hexside.new_game(scenario).core.ground
    pairs = list(combinations(range(ground.grid.size), 2))
    there = [ground.sees(a, b) for a, b in pairs]
    assert there == [ground.sees(b, a) for a, b in pairs]
    assert 0 < sum(there) < len(pairs)
