"""Generated battles are sound, and the same everywhere. `tests/quick_battles.py` plays many more."""

import tomllib
from dataclasses import replace
from hashlib import sha256

import pytest
from quick_battles import FRONTS, checked
from support import restless, watched_game

import hexside
from hexside import catalog
from hexside.workshop.quick_battle import SIZES, Recipe
from hexside.workshop.quick_battle.forces import Depot, matched
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.sourcebook import campaign, missions

RECIPES = [Recipe(*front, SIZES[seed % 3], seed) for seed, front in enumerate(FRONTS)]
SMALL = [
    Recipe("panzer-grenadier", 1942, "small", 1),
    Recipe("panzer-leader", 1940, "small", 8),
    Recipe("panzerblitz", 1944, "small", 2),
]
# From the history: the year in which each first fought, and the last in which those that were withdrawn did.
FIRST_FOUGHT = dict.fromkeys(["t34", "kv1", "kv2", "pz3h", "pz4e", "at50", "stug3b"], 1941)
FIRST_FOUGHT |= dict.fromkeys(["pz3j", "pz4f2", "t70", "at75", "guards", "atr"], 1942)
FIRST_FOUGHT |= dict.fromkeys(["tiger", "stug3g", "t34m43", "panther"], 1943)
FIRST_FOUGHT |= dict.fromkeys(["t34-85", "js2", "puma"], 1944)
LAST_FOUGHT = {"pz1": 1941, "t28": 1941, "kv2": 1942, "bt7": 1942, "t26": 1942, "pz38t": 1942, "at37": 1942}


def by_id(recipe):
    return recipe.id


def prices_of(system):
    units = tomllib.loads((catalog.LIBRARY / "units" / f"{system}.toml").read_text(encoding="utf-8"))
    return catalog.SYSTEMS[system].prices(units, "ours")


def with_units(change):
    def furnish(box):
        units = tomllib.loads(
            (catalog.LIBRARY / "units" / f"{box.system.id}.toml").read_text(encoding="utf-8")
        )
        change(units["nations"])
        return replace(box, documents=box.documents | {"units": units})

    return furnish


@pytest.mark.parametrize("recipe", RECIPES, ids=by_id)
def test_it_passes_check_on_a_believable_map_with_matched_forces(recipe, tmp_path):
    scenario, battle = catalog.scenario(checked(recipe, tmp_path)), recipe.battle()
    assert (scenario.system, scenario.date[-4:]) == (recipe.system, str(recipe.year))
    assert "{" not in scenario.title + scenario.summary + scenario.briefing
    assert battle.forces[0].points / battle.forces[1].points == pytest.approx(battle.ratio, rel=0.15)


def test_no_village_stands_on_a_byway_that_never_meets_the_highway(tmp_path):
    map_ = catalog.scenario(checked(Recipe("panzer-grenadier", 1941, "small", 121), tmp_path)).map
    highway, branch, byway = map_.roads[:3]
    assert not {*byway} & {*highway, *branch}
    assert "town" not in [map_.terrain[hex_] for hex_ in byway]


def test_those_have_every_mission_between_them():
    assert {recipe.battle().kind for recipe in RECIPES + SMALL} == set(missions())


@pytest.mark.parametrize("recipe", SMALL, ids=by_id)
def test_it_plays_to_its_end(recipe, tmp_path):
    assert watched_game(checked(recipe, tmp_path), recipe.seed, restless).outcome


@pytest.mark.parametrize(("system", "year"), FRONTS)
def test_every_company_is_of_its_time_and_its_guns_have_transport(system, year):
    book, prices = campaign(system), prices_of(system)
    units = Recipe(system, year, "small", 0).box().documents["units"]["nations"]
    for nation in {nation for front in book.fronts if front.year == year for nation in front.attacks}:
        army = book.armies[nation]
        depot = Depot(army, year, prices[nation], Luck(""))
        companies = [company for role in depot.companies.values() for company in role]
        assert len(companies) == len([c for c in army.companies if year in (c.years or [year])]), "a wrong id"
        roles = {
            role for f in army.formations for role in f.core + f.support + army.attacking + army.defending
        }
        assert roles == {company.role for company in army.companies}
        for entry in [entry for company in companies for entry in company.pieces]:
            type_ = entry.partition(" in ")[0].split()[-1]
            assert system == "panzer-leader" or FIRST_FOUGHT.get(type_, 0) <= year <= LAST_FOUGHT.get(
                type_, 1945
            )
            assert " in " in entry or units[nation]["units"].get(type_, {}).get("movement") != 0


def test_a_cheap_formation_does_not_grow_past_two_battalions_and_is_still_matched():
    book, prices, luck = campaign("panzer-grenadier"), prices_of("panzer-grenadier"), Luck("")
    depots = [Depot(book.armies[nation], 1939, prices[nation], luck) for nation in ("polish", "german")]
    poles, germans = matched(depots, [depot.formation(True, "") for depot in depots], True, 5000, 2.5)
    assert len([each for each in poles.detachments if each.company.role == "cavalry"]) <= 8
    assert poles.points / germans.points == pytest.approx(2.5, rel=0.1)


def test_a_better_unit_costs_more():
    soviet, german = prices_of("panzer-grenadier")["soviet"], prices_of("panzerblitz")["german"]
    for prices, ranked in (
        (soviet, "truck inf guards t70 t34"),
        (german, "truck security rifle pz4h panther"),
    ):
        points = [prices[type_].points for type_ in ranked.split()]
        assert points == sorted(set(points))


def test_a_seed_gives_the_same_file_on_every_machine():
    """Any change to the generator moves this. Renew it only if the seeds that people have may change too."""
    files = "".join(recipe.text() for recipe in RECIPES)
    assert sha256(files.encode()).hexdigest()[:16] == "be6a1d3b118d5982"
    assert SMALL[0].text() != replace(SMALL[0], seed=2).text().replace("seed 2", "seed 1")


def test_the_users_figures_price_the_forces_and_leave_the_map():
    def feeble(nations):
        for unit in nations["soviet"]["units"].values():
            unit["defence"] = max(1, unit["defence"] // 4)

    ours, theirs = SMALL[2].battle(), SMALL[2].battle(with_units(feeble))
    side = ours.nations.index("soviet")
    assert theirs.forces[side].count > 1.3 * ours.forces[side].count
    assert theirs.plan.sketch.terrain == ours.plan.sketch.terrain


def test_units_that_the_users_list_lacks_are_left_out():
    def no_tanks(nations):
        units = nations["soviet"]["units"]
        nations["soviet"]["units"] = {id_: unit for id_, unit in units.items() if unit["class"] != "tank"}

    for seed in range(4):
        game = hexside.new_game(replace(SMALL[0], seed=seed).box(with_units(no_tanks)))
        assert not [p for p in game.core.pieces if p.kind.tank and game.sides[p.side] == "soviet"]
    with pytest.raises(hexside.BadInput, match="too few of our units for the Soviets of 1942"):
        SMALL[0].box(with_units(lambda nations: nations.pop("soviet")))


def test_an_id_says_how_to_make_it_again():
    assert [Recipe.named(recipe.id) for recipe in SMALL] == SMALL
    assert Recipe.named("quick-sand") is None
