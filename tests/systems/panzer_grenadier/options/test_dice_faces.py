"""The two rules of Laskas's that read single dice, for every way that those can fall."""

from itertools import product

from hexside.referee import hear


def outcomes(folder, position, order, rolls):
    """The kinds of event that the order leads to, for each of the rolls."""
    orders = "".join(f'[[orders]]\norder = "{order}"\nafresh = true\ndice = {{ {r} }}\n' for r in rolls)
    path = folder / "faces.toml"
    path.write_text(position + orders, encoding="utf-8")
    return [{event["kind"] for event in ruling.events} for ruling in hear(path).rulings]


def test_a_burst_needs_both_dice_at_three_or_more(tmp_path):
    position = """
        rules = ["laskas-burst"]
        dice = { anti-tank = [[1, 1]], morale = 2 }  # for the repeat, and for a hit
        [pieces]
        at37-1 = { side = "german", hex = "0502" }
        t60-1 = { side = "soviet", hex = "0505" }
    """
    pairs = list(product(range(1, 7), repeat=2))
    told = outcomes(tmp_path, position, "shoot at37-1 at t60-1", [f"anti-tank = [{list(p)}]" for p in pairs])
    bursts = [pair for pair, kinds in zip(pairs, told, strict=True) if "burst" in kinds]
    assert bursts == list(product((3, 4, 5, 6), repeat=2))


def test_any_odd_die_of_the_four_saves_a_leader(tmp_path):
    """With strength 33 next door, on the last column, any light roll of 10 or more costs a step."""
    position = """
        rules = ["laskas-four-dice", "laskas-leader-casualties"]
        [pieces]
        tiger-1 = { side = "german", hex = "0504" }
        tiger-2 = { side = "german", hex = "0504" }
        tiger-3 = { side = "german", hex = "0504" }
        inf-1 = { side = "soviet", hex = "0505" }
        lt-1 = { side = "soviet", hex = "0505" }
    """
    falls = list(product((5, 6), (5, 6), (1, 2), (1, 2)))
    rolls = [f"direct-fire = [[{a}, {b}]], morale = [[{c}, {d}]]" for a, b, c, d in falls]
    told = outcomes(tmp_path, position, "fire tiger-1 tiger-2 tiger-3 at 0505", rolls)
    assert all("loss" in kinds for kinds in told)
    assert [fall for fall, kinds in zip(falls, told, strict=True) if "leader" in kinds] == [(6, 6, 2, 2)]
