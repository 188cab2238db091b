"""Sawyer's X.1, for every way of filling the six hexes round a platoon."""

from collections import Counter
from itertools import combinations, permutations

import pytest

from hexside.referee import hear

# Clockwise from the north, round a hex of an odd column and one of an even column (2.2).
RINGS = {
    "0505": ("0504", "0604", "0605", "0506", "0405", "0404"),
    "0603": ("0602", "0703", "0704", "0604", "0504", "0503"),
}


def next_to(a, b):
    """By the distance formula of 2.2."""
    (q1, s1), (q2, s2) = [(int(h[:2]), int(h[2:]) - (int(h[:2]) + 1) // 2) for h in (a, b)]
    return abs(q1 - q2) + abs(s1 - s2) + abs(q1 - q2 + s1 - s2) == 2


def isolates(hexes):
    """Units on three sides, of which one is in a hex that is not next to the other two."""
    return any(not next_to(one, b) and not next_to(one, c) for one, b, c in permutations(hexes, 3))


def patterns(centre):
    return [hexes for size in range(7) for hexes in combinations(RINGS[centre], size)]


@pytest.mark.parametrize("centre", RINGS)
def test_the_text_isolates_in_36_patterns_of_64(centre):
    assert all(next_to(centre, hex_) for hex_ in RINGS[centre]) and len(set(patterns(centre))) == 64
    sizes = Counter(len(hexes) for hexes in patterns(centre) if isolates(hexes))
    assert sizes == {3: 14, 4: 15, 5: 6, 6: 1}


@pytest.mark.parametrize(
    ("centre", "hexes"),
    [(c, hexes) for c in RINGS for hexes in patterns(c)],
    ids=lambda value: "".join(value),
)
def test_the_platoon_checks_as_the_turn_opens_just_when_the_text_says(tmp_path, centre, hexes):
    ring = "".join(f'smg-{n} = {{ side = "soviet", hex = "{h}" }}\n' for n, h in enumerate(hexes, 1))
    path = tmp_path / "ring.toml"
    path.write_text(
        'rules = ["local-isolation"]\nsequence = true\norders = ["pass", "pass"]\n'
        "dice = { initiative = [2, 1, 2, 1], morale = 9 }\n"
        f'[pieces]\ninf-1 = {{ side = "german", hex = "{centre}" }}\n'
        f'hmg-1 = {{ side = "soviet", hex = "1217" }}\n{ring}',
        encoding="utf-8",
    )
    hearing = hear(path)
    events = [event for ruling in hearing.rulings for event in ruling.events]
    assert [event["data"]["turn"] for event in events if event["kind"] == "turn"] == [1, 2]
    shaken = [piece["id"] for piece in hearing.pieces if piece["state"] != "good order"]
    assert shaken == (["inf-1"] if isolates(hexes) else [])
