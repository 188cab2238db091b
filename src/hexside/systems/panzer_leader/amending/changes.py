"""Moving, setting, adding and removing a piece. A refusal may leave the game half changed: try on a copy."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import IllegalAction
from hexside.systems import amendments
from hexside.systems.amendments import Change, announce, refuse
from hexside.systems.changing import THERE_ALREADY, Handling, tell_moved, tell_taken_off
from hexside.systems.panzer_leader.amending import markers, states
from hexside.systems.panzer_leader.rules import engineers, losses, movement, spotting, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.deployment import BAD_GROUND
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ELIMINATED, EXITED, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, UNIT

FACE_DOWN = Refusal("is part of a secret landing, so only its owner can name it", "PL 18.1")
A_WORK = Refusal(
    "is a work, and no unit or aircraft; minefields and blocks are laid and cleared as markers", ""
)
IN_ONE_CRAFT = Refusal("shares a landing craft with its carrier, so name the carrier", "PL 18.3")


def unnameable(game: Battle, side: int, piece: Piece) -> Refusal | None:
    if piece.kind.sort not in (UNIT, AIRCRAFT):
        return A_WORK
    if not game.group(piece).lands or piece.status not in (WAITING, AT_SEA):
        return None
    return FACE_DOWN if piece.side != side and not piece.face_up else IN_ONE_CRAFT if piece.aboard else None


def in_play(piece: Piece) -> bool:
    return piece.status not in (ELIMINATED, EXITED)


def carry_out(game: Battle, side: int, change: Change) -> None:
    Handling(_named, _add, _set, _take_off, _embark, _move, markers.KINDS).carry_out(game, side, change)


def _named(game: Battle, side: int, index: int) -> Piece:
    piece = game.pieces[index]
    refuse(unnameable(game, side, piece), piece.name)
    return piece


def _set(game: Battle, side: int, piece: Piece, word: str) -> None:
    state = amendments.state_named(states.STATES, word)
    refuse(state.refusal(game, piece) if piece.status == ON_MAP else amendments.OFF_THE_MAP, piece.name)
    announce(game, side, f"{game.named(piece)} {state.told}", [piece.id], piece.hex)
    state.apply(game, piece)


def _take_off(game: Battle, side: int, piece: Piece, lost: bool) -> None:
    refuse(None if in_play(piece) else amendments.OUT_OF_PLAY, piece.name)
    party = losses.with_load(game, piece)
    tell_taken_off(game, side, game.named(piece), party, lost)
    _leave_the_sea(game, party)
    losses.remove(game, party, ELIMINATED if lost else EXITED)
    if lost:
        game.lost[piece.side] += len([each for each in party if game.counts(each)])
    else:
        game.removed = sorted(game.removed + [each.index for each in party])


def _leave_the_sea(game: Battle, party: list[Piece]) -> None:
    for piece in party:
        if piece.status == AT_SEA:
            game.afloat.pop(piece.sea_hex, NOBODY)
        piece.sea_hex, piece.sea_turn, piece.face_up = NO_HEX, 0, False


def _hex_refusal(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    if piece.kind.sort == AIRCRAFT:
        return None
    ground, mobility = game.ground, piece.kind.mobility
    if game.outside(hex_, 1 - piece.side):
        return movement.ENEMY
    if movement.too_heavy(game, piece, hex_):
        return movement.WEAK_BRIDGE
    if ground.costs[mobility][hex_] == FORBIDDEN and not ground.roads[hex_]:
        return BAD_GROUND
    if not game.blitz and game.in_stream(hex_) and game.charts.stream[mobility] == FORBIDDEN:
        return movement.NO_BRIDGE
    return None if stacking.has_room(game, piece, hex_) else stacking.FULL


def _move(game: Battle, side: int, piece: Piece, hex_: int) -> None:
    there = piece.hex == hex_ and not piece.aboard and not piece.inside
    refuse(THERE_ALREADY if there else _hex_refusal(game, piece, hex_), piece.name)
    unlimbered = piece.status == ON_MAP and not piece.aboard
    _relocate(game, side, piece, hex_, f"to {game.place_name(hex_)}")
    if not unlimbered:
        _unlimber(game, piece)


def _embark(game: Battle, side: int, piece: Piece, carrier: Piece) -> None:
    refuse(None if carrier.status == ON_MAP else amendments.OFF_THE_MAP, carrier.name)
    refuse(THERE_ALREADY if piece.carrier == carrier.index else None, piece.name)
    refuse(transport.seat_refusal(game, carrier, piece), carrier.name)
    _relocate(game, side, piece, carrier.hex, f"aboard {carrier.name} in {game.place_name(carrier.hex)}")
    transport.seat(carrier, piece)
    piece.drop_task()
    spotting.review_witness(game, piece)
    piece.dispersed = False
    if carrier.dispersed:
        states.disperse(game, piece)


def _relocate(game: Battle, side: int, piece: Piece, hex_: int, where: str) -> None:
    party = losses.with_load(game, piece)
    tell_moved(game, side, game.named(piece), party, hex_, where, not in_play(piece))
    if not in_play(piece):
        game.lost[piece.side] -= piece.status == ELIMINATED and game.counts(piece)
        game.removed = [index for index in game.removed if index != piece.index]
        piece.dispersed = False
        states.refresh(game, piece)
    if piece.aboard:
        game.pieces[piece.carrier].cargo = NOBODY
        piece.carrier = NOBODY
    _leave_the_sea(game, party)
    _set_down(game, piece, hex_)


def _set_down(game: Battle, piece: Piece, hex_: int) -> None:
    if piece.kind.sort == AIRCRAFT:
        piece.status, piece.hex = ON_MAP, hex_
    else:
        game.put(piece, hex_)
    game.cancel_orders(piece)
    engineers.stepped(piece)
    spotting.review_witness(game, piece)


def _unlimber(game: Battle, piece: Piece) -> None:
    """The switches treat it as just unloaded, which gives a gun its facing."""
    for switch in game.hooks.unloaded if piece.kind.portable else []:
        switch.unloaded(game, piece)


def _add(game: Battle, side: int, change: Change) -> None:
    depot = game.situation.depots[change.side]
    amendments.check_addition(game, change, depot)
    kind, _ = depot[change.type]
    loads = [load for load in ("bombs", "rockets") if load in kind.loads]
    if change.state and change.state not in loads:
        raise IllegalAction(f"{kind.name} cannot be added with '{change.state[:40]}'")
    companies = [company.id for company in game.situation.companies]
    game.enlist([(amendments.new_id(game, kind.id, companies), change.side, change.type)])
    piece = game.pieces[-1]
    piece.load = change.state or "".join(loads[:1])
    refuse(_hex_refusal(game, piece, change.hex), piece.name)
    load = f", with {piece.load}," if piece.load else ""
    text = f"{game.named(piece)}{load} is added in {game.place_name(change.hex)}"
    announce(game, side, text, [piece.id], change.hex)
    if piece.side == game.acting and game.duties:  # it has no company, so acts in the side's own segment
        game.call_up([*game.band.members, piece.index])
    _set_down(game, piece, change.hex)
    _unlimber(game, piece)
