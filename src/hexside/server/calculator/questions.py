"""What the page sends: the form as it is filled in, and the dice and choices so far."""

from collections import Counter
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from hexside.engine.errors import BadInput, unknown
from hexside.server.calculator.forms import Form
from hexside.systems.calculating import AttackKind, Engagement, Pick, Role, UnitKind, filled

MOST_ANSWERS = 200

Word = Annotated[str, Field(max_length=60)]
Values = Annotated[dict[Word, StrictBool | StrictInt | Word], Field(max_length=20)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Listed(Message):
    type: Word
    values: Values = {}


class Rolled(Message):
    purpose: Word
    faces: list[Annotated[int, Field(ge=1, le=20)]] = Field(min_length=1, max_length=4)


class Question(Message):
    attack: Word
    attacker: Word
    defender: Word
    firers: list[Listed] = Field(max_length=12)
    targets: list[Listed] = Field(min_length=1, max_length=12)
    values: Values = {}
    rules: list[Word] = Field(default=[], max_length=12)
    rolls: list[Rolled] = Field(default=[], max_length=MOST_ANSWERS)
    choices: list[Word] = Field(default=[], max_length=MOST_ANSWERS)


def engagement_of(question: Question, form: Form) -> Engagement:
    """Nothing gets past that the form does not offer."""
    if question.attack not in form.attacks:
        raise BadInput(unknown("attack", question.attack, form.attacks))
    for army in (question.attacker, question.defender):
        if army not in form.armies:
            raise BadInput(unknown("army", army, form.armies))
    if question.attacker == question.defender:
        raise BadInput("the attacker and the defender must be of different armies")
    kind, numbers = form.attacks[question.attack], Counter[str]()
    if kind.firers.most and not question.firers:
        raise BadInput(f"{kind.firers.title}: list one at least")
    attacker, defender = form.armies[question.attacker], form.armies[question.defender]
    # The rules say why a unit cannot attack. Anything else can do only what it is offered for.
    firers = [unit for unit in attacker.units if unit.face is None or kind.id in unit.attacks]
    targets = [unit for unit in defender.units if kind.id in unit.suffers]
    return Engagement(
        kind.id,
        question.attacker,
        question.defender,
        _picks(question.firers, kind.firers, attacker.name, firers, numbers),
        _picks(question.targets, kind.targets, defender.name, targets, numbers),
        filled(kind.entries, question.values),
        _rules(question.rules, kind, form),
    )


def _picks(
    listed: list[Listed], role: Role, army: str, units: list[UnitKind], numbers: Counter[str]
) -> list[Pick]:
    if len(listed) > role.most:
        raise BadInput(f"{role.title}: the calculator takes {role.most} at most")
    kinds = {kind.id: kind for kind in units}
    picks = []
    for each in listed:
        if each.type not in kinds:
            raise BadInput(f"{role.title}: {unknown(f'{army} unit', each.type, kinds)}")
        entries = [entry for entry in role.entries if entry.id in kinds[each.type].entries]
        stem = kinds[each.type].stem or each.type
        numbers[stem] += 1
        picks.append(Pick(f"{stem}-{numbers[stem]}", each.type, filled(entries, each.values)))
    return picks


def _rules(ticked: list[str], kind: AttackKind, form: Form) -> list[str]:
    for id_ in ticked:
        if id_ not in kind.switches:
            raise BadInput(unknown(f"switch for {kind.title.lower()}", id_, kind.switches))
    needed = [need for card in form.cards if card["id"] in ticked for need in card["needs"]]
    return sorted({*ticked, *needed})
