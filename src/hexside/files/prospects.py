"""Warnings of what can be played but can hardly be meant, such as an objective that nobody can reach.

Every doubt goes to the side: it meets no enemy, and each piece rides whatever could carry it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

from hexside.board.grid import NO_HEX, Grid
from hexside.board.paths import BARRED, cheapest
from hexside.engine.events import counted, listed
from hexside.engine.scenario import Scenario
from hexside.engine.victory import Control, Exits, Losses, LossLead, Objective, Presence, stated_objectives
from hexside.files.drafts import Draft

TURN = 5040  # time is counted in these parts of a turn
_MOST_SEARCHED = 120_000  # hexes; after so many, no objective is called out of reach
_MOST_NAMED = 4

Pace = Callable[[int, int], int]  # the time from one hex, or from NO_HEX, to the next; or BARRED


def pace_of(cost: Callable[[int, int], int], allowance: int) -> Pace:
    """No step takes more than a turn."""

    def pace(here: int, there: int) -> int:
        points = cost(here, there) if allowance else BARRED
        return BARRED if points == BARRED else min(points, allowance) * TURN // allowance

    return pace


@dataclass
class Party:
    """Pieces of one group that move alike, on their own or by any of their other `paces`."""

    hexes: list[int]
    enters: bool  # from off the map
    turn: int  # in which it first moves
    paces: list[Pace]
    steps: int = 0  # as victory counts them
    holds: bool = False  # it can take a hex
    leaves: bool = True

    def time(self, here: int, there: int) -> int:
        return min([time for pace in self.paces if (time := pace(here, there)) != BARRED], default=BARRED)


@dataclass
class Means:
    """What a system knows of one side's chances."""

    parties: list[Party]
    at_stake: int  # the steps that it could lose
    exits: list[int]
    may_start_with: Callable[[int], bool]


class _Marches:
    """How soon each party could be in each hex. It searches only as far as it is asked."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._times: dict[int, dict[int, int]] = {}

    def of(self, parties: list[Party]) -> Iterator[tuple[Party, dict[int, int]]]:
        for party in parties:
            if id(party) not in self._times:
                self._times[id(party)] = self._search(party)
            yield party, self._times[id(party)]

    def _search(self, party: Party) -> dict[int, int]:
        if len(self._times) * self._grid.size > _MOST_SEARCHED:
            raise TimeoutError
        first = {hex_: party.time(NO_HEX, hex_) if party.enters else 0 for hex_ in party.hexes}
        starts = {hex_: (party.turn - 1) * TURN + time for hex_, time in first.items() if time != BARRED}
        return cheapest(self._grid, starts, party.time).cost


def warn_of_victory(draft: Draft, scenario: Scenario, means: list[Means], noun: str) -> None:
    marches = _Marches(scenario.map.grid)
    for objective in stated_objectives(scenario):
        where, side = draft.at(f"objectives.{objective.id}"), objective.side
        try:
            if isinstance(objective, Losses | LossLead):
                most = means[1 - side].at_stake
                if draft.mustered[1 - side] and objective.goal > most:
                    enemy = scenario.sides[1 - side].name
                    draft.warn(
                        f"{where}: cannot be met: the {enemy} side has only {counted(most, noun)} to lose"
                    )
            elif draft.mustered[side] and draft.whole_map and isinstance(objective, Control):
                _warn_of_control(draft, objective, means[side], marches)
            elif draft.mustered[side] and draft.whole_map and isinstance(objective, Presence | Exits):
                _warn_of_arrivals(draft, objective, means[side], marches, noun)
        except TimeoutError:
            continue


def _warn_of_control(draft: Draft, objective: Objective, means: Means, marches: _Marches) -> None:
    limit, spare = draft.file.turns * TURN, len(objective.hexes) - objective.goal
    beyond = [hex_ for hex_ in objective.hexes if not means.may_start_with(hex_)]
    soonest: dict[int, int] = {}
    for _, times in marches.of([party for party in means.parties if party.holds and len(beyond) > spare]):
        soonest |= {h: min(times[h], soonest.get(h, times[h])) for h in beyond if h in times}
        beyond = [hex_ for hex_ in beyond if soonest.get(hex_, limit + 1) > limit]
        if len(beyond) <= spare:
            break
    if len(beyond) <= spare:
        return
    who = f"no {draft.sides[objective.side].name} unit that could take it"
    barred = [hex_ for hex_ in beyond if hex_ not in soonest]
    if len(barred) > spare:
        cause, beyond = f"{who} has any way to {_some(draft, barred)}", barred
    else:
        turn = ceil(sorted(soonest[h] for h in beyond if h in soonest)[len(beyond) - spare - 1] / TURN)
        cause = (
            f"{who} can be in {_some(draft, beyond)} by the last turn, {draft.file.turns}; it needs {turn}"
        )
    draft.warn(draft.at(f"objectives.{objective.id}: is unreachable: {cause}"), beyond)


def _warn_of_arrivals(draft: Draft, objective: Objective, means: Means, marches: _Marches, noun: str) -> None:
    leaving = isinstance(objective, Exits)
    hexes, limit = means.exits if leaving else objective.hexes, draft.file.turns * TURN - leaving
    parties = [party for party in means.parties if party.steps and (party.leaves or not leaving)]
    where, name = draft.at(f"objectives.{objective.id}"), draft.sides[objective.side].name
    if (steps := sum(party.steps for party in parties)) < objective.goal:
        that = " that may leave" if leaving else ""
        draft.warn(f"{where}: cannot be met: the {name} side has only {counted(steps, noun)}{that}", hexes)
        return
    in_time = ever = 0
    for party, times in marches.of(parties):
        soonest = min([times[hex_] for hex_ in hexes if hex_ in times], default=None)
        ever += party.steps * (soonest is not None)
        in_time += party.steps * (soonest is not None and soonest <= limit)
        if in_time >= objective.goal or not hexes:
            return
    steps, how = (
        (ever, "at all") if ever < objective.goal else (in_time, f"by the last turn, {draft.file.turns}")
    )
    arriving = f"only {counted(steps, noun)}" if steps else "nothing"
    cause = f"{arriving} of the {name} side can {'leave the map' if leaving else 'get there'} {how}"
    draft.warn(f"{where}: is unreachable: {cause}", hexes)


def _some(draft: Draft, hexes: list[int]) -> str:
    more = [f"{len(hexes) - _MOST_NAMED} more"] if len(hexes) > _MOST_NAMED else []
    return listed(draft.names(hexes[:_MOST_NAMED]) + more)


def warn_of_loose_ends(draft: Draft, fielded: list[bool]) -> None:
    """`fielded` is whether each side has any piece."""
    file, problems = draft.file, draft.problems
    for side in (0, 1):
        if draft.mustered[side] and not fielded[side]:
            draft.warn(draft.at(f"sides[{side + 1}]: has no pieces"))
    for number, reminder in enumerate(file.reminders, 1):
        where = draft.at(f"reminders[{number}].turns")
        if max(reminder.turns, default=0) > file.turns and not problems.spoilt(where):
            draft.warn(f"{where}: turn {max(reminder.turns)} never comes; the last is {file.turns}")
    if file.judged or problems.spoilt(draft.at("judged"), draft.at("verdicts")):
        return
    if not file.verdicts:
        cure = "add some, or leave the result to the players with `judged`"
        draft.warn(draft.at(f"verdicts: there are none, so every game is a draw; {cure}"))
        return
    used = {name.lower() for verdict in file.verdicts for name in verdict.met + verdict.unmet}
    for name in [name for name in file.objectives if name.lower() not in used]:
        if not problems.spoilt(where := draft.at(f"objectives.{name}")):
            draft.warn(f"{where}: is named by no verdict, so it decides nothing")
