"""What the player must not miss before he gives an order, read from the game before and after it."""

from hexside.board.grid import NO_HEX
from hexside.engine.events import listed
from hexside.systems.panzer_leader.display.labels import names
from hexside.systems.panzer_leader.rules import mines, plotting
from hexside.systems.panzer_leader.rules.barrage import Barrage
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ELIMINATED, WAITING, Piece, Plot
from hexside.systems.panzer_leader.rules.units import UNIT


def _key(plot: Plot) -> tuple[str, int, int]:
    return plot.gun.word, plot.hex, plot.due


def of_units(before: Battle, after: Battle, side: int) -> list[str]:
    found: dict[str, list[Piece]] = {}
    mine_odds = after.charts.figures["mine_odds"]
    for was, now in zip(before.pieces, after.pieces, strict=True):
        if now.side != side or now.kind.sort != UNIT:
            continue
        came = now.hex not in (was.hex, NO_HEX)
        where, lost = after.place_name(now.hex), now.status == ELIMINATED and was.status != ELIMINATED
        due = [plot.due for plot in after.plots if came and plot.hex == now.hex]
        dangers = {
            "Beware: {} would be lost for not entering the map now (PL 5.6).": lost and was.status == WAITING,
            "Beware: {} would be lost.": lost and was.status != WAITING,
            f"Beware: the mines in {where} will attack {{}} at {mine_odds}-1 (PL 15.1).": (
                came and now.hex in after.minefields and not mines.spared(now, now.hex)
            ),
            "Beware: {} would be dispersed in the crush on the beach (PL 18.5).": (
                now.dispersed and not was.dispersed
            ),
            f"Beware: {{}} would be under your own fire on turn {min(due, default=0)} (PL 11.6).": bool(due),
            "Beware: the work of {} would be lost (PL 16.1).": came and bool(was.task) and not now.task,
        }
        for text in [text for text, holds in dangers.items() if holds]:
            found.setdefault(text, []).append(now)
    return [text.format(names(pieces)) for text, pieces in found.items()]


def of_plots(before: Battle, after: Battle, meant: bool) -> list[str]:
    """Fire orders that are lost, unless that is `meant`, or that lose their observers."""
    fired = [s.procedure for s in after.skipped or [] if isinstance(s.procedure, Barrage)]
    kept = {_key(plot) for plot in [*after.plots, *(plot for fire in fired for plot in fire.plots)]}
    lost = [plot.gun.name for plot in before.plots if _key(plot) not in kept and not meant]
    found = [f"Beware: this cancels the fire order of {listed(lost)} (PL 11.4)."] if lost else []
    blind = _observed(before) & {plot.hex for plot in after.plots} - _observed(after)
    return found + [
        f"Beware: the fire on {after.place_name(hex_)} loses its observers, and may scatter (PL 11.5)."
        for hex_ in sorted(blind)
    ]


def _observed(game: Battle) -> set[int]:
    return {plot.hex for plot in game.plots if plotting.still_observed(game, plot)}


def of_friends(game: Battle, side: int, hex_: int, scatters: bool) -> list[str]:
    """Those whom indirect fire at the hex could hit."""
    under = [unit for unit in game.at(hex_) if unit.side == side]
    near = [unit for there in game.grid.neighbours[hex_] for unit in game.at(there) if unit.side == side]
    found = [f"Beware: the fire would hit your own {names(under)} (PL 11.6)."] if under else []
    if scatters and near:
        found.append(f"Beware: it may scatter onto your own {names(near)} (PL 11.5).")
    return found
