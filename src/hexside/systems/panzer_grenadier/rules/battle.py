"""The state of a Panzer Grenadier game: who is where, and the tallies."""

from __future__ import annotations

from typing import Any, Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.game import Game, RuleSet
from hexside.systems.panzer_grenadier.rules import position
from hexside.systems.panzer_grenadier.rules.hooks import Hooks
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.pieces import NO_ROLE, Piece, stack_number
from hexside.systems.panzer_grenadier.rules.situation import EVERY_AFV, Force, Situation

# How a segment went.
ACTED: Final = "acted"
PASSED: Final = "passed"
CUT_SHORT: Final = "cut short"

UNKNOWN: Final = -1  # the strength of an enemy minefield that is face down

_EMPTY: Final[list[int]] = []


class Battle(Game):
    def __init__(self, situation: Situation, rules: RuleSet, hooks: Hooks, pieces: list[Piece]) -> None:
        super().__init__(situation.scenario, rules)
        self.situation = situation
        self.ground = situation.ground
        self.charts = situation.ground.charts
        self.hooks = hooks
        self.pieces = pieces
        self.stacks: dict[int, list[int]] = {}  # lists are replaced, never changed, so clones share them
        self.owner: list[int] = []
        self.lost = [0, 0]
        self.initiative_lost = [0, 0]  # 6.73
        self.headless_until = [0, 0]  # 6.72
        self.arrived: list[int] = []
        self.hiders: list[int] = []  # 16.6: the hidden pieces; replaced, never changed
        self.aircraft: dict[str, int] = {}  # 15.2: for each strike still to come, its place in its pool
        self.smoke: dict[int, int] = {}  # 16.1: by hex, the turn of its firing
        self.smoke_fired = [0, 0]
        self.wrecks: list[int] = []  # 16.3: a hex for each; replaced, never changed
        self.entrenchments: dict[int, int] = {}  # 16.4: by hex, the side that it protects in an assault
        self.minefields: dict[int, int] = {}  # 16.7: by hex, its strength
        self.face_down: dict[int, int] = {}  # by hex, the side that alone knows that strength
        self.removed: list[int] = _EMPTY  # by an umpire: they have left, but not for victory
        # Cleared each turn.
        self.first = 0
        self.opening = 0
        self.segments: list[tuple[int, str]] = []
        self.artillery_fired: list[str] = []
        self.shots_at_armour: list[tuple[int, int, int, int]] = []  # 11.1: target, its hex, firer, its hex
        self.march: March | None = None

    def twin(self) -> Battle:
        game = self._twin_with([piece.copy() for piece in self.pieces])
        game.stacks = self.stacks.copy()
        return game

    def snapshot(self, spare: Game | None) -> Game:
        """There is one for every segment, so it pays to use the pieces again. A position names no stacks."""
        if not isinstance(spare, Battle) or spare.situation is not self.situation:
            return super().snapshot(spare)
        for piece in self.pieces:
            piece.copy_to(spare.pieces[piece.index])
        return self.furnish(self._twin_with(spare.pieces))

    def _twin_with(self, pieces: list[Piece]) -> Battle:
        game = Battle(self.situation, self.rules, self.hooks, pieces)
        game.owner = self.owner  # replaced, never changed
        game.lost = self.lost.copy()
        game.initiative_lost = self.initiative_lost.copy()
        game.headless_until = self.headless_until.copy()
        game.arrived = self.arrived.copy()
        game.hiders = self.hiders
        game.aircraft = self.aircraft.copy()
        game.smoke = self.smoke.copy()
        game.smoke_fired = self.smoke_fired.copy()
        game.wrecks = self.wrecks
        game.entrenchments = self.entrenchments.copy()
        game.minefields = self.minefields.copy()
        game.face_down = self.face_down.copy()
        game.removed = self.removed
        game.first = self.first
        game.opening = self.opening
        game.segments = self.segments.copy()
        game.artillery_fired = self.artillery_fired.copy()
        game.shots_at_armour = self.shots_at_armour.copy()
        game.march = None if self.march is None else self.march.copy()
        return game

    def describe(self) -> dict[str, Any]:
        return position.describe(self)

    def arrange(self, position_: dict[str, Any]) -> None:
        position.arrange(self, position_)

    def between_acts(self) -> bool:
        return self.pending is not None and self.pending.kind == "segment"

    def conceal(self, side: int) -> None:
        for piece in self.pieces:
            if piece.side != side and piece.kind.afv:
                piece.led = False
                piece.tank_leader = piece.tank_leader and not self.may_hide_tank_leader(piece)
        if self.hiders:
            self._conceal_hidden(side)
        if self.face_down:
            self._conceal_mines(1 if side == NOBODY else 1 - side)
            if side == NOBODY:
                self._conceal_mines(0)

    def _conceal_hidden(self, side: int) -> None:
        for piece in self.pieces:
            if piece.side == side:
                continue
            piece.led_by = _EMPTY
            if piece.hidden:
                self.put(piece, NO_HEX)
                piece.carrier = NOBODY
                piece.dug_in = piece.acted = piece.led = False
                piece.dug_on = 0
                piece.role = NO_ROLE
                if self.march is not None and piece.index in self.march.party:
                    self.march = None

    def _conceal_mines(self, layer: int) -> None:
        laid = sorted([hex_ for hex_, side in self.face_down.items() if side == layer])
        # They are laid in the scenario's order, so the order would tell their strengths.
        unfinished = self.turn == 0 and len(laid) < len(self.force(layer).works.mines)
        for hex_ in laid:
            del self.minefields[hex_]
            del self.face_down[hex_]
        for hex_ in [] if unfinished else laid:
            self.minefields[hex_] = UNKNOWN
            self.face_down[hex_] = layer

    def may_hide_tank_leader(self, piece: Piece) -> bool:
        return piece.kind.tank and self.force(piece.side).tank_leaders != EVERY_AFV  # 6.8

    # Looking.

    def force(self, side: int) -> Force:
        return self.situation.forces[side]

    def army(self, side: int) -> list[Piece]:
        """The side's pieces on the map."""
        return [piece for piece in self.pieces if piece.side == side and piece.hex >= 0]

    def near(self, side: int, hex_: int, radius: int) -> list[Piece]:
        """The side's pieces that are at most so far from a hex of the map."""
        grid = self.grid
        first, last = grid.span(hex_, radius)
        return [
            piece
            for piece in self.pieces
            if first <= piece.hex <= last and piece.side == side and grid.distance(hex_, piece.hex) <= radius
        ]

    def exposed_near(self, side: int, hex_: int, radius: int) -> list[Piece]:
        near = self.near(side, hex_, radius)
        return [piece for piece in near if not piece.hidden] if self.hiders else near

    def officers(self, side: int) -> list[Piece]:
        """Those on the map."""
        return [piece for piece in self.each(self.situation.officers[side]) if piece.hex >= 0]

    def at(self, place: int, side: int) -> list[Piece]:
        pieces = self.pieces
        return [pieces[i] for i in self.stacks.get(place, _EMPTY) if pieces[i].side == side]

    def exposed(self, side: int) -> list[Piece]:
        """The side's pieces on the map, but for the hidden ones, of which the enemy's rules know nothing."""
        army = self.army(side)
        return [piece for piece in army if not piece.hidden] if self.hiders else army

    def exposed_at(self, place: int, side: int) -> list[Piece]:
        present = self.at(place, side)
        return [piece for piece in present if not piece.hidden] if self.hiders else present

    def hides(self, side: int) -> bool:
        for index in self.hiders:
            if self.pieces[index].side == side:
                return True
        return False

    def each(self, indices: list[int]) -> list[Piece]:
        return [self.pieces[i] for i in indices]

    def riders(self, transport: Piece) -> list[Piece]:
        if not transport.kind.transport:
            return []
        return [p for p in self.at(transport.hex, transport.side) if p.carrier == transport.index]

    def around(self, place: int) -> list[int]:
        """The places next to a hex, or to a waiting stack (16.5)."""
        return self.grid.neighbours[place] if place >= 0 else [place - 1, place + 1]

    def occupies(self, side: int, place: int) -> bool:
        """Hidden pieces do not count, here or in `holds`: they appear before an enemy can enter."""
        for index in self.stacks.get(place, _EMPTY):
            piece = self.pieces[index]
            if piece.side == side and not piece.hidden:
                return True
        return False

    def holds(self, side: int, place: int) -> bool:
        """Whether the side has a combat unit there, or a transport with any unit aboard (5.3)."""
        for index in self.stacks.get(place, _EMPTY):
            piece = self.pieces[index]
            if piece.side == side and piece.holds_its_hex:
                return True
        return False

    def is_assault_hex(self, place: int) -> bool:
        sides = 0
        for index in self.stacks.get(place, _EMPTY):
            piece = self.pieces[index]
            sides |= 1 << piece.side if piece.holds_its_hex else 0
        return sides == 0b11

    @property
    def night(self) -> bool:
        return self.situation.conditions.is_dark(max(1, self.turn))  # the set-up has the first turn's light

    @property
    def visibility(self) -> int:
        conditions = self.situation.conditions
        return (
            min(conditions.visibility, conditions.night_visibility) if self.night else conditions.visibility
        )

    def initiative(self, side: int) -> int:
        force = self.force(side)
        worn = self.lost[side] // force.steps_per_initiative if force.steps_per_initiative else 0
        return max(0, force.initiative - worn - self.initiative_lost[side])

    # Victory.

    def controller(self, hex_: int) -> int:
        return NOBODY if not self.owner or self.is_assault_hex(hex_) else self.owner[hex_]

    def blocks_road(self, side: int, hex_: int) -> bool:
        for piece in self.at(hex_, side):
            if piece.can_fire:
                return True
        return False

    def steps_lost(self, side: int) -> int:
        return self.lost[side]

    def steps_in(self, side: int, hex_: int) -> int:
        return sum([p.steps * p.kind.loss_weight for p in self.exposed_at(hex_, side)])

    def steps_exited(self, side: int) -> int:
        left = [p for p in self.pieces if p.side == side and p.exited and p.index not in self.removed]
        return sum([p.steps * p.kind.loss_weight for p in left])

    # Changing.

    def enlist(self, added: list[tuple[str, int, str]]) -> None:
        """Take in new pieces, each by its id, side and type. They are nowhere yet."""
        self.situation = self.situation.with_pieces(added)
        self.scenario = self.situation.scenario
        counters = self.situation.counters
        self.pieces = self.pieces + [Piece(i, counters[i]) for i in range(len(self.pieces), len(counters))]

    def put(self, piece: Piece, place: int) -> None:
        """Lift a piece and set it down in `place`, or nowhere if that is NO_HEX."""
        if piece.hex != NO_HEX:
            rest = [i for i in self.stacks[piece.hex] if i != piece.index]
            if rest:
                self.stacks[piece.hex] = rest
            else:
                del self.stacks[piece.hex]
        piece.hex = place
        if place != NO_HEX:
            self.stacks[place] = sorted([*self.stacks.get(place, _EMPTY), piece.index])

    def update_control(self, hex_: int) -> None:
        """1.2: a hex goes to the side whose undemoralized combat units have it to themselves."""
        if hex_ < 0 or not self.owner:
            return
        for index in self.stacks.get(hex_, _EMPTY):
            piece = self.pieces[index]
            if piece.side != self.owner[hex_] and piece.can_fire and not piece.hidden:
                if not self.holds(1 - piece.side, hex_):
                    self.owner = self.owner.copy()
                    self.owner[hex_] = piece.side
                return

    def cut_short(self) -> None:
        self.segments[-1] = (self.segments[-1][0], CUT_SHORT)

    # Speaking.

    def named(self, piece: Piece) -> str:
        return f"{self.scenario.sides[piece.side].name} {piece.counter.name}"

    def place_name(self, place: int) -> str:
        return self.grid.names[place] if place >= 0 else f"stack-{stack_number(place)}"


def piece_action(verb: str, piece: Piece) -> Action:
    actions = piece.counter.actions
    action = actions.get(verb)
    if action is None:
        action = actions[verb] = Action(verb, f"{verb} {piece.id}", piece.index)
    return action
