"""7.0: an attack as it is declared, and as it is rated before the roll."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier, net
from hexside.engine.procedures import Deed
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import UNTOUCHED, Aim, Blow, Target
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK, NO_EFFECT, Result, Table
from hexside.systems.panzer_grenadier.rules.command import help_from_next_door
from hexside.systems.panzer_grenadier.rules.penalties import Penalty
from hexside.systems.panzer_grenadier.rules.pieces import STATES, Piece
from hexside.systems.panzer_grenadier.rules.situation import Increment
from hexside.systems.panzer_grenadier.rules.units import AircraftType

# The kinds of attack. Each is also the purpose of its dice.
DIRECT: Final = "direct-fire"
BOMBARDMENT: Final = "bombardment"
ANTI_TANK: Final = "anti-tank"
ASSAULT: Final = "assault"
MINES: Final = "mines"


class Attack:
    """`firers` are units and the leaders with them. Once it is resolved, nobody changes it."""

    def __init__(self, kind: str, side: int, firers: list[int], hex_: int) -> None:
        self.kind = kind
        self.side = side
        self.firers = firers
        self.hex = hex_
        self.victim = 1 - side  # the side that is hit; 9.5 can make it the firer's own
        self.targets: list[int] = []  # if empty, all of that side's pieces in the hex
        self.increments: list[Increment] = []
        self.aircraft: AircraftType | None = None
        self.opportunity = False
        self.stray = False  # 9.5
        self.defending = False  # the reply in an assault
        self.free_shot = False  # 12.12
        self.came_from: list[int] = []  # in the first round of an assault
        self.charge = False  # 15.4: in its first round
        self.round = 1

    def copy(self) -> Attack:
        twin = Attack(self.kind, self.side, self.firers.copy(), self.hex)
        twin.victim = self.victim
        twin.targets = self.targets
        twin.increments = self.increments.copy()
        twin.aircraft = self.aircraft
        twin.charge = self.charge
        twin.opportunity = self.opportunity
        twin.stray = self.stray
        twin.defending = self.defending
        twin.free_shot = self.free_shot
        twin.came_from = self.came_from
        twin.round = self.round
        return twin

    def joined_by(self, piece: Piece) -> Attack:
        twin = self.copy()
        twin.firers.append(piece.index)
        return twin

    def again(self) -> Attack:
        twin = self.copy()
        twin.round += 1
        twin.came_from = []
        twin.charge = False
        return twin

    def units(self, game: Battle) -> list[Piece]:
        return [p for p in game.each(self.firers) if not p.kind.leader and p.steps > 0]

    def leaders(self, game: Battle) -> list[Piece]:
        return [p for p in game.each(self.firers) if p.kind.leader and p.steps > 0]

    def struck(self, game: Battle) -> list[Piece]:
        """The pieces that it falls on, with their riders."""
        present = game.exposed_at(self.hex, self.victim)
        if not self.targets:
            return present
        return [p for p in present if p.index in self.targets or p.carrier in self.targets]


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackStage(Deed[Battle]):
    """One stage in resolving an attack."""

    def __init__(self, attack: Attack) -> None:
        super().__init__()
        self.attack = attack


class Rating:
    """An attack's strength and modifiers. `own` has those that apply to single pieces (7.5)."""

    def __init__(self, attack: Attack, table: Table, rule: str) -> None:
        self.attack = attack
        self.table = table
        self.rule = rule
        self.firers = attack.firers  # those who count, though a blow struck at once may yet kill them
        self.simultaneous = False  # 12.4: rated before the enemy's blow, though rolled after it
        self.terms: list[tuple[str, int]] = []
        self.strength = 0
        self.modifiers: list[Modifier] = []
        self.own: dict[int, list[Modifier]] = {}
        self.least_shift = -99
        self.most_shift = 99

    def add(self, label: str, strength: int) -> None:
        self.terms.append((label, strength))
        self.strength += strength

    def add_unit(self, unit: Piece, printed: int) -> None:
        label = f"{unit.name} ({STATES[unit.state]})" if unit.state else unit.name
        self.add(label, unit.effective(printed))

    def add_switches(self, game: Battle) -> None:
        for switch in game.hooks.modifiers:
            self.modifiers += switch.modifiers(game, self.attack)
        for switch in game.hooks.own_modifiers:
            for piece in self.attack.struck(game) if self.attack.kind in (DIRECT, BOMBARDMENT) else []:
                own = switch.own_modifiers(game, self.attack, piece)
                if own:
                    self.own[piece.index] = self.own.get(piece.index, []) + own

    def uncapped_shift(self, piece: int) -> int:
        return net(self.modifiers) + (net(self.own[piece]) if piece in self.own else 0)

    def shift(self, piece: int) -> int:
        return max(self.least_shift, min(self.most_shift, self.uncapped_shift(piece)))

    def column(self, piece: int) -> int:
        return self.table.shifted(self.table.column(self.strength), self.shift(piece))


def aim(game: Battle, rating: Rating) -> Blow:
    """The blow that a rated attack deals."""
    attack = rating.attack
    struck = attack.struck(game)
    armoured = attack.kind in (DIRECT, BOMBARDMENT)  # 7.6
    whole_hex = not attack.opportunity and attack.kind not in (ANTI_TANK, MINES)  # 6.7, 13.1
    plan = _gather(game, struck, rating, armoured, whole_hex)
    plan.kind = attack.kind
    plan.assault = attack.kind == ASSAULT
    plan.opportunity = attack.opportunity
    plan.by_units = bool(attack.firers)
    plan.hits_armour = plan.assault and any(
        u.values.anti_tank is not None and (u.can_fire or (u.fights and attack.defending))
        for u in attack.units(game)
    )
    plan.lone_leaders = armoured and all(p.kind.leader for p in game.exposed_at(attack.hex, attack.victim))
    if attack.kind == ANTI_TANK:
        plan.roll_modifier = rating.strength + net(rating.modifiers)
    hit = [p.index for p in struck if not p.aboard]
    columns = [rating.column(index) if index in hit else UNTOUCHED for index in plan.pieces]
    return _open(game, plan, columns, [NO_EFFECT] * len(columns), [Throw(attack.kind, rating.table.dice)])


def morale_check(game: Battle, pieces: list[Piece], penalty: int = 0, only_disrupts: bool = False) -> Blow:
    """A check that no attack caused, for pieces of one side in one hex."""
    checking = [p.index for p in pieces]
    plan = _single_out(game, pieces)
    plan.only_disrupts = only_disrupts
    check = Result(f"M{penalty or ''}", 0, penalty)
    results = [check if index in checking else NO_EFFECT for index in plan.pieces]
    return _open(game, plan, [0] * len(results), results, [])


def ordeal(game: Battle, penalties: list[tuple[int, Penalty]]) -> Blow:
    """A blow of nothing but these penalties, by piece, for pieces of one side in one hex."""
    plan = _single_out(game, game.each([index for index, _ in penalties]))
    count = len(plan.pieces)
    blow = Blow(plan, [piece.condition for piece in game.each(plan.pieces)], [0] * count, [NO_EFFECT] * count)
    for index, penalty in penalties:
        blow.impose(plan.pieces.index(index), penalty)
    if any(penalty.check != NO_CHECK for _, penalty in penalties):
        for switch in game.hooks.throws:
            plan.throws = switch.throws(blow, plan.throws)
    blow.find_next_step()
    return blow


def leader_rolls(game: Battle, leaders: list[Piece], steps_lost: int) -> Blow:
    """6.7 alone, for leaders in one hex, after losses that came by several blows."""
    plan = _gather(game, leaders, None, False, False)
    count = len(plan.pieces)
    blow = Blow(plan, [piece.condition for piece in game.each(plan.pieces)], [0] * count, [NO_EFFECT] * count)
    blow.steps_lost = steps_lost
    blow.find_next_step()
    return blow


def _single_out(game: Battle, pieces: list[Piece]) -> Aim:
    chosen = [p.index for p in pieces]
    struck = [p for p in game.at(pieces[0].hex, pieces[0].side) if p.index in chosen or p.carrier in chosen]
    plan = _gather(game, struck, None, False, False)
    for target in plan.targets:
        target.at_risk = target.at_risk and target.carrier != NOBODY  # 5.6
    return plan


def _gather(game: Battle, struck: list[Piece], rating: Rating | None, armoured: bool, whole_hex: bool) -> Aim:
    first = struck[0]
    present = game.at(first.hex, first.side) if first.hidden else game.exposed_at(first.hex, first.side)
    # Other leaders in the hex lend their bonus. Other units matter only if a hero may fall (6.73).
    hero = any(p.leader.heroic for p in present)
    pieces = sorted([p for p in present if hero or p.kind.leader or p in struck], key=_checking_order)
    indices = [p.index for p in pieces]
    targets = [
        Target(
            p,
            indices.index(p.carrier) if p.carrier in indices else NOBODY,
            help_from_next_door(game, p),
            armoured,
            whole_hex or p in struck,
        )
        for p in pieces
    ]
    if game.hooks.brief:
        for target, piece in zip(targets, pieces, strict=True):
            target.facts = game.hooks.facts(game, None if rating is None else rating.attack, piece)
    return Aim(game.hooks, indices, targets, None if rating is None else rating.table)


def _checking_order(piece: Piece) -> tuple[int, int, int]:
    """14.1: leaders first, the senior first. Then the cheapest units, which take losses by default."""
    if piece.kind.leader:
        return (0, -piece.kind.rank, piece.index)
    full = piece.kind.values[-1]
    worth = sum([fire.strength for fire in (full.direct, full.bombard, full.anti_tank) if fire is not None])
    return (1, worth + (20 if piece.kind.vehicle else 0), piece.index)


def _open(game: Battle, plan: Aim, columns: list[int], results: list[Result], throws: list[Throw]) -> Blow:
    blow = Blow(plan, [game.pieces[index].condition for index in plan.pieces], columns, results)
    for switch in game.hooks.throws:
        throws = switch.throws(blow, throws)
    plan.throws = throws
    blow.find_next_step()
    return blow
