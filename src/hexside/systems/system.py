"""What a game system gives the rest of the program."""

from collections.abc import Sequence
from typing import Any, Protocol

from hexside.engine.decisions import Action
from hexside.engine.game import Game
from hexside.engine.procedures import Procedure
from hexside.engine.scenario import Scenario
from hexside.engine.script import Task
from hexside.engine.switches import Switch
from hexside.engine.views import FieldOfView, Forecast, Offers, Preview, SightLine, View
from hexside.files.cases import CaseFile
from hexside.files.documents import Document
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents
from hexside.files.sheets.tables import SheetTable
from hexside.players.leanings import Leaning
from hexside.players.player import Player
from hexside.players.standing import Gunnery
from hexside.players.strategy import Strategy
from hexside.systems.amendments import Amendments
from hexside.systems.clauses import Vocabulary
from hexside.systems.drafting import Drafter
from hexside.systems.prices import Prices
from hexside.systems.survey import Survey


class Blueprint(Protocol):
    """A scenario, built once and shared by all of its games."""

    @property
    def scenario(self) -> Scenario: ...

    def start(self, switches: list[Switch[Any]]) -> Game:
        """A game before its set-up, without dice."""

    def order_of_battle(self, side: int) -> list[str]: ...


class Display(Protocol):
    """What the table shows one side. A draft is the orders that he has given and not yet confirmed."""

    def view(self) -> View: ...

    def offers(self, draft: Sequence[str], selection: Sequence[str], manner: str = "") -> Offers: ...

    def aim(
        self,
        draft: Sequence[str],
        selection: Sequence[str],
        hex_name: str,
        via: Sequence[str] = (),
        manner: str = "",
    ) -> list[Preview]:
        """Every order that the selection could give at the hex, the legal ones first."""

    def preview(self, draft: Sequence[str], order: str) -> Preview: ...

    def field_of_view(self, hex_name: str) -> FieldOfView: ...

    def sight_line(self, a: str, b: str) -> SightLine: ...

    def enemy_reach(self) -> dict[str, int]: ...

    def zones(self) -> list[str]: ...


class Umpire(Protocol):
    """What rules cases need beyond play."""

    case_file: type[CaseFile]
    reactions: tuple[str, ...]  # the verbs of orders that can be given while the enemy moves
    event_kinds: tuple[str, ...]  # all, so that a case which misspells one does not pass for that
    marks: tuple[str, ...]  # those of a counter that a case can expect
    adjacency_rule: str

    def scenario_of(self, case: Any, source: str) -> Document:
        """The case's forces as a scenario file would give them."""

    def lay_out(self, game: Game, case: Any, source: str) -> None:
        """Put the pieces where the case has them."""

    def side_of(self, game: Game, order: str) -> int | None: ...

    def passing(self, game: Game, order: str) -> Action | None:
        """The answer that passes over the pending decision, if the order is meant for a later one."""

    def ruling(self, game: Game, order: str) -> Procedure[Any] | None:
        """What an umpire's own order, such as a morale check out of the blue, sets going."""

    def forecasts(self, game: Game, procedure: Procedure[Any]) -> list[Forecast]: ...


class System(Protocol):
    """A `picture` is a game as one side knows it."""

    id: str
    title: str
    charts: str  # the id of its usual chart file
    pages: tuple[str, ...]  # of the manual, before those of the switches
    switches: tuple[type[Switch[Any]], ...]
    temperaments: dict[str, Leaning]  # `bold` and `cautious`

    @property
    def gunnery(self) -> Gunnery: ...

    @property
    def strategy(self) -> Strategy: ...

    @property
    def umpire(self) -> Umpire: ...

    @property
    def vocabulary(self) -> Vocabulary:
        """What its house rules without code can say."""

    @property
    def drafter(self) -> Drafter: ...

    @property
    def sheets(self) -> tuple[SheetTable, ...]:
        """How its unit list and charts are laid out in a spreadsheet."""

    def build(self, documents: Documents, sources: dict[str, str]) -> Blueprint:
        """`sources` names the file of each document, for messages."""

    def examine(
        self, documents: Documents, sources: dict[str, str], switches: list[Switch[Any]], problems: Problems
    ) -> None:
        """Note all that `build` would refuse, and warn of what it would let pass."""

    def summarize(self, document: Document, source: str) -> list[str]:
        """Check a unit list or charts, and say what was understood."""

    def prices(self, units: Document, source: str) -> Prices:
        """What each unit of a list is worth."""

    def expand(self, picture: Game, orders: list[str]) -> list[Task]:
        """The actions that carry out orders for the pending decision, or IllegalAction."""

    def suggest(self, picture: Game, player: Player) -> list[str]:
        """The player's next whole step, such as an activation or a set-up, as orders."""

    def display(self, picture: Game, side: int) -> Display: ...

    def amend(self, game: Game, side: int, text: str) -> None:
        """Make the change to the pieces that `side` proposes, or raise IllegalAction with nothing changed.

        `game.events` then has what happened. The journal's actions are left to the caller. It rolls no dice,
        but play goes on if the change leaves the pending side nothing to do, and that may roll some.
        """

    def amendments(self, picture: Game, side: int) -> Amendments:
        """What the side can propose. `picture` is fresh from `seen_by`."""

    def survey(self, game: Game) -> Survey: ...

    def doctrine(self, seed: int | None, leaning: Leaning) -> Player: ...
