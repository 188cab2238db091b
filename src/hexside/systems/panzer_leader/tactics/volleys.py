"""Sharing firers among targets, for the best odds at the least price."""

from collections.abc import Callable

from hexside.engine.events import net
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import targets
from hexside.systems.panzer_leader.rules.aiming import Aiming, Way, attack_action
from hexside.systems.panzer_leader.rules.attacks import AIR, ASSAULT, DIRECT, OVERRUN, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.strength import rate
from hexside.systems.panzer_leader.rules.units import Gun
from hexside.systems.panzer_leader.tactics.harm import Stakes
from hexside.systems.panzer_leader.tactics.outlook import Outlook

Price = Callable[[Gun], float]
Opening = tuple[Attack, list[Gun]]


class Volley:
    def __init__(self, attack: Attack, gain: float, price: float) -> None:
        self.attack = attack
        self.gain = gain
        self.price = price

    def actions(self, game: Battle) -> list[str]:
        opening = attack_action(game, self.attack).text  # within the list, mypyc would free it too soon
        return [opening, *[f"add {gun.word}" for gun in self.attack.guns], "resolve"]


def stakes(outlook: Outlook, attack: Attack) -> Stakes:
    """A dispersal is worth more where infantry can follow it up."""
    game, weights = outlook.game, outlook.weights
    dispersal = weights.halted if game.ground.sea[attack.hex] else weights.dispersal
    if attack.kind in (DIRECT, AIR, OVERRUN) and attack.targets and can_follow_up(outlook, attack, 0):
        dispersal = weights.softened
    x, dd, d = outlook.harm.stakes(game, attack, dispersal)
    more = weights.on_objective if attack.hex in outlook.mission.briefing.worth else 1.0
    return x * more, dd * more, d * more


def can_follow_up(outlook: Outlook, attack: Attack, turns: int) -> bool:
    """Whether enough infantry could assault the targets, that many turns from now."""
    game = outlook.game
    near = [game.pieces[i] for h in game.grid.within(attack.hex, 2 + turns) for i in game.stacks.get(h, ())]
    points = sum(p.kind.attack for p in near if p.side == attack.side and p.kind.assaults and not p.fired)
    return points >= outlook.weights.follow_up * sum(
        piece.kind.defence for piece in game.each(attack.targets)
    )


def openings(game: Battle, way: Way, attacks: list[Attack]) -> list[Opening]:
    """Single counters and whole stacks, each with the guns that bear. Of a battery's lots, the largest."""
    coverage = way.coverage(game, way.firers(game, attacks[0].side) if attacks else [])
    bearing: dict[int, list[Gun]] = {}
    found = []
    for attack in attacks:
        if 1 < len(attack.targets) < len(targets.counters(game, attack.hex, 1 - attack.side)):
            continue
        if attack.kind == DIRECT and attack.hex not in game.attacked and targets.separately(game, attack):
            continue  # PL 22.14: to begin with the weakest commits nobody to the rest
        if attack.hex not in bearing:
            besieged = attack.kind == DIRECT and attack.hex in game.forts
            guns = way.guns(game, attack.side, coverage.near(attack.hex), attack.hex)
            first = {(gun.piece, gun.rule): gun for gun in reversed(guns)}
            guns = list(reversed(first.values()))
            if besieged and any(unit.side == attack.side for unit in game.garrison(attack.hex)):  # PL 15.3f
                guns = [gun for gun in guns if gun.piece in game.stacks[attack.hex]]
            bearing[attack.hex] = guns
        found.append((attack, bearing[attack.hex]))
    return found


class _Target:
    """One opening, rated once with every gun."""

    def __init__(self, outlook: Outlook, attack: Attack, guns: list[Gun]) -> None:
        self.outlook = outlook
        self.attack = attack
        self.rating = rate(outlook.game, attack.by(guns))
        self.strengths = {
            gun: term.value for gun, term in zip(guns, self.rating.firers, strict=True) if term.value
        }
        self.stakes = stakes(outlook, attack)
        self.modifier = net(self.rating.modifiers)

    def gain(self, guns: list[Gun]) -> float:
        harm, hooks = self.outlook.harm, self.outlook.game.hooks
        if self.attack.kind == ASSAULT or hooks.shifts or hooks.modifiers:  # who takes part matters
            return harm.exactly(self.outlook.game, self.attack.by(guns), self.stakes) if guns else 0.0
        strength = sum(self.strengths[gun] for gun in guns)
        return harm.gain(self.stakes, strength, self.rating.defence, self.modifier)

    def promise(self, gun: Gun) -> float:
        return self.stakes[0] * self.outlook.harm.roughly(self.strengths[gun], self.rating.defence)

    def party(self, costs: dict[Gun, float]) -> list[Gun]:
        """The guns that gain most over their cost, without any that the odds do not need."""
        ranked = sorted(self.strengths, key=lambda gun: costs[gun] / self.strengths[gun])
        best, chosen, most = -1e9, ranked[:1], self.gain(ranked)
        for count in range(1, len(ranked) + 1):
            party = ranked[:count]
            gain = self.gain(party)
            for gun in sorted(party, key=costs.__getitem__, reverse=True) if gain else []:
                fewer = [other for other in party if other is not gun]
                party = fewer if self.gain(fewer) >= gain else party
            profit = gain - total([costs[gun] for gun in party])
            if gain and profit > best:
                best, chosen = profit, party
            if gain >= most:
                break
        return self._thriftier(chosen, costs) if self.attack.kind == DIRECT else chosen

    def _thriftier(self, party: list[Gun], costs: dict[Gun, float]) -> list[Gun]:
        """Where a lighter gun will do, the heavier is kept for the next target."""
        gain, strengths = self.gain(party), self.strengths
        for spare in sorted(strengths, key=strengths.__getitem__):
            for gun in [] if spare in party else party:
                if strengths[spare] < strengths[gun] and costs[spare] <= costs[gun]:
                    lighter = [spare if each is gun else each for each in party]
                    if self.gain(lighter) >= gain:
                        party = lighter
                        break
        return party


def best_volley(outlook: Outlook, way: Way, chances: list[Opening], price: Price) -> Volley | None:
    """The attack to make first, if any is worth its price."""
    game, weights = outlook.game, outlook.weights
    marks = [_Target(outlook, attack, guns) for attack, guns in chances if guns]
    marks = [
        mark for mark in marks if mark.stakes[0] and mark.gain(list(mark.strengths)) > weights.least_gain
    ]
    uses: dict[str, list[tuple[float, int]]] = {}
    for mark in marks:
        for gun in mark.strengths:
            uses.setdefault(gun.word, []).append((mark.promise(gun), mark.attack.hex))
    best, chosen = -1e9, None
    for mark in marks:
        prices = {gun: price(gun) + 0.001 for gun in mark.strengths}
        costs = {
            gun: max(
                cost,
                weights.elsewhere * max([p for p, h in uses[gun.word] if h != mark.attack.hex], default=0.0),
            )
            for gun, cost in prices.items()
        }
        for table in (costs, prices):
            attack = _lawful(game, way, mark.attack, mark.party(table))
            if attack.kind == DIRECT and way.unfinished(game, attack) is not None:
                continue
            gain, paid = mark.gain(attack.guns), total([prices[gun] for gun in attack.guns])
            if gain - paid > weights.least_gain:
                profit = gain - total([costs[gun] for gun in attack.guns])
                if profit > best:
                    best, chosen = (
                        profit,
                        Volley(attack, outlook.harm.exactly(game, attack, mark.stakes), paid),
                    )
                break
    return chosen


def _lawful(game: Battle, way: Way, attack: Attack, guns: list[Gun]) -> Attack:
    """Those that the rules let join, in an order in which they may."""
    for _ in range(2):
        for gun in guns:
            if way.join_refusal(game, attack, gun) is None:
                attack = attack.by([*attack.guns, gun])
    return attack


def complete(outlook: Outlook, aiming: Aiming) -> list[str]:
    """For an attack that is half declared: one more firer, while the odds can be bettered."""
    game, attack, guns = outlook.game, aiming.attack, aiming.joiners(outlook.game)
    if guns and attack.guns and aiming.way.unfinished(game, attack) is None:
        now, at_best = rate(game, attack), rate(game, attack.by(attack.guns + guns))
        if now.column == at_best.column and net(now.modifiers) <= net(at_best.modifiers):
            return []
    return [f"add {gun.word}" for gun in sorted(guns, key=lambda gun: -gun.attack)[:1]]
