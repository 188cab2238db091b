"""16.2: digging in."""

from typing import Final

from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece

CANNOT_DIG: Final = Refusal(
    "cannot dig in: leaders, cavalry, passengers and unarmed transports do not", "16.2"
)
BROKEN: Final = Refusal("is demoralized, and cannot dig in", "16.2")
DUG_IN: Final = Refusal("is dug in already", "16.2")
HARD_GROUND: Final = Refusal("is in a town, a swamp or a river, where nobody digs in", "16.2")
ENTRENCHMENT: Final = Refusal("is in an entrenchment, where nobody digs in", "16.2")
UNDER_ASSAULT: Final = Refusal("is in an assault hex, and cannot dig in", "12.5")


def refusal(game: Battle, piece: Piece) -> Refusal | None:
    if (
        not (piece.kind.combat or piece.kind.headquarters)
        or piece.aboard
        or piece.kind.cavalry
        or piece.hex < 0
    ):
        return CANNOT_DIG
    if piece.state == DEMORALIZED:
        return BROKEN
    if piece.dug_in:
        return DUG_IN
    if not game.ground.diggable(piece.hex):
        return HARD_GROUND
    if piece.hex in game.entrenchments:
        return ENTRENCHMENT
    return UNDER_ASSAULT if game.is_assault_hex(piece.hex) else None


def dig(game: Battle, piece: Piece) -> None:
    piece.dug_in = piece.dug_on > 0 and piece.dug_on == game.turn - 1
    piece.dug_on = 0 if piece.dug_in else game.turn
    where = game.place_name(piece.hex)
    text = f"{game.named(piece)} {'is dug in' if piece.dug_in else 'starts to dig in'} at {where}."
    data = {"hex": where, "states": {piece.id: "dug in" if piece.dug_in else "digging"}}
    game.tell("dig", piece.side, text, "16.2", data, secret=piece.hidden)
