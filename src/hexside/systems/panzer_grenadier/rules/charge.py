"""15.4: a cavalry charge, across one hex and into the next."""

from __future__ import annotations

from typing import Final

from hexside.board.paths import BARRED
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import assault, movement, wording
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.fire import NO_ENEMY, enemy_hexes
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.opportunity import on_entering
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.stacking import overfills

ON_FOOT: Final = Refusal("is not cavalry, and cannot charge", "15.4")
SHAKEN: Final = Refusal("must be in good order to charge", "15.4")
UNLED: Final = Refusal("must be activated by a cavalry leader to charge", "15.4")
DISTANCE: Final = Refusal(
    "must start two hexes from the enemy, next to the hex that the charge crosses", "15.4"
)
ROUGH: Final = Refusal("can charge only across and into clear or field hexes", "15.4")


def ways(game: Battle, piece: Piece, hex_: int) -> list[int]:
    """The one or two hexes between the piece and a hex two away."""
    if piece.hex < 0 or game.grid.distance(piece.hex, hex_) != 2:
        return []
    return sorted([h for h in game.grid.neighbours[piece.hex] if game.grid.distance(h, hex_) == 1])


def refusal(game: Battle, piece: Piece, hex_: int, via: int, party: list[Piece]) -> Refusal | None:
    """Why the piece cannot charge the hex along with `party`."""
    if not piece.kind.cavalry and not piece.kind.cavalry_leader:
        return ON_FOOT
    if piece.state != GOOD_ORDER:
        return SHAKEN
    if not game.holds(1 - piece.side, hex_):
        return assault.UNDEFENDED if game.occupies(1 - piece.side, hex_) else NO_ENEMY
    if via not in ways(game, piece, hex_):
        return DISTANCE
    if game.is_assault_hex(piece.hex):
        return assault.ENGAGED
    for crossed in (via, hex_):
        if (
            game.ground.terrain[crossed].name not in ("clear", "field")
            or game.scenario.map.river_size[crossed]
        ):
            return ROUGH
    if not piece.kind.leader and not any(p.kind.cavalry_leader for p in game.each(piece.led_by)):
        return UNLED
    if movement.terrain_cost(game, piece, piece.hex, via) == BARRED:
        return movement.impassable(game, piece, piece.hex, via)
    units = len([p for p in party if not p.kind.leader])
    refused = movement.obstacle(game, piece, piece.hex, via, None)
    if refused is movement.ENEMY_PRESENT and units:  # he rides in with the units, or after them
        refused = None
    return refused or overfills(game, piece, via, units) or overfills(game, piece, hex_, units)


def charges(game: Battle, unit: Piece) -> list[Action]:
    """An action's `other` is the hex that it crosses."""
    names = game.grid.names
    return [
        Action("charge", f"charge {names[hex_]} via {names[via]}", NOBODY, hex_, via)
        for hex_ in (enemy_hexes(game, unit.side) if unit.kind.cavalry else [])
        for via in ways(game, unit, hex_)
        if refusal(game, unit, hex_, via, []) is None
    ]


class Charge(Procedure[Battle]):
    """The riders cross the hex one by one, under fire. Those who are not stopped there assault together."""

    def __init__(self, attack: Attack, via: int, waiting: list[int], across: list[int]) -> None:
        super().__init__()
        self.attack = attack
        self.via = via
        self.waiting = waiting
        self.across = across

    def copy(self) -> Charge:
        return Charge(self.attack, self.via, self.waiting, self.across)

    def advance(self, game: Battle) -> Decision | None:
        march = game.march
        if march is not None:
            game.march = None
            unshaken = [p.index for p in game.each(march.party) if p.steps and p.state == GOOD_ORDER]
            self.across = self.across if march.stopped else self.across + unshaken
            game.run([MopUp(march.start)])
        elif self.waiting:
            self._send_next(game)
        else:
            self.done = True
            self._close(game)
        return None

    def _send_next(self, game: Battle) -> None:
        waiting = _units_first(game.each(self.waiting))
        first = waiting[0]
        party = [p for p in waiting if p is first or (p.kind.leader and p.hex == first.hex)]
        self.waiting = [piece.index for piece in waiting if piece not in party]
        game.march = march = March([piece.index for piece in party], first.hex)
        movement.step(game, march, self.via)
        via, target = game.place_name(self.via), game.place_name(self.attack.hex)
        start = game.place_name(march.start)
        text = f"{wording.they(game, party, 'gallop')} from {start} through {via}, to charge {target}."
        game.tell("move", first.side, text, "15.4", {"pieces": [p.id for p in party], "path": [via]})
        game.run(on_entering(game, party))

    def _close(self, game: Battle) -> None:
        attack = self.attack.copy()
        party: list[Piece] = []
        for piece in _units_first(game.each(self.across)):
            if piece.hex == self.via and assault.refusal(game, piece, attack.hex, party) is None:
                party.append(piece)
        if not party:
            text = f"The charge at {game.place_name(attack.hex)} ends in {game.place_name(self.via)}."
            game.tell("charge-broken", attack.side, text, "15.4")
            return
        attack.firers = [piece.index for piece in party]
        attack.charge = True
        assault.close_in(game, attack, True)


def _units_first(pieces: list[Piece]) -> list[Piece]:
    return [p for p in pieces if not p.kind.leader] + [p for p in pieces if p.kind.leader]
