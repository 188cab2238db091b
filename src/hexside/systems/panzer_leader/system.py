"""Panzer Leader and its edition PanzerBlitz, as the catalog sees them."""

from collections import Counter as Tally
from typing import Any

from hexside.engine.game import Game, RuleSet
from hexside.engine.scenario import Scenario
from hexside.engine.script import Task
from hexside.engine.switches import Switch
from hexside.files.documents import Document
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents
from hexside.files.sheets.tables import SheetTable
from hexside.players.leanings import Leaning, leaned
from hexside.players.player import Player
from hexside.systems.amendments import Amendments
from hexside.systems.drafting import Drafter
from hexside.systems.panzer_leader.amending import proposals
from hexside.systems.panzer_leader.display.desk import Desk
from hexside.systems.panzer_leader.display.view import arrival
from hexside.systems.panzer_leader.options import SWITCHES
from hexside.systems.panzer_leader.orders.expansion import expand
from hexside.systems.panzer_leader.orders.gunnery import LeaderGunnery
from hexside.systems.panzer_leader.orders.suggestion import suggest
from hexside.systems.panzer_leader.prices import prices
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import COLUMNS
from hexside.systems.panzer_leader.rules.hooks import Hooks
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.sequence import Sequence
from hexside.systems.panzer_leader.rules.situation import Counter, Situation
from hexside.systems.panzer_leader.rules.units import FORT
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.panzer_leader.schema.examining import examine
from hexside.systems.panzer_leader.schema.scenarios import build_situation
from hexside.systems.panzer_leader.schema.units import build_armies
from hexside.systems.panzer_leader.strategy import LeaderStrategy
from hexside.systems.panzer_leader.survey import LeaderSurvey
from hexside.systems.panzer_leader.tactics.doctrine import Doctrine
from hexside.systems.panzer_leader.tactics.weights import TEMPERAMENTS, Weights
from hexside.systems.panzer_leader.umpire import LeaderUmpire, as_battle
from hexside.systems.panzer_leader.written import VOCABULARY
from hexside.systems.prices import Prices
from hexside.systems.suggesting import DryRun


def _tally(counters: list[Counter]) -> str:
    names = Tally(
        f"{c.kind.name} ({c.kind.defence})" if c.kind.sort == FORT else c.kind.name for c in counters
    )
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in names.items())


class LeaderBlueprint:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    @property
    def scenario(self) -> Scenario:
        return self.situation.scenario

    def start(self, switches: list[Switch[Any]]) -> Game:
        hooks, counters = Hooks(switches), self.situation.counters
        kinds = {counter.kind: counter.kind for counter in counters}
        for switch in hooks.refit:
            kinds = {printed: switch.refit(kind) for printed, kind in kinds.items()}
        pieces = [Piece(counter.of_kind(kinds[counter.kind])) for counter in counters]
        return Battle(self.situation, RuleSet(Sequence(), switches), hooks, pieces)

    def order_of_battle(self, side: int) -> list[str]:
        situation, lines = self.situation, []
        for number, group in enumerate(situation.groups):
            if group.side == side:
                heading = arrival(group).replace(": ", " (", 1) + ")" if group.turn else group.name
                lines.append(f"{heading}: {_tally([c for c in situation.counters if c.group == number])}")
        if naval := situation.forces[side].naval:
            lines.append(f"With naval support: {naval} attack points a turn")
        return lines


class PanzerLeader:
    id = "panzer-leader"
    title = "Panzer Leader"
    charts = "panzer-leader"
    pages: tuple[str, ...] = ("panzer-leader",)
    gunnery = LeaderGunnery()
    temperaments = TEMPERAMENTS
    strategy = LeaderStrategy()
    umpire = LeaderUmpire()
    vocabulary = VOCABULARY

    def __init__(self) -> None:
        self.switches: tuple[type[Switch[Any]], ...] = tuple(s for s in SWITCHES if self.id in s.systems)

    @property
    def sheets(self) -> tuple[SheetTable, ...]:
        from hexside.systems.panzer_leader.schema.sheets import SHEETS  # only spreadsheets need it

        return SHEETS

    @property
    def drafter(self) -> Drafter:
        from hexside.systems.panzer_leader.drafter import LeaderDrafter  # only the editor needs it

        return LeaderDrafter(blitz=self.id == "panzerblitz")

    def build(self, documents: Documents, sources: dict[str, str]) -> LeaderBlueprint:
        return LeaderBlueprint(build_situation(documents, sources))

    def examine(
        self, documents: Documents, sources: dict[str, str], switches: list[Switch[Any]], problems: Problems
    ) -> None:
        examine(documents, sources, problems, lambda situation: LeaderBlueprint(situation).start(switches))

    def summarize(self, document: Document, source: str) -> list[str]:
        if document.get("kind") == "units":
            return [
                f"{army.nation.name} {what}: {', '.join(ids)}"
                for army in build_armies(document, source).values()
                for what, ids in (
                    ("units", army.types),
                    ("aircraft", army.aircraft),
                    ("formations", army.table.formations),
                )
                if ids
            ]
        charts = build_charts(document, source)
        flak = [charts.flak_heading(column) for column in range(len(charts.flak_columns))]
        return [
            f"Terrain: {', '.join(charts.terrain)}",
            f"Combat results: columns {', '.join(COLUMNS)}",
            f"Anti-aircraft fire: columns {', '.join(flak)}",
            "Figures: " + ", ".join(f"{name} {value}" for name, value in charts.figures.items()),
        ]

    def prices(self, units: Document, source: str) -> Prices:
        return prices(units, source, blitz=self.id == "panzerblitz")

    def expand(self, picture: Game, orders: list[str]) -> list[Task]:
        return expand(as_battle(picture), orders).tasks

    def suggest(self, picture: Game, player: Player) -> list[str]:
        return suggest(DryRun(picture, player, self.expand))

    def display(self, picture: Game, side: int) -> Desk:
        return Desk(as_battle(picture), side)

    def amend(self, game: Game, side: int, text: str) -> None:
        proposals.amend(as_battle(game), side, text)

    def amendments(self, picture: Game, side: int) -> Amendments:
        return proposals.form(as_battle(picture), side)

    def survey(self, game: Game) -> LeaderSurvey:
        return LeaderSurvey(as_battle(game))

    def doctrine(self, seed: int | None, leaning: Leaning) -> Player:
        return Doctrine(seed, leaned(Weights(), leaning))


class PanzerBlitz(PanzerLeader):
    id = "panzerblitz"
    title = "PanzerBlitz"
    pages: tuple[str, ...] = ("panzerblitz", "panzer-leader")
