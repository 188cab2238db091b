"""McCord's ammunition limits. The slot holds the increments that have run dry."""

from __future__ import annotations

from fractions import Fraction
from typing import ClassVar

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.odds import falls
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Parameter, Proposal, Slot
from hexside.systems.panzer_grenadier.options.articles import McCordRule, is_on
from hexside.systems.panzer_grenadier.options.step_losses import StepLosses
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.casualties import shake
from hexside.systems.panzer_grenadier.rules.hooks import OrderForm
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, DISRUPTED, GOOD_ORDER, STATES, Piece
from hexside.systems.panzer_grenadier.rules.recovery import THROW, state_after
from hexside.systems.panzer_grenadier.rules.situation import Increment


@mypyc_attr(allow_interpreted_subclasses=True)
class AmmoLimits(McCordRule):
    id = "ammo-limits"
    title = "Ammunition limits"
    summary = (
        "A fire roll of 12 disrupts the firers, or demoralizes those already disrupted, "
        "and leaves one off-board increment dry until it recovers."
    )
    parameters = (Parameter("roll", "The natural roll from which firers run low", 12, least=2, most=12),)
    stage = 1  # it ends a burst
    orders = (OrderForm("resupply", "resupply INCREMENT", 0),)

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        table = blow.aim.table
        if table is not None and table.dice == 2 and blow.cursor == 0 and sum(faces) >= self.number("roll"):
            blow.recoil, blow.encore = self.id, ""

    def recoil(self, game: Battle, firer: Piece) -> int:
        return max(
            firer.state, min(firer.state + 1, DISRUPTED if is_on(game, StepLosses.id) else DEMORALIZED)
        )

    def aftermath(self, game: Battle, attack: Attack, blow: Blow) -> list[Procedure[Battle]]:
        on_friends = attack.victim == attack.side  # 9.5: a second roll for the same shells
        if blow.recoil != self.id or on_friends:
            return []
        if attack.increments:
            return [RunningDry(attack.side, attack.increments)]
        return [RunningLow(unit.index, self.recoil(game, unit)) for unit in attack.units(game)]

    def dry(self, game: Battle, side: int) -> list[Increment]:
        return [increment for increment in game.force(side).artillery if increment.id in game.slot(self.id)]

    def bars_increment(self, game: Battle, increment: str) -> Refusal | None:
        return Refusal("has run out of ammunition", self.id) if increment in game.slot(self.id) else None

    def offers(self, game: Battle, side: int, mover: Piece | None) -> list[Action]:
        dry = self.dry(game, side) if mover is None else []
        return [Action(self.id, f"resupply {i.id}") for i in dry if i.id not in game.artillery_fired]

    def refusal(self, game: Battle, mover: Piece | None, words: list[str]) -> Refusal | None:
        if words[-1] not in game.slot(self.id):
            return Refusal("only an increment that has run dry is resupplied", self.id)
        reason = (
            "a dry increment tries to recover once a turn, from the next turn on, in a segment of its own"
        )
        return Refusal(reason, self.id)

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        morale = game.force(side).morale
        chance = Fraction(sum(n for faces, n in falls(THROW, False) if _recovers(sum(faces), morale)), 36)
        hint = f"A segment. It recovers on less than {morale} ({float(chance):.0%}), and fires next turn."
        return [
            Proposal(action.text, f"Resupply {action.last_word}", hint, [], float(chance) / 2)
            for action in self.offers(game, side, None)
        ]

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        game.artillery_fired.append(action.last_word)
        return [Resupply(game.segments[-1][0], action.last_word)]

    def misnoted(self, game: Battle, slot: Slot) -> str:
        known = [increment.id for side in (0, 1) for increment in game.force(side).artillery]
        return "" if set(slot) <= set(known) else "takes the dry increments, as in oba-1 = true"

    def notes(self, game: Battle) -> dict[str, str]:
        return dict.fromkeys(game.slot(self.id), "Out of ammunition")


def _named(game: Battle, side: int, increment: str) -> str:
    return next(f"{game.side_name(side)} {i.name}" for i in game.force(side).artillery if i.id == increment)


def _recovers(roll: int, morale: int) -> bool:
    return state_after(DISRUPTED, roll, morale) == GOOD_ORDER


class RunningLow(Deed[Battle]):
    def __init__(self, unit: int, state: int) -> None:
        super().__init__()
        self.unit = unit
        self.state = state

    def perform(self, game: Battle) -> None:
        unit = game.pieces[self.unit]
        what = "runs low on" if unit.state == GOOD_ORDER else "runs out of"
        text = f"{game.named(unit)} {what} ammunition, and {'stays' if self.state == unit.state else 'is'}"
        data = {"hex": game.place_name(unit.hex), "states": {unit.id: STATES[self.state]}}
        game.tell("ammunition", unit.side, f"{text} {STATES[self.state]}.", AmmoLimits.id, data)
        for rider in [rider for rider in game.riders(unit) if rider.state < self.state]:
            data = {"hex": game.place_name(unit.hex), "states": {rider.id: STATES[self.state]}}
            game.tell(
                "loss", unit.side, f"{game.named(rider)}, riding, is {STATES[self.state]}.", "5.6", data
            )
        shake(game, unit, self.state)


class RunningDry(Procedure[Battle]):
    """The owner picks the increment, where they differ."""

    def __init__(self, side: int, increments: list[Increment]) -> None:
        super().__init__()
        self.side = side
        self.increments = increments

    def copy(self) -> RunningDry:
        return RunningDry(self.side, self.increments)

    def advance(self, game: Battle) -> Decision | None:
        weakest_first = sorted(self.increments, key=lambda increment: increment.strength)
        actions = [Action("exhaust", f"exhaust {increment.id}") for increment in weakest_first]
        if len({increment.strength for increment in self.increments}) > 1:
            return game.ask_aside(
                self.side, "casualty", "Which increment runs out of ammunition?", actions, []
            )
        self.choose(game, actions[0])
        return None

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        game.slot(AmmoLimits.id)[action.last_word] = True
        text = f"{_named(game, self.side, action.last_word)} runs out of ammunition."
        game.tell("ammunition", self.side, text, AmmoLimits.id, {"increment": action.last_word, "dry": True})


class Resupply(Deed[Battle]):
    uncertain: ClassVar[bool] = True

    def __init__(self, side: int, increment: str) -> None:
        super().__init__()
        self.side = side
        self.increment = increment

    def perform(self, game: Battle) -> None:
        morale, who = game.force(self.side).morale, _named(game, self.side, self.increment)
        roll = game.roll(THROW, self.increment, f"{who} tries to get ammunition")
        recovers = _recovers(roll.total, morale)
        if recovers:
            del game.slot(AmmoLimits.id)[self.increment]
        outcome = "can fire again next turn" if recovers else "is still dry"
        text = f"{who} tries to recover, {roll.total} against {morale}, and {outcome}."
        data = {"increment": self.increment, "dry": not recovers}
        detail = [f"The roll must be less than {morale}."]
        game.tell("ammunition", self.side, text, AmmoLimits.id, data, [roll], detail=detail)
