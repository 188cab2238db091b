"""Who attacks what, and together with whom."""

from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import anti_tank, bombardment, firing, shooting
from hexside.systems.panzer_grenadier.rules.attacks import (
    ASSAULT,
    BOMBARDMENT,
    DIRECT,
    Attack,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import cannot_combine
from hexside.systems.panzer_grenadier.rules.pieces import SECOND_SHOT, Piece
from hexside.systems.panzer_grenadier.rules.situation import Increment
from hexside.systems.panzer_grenadier.tactics.outlook import (
    Outlook,
    anti_tank_range,
    direct_range,
    direct_strength,
    longest_range,
    shots,
)
from hexside.systems.panzer_grenadier.tactics.plans import VERBS, Volley
from hexside.systems.panzer_grenadier.tactics.storming import Storming


class FirePlan:
    def __init__(self, game: Battle, outlook: Outlook) -> None:
        self.game = game
        self.outlook = outlook
        self.harm = outlook.harm
        self.mission = outlook.mission
        self.weights = outlook.weights
        self.side = outlook.mission.side

    def allot(self, pieces: list[Piece]) -> list[Volley]:
        """The attacks for these units and leaders, best first. Units join where that beats firing singly."""
        units = [p for p in pieces if p.can_fire]
        leaders = [p for p in pieces if p.kind.officer]
        options = [volley for volley in self._options(units, leaders) if volley.worth > self._least(volley)]
        singly: dict[int, float] = {}
        for volley in options:
            if len(volley.attack.firers) == 1 and volley.attack.kind != ASSAULT:
                firer = volley.attack.firers[0]
                singly[firer] = max(volley.worth, singly.get(firer, 0.0))
        options.sort(
            key=lambda v: (
                total([singly.get(i, 0.0) for i in v.attack.firers]) - v.worth,
                len(v.attack.firers),
            )
        )
        chosen: list[Volley] = []
        used: set[int] = set()
        for volley in options:
            if used.isdisjoint(volley.attack.firers):
                chosen.append(volley)
                used.update(volley.attack.firers)
        # Fire comes before the assault that it prepares, and that would mask it.
        return sorted(chosen, key=lambda volley: (volley.attack.kind == ASSAULT, -volley.worth))

    def _least(self, volley: Volley) -> float:
        unit = self.game.pieces[volley.attack.firers[0]]
        hidden = [piece for piece in volley.attack.units(self.game) if piece.hidden]
        if hidden:
            return self.weights.least_shot + total(
                [self.outlook.price_of_appearing(p, volley.attack.kind) for p in hidden]
            )
        concealed = self.game.ground.seen_within[unit.hex] and not unit.spotted
        return self.weights.ambush if concealed and not self.mission.attacking else self.weights.least_shot

    def _options(self, units: list[Piece], leaders: list[Piece]) -> list[Volley]:
        game = self.game
        options: list[Volley] = []
        storming = Storming(game, self.outlook)
        longest = {unit.index: longest_range(unit) for unit in units}
        for foe in self.outlook.foes:
            able: dict[str, list[Piece]] = {DIRECT: [], BOMBARDMENT: [], ASSAULT: []}
            for unit in units:
                gap = foe.gaps[unit.hex]
                if gap > longest[unit.index]:
                    continue
                if gap <= anti_tank_range(unit):
                    options += [
                        self._shot(unit, v) for v in foe.vehicles if anti_tank.refusal(game, unit, v) is None
                    ]
                if unit.role == SECOND_SHOT:
                    continue
                for kind, near in (
                    (DIRECT, gap <= direct_range(unit)),
                    (BOMBARDMENT, unit.values.bombard is not None),
                    (ASSAULT, gap <= 1),
                ):
                    if near and firing.hex_refusal(game, unit, VERBS[kind], foe.hex, []) is None:
                        able[kind].append(unit)
            for kind in (DIRECT, BOMBARDMENT):
                for group in self._fire_groups(able[kind], leaders):
                    attack = Attack(kind, self.side, [piece.index for piece in group], foe.hex)
                    if len(group) == 1 or cannot_combine(game, attack) is None:
                        options.append(Volley(attack, self.fire_worth(attack)))
            parties = storming.assaults(able[ASSAULT], leaders, foe.hex) if able[ASSAULT] else []
            riders = [unit for unit in units if unit.kind.cavalry and foe.gaps[unit.hex] == 2]
            parties += storming.charges(riders, leaders, foe.hex) if riders else []
            if parties:  # only one, since those who go in one by one are beaten one by one
                options.append(max(parties, key=lambda volley: volley.worth))
        return options

    def _shot(self, unit: Piece, vehicle: Piece) -> Volley:
        attack = anti_tank.shot(unit, vehicle)
        return Volley(attack, shots(unit) * self.fire_worth(attack))

    def _fire_groups(self, units: list[Piece], leaders: list[Piece]) -> list[list[Piece]]:
        stacks: dict[int, list[Piece]] = {}
        for unit in units:
            stacks.setdefault(unit.hex, []).append(unit)
        groups = [[unit] for unit in units] + [stack for stack in stacks.values() if len(stack) > 1]
        for leader in leaders:
            if not leader.leader.fire_bonus:
                continue
            beside = [
                stack for hex_, stack in stacks.items() if self.game.grid.distance(hex_, leader.hex) == 1
            ]
            beside.sort(key=lambda stack: -sum([direct_strength(unit, 1) for unit in stack]))
            group = stacks.get(leader.hex, [])
            for stack in [[], *beside[: leader.leader.fire_bonus]]:
                group = group + stack
                if group:
                    groups.append([group[0], leader, *group[1:]])
        return groups

    def fire_worth(self, attack: Attack) -> float:
        game = self.game
        worth = self.harm.of(game, shooting.rate(game, attack)) * self.mission.stake(attack.hex)
        if attack.kind != BOMBARDMENT:
            return worth
        own = total(
            [self.harm.of(game, shooting.rate(game, a)) for a in bombardment.on_each_side(game, attack)[1:]]
        )
        own += self.weights.own_hex if game.occupies(self.side, attack.hex) else 0.0
        for hex_ in bombardment.endangered(game, attack):
            stray = Attack(BOMBARDMENT, self.side, [], hex_)
            stray.victim, stray.stray = self.side, True
            own += self.harm.of(game, shooting.rate(game, stray)) * game.force(self.side).friendly_fire / 6
        return worth - own * self.weights.own_shells

    def barrage(self, called: list[Increment]) -> Volley | None:
        """The best call on off-board artillery, beyond the increments already called."""
        game = self.game
        ready = [i for i in bombardment.ready_increments(game, self.side) if i not in called]
        ready = called + sorted(ready, key=lambda increment: -increment.strength)
        best: Volley | None = None
        best_rate = 0.0
        for foe in self.outlook.foes if ready else []:
            able = [i for i in ready if bombardment.off_board_refusal(game, self.side, [i], foe.hex) is None]
            if able[: len(called)] != called:
                continue
            for count in range(max(1, len(called)), min(len(able), bombardment.MOST_INCREMENTS) + 1):
                attack = Attack(BOMBARDMENT, self.side, [], foe.hex)
                attack.increments = able[:count]
                worth = self.fire_worth(attack)
                rate = worth / sum([increment.strength for increment in attack.increments])
                if best is None or rate > best_rate:
                    best, best_rate = Volley(attack, worth), rate
        return best
