"""What a side holds off the map: pieces to set up, reinforcements in their stacks, guns and aircraft."""

from hexside.board.grid import NO_HEX
from hexside.engine.views import Tray
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import stack_number


def piece_trays(game: Battle, side: int, ready: list[str], stacked: bool) -> list[Tray]:
    """With `stacked`, a waiting stack is picked up whole."""
    loose: Tray = {"title": "To deploy", "kind": "loose", "pieces": []}
    hidden: Tray = {"title": "To deploy, hidden from the enemy", "kind": "loose", "pieces": []}
    later: Tray = {"title": "Due later", "kind": "later", "pieces": []}
    stacks: dict[int, Tray] = {}
    own = game.each(game.situation.of_side[side])
    for piece in sorted(own, key=lambda p: (p.counter.group, stack_number(p.hex))):
        if piece.hex == NO_HEX and piece.id in ready:
            (hidden if game.situation.groups[piece.counter.group].hidden else loose)["pieces"].append(
                piece.id
            )
        elif piece.hex < NO_HEX and not any(other.id in ready for other in game.at(piece.hex, side)):
            later["pieces"] += [] if piece.counter.group in game.arrived else [piece.id]
        elif piece.hex < NO_HEX:
            title = f"{game.situation.groups[piece.counter.group].name}, stack {stack_number(piece.hex)}"
            empty: Tray = {"title": title, "kind": "stack" if stacked else "loose", "pieces": []}
            stacks.setdefault(piece.hex, empty)["pieces"].append(piece.id)
    # The column can wait until the map has been set up.
    trays = [loose, hidden] if loose["pieces"] or hidden["pieces"] else [*stacks.values(), later]
    return [tray for tray in trays if tray["pieces"]]


def support_trays(game: Battle, side: int) -> list[Tray]:
    force = game.force(side)
    support = [increment.id for increment in force.artillery]
    support += [s.id for s in force.support.sorties if s.id in game.aircraft and s.turn <= game.turn]
    return [{"title": "Off-board", "kind": "loose", "pieces": support}] if support else []
