"""What a plugin is built from, as far as that belongs to one game system or the other."""

from typing import Any

from hexside.engine.errors import unknown
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Switch
from hexside.systems.panzer_grenadier.rules import pieces as grenadiers
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch
from hexside.systems.panzer_grenadier.rules.penalties import Penalty
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, DISRUPTED, GOOD_ORDER
from hexside.systems.panzer_grenadier.rules.strike import Ordeal
from hexside.systems.panzer_leader.rules import losses
from hexside.systems.panzer_leader.rules import pieces as leaders
from hexside.systems.panzer_leader.rules.attacks import Factor
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.mishaps import Mishap

__all__ = [
    "BASES",
    "DEMORALIZED",
    "DISRUPTED",
    "GOOD_ORDER",
    "PIECES",
    "Factor",
    "GrenadierSwitch",
    "LeaderSwitch",
    "inflict",
    "keep_odds_exact",
    "morale_check",
]

# The narrowest first, each with the systems that have its hooks.
BASES: dict[type[Switch[Any]], tuple[str, ...]] = {
    GrenadierSwitch: ("panzer-grenadier",),
    LeaderSwitch: ("panzer-leader", "panzerblitz"),
    Switch: ("panzer-grenadier", "panzer-leader", "panzerblitz"),
}
PIECES = (grenadiers.Piece, leaders.Piece)


_HARMS = {
    "disruption": (DISRUPTED, 0),
    "demoralization": (DEMORALIZED, 0),
    "step loss": (GOOD_ORDER, 1),
    "elimination": (GOOD_ORDER, 9),
}


def morale_check(piece: grenadiers.Piece, rule: str, penalty: int = 0) -> Procedure[Any]:
    """Panzer Grenadier's check (14.1), with `penalty` added to the roll."""
    if not isinstance(piece, grenadiers.Piece) or penalty < 0:
        raise ValueError("morale_check takes a piece of Panzer Grenadier, the rule's id and a penalty from 0")
    return Ordeal([(piece.index, Penalty(rule, check=penalty))])


def inflict(piece: grenadiers.Piece | leaders.Piece, harm: str, rule: str) -> Procedure[Any]:
    harms = list(_HARMS) if isinstance(piece, grenadiers.Piece) else ["dispersal", "elimination"]
    if harm not in harms:
        raise ValueError(unknown("harm", harm, harms))
    if isinstance(piece, grenadiers.Piece):
        return Ordeal([(piece.index, Penalty(rule, *_HARMS[harm]))])
    return _Dispersal(piece.index, rule) if harm == "dispersal" else _Elimination(piece.index, rule)


class _Dispersal(Mishap):
    def perform(self, game: Battle) -> None:
        if game.pieces[self.piece].status == leaders.ON_MAP:
            losses.disperse(game, game.pieces[self.piece], "is dispersed", self.rule)


class _Elimination(Mishap):
    def perform(self, game: Battle) -> None:
        if game.pieces[self.piece].status == leaders.ON_MAP:
            losses.destroy(game, game.pieces[self.piece], "is destroyed", self.rule, True)


def keep_odds_exact(switch: type[Switch[Any]]) -> None:
    """Nobody knows what a plugin's modifiers read, so the odds must take no piece for another."""
    if issubclass(switch, GrenadierSwitch) and switch.tells_apart is GrenadierSwitch.tells_apart:
        hooks = ("modifiers", "own_modifiers")
        if any(getattr(switch, hook) is not getattr(GrenadierSwitch, hook) for hook in hooks):
            setattr(switch, "tells_apart", _each_apart)  # noqa: B010 (mypy forbids assigning to a method)


def _each_apart(_switch: object, _game: object, piece: grenadiers.Piece, _hex: int) -> int:
    return 100 * piece.index + piece.condition
