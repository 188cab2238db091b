"""Resolving a declared shot or bombardment, with friendly fire (9.5)."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.engine.decisions import Action, Decision
from hexside.engine.dice import Throw
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import anti_tank, bombardment, direct_fire, hiding
from hexside.systems.panzer_grenadier.rules.attacks import (
    ANTI_TANK,
    BOMBARDMENT,
    DIRECT,
    Attack,
    AttackStage,
    Rating,
    aim,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.spotting import give_away
from hexside.systems.panzer_grenadier.rules.strike import Strike

AGAIN: Final = Action("again")
CEASE: Final = Action("cease")
_FRIENDLY_FIRE: Final = Throw("friendly-fire", 1)


def rate(game: Battle, attack: Attack) -> Rating:
    if attack.kind == DIRECT:
        return direct_fire.rate(game, attack)
    return anti_tank.rate(game, attack) if attack.kind == ANTI_TANK else bombardment.rate(game, attack)


def open_fire(game: Battle, attack: Attack) -> None:
    """Mark what a shot leaves behind whatever its result, and have it resolved."""
    units = attack.units(game)
    for piece in game.each(attack.firers):
        hiding.appear(game, piece, "opens fire")
    for unit in units:
        give_away(game, unit)
    if attack.kind == ANTI_TANK:
        game.shots_at_armour.append((attack.targets[0], attack.hex, units[0].index, units[0].hex))
    game.run([Shot(attack)])


class Shot(AttackStage):
    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        attack = self.attack
        shelling = attack.kind == BOMBARDMENT
        ratings = [
            rate(game, each) for each in (bombardment.on_each_side(game, attack) if shelling else [attack])
        ]
        steps: list[Procedure[Battle]] = [Strike(aim(game, rating), rating) for rating in ratings]
        steps.append(MopUp(attack.hex))
        if shelling and not attack.stray:
            steps += [StrayShells(attack.side, hex_) for hex_ in bombardment.endangered(game, attack)]
        game.run(steps)


class FireAgain(Procedure[Battle]):
    """The offer of another shot at the same target, for a switch that grants one."""

    def __init__(self, attack: Attack) -> None:
        super().__init__()
        self.attack = attack

    def copy(self) -> FireAgain:
        return FireAgain(self.attack)

    def advance(self, game: Battle) -> Decision | None:
        attack = self.attack
        units = attack.units(game)
        targets = [piece for piece in attack.struck(game) if not piece.aboard]
        if not targets or not units or not all(unit.can_fire for unit in units):
            self.done = True
            return None
        prompt = f"{units[0].name} may fire again at {targets[0].name}."
        decision = game.ask_aside(attack.side, "again", prompt, [AGAIN, CEASE], attack.firers)
        decision.passive = CEASE
        return decision

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        if action.verb == "again":
            game.run([Shot(self.attack.again())])


class StrayShells(Deed[Battle]):
    def __init__(self, side: int, hex_: int) -> None:
        super().__init__()
        self.side = side
        self.hex = hex_

    def perform(self, game: Battle) -> None:
        if not game.occupies(self.side, self.hex):
            return
        risk = game.force(self.side).friendly_fire
        where = game.place_name(self.hex)
        about = f"{game.side_name(self.side)} shells may stray onto their own side in {where}"
        roll = game.roll(_FRIENDLY_FIRE, game.scenario.side_ids[self.side], about)
        hit = roll.total <= risk
        text = f"Friendly fire on {where}: roll {roll.total}, {'hit' if hit else 'spared'}."
        detail = [f"A hex of the firer's own units next to the target is hit on {risk} or less."]
        game.tell("friendly-fire", self.side, text, "9.5", {"hex": where, "hit": hit}, [roll], detail=detail)
        if hit:
            stray = Attack(BOMBARDMENT, self.side, [], self.hex)
            stray.victim = self.side
            stray.stray = True
            game.run([Shot(stray)])
