"""Switches: rules that can be turned on, each an object that contributes at named hooks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from mypy_extensions import mypyc_attr

from hexside.engine.errors import BadInput
from hexside.engine.procedures import Procedure, TurnOrder
from hexside.engine.views import View

if TYPE_CHECKING:
    from hexside.engine.game import Game

G = TypeVar("G", bound="Game")
Setting = bool | int | str
Slot = dict[str, Setting]


class Parameter:
    """A number or a reading of a switch that users may change. Its default gives its type."""

    def __init__(
        self,
        name: str,
        summary: str,
        default: Setting,
        least: int = 0,
        most: int = 99,
        choices: tuple[str, ...] = (),
    ) -> None:
        self.name = name
        self.summary = summary
        self.default = default
        self.least = least
        self.most = most
        self.choices = choices

    def read(self, given: object, where: str) -> Setting:
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            if text in ("true", "on", "yes", "false", "off", "no"):
                return text in ("true", "on", "yes")
            raise BadInput(f"{where} must be on or off, not '{given}'")
        if isinstance(self.default, int):
            for number in range(self.least, self.most + 1):
                if text.removeprefix("+") == str(number):
                    return number
            raise BadInput(f"{where} must be a whole number from {self.least} to {self.most}, not '{given}'")
        if text not in self.choices:
            raise BadInput(f"{where} must be one of {', '.join(self.choices)}, not '{given}'")
        return text


class Proposal:
    """An order of a switch's that may be open to a side now, for the table and for computer players.

    `pieces` are those whom it concerns, and `worth` is what it is likely to gain, in steps.
    """

    def __init__(self, order: str, label: str, hint: str, pieces: list[int], worth: float) -> None:
        self.order = order
        self.label = label
        self.hint = hint
        self.pieces = pieces
        self.worth = worth


@mypyc_attr(allow_interpreted_subclasses=True)
class Switch(Generic[G]):
    """The hooks that every game system has. A system's own subclass adds those of its rules.

    A switch is shared by a game's clones, so whatever it must remember goes in `game.slot(self.id)`.
    Hooks run by `stage`, then by id, and only on the switches that define them.
    """

    id: ClassVar[str] = ""
    title: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    article: ClassVar[str] = ""
    author: ClassVar[str] = ""
    preset: ClassVar[str] = ""  # names all the switches of its article at once
    page: ClassVar[str] = ""  # of the manual, if it is not the system's own
    systems: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ()
    excludes: ClassVar[tuple[str, ...]] = ()
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    stage: ClassVar[int] = 0
    table: ClassVar[dict[str, Any] | None] = None  # of a house rule without code: all that it is made from

    def __init__(self, settings: dict[str, Setting]) -> None:
        self.settings = settings

    def number(self, name: str) -> int:
        return int(self.settings[name])

    def transform(self, scenario: dict[str, Any]) -> dict[str, Any]:
        """The scenario file's data as this rule changes it. The argument is the hook's own copy."""
        return scenario

    def turn_order(self) -> TurnOrder[G] | None:
        """A replacement for the order of the turn. Only one switch of a game may have one."""
        return None

    def set_up(self, game: G) -> list[Procedure[G]]:
        """What follows the sides' deployment."""
        return []

    def turn_started(self, game: G) -> list[Procedure[G]]:
        """What happens before the turn's first segment."""
        return []

    def turn_ended(self, game: G) -> list[Procedure[G]]:
        return []

    def conceal(self, game: G, side: int) -> None:
        """Erase from this switch's slot what `side` may not know."""

    def misnoted(self, game: G, slot: Slot) -> str:
        """What is wrong with a slot that a rules case gives, or nothing."""
        return "this switch keeps no notes that a case can give"

    def notes(self, game: G) -> dict[str, str]:
        """What the table says, by hex name or by the id of a piece or of support, in the viewer's picture."""
        return {}

    def mark(self, game: G, view: View) -> None:
        """Add to the view whatever `notes` cannot say: marks on counters, ties, territory, ledgers."""

    def foresee(self, before: G, after: G, side: int) -> list[str]:
        """What a preview says of orders that would lead from one of the side's pictures to the other."""
        return []

    def advice(self, game: G, piece: int, hexes: list[int]) -> dict[int, float]:
        """For computer players: what standing in each hex gains or loses by this rule, in steps.

        `game` is the player's own picture. A hex that is left out makes no difference.
        """
        return {}


def defines(switch: Switch[Any], base: type, hook: str) -> bool:
    return getattr(type(switch), hook) is not getattr(base, hook)


def in_order(switches: Sequence[Switch[Any]]) -> list[Switch[Any]]:
    """Check that the switches can be played together, and put them in the order that hooks run in."""
    ordered = sorted(switches, key=lambda switch: (switch.stage, switch.id))
    ids = [switch.id for switch in ordered]
    for switch in ordered:
        for needed in switch.needs:
            if needed not in ids:
                raise BadInput(f"the switch '{switch.id}' needs '{needed}'; turn that on too")
        for excluded in switch.excludes:
            if excluded in ids:
                raise BadInput(f"the switches '{switch.id}' and '{excluded}' cannot be combined")
    orders = [switch.id for switch in ordered if switch.turn_order() is not None]
    if len(orders) > 1:
        raise BadInput(f"the switches '{orders[0]}' and '{orders[1]}' both replace the order of the turn")
    return ordered
