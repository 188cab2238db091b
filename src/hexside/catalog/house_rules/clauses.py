"""Checking a clause against what its game system can do."""

from collections.abc import Collection, Iterator

from hexside.engine.errors import unknown
from hexside.files.documents import Document
from hexside.files.house_rules import ClauseTable, WhoTable, span_ends
from hexside.files.problems import Problems
from hexside.systems.clauses import (
    CHANGES,
    CHECK,
    FIRER,
    MORALE_CHECK,
    MOVE,
    OCCASIONS,
    SHOT,
    TARGET,
    TURN_START,
    Clause,
    Span,
    Vocabulary,
    Who,
    word,
)

_OF_SHOTS = ("fire", "opportunity", "firer", "target", "on")
_NAMES = {SHOT: "a shot", MOVE: "a move", MORALE_CHECK: "a morale check", TURN_START: "the turn's start"}


def keys_of(when: str, then: str) -> list[str]:
    """Those that such a clause may have, beside `when` and `then`."""
    harms = then not in CHANGES
    allowed = {
        **dict.fromkeys(_OF_SHOTS, when == SHOT),
        "on": when == SHOT and harms,
        "unit": when != SHOT,
        "range": when != MORALE_CHECK,
        "turns": True,
        "roll": harms,
        "outcome": when == MORALE_CHECK and harms,
        "amount": not harms or then == CHECK,
    }
    return [key for key, may in allowed.items() if may]


def read_clause(
    table: ClauseTable, vocabulary: Vocabulary, where: str, problems: Problems
) -> tuple[Clause, Document]:
    """With its table, tidied. Neither is to be trusted if there are problems."""
    when, then = word(table.when), word(table.then)
    then = vocabulary.synonyms.get(then, then)
    fire = _words(table.fire)
    firer, target, unit = (_who(each) for each in (table.firer, table.target, table.unit))
    range_, roll, turns = (
        Span(*span_ends(s)) if s else Span() for s in (table.range, table.roll, table.turns)
    )
    clause = Clause(
        when=when,
        then=then,
        amount=table.amount,
        on=table.on or "",
        fire=(fire or vocabulary.usual_fires) if when == SHOT else (),
        opportunity=table.opportunity,
        firer=firer,
        target=target,
        unit=unit,
        range=range_,
        roll=roll,
        turns=turns,
        passed=None if table.outcome is None else table.outcome == "passed",
    )
    tidy = table.model_dump(by_alias=True, exclude_defaults=True, warnings=False)
    tidy |= {"when": when, "then": then}
    for key, value in tidy.items():
        if key in ("firer", "target", "unit"):
            tidy[key] = {name: list(_words(names)) for name, names in value.items()}
        elif key in ("range", "roll", "turns") and value.isdigit():
            tidy[key] = int(value)
    tidy |= {"fire": list(fire)} if fire else {}
    for place, problem in (*_of_words(clause, vocabulary), *_of_sense(clause, tidy, vocabulary)):
        problems.add(f"{where}.{place}: {problem}")
    return clause, tidy


def _words(names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word(name) or name for name in names if name))


def _who(table: WhoTable) -> Who:
    return Who(*map(_words, (table.class_, table.state, table.terrain, table.side)))


def _strangers(
    place: str, what: str, names: tuple[str, ...], known: Collection[str]
) -> list[tuple[str, str]]:
    def problem(name: str) -> str:
        said = unknown(what, name, known)
        return said if ";" in said[len(name) :] else f"{said}; choose from {', '.join(known)}"

    return [(place, problem(name)) for name in names if name not in known]


def _of_words(clause: Clause, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    yield from _strangers("when", "occasion", (clause.when,), OCCASIONS)
    effects = dict.fromkeys(effect for when in OCCASIONS for effect in vocabulary.effects(when))
    yield from _strangers("then", "effect", (clause.then,), effects)
    if clause.when in OCCASIONS and clause.then in effects.keys() - vocabulary.effects(clause.when):
        choices = ", ".join(vocabulary.effects(clause.when))
        yield "then", f"{_NAMES[clause.when]} cannot lead to '{clause.then}'; choose from {choices}"
    yield from _strangers("fire", "kind of attack", clause.fire, vocabulary.fires)
    for key, who in ((FIRER, clause.firer), (TARGET, clause.target), ("unit", clause.unit)):
        yield from _strangers(f"{key}.class", "class", who.classes, vocabulary.classes)
        yield from _strangers(f"{key}.state", "state", who.states, vocabulary.states)


def _of_sense(clause: Clause, given: Document, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    if clause.when not in OCCASIONS or clause.then not in vocabulary.effects(clause.when):
        return
    allowed = keys_of(clause.when, clause.then)
    yield from ((key, _misplaced(key, clause)) for key in given if key not in ("when", "then", *allowed))
    if not clause.harms and not clause.amount:
        yield "amount", f"is missing or 0; say how large the {clause.then} is, as 1 or -1"
    if clause.then == CHECK and clause.amount < 0:
        yield "amount", "is added to the check's roll, and must be 0 or more"
    if "on" in allowed and not clause.on:
        yield "on", f'is missing; say who suffers the {clause.then}: "firer" or "target"'
    for fire in vocabulary.mutual if clause.on == FIRER else ():
        if fire in clause.fire:
            yield (
                "on",
                f"in an {fire} each side is the other's target; harm the target, or leave '{fire}' out",
            )
    for fire in set(vocabulary.aerial) & set(clause.fire):
        if clause.on == FIRER or clause.firer.needs_a_piece:
            problem = f"an aircraft has no class, state or terrain, and takes no harm; leave '{fire}' out"
            yield "on" if clause.on == FIRER else FIRER, problem
    for name in clause.firer.classes:
        if name in vocabulary.unarmed:
            yield "firer.class", f"a {name} never fires; leave it out"
    for name in clause.unit.states if clause.when == MOVE else ():
        if name in vocabulary.resting:
            yield "unit.state", f"a unit that moves is never {name}; leave it out"
    if clause.turns.most == 0:
        yield "turns", "the first turn is 1"
    dice = {1 if fire in vocabulary.one_die else vocabulary.dice for fire in clause.fire} or {vocabulary.dice}
    least, most = min(dice), 6 * max(dice)
    if "roll" in allowed and not any(roll in clause.roll for roll in range(least, most + 1)):
        yield "roll", f"can never come up; the roll is from {least} to {most}"


def _misplaced(key: str, clause: Clause) -> str:
    if key == "unit":
        return "a shot has a firer and a target; name one of those"
    if key in (FIRER, TARGET):
        return f"only a shot has a {key}; for {_NAMES[clause.when]}, name the unit"
    if key in ("roll", "outcome") and not clause.harms:
        return f"the {clause.then} comes before any roll, so cannot depend on one; leave this out"
    subject = f"the {clause.then}" if key == "amount" or clause.when == SHOT else _NAMES[clause.when]
    return f"means nothing for {subject}; leave it out"
