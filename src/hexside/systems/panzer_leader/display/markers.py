"""What lies in a hex and is no counter."""

from hexside.engine.decisions import NOBODY
from hexside.engine.events import listed
from hexside.engine.views import Marker
from hexside.systems.panzer_leader.rules.battle import UNDER_WATER, Battle


def markers(game: Battle) -> list[Marker]:
    found: list[Marker] = []

    def mark(hex_: int, kind: str, text: str, title: str, rule: str) -> None:
        found.append({"hex": game.place_name(hex_), "kind": kind, "text": text, "title": title, "rule": rule})

    for hex_, (side, turn) in sorted(game.smoke.items()):
        mark(hex_, "smoke", "", f"{game.side_name(side)} smoke, laid on turn {turn}", "PL 20.3")
    for hex_ in sorted(game.minefields):
        odds = game.charts.figures["mine_odds"]
        mark(hex_, "minefield", "", f"Minefield: a unit stops here, and is attacked at {odds}-1", "PL 15.1")
    for hex_ in sorted(game.blocks):
        mark(hex_, "block", "", "Block: entering takes a whole move", "PL 15.2")
    for hex_ in sorted(game.blown):
        mark(hex_, "blown", "", "The bridge is down", "PL 16.3")
    for hex_, index in sorted([*game.forts.items(), *game.pontoons.items()]):
        work = game.pieces[index]
        title = f"{game.named(work)}, defence {work.kind.defence}{', dispersed' * work.dispersed}"
        mark(
            hex_,
            work.kind.sort,
            str(work.kind.defence),
            title,
            "PL 15.3" if hex_ in game.forts else "PL 16.7",
        )
    for hex_, count in sorted(game.wrecks.items()):
        for _ in range(count):
            mark(hex_, "wreck", "", "Wreck: it counts for stacking, and bars an overrun", "PL 12.7")
    for hex_, shown in sorted(game.afloat.items()):
        if shown == UNDER_WATER:
            mark(hex_, "submerged", "", "A submerged tank, which cannot be fired on", "PL 21.5")
        elif shown < NOBODY:
            mark(hex_, "craft", "", "A unit at sea, face down until it is fired on or lands", "PL 18.2")
    for hex_, due in sorted({(plot.hex, plot.due) for plot in game.plots}):
        guns = [plot.gun for plot in game.plots if (plot.hex, plot.due) == (hex_, due)]
        title = f"Plotted in secret for turn {due}: {listed([gun.name for gun in guns])}"
        mark(hex_, "target", str(sum(gun.attack for gun in guns)), title, "PL 11.2")
    return found
