"""A firing piece's decisions: its target, who joins in, and calls on off-board artillery."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import anti_tank, assault, bombardment, charge, direct_fire, smoke
from hexside.systems.panzer_grenadier.rules.attacks import ASSAULT, BOMBARDMENT, DIRECT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.fire import cannot_combine, enemy_hexes
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, NO_ROLE, SECOND_SHOT, Piece
from hexside.systems.panzer_grenadier.rules.shooting import open_fire
from hexside.systems.panzer_grenadier.rules.situation import Increment

HOLD: Final = Action("hold")
RESOLVE: Final = Action("resolve")
ONLY_ANTI_TANK: Final = Refusal("can use its second shot only for anti-tank fire", "11.2")
NOT_FIRING: Final = Refusal("is not declared as firing, or has fired", "3.13")
MUST_FIGHT: Final = Refusal("must fight on entering a hex that only the enemy holds", "12.2")
ALREADY_THERE: Final = Refusal("is in that hex already", "12.3")
_KINDS: Final = {
    "fire": DIRECT,
    "bombard": BOMBARDMENT,
    "assault": ASSAULT,
    "reinforce": ASSAULT,
    "charge": ASSAULT,
}


def hex_refusal(game: Battle, unit: Piece, verb: str, hex_: int, party: list[Piece]) -> Refusal | None:
    """Why the unit cannot "fire" at, "bombard", "assault" or "reinforce" the hex."""
    if verb == "fire":
        return direct_fire.refusal(game, unit, hex_)
    if verb == "bombard":
        return bombardment.refusal(game, unit, hex_)
    refused = assault.refusal(game, unit, hex_, party)
    if refused is None and verb == "reinforce":
        return ALREADY_THERE if unit.hex == hex_ else None if game.holds(unit.side, hex_) else MUST_FIGHT
    return refused


def targets(game: Battle, unit: Piece) -> list[Action]:
    """The attacks that the unit could make."""
    actions: list[Action] = []
    values = unit.values
    longest = max(1, values.gun_range, 0 if values.bombard is None else values.bombard.range)
    enemies = game.exposed_near(1 - unit.side, unit.hex, longest)
    if values.anti_tank is not None:
        vehicles = [enemy for enemy in enemies if enemy.kind.vehicle]
        actions += [piece_action("shoot", v) for v in vehicles if anti_tank.refusal(game, unit, v) is None]
    if unit.role == SECOND_SHOT:
        return actions
    for hex_ in sorted({enemy.hex for enemy in enemies}):
        distance = game.grid.distance(unit.hex, hex_)
        verbs = ["fire"] if values.direct is not None and distance <= values.direct.range else []
        verbs += ["bombard"] if values.bombard is not None else []
        verbs += ["assault", "reinforce"] if distance <= 1 else []
        actions += [game.hex_action(v, hex_) for v in verbs if hex_refusal(game, unit, v, hex_, []) is None]
    return actions


class Firing(Procedure[Battle]):
    def __init__(self, unit: int) -> None:
        super().__init__()
        self.unit = unit

    def copy(self) -> Firing:
        return Firing(self.unit)

    def advance(self, game: Battle) -> Decision | None:
        unit = game.pieces[self.unit]
        actions = targets(game, unit)
        if unit.role != SECOND_SHOT:
            actions += charge.charges(game, unit) + smoke.from_unit(game, unit)
        return game.ask(unit.side, "fire", f"Choose a target for {unit.name}.", actions, HOLD, [self.unit])

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        unit = game.pieces[self.unit]
        again = action.verb == "shoot" and unit.role == FIRING and anti_tank.efficient(unit)
        unit.role = SECOND_SHOT if again else NO_ROLE
        if action.verb == "shoot":
            open_fire(game, anti_tank.shot(unit, game.pieces[action.piece]))
        elif action.verb == "smoke":
            game.run([smoke.SmokeScreen(unit.side, unit.id)])
        elif action.verb != "hold":
            attack = Attack(_KINDS[action.verb], unit.side, [self.unit], action.hex)
            game.run([Joining(attack, action.verb, action.other)])

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        unit = game.pieces[self.unit]
        refused: Refusal | None = None
        if action.verb == "shoot" and action.piece != NOBODY:
            refused = anti_tank.refusal(game, unit, game.pieces[action.piece])
        elif action.verb == "smoke":
            refused = ONLY_ANTI_TANK if unit.role == SECOND_SHOT else smoke.unable(game, unit)
        elif action.verb == "charge" and action.hex != NO_HEX:
            refused = charge.refusal(
                game, unit, action.hex, game.grid.by_name.get(action.last_word, NO_HEX), []
            )
        elif action.verb in _KINDS and action.hex != NO_HEX:
            second = unit.role == SECOND_SHOT
            refused = ONLY_ANTI_TANK if second else hex_refusal(game, unit, action.verb, action.hex, [])
        return None if refused is None else refused.error(unit.name)


class Joining(Procedure[Battle]):
    """6.4 and 12.1: others add themselves to an attack. `via` is the hex that a charge crosses."""

    def __init__(self, attack: Attack, verb: str, via: int) -> None:
        super().__init__()
        self.attack = attack
        self.verb = verb
        self.via = via

    def copy(self) -> Joining:
        return Joining(self.attack, self.verb, self.via)

    def refusal(self, game: Battle, piece: Piece) -> Refusal | None:
        attack = self.attack
        if piece.role != FIRING:
            return NOT_FIRING
        if self.verb == "charge":
            return charge.refusal(game, piece, attack.hex, self.via, game.each(attack.firers))
        if attack.kind == ASSAULT or not piece.kind.leader:
            refused = hex_refusal(game, piece, self.verb, attack.hex, game.each(attack.firers))
            if refused is not None or attack.kind == ASSAULT:
                return refused
        return cannot_combine(game, attack.joined_by(piece))

    def advance(self, game: Battle) -> Decision | None:
        attack = self.attack
        joining = [p for p in game.pieces if p.role == FIRING and self.refusal(game, p) is None]
        prompt = f"Does anyone join the attack on {game.place_name(attack.hex)}?"
        return game.ask(
            attack.side, "join", prompt, [piece_action("add", p) for p in joining], RESOLVE, attack.firers
        )

    def choose(self, game: Battle, action: Action) -> None:
        if action.verb == "add":
            game.pieces[action.piece].role = NO_ROLE
            self.attack = self.attack.joined_by(game.pieces[action.piece])
            return
        self.done = True
        if self.verb == "charge":
            game.run([charge.Charge(self.attack, self.via, self.attack.firers, [])])
        elif self.attack.kind == ASSAULT:
            assault.close_in(game, self.attack.copy(), self.verb == "assault")
        else:
            open_fire(game, self.attack)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "add" or action.piece == NOBODY:
            return None
        refused = self.refusal(game, game.pieces[action.piece])
        return None if refused is None else refused.error(game.pieces[action.piece].name)


def calls(game: Battle, side: int, called: list[Increment]) -> list[Action]:
    """9.2: the increments that could fire, along with those already called."""
    if len(called) == bombardment.MOST_INCREMENTS:
        return []
    ready = [i for i in bombardment.ready_increments(game, side) if i not in called]
    limited = game.force(side).support.spotters
    free = (
        [] if game.hooks.bars_spotter else [increment for increment in ready if increment.id not in limited]
    )
    # Those that any leader may spot for have the same targets.
    free_to_fire = bool(free) and bombardment.has_a_target(game, side, [*called, free[0]])
    able = [
        i
        for i in ready
        if (free_to_fire if i in free else bombardment.has_a_target(game, side, [*called, i]))
    ]
    return [Action("call", f"call {increment.id}") for increment in able]


def call_objection(game: Battle, side: int, called: list[Increment], action: Action) -> IllegalAction | None:
    name = action.last_word
    if name not in [increment.id for increment in game.force(side).artillery]:
        return None
    if len(called) == bombardment.MOST_INCREMENTS:
        return IllegalAction("at most three increments fire in a segment", "9.2")
    refused = bombardment.SPENT if name in [i.id for i in called] else bombardment.unready(game, name)
    for hex_ in enemy_hexes(game, side):
        barred = bombardment.unobserved(game, side, name, hex_, bombardment.NO_OBSERVER)
        refused = refused or (None if barred is bombardment.NO_OBSERVER else barred)
    if refused is not None:
        return refused.error(name)
    return IllegalAction("off-board artillery needs an undemoralized leader who spots a target", "9.1")


class Barrage(Procedure[Battle]):
    def __init__(self, side: int, called: list[Increment]) -> None:
        super().__init__()
        self.side = side
        self.called = called

    def copy(self) -> Barrage:
        return Barrage(self.side, self.called)

    def advance(self, game: Battle) -> Decision | None:
        seen = sorted(bombardment.off_board_targets(game, self.side, self.called))
        actions = [game.hex_action("bombard", h) for h in seen] + calls(game, self.side, self.called)
        return game.ask(self.side, "barrage", "Choose the artillery's target, or call more.", actions)

    def choose(self, game: Battle, action: Action) -> None:
        if action.verb == "call":
            artillery = game.force(self.side).artillery
            self.called = self.called + [i for i in artillery if i.id == action.last_word]
            return
        self.done = True
        game.artillery_fired += [increment.id for increment in self.called]
        attack = Attack(BOMBARDMENT, self.side, [], action.hex)
        attack.increments = self.called
        open_fire(game, attack)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb == "call":
            return call_objection(game, self.side, self.called, action)
        if action.verb != "bombard" or action.hex == NO_HEX:
            return None
        refused = bombardment.off_board_refusal(game, self.side, self.called, action.hex)
        return None if refused is None else refused.error("Off-board artillery")
