"""The orders that a selection of pieces could be given next, within an activation."""

from functools import cached_property

from hexside.board.grid import NO_HEX
from hexside.engine.errors import IllegalAction
from hexside.engine.views import Manner
from hexside.systems.panzer_grenadier.display.support import SMOKE, smoke_hexes, smoke_manner
from hexside.systems.panzer_grenadier.orders.expansion import expand
from hexside.systems.panzer_grenadier.orders.rehearsal import Rehearsal, parties
from hexside.systems.panzer_grenadier.orders.routes import Range
from hexside.systems.panzer_grenadier.rules import (
    anti_tank,
    assault,
    charge,
    command,
    digging,
    firing,
    kommissars,
    mines,
    moving,
    rivers,
    smoke,
    wrecks,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import enemy_hexes, unarmed
from hexside.systems.panzer_grenadier.rules.march import Pace
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    FIRING,
    GOOD_ORDER,
    LEAVING,
    MOVING,
    NO_ROLE,
    SECOND_SHOT,
    Piece,
)


def ids(pieces: list[Piece]) -> str:
    return " ".join(piece.id for piece in pieces)


class Choices:
    """Whatever is proposed here is still rehearsed before it is offered, so the rules have the last word."""

    def __init__(self, game: Battle, side: int, draft: list[str], selection: list[int], manner: str) -> None:
        self.game = game
        self.side = side
        self.draft = draft
        self.selection = selection
        self.after = self._try([]) or Rehearsal(game, False)
        self.pieces = self.after.game.each(selection)
        # A manner that was ticked for another selection may not suit this one.
        self.smoking = manner == SMOKE and bool(self.smokers)
        self.pace = manner if manner and manner in [pace.id for pace in self.paces] else ""

    def _try(self, orders: list[str]) -> Rehearsal | None:
        try:
            return expand(self.game, self.draft + orders, exploring=True) if self.draft + orders else None
        except IllegalAction:
            return None

    def allowed(self, order: str) -> bool:
        try:
            expand(self.game, [*self.draft, order])
        except IllegalAction:
            return False
        return True

    # Moving.

    @cached_property
    def movers(self) -> list[Piece]:
        """The selection, less those who could not go anywhere, unless that leaves nobody."""
        able = [p for p in self.pieces if p.kind.movement and p.state != DEMORALIZED and not p.aboard]
        return able or self.pieces

    def destinations(self) -> list[int]:
        reaches = [self._reach(party) for party in parties(self.movers)]
        game = self.after.game
        # Parties that each fit into a hex may not fit together, and a kommissar may not stop short.
        bound = any(kommissars.charges(game, piece) for piece in self.movers)
        return [
            hex_
            for hex_ in (sorted(set.intersection(*reaches)) if reaches else [])
            if not (bound or (len(reaches) > 1 and game.at(hex_, self.side)))
            or self.allowed(self.move_to(hex_, []))
        ]

    def _reach(self, party: list[Piece]) -> set[int]:
        rehearsal = self._try([f"ready {ids(self.movers)} to move"])
        if rehearsal is None or party[0].state == DEMORALIZED:
            return set()
        game = rehearsal.game
        party = game.each([piece.index for piece in party])
        try:
            if game.is_assault_hex(party[0].hex) and party[0].role != LEAVING:
                near = game.grid.neighbours[party[0].hex]
                return {h for h in near if self.allowed(f"move {ids(party)} to {game.place_name(h)}")}
            reach = set(Range(game, rehearsal.pick_party(party, self.pace)).hexes())
        except IllegalAction:
            return set()
        far = rivers.far_bank(game, party[0]) if party[0].bank != NO_HEX else []
        return reach | {hex_ for hex_ in far if moving.crossing_refusal(game, party[0], hex_) is None}

    @cached_property
    def paces(self) -> list[Pace]:
        return self._paces(self.movers)

    @property
    def paces_of_some(self) -> list[Pace]:
        """Those that a unit of the selection could use, but not all of it together."""
        shared = [pace.id for pace in self.paces]
        own = [pace for piece in self.movers if not piece.kind.leader for pace in self._paces([piece])]
        return list({pace.id: pace for pace in own if pace.id not in shared}.values())

    def _paces(self, movers: list[Piece]) -> list[Pace]:
        game = self.after.game
        free = movers and all(
            piece.kind.movement
            and piece.role in (NO_ROLE, MOVING)
            and not (piece.spent or piece.aboard or game.is_assault_hex(piece.hex))
            for piece in movers
        )
        return moving.paces(game, movers) if free else []

    def manners(self) -> list[Manner]:
        found: list[Manner] = [{"id": p.id, "label": p.label, "hint": p.hint} for p in self.paces]
        return found + ([smoke_manner(self.firing_line[0], self.side)] if self.smokers else [])

    def move_to(self, hex_: int, via: list[str]) -> str:
        game, first = self.after.game, self.movers[0]
        if first.bank != NO_HEX and hex_ in rivers.far_bank(game, first):
            return f"cross {ids(self.movers)} to {game.place_name(hex_)}"
        via = via[:-1] if via[-1:] == [game.place_name(hex_)] else via
        way = f" via {' '.join(via)}" if via else ""
        return f"move {ids(self.movers)} to {game.place_name(hex_)}{way}{self._by_pace}"

    def moves_and_unloadings(self, hex_: int, via: list[str]) -> list[str]:
        """One transport after another, since each must unload before the next piece starts (5.6)."""
        game = self.after.game
        loads = {p.id: [rider for rider in game.pieces if rider.carrier == p.index] for p in self.movers}
        laden = [id_ for id_, riders in loads.items() if riders]
        if len(laden) < 2:
            return []
        way = self.move_to(hex_, via).partition(" to ")[2]
        others = [piece for piece in self.movers if piece.id not in laden]
        orders = [f"move {ids(others)} to {way}"] if others else []
        orders += [f"move {id_} to {way}; unload {ids(loads[id_])}" for id_ in laden]
        return ["; ".join(orders)]

    @property
    def _by_pace(self) -> str:
        return f" by {self.pace}" if self.pace else ""

    # Attacking.

    @cached_property
    def firing_line(self) -> tuple[Battle, list[Piece]]:
        """The game with the selection declared as firing, and those of it that then could."""
        able = [
            p
            for p in self.pieces
            if (p.kind.officer and p.state != DEMORALIZED and p.hex >= 0) or not unarmed(p)
        ]
        rehearsal = self._try([f"ready {ids(able)} to fire"]) if able else None
        if rehearsal is None:
            return self.after.game, []
        game = rehearsal.game
        picked = game.pending.pieces if game.pending and game.pending.kind == "fire" else []
        firers = game.each([piece.index for piece in able])
        return game, [p for p in firers if p.role in (FIRING, SECOND_SHOT) or p.index in picked]

    def targets(self) -> list[int]:
        game, firers = self.firing_line
        actions = [action for unit in firers if not unit.kind.leader for action in firing.targets(game, unit)]
        hexes = {game.pieces[a.piece].hex if a.verb == "shoot" else a.hex for a in actions}
        beyond_fire = [hex_ for hex_ in enemy_hexes(game, self.side) if hex_ not in hexes]
        return sorted(hexes | {hex_ for hex_ in beyond_fire if any(map(self.allowed, self.charges_on(hex_)))})

    def charges_on(self, hex_: int) -> list[str]:
        """One for each hex that the riders could cross. The order finds them a cavalry leader, if it can."""
        game, firers = self.firing_line
        riders = sorted(
            [p for p in firers if (p.kind.cavalry or p.kind.cavalry_leader) and charge.ways(game, p, hex_)],
            key=lambda piece: piece.kind.leader,
        )
        units = [piece for piece in riders if not piece.kind.leader]
        parties_: dict[int, list[Piece]] = {}
        for via in sorted({way for unit in units for way in charge.ways(game, unit, hex_)}):
            party: list[Piece] = []
            for piece in riders:
                if charge.refusal(game, piece, hex_, via, party) in (None, charge.UNLED):
                    party.append(piece)
            if any(piece in units for piece in party):
                parties_[via] = party
        if units and not parties_:  # to learn why not
            parties_[charge.ways(game, units[0], hex_)[0]] = units[:1]
        order = sorted(parties_, key=lambda via: (-len(parties_[via]), via in game.minefields))
        return [
            f"charge {ids(parties_[via])} into {game.place_name(hex_)} via {game.place_name(via)}"
            for via in order
        ]

    @cached_property
    def smokers(self) -> list[Piece]:
        if all(smoke.unable(self.after.game, piece) for piece in self.pieces if piece.kind.combat):
            return []
        game, firers = self.firing_line
        return [p for p in firers if p.kind.combat and p.role != SECOND_SHOT and smoke.from_unit(game, p)]

    def smoke_hexes(self) -> list[int]:
        game = self.firing_line[0]
        return sorted({hex_ for unit in self.smokers for hex_ in smoke_hexes(game, self.side, unit.id)})

    def smoke_at(self, hex_: int) -> list[str]:
        return [f"{SMOKE} {unit.id} at {self.game.place_name(hex_)}" for unit in self.smokers]

    def attacks_on(self, hex_: int) -> list[str]:
        """With those of the selection who can take part or, if none can, with the first, to learn why not."""
        game, firers = self.firing_line
        units = [p for p in firers if not p.kind.leader]
        leaders = [p for p in firers if p.kind.leader]
        first = next((p for p in units or self.pieces if p.kind.combat), self.pieces[0])
        enemies, where = game.at(hex_, 1 - self.side), game.place_name(hex_)
        shots = []
        for vehicle in [enemy for enemy in enemies if enemy.kind.vehicle]:
            able = [unit for unit in units if anti_tank.refusal(game, unit, vehicle) is None]
            if able or first.values.anti_tank:
                shots.append(f"shoot {ids(able or [first])} at {vehicle.id}")
        near = first.hex >= 0 and game.grid.distance(first.hex, hex_) <= 1
        suits = {
            "fire": not first.values.bombard,
            "bombard": bool(first.values.bombard),
            "assault": near,
            "reinforce": False,
        }
        others = []
        for verb, natural in suits.items():
            closing = verb in ("assault", "reinforce")
            able = []
            for unit in [u for u in units if u.role != SECOND_SHOT]:
                # Those who close take up room in the hex, so only as many go as fit.
                if firing.hex_refusal(game, unit, verb, hex_, able if closing else []) is None:
                    able.append(unit)
            along = [p for p in leaders if able and not (closing and assault.refusal(game, p, hex_, able))]
            if able or natural:
                others.append(f"{verb} {ids(able + along or [first])} {'into' if closing else 'at'} {where}")
        others += self.charges_on(hex_)
        return (
            shots + others
            if all(e.kind.vehicle or e.aboard for e in enemies) or any(e.kind.afv for e in enemies)
            else others + shots
        )

    # Everything that needs no hex.

    def other_orders(self) -> list[str]:
        game, pieces = self.after.game, self.pieces
        orders = [*self._recoveries(), *self._transfers(), *self._clearings()]
        diggers = [piece for piece in pieces if digging.refusal(game, piece) is None]
        orders += [f"dig {ids(diggers)}"] if diggers else []
        orders += [f"exit {ids(self.movers)}{self._by_pace}"] if game.force(self.side).exits else []
        if self.game.pending and self.game.pending.kind == "segment":
            firers = self.firing_line[1]
            orders += [f"ready {ids(self.movers)} to move"] if self.movers[0].state != DEMORALIZED else []
            orders += [f"ready {ids(firers)} to fire"] if any(not p.kind.leader for p in firers) else []
            orders += [f"hold {piece.id}" for piece in pieces if command.summonable(game, [piece])][:1]
        elif self.game.pending and self.game.pending.kind == "act":
            orders.append(f"hold {ids(pieces)}")
        return [order for order in orders if order not in self.draft and self.allowed(order)]

    def _clearings(self) -> list[str]:
        game = self.after.game
        sappers: dict[int, list[Piece]] = {}
        for piece in self.pieces:
            if mines.lifting_refusal(game, piece) is None:
                sappers.setdefault(piece.hex, []).append(piece)
        orders = [f"lift {ids(crew[: game.minefields[hex_]])}" for hex_, crew in sappers.items()]
        for hex_ in sorted(set(game.wrecks)):
            crew = [piece for piece in self.pieces if wrecks.refusal(game, piece, hex_) is None]
            if crew:
                orders.append(f"clear {ids(crew[: game.wrecks.count(hex_)])} at {game.place_name(hex_)}")
        return orders

    def _recoveries(self) -> list[str]:
        game = self.after.game
        shaken = [piece for piece in self.pieces if piece.state != GOOD_ORDER]
        orders = []
        for leader in game.army(self.side):
            if leader.kind.kommissar:
                helped = [p for p in shaken if p.hex == leader.hex and command.obeys(game, p, leader)][:1]
            else:
                helped = [
                    p for p in shaken if leader.leader.morale_bonus and command.steadies(game, leader, p)
                ]
            orders += [f"recover {ids(helped)} with {leader.id}"] if helped else []
        return [*orders, f"recover {ids(shaken)}"] if shaken else []

    def _transfers(self) -> list[str]:
        game = self.after.game
        orders = []
        for transport in game.army(self.side):
            if not transport.kind.transport:
                continue
            chosen = transport in self.pieces
            here = [
                p for p in game.at(transport.hex, self.side) if p.kind.rides and (chosen or p in self.pieces)
            ]
            riders = [p for p in here if p.carrier == transport.index]
            orders += [f"unload {ids(riders)}"] if len(riders) > 1 else []
            orders += [f"unload {rider.id}" for rider in riders]
            orders += [f"load {p.id} onto {transport.id}" for p in here if not p.aboard]
        return orders
