"""A scenario's victory conditions: its objectives and verdicts, or what the players are to judge by."""

from hexside.board.paths import BARRED, cheapest
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import counted
from hexside.engine.victory import (
    Control,
    Exits,
    Judgment,
    Losses,
    LossLead,
    Objective,
    OpenRoad,
    Presence,
    Verdict,
    outcome_for,
)
from hexside.files.drafts import Draft
from hexside.files.scenarios import ObjectiveTable, VerdictTable

Victory = tuple[list[Objective], list[Verdict], Judgment | None]


def build_victory(draft: Draft, noun: str) -> Victory:
    """`noun` is what the system counts losses in. An objective that has a problem is left out."""
    file, objectives = draft.file, dict[str, Objective]()
    for name, table in file.objectives.items():
        where = draft.at(f"objectives.{name}")
        side = draft.side(table.side, f"{where}.side")
        hexes = draft.hexes(table.hexes, f"{where}.hexes")
        with draft.problems.noted():
            if not draft.problems.spoilt(f"{where}.kind", f"{where}.hexes", f"{where}.at_least"):
                objective = _objective(draft, name, table, side, hexes, noun)
                objectives |= {} if draft.problems.spoilt(where) else {name: objective}
    verdicts = [_verdict(draft, number, objectives) for number in range(len(file.verdicts))]
    stated = list(objectives.values())
    if not file.judged:
        if file.grades and not draft.problems.spoilt(draft.at("judged")):
            draft.problems.add(
                draft.at("grades: are for a victory that is `judged`; a verdict has a `grade`")
            )
        return stated, verdicts, None
    if file.verdicts:
        draft.problems.add(
            draft.at("judged: leaves the result to the players, so the [[verdicts]] cannot stand; keep one")
        )
    aims = stated or [LossLead(f"lead-{side + 1}", side, "", 1, []) for side in (0, 1)]
    return aims, _guesses(draft, aims), Judgment(file.judged, list(dict.fromkeys(file.grades)), stated, noun)


def _guesses(draft: Draft, aims: list[Objective]) -> list[Verdict]:
    """What the computer plays for, since it cannot read the card: its own aims met, and the enemy's not."""
    own = [[aim for aim in aims if aim.side == side] for side in (0, 1)]
    verdicts = [Verdict(outcome_for(draft.sides[n], "major"), own[n], own[1 - n]) for n in (0, 1)]
    verdicts.append(Verdict(outcome_for(None, ""), aims, []))
    return verdicts + [Verdict(outcome_for(draft.sides[n], ""), own[n], []) for n in (0, 1) if own[n]]


def _conditions(table: VerdictTable) -> tuple[list[str], list[str]]:
    return [name.lower() for name in table.met], [name.lower() for name in table.unmet]


def _verdict(draft: Draft, number: int, objectives: dict[str, Objective]) -> Verdict:
    problems, tables = draft.problems, draft.file.verdicts
    table, where = tables[number], draft.at(f"verdicts[{number + 1}]")
    met, unmet = _conditions(table)
    known = {name.lower(): name for name in draft.file.objectives}
    for key, names in (("met", met), ("unmet", unmet)):
        for name in names:
            if name not in known and not problems.lost(draft.at(f"objectives.{name}"), f"{where}.{key}"):
                problems.add(f"{where}.{key}: {unknown('objective', name, known)}")
    for name in [name for name in met if name in unmet]:
        problems.add(f"{where}: '{name}' cannot be both met and unmet")
    for earlier, (needs, bars) in enumerate(map(_conditions, tables[:number]), 1):
        if {*needs} <= {*met} and {*bars} <= {*unmet} and not problems.lost(draft.at(f"verdicts[{earlier}]")):
            cause = f"verdicts[{earlier}] comes first, and holds whenever it does"
            problems.add(f"{where}: is never reached: {cause}")
            break
    drawn = table.winner.lower() == "draw"
    winner = None if drawn else draft.sides[draft.side(table.winner, f"{where}.winner", "draw")]
    built = {name.lower(): objective for name, objective in objectives.items()}
    return Verdict(
        outcome_for(winner, table.grade),
        [built[name] for name in met if name in built],
        [built[name] for name in unmet if name in built],
    )


def _objective(
    draft: Draft, name: str, table: ObjectiveTable, side: int, hexes: list[int], noun: str
) -> Objective:
    where, own, enemy = draft.at(f"objectives.{name}"), draft.sides[side].name, draft.sides[1 - side].name
    if table.kind == "control":
        goal = len(hexes) if table.at_least is None else table.at_least
        if not 1 <= goal <= len(hexes):
            raise BadInput(f"{where}: needs `hexes`, and an `at_least` from 1 to their number")
        share = "all" if goal == len(hexes) else counted(goal, "hex")
        text = f"The {own} side controls {share} of {', '.join(table.hexes)}"
        return Control(name, side, table.text or text, goal, hexes)
    if table.kind == "open-road":
        if table.at_least is not None:
            raise BadInput(f"{where}.at_least: means nothing to an objective of kind 'open-road'")
        if len(hexes) != 2 or not _road_joins(draft, *hexes):
            raise BadInput(f"{where}.hexes: must be two hexes that a road joins")
        ends = " to ".join(draft.names(hexes))
        return OpenRoad(name, side, table.text or f"A road from {ends} is free of {enemy} units", 1, hexes)
    if table.at_least is None:
        raise BadInput(f"{where}.at_least: is missing")
    if table.at_least < 1 and table.kind != "loss-lead":
        raise BadInput(f"{where}.at_least: must be 1 or more")
    steps = counted(table.at_least, noun)
    if table.kind == "presence":
        if not hexes:
            raise BadInput(f"{where}.hexes: is missing")
        text = f"The {own} side has {steps} in {', '.join(table.hexes)}"
        return Presence(name, side, table.text or text, table.at_least, hexes)
    if table.hexes:
        cure = "; a side's `exits` say where it may leave" if table.kind == "exits" else ""
        raise BadInput(f"{where}.hexes: mean nothing to an objective of kind '{table.kind}'{cure}")
    kind, text = {
        "losses": (Losses, f"{enemy} losses reach {steps}"),
        "loss-lead": (LossLead, f"{enemy} losses exceed {own} losses by {steps}"),
        "exits": (Exits, f"{own} exits reach {steps}"),
    }[table.kind]
    return kind(name, side, table.text or text, table.at_least, hexes)


def _road_joins(draft: Draft, start: int, end: int) -> bool:
    """A map that has problems may have lost the road."""
    map_ = draft.map
    if map_ is None or not draft.whole_map:
        return True
    return end in cheapest(map_.grid, {start: 0}, lambda a, b: 1 if b in map_.road_links[a] else BARRED).cost


def check_exits(draft: Draft, objectives: list[Objective], exits: list[list[int]]) -> None:
    """`exits` are by side."""
    for objective in objectives:
        given = exits[objective.side] or draft.problems.spoilt(draft.at(f"sides[{objective.side + 1}].exits"))
        if isinstance(objective, Exits) and not given:
            draft.problems.add(draft.at(f"objectives.{objective.id}: cannot be met; its side has no `exits`"))
