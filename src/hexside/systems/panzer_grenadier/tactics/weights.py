"""Every figure of doctrine's judgment. Worth is counted in steps: a step of infantry is about 1."""


class Weights:
    """A temperament is an instance with some figures changed."""

    def __init__(self) -> None:
        # What a piece is worth.
        self.step = 0.6
        self.firepower = 0.085  # a step, for each point of its best fire value
        self.gun = 1.6  # times as much, since it has one step only
        self.transport = 0.4
        self.leader = 1.2
        self.leader_bonus = 0.3
        self.kommissar = 0.5
        self.headquarters = 1.2
        self.lone_leader = 0.3  # as a target
        self.fitness = (1.0, 0.8, 0.5)  # in good order, disrupted, demoralized

        # The mission.
        self.pull = 0.08  # of a piece's worth, for each hex nearer to its goal
        self.haste = 4.0  # how much the pull grows as time runs out
        self.guard_pull = 0.06
        self.turns_to_clear = 3.0  # that an enemy-held goal is expected to take
        self.most_urgency = 1.5
        self.last_run = (
            0.4  # the share of the game that is left when runners go, though ground is yet to take
        )
        self.running = (
            0.5  # the least urgency of those who make for an exit, since waiting gains them nothing
        )
        self.frontage = 2.0  # hexes beyond the nearest goal, within which others are attacked with it
        self.hunt = 1.5  # the effort of a task that is no ground to take, against one that is
        self.defended = 0.05  # more effort for each point of fire on that ground; twice that in cover
        self.press_on = 1.6  # the superiority at which a winning side tries for a better grade
        self.spare_runners = 3.0  # and at which it sends units off the map for one
        self.ground = 0.18  # of both armies' worth, shared among the posts
        self.few_posts = 3  # fewer are worth no more apiece
        self.capture = 1.0
        self.garrison = (0.9, 0.3, 0.0)  # for the first, second and third unit in an objective
        self.depth = 0.22  # how fast that falls off behind the front
        self.quiet_post = 0.1  # of it, with no enemy who could take the post
        self.outpost = 0.4  # of it, for a post that decides only the grade of a defeat
        self.rearguard = 0.55  # of it, for any attacker
        self.poor_guard = 0.25  # of it, for a weapon or an APC
        self.steadfast = 0.35  # of the danger, that a defender heeds in a post
        self.last_turns = 2.5  # how much more ground counts in the last two turns
        self.in_the_way = 0.6  # how much more harm counts to an enemy on a goal
        self.road = 0.65  # the least share of a clear hex that a road hex counts as, lest all seem near
        self.standoff = 0.6  # of its range, at which a weapon stops

        # Ground.
        self.caution = 0.72
        self.caution_guarding = 1.3
        self.sparing = 1.4  # times that, when losses may cost the game
        self.least_share = 0.35  # of the enemy's fire that a piece expects, however many friends draw it
        self.most_share = 2.5  # and however few
        self.support = 3  # hexes within which friends count for that
        self.facing = 5  # and enemies
        self.passing = 0.6  # opportunity fire on the way
        self.concealed = 0.35  # danger from those who would spot it only once it fires
        self.shelling = 0.25
        self.overrun = 0.6  # assault on a vehicle or weapon
        self.crowding = 0.65  # more danger for each friend in the hex
        self.prospect = 1.1  # next turn's shot, against this turn's
        self.prospect_guarding = 0.7
        self.charging = 0.12  # of a squadron's worth, for a hex from which it could charge
        self.advice = 1.5  # times what a switch says of a hex, since it holds turn after turn
        self.cover = 0.06  # for each column
        self.in_command = 0.075  # of its worth
        self.unsupported = 0.15  # of a tank's worth, next to enemy infantry without its own
        self.frail = 0.06  # of a helpless piece's worth, for each hex too near the enemy
        self.detour = 1.5  # hexes away from its goal that it considers; twice as many under fire
        self.stride = 0.001  # for each hex entered, so that the shorter of two equal moves is taken
        self.inertia = 0.04
        self.settling = 0.015  # more, of its worth
        self.trench = 0.15
        self.turns_shaken = 1.0  # lost by failing the morale check of a pace that a switch offers
        self.dig_beyond = 2  # hexes from the enemy

        # Mines, wrecks and hidden units.
        self.mined = 1.5  # hexes of detour that avoiding a minefield is worth
        self.mine_point = 2.5  # and for each point of its strength
        self.mined_vehicle = 1.6  # times that
        self.swept = 0.3  # hexes of detour for each point of fire that bears on a ford
        self.bottleneck = 2.5  # times that on a bridge, which everyone must crowd over
        self.delay = 0.3  # the share of such detours that is reckoned as lost time
        self.wreck = 6.0  # or a wreck on a bridge
        self.lifting = 0.1  # for an engineer in a minefield, and each unit that it holds up
        self.lane_users = 5  # the most that count
        self.lane_wait = 2.0  # times a minefield's harm, for going in ahead of engineers who are near
        self.bluff = 1.2  # the spread of the chance that is added to strengths before minefields are ranked
        self.hiding = 0.25  # of a unit's worth, for staying hidden
        self.hidden_shot = 0.1  # of its worth: the least for which it shows itself
        self.hidden_gun = 4.0  # times that, for an anti-tank gun's shot at men while tanks are about

        # Leaders.
        self.following = 0.3  # for each unit that only he commands
        self.unled = 0.04  # for each unit near him that he does not lead, for a switch's order
        self.company = 0.3  # for sharing a hex with a unit
        self.chain = 0.08
        self.most_links = 3  # the most units that count for that
        self.observing = 0.25
        self.spotting = 0.04  # more, for each point of the guns that not every leader may spot for
        self.heavy_guns = 20  # points of them, with which he neither walks with his men nor assaults
        self.rallying = 0.2  # for each shaken piece that he helps, and point of his bonus

        # Fire.
        self.least_shot = 0.015
        self.ambush = 0.06  # the least for which a concealed unit gives itself away
        self.sure_shot = 0.45  # a share so good that no move is considered
        self.patience = 0.22  # a defender keeps a poorer shot for opportunity fire
        self.watch = 4  # while an enemy who can still move is within so many hexes
        self.snap_shot = 0.05  # the least opportunity shot, of the firers' worth
        self.snap_shot_advancing = 0.14
        self.closing = 2.3  # times that, while the mover may come closer
        self.snap_or_aimed = 0.6  # of the shot that the firers could take in their own segment
        self.own_shells = 4.0  # how much more harm counts that the side does to itself
        self.own_hex = 0.05  # and what is added for shelling a hex that it is fighting in
        self.assault_loss = 1.2  # how much own harm counts on going in
        self.melee_loss = 1.05  # and once inside
        self.upper_hand = 0.08  # for each column that the attackers have over the defenders
        self.commitment = 0.15  # for going in at all, which masks the hex from fire
        self.first_fire = 1.2  # strength lost to it, for each share of worth
        self.contest = 0.5  # for entering an objective that the enemy holds
        self.outmatched = 3.0  # times its own harm, at which it leaves an assault over worthless ground
        self.recovery = 2.5
        self.free_shot = 0.02  # the least opportunity shot that costs no activation
        self.wear = 1.5  # strength lost for a further round of assault, for each share of worth

        # Aircraft and smoke.
        self.air_target = 0.9  # of what a strike does to a unit in the open: the least that it flies for
        self.air_patience = 8  # turns of daylight, with fewer of which it asks for less
        self.least_smoke = 0.35
        self.lingering = 0.5  # the chance that smoke lasts another turn
        self.haze = 0.3  # of the fire at a hex, that smoke in it saves
        self.ferryman = (
            2.0  # how much more it matters to screen engineers, and to spare those who have a ford to open
        )

        # Transport.
        self.ride_beyond = 9  # hexes from the goal
        self.dismount_within = 2
        self.keep_off = 5  # hexes from the enemy, at which riders get down and the helpless stop
        self.cargo_caution = 3.0
        self.ford = 9  # movement points that a crossing with engineers is reckoned at

        # Setting up.
        self.field_of_fire = 0.35
        self.forward = 0.05
        self.comrades = 0.12
        self.whim = 0.08
