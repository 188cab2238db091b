"""Panzer Grenadier as the catalog sees it."""

from collections import Counter
from typing import Any

from hexside.engine.events import counted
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
from hexside.systems.panzer_grenadier.amending import proposals
from hexside.systems.panzer_grenadier.display.desk import Desk
from hexside.systems.panzer_grenadier.display.view import arrival
from hexside.systems.panzer_grenadier.options import SWITCHES
from hexside.systems.panzer_grenadier.orders.expansion import expand
from hexside.systems.panzer_grenadier.orders.gunnery import GrenadierGunnery
from hexside.systems.panzer_grenadier.orders.suggestion import suggest
from hexside.systems.panzer_grenadier.prices import prices
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.hooks import Hooks
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.sequence import Sequence
from hexside.systems.panzer_grenadier.rules.situation import Situation
from hexside.systems.panzer_grenadier.schema.charts import build_charts
from hexside.systems.panzer_grenadier.schema.examining import examine
from hexside.systems.panzer_grenadier.schema.scenarios import build_situation
from hexside.systems.panzer_grenadier.schema.units import build_nations
from hexside.systems.panzer_grenadier.strategy import GrenadierStrategy
from hexside.systems.panzer_grenadier.survey import GrenadierSurvey
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine
from hexside.systems.panzer_grenadier.tactics.weights import TEMPERAMENTS, Weights
from hexside.systems.panzer_grenadier.umpire import GrenadierUmpire, as_battle
from hexside.systems.panzer_grenadier.written import VOCABULARY
from hexside.systems.prices import Prices
from hexside.systems.suggesting import DryRun


class GrenadierBlueprint:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    @property
    def scenario(self) -> Scenario:
        return self.situation.scenario

    def start(self, switches: list[Switch[Any]]) -> Game:
        pieces = [Piece(index, counter) for index, counter in enumerate(self.situation.counters)]
        return Battle(self.situation, RuleSet(Sequence(), switches), Hooks(switches), pieces)

    def order_of_battle(self, side: int) -> list[str]:
        situation = self.situation
        lines = []
        for number, group in enumerate(situation.groups):
            if group.side == side:
                names = Counter(
                    counter.kind.name for counter in situation.counters if counter.group == number
                )
                pieces = ", ".join(
                    f"{count} × {name}" if count > 1 else name for name, count in names.items()
                )
                heading = arrival(group, 0).replace(": ", " (", 1) + ")" if group.turn else group.name
                lines.append(f"{heading}{' (hidden)' if group.hidden else ''}: {pieces}")
        artillery = Counter(increment.strength for increment in situation.forces[side].artillery)
        if artillery:
            lines.append(
                "Off-board artillery: " + ", ".join(f"{n} × {strength}" for strength, n in artillery.items())
            )
        force = situation.forces[side]
        aircraft = Counter(
            s.pool[0].name.lower() if len(s.pool) == 1 else "any" for s in force.support.sorties
        )
        if aircraft:
            lines.append("Air strikes: " + ", ".join(f"{n} × {name}" for name, n in aircraft.items()))
        stores = (
            (force.support.smoke, "smoke marker"),
            (force.works.trenches, "entrenchment"),
            (len(force.works.mines), "minefield marker"),
        )
        if any(number for number, _ in stores):
            lines.append("Also: " + ", ".join(counted(number, noun) for number, noun in stores if number))
        names_by_id = {counter.id: counter.name for counter in situation.counters}
        for gun, leaders in force.support.spotters.items():
            who = " or ".join(names_by_id[leader] for leader in leaders) or "no leader"
            lines.append(f"For {names_by_id.get(gun, gun)}, {'only ' if leaders else ''}{who} may spot")
        return lines


class PanzerGrenadier:
    id = "panzer-grenadier"
    title = "Panzer Grenadier"
    charts = "panzer-grenadier"
    pages: tuple[str, ...] = ("panzer-grenadier",)
    switches: tuple[type[Switch[Any]], ...] = SWITCHES
    gunnery = GrenadierGunnery()
    temperaments = TEMPERAMENTS
    strategy = GrenadierStrategy()
    umpire = GrenadierUmpire()
    vocabulary = VOCABULARY

    @property
    def sheets(self) -> tuple[SheetTable, ...]:
        from hexside.systems.panzer_grenadier.schema.sheets import SHEETS  # only spreadsheets need it

        return SHEETS

    @property
    def drafter(self) -> Drafter:
        from hexside.systems.panzer_grenadier.drafter import GrenadierDrafter  # only the editor needs it

        return GrenadierDrafter()

    def build(self, documents: Documents, sources: dict[str, str]) -> GrenadierBlueprint:
        return GrenadierBlueprint(build_situation(documents, sources))

    def examine(
        self, documents: Documents, sources: dict[str, str], switches: list[Switch[Any]], problems: Problems
    ) -> None:
        examine(documents, sources, problems, lambda situation: GrenadierBlueprint(situation).start(switches))

    def summarize(self, document: Document, source: str) -> list[str]:
        if document.get("kind") == "units":
            nations = build_nations(document, source).values()
            return [
                f"{n.table.name}: {len(n.table.leaders)} leaders; {', '.join(n.table.units)}" for n in nations
            ]
        charts = build_charts(document, source)
        tables = (charts.direct, charts.bombardment, charts.assault)
        return [
            f"Terrain: {', '.join(charts.terrain)}",
            *(f"{table.title}: columns {', '.join(map(str, table.strengths))}" for table in tables),
            "Modifiers: "
            + ", ".join(f"{name} {modifier.value:+}" for name, modifier in charts.modifier.items()),
        ]

    def prices(self, units: Document, source: str) -> Prices:
        return prices(units, source)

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

    def survey(self, game: Game) -> GrenadierSurvey:
        return GrenadierSurvey(as_battle(game))

    def doctrine(self, seed: int | None, leaning: Leaning) -> Player:
        return Doctrine(seed, leaned(Weights(), leaning))
