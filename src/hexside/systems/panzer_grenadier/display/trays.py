"""What a side holds off the map: pieces to set up, reinforcements in their stacks, and artillery."""

from hexside.board.grid import NO_HEX
from hexside.engine.views import Tray
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import stack_number


def piece_trays(game: Battle, side: int, ready: list[str], stacked: bool) -> list[Tray]:
    """With `stacked`, a waiting stack is picked up whole."""
    loose: Tray = {"title": "To deploy", "kind": "loose", "pieces": []}
    later: Tray = {"title": "Due later", "kind": "later", "pieces": []}
    stacks: dict[int, Tray] = {}
    own = game.each(game.situation.of_side[side])
    for piece in sorted(own, key=lambda p: (p.counter.group, stack_number(p.hex))):
        if piece.hex == NO_HEX and piece.id in ready:
            loose["pieces"].append(piece.id)
        elif piece.hex < NO_HEX and not any(other.id in ready for other in game.at(piece.hex, side)):
            later["pieces"].append(piece.id)
        elif piece.hex < NO_HEX:
            title = f"{game.situation.groups[piece.counter.group].name} {stack_number(piece.hex)}"
            empty: Tray = {"title": title, "kind": "stack" if stacked else "loose", "pieces": []}
            stacks.setdefault(piece.hex, empty)["pieces"].append(piece.id)
    # The column can wait until the map has been set up.
    trays = [loose] if loose["pieces"] else [*stacks.values(), later]
    return [tray for tray in trays if tray["pieces"]]


def artillery_trays(game: Battle, side: int) -> list[Tray]:
    increments = [increment.id for increment in game.force(side).artillery]
    return [{"title": "Off-board", "kind": "loose", "pieces": increments}] if increments else []
