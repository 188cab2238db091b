"""2.3 and 6.1: drawing the leaders, setting up, and who holds what at the start."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import digging, hiding, transport
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.pieces import Piece, waiting_stack
from hexside.systems.panzer_grenadier.rules.situation import EVERY_AFV, Situation
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.units import TOWED

OUTSIDE_ZONE: Final = Refusal("must set up within its zone", "2.3")
BAD_GROUND: Final = Refusal("cannot stand in that terrain", "5.1")
OTHER_GROUP: Final = Refusal(
    "can start aboard only a transport of its own group that is already placed", "2.3"
)


def placing_order(situation: Situation, side: int) -> list[int]:
    """Small zones first, so that large ones cannot crowd them out; transports before those who ride."""
    ranked: list[tuple[int, int, int, int]] = []
    for index in situation.of_side[side]:
        counter = situation.counters[index]
        group, kind = situation.groups[counter.group], counter.kind
        sort = 0 if kind.transport else 1 if kind.mobility == TOWED else 3 if kind.leader else 2
        ranked.append((len(group.hexes) + 10_000 * group.turn, counter.group, sort, index))
    return [index for _, _, _, index in sorted(ranked)]


def zone(game: Battle, piece: Piece) -> list[int]:
    """Its hexes or, for a reinforcement, the stacks that its group can wait in (16.5)."""
    number = piece.counter.group
    group = game.situation.groups[number]
    if not group.turn:
        return group.hexes
    size = len([counter for counter in game.situation.counters if counter.group == number])
    return [waiting_stack(number, n + 1) for n in range((size + 1) // 2)]


def place_refusal(game: Battle, piece: Piece, place: int) -> Refusal | None:
    """For a place within the piece's zone."""
    if place >= 0 and not game.ground.standable(piece.kind.mobility, place):
        return BAD_GROUND
    return overfills(game, piece, place)


def seat_refusal(game: Battle, piece: Piece, carrier: Piece) -> Refusal | None:
    if carrier.counter.group != piece.counter.group or carrier.hex == NO_HEX:
        return OTHER_GROUP
    return transport.no_seat(game, carrier, piece)


def placements(game: Battle, piece: Piece) -> list[Action]:
    places = [place for place in zone(game, piece) if place_refusal(game, piece, place) is None]
    actions = [Action("place", f"place {piece.id} at {game.place_name(p)}", piece.index, p) for p in places]
    transports = game.each(game.situation.transports[piece.side])
    carriers = [p for p in transports if seat_refusal(game, piece, p) is None]
    return actions + [
        Action("place", f"place {piece.id} aboard {c.id}", piece.index, c.hex, c.index) for c in carriers
    ]


def place(game: Battle, action: Action) -> None:
    piece = game.pieces[action.piece]
    piece.carrier = action.other
    game.put(piece, action.hex)
    piece.dug_in = game.situation.groups[piece.counter.group].dug_in and digging.refusal(game, piece) is None
    if game.situation.groups[piece.counter.group].hidden:
        hiding.hide(game, piece)


def placement_objection(game: Battle, action: Action) -> IllegalAction:
    piece = game.pieces[action.piece]
    if action.other != NOBODY:
        refused = seat_refusal(game, piece, game.pieces[action.other])
    else:
        named = [p for p in zone(game, piece) if game.place_name(p) == action.last_word]
        refused = place_refusal(game, piece, named[0]) if named else OUTSIDE_ZONE
    return (
        IllegalAction(f"{piece.name} cannot be placed yet") if refused is None else refused.error(piece.name)
    )


def order_of_march(game: Battle, piece: Piece, actions: list[Action]) -> Action:
    """The usual place of a reinforcement: aboard if it can be, else well forward; leaders spread out."""
    ranked: list[tuple[int, int, int]] = []
    for number, action in enumerate(actions):
        aboard = action.other != NOBODY
        stack = game.at(action.hex, piece.side)
        if piece.kind.leader:
            walkers = any(p.kind.rides and not p.aboard and not p.kind.leader for p in stack)
            suits = bool(stack) and aboard != walkers and any(p.kind.follows_officers for p in stack)
            ranked.append((0 if suits else 1, len([p for p in stack if p.kind.leader]), number))
        else:
            soft_tow = aboard and game.pieces[action.other].kind.apc == (piece.kind.mobility == TOWED)
            ranked.append((0 if aboard else 1, 1 if soft_tow else 0, number))
    return actions[min(ranked)[2]]


class DrawLeaders(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        for piece in game.pieces:
            pool = piece.counter.pool
            if len(pool) == 1:
                piece.leader = pool[0]
            elif pool:
                piece.leader = pool[game.roll(Throw("leader-draw", 1, len(pool)), piece.id).total - 1]
            every = game.force(piece.side).tank_leaders == EVERY_AFV
            piece.tank_leader = piece.kind.armoured_car or (every and piece.kind.afv)  # 6.8, 6.85
        for side in (0, 1):
            drawn = [f"{p.name} ({p.leader.text})" for p in game.pieces if p.side == side and p.kind.leader]
            if drawn:
                game.tell("leaders", side, f"{game.side_name(side)} leaders: {', '.join(drawn)}.", "6.1")


class Deployment(Procedure[Battle]):
    def __init__(self, side: int, waiting: list[int]) -> None:
        super().__init__()
        self.side = side
        self.waiting = waiting

    def copy(self) -> Deployment:
        return Deployment(self.side, self.waiting)

    def advance(self, game: Battle) -> Decision | None:
        if not self.waiting:
            self.done = True
            detail = [f"{piece.name} at {game.place_name(piece.hex)}" for piece in game.exposed(self.side)]
            detail += [f"{piece.name}, hidden" for piece in game.army(self.side) if piece.hidden]
            game.tell(
                "deploy", self.side, f"The {game.side_name(self.side)} side sets up.", "2.3", detail=detail
            )
            return None
        piece = game.pieces[self.waiting[0]]
        actions = placements(game, piece)
        decision = game.ask(self.side, "deploy", f"Set up {piece.name}.", actions, None, self.waiting)
        if game.situation.groups[piece.counter.group].turn:
            decision.default = order_of_march(game, piece, actions)
        return decision

    def choose(self, game: Battle, action: Action) -> None:
        self.waiting = self.waiting[1:]
        place(game, action)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        return (
            placement_objection(game, action)
            if action.verb == "place" and action.piece in self.waiting
            else None
        )


class TankLeaders(Procedure[Battle]):
    """6.8: the owner assigns them in secret."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def copy(self) -> TankLeaders:
        return TankLeaders(self.side)

    def advance(self, game: Battle) -> Decision | None:
        tanks = [piece for piece in game.each(game.situation.of_side[self.side]) if piece.kind.tank]
        without = [tank for tank in tanks if not tank.tank_leader]
        left = game.force(self.side).tank_leaders - (len(tanks) - len(without))
        if left <= 0 or not without:
            self.done = True
            return None
        prompt = f"Give a tank a tank leader, in secret ({left} left)."
        actions = [piece_action("assign", tank) for tank in without]
        return game.ask(self.side, "tank-leaders", prompt, actions, None, [tank.index for tank in without])

    def choose(self, game: Battle, action: Action) -> None:
        tank = game.pieces[action.piece]
        tank.tank_leader = True
        game.tell("tank-leader", self.side, f"{game.named(tank)} has a tank leader.", "6.8", secret=True)


class StakeClaims(Deed[Battle]):
    """1.2: a hex starts with the side that the scenario names, or else the one that set up nearer."""

    def perform(self, game: Battle) -> None:
        first = game.situation.sets_up_first
        stands = [(hex_, side) for side in (first, 1 - first) for hex_ in _known_stands(game, side)]
        owner = game.grid.nearest(stands, NOBODY)
        for side in (0, 1):
            for hex_ in game.force(side).holds:
                owner[hex_] = side
        game.owner = owner
        for hex_, _ in stands:
            game.update_control(hex_)
        hiding.search_everywhere(game)


def _known_stands(game: Battle, side: int) -> list[int]:
    """A hidden group counts as standing all over its zone, or control would give it away."""
    groups = [group for group in game.situation.groups if group.side == side and group.hidden]
    return sorted({p.hex for p in game.exposed(side)} | {hex_ for group in groups for hex_ in group.hexes})
