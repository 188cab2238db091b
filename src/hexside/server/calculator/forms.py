"""Each system's form, made from the library alone."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Protocol, cast

from hexside import catalog, drawing
from hexside.engine.errors import unknown
from hexside.engine.views import Face
from hexside.files.documents import Document
from hexside.referee.calculation import Staging
from hexside.server.errors import NotFound
from hexside.systems.calculating import Army, AttackKind, Calculator
from hexside.systems.printing import Printer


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


@dataclass(frozen=True)
class Form:
    units: Document
    charts: Document
    armies: dict[str, Army]
    attacks: dict[str, AttackKind]


@cache
def form_of(system: str) -> Form:
    calculator = umpire_of(system).calculator
    files = catalog.pack({"system": system, "map": {"columns": 1, "rows": 1}}, catalog.LIBRARY).documents
    units, charts = files["units"], files["charts"]
    armies, attacks = calculator.armies(units), calculator.attacks(charts, units)
    return Form(units, charts, {army.id: army for army in armies}, {kind.id: kind for kind in attacks})


@cache
def described(system: str) -> dict[str, Any]:
    """All that the page needs to show the form."""
    form = form_of(system)
    offered = {id_ for kind in form.attacks.values() for id_ in kind.switches}
    return {
        "counter": drawing.COUNTER,
        "attacks": [asdict(kind, dict_factory=_in_order) for kind in form.attacks.values()],
        "armies": [_army(system, army) for army in form.armies.values()],
        "switches": [
            {fact: card[fact] for fact in ("id", "title", "summary", "needs")}
            for card in catalog.switch_cards()
            if card["id"] in offered
        ],
    }


def _in_order(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Choices go as pairs, since a browser would sort an object's keys that look like numbers."""
    return {name: list(value.items()) if name == "choices" else value for name, value in fields}


def _army(system: str, army: Army) -> dict[str, Any]:
    faces = _faces(system, army)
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


def _faces(system: str, army: Army) -> dict[str, Face]:
    """By type. One of each is put on a map, where the table draws it."""
    types = [kind.id for kind in army.units if kind.face is None]
    pieces = {
        f"{id_}-1": {"side": army.id, "type": id_, "hex": f"{n % 12 + 1:02}{n // 12 + 1:02}"}
        for n, id_ in enumerate(types)
    }
    parade = Staging({"system": system, "pieces": pieces}).pieces()
    return {piece["id"].removesuffix("-1"): piece["face"] for piece in parade}
