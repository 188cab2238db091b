"""Systems, switches, scenarios and players by id."""

from hexside.catalog.box import Box, Furnish, Rule
from hexside.catalog.cards import card
from hexside.catalog.library import LIBRARY, shipped_ids, terrain_names
from hexside.catalog.mapping import pack_map
from hexside.catalog.own_rules import WrittenRule, listed_rules, read_rule, refuse_taken, written_rule
from hexside.catalog.packing import bare_box, open_box, pack, scenario, scenario_ids, with_figures
from hexside.catalog.players import FORECASTS, PLAYERS, TEMPERAMENTS, forecasts, player
from hexside.catalog.plugins import PLUGINS, PluginRule
from hexside.catalog.switching import Named, OwnRule, chosen_switches, own_card, switch_cards, switches
from hexside.catalog.systems import SYSTEMS, manual, system_of

__all__ = [
    "FORECASTS",
    "LIBRARY",
    "PLAYERS",
    "PLUGINS",
    "SYSTEMS",
    "TEMPERAMENTS",
    "Box",
    "Furnish",
    "Named",
    "OwnRule",
    "PluginRule",
    "Rule",
    "WrittenRule",
    "bare_box",
    "card",
    "chosen_switches",
    "forecasts",
    "listed_rules",
    "manual",
    "open_box",
    "own_card",
    "pack",
    "pack_map",
    "player",
    "read_rule",
    "refuse_taken",
    "scenario",
    "scenario_ids",
    "shipped_ids",
    "switch_cards",
    "switches",
    "system_of",
    "terrain_names",
    "with_figures",
    "written_rule",
]
