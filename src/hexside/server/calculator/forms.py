"""Each system's form, made from its unit list and charts."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, Protocol, cast

from hexside import catalog, drawing
from hexside.catalog import Furnish
from hexside.catalog.provenance import Provenance, provenance_of
from hexside.engine.errors import unknown
from hexside.engine.views import Face
from hexside.files.documents import Document
from hexside.referee.calculation import Staging
from hexside.server.errors import NotFound
from hexside.systems.calculating import Army, AttackKind, Calculator
from hexside.systems.clauses import ALLOWANCE, MORALE_CHECK, SHOT
from hexside.systems.printing import Printer

_ABREAST = 12  # a case's map is at least so wide and deep


class Helpful(Protocol):
    """An umpire who also serves a game on cardboard."""

    @property
    def calculator(self) -> Calculator: ...

    @property
    def printer(self) -> Printer: ...


def umpire_of(system: str) -> Helpful:
    if system not in catalog.SYSTEMS:
        raise NotFound(unknown("game system", system, catalog.SYSTEMS))
    return cast("Helpful", catalog.SYSTEMS[system].umpire)


@dataclass(frozen=True, eq=False)
class Form:
    system: str
    units: Document
    charts: Document
    whose: Provenance
    armies: dict[str, Army]
    attacks: dict[str, AttackKind]
    own: tuple[catalog.OwnRule, ...]

    @property
    def cards(self) -> list[dict[str, Any]]:
        return [*catalog.switch_cards(), *map(catalog.own_card, self.own)]

    def furnish(self, box: catalog.Box) -> catalog.Box:
        return catalog.with_figures(box, {"units": self.units, "charts": self.charts}).with_own(self.own)


def form_of(system: str, furnish: Furnish = catalog.open_box) -> Form:
    """With our figures, unless `furnish` puts others in a box. The box's house rules are offered too."""
    umpire_of(system)
    box = furnish(catalog.bare_box(system))
    own = tuple(rule for rule in box.own_rules if system in rule.switch.systems and _bears_on_attacks(rule))
    return _form(system, json.dumps([box.documents, box.sources], default=str), own)


def _bears_on_attacks(rule: catalog.OwnRule) -> bool:
    """One that harms on a move or at the turn's start would spoil the position made for the attack."""
    if isinstance(rule, catalog.PluginRule):
        return True
    clauses = [clause for clause in rule.definition["clauses"] if clause["then"] != ALLOWANCE]
    return bool(clauses) and all(clause["when"] in (SHOT, MORALE_CHECK) for clause in clauses)


@lru_cache(maxsize=12)
def _form(system: str, packed: str, own: tuple[catalog.OwnRule, ...]) -> Form:
    box, calculator = catalog.Box(*json.loads(packed)), umpire_of(system).calculator
    units, charts = box.documents["units"], box.documents["charts"]
    for part, document in (("units", units), ("charts", charts)):  # so that a problem names its file
        box.system.summarize(document | {"kind": part}, box.sources[part])
    armies = {army.id: army for army in calculator.armies(units)}
    attacks = {
        kind.id: replace(kind, switches=(*kind.switches, *(rule.id for rule in own)))
        for kind in calculator.attacks(charts, units)
    }
    return Form(system, units, charts, provenance_of(box), armies, attacks, own)


@lru_cache(maxsize=12)
def described(form: Form) -> dict[str, Any]:
    """All that the page needs to show the form."""
    offered = {id_ for kind in form.attacks.values() for id_ in kind.switches}
    return {
        "counter": drawing.COUNTER,
        "whose": {"own": form.whose.own, "text": form.whose.text},
        "attacks": [asdict(kind, dict_factory=_in_order) for kind in form.attacks.values()],
        "armies": [_army(form, army) for army in form.armies.values()],
        "switches": [
            {fact: card[fact] for fact in ("id", "title", "summary", "needs")}
            for card in form.cards
            if card["id"] in offered
        ],
    }


def _in_order(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Choices go as pairs, since a browser would sort an object's keys that look like numbers."""
    return {name: list(value.items()) if name == "choices" else value for name, value in fields}


def _army(form: Form, army: Army) -> dict[str, Any]:
    faces = _faces(form, army)
    units = []
    for kind in army.units:
        face = kind.face or faces[kind.id]
        if kind.group == "Leaders":  # the player gives his values
            face = {**face, "values": []}
        units.append(
            {fact: getattr(kind, fact) for fact in ("id", "group", "entries", "attacks", "suffers")}
            | {"name": face["name"], "figures": " ".join(value["text"] for value in face["values"])}
            | {"art": drawing.counter_svg({**face, "tag": "", "marks": []})}
        )
    return {"id": army.id, "name": army.name, "colour": army.colour, "units": units}


def _faces(form: Form, army: Army) -> dict[str, Face]:
    """By type. One of each is put on a map, where the table draws it."""
    types = [kind.id for kind in army.units if kind.face is None]
    faces = {}
    for first in range(0, len(types), _ABREAST * _ABREAST):
        paraded = dict(enumerate(types[first : first + _ABREAST * _ABREAST]))
        pieces = {
            f"unit-{n}": {"side": army.id, "type": id_, "hex": f"{n % _ABREAST + 1:02}{n // _ABREAST + 1:02}"}
            for n, id_ in paraded.items()
        }
        for piece in Staging({"system": form.system, "pieces": pieces}, form.furnish).pieces():
            faces[paraded[int(piece["id"].removeprefix("unit-"))]] = piece["face"]
    return faces
