"""One roll against the pieces in a hex, and all that follows from it: 7.6, 14.1, 6.7 and 6.73.

A blow knows nothing of the game but what it was built with. Play takes it through its steps with real
dice, and the odds take it through the same steps with every roll.
"""

from __future__ import annotations

from typing import Final

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier, net
from hexside.engine.odds import Steps
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK, NO_EFFECT, Result, Table
from hexside.systems.panzer_grenadier.rules.hooks import Hooks
from hexside.systems.panzer_grenadier.rules.penalties import Facts, Penalty
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    DISRUPTED,
    ELIMINATED,
    GOOD_ORDER,
    Piece,
    condition,
    state_of,
    steps_of,
)

# The stages, in their order.
ROLL: Final = 0
LOSSES: Final = 1
CHECKS: Final = 2
LEADERS: Final = 3
LOT: Final = 4
SHOCK: Final = 5
FINISHED: Final = 6

UNTOUCHED: Final = -1  # in place of a column
_SHED: Final = -1  # in place of a condition
_MORALE: Final = Throw("morale", 2)
_LEADER_CASUALTY: Final = Throw("leader-casualty", 2)
_NOTHING_OWED: Final[list[tuple[int, Penalty]]] = []

Conditions = tuple[int, ...]
# The conditions at each jolt and last at the end; then `encore`, `recoil` and the notes.
Ending = tuple[tuple[Conditions, ...], str, str, tuple[tuple[str, int], ...]]


class Target:
    """What a blow needs to know of a piece. `carrier` is an index among the blow's targets."""

    def __init__(self, piece: Piece, carrier: int, help_: int, armoured: bool, at_risk: bool) -> None:
        kind = piece.kind
        self.carrier = carrier
        self.help = help_  # from outside the hex
        self.at_risk = at_risk and kind.leader  # 6.7
        self.leader = kind.leader
        self.combat = kind.combat
        self.afv = kind.afv
        self.open_top = armoured and kind.afv and kind.open_top
        self.closed_top = armoured and kind.afv and not kind.open_top
        self.follows_officers = kind.follows_officers
        self.full_steps = kind.steps
        self.morale = piece.printed_morale(True)
        self.reduced_morale = piece.printed_morale(False)
        self.rank = kind.rank
        self.bonus = piece.leader.morale_bonus if kind.officer else 0
        self.heroic = piece.leader.heroic
        self.facts: Facts = ()

    def fact(self, switch: str) -> tuple[int, ...]:
        """What that switch's `brief` has noted of the piece."""
        for id_, noted in self.facts:
            if id_ == switch:
                return noted
        return ()

    def identity(self) -> object:
        sort = (self.leader, self.combat, self.afv, self.open_top, self.closed_top, self.follows_officers)
        morale = (self.full_steps, self.morale, self.reduced_morale, self.help, self.rank, self.bonus)
        return (sort, morale, self.carrier, self.at_risk, self.heroic, self.facts)


class Aim:
    """What is fixed about a blow. `targets` stand in the order in which they check morale."""

    def __init__(self, hooks: Hooks, pieces: list[int], targets: list[Target], table: Table | None) -> None:
        self.hooks = hooks
        self.pieces = pieces
        self.targets = targets
        self.table = table
        self.led = any(target.leader for target in targets)
        self.hero = any(target.heroic for target in targets)
        self.carriers = [target.carrier for target in targets if target.carrier != NOBODY]
        self.throws: list[Throw] = []
        self.kind = ""  # of the attack; empty for a check that no attack caused
        self.opportunity = False
        self.by_units = False  # and not by aircraft, mines or guns off the map
        self.roll_modifier = 0  # 11.1
        self.assault = False
        self.hits_armour = False  # 7.63: the firing side has an anti-tank value
        self.lone_leaders = False  # 6.71
        self.only_disrupts = False

    def identity(self) -> object:
        flags = (
            self.kind,
            self.opportunity,
            self.by_units,
            self.roll_modifier,
            self.hits_armour,
            self.lone_leaders,
            self.only_disrupts,
        )
        table = "" if self.table is None else self.table.identity
        dice = tuple([(throw.purpose, throw.count, throw.sides) for throw in self.throws])
        return (self.hooks.blow_identity, table, dice, flags, tuple([t.identity() for t in self.targets]))


class Blow(Steps):
    """`columns`, `conditions` and `results` have an entry for each of the aim's targets."""

    def __init__(self, aim: Aim, conditions: list[int], columns: list[int], results: list[Result]) -> None:
        self.aim = aim
        self.conditions = conditions
        self.columns = columns  # once read, only which targets share one matters
        self.results = results
        self.stage: int = ROLL
        self.cursor = 0
        self.allotted: list[int] = []  # the targets that the table's losses have fallen on
        self.steps_lost = 0
        self.shocks = 0  # 6.73: checks still owed
        self.stack_roll = 0  # if a switch sets it, the one roll of every morale check
        self.stack_rule = ""  # that switch
        self.notes: dict[str, int] = {}
        self.encore = ""  # the switch, if any, by which the firer may shoot again
        self.recoil = ""  # the switch, if any, by which the roll harms the firers
        self.doomed: list[int] = []  # the leaders of whom a switch kills one
        self.jolts: list[Conditions] = []  # 5.6: as each harm to a loaded transport left them
        self.owed = _NOTHING_OWED  # penalties, by target; replaced, never changed
        self.paying = False  # the target at the cursor has only penalties left
        self.overruled = ""  # for the log: the switch that changed the latest check
        self.killed_by = ""  # and the one that doomed the leaders

    def copy(self) -> Blow:
        twin = Blow(self.aim, self.conditions.copy(), self.columns, self.results)
        twin.stage = self.stage
        twin.cursor = self.cursor
        twin.allotted = self.allotted
        twin.steps_lost = self.steps_lost
        twin.shocks = self.shocks
        twin.stack_roll = self.stack_roll
        twin.stack_rule = self.stack_rule
        twin.notes = self.notes.copy()
        twin.encore = self.encore
        twin.recoil = self.recoil
        twin.doomed = self.doomed
        twin.jolts = self.jolts
        twin.owed = self.owed
        twin.paying = self.paying
        twin.overruled = self.overruled
        twin.killed_by = self.killed_by
        return twin

    def key(self) -> object:
        stage = self.stage
        if stage == FINISHED:
            return self.ending()
        ahead = self.results if stage < CHECKS else self.results[self.cursor :] if stage == CHECKS else []
        return (
            stage,
            self.cursor,
            self.steps_lost if self.aim.led and stage <= LEADERS else 0,  # only 6.7 reads it
            self.shocks,
            self.stack_roll,
            self.encore,
            self.recoil,
            tuple(self.doomed),
            tuple(self.jolts),
            tuple(self.conditions),
            tuple([result.label for result in ahead]),
            tuple(self.columns + self.allotted) if stage < CHECKS else None,
            tuple(sorted(self.notes.items())) if self.notes else None,
            (self.paying, tuple([(i, penalty.identity) for i, penalty in self.owed])) if self.owed else None,
        )

    def ending(self) -> Ending:
        notes = tuple(sorted(self.notes.items())) if self.notes else ()
        return ((*self.jolts, tuple(self.conditions)), self.encore, self.recoil, notes)

    def ended(self, ending: Ending) -> Blow:
        """This blow as it stands after that ending, for what follows it."""
        twin = self.copy()
        twin.stage = FINISHED
        twin.jolts, twin.conditions = list(ending[0][:-1]), list(ending[0][-1])
        twin.encore, twin.recoil, twin.notes = ending[1], ending[2], dict(ending[3])
        return twin

    def finished(self) -> bool:
        return self.stage == FINISHED

    def throw(self) -> Throw | None:
        if self.stage == ROLL:
            return self.aim.throws[self.cursor]
        if self.stage == LEADERS:
            return _LEADER_CASUALTY
        if self.stage == LOT:
            return Throw("leader-lot", 1, len(self.doomed)) if len(self.doomed) > 1 else None
        if self.stage == LOSSES:
            return None
        penalty = self.penalty()
        if penalty is not None and penalty.check == NO_CHECK:
            return penalty.throw
        return None if self.stack_roll else _MORALE

    def reads_faces(self) -> bool:
        return self.stage == ROLL and bool(self.aim.hooks.throws or self.aim.hooks.rolled)

    def take(self, faces: list[int]) -> None:
        if self.stage == LOSSES:
            self.allot(self.candidates()[0])
            return
        if self.stage == ROLL:
            self.read(faces)
            self.find_next_step()
            return
        if self.stage == LEADERS:
            if sum(faces) - self.steps_lost <= 2:
                self._become(self.cursor, ELIMINATED)
        elif self.stage == LOT:
            self._become(self.doomed[faces[0] - 1 if faces else 0], ELIMINATED)
            self.doomed = []
        else:
            self._settle(self.cursor, sum(faces))
            if self.paying:
                return
        self.cursor += 1
        self.find_next_step()

    def shed(self) -> list[tuple[int, int]]:
        targets = self.aim.targets
        over = self.stage == FINISHED
        if self.stage > ROLL:  # these matter only to what follows the blow
            self.encore = self.recoil = ""
            self.jolts = []
        if over:
            self.notes = {}
        elif self.stage < CHECKS or self.aim.hero:
            return []
        gone: list[tuple[int, int]] = []
        for i, target in enumerate(targets):
            checked = self.stage > CHECKS or self.cursor > max(i, target.carrier)
            if self.conditions[i] != _SHED and (over or (checked and not target.leader)):
                gone.append((i, self.conditions[i]))
                self.conditions[i] = _SHED
        return gone

    def find_next_step(self) -> None:
        """Move on over whatever needs neither a roll nor a choice."""
        count = len(self.conditions)
        if self.stage == ROLL and self.cursor == len(self.aim.throws):
            self._enter(LOSSES)
        if self.stage == LOSSES and not self.candidates():
            self._enter(CHECKS)
        while CHECKS <= self.stage < FINISHED:
            if self.doomed:
                return
            while self.cursor < count and not self._has_step(self.cursor):
                self.cursor += 1
            if self.cursor < count:
                return
            if self.stage == CHECKS:
                self._enter(LEADERS)
                self._replace_leader_rolls()
            elif self.shocks:
                self.shocks -= 1
                self._enter(SHOCK)
            else:
                self._enter(FINISHED)

    def _enter(self, stage: int) -> None:
        self.stage = stage
        self.cursor = 0
        if stage > CHECKS:
            self.owed = _NOTHING_OWED

    def _has_step(self, i: int) -> bool:
        if self.conditions[i] <= ELIMINATED or self.stage == LOT:
            return False
        if self.stage == LEADERS:
            return self.steps_lost > 0 and self.aim.targets[i].at_risk
        return self.check_owed(i) != NO_CHECK or self._owes(i)

    def read(self, faces: list[int]) -> None:
        """Take in an opening throw. This never looks at the conditions, so the odds do it once for all."""
        aim = self.aim
        table = aim.table
        if table is not None and self.cursor == 0:
            roll = sum(faces[: table.dice]) + aim.roll_modifier
            self.results = [NO_EFFECT if c == UNTOUCHED else table.read(c, roll) for c in self.columns]
            self.columns = [self.columns.index(column) for column in self.columns]
        for switch in aim.hooks.rolled:
            switch.rolled(self, aim.throws[self.cursor], faces)
        self.cursor += 1

    # 7.5 and 7.6: step losses.

    def candidates(self) -> list[int]:
        """The targets that the next loss may fall on, the usual choice first."""
        aim, targets = self.aim, self.aim.targets
        worst = max([result.losses for result in self.results])
        if len(self.allotted) >= worst:
            return []
        exposed = [i for i in range(len(targets)) if self._owes_loss(i)]
        pool = [i for i in exposed if targets[i].combat] or exposed
        spared_armour = not any(targets[i].afv for i in self.allotted)
        if aim.assault and not self.allotted and pool:
            best = max([self.morale(i) for i in pool])
            pool = [i for i in pool if self.morale(i) == best]
        elif aim.assault and aim.hits_armour and spared_armour:
            pool = [i for i in pool if targets[i].afv] or pool
        elif spared_armour:
            pool = [i for i in pool if targets[i].open_top and self.results[i].losses >= 2] or pool
        if aim.lone_leaders:
            pool.reverse()
        return [i for i in pool if steps_of(self.conditions[i]) > 1] + [
            i for i in pool if steps_of(self.conditions[i]) == 1
        ]

    def _owes_loss(self, i: int) -> bool:
        target = self.aim.targets[i]
        if self.conditions[i] == ELIMINATED or target.closed_top or target.carrier != NOBODY:
            return False
        taken = len([j for j in self.allotted if self.columns[j] == self.columns[i]])
        return taken < self.results[i].losses and target.leader == self.aim.lone_leaders

    def allot(self, i: int) -> None:
        self.allotted = [*self.allotted, i]
        self._become(i, condition(steps_of(self.conditions[i]) - 1, state_of(self.conditions[i])))
        self.find_next_step()

    def _become(self, i: int, after: int) -> None:
        target = self.aim.targets[i]
        before = self.conditions[i]
        self.conditions[i] = after
        if not target.leader:
            self.steps_lost += steps_of(before) - steps_of(after)
        elif target.heroic and after == ELIMINATED:
            self.shocks += 1
        if i in self.aim.carriers:
            self._jolt_riders(i, after)

    def _jolt_riders(self, i: int, after: int) -> None:
        for j, rider in enumerate(self.aim.targets):  # 5.6
            held = self.conditions[j]
            if rider.carrier != i or held <= ELIMINATED:
                continue
            if after != ELIMINATED:
                self._become(j, condition(steps_of(held), max(state_of(held), state_of(after))))
            elif not rider.leader:
                self._become(j, ELIMINATED)
        self.jolts = [*self.jolts, tuple(self.conditions)]

    # 14.1: morale checks.

    def check_owed(self, i: int) -> int:
        """What the target adds to its morale roll at this stage, or NO_CHECK."""
        target = self.aim.targets[i]
        if target.carrier != NOBODY:
            return NO_CHECK
        if self.stage == SHOCK:
            return NO_CHECK if target.leader else max([t.bonus for t in self.aim.targets if t.heroic])
        result = self.results[i]
        if target.closed_top:
            return 0 if result.losses else NO_CHECK
        return NO_CHECK if target.open_top and not result.losses else result.check

    def morale(self, i: int) -> int:
        target, held = self.aim.targets[i], self.conditions[i]
        printed = target.morale if steps_of(held) == target.full_steps else target.reduced_morale
        return printed - (1 if state_of(held) == DEMORALIZED else 0)

    def help_for(self, i: int) -> int:
        """6.5: the best bonus of a leader next door, or of one here who has come through."""
        target = self.aim.targets[i]
        best = target.help
        if target.follows_officers and self.aim.led:
            for j, leader in enumerate(self.aim.targets):
                held = self.conditions[j]
                steady = held > ELIMINATED and state_of(held) != DEMORALIZED
                if steady and leader.bonus > best and leader.rank > target.rank:
                    best = leader.bonus
        return best

    def check_modifiers(self, i: int) -> list[Modifier]:
        return [m for switch in self.aim.hooks.check_modifiers for m in switch.check_modifiers(self, i)]

    def _check(self, i: int, roll: int, added: int) -> None:
        hooks = self.aim.hooks
        self.overruled = ""
        over = roll + added - self.morale(i) - self.help_for(i)
        if hooks.check_modifiers:
            over += net(self.check_modifiers(i))
        if hooks.checked:
            self._owe_next(
                i, [p for switch in hooks.checked for p in switch.checked(self, i, roll, over <= 0)]
            )
        if over <= 0:
            return
        steps, state = steps_of(self.conditions[i]), state_of(self.conditions[i])
        if self.aim.only_disrupts:
            after = condition(steps, max(state, DISRUPTED))
        elif state == DEMORALIZED:
            after = condition(steps - 1 if over >= 3 else steps, state)
        else:
            after = condition(steps, DISRUPTED if state == GOOD_ORDER and over < 3 else DEMORALIZED)
        for switch in hooks.failed_check:
            changed = switch.failed_check(self, i, after)
            if changed != after:
                after, self.overruled = changed, switch.id
        self._become(i, after)

    def _replace_leader_rolls(self) -> None:
        for switch in self.aim.hooks.leader_casualties:
            doomed = switch.leader_casualties(self)
            if doomed is not None:
                self._enter(LOT)
                self.doomed, self.killed_by = doomed, switch.id
                return

    # The switches' penalties. Each piece pays its own straight after the check that the table calls for.

    def impose(self, i: int, penalty: Penalty) -> None:
        """Before the checks begin, on a target that is not riding."""
        self.owed = [*self.owed, (i, penalty)]

    def penalty(self) -> Penalty | None:
        """Among the checks: the one that the next step settles, if it is not the table's own check."""
        if self.owed and (self.paying or self.check_owed(self.cursor) == NO_CHECK):
            for i, penalty in self.owed:
                if i == self.cursor:
                    return penalty
        return None

    def _owes(self, i: int) -> bool:
        return bool(self.owed) and any(j == i for j, _ in self.owed)

    def _owe_next(self, i: int, penalties: list[Penalty]) -> None:
        self.owed = [(i, penalty) for penalty in penalties] + self.owed

    def _settle(self, i: int, roll: int) -> None:
        penalty = self.penalty()
        if penalty is None:
            self._check(i, self.stack_roll or roll, self.check_owed(i))
        else:
            place = [j for j, _ in self.owed].index(i)
            self.owed = self.owed[:place] + self.owed[place + 1 :]
            if penalty.check != NO_CHECK:
                self._check(i, self.stack_roll or roll, penalty.check)
            elif penalty.throw is not None:
                self._owe_next(i, penalty.by_roll.get(roll, []))
            else:
                self._become(i, penalty.worsens(self.conditions[i]))
        if self.owed and self.conditions[i] == ELIMINATED:
            self.owed = [debt for debt in self.owed if debt[0] != i]
        self.paying = self._owes(i)
