"""The points at which a switch can add to the rules of Panzer Grenadier."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Refusal
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Switch, defines
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.pieces import Piece

if TYPE_CHECKING:
    from hexside.systems.panzer_grenadier.rules.attacks import Attack
    from hexside.systems.panzer_grenadier.rules.battle import Battle
    from hexside.systems.panzer_grenadier.rules.blow import Blow


@mypyc_attr(allow_interpreted_subclasses=True)
class GrenadierSwitch(Switch["Battle"]):
    """A hook that is handed a value returns it, changed or not, for the next switch."""

    # Activation.

    def ready(self, game: Battle, piece: Piece, ready: bool) -> bool:
        """Whether a piece that is in play and not marked may be activated."""
        return ready

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        """Extra actions, whose verb is this switch's id: for a whole segment, or a mover's activation."""
        return []

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return []

    def segment_ended(self, game: Battle) -> list[Procedure[Battle]]:
        """After a segment that was no pass. `game.cut_short()` ends the phase, or the side's half."""
        return []

    # Movement.

    def movement_factor(self, game: Battle, piece: Piece, factor: int) -> int:
        """The printed allowance as this rule changes it, before night and pace."""
        return factor

    def paces(self, game: Battle, piece: Piece) -> list[Pace]:
        return []

    def bars_step(self, game: Battle, march: March, here: int, there: int) -> Refusal | None:
        return None

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        """`march.party` holds those whom opportunity fire did not stop."""
        return []

    # Who may fire.

    def opportunity_shots(self, game: Battle, unit: Piece, anti_tank: bool, left: int) -> int:
        return left

    def may_spot_for(self, game: Battle, leader: Piece, gun: str) -> bool:
        """`gun` is the id of a bombarding unit or of an off-board increment."""
        return True

    def increment_ready(self, game: Battle, increment: str) -> bool:
        return True

    # An attack, step by step. The hooks that get only a Blow also run when odds are worked out, so they
    # may read and change nothing but the blow. What they must remember goes in `blow.notes`.

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        """Column shifts, or for anti-tank fire changes to the roll."""
        return []

    def throws(self, blow: Blow, throws: list[Throw]) -> list[Throw]:
        """The dice that open a blow. If it has a table, the first throw's first dice are read on it."""
        return throws

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        """Sees each opening throw. Setting `blow.stack_roll` makes that the roll of every morale check."""

    def failed_check(self, blow: Blow, target: int, after: int) -> int:
        """The condition of a piece that has failed a morale check."""
        return after

    def leader_casualties(self, blow: Blow) -> list[int] | None:
        """The targets who are killed in place of the rolls of 6.7, or None to leave those rolls."""
        return None

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        return []

    def repeats(self, game: Battle, attack: Attack) -> bool:
        """Whether the shot, or the round of assault, is made again."""
        return False


class Hooks:
    """The switches that define each hook, in their order."""

    def __init__(self, switches: list[Switch[Any]]) -> None:
        self.switches = [switch for switch in switches if isinstance(switch, GrenadierSwitch)]
        self.ready = self._defining("ready")
        self.offers = self._defining("offers")
        self.segment_ended = self._defining("segment_ended")
        self.movement_factor = self._defining("movement_factor")
        self.paces = self._defining("paces")
        self.bars_step = self._defining("bars_step")
        self.move_ended = self._defining("move_ended")
        self.opportunity_shots = self._defining("opportunity_shots")
        self.may_spot_for = self._defining("may_spot_for")
        self.increment_ready = self._defining("increment_ready")
        self.modifiers = self._defining("modifiers")
        self.throws = self._defining("throws")
        self.rolled = self._defining("rolled")
        self.failed_check = self._defining("failed_check")
        self.leader_casualties = self._defining("leader_casualties")
        self.aftermath = self._defining("aftermath")
        self.repeats = self._defining("repeats")
        in_blows = self.throws + self.rolled + self.failed_check + self.leader_casualties
        # Equal for two games whose blows fall alike, so that they can share their odds.
        self.blow_identity = tuple([(type(s), tuple(sorted(s.settings.items()))) for s in in_blows])

    def _defining(self, hook: str) -> list[GrenadierSwitch]:
        return [switch for switch in self.switches if defines(switch, GrenadierSwitch, hook)]

    def offered(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        return [action for switch in self.offers for action in switch.offers(game, side, mover)]

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return [p for switch in self.offers if switch.id == action.verb for p in switch.perform(game, action)]
