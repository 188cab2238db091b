"""What a side may propose and when, and making a change without betraying a secret."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import IllegalAction
from hexside.systems import amendments, marking
from hexside.systems.amendments import Amendments, Change, PieceChoice
from hexside.systems.panzer_grenadier.amending import markers, states
from hexside.systems.panzer_grenadier.amending.changes import carry_out
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

_WHEN = "between activations, before a side has named its first piece"


def amend(game: Battle, side: int, text: str) -> None:
    picture = game.seen_by(side)
    if why := amendments.closed(picture, _WHEN):
        raise IllegalAction(why)
    change = amendments.parse(picture, text)
    carry_out(picture, side, change)  # so a refusal depends only on what the side knows
    game.events = []
    try:
        carry_out(game.clone(), side, change)
    except IllegalAction:
        _stumble(game, side, change)
    else:
        carry_out(game, side, change)
    amendments.ask_afresh(game)


def _stumble(game: Battle, side: int, change: Change) -> None:
    """16.6: hidden pieces are in the way. They appear, as they do before anyone can enter their hex."""
    hex_ = change.hex
    if hex_ == NO_HEX:
        hex_ = game.pieces[change.piece if change.carrier == NOBODY else change.carrier].hex
    text = f"a piece was to go to {game.place_name(hex_)}, but hidden ones are in the way, so it does not"
    amendments.announce(game, side, text, [], hex_)
    for piece in game.at(hex_, 1 - side):
        hiding.appear(game, piece, "is found")


def form(picture: Battle, side: int) -> Amendments:
    known = [piece for piece in picture.pieces if piece.side == side or not piece.hidden]
    return {
        "closed": amendments.closed(picture, _WHEN),
        "pieces": [_choice(picture, side, piece) for piece in known],
        "types": {
            id_: amendments.type_choices(
                (type_, f"Cavalry {kind.name}" if kind.cavalry_leader else kind.name)
                for type_, kind in sorted(depot.types.items(), key=lambda t: (":" in t[0], t[1].leader))
            )
            for id_, depot in zip(picture.scenario.side_ids, picture.situation.depots, strict=True)
        },
        "markers": marking.choices(markers.KINDS),
    }


def _choice(picture: Battle, side: int, piece: Piece) -> PieceChoice:
    possible = () if piece.hex < 0 else states.OPEN + states.SECRET if piece.side == side else states.OPEN
    return {
        "id": piece.id,
        "name": picture.named(piece),
        "side": picture.scenario.side_ids[piece.side],
        "hex": picture.place_name(piece.hex) if piece.hex >= 0 else "",
        "in_play": piece.hex != NO_HEX,
        "states": amendments.state_choices(possible, picture, piece),
    }
