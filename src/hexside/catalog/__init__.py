"""Systems, switches, scenarios and players by id."""

from hexside.catalog.box import Box
from hexside.catalog.cards import card
from hexside.catalog.library import LIBRARY, shipped_ids, terrain_names
from hexside.catalog.packing import open_box, pack, scenario, scenario_ids
from hexside.catalog.players import FORECASTS, PLAYERS, TEMPERAMENTS, forecasts, player
from hexside.catalog.switching import chosen_switches, switch_cards, switches
from hexside.catalog.systems import SYSTEMS, manual, system_of

__all__ = [
    "FORECASTS",
    "LIBRARY",
    "PLAYERS",
    "SYSTEMS",
    "TEMPERAMENTS",
    "Box",
    "card",
    "chosen_switches",
    "forecasts",
    "manual",
    "open_box",
    "pack",
    "player",
    "scenario",
    "scenario_ids",
    "shipped_ids",
    "switch_cards",
    "switches",
    "system_of",
    "terrain_names",
]
