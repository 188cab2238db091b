"""The computer opponent. It remembers what it meant to do, but can answer any decision without that."""

from random import Random

from hexside.engine.decisions import NOBODY, Decision
from hexside.players.leanings import Leaning, leaned
from hexside.players.player import Seat
from hexside.systems.panzer_grenadier.rules import aircraft
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import FIRING, MOVING, SECOND_SHOT
from hexside.systems.panzer_grenadier.tactics import air, chores, fieldworks, screens
from hexside.systems.panzer_grenadier.tactics.atlas import Atlas
from hexside.systems.panzer_grenadier.tactics.briefing import Briefing
from hexside.systems.panzer_grenadier.tactics.errands import Errands
from hexside.systems.panzer_grenadier.tactics.harm import Harm
from hexside.systems.panzer_grenadier.tactics.marches import Errand
from hexside.systems.panzer_grenadier.tactics.mission import Mission
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.overwatch import snap_shot
from hexside.systems.panzer_grenadier.tactics.segments import Staff
from hexside.systems.panzer_grenadier.tactics.setup import Quartermaster, tank_leader
from hexside.systems.panzer_grenadier.tactics.stations import Stations
from hexside.systems.panzer_grenadier.tactics.volleys import FirePlan
from hexside.systems.panzer_grenadier.tactics.weights import Weights


class Doctrine:
    def __init__(self, seed: int | None, weights: Weights | None = None) -> None:
        self.random = Random(seed)
        self.weights = weights or Weights()
        self.harm: Harm | None = None
        self.atlas: Atlas | None = None
        self.mission: Mission | None = None
        self.moment = (NOBODY, NOBODY, NOBODY)  # the side, turn and segment that the mission is for
        self.settled: set[int] = set()
        self.errands: list[Errand] | None = None  # of the activation under way, if it was planned
        self.queue: list[str] = []  # the rest of what is under way
        self.mover: int = NOBODY
        self.chores = chores.Chores()
        self.surprises: int | None = None  # so far, if there can be more

    def adopt(self, leaning: Leaning, seed: int) -> None:
        """Start afresh, perhaps in another game of the scenario. What pieces and ground are worth stays."""
        self.random, self.weights = Random(seed), leaned(Weights(), leaning)
        if self.harm is not None and self.atlas is not None:
            self.harm.weights = self.weights
            self.atlas.forget_the_enemy()
        self.mission, self.errands, self.surprises = None, None, None
        self.moment, self.mover = (NOBODY, NOBODY, NOBODY), NOBODY
        self.settled, self.queue, self.chores = set(), [], chores.Chores()

    def answer(self, seat: Seat) -> str:
        decision = seat.decision
        if decision.default is not None:
            return decision.default.text
        if decision.kind in ("move", "act") and self._surprised(seat):
            self.queue, self.errands = [], None
            self.settled.clear()
        if decision.kind in ("segment", "opportunity") or not self._goes_on(decision):
            self.queue = self._think(seat)
        if not self.queue or decision.find(self.queue[0]) is None:
            self.queue = [(decision.passive or decision.actions[0]).text]
        return self.queue.pop(0)

    def _surprised(self, seat: Seat) -> bool:
        """Whether a hidden enemy or a real minefield has come to light since the plan was made."""
        if self.surprises is None or self.surprises == seat.picture.surprises:
            return False
        self.surprises, self.mission = seat.picture.surprises, None
        return True

    def _goes_on(self, decision: Decision) -> bool:
        """Whether the queue still fits. Fire may have stopped the mover, and left his leader walking."""
        if decision.kind == "move" and decision.pieces[0] != self.mover:
            return False
        return bool(self.queue) and decision.find(self.queue[0]) is not None

    def _outlook(self, game: Battle, side: int) -> Outlook:
        if self.harm is None or self.atlas is None or self.harm.range.rules is not game.rules:
            self.harm, self.atlas = Harm(game, self.weights), Atlas(game.ground, self.weights)
            self.mission = None
        self.harm.keep_up(game)
        self.surprises = game.surprises if game.hiders or game.face_down else None
        moment = (side, game.turn, game.rests)
        if moment[:2] != self.moment[:2]:
            self.settled = set()
        if self.mission is None or moment != self.moment:
            self.mission, self.errands = Mission(game, side, self.harm, self.atlas), None
        self.moment = moment
        return Outlook(game, self.mission, self.harm)

    def _think(self, seat: Seat) -> list[str]:
        game, decision = seat.picture, seat.decision
        assert isinstance(game, Battle)
        kind, actions = decision.kind, decision.actions
        if len(actions) == 1:
            return []
        if kind == "act":
            return self._act(game, seat.side, decision)
        outlook = self._outlook(game, seat.side)
        if kind == "deploy":
            return Quartermaster(game, outlook, self.random).plan(game.each(decision.pieces))
        if kind == "works":
            return fieldworks.sites(game, outlook, actions, self.random)
        if kind == "strike":
            flight = game.stack[-1]
            assert isinstance(flight, aircraft.AirStrike)
            type_ = aircraft.type_of(game, flight.sortie)
            return [max(actions, key=lambda action: air.strike_worth(game, outlook, type_, action)).text]
        if kind == "smoke":
            worth = screens.screens(game, outlook)
            return [max(actions, key=lambda action: worth.get(action.hex, 0.0)).text]
        if kind == "tank-leaders":
            return [tank_leader(game, outlook, actions).text]
        if kind == "opportunity":
            return snap_shot(game, outlook)
        if kind in ("segment", "declare"):
            return self._activate(game, outlook, decision)
        if kind == "move":
            return self._move(game, outlook, decision)
        if kind == "withdraw":
            return self._withdraw(game, outlook, decision)
        if kind == "fire":
            volleys = FirePlan(game, outlook).allot(game.each(decision.pieces))
            return volleys[0].actions(game)[1:2] if volleys else []
        if kind == "barrage":
            targets = [action for action in actions if action.verb == "bombard"]
            barrage = FirePlan(game, outlook).barrage([])
            aimed = [action for action in targets if barrage is not None and action.hex == barrage.attack.hex]
            return [action.text for action in aimed]
        return [actions[0].text] if kind == "join" else []

    def _activate(self, game: Battle, outlook: Outlook, decision: Decision) -> list[str]:
        staff = Staff(game, outlook, self.settled)
        declared = game.each(decision.pieces)
        if declared:
            plan = staff.plan_for(staff.chain(declared[0].hex))
        else:
            plan = staff.plan(self.chores.plans(game, outlook, decision))
        if plan is None:
            return []
        self.errands = None if declared else plan.errands
        return [text for text in plan.opening if not any(piece.id in text.split() for piece in declared)]

    def _act(self, game: Battle, side: int, decision: Decision) -> list[str]:
        """First the fire, then the errands."""
        free = game.each(decision.pieces)
        if any(piece.role in (FIRING, SECOND_SHOT) for piece in free):
            firers = [p for p in game.army(side) if p.role in (FIRING, SECOND_SHOT)]
            volleys = FirePlan(game, self._outlook(game, side)).allot(firers)
            if volleys:
                return volleys[0].actions(game)
        if self.errands is None or self.moment != (side, game.turn, game.rests):
            trial = game.clone()
            briefing = Briefing(trial, self._outlook(game, side), set())
            briefing.give_orders([piece for piece in trial.pieces if piece.role == MOVING], {})
            self.errands = briefing.errands
        for errand in self.errands:
            piece = game.pieces[errand.piece]
            if (
                piece in free
                and piece.role == MOVING
                and (errand.actions or errand.rallies or errand.withdraws)
            ):
                self.mover = piece.index
                if decision.find(f"pick {piece.id}") is None:
                    return [f"disengage {game.place_name(piece.hex)}"]
                return [f"pick {piece.id}", *errand.actions]
        return []

    def _withdraw(self, game: Battle, outlook: Outlook, decision: Decision) -> list[str]:
        errands = Errands(game, outlook)
        attempts = [action for action in decision.actions if action.verb == "recover"]
        if attempts:
            return [errands.best_attempt(attempts).text]
        return [
            a.text for a in decision.actions if a.verb == "leave" and errands.wants_out(game.pieces[a.piece])
        ]

    def _move(self, game: Battle, outlook: Outlook, decision: Decision) -> list[str]:
        march = game.march
        assert march is not None
        piece, errands = game.pieces[march.party[0]], Errands(game, outlook)
        self.mover = piece.index
        attempts = [action for action in decision.actions if action.verb == "recover"]
        if attempts:
            return [errands.best_attempt(attempts).text]
        fresh = piece.role == MOVING and not piece.spent and len(march.party) == 1 and march.pace is None
        friends = [p for p in game.army(piece.side) if p.role == MOVING and p is not piece]
        errand = errands.best(piece, friends) if fresh else errands.go_on(march, friends)
        if errand is not None and errand.actions and decision.find(errand.actions[0]) is not None:
            return errand.actions
        steps = [action for action in decision.actions if action.verb == "step"]
        if decision.passive is None and steps:
            stations = Stations(game, outlook, piece, [])
            return [max(steps, key=lambda action: stations.worth(action.hex)).text]
        return []
