"""Moving, setting, adding and removing a piece. A refusal may leave the game half changed: try on a copy."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems import amendments
from hexside.systems.amendments import Change, announce, refuse
from hexside.systems.changing import THERE_ALREADY, Handling, tell_moved, tell_taken_off
from hexside.systems.panzer_grenadier.amending import markers, states
from hexside.systems.panzer_grenadier.rules import (
    casualties,
    entrenchments,
    hiding,
    spotting,
    stacking,
    transport,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.deployment import BAD_GROUND
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.situation import EVERY_AFV, id_stem

HIDDEN = Refusal("is hidden, so only its owner can name it", "16.6")
LAIR = Refusal("cannot be put among hidden enemies; reveal them first", "16.6")
STRAGGLER = Refusal("would be left alone with the enemy, and must be moved or removed first", "5.3")


def carry_out(game: Battle, side: int, change: Change) -> None:
    handling = Handling(_named, _add, _set, _take_off, _embark, _move, markers.KINDS)
    for hex_ in handling.carry_out(game, side, change):
        _settle(game, hex_)


def _named(game: Battle, side: int, index: int) -> Piece:
    piece = game.pieces[index]
    refuse(HIDDEN if piece.hidden and piece.side != side else None, piece.name)
    return piece


def _party(game: Battle, piece: Piece) -> list[Piece]:
    return [piece, *game.riders(piece)]


def _show(game: Battle, pieces: list[Piece]) -> None:
    """A change is public, so nobody stays hidden through one."""
    for piece in pieces:
        hiding.appear(game, piece, "is revealed")


def _set(game: Battle, side: int, piece: Piece, word: str) -> None:
    state = states.named(word, piece.side == side)
    refuse(amendments.OFF_THE_MAP if piece.hex < 0 else state.refusal(game, piece), piece.name)
    announce(game, side, f"{game.named(piece)} {state.told}", [piece.id], piece.hex)
    _show(game, _party(game, game.pieces[piece.carrier] if piece.aboard else piece))
    state.apply(game, piece)


def _take_off(game: Battle, side: int, piece: Piece, lost: bool) -> None:
    refuse(amendments.OUT_OF_PLAY if piece.hex == NO_HEX else None, piece.name)
    party = _party(game, piece)
    tell_taken_off(game, side, game.named(piece), party, lost)
    _show(game, party)
    for each in party:
        _lift(game, each)
        each.carrier, each.state, each.spotted = NOBODY, GOOD_ORDER, False
        if lost:
            game.lost[each.side] += each.steps * each.kind.loss_weight
            each.steps = 0
        else:
            each.exited = True
            game.removed = sorted([*game.removed, each.index])


def _lift(game: Battle, piece: Piece) -> None:
    game.put(piece, NO_HEX)
    piece.dug_in = piece.ferrying = False
    piece.dug_on, piece.bank = 0, NO_HEX


def _move(game: Battle, side: int, piece: Piece, hex_: int) -> None:
    refuse(THERE_ALREADY if piece.hex == hex_ and not piece.aboard else None, piece.name)
    _check_hex(game, piece, hex_)
    _relocate(game, side, piece, hex_, f"to {game.place_name(hex_)}")
    piece.carrier = NOBODY


def _embark(game: Battle, side: int, piece: Piece, carrier: Piece) -> None:
    refuse(amendments.OFF_THE_MAP if carrier.hex < 0 else None, carrier.name)
    refuse(THERE_ALREADY if piece.carrier == carrier.index else None, piece.name)
    refuse(transport.no_seat(game, carrier, piece), piece.name)
    _relocate(game, side, piece, carrier.hex, f"aboard {carrier.name} in {game.place_name(carrier.hex)}")
    _show(game, _party(game, carrier))
    piece.carrier, piece.spotted = carrier.index, False


def _check_hex(game: Battle, piece: Piece, hex_: int) -> None:
    refuse(None if game.ground.standable(piece.kind.mobility, hex_) else BAD_GROUND, piece.name)
    refuse(stacking.overfills(game, piece, hex_), piece.name)
    refuse(LAIR if any(enemy.hidden for enemy in game.at(hex_, 1 - piece.side)) else None, piece.name)


def _relocate(game: Battle, side: int, piece: Piece, hex_: int, where: str) -> None:
    party, returns = _party(game, piece), piece.hex == NO_HEX
    tell_moved(game, side, game.named(piece), party, hex_, where, returns)
    _show(game, party)
    if returns:
        states.restore(game, piece, piece.steps or piece.counter.steps)
        states.refresh(game, piece)
        piece.exited = piece.merged = False
        piece.state = GOOD_ORDER
        game.removed = [index for index in game.removed if index != piece.index]
    _set_down(game, party, hex_)


def _set_down(game: Battle, party: list[Piece], hex_: int) -> None:
    side = party[0].side
    if game.holds(1 - side, hex_) and not game.holds(side, hex_):
        entrenchments.note_defender(game, hex_, 1 - side)
    for piece in party:
        _lift(game, piece)
        piece.spotted = spotting.keeps_marker(game, piece, hex_)
        game.put(piece, hex_)
    hiding.search_from(game, side, hex_)


def _add(game: Battle, side: int, change: Change) -> None:
    types = game.situation.depots[change.side].types
    amendments.check_addition(game, change, types)
    kind = types[change.type]
    support = [i.id for force in game.situation.forces for i in force.artillery]
    support += [s.id for force in game.situation.forces for s in force.support.sorties]
    game.enlist([(amendments.new_id(game, id_stem(kind), support), change.side, change.type)])
    piece = game.pieces[-1]
    if change.state:
        refuse(None if kind.leader else states.NO_LEADER, kind.name)
        piece.leader = states.values_named(change.state)
    elif kind.leader:  # no die is rolled, so he is his nation's middling one
        pool = sorted(piece.counter.pool, key=lambda v: (v.morale, v.fire_bonus + v.morale_bonus, v.text))
        piece.leader = pool[len(pool) // 2]
    piece.tank_leader = kind.armoured_car or (kind.afv and game.force(piece.side).tank_leaders == EVERY_AFV)
    _check_hex(game, piece, change.hex)
    values = f" ({piece.leader.text})" if kind.leader else ""
    text = f"{game.named(piece)}{values} is added in {game.place_name(change.hex)}"
    announce(game, side, text, [piece.id], change.hex)
    _set_down(game, [piece], change.hex)


def _settle(game: Battle, hex_: int) -> None:
    """In play a straggler is caught or rolls to escape. An umpire says what becomes of him."""
    if hex_ >= 0:
        caught = casualties.stragglers(game, hex_)
        if caught:
            raise STRAGGLER.error(caught[0].name)
        game.update_control(hex_)
