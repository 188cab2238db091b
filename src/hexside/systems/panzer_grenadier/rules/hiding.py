"""16.6: hidden pieces, which appear when they move, fire or are spotted."""

from typing import Final

from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.spotting import unseen

_IN_THE_OPEN: Final = 3
_IN_COVER: Final = 1


def hide(game: Battle, piece: Piece) -> None:
    piece.hidden = True
    game.hiders = sorted({*game.hiders, piece.index})


def appear(game: Battle, piece: Piece, how: str) -> None:
    """`how` reads on from the piece's name. A piece that is not hidden stays as it is."""
    if not piece.hidden:
        return
    piece.hidden = False
    game.hiders = [index for index in game.hiders if index != piece.index]
    if game.march is not None and game.march.party and game.pieces[game.march.party[0]].side != piece.side:
        game.surprises += 1
    where = game.place_name(piece.hex)
    text = f"{game.named(piece)}, hidden in {where}, {how}."
    game.tell("appear", piece.side, text, "16.6", {"pieces": [piece.id], "hex": where})
    game.update_control(piece.hex)


def finds(game: Battle, searcher: int, lair: int) -> bool:
    within = _IN_COVER if game.ground.seen_within[lair] else _IN_THE_OPEN
    return game.grid.distance(searcher, lair) <= within and unseen(game, searcher, lair, False) is None


def search_from(game: Battle, side: int, hex_: int) -> None:
    """A piece of the side is in the hex, and finds the hidden enemies that it can."""
    for piece in game.each(game.hiders):
        if piece.side != side and piece.hex >= 0 and finds(game, hex_, piece.hex):
            appear(game, piece, "is spotted")


def search_everywhere(game: Battle) -> None:
    """After the set-up, and whenever daybreak or drifting smoke may have opened a view."""
    if game.hiders:
        for piece in game.army(0) + game.army(1):
            search_from(game, piece.side, piece.hex)
