"""5.6: loading and unloading."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.movement import FERRYING, allowance
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    GOOD_ORDER,
    MOVING,
    NO_ROLE,
    WALKED,
    Piece,
)
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.units import TOWED

_MOST_LEADERS: Final = 3
NO_TRANSPORT: Final = Refusal("can be carried only by a truck, a wagon or an APC", "5.6")
CANNOT_RIDE: Final = Refusal("cannot be carried", "5.6")
NO_ROOM: Final = Refusal("finds no room: a transport carries one unit and three leaders", "4.2")
ELSEWHERE: Final = Refusal("is not in the transport's hex on the map", "5.6")
ALREADY_ABOARD: Final = Refusal("is already aboard a transport", "5.6")
NOT_ABOARD: Final = Refusal("is not aboard that transport", "5.6")
NOT_ACTIVATED: Final = Refusal("must be activated to move, and free to, to load or unload", "5.6")
SHAKEN: Final = Refusal("cannot load while it is demoralized or the transport is disrupted", "5.6")
UNDER_ASSAULT: Final = Refusal("cannot load in an assault hex", "5.6")
WHOLE_MOVE: Final = Refusal("is a gun: hitching or unhitching takes the whole activation of both", "5.63")
NO_POINTS: Final = Refusal("and its transport need a movement point each for that", "5.6")


def no_seat(game: Battle, transport: Piece, rider: Piece) -> Refusal | None:
    if not transport.kind.transport or transport.side != rider.side:
        return NO_TRANSPORT
    if not rider.kind.rides:
        return CANNOT_RIDE
    alike = len([p for p in game.riders(transport) if p.kind.leader == rider.kind.leader])
    return NO_ROOM if alike >= (_MOST_LEADERS if rider.kind.leader else 1) else None


def load_refusal(game: Battle, march: March, rider: Piece) -> Refusal | None:
    transport = game.pieces[march.party[0]]
    if rider.aboard:
        return ALREADY_ABOARD
    refused = no_seat(game, transport, rider)
    if refused is not None:
        return refused
    if rider.hex != transport.hex or rider.hex < 0:
        return ELSEWHERE
    if rider.state == DEMORALIZED or transport.state != GOOD_ORDER:
        return SHAKEN
    if game.is_assault_hex(rider.hex):
        return UNDER_ASSAULT
    return FERRYING if rider.ferrying else _unaffordable(game, march, rider)


def unload_refusal(game: Battle, march: March, rider: Piece) -> Refusal | None:
    if rider.carrier != march.party[0]:
        return NOT_ABOARD
    if rider.hex < 0:
        return ELSEWHERE
    return _unaffordable(game, march, rider) or overfills(game, rider, rider.hex)


def _unaffordable(game: Battle, march: March, rider: Piece) -> Refusal | None:
    transport = game.pieces[march.party[0]]
    if march.pace is not None and not march.pace.transfers:
        return Refusal(f"cannot load or unload in {march.pace.label.lower()}", march.pace.id)
    # A demoralized passenger cannot be activated, so it is simply put off.
    if rider.role not in (MOVING, WALKED) and rider.state != DEMORALIZED:
        return NOT_ACTIVATED
    if rider.kind.mobility == TOWED:
        return WHOLE_MOVE if transport.spent else None
    if rider.spent + POINT > allowance(game, rider, None, not rider.off_road):
        return NO_POINTS
    if transport.spent + _toll(rider) > allowance(game, transport, march.pace, not march.off_road):
        return NO_POINTS
    return None


def _toll(rider: Piece) -> int:
    """What the transport pays. A leader climbs on and off at his own cost alone."""
    return 0 if rider.kind.leader else POINT


def transfer(game: Battle, march: March, rider: Piece) -> None:
    """Load the rider or, if it is aboard, unload it."""
    transport = game.pieces[march.party[0]]
    hiding.appear(game, transport, "breaks cover")
    hiding.appear(game, rider, "breaks cover")
    loading = not rider.aboard
    towed = rider.kind.mobility == TOWED
    rider.carrier = transport.index if loading else NOBODY
    rider.role = WALKED if loading and not towed else NO_ROLE
    rider.acted = rider.moved = True
    rider.dug_in = False
    rider.dug_on = transport.dug_on = 0
    rider.bank = NO_HEX
    rider.spent += POINT
    transport.spent += _toll(rider)
    march.stopped = towed
    march.transferred = True
    game.update_control(rider.hex)
    verb = ("hitches" if loading else "unhitches") if towed else ("loads" if loading else "unloads")
    text = f"{game.named(transport)} {verb} {rider.name} in {game.place_name(rider.hex)}."
    data = {"pieces": [transport.id, rider.id], "hex": game.place_name(rider.hex)}
    game.tell("load" if loading else "unload", rider.side, text, "5.63" if towed else "5.6", data)
