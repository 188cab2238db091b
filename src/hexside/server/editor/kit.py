"""What the editor's page works with: the form, each nation's counters, the inks, and the map as printed."""

from dataclasses import asdict
from functools import lru_cache

from hexside import catalog, drawing
from hexside.board.map import Map
from hexside.drawing import swatches
from hexside.drawing.svg import document
from hexside.engine.errors import BadInput
from hexside.files.documents import Document
from hexside.files.maps import draft_map
from hexside.files.problems import Problems
from hexside.server.showing import map_sheet
from hexside.systems.drafting import Arsenal, Inks
from hexside.workshop.editing.form import form_of


def kit(box: catalog.Box) -> Document:
    system = box.system
    offered = [rule for rule in box.own_rules if system.id in rule.switch.systems]
    plugins = [catalog.own_card(rule) for rule in offered if isinstance(rule, catalog.PluginRule)]
    return {
        "system": system.title,
        "counter": drawing.COUNTER,
        "flag": drawing.flag_svg(None),
        "form": form_of(system.id).view(),
        "nations": list(map(_nation, system.drafter.arsenals(box.documents["units"]))),
        "inks": _inks(system.drafter.inks, list(box.documents["charts"]["terrain"])),
        "switches": [card for card in catalog.switch_cards() if system.id in card["systems"]] + plugins,
        "house_rules": [
            {"title": rule.switch.title, "summary": rule.switch.summary, "definition": rule.definition}
            for rule in offered
            if isinstance(rule, catalog.WrittenRule)
        ],
    }


def _nation(arsenal: Arsenal) -> Document:
    nation = asdict(arsenal)
    for stock in nation["stock"]:
        stock["art"] = drawing.counter_svg(stock.pop("face"))
    return nation | {"choices": {source: list(each.items()) for source, each in arsenal.choices.items()}}


def _inks(inks: Inks, terrains: list[str]) -> list[Document]:
    """One without an id is a rubber."""
    offered = {
        "terrain": {name: name.replace("-", " ").capitalize() for name in ("clear", *terrains)},
        "levels": inks.levels,
        "features": {**inks.features, "": "Rub out"} if inks.features else {},
        "roads": {"road": "Road", "": "Rub out roads"},
        "rivers": {**inks.rivers, "": "Rub out rivers"},
        "hexsides": {**inks.hexsides, "": "Rub out"} if inks.hexsides else {},
    }
    return [
        {"key": key, "id": id_, "name": name, "art": _art(key, id_, bool(inks.hexsides)) if id_ else ""}
        for key, names in offered.items()
        for id_, name in names.items()
    ]


@lru_cache(maxsize=256)
def _art(key: str, id_: str, terraced: bool) -> str:
    if key == "hexsides":
        drawn = swatches.hexside_swatch(id_)
    elif key == "levels":
        drawn = swatches.swatch(level=int(id_), terraced=terraced)
    elif key == "features":
        drawn = swatches.swatch(river="gully", ford=True) if id_ == "ford" else swatches.plateau_swatch()
    else:
        ground, river = (id_ if key == "terrain" else "clear"), (id_ if key == "rivers" else "")
        drawn = swatches.swatch(ground, river=river, road=id_ in ("road", "town"))
    return document(68, 68, id_, drawn, corner=-34 - 34j)


def drafted_map(map_: object) -> Map:
    """As far as it can be read."""
    problems = Problems()
    drafted = draft_map(map_, "map", problems)
    if drafted is None:
        raise BadInput("\n".join(problems.lines))
    drafted.places = [place for place in drafted.places if place.hexes]
    return drafted


def proof(map_: Map, box: catalog.Box) -> Document:
    """The painted ground. The page lays the pictures over it."""
    pictured, map_.pictures = bool(map_.pictures), []
    names = map_.grid.names
    return {
        "sheet": map_sheet.__wrapped__(box.system.drafter.as_played(map_, box.documents["charts"])),
        "ground": dict(zip(names, zip(map_.terrain, map_.levels, strict=True), strict=True)),
        "places": [place.name for place in map_.places],
        "pictured": pictured,
    }
