"""PL 15, 16.2, 17.5 and 21.0: setting up."""

from __future__ import annotations

from typing import Final

from hexside.board.districts import Spread
from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.rules import losses, movement, spotting, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.moving import shelter
from hexside.systems.panzer_leader.rules.pieces import LAID, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.situation import Situation
from hexside.systems.panzer_leader.rules.units import (
    AIRCRAFT,
    BLOCK,
    FORT,
    MINEFIELD,
    NOTHING,
    PONTOON,
    UNIT,
    UnitType,
)

OUTSIDE_ZONE: Final = Refusal("must set up within its zone", "PL 21.0")
BAD_GROUND: Final = Refusal("cannot stand in that terrain", "PL 6.1")
NO_SITE: Final = Refusal("cannot be placed in that terrain", "PL 15")
CROWDED: Final = Refusal("cannot share a hex with that work", "PL 15")
IN_SIGHT: Final = Refusal("must start out of the enemy's sight, or unspotted", "PL 21.0")
OTHER_GROUP: Final = Refusal("can start only aboard a carrier of its group that is already placed", "PL 21.0")
NO_FORT: Final = Refusal("can start only in a fortification of its side, within its zone", "PL 15.3")

_ORDER: Final = (FORT, BLOCK, MINEFIELD, UNIT)


def takes_work(ground: Ground, sort: str, hex_: int) -> bool:
    wet = ground.stream[hex_] and (sort == FORT or (sort == MINEFIELD and ground.bridge[hex_]))
    return not wet and sort not in ground.terrain[hex_].bars


def standable(ground: Ground, kind: UnitType, hex_: int, blitz: bool) -> bool:
    """Whether the terrain takes such a unit or work at set-up."""
    if kind.sort != UNIT:
        return takes_work(ground, kind.sort, hex_)
    if ground.stream[hex_] and not ground.bridge[hex_] and not blitz:
        return False
    return ground.costs[kind.mobility][hex_] != FORBIDDEN or bool(ground.roads[hex_])


def placing_order(situation: Situation, side: int) -> list[int]:
    """Works first. Then small zones, so that large ones cannot crowd them out, and in each its carriers."""
    ranked: list[tuple[int, int, int, bool, int]] = []
    for index in situation.of_side[side]:
        counter = situation.counters[index]
        group, kind = situation.groups[counter.group], counter.kind
        if kind.sort in _ORDER and not group.turn:
            ranked.append(
                (_ORDER.index(kind.sort), len(group.hexes), counter.group, kind.carries == NOTHING, index)
            )
    return [rank[4] for rank in sorted(ranked)]


class Exposed:
    """PL 21.0a: the hexes in which the enemy would see a side set up. It holds while he stays as he is."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.known: dict[int, bool] = {}
        self._enemies: Spread[Piece] | None = None  # of one game, so a copy makes its own

    def copy(self) -> Exposed:
        twin = Exposed(self.side)
        twin.known = self.known.copy()
        return twin

    def at(self, game: Battle, hex_: int) -> bool:
        if self.side == game.situation.sets_up_first or game.situation.open_set_up:
            return False
        seen = self.known.get(hex_)
        if seen is None:
            seen = self.known[hex_] = self._seen(game, hex_)
        return seen

    def _seen(self, game: Battle, hex_: int) -> bool:
        if spotting.concealed(game, hex_):
            return bool(spotting.neighbours(game, 1 - self.side, hex_))
        if self._enemies is None:
            self._enemies = game.spread(game.army(1 - self.side))
        for district in self._enemies.outward(hex_):
            for enemy in self._enemies.pieces[district]:
                if spotting.sees(game, enemy.hex, hex_):
                    return True
        return False


def place_refusal(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    """But for the enemy's sight."""
    sort = piece.kind.sort
    if hex_ not in game.group(piece).zone:
        return OUTSIDE_ZONE
    if game.occupies(1 - piece.side, hex_):
        return movement.ENEMY
    if hex_ in game.pontoons:
        if sort in (FORT, MINEFIELD) or movement.too_heavy(game, piece, hex_):
            return movement.WEAK_BRIDGE if sort == UNIT else NO_SITE
    elif not standable(game.ground, piece.kind, hex_, game.blitz):
        return BAD_GROUND if sort == UNIT else NO_SITE
    if sort == UNIT:
        return None if stacking.has_room(game, piece, hex_) else stacking.FULL
    mined, blocked = hex_ in game.minefields, hex_ in game.blocks
    taken = hex_ in game.forts or (mined and sort != BLOCK) or (blocked and sort != MINEFIELD)
    return CROWDED if taken else None


def open_hexes(game: Battle, piece: Piece, exposed: Exposed) -> list[int]:
    """A unit that has nowhere out of sight may stand in it."""
    hexes = [hex_ for hex_ in game.group(piece).hexes if place_refusal(game, piece, hex_) is None]
    if piece.kind.sort != UNIT:
        return hexes
    return [hex_ for hex_ in hexes if not exposed.at(game, hex_)] or hexes


def berth_refusal(game: Battle, piece: Piece, host: Piece, exposed: Exposed) -> Refusal | None:
    """For starting aboard a carrier or inside a fortification."""
    if host.kind.sort != FORT:
        placed = host.counter.group == piece.counter.group and host.status == ON_MAP
        return transport.seat_refusal(game, host, piece) if placed else OTHER_GROUP
    if piece.kind.sort != UNIT or host.side != piece.side or host.hex not in game.group(piece).zone:
        return NO_FORT
    if not stacking.has_room_inside(game, piece, host.hex):
        return stacking.FORT_FULL
    return IN_SIGHT if exposed.at(game, host.hex) else None


def placements(game: Battle, piece: Piece, exposed: Exposed) -> list[Action]:
    actions = [
        Action("place", f"place {piece.id} at {game.place_name(hex_)}", piece.index, hex_)
        for hex_ in open_hexes(game, piece, exposed)
    ]
    for host in game.on_map(game.situation.of_side[piece.side]):
        if berth_refusal(game, piece, host, exposed) is None:
            text = f"place {piece.id} {'in' if host.kind.sort == FORT else 'aboard'} {host.id}"
            actions.append(Action("place", text, piece.index, host.hex, host.index))
    return actions


def place(game: Battle, piece: Piece, hex_: int, host: int = NOBODY) -> None:
    sort = piece.kind.sort
    if sort == UNIT:
        game.put(piece, hex_)
        if host != NOBODY and game.pieces[host].kind.sort == FORT:
            shelter(game, piece, True)
        elif host != NOBODY:
            transport.seat(game.pieces[host], piece)
    elif sort in (FORT, PONTOON):
        piece.status, piece.hex = ON_MAP, hex_
        (game.forts if sort == FORT else game.pontoons)[hex_] = piece.index
    else:
        piece.status, piece.hex = LAID, hex_
        if sort == BLOCK:
            game.blocks = [*game.blocks, hex_]
        else:
            game.minefields = [*game.minefields, hex_]


def placement_objection(game: Battle, action: Action) -> IllegalAction:
    piece = game.pieces[action.piece]
    exposed = Exposed(piece.side)
    if action.other != NOBODY:
        refusal = berth_refusal(game, piece, game.pieces[action.other], exposed)
    else:
        refusal = place_refusal(game, piece, action.hex)
        refusal = refusal or (None if action.hex in open_hexes(game, piece, exposed) else IN_SIGHT)
    return (
        IllegalAction(f"{piece.name} cannot be placed yet") if refusal is None else refusal.error(piece.name)
    )


class Deployment(Procedure[Battle]):
    def __init__(
        self, side: int, placed: list[int], waiting: list[int], exposed: Exposed | None = None
    ) -> None:
        super().__init__()
        self.side = side
        self.placed = placed
        self.waiting = waiting
        self.exposed = exposed or Exposed(side)  # the enemy does nothing until this is done

    def copy(self) -> Deployment:
        return Deployment(self.side, self.placed, self.waiting, self.exposed.copy())

    def advance(self, game: Battle) -> Decision | None:
        if not self.waiting:
            self.done = True
            placed = game.each(self.placed)
            if placed:
                what = "sets up" if placed[-1].kind.sort == UNIT else "places its works"
                detail = [f"{piece.name} at {game.place_name(piece.hex)}" for piece in placed]
                game.tell(
                    "deploy",
                    self.side,
                    f"The {game.side_name(self.side)} side {what}.",
                    "PL 21.0",
                    detail=detail,
                )
            return None
        piece = game.pieces[self.waiting[0]]
        actions = placements(game, piece, self.exposed)
        if actions:
            return game.ask(self.side, "deploy", f"Set up {piece.name}.", actions, None, self.waiting)
        self.waiting = self.waiting[1:]
        if piece.kind.sort == UNIT:
            losses.destroy(game, piece, "finds no room in its zone, and counts as lost", "PL 5.6", False)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        self.placed, self.waiting = [*self.placed, action.piece], self.waiting[1:]
        place(game, game.pieces[action.piece], action.hex, action.other)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "place" or action.piece not in self.waiting:
            return None
        return placement_objection(game, action)


class Muster(Deed[Battle]):
    """What the situation fixes: who holds what, who comes loaded, and the temporary bridges."""

    def perform(self, game: Battle) -> None:
        for group in game.situation.groups:
            for hex_ in [] if group.turn else group.hexes:
                game.owner[hex_] = group.side
        for side in (0, 1):
            for hex_ in game.force(side).holds:
                game.owner[hex_] = side
        for piece in game.pieces:
            if piece.counter.site != NO_HEX:
                place(game, piece, piece.counter.site)
            elif piece.counter.carrier != NOBODY and game.group(piece).turn:
                transport.seat(game.pieces[piece.counter.carrier], piece)


class Outfitting(Procedure[Battle]):
    """One piece's choice before play: an engineer's carrier (PL 16.2), or an aircraft's load (PL 17.5)."""

    def __init__(self, piece: int) -> None:
        super().__init__()
        self.piece = piece

    def copy(self) -> Outfitting:
        return Outfitting(self.piece)

    def advance(self, game: Battle) -> Decision | None:
        piece = game.pieces[self.piece]
        if piece.kind.sort == AIRCRAFT:
            loads = [name for name in ("bombs", "rockets") if name in piece.kind.loads]
            actions = [Action("arm", f"arm {piece.id} with {name}", piece.index) for name in loads]
            return game.ask(piece.side, "arm", f"What does {piece.name} carry?", actions, None, [piece.index])
        free = [
            carrier
            for carrier in game.each(game.situation.of_side[piece.side])
            if carrier.kind.carrier
            and carrier.status == WAITING
            and carrier.equipment == NOBODY
            and carrier.cargo in (NOBODY, piece.index)
        ]
        if not free:
            self.done = True
            return None
        actions = [
            Action("equip", f"equip {piece.id} with {c.id}", piece.index, NO_HEX, c.index) for c in free
        ]
        prompt = f"Which carrier holds the equipment of {piece.name}? It will carry nobody else."
        none = Action("equip", f"equip {piece.id} with nothing", piece.index)
        decision = game.ask(piece.side, "equip", prompt, actions, none, [piece.index])
        decision.default = next((action for action in actions if action.other == piece.counter.carrier), none)
        return decision

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        piece = game.pieces[self.piece]
        if action.verb == "arm":
            piece.load = action.last_word
            game.tell("outfit", piece.side, f"{game.named(piece)} carries {piece.load}.", "PL 17.5")
        elif action.other != NOBODY:
            carrier = game.pieces[action.other]
            piece.equipment, carrier.equipment = carrier.index, piece.index
            game.tell(
                "outfit", piece.side, f"{game.named(carrier)} holds the equipment of {piece.name}.", "PL 16.2"
            )


def outfittings(game: Battle, side: int) -> list[Procedure[Battle]]:
    own = game.each(game.situation.of_side[side])
    undecided = [p for p in own if not p.load and "bombs" in p.kind.loads and "rockets" in p.kind.loads]
    return [
        Outfitting(piece.index)
        for piece in own
        if piece in undecided or (piece.kind.engineer and not game.blitz)
    ]
