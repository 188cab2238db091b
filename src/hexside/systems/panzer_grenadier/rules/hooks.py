"""The points at which a switch can add to the rules of Panzer Grenadier."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Refusal
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Proposal, Switch, defines
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.penalties import Facts, Penalty
from hexside.systems.panzer_grenadier.rules.pieces import Piece

if TYPE_CHECKING:
    from hexside.systems.panzer_grenadier.rules.attacks import Attack
    from hexside.systems.panzer_grenadier.rules.battle import Battle
    from hexside.systems.panzer_grenadier.rules.blow import Blow


class OrderForm:
    """An order that a switch adds. It is written as its action is, and names its mover first.

    The first `activates` pieces that it names are activated to move. With none, it takes a segment.
    """

    def __init__(self, verb: str, form: str, activates: int) -> None:
        self.verb = verb
        self.form = form
        self.activates = activates


@mypyc_attr(allow_interpreted_subclasses=True)
class GrenadierSwitch(Switch["Battle"]):
    """A hook that is handed a value returns it, changed or not, for the next switch."""

    orders: ClassVar[tuple[OrderForm, ...]] = ()
    takes_segment: ClassVar[bool] = True  # whether an action that it offers to a whole side does

    # Activation.

    def ready(self, game: Battle, piece: Piece, ready: bool) -> bool:
        """Whether a piece that is in play and not marked may be activated."""
        return ready

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        """Extra actions, whose verb is this switch's id: for a whole segment, or a mover's activation."""
        return []

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return []

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        """The orders that lead to its actions. The rules still judge each one."""
        return [Proposal(a.text, a.text.capitalize(), "", [], 0.0) for a in self.offers(game, side, None)]

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        """Why one of its actions or paces is not on offer. Without a mover the reason is a whole sentence."""
        return None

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

    def explain_move(self, game: Battle, march: March) -> list[Modifier]:
        """What the log says of this rule's part in the move so far."""
        return []

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        """`march.party` holds those whom opportunity fire did not stop."""
        return []

    # Who may fire.

    def opportunity_shots(self, game: Battle, unit: Piece, anti_tank: bool, left: int) -> int:
        return left

    def bars_spotter(self, game: Battle, leader: Piece, gun: str) -> Refusal | None:
        """`gun` is the id of a bombarding unit or of an off-board increment."""
        return None

    def bars_increment(self, game: Battle, increment: str) -> Refusal | None:
        return None

    # An attack, step by step. The hooks that get only a Blow also run when odds are worked out, so they
    # may read and change nothing but the blow. What they must remember goes in `blow.notes`.

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        """Column shifts, or for anti-tank fire changes to the roll."""
        return []

    def own_modifiers(self, game: Battle, attack: Attack, piece: Piece) -> list[Modifier]:
        """7.5: column shifts of direct fire or bombardment that hold for one of its targets alone."""
        return []

    def brief(self, game: Battle, attack: Attack | None, piece: Piece) -> tuple[int, ...]:
        """What the hooks of a blow must know of a piece in it, and can read by `Target.fact`.

        There is no attack in a check that none caused.
        """
        return ()

    def tells_apart(self, game: Battle, piece: Piece, hex_: int) -> int:
        """Equal for firers or targets that its modifiers and briefs treat alike, were they in that hex.

        The odds of assaults and the computer's estimates take one such piece for another.
        """
        return 0

    def prospects(self, game: Battle, attack: Attack) -> list[str]:
        """What a preview says of the attack."""
        return []

    def throws(self, blow: Blow, throws: list[Throw]) -> list[Throw]:
        """The dice that open a blow. If it has a table, the first throw's first dice are read on it."""
        return throws

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        """Sees each opening throw. It may `impose` penalties, and set `stack_roll`, `encore` and `recoil`.

        It may not read `blow.conditions`, since the odds share its work between blows that differ in those.
        """

    def check_modifiers(self, blow: Blow, target: int) -> list[Modifier]:
        """What is added to the roll of a morale check."""
        return []

    def checked(self, blow: Blow, target: int, roll: int, passed: bool) -> list[Penalty]:
        """What follows a morale check with that natural roll. The piece is still as it was before it."""
        return []

    def failed_check(self, blow: Blow, target: int, after: int) -> int:
        """The condition of a piece that has failed a morale check."""
        return after

    def leader_casualties(self, blow: Blow) -> list[int] | None:
        """The targets of whom one, by lot, is killed in place of the rolls of 6.7; None keeps those."""
        return None

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        return []

    def backlash(self, game: Battle, attack: Attack, blow: Blow) -> list[tuple[int, Penalty]]:
        """By piece, what befalls the firers after a shot whose blow has a `recoil` and no `encore`."""
        return []

    def recoil(self, game: Battle, firer: Piece) -> int:
        """The morale state that a firing unit is left in when this switch has set a blow's `recoil`."""
        return firer.state

    def another_round(self, attack: Attack) -> bool:
        """Whether this round of an assault is followed by another."""
        return False


class Hooks:
    """The switches that define each hook, in their order."""

    def __init__(self, switches: list[Switch[Any]]) -> None:
        self.switches = [switch for switch in switches if isinstance(switch, GrenadierSwitch)]
        self.ready = self._defining("ready")
        self.offers = self._defining("offers")
        self.proposals = self.offers
        self.segment_ended = self._defining("segment_ended")
        self.movement_factor = self._defining("movement_factor")
        self.paces = self._defining("paces")
        self.bars_step = self._defining("bars_step")
        self.explain_move = self._defining("explain_move")
        self.move_ended = self._defining("move_ended")
        self.opportunity_shots = self._defining("opportunity_shots")
        self.bars_spotter = self._defining("bars_spotter")
        self.bars_increment = self._defining("bars_increment")
        self.modifiers = self._defining("modifiers")
        self.own_modifiers = self._defining("own_modifiers")
        self.brief = self._defining("brief")
        self.tells_apart = self._defining("tells_apart")
        self.prospects = self._defining("prospects")
        self.throws = self._defining("throws")
        self.rolled = self._defining("rolled")
        self.check_modifiers = self._defining("check_modifiers")
        self.checked = self._defining("checked")
        self.failed_check = self._defining("failed_check")
        self.leader_casualties = self._defining("leader_casualties")
        self.aftermath = self._defining("aftermath")
        self.backlash = self._defining("backlash")
        self.another_round = self._defining("another_round")
        self.orders = {form.verb: form for switch in self.switches for form in switch.orders}
        in_blows = self.throws + self.rolled + self.failed_check + self.leader_casualties
        in_blows += self.check_modifiers + self.checked
        # Equal for two games whose blows fall alike, so that they can share their odds.
        self.blow_identity = tuple([(type(s), tuple(sorted(s.settings.items()))) for s in in_blows])

    def _defining(self, hook: str) -> list[GrenadierSwitch]:
        return [switch for switch in self.switches if defines(switch, GrenadierSwitch, hook)]

    def offered(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        return [action for switch in self.offers for action in switch.offers(game, side, mover)]

    def facts(self, game: Battle, attack: Attack | None, piece: Piece) -> Facts:
        if not self.brief:
            return ()
        briefs = [(switch.id, switch.brief(game, attack, piece)) for switch in self.brief]
        return tuple([brief for brief in briefs if brief[1]])

    def marks(self, game: Battle, piece: Piece, hex_: int) -> tuple[int, ...]:
        return tuple([switch.tells_apart(game, piece, hex_) for switch in self.tells_apart])

    def title(self, id_: str) -> str:
        return "".join([switch.title for switch in self.switches if switch.id == id_])

    def summary(self, id_: str) -> str:
        return "".join([switch.summary for switch in self.switches if switch.id == id_])

    def owner(self, verb: str) -> str:
        """The switch whose order begins with this word, if any."""
        return "".join([s.id for s in self.switches if any(form.verb == verb for form in s.orders)][:1])

    def refusal(self, game: Battle, mover: Piece | None, id_: str, words: list[str]) -> Refusal | None:
        for switch in self.switches:
            if switch.id == id_:
                return switch.refusal(game, mover, words)
        return None

    def is_free(self, action: Action) -> bool:
        return any(switch.id == action.verb and not switch.takes_segment for switch in self.offers)

    def prolongs(self, attack: Attack) -> str:
        """The switch, if any, that asks for a round of assault after this one."""
        return "".join([switch.id for switch in self.another_round if switch.another_round(attack)][:1])

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return [p for switch in self.offers if switch.id == action.verb for p in switch.perform(game, action)]
