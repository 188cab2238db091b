"""What a side may propose and when, and making a change without betraying a secret."""

from hexside.engine.errors import IllegalAction
from hexside.systems import amendments, marking
from hexside.systems.amendments import Amendments, PieceChoice
from hexside.systems.panzer_leader.amending.changes import carry_out, in_play, unnameable
from hexside.systems.panzer_leader.amending.markers import KINDS
from hexside.systems.panzer_leader.amending.states import STATES
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.steps import BARRAGE, PLOTTING

_WHEN = "between the moves or attacks of a step, with no overrun or series of attacks unfinished"


def _closed(picture: Battle, side: int) -> str:
    # Or a side could learn from the answer whether the enemy is writing an order, or has one.
    if picture.step in (PLOTTING, BARRAGE) and side != picture.acting:
        return "indirect fire is secret, so wait until the other side has plotted and fired it"
    return amendments.closed(picture, _WHEN)


def amend(game: Battle, side: int, text: str) -> None:
    picture = game.seen_by(side)
    if why := _closed(picture, side):
        raise IllegalAction(why)
    change = amendments.parse(picture, text)
    carry_out(picture, side, change)  # no secret is on land, so what the picture allows the game does
    game.events = []
    carry_out(game, side, change)
    amendments.ask_afresh(game)


def form(picture: Battle, side: int) -> Amendments:
    return {
        "closed": _closed(picture, side),
        "pieces": [_choice(picture, p) for p in picture.pieces if unnameable(picture, side, p) is None],
        "types": {
            id_: amendments.type_choices((type_, kind.name) for type_, (kind, _) in depot.items())
            for id_, depot in zip(picture.scenario.side_ids, picture.situation.depots, strict=True)
        },
        "markers": marking.choices(KINDS),
    }


def _choice(picture: Battle, piece: Piece) -> PieceChoice:
    on_map = piece.status == ON_MAP
    return {
        "id": piece.id,
        "name": picture.named(piece),
        "side": picture.scenario.side_ids[piece.side],
        "hex": picture.place_name(piece.hex) if on_map else "",
        "in_play": in_play(piece),
        "states": amendments.state_choices(STATES, picture, piece) if on_map else [],
    }
