"""Panzer Grenadier as `search` sees it."""

from random import Random

from hexside.board.grid import NO_HEX
from hexside.engine.game import Game
from hexside.players.leanings import Leaning
from hexside.players.strategy import Follower, Troop
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.tactics import guesses
from hexside.systems.panzer_grenadier.tactics.doctrine import Doctrine
from hexside.systems.panzer_grenadier.tactics.forces import FITNESS, fighting_worth, strength_of
from hexside.systems.panzer_grenadier.tactics.obstacles import speed
from hexside.systems.panzer_grenadier.tactics.weights import TEMPERAMENTS
from hexside.systems.panzer_grenadier.umpire import as_battle

PLANS: dict[str, Leaning] = {
    "go by the book": {},
    "press on boldly": TEMPERAMENTS["bold"],
    "go warily": TEMPERAMENTS["cautious"],
    "stand and fire": {"pull": 0.35, "guard_pull": 0.5, "patience": 0.1, "commitment": 4.0, "inertia": 2.5},
    "rush the objectives": {"pull": 2.6, "guard_pull": 2.5, "ground": 1.6, "caution": 0.7},
    "close and assault": {"commitment": 0.0, "assault_loss": 0.55, "melee_loss": 0.6, "prospect": 1.4},
    "find fields of fire": {"prospect": 2.2, "prospect_guarding": 2.5, "pull": 0.7, "steadfast": 1.8},
    "lie in wait": {
        "patience": 2.2,
        "snap_shot": 0.4,
        "snap_shot_advancing": 0.4,
        "closing": 0.6,
        "cover": 2.0,
    },
    "fall back": {"caution": 2.5, "caution_guarding": 2.0, "steadfast": 2.5, "recovery": 1.5, "inertia": 0.3},
    "fight for the ground": {"ground": 2.5, "contest": 3.0, "capture": 1.5, "in_the_way": 2.5},
    "go in at all costs": {
        "pull": 2.0,
        "caution": 0.35,
        "commitment": 0.0,
        "assault_loss": 0.5,
        "ground": 2.0,
    },
    "work forward under cover": {
        "pull": 1.8,
        "cover": 3.0,
        "caution": 1.8,
        "in_command": 2.0,
        "inertia": 0.3,
    },
}
# Blind to cover and to the enemy's fire, slow to use opportunity fire, and rash in the assault.
NOVICE: Leaning = {
    "caution": 0.15,
    "caution_guarding": 0.15,
    "cover": 0.0,
    "trench": 0.0,
    "crowding": 0.0,
    "prospect": 0.4,
    "snap_shot": 4.0,
    "snap_shot_advancing": 3.0,
    "commitment": 0.0,
    "whim": 6.0,
}


class GrenadierStrategy:
    id = "panzer-grenadier"
    plans = PLANS
    novice = NOVICE
    openings: tuple[str, ...] = ("segment",)
    stint = 2000
    last_stint = 3500
    horizon = 2  # an advance is paid for in the turn after it

    def follower(self) -> Follower:
        return Doctrine(0)

    def rebuild(self, picture: Game, side: int, random: Random) -> Game:
        game = as_battle(picture).clone()
        guesses.fill_in(game, 1 - side, random)
        return game

    def troops(self, game: Game) -> list[Troop]:
        battle = as_battle(game)
        return [_troop(battle, piece) for piece in battle.pieces if piece.steps and not piece.exited]

    def strength(self, game: Game, side: int) -> float:
        return strength_of(as_battle(game), side)

    def turns_left(self, game: Game, side: int) -> int:
        return game.scenario.turns - max(1, game.turn) + 1

    def exits(self, game: Game, side: int) -> list[int]:
        return as_battle(game).force(side).exits


def _troop(game: Battle, piece: Piece) -> Troop:
    group, whole = game.situation.groups[piece.counter.group], fighting_worth(piece)
    hex_ = piece.hex if piece.hex > NO_HEX else group.hexes[len(group.hexes) // 2]
    wait = 0 if piece.hex > NO_HEX else max(1, group.turn - game.turn)
    pace = speed(game, game.pieces[piece.carrier] if piece.aboard else piece) * FITNESS[piece.state] * 0.6
    steps = piece.steps * piece.kind.loss_weight
    troop = Troop(piece.side, hex_, whole * FITNESS[piece.state], whole, steps, pace, wait)
    troop.covered = piece.dug_in or hex_ in game.entrenchments or game.ground.is_town(hex_)
    return troop
