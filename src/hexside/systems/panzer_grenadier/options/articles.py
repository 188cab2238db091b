"""The articles that the switches come from."""

from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch


class McCordRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "Optional Rules (2006)"
    author = "Peter McCord"


class LaskasRule(GrenadierSwitch):
    systems = ("panzer-grenadier",)
    article = "The Rock-n-Roll Variant (2013)"
    author = "Karl Laskas"
