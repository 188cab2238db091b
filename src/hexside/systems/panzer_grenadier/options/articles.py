"""Where the switches come from."""

from mypy_extensions import mypyc_attr

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch


@mypyc_attr(allow_interpreted_subclasses=True)
class SeriesRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "Optional rules of the series (17.0)"
    author = "Avalanche Press"


@mypyc_attr(allow_interpreted_subclasses=True)
class SawyerRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "Unit Isolation (2013)"
    author = "Alan Sawyer"
    preset = "isolation"
    page = "unit-isolation"


@mypyc_attr(allow_interpreted_subclasses=True)
class McCordRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "Optional Rules (2006)"
    author = "Peter McCord"
    preset = "mccord"
    page = "mccord"


@mypyc_attr(allow_interpreted_subclasses=True)
class LaskasRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "The Rock-n-Roll Variant (2013)"
    author = "Karl Laskas"
    preset = "laskas"
    page = "laskas"


def is_on(game: Battle, switch: str) -> bool:
    """For a switch that reads differently beside another."""
    return any(other.id == switch for other in game.rules.switches)
