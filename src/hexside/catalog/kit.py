"""What a plugin is built from, as far as that belongs to one game system or the other."""

from typing import Any

from hexside.engine.switches import Switch
from hexside.systems.panzer_grenadier.rules import attacks
from hexside.systems.panzer_grenadier.rules import pieces as grenadiers
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, DISRUPTED, GOOD_ORDER
from hexside.systems.panzer_grenadier.rules.strike import Strike
from hexside.systems.panzer_leader.rules import pieces as leaders
from hexside.systems.panzer_leader.rules.attacks import Factor
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch

__all__ = [
    "BASES",
    "DEMORALIZED",
    "DISRUPTED",
    "GOOD_ORDER",
    "PIECES",
    "Factor",
    "GrenadierSwitch",
    "LeaderSwitch",
    "morale_check",
]

# The narrowest first, each with the systems that have its hooks.
BASES: dict[type[Switch[Any]], tuple[str, ...]] = {
    GrenadierSwitch: ("panzer-grenadier",),
    LeaderSwitch: ("panzer-leader", "panzerblitz"),
    Switch: ("panzer-grenadier", "panzer-leader", "panzerblitz"),
}
PIECES = (grenadiers.Piece, leaders.Piece)


def morale_check(game: Battle, piece: grenadiers.Piece, rule: str, penalty: int = 0) -> None:
    if piece.hex >= 0:
        game.run([Strike(attacks.morale_check(game, [piece], penalty), None, rule), MopUp(piece.hex)])
