"""The state of a Panzer Leader game: who is where, and what lies on the map."""

from __future__ import annotations

from typing import Any, Final

from hexside.board.districts import Spread
from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.game import Game, RuleSet
from hexside.systems.panzer_leader.rules import position
from hexside.systems.panzer_leader.rules.band import NO_BAND, Band
from hexside.systems.panzer_leader.rules.hooks import Hooks
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import (
    AT_SEA,
    EXITED,
    NO_ONE,
    ON_MAP,
    WAITING,
    Piece,
    Plot,
    among,
)
from hexside.systems.panzer_leader.rules.situation import Force, Group, Situation
from hexside.systems.panzer_leader.rules.steps import FLAK
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, SUBMERGED, UNIT

# What a side knows of an enemy that is face down at sea.
FACE_DOWN: Final = -2
UNDER_WATER: Final = -3


class Battle(Game):
    """Its lists and the lists in `stacks` are replaced, never changed, so that clones share them."""

    def __init__(self, situation: Situation, rules: RuleSet, hooks: Hooks, pieces: list[Piece]) -> None:
        super().__init__(situation.scenario, rules)
        self.situation = situation
        self.ground = situation.ground
        self.charts = situation.ground.charts
        self.blitz = situation.blitz
        self.hooks = hooks
        self.pieces = pieces
        self.stacks: dict[int, list[int]] = {}  # the units on land, passengers included
        self.afloat: dict[int, int] = {}  # PL 18.2: by sea hex, the unit that is shown there
        self.forts: dict[int, int] = {}  # by hex, the piece
        self.pontoons: dict[int, int] = {}
        self.minefields: list[int] = NO_ONE
        self.blocks: list[int] = NO_ONE
        self.blown: list[int] = NO_ONE
        self.wrecks: dict[int, int] = {}
        self.smoke: dict[int, tuple[int, int]] = {}  # by hex, the side that laid it and the turn
        self.plots: list[Plot] = []
        self.owner: dict[int, int] = {}
        self.lost = [0, 0]
        self.removed: list[int] = NO_ONE  # by an umpire: they have left, but not for victory
        self.segments = 0  # that this turn has had
        self.every_phase = False  # rules cases are asked even where nothing can be done
        # The segment under way.
        self.acting: int = NOBODY
        self.band: Band = NO_BAND
        self.duties = False  # it runs the side's mines, aircraft, off-board fire and landings
        self.step = ""
        self.shelled: list[int] = NO_ONE  # PL 11.7
        # The step under way.
        self.attacked: list[int] = NO_ONE  # hexes
        self.struck: list[int] = NO_ONE  # pieces
        self.piecemeal: list[int] = NO_ONE  # PL 22.14: hexes whose units may still be attacked one by one
        self.owed: int = NO_HEX  # and the one where they must be
        self.overrun: int = NO_HEX  # PL 13.5: the hex whose overrun is not yet resolved
        self.overrunners: list[int] = NO_ONE
        self.march: March | None = None

    def twin(self) -> Battle:
        game = Battle(self.situation, self.rules, self.hooks, [piece.copy() for piece in self.pieces])
        game.stacks = self.stacks.copy()
        game.afloat = self.afloat.copy()
        game.forts = self.forts.copy()
        game.pontoons = self.pontoons.copy()
        game.minefields = self.minefields
        game.blocks = self.blocks
        game.blown = self.blown
        game.wrecks = self.wrecks.copy()
        game.smoke = self.smoke.copy()
        game.plots = self.plots
        game.owner = self.owner.copy()
        game.lost = self.lost.copy()
        game.removed = self.removed
        game.segments = self.segments
        game.every_phase = self.every_phase
        game.acting = self.acting
        game.band = self.band
        game.duties = self.duties
        game.step = self.step
        game.shelled = self.shelled
        game.attacked = self.attacked
        game.struck = self.struck
        game.piecemeal = self.piecemeal
        game.owed = self.owed
        game.overrun = self.overrun
        game.overrunners = self.overrunners
        game.march = None if self.march is None else self.march.copy()
        return game

    def describe(self) -> dict[str, Any]:
        return position.describe(self)

    def arrange(self, position_: dict[str, Any]) -> None:
        position.arrange(self, position_)

    def between_acts(self) -> bool:
        if self.pending is None or self.pending.kind != self.step or self.step == FLAK:
            return False
        return self.owed == NO_HEX and self.overrun == NO_HEX

    def conceal(self, side: int) -> None:
        """PL 9.1: only plotted fire and the landing are secret."""
        self.plots = [plot for plot in self.plots if plot.side == side]
        for hex_, index in self.afloat.items():
            if index >= 0 and self.pieces[index].side != side and not self.pieces[index].face_up:
                self.afloat[hex_] = UNDER_WATER if self.pieces[index].kind.afloat == SUBMERGED else FACE_DOWN
        for piece in self.pieces:
            if piece.side != side:
                piece.withheld = False
                if not piece.face_up:
                    piece.sea_turn = 0
                    piece.sea_hex = NO_HEX
                    if piece.status == AT_SEA:
                        piece.status = WAITING

    # Looking.

    def force(self, side: int) -> Force:
        return self.situation.forces[side]

    def group(self, piece: Piece) -> Group:
        return self.situation.groups[piece.counter.group]

    def each(self, indices: list[int]) -> list[Piece]:
        return [self.pieces[i] for i in indices]

    def on_map(self, indices: list[int]) -> list[Piece]:
        found: list[Piece] = []
        for index in indices:
            piece = self.pieces[index]
            if piece.status == ON_MAP:
                found.append(piece)
        return found

    def spread(self, pieces: list[Piece]) -> Spread[Piece]:
        spread: Spread[Piece] = Spread(self.ground.districts)
        for piece in pieces:
            spread.add(piece, piece.hex)
        return spread

    def army(self, side: int) -> list[Piece]:
        """The side's units on land, passengers included."""
        return self.on_map(self.situation.units[side])

    def planes(self, side: int) -> list[Piece]:
        return self.on_map(self.situation.aircraft[side])

    def actors(self) -> list[Piece]:
        """The units on land that act in this segment."""
        return self.on_map(self.band.units)

    def at(self, hex_: int) -> list[Piece]:
        return self.each(self.stacks.get(hex_, NO_ONE))

    def outside(self, hex_: int, side: int) -> list[Piece]:
        """The side's units in a hex that are neither passengers nor in a fortification."""
        found: list[Piece] = []
        for index in self.stacks.get(hex_, NO_ONE):
            piece = self.pieces[index]
            if piece.side == side and piece.carrier == NOBODY and not piece.inside:
                found.append(piece)
        return found

    def garrison(self, hex_: int) -> list[Piece]:
        return [piece for piece in self.at(hex_) if piece.inside and piece.carrier == NOBODY]

    def held(self, side: int) -> list[int]:
        """The hexes that the side occupies, in order."""
        return sorted({piece.hex for piece in self.army(side)})

    def occupies(self, side: int, hex_: int) -> bool:
        for index in self.stacks.get(hex_, NO_ONE):
            if self.pieces[index].side == side:
                return True
        return False

    def in_stream(self, hex_: int) -> bool:
        """A stream or gully that no bridge spans."""
        if not self.ground.stream[hex_] or hex_ in self.pontoons:
            return False
        return not self.ground.bridge[hex_] or hex_ in self.blown

    def under_orders(self, piece: Piece) -> bool:
        for plot in self.plots:
            if plot.gun.piece == piece.index:
                return True
        return False

    def counts(self, piece: Piece) -> bool:
        """PL 21.0c and 22.24: for control and for victory."""
        return self.blitz or not piece.kind.soft_transport

    # Victory.

    def controller(self, hex_: int) -> int:
        """PL 21.0b."""
        side = self.owner.get(hex_, NOBODY)
        if side != NOBODY and self.ground.stream[hex_] and not self.in_stream(hex_):
            for bank in self.scenario.map.banks(hex_):
                if side not in [self.owner.get(shore, NOBODY) for shore in bank]:
                    return NOBODY
        return side

    def blocks_road(self, side: int, hex_: int) -> bool:
        return self.steps_in(side, hex_) > 0

    def steps_lost(self, side: int) -> int:
        return self.lost[side]

    def steps_in(self, side: int, hex_: int) -> int:
        return len([piece for piece in self.at(hex_) if piece.side == side and self.counts(piece)])

    def steps_exited(self, side: int) -> int:
        left = [p for p in self.each(self.situation.units[side]) if p.status == EXITED]
        return len([p for p in left if self.counts(p) and p.index not in self.removed])

    # Changing.

    def enlist(self, added: list[tuple[str, int, str]]) -> None:
        """Take in new pieces, each by its id, side and type. They are nowhere yet."""
        self.situation = self.situation.with_pieces(added)
        self.scenario = self.situation.scenario
        for counter in self.situation.counters[len(self.pieces) :]:
            kind = counter.kind
            for switch in self.hooks.refit:
                kind = switch.refit(kind)
            self.pieces.append(Piece(counter.of_kind(kind)))

    def call_up(self, members: list[int]) -> None:
        """Make these the pieces that act in the segment."""
        self.band = Band(members, self.situation.counters, self.situation.groups)

    def put(self, piece: Piece, hex_: int) -> None:
        """Set a unit down, with its passenger, outside any fortification. NO_HEX only lifts it."""
        left = piece.hex
        for unit in [piece] if piece.cargo == NOBODY else [piece, self.pieces[piece.cargo]]:
            if unit.hex != NO_HEX:
                rest = [i for i in self.stacks[unit.hex] if i != unit.index]
                if rest:
                    self.stacks[unit.hex] = rest
                else:
                    del self.stacks[unit.hex]
            unit.hex = hex_
            unit.inside = unit.braved = False
            unit.witnesses = NO_ONE
            if hex_ != NO_HEX:
                unit.status = ON_MAP
                self.stacks[hex_] = sorted([*self.stacks.get(hex_, NO_ONE), unit.index])
        self.update_control(left)
        self.update_control(hex_)

    def mark(self, piece: Piece, witnesses: list[int]) -> None:
        """PL 9.3."""
        piece.witnesses = witnesses
        for witness in self.each(witnesses):
            if not among(piece.index, witness.witnessed):
                witness.witnessed = [*witness.witnessed, piece.index]

    def update_control(self, hex_: int) -> None:
        """A hex that both sides are in stays with whoever had it."""
        sides = {piece.side for piece in self.at(hex_) if self.counts(piece)}
        if len(sides) == 1:
            self.owner[hex_] = sides.pop()

    def cancel_orders(self, piece: Piece) -> None:
        """PL 11.4."""
        if self.under_orders(piece):
            self.plots = [plot for plot in self.plots if plot.gun.piece != piece.index]
            text = f"{self.named(piece)} loses its fire order."
            self.tell("plot-cancelled", piece.side, text, "PL 11.4", {"pieces": [piece.id]}, secret=True)

    # Speaking.

    def named(self, piece: Piece) -> str:
        own = piece.kind.sort in (UNIT, AIRCRAFT)
        return f"{piece.counter.nation.name if own else self.side_name(piece.side)} {piece.counter.name}"

    def place_name(self, hex_: int) -> str:
        return self.grid.names[hex_]


def piece_action(verb: str, piece: Piece) -> Action:
    return Action(verb, f"{verb} {piece.id}", piece.index)
