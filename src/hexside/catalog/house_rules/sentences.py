"""A clause said back as a plain sentence."""

from hexside.engine.events import signed
from hexside.systems import clauses as words
from hexside.systems.clauses import FIRER, MORALE_CHECK, MOVE, SHOT, Clause, Span, Vocabulary, Who

_HARMS = {
    words.DISRUPTION: "is disrupted",
    words.DEMORALIZATION: "is demoralized",
    words.DISPERSAL: "is dispersed",
    words.STEP_LOSS: "loses a step",
    words.ELIMINATION: "is eliminated",
}
_PLACES = {
    words.HILL: "on a hill",
    "clear": "in clear terrain",
    "town": "in a town",
    "field": "in a field",
    "swamp": "in a swamp",
    "lake": "in a lake",
    "beach": "on a beach",
    "sea": "at sea",
}


def sentence(clause: Clause, vocabulary: Vocabulary) -> str:
    first, last = clause.turns.least or 1, clause.turns.most
    turns = f"turn {first}" if first == last else f"turns {first} to {last}"
    if clause.when == words.TURN_START:
        turns = turns if last else f"each turn from turn {first} on" if first > 1 else "each turn"
        unit = f"{_someone(clause.unit, vocabulary)}{_where(clause.unit)}{_near(clause)}"
        return f"At the start of {turns}, {unit} {_ordeal(clause, vocabulary)}."
    told = {SHOT: _shot, MOVE: _move, MORALE_CHECK: _check}[clause.when](clause, vocabulary)
    opening = f"In {turns}, when" if last else f"From turn {first} on, when" if first > 1 else "When"
    return f"{opening} {told}.{_proviso(clause)}"


def _proviso(clause: Clause) -> str:
    if clause.on == FIRER:
        return " Every target must fit." if clause.target.needs_a_piece else ""
    return " In combined fire, every firer must fit." if clause.firer.needs_a_piece else ""


def _shot(clause: Clause, vocabulary: Vocabulary) -> str:
    firer = _someone(clause.firer, vocabulary) + _where(clause.firer)
    target = (
        f" {_someone(clause.target, vocabulary)}{_where(clause.target)}" if clause.target != Who() else ""
    )
    if set(clause.fire) == set(vocabulary.usual_fires):
        act = f"fires at{target}" if target else "fires"
    else:
        act = f"attacks{target} by {_either([vocabulary.fires[fire] for fire in clause.fire])}"
    act += {None: "", True: " in opportunity fire", False: " other than in opportunity fire"}[
        clause.opportunity
    ]
    act += f" at a range of {_span(clause.range)}" if clause.range else ""
    act += f" and rolls a natural {_span(clause.roll)}" if clause.roll else ""
    if clause.harms:
        return f"{firer} {act}, the {'firer' if clause.on == FIRER else 'target'} {_harm(clause)}"
    return f"{firer} {act}, the attack gets {_change(clause, vocabulary)}"


def _change(clause: Clause, vocabulary: Vocabulary) -> str:
    columns, amount = _signed(clause.amount, "column"), signed(clause.amount)
    rolled = [fire for fire in clause.fire if fire in vocabulary.on_the_roll]
    if clause.then == words.SHIFT or not rolled:
        return columns
    if len(rolled) == len(clause.fire):
        return f"{amount} on its roll"
    return f"{columns} ({amount} on the roll of {_either([vocabulary.fires[fire] for fire in rolled])})"


def _move(clause: Clause, vocabulary: Vocabulary) -> str:
    unit, place = _someone(clause.unit, vocabulary), _where(clause.unit) + _near(clause)
    if clause.harms:
        return f"{unit} ends a move{place}, it {_ordeal(clause, vocabulary)}"
    return f"{unit} starts a move{place}, it gets {_signed(clause.amount, 'movement point')}"


def _check(clause: Clause, vocabulary: Vocabulary) -> str:
    unit = _someone(clause.unit, vocabulary) + _where(clause.unit)
    if not clause.harms:
        effect = "harder" if clause.amount > 0 else "easier"
        return f"{unit} checks morale, it gets {signed(clause.amount)} on its roll, which makes that {effect}"
    act = {None: "checks morale", True: "passes a morale check", False: "fails a morale check"}[clause.passed]
    roll = f" with a natural {_span(clause.roll)}" if clause.roll else ""
    return f"{unit} {act}{roll}, it {_harm(clause)}"


def _ordeal(clause: Clause, vocabulary: Vocabulary) -> str:
    dice = "a die" if vocabulary.dice == 1 else "two dice"
    return f"rolls {dice}, and on {_span(clause.roll)} {_harm(clause)}" if clause.roll else _harm(clause)


def _harm(clause: Clause) -> str:
    if clause.then != words.CHECK:
        return _HARMS[clause.then]
    return "checks morale" + (f" with {signed(clause.amount)} on the roll" if clause.amount else "")


def _someone(who: Who, vocabulary: Vocabulary) -> str:
    states = _either([vocabulary.states[state] for state in who.states])
    sides = _either([side.replace("-", " ").title() for side in who.sides])
    nouns = _either([vocabulary.classes[name] for name in who.classes]) or "unit"
    phrase = " ".join(filter(None, (states, sides, nouns)))
    return f"{'an' if phrase[0].lower() in 'aeio' else 'a'} {phrase}"


def _where(who: Who) -> str:
    places = _either([_PLACES.get(name, f"in {name.replace('-', ' ')}") for name in who.terrain])
    return f" {places}" if places else ""


def _near(clause: Clause) -> str:
    return f" with the nearest enemy at a range of {_span(clause.range)}" if clause.range else ""


def _span(span: Span) -> str:
    if span.least is None or span.most is None:
        return f"{span.most} or less" if span.least is None else f"{span.least} or more"
    if span.least == span.most:
        return str(span.least)
    return f"{span.least} to {span.most}"


def _signed(amount: int, noun: str) -> str:
    return f"{signed(amount)} {noun}{'' if abs(amount) == 1 else 's'}"


def _either(names: list[str]) -> str:
    return "".join(names) if len(names) < 2 else f"{', '.join(names[:-1])} or {names[-1]}"
