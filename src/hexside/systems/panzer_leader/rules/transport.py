"""PL 7 and 22.9: loading and unloading."""

from typing import Final

from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.rules import movement, spotting, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import CLEARING, NO_ONE, Piece
from hexside.systems.panzer_leader.rules.units import ANY_LOAD, NOTHING, RIDERS

NO_CARRIER: Final = Refusal("carries nobody", "PL 7.1")
NO_PASSENGER: Final = Refusal("carries only a foot unit or a gun", "PL 7.1")
TAKEN: Final = Refusal("has a passenger already", "PL 7.1")
RIDERS_ONLY: Final = Refusal("carries only infantry", "PL 7.8")
RESERVED: Final = Refusal("carries only the engineer whose equipment it holds", "PL 16.2")
APART: Final = Refusal("must be in its passenger's hex", "PL 7.1")
EMPTY: Final = Refusal("has no passenger", "PL 7.1")
ONE_OPERATION: Final = Refusal("loads or unloads once in a phase", "PL 7.4")
HAS_FIRED: Final = Refusal("cannot load or unload, having fired", "PL 7.6")
DISPERSED: Final = Refusal("cannot load or unload while it is dispersed", "PL 7.6")
FIRED_AND_MOVED: Final = Refusal("has fired, so may move or take on or drop riders, but not both", "PL 20.1")
UNFIT: Final = Refusal("cannot load a unit that has attacked or is dispersed", "PL 7.6")
SPENT: Final = Refusal("cannot load a unit that has had its move", "PL 7.5")
WORKING: Final = Refusal("cannot load an engineer that is clearing", "PL 16.1")
HEAVY: Final = Refusal("needs its whole move for a heavy load", "PL 7.3")
WHOLE_TURN: Final = Refusal("needs its whole turn to load", "PL 22.9")
TOO_DEAR: Final = Refusal("needs half its movement allowance for that", "PL 7.2")
NO_ROOM: Final = Refusal("has no room there to unload", "PL 7.6")
UNDECLARED: Final = Refusal("must say that it unloads as it enters the hex", "PL 19.2")


def seat_refusal(game: Battle, carrier: Piece, passenger: Piece) -> Refusal | None:
    """Whether the one can carry the other at all."""
    carries = carrier.kind.carries
    if carries == NOTHING or not passenger.kind.portable or carrier.side != passenger.side:
        return NO_CARRIER if carries == NOTHING else NO_PASSENGER
    if carries != ANY_LOAD and not passenger.kind.infantry:
        return RIDERS_ONLY if carries == RIDERS else Refusal(RIDERS_ONLY.reason, carrier.kind.refitted)
    if carrier.cargo != NOBODY:
        return TAKEN
    return RESERVED if carrier.equipment not in (NOBODY, passenger.index) else None


def _cost(game: Battle, march: March, passenger: Piece, loading: bool, steps: int) -> int | Refusal:
    """`steps` is how many hexes the carrier will have entered by then."""
    carrier = game.pieces[march.piece]
    if march.transported:
        return ONE_OPERATION
    if carrier.dispersed and not march.arriving:
        return DISPERSED
    if carrier.fired and carrier.kind.carries != RIDERS:
        return HAS_FIRED
    if game.blitz:
        return 0 if not loading else WHOLE_TURN if steps or carrier.fired else march.left
    if carrier.fired:
        return FIRED_AND_MOVED if steps else march.left
    if passenger.kind.heavy:
        return HEAVY if steps else march.left
    return (carrier.kind.movement + 1) // 2 * 2


def load_refusal(game: Battle, march: March, passenger: Piece) -> Refusal | None:
    carrier = game.pieces[march.piece]
    refusal = seat_refusal(game, carrier, passenger)
    if refusal is not None:
        return refusal
    if march.off_map or passenger.hex != carrier.hex or passenger.aboard:
        return APART
    if passenger.fired or passenger.dispersed:
        return UNFIT
    handed_on = not game.blitz and not passenger.kind.heavy  # PL 7.4
    if passenger.moved or (passenger.carried and not handed_on):
        return SPENT
    if passenger.task == CLEARING:
        return WORKING
    for switch in game.hooks.bars_load:
        refusal = refusal or switch.bars_load(game, passenger)
    cost = refusal or _cost(game, march, passenger, True, len(march.trail))
    return cost if not isinstance(cost, int) else TOO_DEAR if cost > march.left else None


def unload_refusal(game: Battle, march: March, there: int) -> Refusal | None:
    """In the hex where it starts, or as it enters `there`, so that this is known before any fire at it."""
    carrier, entering = game.pieces[march.piece], there != march.hex
    if carrier.cargo == NOBODY:
        return EMPTY
    if not entering and (march.trail or march.off_map):
        return UNDECLARED
    if entering and movement.stays_on_the_beach(carrier):
        return movement.DISPERSED
    refusal = movement.step_refusal(game, march, there) if entering else None
    passenger = game.pieces[carrier.cargo]
    cost = refusal or _cost(game, march, passenger, False, len(march.trail) + entering)
    if not isinstance(cost, int):
        return cost
    step = movement.step_cost(game, march, march.hex, there) if entering else 0
    left = march.left - cost - (step if isinstance(step, int) else 0)
    if left < 0:
        return TOO_DEAR
    if carrier.inside and not entering:
        return None if stacking.has_room_inside(game, passenger, there) else NO_ROOM
    if stacking.has_room(game, carrier, there, passenger.kind.size):
        return None
    if not game.blitz or not stacking.has_room(game, carrier, there):
        return NO_ROOM
    after = game.clone()  # PL 22.3: the passenger may take its place, if it can then drive on
    after.put(after.pieces[carrier.index], there)
    after.pieces[passenger.index].carrier = after.pieces[carrier.index].cargo = NOBODY
    return None if movement.way_out(after, march, there, left) else NO_ROOM


def _pay(game: Battle, march: March, passenger: Piece, loading: bool) -> None:
    cost = _cost(game, march, passenger, loading, len(march.trail))
    assert isinstance(cost, int)
    march.spent += cost
    march.plain += cost
    march.transported = True
    march.over = march.over or (bool(march.trail) and not game.blitz)  # PL 7.2


def seat(carrier: Piece, passenger: Piece) -> None:
    carrier.cargo = passenger.index
    passenger.carrier = carrier.index
    passenger.inside = carrier.inside


def load(game: Battle, march: March, passenger: Piece) -> None:
    carrier, before = game.pieces[march.piece], march.spent
    _pay(game, march, passenger, True)
    seat(carrier, passenger)
    passenger.carried = True
    passenger.witnesses = NO_ONE
    passenger.drop_task()
    game.cancel_orders(passenger)
    spotting.review_witness(game, passenger)
    _tell(game, "load", carrier, passenger, march.spent - before, "PL 7.1")


def unload(game: Battle, march: March) -> None:
    carrier, before = game.pieces[march.piece], march.spent
    _pay(game, march, game.pieces[carrier.cargo], False)
    march.dropped = carrier.cargo
    set_down(game, carrier, march.spent - before, "PL 7.1")


def set_down(game: Battle, carrier: Piece, cost: int, rule: str) -> None:
    passenger = game.pieces[carrier.cargo]
    passenger.carrier = carrier.cargo = NOBODY
    passenger.carried = True
    _tell(game, "unload", carrier, passenger, cost, rule)
    for switch in game.hooks.unloaded:
        switch.unloaded(game, passenger)


def _tell(game: Battle, kind: str, carrier: Piece, passenger: Piece, cost: int, rule: str) -> None:
    where = game.place_name(carrier.hex)
    data = {"pieces": [carrier.id, passenger.id], "hex": where, "cost": cost / 2}
    game.tell(kind, carrier.side, f"{game.named(carrier)} {kind}s {passenger.name} in {where}.", rule, data)
