"""Every figure of doctrine's judgment. Worth is counted in steps: a step of infantry is about 1."""

from dataclasses import dataclass
from typing import Final

from hexside.players.leanings import Leaning


@dataclass(frozen=True)
class Weights:
    # What a piece is worth.
    step: float = 0.6
    firepower: float = 0.085  # a step, for each point of its best fire value
    anti_tank: float = 2.0  # points of that for a point of anti-tank fire
    armour: float = 0.5  # and of armour
    gun: float = 1.6  # times as much, since it has one step only
    transport: float = 0.4
    leader: float = 1.2
    leader_bonus: float = 0.3
    kommissar: float = 0.5
    headquarters: float = 1.2
    lone_leader: float = 0.3  # as a target
    fitness: tuple[float, float, float] = (1.0, 0.8, 0.5)  # in good order, disrupted, demoralized

    # The mission.
    pull: float = 0.096  # of a piece's worth, for each hex nearer to its goal
    haste: float = 4.0  # how much the pull grows as time runs out
    guard_pull: float = 0.064
    turns_to_clear: float = 3.0  # that an enemy-held goal is expected to take
    most_urgency: float = 1.5
    last_run: float = 0.4  # the share of the game that is left when runners go, though ground is yet to take
    running: float = 0.5  # the least urgency of those who make for an exit, since waiting gains them nothing
    frontage: float = 2.0  # hexes beyond the nearest goal, within which others are attacked with it
    hunt: float = 1.5  # the effort of a task that is no ground to take, against one that is
    defended: float = 0.05  # more effort for each point of fire on that ground; twice that in cover
    press_on: float = 1.6  # the superiority at which a winning side tries for a better grade
    spare_runners: float = 3.0  # and at which it sends units off the map for one
    ground: float = 0.14  # of both armies' worth, shared among the posts
    few_posts: int = 3  # fewer are worth no more apiece
    capture: float = 1.08
    garrison: tuple[float, float, float] = (0.9, 0.3, 0.0)  # for an objective's first three units
    depth: float = 0.19  # how fast that falls off behind the front
    quiet_post: float = 0.1  # of it, with no enemy who could take the post
    outpost: float = 0.4  # of it, for a post that decides only the grade of a defeat
    rearguard: float = 0.55  # of it, for any attacker
    poor_guard: float = 0.25  # of it, for a weapon or an APC
    steadfast: float = 0.35  # of the danger, that a defender heeds in a post
    endgame: int = 2  # turns
    last_turns: float = 2.5  # how much more ground counts in them
    denial: float = 1.0  # of that, for entering a post that the enemy needs to have to himself
    last_throw: float = 0.3  # of its caution, that a losing side keeps in the last turn
    toll_alarm: float = 0.5  # the share of the losses that would cost the game, at which it spares its men
    escort_margin: float = 3.0  # turns in hand, with which tanks stop clearing the way and leave too
    pursuit: float = 0.5  # the share of the enemy who must be past a roadblock before it follows them
    in_the_way: float = 0.61  # how much more harm counts to an enemy on a goal
    road: float = 0.65  # the least share of a clear hex that a road hex counts as, lest all seem near
    standoff: float = 0.6  # of its range, at which a weapon stops
    in_range: float = 0.8  # and within which a mortar needs no better ground

    # Ground.
    caution: float = 0.71
    caution_guarding: float = 1.96
    sparing: float = 1.4  # times that, when losses may cost the game
    least_share: float = 0.35  # of the enemy's fire that a piece expects, however many friends draw it
    most_share: float = 2.5  # and however few
    support: int = 3  # hexes within which friends count for that
    facing: int = 5  # and enemies
    passing: float = 0.59  # opportunity fire on the way
    concealed: float = 0.35  # danger from those who would spot it only once it fires
    shelling: float = 0.25
    overrun: float = 0.6  # assault on a vehicle or weapon
    crowding: float = 0.65  # more danger for each friend in the hex
    bunching: float = 0.25  # of a bombardment's harm, for each pair that a unit makes under an observer's eye
    prospect: float = 1.2  # next turn's shot, against this turn's
    prospect_guarding: float = 0.85
    charging: float = 0.12  # of a squadron's worth, for a hex from which it could charge
    ride_down: float = 2.0  # times its own fire: the most that it would charge
    advice: float = 1.5  # times what a switch says of a hex, since it holds turn after turn
    cover: float = 0.065  # for each column
    in_command: float = 0.1  # of its worth
    unsupported: float = 0.14  # of a tank's worth, next to enemy infantry without its own
    close: int = 2  # hexes that count as next to them
    frail: float = 0.06  # of a helpless piece's worth, for each hex too near the enemy
    detour: float = 1.5  # hexes away from its goal that it considers
    evasion: float = 2.0  # times as many under fire
    stride: float = 0.001  # for each hex entered, so that the shorter of two equal moves is taken
    inertia: float = 0.04
    settling: float = 0.015  # more, of its worth
    trench: float = 0.15
    hurrying: float = 1.0  # divides the price of a pace that a switch offers; at 0 it takes none
    turns_shaken: float = 1.0  # lost for each attempt to recover from failing such a pace's morale check
    dig_beyond: int = 2  # hexes from the enemy

    # Mines, wrecks and hidden units.
    mined: float = 1.5  # hexes of detour that avoiding a minefield is worth
    mine_point: float = 2.5  # and for each point of its strength
    mined_vehicle: float = 1.6  # times that
    swept: float = 0.3  # hexes of detour for each point of fire that bears on a ford
    bottleneck: float = 2.5  # times that on a bridge, which everyone must crowd over
    delay: float = 0.3  # the share of such detours that is reckoned as lost time
    wreck: float = 6.0  # or a wreck on a bridge
    lifting: float = 0.1  # for an engineer in a minefield, and each unit that it holds up
    lane: float = 0.5  # of the detour that a point of mines causes them, that lifting it saves
    lane_users: int = 5  # the most that count
    lane_wait: float = 2.0  # times a minefield's harm, for going in ahead of engineers who are near
    bluff: float = 1.2  # the spread of the chance that is added to strengths before minefields are ranked
    hiding: float = 0.25  # of a unit's worth, for staying hidden
    hidden_shot: float = 0.1  # of its worth: the least for which it shows itself
    hidden_gun: float = 4.0  # times that, for an anti-tank gun's shot at men while tanks are about

    # Leaders.
    following: float = 0.3  # for each unit that only he commands
    stranded: float = 2.5  # hexes of a tank's advance, that are lost if its leader is not there for it
    lone_walk: float = 2.5  # how much more danger counts to a leader who has no men round him
    unled: float = 0.04  # for each unit near him that he does not lead, for a switch's order
    company: float = 0.3  # for sharing a hex with a unit
    chain: float = 0.08
    most_links: int = 3  # the most units that count for that
    observing: float = 0.25
    spotting: float = 0.04  # more, for each point of the guns that not every leader may spot for
    heavy_guns: int = 20  # points of them, with which he neither walks with his men nor assaults
    rallying: float = 0.2  # for each shaken piece that he helps, and point of his bonus
    steadying: float = 0.5  # of that, for standing where he could help it next turn

    # Fire.
    least_shot: float = 0.015
    ambush: float = 0.06  # the least for which a concealed unit gives itself away
    sure_shot: float = 0.54  # a share so good that no move is considered
    patience: float = 0.22  # a defender keeps a poorer shot for opportunity fire
    watch: int = 4  # while an enemy who can still move is within so many hexes
    snap_shot: float = 0.051  # the least opportunity shot, of the firers' worth
    snap_shot_advancing: float = 0.12
    closing: float = 2.3  # times that, while the mover may come closer
    snap_or_aimed: float = 0.6  # of the shot that the firers could take in their own segment
    own_shells: float = 4.0  # how much more harm counts that the side does to itself
    own_hex: float = 0.05  # and what is added for shelling a hex that it is fighting in
    assault_loss: float = 1.2  # how much own harm counts on going in
    melee_loss: float = 1.05  # and once inside
    upper_hand: float = 0.089  # for each column that the attackers have over the defenders
    most_columns: int = 2  # that count for that
    hopeless: float = 1.58  # times the harm that it deals: the most that an assault may cost
    leaderless: float = 0.2  # for men who go in without a leader, since none can follow them alone
    commitment: float = 0.15  # for going in at all, which masks the hex from fire
    first_fire: float = 1.2  # strength lost to it, for each share of worth
    contest: float = 0.5  # for entering an objective that the enemy holds
    outmatched: float = 3.0  # times its own harm, at which it leaves an assault over worthless ground
    recovery: float = 2.5
    free_shot: float = 0.02  # the least opportunity shot that costs no activation
    wear: float = 1.5  # strength lost for a further round of assault, for each share of worth

    # Aircraft and smoke.
    air_target: float = 0.9  # of what a strike does to a unit in the open: the least that it flies for
    air_patience: int = 8  # turns of daylight, with fewer of which it asks for less
    least_smoke: float = 0.35
    smoke_patience: float = 2.0  # turns for each round of it, with fewer of which it asks for less
    lingering: float = 0.5  # the chance that smoke lasts another turn
    haze: float = 0.3  # of the fire at a hex, that smoke in it saves
    ferryman: float = 2.0  # how much more it matters to screen engineers, and spare those with a ford to open

    # Transport.
    ride_beyond: int = 9  # hexes from the goal
    dismount_within: int = 2
    keep_off: int = 5  # hexes from the enemy, at which riders get down and the helpless stop
    cargo_caution: float = 3.0
    ford: int = 9  # movement points that a crossing with engineers is reckoned at

    # Setting up.
    field_of_fire: float = 0.35
    forward: float = 0.05
    comrades: float = 0.12
    unmanned: float = 1.0  # for an entrenchment where nobody may set up
    belt_depth: float = 0.5  # hexes of the enemy's detour, for each hex between a minefield and the posts
    whim: float = 0.08


TEMPERAMENTS: Final[dict[str, Leaning]] = {
    "bold": {
        "pull": 1.5,
        "caution": 0.6,
        "caution_guarding": 0.65,
        "commitment": 0.3,
        "hopeless": 1.3,
        "patience": 0.6,
    },
    "cautious": {
        "pull": 0.75,
        "caution": 1.6,
        "caution_guarding": 1.4,
        "commitment": 1.8,
        "hopeless": 0.8,
        "patience": 1.3,
    },
}
