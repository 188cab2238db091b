"""A scenario's set-up card: all that it takes to lay the game out on a table."""

from collections import Counter
from typing import Any

from hexside import catalog, drawing
from hexside.catalog.provenance import provenance_of
from hexside.engine.reminders import reminders_in_words
from hexside.engine.switches import Switch
from hexside.engine.victory import verdicts_in_words
from hexside.engine.views import PieceView
from hexside.server.calculator.forms import umpire_of
from hexside.server.calculator.zones import INKS, Zone, in_figures, zoned_map
from hexside.systems.printing import Detachment, Muster

_MOST_STARS = 30  # a larger objective is only written out


def set_up_card(box: catalog.Box) -> dict[str, Any]:
    """What the template of that name shows. The scenario's own switches are on."""
    switches = box.switches([], {})
    game = box.blueprint(switches).start(switches)
    scenario, printer = game.scenario, umpire_of(box.system.id).printer
    musters = [printer.muster(game, side) for side in (0, 1)]
    zones: list[Zone] = []
    forces = []
    for number, (side, muster) in enumerate(zip(scenario.sides, musters, strict=True)):
        pieces = {piece["id"]: piece for piece in box.system.display(game, number).view()["pieces"]}
        detachments = [
            {
                "name": each.name,
                "terms": each.terms,
                "hexes": in_figures(game.grid, each.hexes),
                "letter": _letter(zones, number, each),
                "counters": _counters(muster, {n: pieces[scenario.piece_ids[n]] for n in each.pieces}),
            }
            for each in muster.detachments
        ]
        forces.append({"side": side, "ink": INKS[number], "facts": muster.facts, "detachments": detachments})
    places = [(o.text, in_figures(game.grid, o.hexes)) for o in scenario.objectives if o.hexes]
    starred = sorted({hex_ for o in scenario.objectives if len(o.hexes) <= _MOST_STARS for hex_ in o.hexes})
    width, height = drawing.map_size(scenario.map)
    return {
        "scenario": scenario,
        "system_title": box.system.title,
        "conditions": printer.conditions(game),
        "switches": [(switch, _settings(switch)) for switch in switches],
        "forces": forces,
        "verdicts": verdicts_in_words(scenario),
        "reminders": reminders_in_words(scenario),
        "whose_figures": provenance_of(box).text,
        "places": places,
        "map": zoned_map(scenario.map, zones, starred),
        "wide": width > height * 1.15,
        "counter_size": drawing.COUNTER,
    }


def _settings(switch: Switch[Any]) -> list[str]:
    words = {"True": "yes", "False": "no"}
    values = [(p.summary, str(switch.settings[p.name])) for p in switch.parameters]
    return [f"{summary}: {words.get(value, value)}." for summary, value in values]


def _letter(zones: list[Zone], side: int, detachment: Detachment) -> str:
    """That of its zone, which is added to `zones` if it is new. What a side only holds is not drawn."""
    hexes = sorted(detachment.hexes)
    if not hexes or not detachment.drawn:
        return ""
    for zone in zones:
        if (zone.side, zone.hexes) == (side, hexes):
            return zone.letter
    lap, place = divmod(len(zones), 26)
    zones.append(Zone(f"{chr(ord('A') + place)}{lap or ''}", side, hexes))
    return zones[-1].letter


def _counters(muster: Muster, pieces: dict[int, PieceView]) -> list[dict[str, Any]]:
    """Like counters once, with their number."""
    tally = Counter[tuple[str, str, str]]()
    for index, piece in pieces.items():
        face, by_lot = piece["face"].copy(), index in muster.by_lot
        face.pop("die", None)
        face.pop("facing", None)
        art = drawing.counter_svg(
            {**face, "tag": "", "marks": [], "values": [] if by_lot else face["values"]}
        )
        tally[art, face["name"], "drawn by lot" if by_lot else muster.remarks.get(index, "")] += 1
    return [
        {"art": art, "name": name, "remark": remark, "count": n} for (art, name, remark), n in tally.items()
    ]
