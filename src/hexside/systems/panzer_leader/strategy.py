"""Panzer Leader and PanzerBlitz as `search` sees them."""

from random import Random

from hexside.engine.game import Game
from hexside.players.leanings import Leaning
from hexside.players.strategy import Follower, Troop
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.sequence import OneEach
from hexside.systems.panzer_leader.tactics import guesses
from hexside.systems.panzer_leader.tactics.doctrine import Doctrine
from hexside.systems.panzer_leader.tactics.forces import fighting_worth, fitness, strength_of
from hexside.systems.panzer_leader.tactics.mission import forces, whereabouts
from hexside.systems.panzer_leader.tactics.weights import TEMPERAMENTS
from hexside.systems.panzer_leader.umpire import as_battle

PLANS: dict[str, Leaning] = {
    "go by the book": {},
    "press on boldly": TEMPERAMENTS["bold"],
    "go warily": TEMPERAMENTS["cautious"],
    "stand and fire": {"advance": 0.3, "rally": 0.5, "prowl": 0.3, "inertia": 4.0, "next_turn": 0.7},
    "rush the objectives": {"advance": 2.6, "rally": 2.5, "ground": 1.6, "daring": 0.7, "raid": 2.5},
    "find fields of fire": {"next_turn": 1.8, "spotter": 1.5, "advance": 0.7, "field_of_fire": 1.8},
    "keep to cover": {"caution": 2.6, "daring": 2.6, "cover": 2.5},
    "mass for one blow": {"massing": 3.0, "sharing": 1.5, "following": 2.5, "distance": 3.0, "guard": 0.5},
    "go in heedless of fire": {"caution": 0.2, "daring": 0.2, "cover": 0.0, "massing": 0.0, "next_turn": 0.4},
}
# Slow, blind to cover, and careless of its objectives and of poor shots. Rashness is no handicap here.
NOVICE: Leaning = {
    "advance": 0.4,
    "rally": 0.4,
    "least_gain": 12.0,
    "garrison": 0.1,
    "guard": 0.2,
    "on_objective": 0.5,
    "next_turn": 0.2,
    "spotter": 0.0,
    "cover": 0.0,
    "massing": 0.0,
    "whim": 15.0,
}


class LeaderStrategy:
    id = "panzer-leader"
    plans = PLANS
    novice = NOVICE
    openings: tuple[str, ...] = (steps.FIRE, steps.VEHICLES, steps.OTHERS)
    stint = last_stint = 600
    horizon = 1  # which takes in the enemy's whole answer

    def follower(self) -> Follower:
        return Doctrine(0)

    def rebuild(self, picture: Game, side: int, random: Random) -> Game:
        game = as_battle(picture).clone()
        guesses.fill_in(game, 1 - side, random)
        return game

    def troops(self, game: Game) -> list[Troop]:
        battle = as_battle(game)
        return [_troop(battle, p) for side in (0, 1) for p in forces(battle, side) if battle.counts(p)]

    def strength(self, game: Game, side: int) -> float:
        return strength_of(as_battle(game), side)

    def turns_left(self, game: Game, side: int) -> int:
        battle = as_battle(game)
        has_acted = battle.segments > 0 and side == battle.situation.moves_first
        return (
            game.scenario.turns
            - max(1, game.turn)
            + 1
            - (has_acted and isinstance(game.rules.order, OneEach))
        )

    def exits(self, game: Game, side: int) -> list[int]:
        return as_battle(game).force(side).exits


def _troop(game: Battle, piece: Piece) -> Troop:
    hex_, whole = whereabouts(game, piece), fighting_worth(piece)
    wait = 0 if piece.status == ON_MAP else max(1, game.group(piece).turn - game.turn)
    movement = (game.pieces[piece.carrier] if piece.aboard else piece).kind.movement
    troop = Troop(piece.side, hex_, whole * fitness(piece), whole, 1, min(movement, 1 + 0.5 * movement), wait)
    troop.covered = piece.inside or game.ground.town[hex_]
    return troop
