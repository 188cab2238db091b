"""What must hold after every action: `common` for any game, and a module for each system."""

from invariants.panzer_grenadier import GrenadierWatch
from invariants.panzer_leader import LeaderWatch


def watch(game):
    return (GrenadierWatch if game.scenario.system == "panzer-grenadier" else LeaderWatch)(game)
