"""Orders to move, with what is done on the way."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.errors import IllegalAction, unknown
from hexside.systems.panzer_leader.orders import routes
from hexside.systems.panzer_leader.orders.notation import MOVES, Order
from hexside.systems.panzer_leader.orders.rehearsal import Leg, Rehearsal, refuse
from hexside.systems.panzer_leader.rules import engineers, movement, moving, overrun, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, Piece

MOVE_OVER = Refusal("has ended its move", "PL 5.1")


def movers(game: Battle, order: Order) -> list[Piece]:
    """A passenger that is named with its carrier, or told to get off, stands for that carrier."""
    if order.verb not in MOVES:
        return []
    if order.verb == "load":
        return game.each(order.others)
    named = game.each(order.pieces)
    if order.verb == "unload":
        return game.each(list(dict.fromkeys(p.carrier if p.aboard else p.index for p in named)))
    return [piece for piece in named if piece.carrier not in order.pieces]


def halt(rehearsal: Rehearsal) -> None:
    """End a move that is still open."""
    game = rehearsal.game
    if rehearsal.kind == "move" and game.march is not None:
        piece = game.pieces[game.march.piece]
        if game.march.off_map:
            refuse(
                Refusal("must first enter the map", "PL 5.6" if game.march.start == NO_HEX else "PL 18.4"),
                piece.name,
            )
        if not rehearsal.allows("stop"):
            refuse(stacking.FULL_AT_THE_END, piece.name)
        rehearsal.do("stop")


class Marching:
    """One unit's part of an order. `then` is the order that follows, if it is for the same unit."""

    def __init__(self, rehearsal: Rehearsal, order: Order, piece: Piece, then: Order | None) -> None:
        self.rehearsal = rehearsal
        self.game = rehearsal.game
        self.order = order
        self.piece = piece
        self.then = then
        self.unloaded = False  # it has carried out the order that follows too
        under_way = self.game.march
        self.begun = rehearsal.kind == "move" and under_way is not None and under_way.piece == piece.index
        if not self.begun:
            halt(rehearsal)
            self._refuse(self._cannot_start())
        self.march: March = under_way if under_way and self.begun else movement.new_march(self.game, piece)

    def _cannot_start(self) -> Refusal | None:
        """Where the order has a rule of its own for a unit that has fired or is dispersed, that is cited."""
        game, piece, verb = self.game, self.piece, self.order.verb
        refusal = movement.mover_refusal(game, piece)
        if refusal not in (movement.HAS_FIRED, movement.DISPERSED):
            return refusal
        march = movement.new_march(game, piece)
        if verb == "load":
            return transport.load_refusal(game, march, game.pieces[self.order.pieces[0]]) or refusal
        if verb == "unload":
            return transport.unload_refusal(game, march, march.hex) or refusal
        return overrun.HAS_FIRED if verb == "overrun" and piece.fired else refusal

    def _refuse(self, refusal: Refusal | None) -> None:
        refuse(refusal, self.piece.name)

    def _do(self, action: str) -> None:
        """The move is opened only now, so that a refusal of its first action gives that action's rule."""
        rehearsal, game = self.rehearsal, self.game
        if not self.begun:
            rehearsal.need_step(movement.step_of(self.piece), self.order.text)
            rehearsal.start(f"move {self.piece.id}")
            self.begun = True
            self.march = game.march or self.march
        if game.march is not self.march:
            self._refuse(MOVE_OVER)
        rehearsal.do(action)

    def carry_out(self) -> None:
        order, start, told = self.order, self.march.hex, len(self.march.trail)
        if order.verb == "overrun":
            self._refuse(overrun.target_refusal(self.game, self.piece, self._target()))
        if order.pace:
            self._take_pace()
        getattr(self, f"_{order.verb}")()
        march = self.march
        hexes = [hex_ for hex_, _ in march.trail[told:]]
        if hexes:
            self.rehearsal.legs.append(
                Leg(order.text, self.piece.index, start, hexes, march.spent, march.allowance)
            )
        if self.then is None and order.verb not in ("load", "unload", "leave"):
            halt(self.rehearsal)

    def _take_pace(self) -> None:
        game, name = self.game, self.order.pace
        switch = next((switch for switch in game.hooks.pace if switch.id == name), None)
        pace = None if switch is None else switch.pace(game, self.piece)
        if pace is None:
            raise IllegalAction(unknown("way of moving in this game", name, [s.id for s in game.hooks.pace]))
        self._refuse(pace if isinstance(pace, Refusal) else None)
        if self.march.pace is None or self.march.pace.id != name:
            if self.piece.status == AT_SEA:
                raise IllegalAction(f"{self.piece.name} lands with its normal allowance", "PL 18.5")
            if not self.march.fresh:
                raise IllegalAction(f"{self.piece.name} must declare that before it moves", name)
            self._do(f"by {name}")

    def _go(self, goal: int, overrunning: bool = False, unloading: bool = False) -> None:
        game, waypoints = self.game, [*self.order.via, goal]
        self.order = Order(**{**vars(self.order), "via": []})
        for number, waypoint in enumerate(waypoints, 1):
            if waypoint == self.march.hex and not self.march.off_map:
                continue
            way = routes.route(game, self.march, waypoint, overrunning)
            for count, there in enumerate(way, 1):
                self._refuse(movement.step_refusal(game, self.march, there))
                verb = "step"
                if unloading and number == len(waypoints) and count == len(way):
                    self._refuse(transport.unload_refusal(game, self.march, there))
                    verb, self.unloaded = "unload", True
                if self.begun and game.march is not self.march:
                    self._refuse(self._why_stopped())
                self._do(f"{verb} {game.place_name(there)}")

    def _why_stopped(self) -> Refusal:
        march = self.march
        if self.piece.dispersed:
            return Refusal("is dispersed on the beach, and stops there", "PL 18.5")
        if march.arriving and march.start != NO_HEX and len(march.trail) == 1:
            return Refusal("stops on the beach in the turn that it lands", "PL 21.5")
        return Refusal("has used what was left of its move", "PL 7.2") if march.transported else MOVE_OVER

    def _move(self) -> None:
        goal = self.order.hex
        assert goal is not None
        if goal == self.march.hex and not self.order.via:
            raise IllegalAction(f"{self.piece.name} is in {self.game.place_name(goal)} already")
        self._go(goal, unloading=self.then is not None and self.then.verb == "unload")

    def _target(self) -> int:
        order = self.order
        target = self.game.pieces[order.others[0]].hex if order.hex is None else order.hex
        if target == NO_HEX:
            raise IllegalAction(f"{self.game.pieces[order.others[0]].name} is not on the map", "PL 13.2")
        return target

    def _overrun(self) -> None:
        game, target, before = self.game, self._target(), self.order.before
        if self.order.via:
            self._go(self.order.via[-1], True)
        if before is None:
            near, here = game.grid.neighbours[target], self.march.hex
            nearest = min(near, key=lambda hex_: game.grid.distance(hex_, here) if here != NO_HEX else 0)
            before = next(iter(routes.approaches(game, self.march, target)), nearest)
        if before not in game.grid.neighbours[target]:
            self._refuse(overrun.NOT_ADJACENT)
        if before != self.march.hex and before not in movement.reach(game, self.march, True).cost:
            self._refuse(overrun.TOO_DEAR)
        self._go(before, True)
        self._refuse(overrun.refusal(game, self.march, target))
        self._do(f"overrun {game.place_name(target)}")

    def _load(self) -> None:
        game, passenger = self.game, self.game.pieces[self.order.pieces[0]]
        self._refuse(transport.load_refusal(game, self.march, passenger))
        self._do(f"load {passenger.id}")

    def _unload(self) -> None:
        self._refuse(transport.unload_refusal(self.game, self.march, self.march.hex))
        self._do("unload")

    def _enter(self) -> None:
        self._refuse(moving.fort_refusal(self.game, self.march, True))
        self._do("enter")

    def _leave(self) -> None:
        self._refuse(moving.fort_refusal(self.game, self.march, False))
        self._do("leave")

    def _exit(self) -> None:
        game = self.game
        if self.order.via:
            self._go(self.order.via[-1])
        if movement.exit_refusal(game, self.march) is not None:
            goal = routes.nearest_exit(game, self.march)
            if goal != self.march.hex:
                self._go(goal)
        self._refuse(movement.exit_refusal(game, self.march))
        self._do("exit")

    def _detonate(self) -> None:
        game, there = self.game, self.order.hex
        assert there is not None
        self._refuse(
            engineers.charge_refusal(game, self.piece) or movement.step_refusal(game, self.march, there)
        )
        self._do(f"detonate {game.place_name(there)}")


def march(rehearsal: Rehearsal, order: Order, following: Order | None) -> bool:
    """Whether it has carried out the following order too."""
    game, pieces = rehearsal.game, movers(rehearsal.game, order)
    if order.verb == "load" and pieces[0].side != rehearsal.side:
        raise IllegalAction(f"{game.named(pieces[0])} belongs to the other side", "PL 3.4")
    then = movers(game, following) if following else []
    together = following is not None and following.verb == "unload" and order.verb == "move"
    together = together and all(piece in pieces and piece.cargo != NOBODY for piece in then)
    unloaded = False
    for piece in pieces:
        goes_on = piece in then and (together or piece is pieces[-1])
        part = Marching(rehearsal, order, piece, following if goes_on else None)
        part.carry_out()
        unloaded = unloaded or part.unloaded
    joined = following is not None and following.verb == "overrun" and following.hex == game.overrun
    if order.verb == "overrun" and not order.waiting and not joined and rehearsal.allows("resolve overrun"):
        rehearsal.start("resolve overrun")
    return unloaded


def work(rehearsal: Rehearsal, order: Order) -> None:
    game, piece = rehearsal.game, rehearsal.game.pieces[order.pieces[0]]
    halt(rehearsal)
    refuse(
        engineers.refusal(game, piece, order.verb, piece.hex if order.hex is None else order.hex), piece.name
    )
    rehearsal.need_step(engineers.step_of(game, order.verb), order.text)
    where = "" if order.hex is None else f" at {game.place_name(order.hex)}"
    rehearsal.start(f"{order.verb} {piece.id}{where}")
