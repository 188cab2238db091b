"""Fire from off the map, which the table selects as it does a counter."""

from hexside.engine.decisions import NOBODY
from hexside.engine.views import SupportView, Tray
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.units import Gun


def batteries(game: Battle, side: int) -> dict[str, Gun]:
    """By word, all that the side could fire or plot now, and those that have orders."""
    if side == NOBODY:
        return {}
    found = {plot.gun.word: plot.gun for plot in game.plots if plot.gun.piece == NOBODY}
    for switch in game.hooks.batteries:
        for due in range(game.turn, game.turn + switch.delay() + 1):
            found |= {gun.word: gun for gun in switch.batteries(game, side, due)}
    return found


def on_call(game: Battle, side: int) -> list[Gun]:
    """Those that the side's pending decision could use, the strongest first."""
    pending = game.pending
    if pending is None or not pending.actions:
        return []
    if pending.kind == steps.FIRE and game.duties:
        return [gun for switch in game.hooks.batteries for gun in switch.batteries(game, side, game.turn)]
    known = batteries(game, side)
    return [known[a.last_word] for a in pending.actions if a.verb == "plot" and a.last_word in known]


def support_views(game: Battle, side: int) -> list[SupportView]:
    return [
        {"id": g.word, "name": g.name[:1].upper() + g.name[1:], "ready": True} for g in on_call(game, side)
    ]


def trays(guns: list[Gun], in_full: bool) -> list[Tray]:
    """A switch may offer dozens of strengths, so until one is picked only its most and least are shown."""
    shown: list[Gun] = []
    for rule in dict.fromkeys(gun.rule for gun in guns):
        own = [gun for gun in guns if gun.rule == rule]
        shown += own if in_full or len(own) < 3 else [own[0], own[-1]]
    return [{"title": "Off the map", "kind": "loose", "pieces": [gun.word for gun in shown]}] if shown else []
