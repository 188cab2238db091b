"""The states that an umpire can set a piece to. A carrier and its passenger share most of them."""

from hexside.engine.decisions import Refusal
from hexside.systems.amendments import ALREADY, State
from hexside.systems.panzer_leader.options.chit_pull import ChitPull
from hexside.systems.panzer_leader.options.companies import roster
from hexside.systems.panzer_leader.rules import losses, movement, moving, spotting, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE, Piece
from hexside.systems.panzer_leader.rules.units import UNIT

NO_UNIT = Refusal("is not a unit on the ground", "")
NO_MARKERS = Refusal("takes no Spotted marker in PanzerBlitz", "PL 22.12")
IN_THE_OPEN = Refusal("is in open ground, where it needs no Spotted marker", "PL 9.1")
UNSEEN = Refusal("is seen by no enemy that could keep it spotted", "PL 9.4")
NO_DICE = Refusal("can be routed only under Company Dice", roster.ID)


def _unless(holds: bool) -> Refusal | None:
    return ALREADY if holds else None


def _unit_unless(piece: Piece, holds: bool) -> Refusal | None:
    return _unless(holds) if piece.kind.sort == UNIT else NO_UNIT


def _pair(game: Battle, piece: Piece) -> list[Piece]:
    return losses.with_load(game, game.pieces[piece.carrier] if piece.aboard else piece)


def disperse(game: Battle, piece: Piece) -> None:
    for unit in _pair(game, piece):
        unit.dispersed = True
        spotting.review_witness(game, unit)
        game.cancel_orders(unit)
        game.plots = [plot.without(unit.index) for plot in game.plots]  # PL 11.5


def _recover(game: Battle, piece: Piece) -> None:
    for unit in _pair(game, piece):
        unit.dispersed = False
    if piece.inside and not any(unit.dispersed for unit in game.garrison(piece.hex)):
        game.pieces[game.forts[piece.hex]].dispersed = False


def _fire(game: Battle, piece: Piece) -> None:
    piece.fired = True


def _move(game: Battle, piece: Piece) -> None:
    piece.moved = True


def _spend(game: Battle, piece: Piece) -> None:
    piece.fired = piece.moved = True


def _is_fresh(game: Battle, piece: Piece) -> bool:
    spent = piece.fired or piece.fired_flak or piece.moved or piece.carried or piece.withheld
    return not spent and piece.id not in game.slots.get(ChitPull.id, {})


def refresh(game: Battle, piece: Piece) -> None:
    dispersed = piece.dispersed
    piece.turn_face_up()
    piece.dispersed = dispersed
    game.slots.get(ChitPull.id, {}).pop(piece.id, None)


def _onlookers(game: Battle, piece: Piece) -> list[int]:
    enemies = [enemy for enemy in game.army(1 - piece.side) if spotting.can_spot(game, enemy)]
    return [enemy.index for enemy in enemies if spotting.sees(game, enemy.hex, piece.hex)]


def _spot_refusal(game: Battle, piece: Piece) -> Refusal | None:
    if game.blitz or piece.aboard:
        return NO_MARKERS if game.blitz else movement.ABOARD
    if not spotting.concealed(game, piece.hex):
        return IN_THE_OPEN
    return _unit_unless(piece, bool(piece.witnesses)) or (None if _onlookers(game, piece) else UNSEEN)


def _unspot(game: Battle, piece: Piece) -> None:
    piece.witnesses = NO_ONE


def _shelter_refusal(game: Battle, piece: Piece, going_in: bool) -> Refusal | None:
    refusal = _unit_unless(piece, piece.inside == going_in)
    if refusal is not None or piece.aboard:
        return refusal or movement.ABOARD
    if not going_in:
        if game.outside(piece.hex, 1 - piece.side):
            return movement.BESIEGED
        return None if stacking.has_room(game, piece, piece.hex) else stacking.FULL
    if piece.hex not in game.forts or game.occupies(1 - piece.side, piece.hex):
        return moving.NO_FORT
    return None if stacking.has_room_inside(game, piece, piece.hex) else stacking.FORT_FULL


def _rout_refusal(game: Battle, piece: Piece, routed: bool) -> Refusal | None:
    if roster.ID not in game.hooks.by_id:
        return NO_DICE
    return _unit_unless(piece, roster.routed(game, piece) == routed)


def _rout(game: Battle, piece: Piece) -> None:
    team = roster.team_of(game, piece)
    team.note(roster.ROUTED, True)
    for member in team.members():
        game.cancel_orders(member)


STATES: tuple[State[Battle, Piece], ...] = (
    State("good order", "is in good order", lambda _, p: _unit_unless(p, not p.dispersed), _recover),
    State("dispersed", "is dispersed", lambda _, p: _unit_unless(p, p.dispersed), disperse),
    State("fired", "has fired", lambda _, p: _unless(p.fired), _fire),
    State("moved", "has moved", lambda _, p: _unless(p.moved), _move),
    State("acted", "has fired and moved", lambda _, p: _unless(p.fired and p.moved), _spend),
    State("not acted", "has neither fired nor moved", lambda game, p: _unless(_is_fresh(game, p)), refresh),
    State("spotted", "has a Spotted marker", _spot_refusal, lambda g, p: g.mark(p, _onlookers(g, p))),
    State("not spotted", "loses its Spotted marker", lambda _, p: _unless(not p.witnesses), _unspot),
    State(
        "inside",
        "is inside the fortification",
        lambda game, p: _shelter_refusal(game, p, True),
        lambda game, p: moving.shelter(game, p, True),
    ),
    State(
        "outside",
        "is outside the fortification",
        lambda game, p: _shelter_refusal(game, p, False),
        lambda game, p: moving.shelter(game, p, False),
    ),
    State("routed", "is routed, with any company it has", lambda g, p: _rout_refusal(g, p, True), _rout),
    State(
        "not routed",
        "rallies, with any company it has",
        lambda game, p: _rout_refusal(game, p, False),
        lambda game, p: roster.team_of(game, p).note(roster.ROUTED, False),
    ),
)
