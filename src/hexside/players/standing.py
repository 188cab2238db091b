"""Standing orders: how a person wants the routine questions answered. They are outside the rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field

from hexside.engine.game import Game
from hexside.engine.views import View
from hexside.players.player import Seat


class FirePolicy(BaseModel):
    """When to use opportunity fire. `above` is the chance, in percent, of harming the mover."""

    model_config = ConfigDict(extra="forbid")

    mode: Literal["always", "never", "range", "chance", "ask"] = "chance"
    within: int = Field(default=2, ge=1, le=99)
    above: float = Field(default=25, ge=0, le=100)


class StandingOrders(BaseModel):
    """`ambush` is the chance above which a hidden unit gives itself away, if it fires by chance or range."""

    model_config = ConfigDict(extra="forbid")

    fire: FirePolicy = FirePolicy()
    units: dict[str, FirePolicy] = Field(default={}, max_length=1000)
    ambush: float = Field(default=40, ge=0, le=100)
    casualties: Literal["default", "ask"] = "default"
    routine: Literal["default", "ask"] = "default"
    absent: Literal["answer", "wait"] = "answer"

    def unattended(self) -> "StandingOrders":
        """For while he is away: where he would be asked, the side's order holds, or else the usual one."""
        fire = FirePolicy(above=self.fire.above) if self.fire.mode == "ask" else self.fire
        units = {unit: policy for unit, policy in self.units.items() if policy.mode != "ask"}
        return StandingOrders(fire=fire, units=units, ambush=self.ambush)


@dataclass(frozen=True)
class Opening:
    """Units that could take one opportunity shot together. `verb` tells it from their other shots."""

    verb: str
    units: list[str]
    range: int
    ranges: dict[str, int] = field(default_factory=dict)  # of the units that stand elsewhere

    def range_of(self, unit: str) -> int:
        return self.ranges.get(unit, self.range)


class Gunnery(Protocol):
    def openings(self, game: Game) -> list[Opening]:
        """The shots that the pending decision allows."""

    def volley(self, game: Game, verb: str, units: list[str]) -> tuple[str, float]:
        """The order for these units to fire as one, and its chance of doing harm."""


def standing_answer(
    seat: Seat, orders: StandingOrders, gunnery: Gunnery, look: Callable[[], View]
) -> str | None:
    """None where the person must be asked. `look` gives the side's view."""
    decision = seat.decision
    if decision.kind == "opportunity":
        return _opportunity(seat, orders, gunnery, look)
    if not decision.aside or decision.default is None:
        return None
    asked = orders.casualties if decision.kind == "casualty" else orders.routine
    return None if asked == "ask" else decision.default.text


def _opportunity(
    seat: Seat, orders: StandingOrders, gunnery: Gunnery, look: Callable[[], View]
) -> str | None:
    if len(seat.decision.actions) == 1:  # asked only so that the asking gives no hidden unit away
        return str(seat.decision.passive)
    shots = []
    hidden = {piece["id"] for piece in look()["pieces"] if "hidden" in piece["face"]["marks"]}
    for opening in gunnery.openings(seat.picture):
        policies = {unit: orders.units.get(unit, orders.fire) for unit in opening.units}
        if any(policy.mode == "ask" for policy in policies.values()):
            return None
        units = [
            unit
            for unit, policy in policies.items()
            if policy.mode != "never" and (policy.mode != "range" or opening.range_of(unit) <= policy.within)
        ]
        while units:
            order, chance = gunnery.volley(seat.picture, opening.verb, units)
            willing = [u for u in units if chance * 100 > _least_chance(orders, u, u in hidden)]
            if willing == units:
                shots.append((chance, order))
                break
            units = willing
    return max(shots)[1] if shots else str(seat.decision.passive)


def _least_chance(orders: StandingOrders, unit: str, hidden: bool) -> float:
    """A unit's own order is taken at its word, hidden or not."""
    policy = orders.units.get(unit, orders.fire)
    least = policy.above if policy.mode == "chance" else -1
    wary = hidden and unit not in orders.units and policy.mode != "always"
    return max(least, orders.ambush) if wary else least
