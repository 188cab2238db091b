"""13.0: fire at a piece as it enters a hex."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import anti_tank, direct_fire, mines
from hexside.systems.panzer_grenadier.rules.attacks import DIRECT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.fire import cannot_combine
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.shooting import open_fire

DECLINE: Final = Action("decline")
RESOLVE: Final = Action("resolve")
MARKED: Final = Refusal("has been activated this turn, and cannot use opportunity fire", "13.1")
MIXED: Final = Refusal("cannot mix direct and anti-tank opportunity fire in one turn", "13.1")
USED_UP: Final = Refusal("has no opportunity fire left this turn", "13.1")
ONCE_A_HEX: Final = Refusal("has already fired at this mover in this hex", "13.21")
ONE_HEX: Final = Refusal("is in another hex, and opportunity fire from two hexes does not combine", "13.1")


def out_of_shots(game: Battle, piece: Piece, at_armour: bool) -> Refusal | None:
    mixed = (piece.direct_shots if at_armour else piece.anti_tank_shots) > 0
    if piece.acted or mixed:
        left = 0
    elif at_armour:
        left = (2 if anti_tank.efficient(piece) else 1) - piece.anti_tank_shots
    else:
        left = 2 - piece.direct_shots
    for switch in game.hooks.opportunity_shots:
        left = switch.opportunity_shots(game, piece, at_armour, left)
    if left > 0:
        return None
    if piece.direct_shots + piece.anti_tank_shots == 0:
        return MARKED
    return MIXED if mixed else USED_UP


def on_entering(game: Battle, party: list[Piece]) -> list[Procedure[Battle]]:
    """What meets the moving party in the hex that it has just entered."""
    hex_ = party[0].hex
    return [*mines.entering(game, party), MopUp(hex_), OpportunityFire(1 - party[0].side, hex_)]


class OpportunityFire(Procedure[Battle]):
    """The enemy's shots at the moving party, declared one at a time (13.22)."""

    uncertain: ClassVar[bool] = True

    def __init__(self, side: int, hex_: int) -> None:
        super().__init__()
        self.side = side  # of the firers
        self.hex = hex_
        self.gathering: Attack | None = None

    def copy(self) -> OpportunityFire:
        twin = OpportunityFire(self.side, self.hex)
        twin.gathering = self.gathering
        return twin

    def movers(self, game: Battle) -> list[Piece]:
        return [] if game.march is None else [p for p in game.each(game.march.party) if p.hex == self.hex]

    def refusal(self, game: Battle, unit: Piece, at_armour: bool) -> Refusal | None:
        if at_armour:
            refused = anti_tank.refusal(game, unit, self.movers(game)[0])
        else:
            refused = direct_fire.refusal(game, unit, self.hex)
        if refused is None and game.march is not None and (unit.index, self.hex) in game.march.shots:
            return ONCE_A_HEX
        return refused or out_of_shots(game, unit, at_armour)

    def join_refusal(self, game: Battle, attack: Attack, piece: Piece) -> Refusal | None:
        if piece.hex != game.pieces[attack.firers[0]].hex:
            return ONE_HEX
        refused = out_of_shots(game, piece, False) if piece.kind.leader else self.refusal(game, piece, False)
        return refused or cannot_combine(game, attack.joined_by(piece))

    def shots(self, game: Battle) -> list[Action]:
        movers = self.movers(game)
        actions: list[Action] = []
        if not movers:
            return actions
        for unit in game.near(self.side, self.hex, game.situation.gun_range[self.side]):
            values = unit.values
            distance = game.grid.distance(unit.hex, self.hex)
            direct = values.direct
            if direct is not None and distance <= direct.range and self.refusal(game, unit, False) is None:
                actions.append(piece_action("fire", unit))
            if (
                values.anti_tank is not None
                and movers[0].kind.vehicle
                and self.refusal(game, unit, True) is None
            ):
                actions.append(piece_action("shoot", unit))
        return actions

    def joiners(self, game: Battle, attack: Attack) -> list[Piece]:
        stack = game.at(game.pieces[attack.firers[0]].hex, self.side)
        return [
            p for p in stack if p.index not in attack.firers and self.join_refusal(game, attack, p) is None
        ]

    def attack(self, game: Battle, unit: Piece, at_armour: bool) -> Attack:
        movers = self.movers(game)
        attack = (
            anti_tank.shot(unit, movers[0])
            if at_armour
            else Attack(DIRECT, self.side, [unit.index], self.hex)
        )
        attack.targets = [mover.index for mover in movers]
        attack.opportunity = True
        return attack

    def advance(self, game: Battle) -> Decision | None:
        side = game.scenario.side_ids[self.side]
        attack = self.gathering
        if attack is not None:
            actions = [piece_action("add", piece) for piece in self.joiners(game, attack)]
            prompt = "Does anyone in the hex join the shot?"
            return Decision(side, "join", prompt, [*actions, RESOLVE], RESOLVE, attack.firers, True)
        actions, movers = self.shots(game), self.movers(game)
        # A side with hidden pieces is asked at every step, or the asking would give them away (16.6).
        if not actions and not (movers and game.hides(self.side)):
            self.done = True
            return None
        prompt = f"Opportunity fire at {listed([p.name for p in movers])} in {game.place_name(self.hex)}?"
        return Decision(
            side, "opportunity", prompt, [*actions, DECLINE], DECLINE, [p.index for p in movers], True
        )

    def choose(self, game: Battle, action: Action) -> None:
        attack = self.gathering
        if action.verb == "decline":
            self.done = True
        elif action.verb == "shoot":
            self._fire(game, self.attack(game, game.pieces[action.piece], True))
        elif attack is None:
            self.gathering = self.attack(game, game.pieces[action.piece], False)
        elif action.verb == "add":
            self.gathering = attack.joined_by(game.pieces[action.piece])
        else:
            self.gathering = None
            self._fire(game, attack)

    def _fire(self, game: Battle, attack: Attack) -> None:
        assert game.march is not None
        for piece in game.each(attack.firers):
            if attack.kind == DIRECT:
                piece.direct_shots += 1
            else:
                piece.anti_tank_shots += 1
            game.march.shots.append((piece.index, self.hex))
        open_fire(game, attack)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.piece == NOBODY or game.pieces[action.piece].side != self.side:
            return None
        piece = game.pieces[action.piece]
        refused: Refusal | None = None
        if self.gathering is not None and action.verb == "add":
            refused = self.join_refusal(game, self.gathering, piece)
        elif self.gathering is None and action.verb in ("fire", "shoot"):
            refused = self.refusal(game, piece, action.verb == "shoot")
        return None if refused is None else refused.error(piece.name)
