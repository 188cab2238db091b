"""PL 8 and 9: who sees whom, with smoke and gullies, and the markers of those who have fired."""

from typing import Final

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.events import listed
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE, ON_MAP, Piece, among
from hexside.systems.panzer_leader.rules.sight import GROUND
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, UNIT

NO_SIGHT: Final = Refusal("has no line of sight", "PL 8.4")
SMOKE: Final = Refusal("cannot see through the smoke", "PL 20.3")
GULLY: Final = Refusal("cannot see into or out of a gully, but from next to it or from a height", "PL 22.8")
STREAM: Final = Refusal("can attack a stream hex only from next to it or from a height", "PL 6.3")


def concealed(game: Battle, hex_: int) -> bool:
    return game.ground.cover[hex_] or (bool(game.smoke) and hex_ in game.smoke)


def smoke_between(game: Battle, a: int, b: int) -> bool:
    for hex_ in game.smoke:
        if game.ground.sight.touches(a, b, hex_):
            return True
    return False


def blindness(game: Battle, a: int, b: int) -> Refusal | None:
    """Why two hexes do not see each other."""
    if game.grid.distance(a, b) <= 1:
        return None  # PL 8.2
    ground = game.ground
    if not ground.sight.clear(a, b):
        return NO_SIGHT
    if game.blitz and ground.levels[a] == GROUND and ground.levels[b] == GROUND:
        return GULLY if game.in_stream(a) or game.in_stream(b) else None
    return SMOKE if game.smoke and smoke_between(game, a, b) else None


def sees(game: Battle, a: int, b: int) -> bool:
    return blindness(game, a, b) is None


def _sunken(game: Battle, source: int, hex_: int) -> bool:
    return (
        game.in_stream(hex_) and game.ground.levels[source] == GROUND and game.grid.distance(source, hex_) > 1
    )


def no_line_of_fire(game: Battle, source: int, hex_: int) -> Refusal | None:
    return blindness(game, source, hex_) or (STREAM if _sunken(game, source, hex_) else None)


def has_line_of_fire(game: Battle, source: int, hex_: int) -> bool:
    """The cheaper test comes first where no reason is wanted."""
    return not _sunken(game, source, hex_) and sees(game, source, hex_)


def can_spot(game: Battle, piece: Piece) -> bool:
    """PL 7.5, 9.5 and 22.12, for units on land."""
    if piece.status != ON_MAP or piece.kind.sort != UNIT or piece.dispersed or piece.carrier != NOBODY:
        return False
    return game.blitz or not piece.kind.soft_transport


def neighbours(game: Battle, side: int, hex_: int) -> list[Piece]:
    """PL 9.2: the side's spotters next to a hex, or in it."""
    found: list[Piece] = []
    for there in game.ground.vicinity[hex_]:
        for index in game.stacks.get(there, NO_ONE):
            piece = game.pieces[index]
            if piece.side == side and can_spot(game, piece):
                found.append(piece)
    return found


def marked(game: Battle, piece: Piece, from_the_air: bool = False) -> bool:
    """Whether it has a marker that serves ground units or, if so asked, fighter-bombers (PL 17.4)."""
    for index in piece.witnesses:
        kind = game.pieces[index].kind
        if kind.sort == UNIT or (from_the_air and bool(kind.loads)):
            return True
    return False


def spotted(game: Battle, piece: Piece, from_the_air: bool = False) -> bool:
    """PL 9.1 and 9.6, for a unit or a fortification."""
    hex_ = piece.hex
    if not concealed(game, hex_) or neighbours(game, 1 - piece.side, hex_):
        return True
    if game.ground.town[hex_]:
        shown = [unit for unit in game.at(hex_) if unit.side == piece.side]
    elif piece.kind.sort != UNIT:
        shown = game.garrison(hex_)
    else:
        shown = [game.pieces[piece.carrier] if piece.aboard else piece]
    return any(marked(game, unit, from_the_air) for unit in shown)


def _witnesses(game: Battle, witness: Piece, hex_: int) -> bool:
    if witness.kind.sort != AIRCRAFT:
        return can_spot(game, witness) and sees(game, witness.hex, hex_)
    if witness.status != ON_MAP or game.grid.distance(witness.hex, hex_) > game.charts.figures["air_cover"]:
        return False
    return not smoke_between(game, witness.hex, hex_)  # PL 17.3


def expose(game: Battle, firers: list[Piece]) -> None:
    """PL 9.3, once their attack is resolved. In PanzerBlitz firing reveals nobody (PL 22.12)."""
    shown: list[Piece] = []
    for firer in [] if game.blitz else firers:
        if firer.status == ON_MAP and firer.kind.sort == UNIT and concealed(game, firer.hex):
            enemies = game.army(1 - firer.side) + game.planes(1 - firer.side)
            before = bool(firer.witnesses)
            game.mark(firer, [enemy.index for enemy in enemies if _witnesses(game, enemy, firer.hex)])
            shown += [firer] if firer.witnesses and not before else []
    if shown:
        names = listed([game.named(shown[0]), *[firer.name for firer in shown[1:]]])
        text = f"{names} {'give themselves' if shown[1:] else 'gives itself'} away."
        game.tell("spotted", shown[0].side, text, "PL 9.3", {"pieces": [firer.id for firer in shown]})


def review_markers(game: Battle) -> None:
    """PL 9.4: strike off all who no longer witness."""
    for piece in game.pieces:
        if piece.witnesses:
            piece.witnesses = [w.index for w in game.each(piece.witnesses) if _witnesses(game, w, piece.hex)]


def review_witness(game: Battle, witness: Piece) -> None:
    """The same for one piece, when nothing but that piece has changed."""
    for index in witness.witnessed:
        piece = game.pieces[index]
        if among(witness.index, piece.witnesses) and not _witnesses(game, witness, piece.hex):
            piece.witnesses = [other for other in piece.witnesses if other != witness.index]
