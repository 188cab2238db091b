"""16.3: wrecks in towns and on bridges."""

from typing import Final

from hexside.engine.decisions import Action, Refusal
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece

CLOSED: Final = Refusal("cannot use a bridge that a wreck closes", "16.3")
UNFIT: Final = Refusal("cannot clear a wreck: that takes an AFV at full strength and in good order", "16.3")
NONE_NEAR: Final = Refusal("can clear only a wreck in its own hex or next to it", "16.3")


def leave(game: Battle, piece: Piece) -> None:
    """The piece is being eliminated."""
    hex_ = piece.hex
    if piece.kind.afv and hex_ >= 0 and (game.ground.is_town(hex_) or game.scenario.map.is_bridge(hex_)):
        game.wrecks = sorted([*game.wrecks, hex_])
        where = game.place_name(hex_)
        game.tell(
            "wreck", piece.side, f"{game.named(piece)} leaves a wreck in {where}.", "16.3", {"hex": where}
        )


def hinders(game: Battle, piece: Piece, hex_: int) -> bool:
    """Whether the piece must take the hex as if it had no road."""
    return piece.kind.vehicle and hex_ in game.wrecks


def refusal(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    if not piece.kind.afv or not piece.full or piece.state != GOOD_ORDER:
        return UNFIT
    near = piece.hex >= 0 and hex_ in game.wrecks and game.grid.distance(piece.hex, hex_) <= 1
    return None if near else NONE_NEAR


def clearings(game: Battle, piece: Piece) -> list[Action]:
    return [game.hex_action("clear", h) for h in sorted(set(game.wrecks)) if refusal(game, piece, h) is None]


def clear(game: Battle, piece: Piece, hex_: int) -> None:
    hiding.appear(game, piece, "sets to work")
    at = game.wrecks.index(hex_)
    game.wrecks = game.wrecks[:at] + game.wrecks[at + 1 :]
    piece.dug_on = 0
    where = game.place_name(hex_)
    game.tell(
        "clear", piece.side, f"{game.named(piece)} clears a wreck from {where}.", "16.3", {"hex": where}
    )
