"""The points at which a switch can add to the rules of Panzer Leader."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Proposal, Switch, defines
from hexside.systems.panzer_leader.rules.attacks import Attack, Factor, Rating, SecondChance
from hexside.systems.panzer_leader.rules.march import March, Pace
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import Gun, UnitType

if TYPE_CHECKING:
    from hexside.systems.panzer_leader.rules.battle import Battle
    from hexside.systems.panzer_leader.rules.mishaps import Mishap


@mypyc_attr(allow_interpreted_subclasses=True)
class LeaderSwitch(Switch["Battle"]):
    # By verb, how each order that it adds is written, and the steps that it belongs to.
    orders: ClassVar[dict[str, tuple[str, tuple[str, ...]]]] = {}

    def refit(self, kind: UnitType) -> UnitType:
        """The type itself, or a changed copy."""
        return kind

    def planning(self, game: Battle, side: int) -> list[Procedure[Battle]]:
        """PL 18.1: what a side decides once the works are placed, and before any unit is."""
        return []

    def step_started(self, game: Battle) -> list[Procedure[Battle]]:
        return []

    def segment_ended(self, game: Battle) -> None:
        """Before the units turn face up."""

    def stays_dispersed(self, game: Battle, piece: Piece) -> bool:
        """Whether it does not recover at the end of this segment of its own."""
        return False

    # Orders.

    def offers(self, game: Battle) -> list[Action]:
        """More actions for the step under way. Their verbs are among its `orders`."""
        return []

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        return []

    def spell(self, game: Battle, words: list[str]) -> list[str]:
        """The actions that carry out one of its orders. Raises IllegalAction with the reason against it."""
        return [" ".join(words)]

    def label(self, game: Battle, order: str) -> str:
        """One of its orders or actions in a player's words, or nothing if it is not its own."""
        return ""

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        """Its orders that are open now, for the table and for computer players. `worth` is in units."""
        return []

    def orders_at(self, game: Battle, pieces: list[int], hex_: int) -> list[str]:
        """Its orders that these pieces could give at a hex, for those that are too many to propose."""
        return []

    # Fire from off the map.

    def batteries(self, game: Battle, side: int, due: int) -> list[Gun]:
        """What could fire on the turn `due`. One attack takes one of a switch's at most."""
        return []

    def battery_refusal(self, game: Battle, side: int, word: str, due: int) -> IllegalAction | None:
        """Why a word that looks like one of its batteries is not among them."""
        return None

    def bars_battery(self, game: Battle, hex_: int) -> Refusal | None:
        """Why its batteries cannot fire directly at a hex."""
        return None

    def delay(self) -> int:
        """How many turns ahead its batteries' indirect fire is plotted."""
        return 1

    def committed(self, game: Battle, side: int, gun: Gun, due: int) -> None:
        """One of its batteries has fired, or has been given an order."""

    # Movement.

    def bars_move(self, game: Battle, piece: Piece) -> Refusal | None:
        """Not asked for arrivals, landings and forced moves."""
        return None

    def bars_load(self, game: Battle, passenger: Piece) -> Refusal | None:
        return None

    def prepare(self, game: Battle, march: March) -> None:
        """Change a move before it starts."""

    def pace(self, game: Battle, piece: Piece) -> Pace | Refusal | None:
        """Its way of moving, or why the piece cannot use it."""
        return None

    def pace_cost(self, game: Battle, here: int, there: int, cost: int) -> int | Refusal:
        """What a step costs at its pace, given the usual cost."""
        return cost

    def bars_overrun(self, game: Battle, march: March) -> Refusal | None:
        """At its pace."""
        return None

    def overrunning(self, game: Battle, march: March, target: int) -> None:
        """At its pace, in the hex before the target."""

    def before_step(self, game: Battle, march: March, there: int) -> list[Procedure[Battle]]:
        """Checks that may end the move short of `there`."""
        return []

    def entered(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        return []

    def unloaded(self, game: Battle, passenger: Piece) -> None:
        """It has just got off."""

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        return []

    # Attacks.

    def bars_attack(self, game: Battle, piece: Piece) -> Refusal | None:
        return None

    def bars_aim(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        """For all fire but that at aircraft."""
        return None

    def weakness(self, game: Battle, attack: Attack, piece: Piece) -> Factor | None:
        """What the piece's defence is multiplied by."""
        return None

    def shifts(self, game: Battle, attack: Attack) -> list[Modifier]:
        """Columns to the right. Like `modifiers`, not asked for mines or for fire at aircraft."""
        return []

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        """What is added to the die."""
        return []

    def sequel(self, game: Battle, rating: Rating, die: int) -> list[Mishap]:
        """Asked straight after the roll, for what is to follow its result. The odds take account of it."""
        return []

    def rolled(self, game: Battle, rating: Rating, die: int) -> None:
        """Straight after the roll, whose result it must not change."""

    def second_chance(self, game: Battle, rating: Rating, die: int) -> SecondChance | None:
        """A check that can turn the roll into another. The odds take account of it."""
        return None

    def aftermath(self, game: Battle, rating: Rating, hit: list[Piece], result: str) -> None:
        """After the result has fallen on `hit`. It rolls nothing, so that the odds can run it too."""

    def prospects(self, game: Battle, rating: Rating) -> list[str]:
        """What a preview says of the attack."""
        return []

    # Morale checks. The base rules have none; a switch that makes one asks these through `Hooks`.

    def check_modifiers(self, game: Battle, units: list[Piece]) -> list[Modifier]:
        """What is added to the one die that these units roll."""
        return []

    def checked(self, game: Battle, units: list[Piece], die: int, passed: bool) -> list[Mishap]:
        """What is to follow the check, whose own result has not yet been carried out."""
        return []


class Hooks:
    """The switches that are on, listed under each hook that they define."""

    def __init__(self, switches: list[Switch[Any]]) -> None:
        self.all = [switch for switch in switches if isinstance(switch, LeaderSwitch)]
        self.by_id = {switch.id: switch for switch in self.all}
        self.by_verb = {verb: switch for switch in self.all for verb in switch.orders}
        self.refit = self.defining("refit")
        self.planning = self.defining("planning")
        self.step_started = self.defining("step_started")
        self.segment_ended = self.defining("segment_ended")
        self.stays_dispersed = self.defining("stays_dispersed")
        self.offers = self.defining("offers")
        self.batteries = self.defining("batteries")
        self.bars_move = self.defining("bars_move")
        self.bars_load = self.defining("bars_load")
        self.prepare = self.defining("prepare")
        self.pace = self.defining("pace")
        self.before_step = self.defining("before_step")
        self.entered = self.defining("entered")
        self.unloaded = self.defining("unloaded")
        self.move_ended = self.defining("move_ended")
        self.bars_attack = self.defining("bars_attack")
        self.bars_aim = self.defining("bars_aim")
        self.weakness = self.defining("weakness")
        self.shifts = self.defining("shifts")
        self.modifiers = self.defining("modifiers")
        self.sequel = self.defining("sequel")
        self.rolled = self.defining("rolled")
        self.second_chance = self.defining("second_chance")
        self.aftermath = self.defining("aftermath")
        self.check_modifiers = self.defining("check_modifiers")
        self.checked = self.defining("checked")

    def defining(self, hook: str) -> list[LeaderSwitch]:
        return [switch for switch in self.all if defines(switch, LeaderSwitch, hook)]

    def before_check(self, game: Battle, units: list[Piece]) -> list[Modifier]:
        return [m for switch in self.check_modifiers for m in switch.check_modifiers(game, units)]

    def after_check(self, game: Battle, units: list[Piece], die: int, passed: bool) -> None:
        game.run([mishap for switch in self.checked for mishap in switch.checked(game, units, die, passed)])
