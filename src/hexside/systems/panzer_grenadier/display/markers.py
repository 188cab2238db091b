"""Smoke, wrecks, entrenchments and minefields, as one side knows them."""

from hexside.engine.views import Marker
from hexside.systems.panzer_grenadier.rules.battle import UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.works import described


def markers(game: Battle) -> list[Marker]:
    found = [(hex_, "entrenchment", "", "An entrenchment", "16.4") for hex_ in sorted(game.entrenchments)]
    found += [(hex_, "minefield", *_minefield(game, hex_), "16.7") for hex_ in sorted(game.minefields)]
    for hex_ in game.wrecks:
        effect = "closes the bridge to vehicles" if game.scenario.map.is_bridge(hex_) else "blocks the street"
        found.append((hex_, "wreck", "", f"A wreck, which {effect}", "16.3"))
    for hex_, turn in sorted(game.smoke.items()):
        fate = "may clear" if turn == game.turn else "clears"
        found.append((hex_, "smoke", "", f"Smoke, which {fate} at the end of this turn", "16.1"))
    return [
        {"hex": game.place_name(hex_), "kind": kind, "text": text, "title": title, "rule": rule}
        for hex_, kind, text, title, rule in found
    ]


def _minefield(game: Battle, hex_: int) -> tuple[str, str]:
    strength = game.minefields[hex_]
    if strength == UNKNOWN:
        return "?", "A minefield or a dummy, face down"
    text, title = str(strength or "dummy"), described(strength).capitalize()
    return (f"({text})", f"{title}, face down") if hex_ in game.face_down else (text, title)
