"""The computer opponent. It remembers what it meant to do, but can answer any decision without that."""

from random import Random
from typing import Final

from hexside.engine.decisions import NOBODY, Decision
from hexside.engine.judgment import JUDGMENT
from hexside.players.leanings import Leaning, leaned
from hexside.players.player import Seat
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.aiming import Aiming, Reaction, attack_of
from hexside.systems.panzer_leader.rules.aircraft import Flight
from hexside.systems.panzer_leader.rules.assault import CLOSE_ASSAULT
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.plotting import Plotting
from hexside.systems.panzer_leader.tactics import (
    air,
    artillery,
    beach,
    firing,
    manoeuvres,
    overwatch,
    sappers,
    setup,
    volleys,
)
from hexside.systems.panzer_leader.tactics.atlas import Atlas
from hexside.systems.panzer_leader.tactics.harm import Harm
from hexside.systems.panzer_leader.tactics.manoeuvres import Manoeuvre
from hexside.systems.panzer_leader.tactics.mission import Mission
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand
from hexside.systems.panzer_leader.tactics.weights import Weights

_ASIDES: Final = ("opportunity", steps.FLAK)


class StepNotes:
    """What is kept for the length of one step."""

    def __init__(self, moment: object, opening: Outlook) -> None:
        self.moment = moment
        self.opening = opening
        self.prices: dict[int, float] = {}
        self.passed: set[int] = set()
        self.manoeuvre = Manoeuvre()


class Doctrine:
    def __init__(self, seed: int | None, weights: Weights | None = None) -> None:
        self.random = Random(seed)
        self.weights = weights or Weights()
        self.outlook: Outlook | None = None
        self.notes: StepNotes | None = None
        self.moment: object = None  # that the mission is for
        self.enemy: object = None  # as the outlook has him
        self.queue: list[str] = []  # the rest of what is under way
        self.mover: int = NOBODY

    def adopt(self, leaning: Leaning, seed: int) -> None:
        """Start afresh, perhaps in another game of the scenario. What units and ground are worth stays."""
        self.random, self.weights = Random(seed), leaned(Weights(), leaning)
        self.notes, self.moment, self.enemy, self.queue, self.mover = None, None, None, [], NOBODY
        if self.outlook is not None:
            self.outlook.mission.sent, self.outlook.harm.weights = {}, self.weights

    def answer(self, seat: Seat) -> str:
        decision = seat.decision
        if not self._goes_on(decision):
            self.queue = self._think(seat) if len(decision.actions) > 1 else []
        action = decision.find(self.queue.pop(0)) if self.queue else None
        if action is None:
            self.queue, action = [], decision.passive or decision.actions[0]
        if action.verb == "move":
            self.mover = action.piece
        return action.text

    def _goes_on(self, decision: Decision) -> bool:
        if decision.kind == "move" and decision.pieces[0] != self.mover:
            self.mover = decision.pieces[0]
            return False
        return bool(self.queue) and decision.find(self.queue[0]) is not None

    def _look(self, game: Battle, side: int, kind: str) -> Outlook:
        """The mission lasts a segment, and the outlook until the enemy is changed."""
        last = self.outlook
        if last is not None and (last.atlas.rules is not game.rules or last.side != side):
            last = self.notes = None
        atlas, harm = (
            (last.atlas, last.harm) if last else (Atlas(game, self.weights), Harm(game, self.weights))
        )
        atlas.keep_up(game)
        works = (len(game.forts), len(game.minefields), len(game.blocks), len(game.army(1 - side)))
        moment = (game.rests, game.step in steps.MOVING) if game.turn else (kind, works)
        if last is None or self.moment is None or (moment != self.moment and kind not in _ASIDES):
            mission = Mission(game, side, atlas, self.weights, last.mission.sent if last else {})
            self.moment, last = moment, None
        else:
            mission = last.mission
        enemy = ([(p.hex, p.dispersed, p.fired) for p in game.army(1 - side)], len(game.smoke), game.rests)
        if last is None or enemy != self.enemy:
            self.enemy, last = enemy, Outlook(game, mission, harm)
        self.outlook, last.game, mission.game = last, game, game
        if self.notes is None or self.notes.moment != (game.rests, game.step):
            self.notes = StepNotes((game.rests, game.step), last)
        return last

    def _think(self, seat: Seat) -> list[str]:
        game, decision = seat.picture, seat.decision
        assert isinstance(game, Battle)
        kind, actions, top = decision.kind, decision.actions, game.stack[-1]
        if kind == JUDGMENT:
            return []
        if kind == "equip":
            return setup.equip(game, decision)
        if kind == "arm":
            return setup.arm(game, seat.side, actions)
        outlook = self._look(game, seat.side, kind)
        notes = self.notes
        assert notes is not None
        if kind == "deploy":
            return setup.deploy(outlook, actions, self.random)
        if kind == "sail":
            return beach.plan(outlook, decision)
        if kind == steps.PLOTTING:
            return artillery.plot(outlook, actions, notes.passed)
        if kind == steps.BARRAGE:
            return artillery.deliver(outlook, actions)
        if kind == steps.FIRE:
            return firing.fire(outlook, actions, notes.prices, notes.opening)
        if kind == steps.FLIGHT:
            return air.fly(outlook, actions)
        if kind == steps.FLAK:
            return air.flak(outlook, actions)
        if kind == steps.STRIKES:
            return air.strike(outlook, actions)
        if kind in steps.MOVING:
            return notes.manoeuvre.next_move(outlook, actions) or _proposed(outlook)
        if kind == steps.ASSAULTS:
            return sappers.work(outlook, actions) or _assault(outlook, decision)
        if isinstance(top, Reaction):
            return overwatch.snap_shot(outlook, top)
        return _within_an_order(outlook, decision) or _proposed(outlook)


def _assault(outlook: Outlook, decision: Decision) -> list[str]:
    game, way = outlook.game, CLOSE_ASSAULT
    attacks = [attack_of(game, way, outlook.side, a) for a in decision.actions if a.verb == "attack"]
    volley = volleys.best_volley(outlook, way, volleys.openings(game, way, attacks), lambda gun: 0.0)
    return volley.actions(game) if volley else []


def _proposed(outlook: Outlook) -> list[str]:
    """The best that the switches have to offer, if it gains anything."""
    game = outlook.game
    offers = [
        (p, switch) for switch in game.hooks.all for p in switch.proposals(game, outlook.side) if p.worth > 0
    ]
    if not offers:
        return []
    proposal, switch = max(offers, key=lambda offer: offer[0].worth)
    return switch.spell(game, proposal.order.split())


def _within_an_order(outlook: Outlook, decision: Decision) -> list[str]:
    """The small questions, where they were not foreseen or another player began the order."""
    game, top = outlook.game, outlook.game.stack[-1]
    by_hex = {action.hex: action.text for action in reversed(decision.actions)}
    if decision.kind == "move" and game.march is not None:
        return manoeuvres.go_on(outlook, game.march)
    if isinstance(top, Aiming):
        return volleys.complete(outlook, top)
    if isinstance(top, Plotting):
        hex_ = artillery.aim(
            outlook, top.gun, top.due, [h for h in by_hex if not game.occupies(outlook.side, h)]
        )[1]
        return [by_hex[hex_]] if hex_ in by_hex else []
    if isinstance(top, Flight):
        return [by_hex[air.Sky(outlook, game.pieces[top.plane]).station()]]
    if decision.kind == "flee":
        stand = Stand(outlook, game.pieces[decision.pieces[0]])
        return [by_hex[stand.best(stand.merits(by_hex))[1]]]
    return []
