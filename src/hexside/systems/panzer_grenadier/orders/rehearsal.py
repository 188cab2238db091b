"""Orders are expanded by trying them on a copy of the game, so the rules themselves accept or refuse them."""

from dataclasses import dataclass, replace

from hexside.engine.errors import IllegalAction
from hexside.engine.script import Task
from hexside.systems.panzer_grenadier.orders.notation import FORMS, Order
from hexside.systems.panzer_grenadier.orders.routes import Range
from hexside.systems.panzer_grenadier.rules import charge, digging, movement, transport
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.moving import may_escort
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, MOVING, SECOND_SHOT, Piece
from hexside.systems.panzer_grenadier.rules.units import TOWED

_NOT_IN_ASSAULT = {"dig": digging.UNDER_ASSAULT, "load": transport.UNDER_ASSAULT}


@dataclass
class Leg:
    """A party's way across the map, with what it spends and may spend, in sixths."""

    order: Order
    party: list[int]
    start: int
    hexes: list[int]
    spent: int
    allowance: int


def parties(pieces: list[Piece]) -> list[list[Piece]]:
    """Units move singly. Leaders walk with the first that they can, and riders go with their transport."""
    indices = [piece.index for piece in pieces]
    found: list[list[Piece]] = []
    for piece in sorted([p for p in pieces if p.carrier not in indices], key=lambda p: p.kind.leader):
        hosts = [party for party in found if may_escort(piece, party[0]) and piece.state == party[0].state]
        if hosts:
            hosts[0].append(piece)
        else:
            found.append([piece])
    return found


class Rehearsal:
    def __init__(self, picture: Battle, forecasting: bool) -> None:
        self.game = picture.rehearsal(forecasting)
        self.tasks: list[Task] = []
        self.legs: list[Leg] = []
        self.commanders: list[int] = []  # activated only so that others can act
        self.towing: list[int] = []  # have hitched or unhitched a gun
        self.noted_before: dict[str, int] = {}  # by order: how much had been skipped when it began

    @property
    def kind(self) -> str:
        return self.game.pending.kind if self.game.pending else ""

    def allows(self, action: str) -> bool:
        return self.game.pending is not None and self.game.pending.find(action) is not None

    def start(self, action: str) -> None:
        """Take an action that opens a task: if events make it illegal, the whole task is dropped."""
        self.tasks.append(Task(self.kind, []))
        self.do(action)

    def do(self, action: str) -> None:
        if not self.tasks:
            self.tasks.append(Task(self.kind, []))
        self.game.play(action)
        self.tasks[-1].actions.append(action)

    def halt(self) -> None:
        """End a move that was left open for further orders."""
        if self.kind == "move":
            self.do("halt")

    def take_up(self, piece: Piece) -> None:
        """Make the piece the one that acts, unless it is already."""
        pending = self.game.pending
        if pending is not None and self.kind in ("move", "fire") and pending.pieces[0] == piece.index:
            return
        self.halt()
        if self.kind == "fire":
            self.do("hold")
        if piece.index in self.towing:
            raise IllegalAction(f"{piece.name} has spent its whole activation on the gun", "5.63")
        if piece.spent and not piece.role and self.game.minefields.get(piece.hex, 0) > 0:
            raise IllegalAction(f"{piece.name} ends its move on entering the minefield", "16.7")
        if self.game.pending is None:
            raise IllegalAction(f"{piece.name} has done its part, or cannot act by itself", "3.13")
        self.start(f"pick {piece.id}")

    def _take_up_mover(self, piece: Piece) -> March:
        self.take_up(piece)
        if self.game.march is None:
            raise IllegalAction(f"{piece.name} is declared as firing, and cannot move", "3.13")
        return self.game.march

    def carry_out(self, orders: list[Order]) -> None:
        game = self.game
        if any(order.increments or order.sorties for order in orders):
            raise IllegalAction("off-board artillery and aircraft take a segment of their own", "3.1")
        waiting = [part for order in orders for part in self._by_assault_hex(order)]
        while waiting:
            order = waiting.pop(0)
            self.noted_before[order.text] = len(game.skipped or [])
            engaged = self._engaged(order)
            if engaged:
                together = [order, *(o for o in waiting if self._engaged(o) == engaged)]
                waiting = [o for o in waiting if o not in together]
                self._disengage(engaged[0], together)
            elif order.role == FIRING and order.verb != "ready":
                self._attack(order)
            else:
                self._manoeuvre(order)

    def _by_assault_hex(self, order: Order) -> list[Order]:
        """An order to pieces that are in an assault hex and to others is an order to each lot."""
        lots: dict[tuple[int, ...], list[int]] = {}
        for index in order.pieces:
            piece = self.game.pieces[index]
            whose = piece.carrier if piece.carrier in order.pieces else index
            lots.setdefault(tuple(self._engaged(replace(order, pieces=[whose]))), []).append(index)
        return [replace(order, pieces=lot) for lot in lots.values()] if len(lots) > 1 else [order]

    def _engaged(self, order: Order) -> list[int]:
        """The assault hex, if any, in which the order's pieces must settle together who stays (12.12)."""
        if order.verb not in ("move", "recover", "hold", "unload") or not order.pieces:
            return []
        piece = self.game.pieces[order.pieces[0]]
        if piece.aboard and (order.verb == "unload" or piece.carrier in order.pieces):
            piece = self.game.pieces[piece.carrier]
        return (
            [piece.hex]
            if piece.role == MOVING and not piece.aboard and self.game.is_assault_hex(piece.hex)
            else []
        )

    def _disengage(self, hex_: int, orders: list[Order]) -> None:
        game = self.game
        self.halt()
        if self.kind != "withdraw":
            self.start(f"disengage {game.place_name(hex_)}")
        for order in sorted(orders, key=lambda o: o.verb != "recover"):
            for piece in game.each(order.pieces):
                if order.verb == "recover":
                    self.do(self._recovery(piece, order))
                elif order.verb == "move" and not piece.aboard:
                    self.do(f"leave {piece.id}")
        self.do("go")
        for order in orders:
            if order.verb in ("move", "unload"):
                self._manoeuvre(order)

    def _recovery(self, piece: Piece, order: Order) -> str:
        return f"recover {piece.id}" + (
            "" if order.other is None else f" with {self.game.pieces[order.other].id}"
        )

    def _manoeuvre(self, order: Order) -> None:
        game = self.game
        pieces = game.each(order.pieces)
        if order.verb in ("move", "exit"):
            under_way = game.march.party[0] if game.march else None  # it must go on before another starts
            mined = order.hex in game.minefields  # engineers go in first, at less risk (16.7)
            for party in sorted(
                parties(pieces), key=lambda p: (p[0].index != under_way, mined and not p[0].kind.engineer)
            ):
                self._march(party, order)
            return
        if order.verb not in FORMS:
            self._for_a_switch(pieces[0], order.text)
            return
        for piece in pieces:
            if order.verb in _NOT_IN_ASSAULT and game.is_assault_hex(piece.hex):
                raise _NOT_IN_ASSAULT[order.verb].error(piece.name)
            if order.verb in ("load", "unload"):
                if order.verb == "unload" and not piece.aboard:
                    raise IllegalAction(f"{piece.name} is not aboard a transport", "5.6")
                carrier = game.pieces[piece.carrier if order.other is None else order.other]
                self._take_up_mover(carrier)
                self.do(f"{order.verb} {piece.id}")
                if piece.kind.mobility == TOWED:
                    self.towing.append(carrier.index)
            elif order.verb == "hold":
                self.stand_down(piece)
            elif order.verb != "ready":
                self._take_up_mover(piece)
                where = "" if order.hex is None else f" {game.place_name(order.hex)}"
                self.do(self._recovery(piece, order) if order.verb == "recover" else order.verb + where)

    def _for_a_switch(self, mover: Piece, text: str) -> None:
        """The order is the action, but for the order of its words."""
        self._take_up_mover(mover)
        offered = self.game.pending.actions if self.game.pending else []
        self.do(next((a.text for a in offered if set(a.text.split()) == set(text.split()) - {"and"}), text))

    def stand_down(self, piece: Piece) -> None:
        """Have an activated piece do nothing more."""
        if self.kind in ("move", "fire") and self.game.pending and piece.index in self.game.pending.pieces:
            self.do("halt" if self.kind == "move" else "hold")
            return
        self.halt()
        if self.allows(f"pick {piece.id}"):
            self.start(f"pick {piece.id}")
            self.do("halt" if self.kind == "move" else "hold")

    def pick_party(self, party: list[Piece], pace: str) -> March:
        march = self._take_up_mover(party[0])
        for leader in party[1:]:
            if leader.index not in march.party:
                self.do(f"with {leader.id}")
        if pace and not march.at_pace(pace):
            self.do(f"pace {pace}")
        return march

    def _march(self, party: list[Piece], order: Order) -> None:
        game, piece = self.game, party[0]
        march = self.pick_party(party, order.pace)
        start, taken = piece.hex, len(march.hexes)
        for goal in order.via + ([] if order.hex is None else [order.hex]):
            self._go_to(piece, goal)
        if order.verb == "exit":
            exits = game.force(piece.side).exits
            if exits and piece.hex not in exits and game.march is march:
                reach = Range(game, march)
                ways = [reach.to(hex_) for hex_ in exits if reach.to(hex_)] or [reach.wishful(exits[0])]
                self._go_to(piece, min(ways, key=len)[-1])
            self._step(piece, "exit")
        elif start == piece.hex and len(march.hexes) == taken:
            raise IllegalAction(f"{piece.name} is in that hex already", "5.0")
        limit = min([movement.allowance(game, p, march.pace, not march.off_road) for p in party])
        self.legs.append(Leg(order, [p.index for p in party], start, march.hexes[taken:], piece.spent, limit))

    def _go_to(self, piece: Piece, goal: int) -> None:
        game = self.game
        if goal == piece.hex:
            return
        path = [goal]
        if game.march is not None and not self.allows(f"step {game.place_name(goal)}"):
            reach = Range(game, game.march)
            path = reach.to(goal) or reach.wishful(goal)
        for hex_ in path:
            try:
                self._step(piece, f"step {game.place_name(hex_)}")
            except IllegalAction as error:
                where = "" if hex_ == goal else f", at {game.place_name(hex_)} on the way"
                raise IllegalAction(error.reason + where, error.rule) from None
        # A marker that may be a dummy does not stop a rehearsal, but nobody is sent through it unasked.
        for hex_ in [] if piece.kind.leader else [h for h in path[:-1] if h in game.minefields]:
            reason = f"can get there only through the minefield in {game.place_name(hex_)}"
            raise IllegalAction(f"{piece.name} {reason}; to risk that, make it a waypoint", "16.7")

    def _step(self, piece: Piece, action: str) -> None:
        if self.kind != "move" and piece.hex in self.game.minefields:
            raise IllegalAction(f"{piece.name} ends its move on entering the minefield", "16.7")
        if self.kind != "move":
            raise IllegalAction(f"{piece.name} ends its move on entering the river with engineers", "5.73")
        self.do(action)

    def _attack(self, order: Order) -> None:
        game = self.game
        pieces = game.each(order.pieces)
        units = [piece for piece in pieces if not piece.kind.leader]
        if not units:
            raise IllegalAction(f"{pieces[0].name} is a leader, and attacks only along with a unit", "6.4")
        if order.other is not None:
            for unit in units:
                self._open_fire(unit, f"shoot {game.pieces[order.other].id}")
            return
        assert order.hex is not None
        where = game.place_name(order.hex)
        if order.verb == "smoke":
            self._open_fire(units[0], "smoke")
            self.do(f"smoke {where}")
            return
        if order.verb == "charge":
            self._charge(pieces, units, order.hex, order)
            return
        self._open_fire(units[0], f"{order.verb} {where}")
        leaders = [piece for piece in pieces if piece.kind.leader]
        if order.verb in ("assault", "reinforce"):
            for piece in units[1:] + leaders:
                self.do(f"add {piece.id}")
        else:
            self.join_fire(units, leaders + game.each(self.commanders))
        self.do("resolve")

    def _charge(self, pieces: list[Piece], units: list[Piece], hex_: int, order: Order) -> None:
        game = self.game
        ways = order.via or charge.ways(game, units[0], hex_) or [hex_]
        via = min(
            ways,
            key=lambda way: (
                sum(charge.refusal(game, piece, hex_, way, []) is not None for piece in pieces),
                way in game.minefields,
            ),
        )
        starts = [(piece.index, piece.hex) for piece in units]
        self._open_fire(units[0], f"charge {game.place_name(hex_)} via {game.place_name(via)}")
        for piece in pieces:
            if piece is not units[0]:
                self.do(f"add {piece.id}")
        self.do("resolve")
        self.legs += [Leg(order, [index], start, [via, hex_], 1, 0) for index, start in starts]

    def _open_fire(self, unit: Piece, action: str) -> None:
        if unit.role not in (FIRING, SECOND_SHOT):
            again = unit.values.anti_tank is not None and action.startswith("shoot") and unit.role != MOVING
            if again and any(shot[2] == unit.index for shot in self.game.shots_at_armour):
                reason = (
                    "only a full-strength, efficient AFV has a second anti-tank shot, and none has a third"
                )
                raise IllegalAction(f"{unit.name} has fired: {reason}", "11.2")
            raise IllegalAction(f"{unit.name} is not declared as firing, or has fired", "7.2")
        self.take_up(unit)
        self.do(action)

    def join_fire(self, units: list[Piece], leaders: list[Piece]) -> None:
        """Add the other units, and the leader who does them the most good, if any does."""
        hexes = {unit.hex for unit in units}
        able = [p for p in leaders if self.allows(f"add {p.id}") and (len(hexes) > 1 or p.hex in hexes)]
        if able:
            best = max(
                able,
                key=lambda p: (
                    len(hexes - {p.hex}) <= p.leader.fire_bonus,
                    p.hex in hexes,
                    p.leader.fire_bonus,
                ),
            )
            self.do(f"add {best.id}")
        for unit in units[1:]:
            self.do(f"add {unit.id}")
