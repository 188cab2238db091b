"""What standing in a hex is worth to a piece."""

from hexside.engine.events import net
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.entrenchments import replaces_terrain
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook, direct_strength


class Stations:
    """For one piece, with its friends where they stand in `game`. Those `to_move` can still follow it."""

    def __init__(self, game: Battle, outlook: Outlook, piece: Piece, to_move: list[Piece]) -> None:
        self.game = game
        self.outlook = outlook
        self.mission = mission = outlook.mission
        self.weights = weights = outlook.weights
        self.piece = piece
        kind = piece.kind
        self.cargo = outlook.harm.cargo(game, piece)
        self.loaded = self.cargo > 1
        self.distances = mission.distances(piece)
        self.tolls = mission.tolls(piece)
        self.own_worth = outlook.harm.worth(piece)
        self.pull = mission.pull(piece) * self.own_worth * self.cargo
        helpless = not kind.combat or piece.values.bombard is not None
        self.frail = weights.frail * self.own_worth * self.cargo if helpless else 0.0
        if self.loaded and helpless:  # no hurry is worth halting a loaded truck within the enemy's stride
            self.frail += self.pull
        self.caution = outlook.wariness(piece)
        if self.loaded:  # those who run for an exit are no safer on foot
            self.caution = self.cargo * (
                mission.caution if piece.index in mission.runners else weights.cargo_caution
            )
        self.caution *= weights.ferryman if piece.index in mission.fords else 1.0
        self.near_enough = 0.0
        if piece.index not in mission.runners:
            if not kind.combat and not self.loaded:
                self.pull = weights.inertia if kind.leader else 0.0
            fire = piece.values.bombard
            self.near_enough = fire.range * weights.standoff if fire else 0.0 if mission.attacking else 1.0
            if fire is not None and piece.hex >= 0:  # shells need no road
                ranges = mission.atlas.ranges(piece.hex)
                if any(ranges[goal] <= weights.in_range * fire.range for goal in mission.focus):
                    self.near_enough = max(self.near_enough, self.distances[piece.hex])
        friends = [p for p in game.army(piece.side) if p is not piece and not p.aboard]
        self.commanded = {h for p in friends if self._commands(p, to_move) for h in command.reach(game, p)}
        self.followers = (
            [p for p in friends if p.kind.follows_officers and (p.kind.combat or p.kind.officer)]
            if kind.officer
            else []
        )
        if kind.cavalry_leader and any(p.kind.cavalry for p in self.followers):
            self.followers = [p for p in self.followers if p.kind.cavalry or p.kind.cavalry_leader]
        self.guns = mission.guns_of(piece) if kind.officer else 0
        self.sole_spotter = bool(self.guns) and mission.is_observer(piece)
        self.advised = bool(game.rules.advice) and 0 < game.turn < game.scenario.turns
        self.advice: dict[int, float] = {}
        self.infantry = [p.hex for p in friends if p.kind.infantry and p.can_fire] if kind.afv else []
        self.stranded = self._stranded(friends, to_move) if piece.tank_leader and mission.attacking else []

    def _stranded(self, friends: list[Piece], to_move: list[Piece]) -> list[Piece]:
        """5.42: the tanks that no other tank leader could bring forward against the enemy's guns."""
        game = self.game
        tanks = [p for p in friends if p.kind.tank and not p.tank_leader and p.can_fire and p not in to_move]
        foes = [foe for foe in self.outlook.foes if foe.guns]
        tanks = [p for p in tanks if any(foe.gaps[p.hex] <= foe.gun_range for foe in foes)]
        if not tanks:
            return []
        led = {h for p in friends if p.tank_leader and p.kind.tank for h in command.reach(game, p)}
        return [p for p in tanks if p.hex not in led and command.obeys(game, p, self.piece)]

    def _commands(self, friend: Piece, to_move: list[Piece]) -> bool:
        """For a unit: whether the friend could lead it. For a leader: whether he has taken up his station."""
        piece = self.piece
        if piece.kind.officer:
            return friend.kind.officer and friend not in to_move
        needs_leading = piece.kind.assaults and not piece.tank_leader
        if piece.kind.cavalry and friend.kind.officer and not friend.kind.cavalry_leader:
            return False
        return (
            needs_leading
            and (friend.kind.officer or friend.tank_leader)
            and command.obeys(self.game, piece, friend)
        )

    def worth_a_look(self, hexes: list[int]) -> list[int]:
        """A piece goes little out of its way, though farther under fire unless it is on guard."""
        here = self.piece.hex
        if here < 0 or self.piece.kind.leader:
            self.consult(hexes)
            return hexes
        on_guard = not self.mission.attacking and self.piece.kind.combat
        evading = not on_guard and self.outlook.danger(self.piece, here)[0] > 0
        stray = self.weights.detour * (self.weights.evasion if evading else 1.0)
        most = max(self.distances[here], self.near_enough) + stray
        usual = [self.distances[h] <= most or h in self.mission.posts for h in hexes]
        if not self.advised:
            return [h for n, h in enumerate(hexes) if usual[n]]
        # And wherever a switch urges it to, if it is quick or the enemy is at hand.
        quick = self.piece.kind.afv or self.piece.kind.cavalry
        asked = [n for n, h in enumerate(hexes) if usual[n] or quick or self.outlook.nearest(h) <= 1]
        self.consult([here, *[hexes[n] for n in asked]])
        least = self.advice[here] + self.weights.inertia
        return [hexes[n] for n in asked if usual[n] or self.advice[hexes[n]] > least]

    def consult(self, hexes: list[int]) -> None:
        """Ask the switches about many hexes at once, which is cheaper than one by one."""
        fresh = [hex_ for hex_ in hexes if hex_ not in self.advice] if self.advised else []
        if fresh:
            answers = [switch.advice(self.game, self.piece.index, fresh) for switch in self.game.rules.advice]
            for hex_ in fresh:
                advised = 0.0
                for answer in answers:
                    advised += answer.get(hex_, 0.0)
                self.advice[hex_] = self.weights.advice * advised

    def approach(self, hex_: int) -> float:
        return -self.pull * max(self.near_enough, self.distances[hex_])

    def worth(self, hex_: int) -> float:
        game, piece, weights = self.game, self.piece, self.weights
        friends: list[Piece] = []
        if hex_ in game.stacks:
            friends = [p for p in game.at(hex_, piece.side) if p.fights and p is not piece]
        fire, _, shelled = self.outlook.danger(piece, hex_)
        danger = fire * self.caution
        if hex_ in self.mission.posts and not self.mission.attacking:
            danger *= weights.steadfast
        worth = self.approach(hex_)
        if self.advised:
            if hex_ not in self.advice:
                self.consult([hex_])
            worth += self.advice[hex_]
        if hex_ in self.mission.mines:
            worth += self._among_mines(hex_)
        if piece.hidden and hex_ == piece.hex:
            danger *= weights.concealed
            worth += 0.0 if self.mission.attacking else weights.hiding * self.own_worth
        if self.frail and not (friends and piece.kind.leader):
            worth -= self.frail * max(0, weights.keep_off - self.outlook.nearest(hex_))
        if piece.kind.leader:
            return (
                worth
                + self._leading(hex_, friends)
                - danger * (weights.concealed if friends else weights.lone_walk)
            )
        worth -= danger * (1 + weights.crowding * max(0, len(friends) - 1))
        if (
            friends and piece.kind.combat
        ):  # the guns take the fullest hex, and a third unit adds a column (4.4)
            worth -= weights.bunching * shelled * len(friends) * (len(friends) + 1) / 2
        if not piece.kind.combat:
            return worth + (weights.company if friends and piece.kind.headquarters else 0.0)
        if self.mission.turns_left > 1:
            eagerness = weights.prospect if self.mission.attacking else weights.prospect_guarding
            worth += eagerness * self.outlook.prospect(piece, hex_, friends)
        if piece.kind.afv:
            worth -= self._unsupported(hex_)
            for tank in self.stranded:
                if game.grid.distance(hex_, tank.hex) <= 1:
                    worth += weights.stranded * self.mission.pull(tank) * self.outlook.harm.worth(tank)
        else:
            worth -= weights.cover * self._cover(hex_)
        if piece.kind.cavalry and self.mission.attacking and self.mission.turns_left > 1:
            worth += self._charging(hex_)
        if hex_ in self.commanded:
            worth += weights.in_command * self.own_worth
        trench = hex_ in game.entrenchments and not piece.kind.vehicle
        if (trench or (hex_ == piece.hex and piece.dug_in)) and not self.mission.attacking:
            worth += weights.trench
        return worth + self._holding(hex_, friends)

    def _cover(self, hex_: int) -> int:
        game = self.game
        shift = net(game.ground.terrain[hex_].modifiers["direct"])
        if hex_ not in game.entrenchments:
            return shift
        return game.charts.modifier["direct.entrenched"].value + (
            0 if replaces_terrain(game, hex_) else shift
        )

    def _among_mines(self, hex_: int) -> float:
        """Engineers seek out the mines that hold the others up, and the others let them go first."""
        game, piece, mission, weights = self.game, self.piece, self.mission, self.weights
        strength, entering = mission.mines[hex_], hex_ != piece.hex
        if piece.kind.leader or not strength:  # the side's own dummy would be given away
            return -weights.trench if entering and not piece.kind.leader else 0.0
        sappers = [p for p in game.army(piece.side) if p.kind.engineer and p.state == GOOD_ORDER]
        gaps = [game.grid.distance(p.hex, hex_) for p in sappers if p is not piece]
        if piece in sappers and 0 not in gaps:
            spared = self.pull * weights.mine_point * min(1.0, strength) if entering else 0.0
            return spared + weights.lifting * min(len(mission.held_up_by(hex_)), weights.lane_users)
        if entering and mission.urgency < 1 and any(gap <= weights.facing for gap in gaps):
            return -weights.lane_wait * self.outlook.harm.of_mines(piece, strength) * self.cargo
        return 0.0

    def _charging(self, hex_: int) -> float:
        """15.4: two hexes from an enemy whom the squadron could ride down."""
        game, most = self.game, self.weights.ride_down * direct_strength(self.piece, 1)
        for foe in self.outlook.foes:
            weak = foe.gaps[hex_] == 2 and foe.units and foe.fire[-1] <= most
            if weak and game.ground.terrain[foe.hex].name in ("clear", "field"):
                return self.weights.charging * self.own_worth * foe.stake
        return 0.0

    def _unsupported(self, hex_: int) -> float:
        """Tanks wait for their infantry before they close with the enemy's, or with where he may hide."""
        close = self.weights.close
        near = [foe.gaps[hex_] for foe in self.outlook.foes if foe.infantry and foe.gaps[hex_] <= close]
        if self.outlook.lairs and self.mission.attacking:
            gap = self.mission.atlas.crow(self.outlook.lairs)[hex_]
            near += [gap] if gap <= close else []
        if not near or not self.infantry or any(self.game.grid.distance(hex_, h) <= 1 for h in self.infantry):
            return 0.0
        return self.weights.unsupported * self.own_worth / max(1, min(near))

    def _holding(self, hex_: int, friends: list[Piece]) -> float:
        mission, weights, kind = self.mission, self.weights, self.piece.kind
        if hex_ not in mission.posts or self.piece.index in mission.runners:
            return 0.0
        guards = len([p for p in friends if p.state != DEMORALIZED and p.kind.assaults])
        if not mission.holds(hex_) and not guards:
            return weights.capture * mission.ground * (1 + mission.urgency)
        worth = weights.garrison[min(guards, 2)] * mission.prize(hex_) * self._threat(hex_)
        if mission.attacking and mission.turns_left > 1:
            worth *= weights.rearguard
        return worth if kind.assaults and not kind.apc else worth * weights.poor_guard

    def _threat(self, hex_: int) -> float:
        """From 1, for a post that an enemy stands next to, down toward 0. A post in the rear is screened."""
        gaps = [foe.gaps[hex_] for foe in self.outlook.foes if foe.storm or foe.engaged]
        if not gaps:
            return self.weights.quiet_post
        depth = min(gaps) - (1 if self.mission.attacking else max(1, self.outlook.front))
        return 1 / (1 + self.weights.depth * max(0, depth))

    def _leading(self, hex_: int, friends: list[Piece]) -> float:
        game, leader, weights = self.game, self.piece, self.weights
        worth = weights.company if friends else 0.0
        if any(not friend.kind.afv and friend.kind.assaults for friend in friends):
            worth += weights.chain * (1 + leader.leader.fire_bonus)
        nearest, links = game.grid.size, 0
        for friend in self.followers:
            gap = game.grid.distance(hex_, friend.hex)
            if friend.kind.leader:
                worth += 0.0 if gap > 1 else -weights.chain if gap == 0 else weights.chain
                continue
            unled = friend.hex not in self.commanded and friend.kind.assaults and friend.state != DEMORALIZED
            nearest = min(nearest, gap) if unled else nearest
            if gap <= 1:
                links += not unled
                worth += weights.following if unled else weights.chain * (links <= weights.most_links)
                if friend.state != GOOD_ORDER:
                    worth += weights.rallying * weights.steadying * leader.leader.morale_bonus
        if nearest < game.grid.size:
            worth -= weights.chain * nearest
        if self.guns and self.outlook.spots_a_foe(hex_):
            worth += weights.observing
            worth += weights.spotting * self.guns * self.outlook.view(hex_) if self.sole_spotter else 0.0
        return worth

    def risk(self, path: list[int]) -> float:
        """Of opportunity fire on the way. Shots are few, so the worst hex counts most."""
        harms = [self.outlook.danger(self.piece, hex_)[1] for hex_ in path]
        fire = (max(harms) + total(harms)) / 2 * self.weights.passing * self.caution
        fire *= self.weights.lone_walk if self.piece.kind.leader else 1.0
        return fire + self.weights.stride * len(path)

    def dues(self, path: list[int]) -> float:
        """The distances allow for mines and the like, so a path that enters them pays for that."""
        if not self.tolls:
            return 0.0
        return max(self.pull, self.weights.pull * self.own_worth * (not self.piece.kind.leader)) * total(
            [self.tolls.get(hex_, 0.0) for hex_ in path]
        )
