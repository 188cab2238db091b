"""What rules cases need of Panzer Leader beyond play."""

from typing import Any

from hexside.engine.decisions import Action
from hexside.engine.game import Game
from hexside.engine.procedures import Procedure
from hexside.engine.views import Forecast
from hexside.files.cases import CaseFile
from hexside.files.documents import Document
from hexside.systems.panzer_leader.calculator import LeaderCalculator
from hexside.systems.panzer_leader.display.forecasts import forecasts
from hexside.systems.panzer_leader.orders.notation import ATTACK_STEPS, MOVES
from hexside.systems.panzer_leader.printer import LeaderPrinter
from hexside.systems.panzer_leader.rules import engineers, movement, steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, UNIT
from hexside.systems.panzer_leader.schema import cases

EVENT_KINDS = """
    accuracy afresh appear attack barrage bridge clearing demolition deploy exit face flight hesitation
    house-rule judgment landing-plan load loss march morale move neighbours opportunity outfit overrun
    plot plot-cancelled radius recovery regroup reminder resignation resumed rout scatter segment shelter
    sight smoke smoke-removal spotted step step-loss stream survival turn umpire unload verdict work
""".split()  # noqa: SIM905


def as_battle(game: Game) -> Battle:
    assert isinstance(game, Battle)
    return game


def _step_of(game: Battle, words: list[str]) -> str:
    """The step that an order of the acting side belongs to, or nothing."""
    verb, index = words[0], game.scenario.piece_index
    named = [game.pieces[index[word]] for word in words if word in index]
    if verb in MOVES and named:
        mover = named[-1] if verb == "load" else named[0]
        carried = mover.aboard and (verb == "unload" or game.pieces[mover.carrier] in named)
        return movement.step_of(game.pieces[mover.carrier] if carried else mover)
    if verb in game.hooks.by_verb:
        its_steps = game.hooks.by_verb[verb].orders[verb][1] or ("",)
        return its_steps[-1] if named else its_steps[0]
    if verb in engineers.VERBS:
        return engineers.step_of(game, verb)
    others = {"fly": steps.FLIGHT, "barrage": steps.BARRAGE, "withhold": steps.BARRAGE, "end": words[-1]}
    return (ATTACK_STEPS | others).get(verb, "")


class LeaderUmpire:
    case_file: type[CaseFile] = cases.LeaderCase
    reactions: tuple[str, ...] = ("fire",)
    event_kinds: tuple[str, ...] = tuple(EVENT_KINDS)
    marks: tuple[str, ...] = (
        "acted",
        "fired",
        "dispersed",
        "spotted",
        "inside",
        "routed",
        "working",
        "plotted",
        "afloat",
    )
    adjacency_rule = "PL 1.4"
    calculator = LeaderCalculator()
    printer = LeaderPrinter()

    def scenario_of(self, case: Any, source: str) -> Document:
        return cases.scenario_of(case, source)

    def lay_out(self, game: Game, case: Any, source: str) -> None:
        cases.lay_out(as_battle(game), case, source)

    def side_of(self, game: Game, order: str) -> int | None:
        """That of the first unit or aircraft that the order names before its target."""
        battle, words = as_battle(game), order.replace(";", " ").split()
        firers = words[: words.index("at")] if "at" in words else words
        for piece in battle.each(
            [game.scenario.piece_index[w] for w in firers if w in game.scenario.piece_index]
        ):
            if piece.kind.sort in (UNIT, AIRCRAFT):
                return piece.side
        return None

    def passing(self, game: Game, order: str) -> Action | None:
        battle, pending = as_battle(game), game.pending
        if pending is None or pending.kind == "floor" or pending.find(order):
            return None
        answer = pending.default or pending.passive
        words, side = order.partition(";")[0].split(), self.side_of(game, order)
        asked = game.scenario.side_ids.index(pending.side)
        if order in ("next turn", "end segment") or words[0] == "segment":
            return answer
        if asked != battle.acting:
            return None if words[0] == "fire" and side == asked else answer
        if side not in (None, asked) or pending.aside:
            return answer
        step = _step_of(battle, words)
        later = step in steps.STEPS and steps.STEPS.index(step) > steps.STEPS.index(battle.step)
        return answer if later else None

    def ruling(self, game: Game, order: str) -> Procedure[Any] | None:
        return None

    def forecasts(self, game: Game, procedure: Procedure[Any]) -> list[Forecast]:
        return forecasts(as_battle(game), procedure)
