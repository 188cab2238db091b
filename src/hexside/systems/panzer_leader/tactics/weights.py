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
    dispersal: float = 0.23  # of a kill
    softened: float = 0.45  # a dispersal that another attack can follow in this segment
    halted: float = 0.12  # one that wears off with the mover's own segment
    on_objective: float = 2.0  # multiplies an enemy who stands on one
    least_gain: float = 0.02

    # The mission.
    grade: float = 0.25  # a better grade of victory, where a win is 1
    unchanged: float = 0.7  # the chance that an objective ends as it now stands
    ground: float = 2.8  # for hexes that would turn a loss into a draw
    vital: float = 0.45  # the weight of an objective that is pursued whatever the others' state
    distance: float = 0.49  # how much less a place draws for each turn's march
    loyalty: float = 1.35  # to last turn's place
    raid: float = 0.26  # how a defender who is winning values the enemy's ground
    guard: float = 0.6  # how an attacker values what he has
    platoon: float = 4.0  # the power that a place needs when no enemy is near
    superiority: float = 2.0  # what an attack needs, for each point of the enemy's power
    menace: float = 8.0  # the enemy's power at which a place must be guarded in earnest
    remote: float = 1 / 150  # the pull below which an enemy is not wholly bound for any place
    towed: float = 0.2  # of a gun's power, what counts in an attack
    focus: float = 0.7  # the power of a place's worth, by which it draws
    too_late: float = 0.05  # the draw of one that cannot be reached in time
    no_way: float = 3.0  # turns more, to a goal that has no way to it
    fight: float = 2.0  # turns that taking a place needs
    hard_fight: float = 3.0  # and more at most, one for each platoon against it
    ease: float = 0.4  # of its haste, what a side keeps that is winning
    in_hand: float = 2.5  # turns that a unit bound for an exit or an area keeps to spare
    area: float = 0.5  # a hex of an area to be in, against one to control
    soft_spot: float = 12.0  # a defence that is worth attacking, however weak the other hexes are
    stronghold: float = 2.0  # times the weakest hex's defence, beyond which one is left until later
    impregnable: float = 40.0  # the defence of a place's weakest hex, at which it draws half as much
    escort: float = 2.1  # turns that infantry may be behind, before tanks wait for it
    main_way: float = 0.6  # the share of the enemy that makes for the nearer of two places
    prize: float = 0.1  # for taking any objective hex, besides its worth
    early_prize: float = 0.6  # multiplies both
    late_prize: float = 2.0  # more, divided by the turns that are left
    fleeting: float = 0.6  # multiplies all that, for a hex that the enemy can walk back into

    # The way to a goal, in half movement points more for a hex.
    mined: float = 16.0
    mined_on_foot: float = 5.0
    blocked: float = 10.0
    wading: float = 2.0

    # Where to stand.
    advance: float = 0.16  # a turn's march on foot towards an objective
    hurry: float = 2.5  # multiplies that when time is short
    speed: float = 0.6  # the power of a unit's allowance, by which a hex of its march is divided
    rally: float = 0.1  # the same towards ground that is to be held
    errand: float = 0.68  # towards the work of an engineer
    prowl: float = 0.05  # and towards the enemy, with nothing else to do
    caution: float = 0.9
    daring: float = 0.65  # the caution of a side that must attack
    last_throw: float = 5.0  # turns from the end, from which a side that is losing sheds its caution
    per_odds: float = 0.23  # the share of a sure kill's odds that 1-1 is
    thin_fire: float = 0.35  # what fire at the worst odds does, point for point, against that at the best
    next_turn: float = 0.78
    stays: float = 0.55  # the chance that a unit which can move is there next turn
    charge: float = 0.48  # the share of the tanks in reach, beyond the two strongest, that join an overrun
    charge_reach: float = 0.8  # hexes, for each point of their allowance
    overrun: float = 0.7  # the chance that they do
    hunted: float = 0.23  # the same for tanks that must drive up and fire, at a unit in cover
    one_two: float = 0.46  # for fire that can be followed by an assault or an overrun
    mines: float = 0.9
    sharing: float = 0.75  # the power of the number of friends near by, by which danger is divided
    following: float = 0.24  # the share of those yet to move who are counted among them
    forestalled: float = 2.2  # the chance of being dispersed first, for each share of expected loss
    field_of_fire: float = 0.22  # over the enemy's approaches
    spotter: float = 0.56
    cover: float = 0.07
    fort: float = 0.3
    garrison: float = 0.67  # of a hex's worth, for the first unit in it
    last_stand: float = 1.5  # more, before the enemy's last move
    crowding: float = 0.015
    massing: float = 0.04
    stirring: float = 0.003  # for each half point spent
    together: float = 0.15  # two batteries in one hex
    under_orders: float = 0.08
    inertia: float = 0.033
    advice: float = 0.6
    shelling: float = 0.5  # the chance that a unit which stays in sight was plotted on, shared among all such
    crush: float = 0.5
    exposure: float = 0.5  # of the danger that firing from cover brings
    near: float = 3.0  # hexes from the enemy, within which a unit is in contact
    mounted_garrison: float = 0.5  # a vehicle as a garrison, against men on foot
    own_risk: float = 0.5  # how far a unit that shields a stack thinks of its own loss, and not the stack's
    riders: float = 0.5  # of the danger to those on a tank
    pace: float = 0.06  # what a special pace must gain, for its drawbacks

    # What the enemy could do.
    gauntlet: float = 0.8  # the chance that he takes a shot at a mover, where he may
    overkill: float = 4.0  # odds beyond which he has fire to spare for a second unit
    assault_near: float = 0.3  # of infantry next to a hex, the share that assaults for being there already
    assault_far: float = 0.7  # and of all within two hexes
    shell_spread: float = 0.7  # the power of the number of hexes in sight, by which `shelling` is divided
    shells_on_soft: float = 1.5  # what his artillery's strength is divided by, for one hex
    shells_on_armour: float = 3.0

    # Next turn's shot.
    least_shot: float = 0.08  # of a target's worth, the least that one more firer is credited with
    best_shot: float = 0.8  # and the most
    covered: float = 0.75  # multiplies a target whose ground adds to the die
    spotted_near: float = 0.6  # the chance that one in cover will be spotted, with a friend in contact
    spotted_far: float = 0.1
    full_watch: float = 8.0  # the strength that fully covers a hex of an approach

    # Transport, in turns on foot.
    long_way: float = 5.0
    short_way: float = 3.0
    unlimber: float = 0.12  # the least that a shot must promise, for a gun to get off
    trudge: float = 0.8  # turns that a hex on foot takes at least, since roads are crowded or under fire
    safe: float = 0.15  # the most danger that a pick-up or unlimbering is worth
    rash: float = 0.4  # the most that getting off may risk, beyond riding on
    dismount: float = 1.5  # multiplies a passenger's drive, in choosing where it gets off

    # Overruns.
    least_overrun: float = 0.08
    relief: float = 0.6  # of the danger beyond the target, what is left once it has been dealt with
    seen_coming: float = 0.45  # of an overrun's worth, what is counted on before the firing is done
    commitment: float = 0.02  # for each vehicle that joins

    # Fire.
    elsewhere: float = 0.4  # of what a gun could do to another target
    bombs: float = 0.25  # for keeping them
    burst: float = 0.04
    overwatch: float = 0.2  # the least that a unit's next segment is worth
    on_the_move: float = 2.0  # multiplies that for one with somewhere to go
    follow_up: float = 0.5  # the odds from which infantry near a target could follow a dispersal

    # Artillery. The first four are the chance that a target is still there next turn.
    pinned: float = 0.95
    dug_in: float = 0.8  # in cover or on an objective
    parked: float = 0.5  # the same for a vehicle
    passing: float = 0.3
    friendly_fire: float = 2.0  # multiplies harm to friends
    interdiction: float = 0.1  # the most that shelling an empty hex gains
    observing: float = 0.2  # for each gun's only observer, in keeping sight of the target
    timing: float = 0.1  # for infantry that can assault what the guns are about to shell
    self_defence: float = 4.0  # hexes from the enemy, within which a battery takes no orders

    # Aircraft.
    shot_down: float = 1.3  # a kill, where driving one off is 1
    laden: float = 1.5  # multiplies one that has its bombs
    spent: float = 0.4  # and one that has dropped them
    flak: float = 5.0  # how much one that waits shuns it, where seeing every target is 1
    loiter: float = 0.1  # and likes to stay where it is
    hoarding: float = 4.0  # turns before the end, from which weapons are kept less and less

    # Setting up.
    whim: float = 0.03  # so that no two set-ups are quite alike
    in_view: float = 0.8  # a battery that the enemy will see
    hidden_battery: float = 0.4
    rear: float = 0.02  # for each hex between it and the enemy
    far_enough: float = 10.0  # hexes, beyond which it is no safer
    unmanned: float = 0.7  # for the first unit in a fortification
    umbrella: float = 0.4  # for flak that covers every friend
    fort_lanes: float = 0.3  # a fortification near the enemy's approaches
    fort_cover: float = 0.1
    fort_distance: float = 0.1  # for each hex from an objective
    fort_spacing: float = 0.5  # for each other within two hexes
    traffic: float = 2.0  # an obstacle that all the enemy would pass through
    wayside: float = 0.1  # of that, for the hexes beside it
    road_block: float = 0.15
    road_mine: float = 0.03
    obstacle_distance: float = 0.03  # for each hex from an objective

    # A landing, in hexes of marching.
    late_wave: float = 3.0  # for each turn
    shared_beach: float = 12.0
    mined_beach: float = 16.0
    blocked_beach: float = 4.0
    pillbox: float = 1.5

    # Engineers.
    clearing: float = 4.0  # turns that must be left
    blowing: float = 6.0
    busy_bridge: float = 0.08  # the share of the enemy that must be making for it
    bridge_march: float = 3.0  # turns, at most


TEMPERAMENTS: Final[dict[str, Leaning]] = {
    "bold": {"advance": 1.5, "prowl": 1.5, "raid": 1.5, "caution": 0.65, "daring": 0.65},
    "cautious": {"advance": 0.75, "prowl": 0.6, "raid": 0.6, "caution": 1.4, "daring": 1.4},
}
