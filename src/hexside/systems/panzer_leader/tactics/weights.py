"""Every judgement of the doctrine player that is a number. Worth is in units: an average platoon is 1."""

from dataclasses import dataclass
from typing import Final

from hexside.players.leanings import Leaning


@dataclass(frozen=True)
class Weights:
    # What counters and results are worth.
    unit: float = 0.6  # any that counts for victory
    fighting: float = 0.09  # more, for each point of its attack and defence's mean
    transport: float = 0.12  # a truck that does not count
    artillery: float = 1.4
    post: float = 0.9
    aircraft: float = 0.7
    dispersal: float = 0.25  # of a kill
    softened: float = 0.45  # a dispersal that another attack can follow in this segment
    halted: float = 0.12  # one that wears off with the mover's own segment
    on_objective: float = 1.3  # multiplies an enemy who stands on one
    least_gain: float = 0.02

    # The mission.
    grade: float = 0.25  # a better grade of victory, where a win is 1
    unchanged: float = 0.7  # the chance that an objective ends as it now stands
    ground: float = 2.5  # for hexes that would turn a loss into a draw
    vital: float = 0.45  # the weight of an objective that is pursued whatever the others' state
    distance: float = 0.45  # how much less a place draws for each turn's march
    loyalty: float = 1.35  # to last turn's place
    raid: float = 0.25  # how a defender who is winning values the enemy's ground
    guard: float = 0.6  # how an attacker values what he has

    # Where to stand.
    advance: float = 0.17  # a turn's march on foot towards an objective
    hurry: float = 2.5  # multiplies that when time is short
    rally: float = 0.1  # the same towards ground that is to be held
    errand: float = 0.68  # towards the work of an engineer
    prowl: float = 0.05  # and towards the enemy, with nothing else to do
    caution: float = 0.9
    daring: float = 0.65  # the caution of a side that must attack
    per_odds: float = 0.2  # the share of a target's worth that each 1-1 of fire does
    next_turn: float = 0.8
    stays: float = 0.55  # the chance that a unit which can move is there next turn
    charge: float = 0.5  # the share of the tanks within reach that would join an overrun
    overrun: float = 0.7  # the chance that they do
    hunted: float = 0.2  # the same for tanks that must drive up and fire, at a unit in cover
    one_two: float = 0.5  # for fire that can be followed by an assault or an overrun
    mines: float = 0.9
    sharing: float = 0.6  # the power of the number of friends near by, by which danger is divided
    following: float = 0.2  # the share of those yet to move who are counted among them
    forestalled: float = 2.5  # the chance of being dispersed first, for each share of expected loss
    field_of_fire: float = 0.25  # over the enemy's approaches
    spotter: float = 0.6
    cover: float = 0.07
    fort: float = 0.3
    garrison: float = 0.5  # of a hex's worth, for the first unit in it
    crowding: float = 0.015
    massing: float = 0.04
    stirring: float = 0.003  # for each half point spent
    together: float = 0.15  # two batteries in one hex
    under_orders: float = 0.08
    inertia: float = 0.03
    advice: float = 0.6
    shelling: float = 0.5  # the chance that a unit which stays in sight was plotted on, shared among all such
    crush: float = 0.5
    exposure: float = 0.5  # of the danger that firing from cover brings

    # Transport, in turns on foot.
    long_way: float = 5.0
    short_way: float = 3.0
    unlimber: float = 0.12  # the least that a shot must promise, for a gun to get off

    # Fire.
    elsewhere: float = 0.4  # of what a gun could do to another target
    bombs: float = 0.25  # for keeping them
    burst: float = 0.04
    overwatch: float = 0.2  # the least that a unit's next segment is worth


TEMPERAMENTS: Final[dict[str, Leaning]] = {
    "bold": {"advance": 1.5, "prowl": 1.5, "raid": 1.5, "caution": 0.65, "daring": 0.65},
    "cautious": {"advance": 0.75, "prowl": 0.6, "raid": 0.6, "caution": 1.4, "daring": 1.4},
}
