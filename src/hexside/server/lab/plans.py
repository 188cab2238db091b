"""From a question to the games that answer it. Whatever would stop them all is refused here."""

from dataclasses import dataclass

from hexside import catalog
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import counted, listed
from hexside.lab.batch import Batch, plan_batch
from hexside.lab.changes import kinds_of
from hexside.lab.comparison import Trial, plan_trial
from hexside.server.club import Club
from hexside.server.lab.questions import CHANGES, Question


@dataclass(frozen=True)
class Plan:
    """It holds its files, so a scenario may be edited while it is played."""

    games: Batch | Trial
    title: str
    particulars: list[str]


def plan(club: Club, question: Question) -> Plan:
    for name in question.players:
        if name not in catalog.PLAYERS:  # the lab would take it for code to run
            raise BadInput(unknown("player", name, catalog.PLAYERS))
    if question.kind != "compare" and (question.versus or question.base):
        raise BadInput("only a comparison has a second scenario, or rules for both batches")
    if question.kind == "balance" and not question.changes:
        raise BadInput("tick at least one thing that may be changed")
    kinds = (
        [CHANGES[kind].lower() for kind in kinds_of(question.changes)] if question.kind == "balance" else []
    )
    box = club.box(question.scenario)
    rules, base = _by_article(box, question.rules), _by_article(box, question.base)
    changed = [
        (switch, parameter, switch.settings[parameter.name])
        for switch in box.switches([*base, *rules], question.settings)
        for parameter in switch.parameters
        if switch.settings[parameter.name] != parameter.default
    ]
    settings = {f"{switch.id}.{parameter.name}": value for switch, parameter, value in changed}
    versus = club.box(question.versus) if question.versus else None
    if question.kind != "compare":
        games: Batch | Trial = plan_batch(box, question.players, question.seed, rules, settings)
    elif rules or versus:
        games = plan_trial(box, rules, versus, base, question.players, question.seed, settings)
    else:
        raise BadInput("there is nothing to compare: tick a rule to measure, or choose a second scenario")

    told = box.blueprint().scenario
    players = [f"{side.name}: {name}" for side, name in zip(told.sides, question.players, strict=True)]
    each_way = " each way" * (question.kind == "compare")
    return Plan(
        games,
        f"{told.title} against {versus.blueprint().scenario.title}" if versus else told.title,
        [
            *([f"With {_titles(box, rules)}"] if rules else []),
            *([f"{_titles(box, base)} on in both"] if base else []),
            *(
                f"{parameter.summary.rstrip('.')} ({s.title}): {_told(value)}"
                for s, parameter, value in changed
            ),
            *([f"Changing only {listed(kinds)}"] if 0 < len(kinds) < len(CHANGES) else []),
            ", ".join(players),
            f"{counted(question.games, 'game')}{each_way}, seed {question.seed}",
        ],
    )


def _told(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _by_article(box: catalog.Box, rules: list[str]) -> list[str]:
    """A preset stands for its switches if all are named, so that a verdict need not list them."""
    chosen = box.chosen(rules)
    partial = {switch.preset for switch in box.system.switches if switch.id not in chosen}
    whole = {s.id: s.preset for s in box.system.switches if s.preset and s.preset not in partial}
    return list(dict.fromkeys(whole.get(id_, id_) for id_ in chosen))


def _titles(box: catalog.Box, rules: list[str]) -> str:
    titles = {s.preset: s.article for s in box.system.switches} | {s.id: s.title for s in box.offered}
    return listed([f"“{titles[rule]}”" for rule in rules])
