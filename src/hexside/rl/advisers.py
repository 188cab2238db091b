"""The built-in players, asked what they would do in a game that somebody else is playing."""

from hashlib import blake2b

from hexside import catalog
from hexside.api import Game
from hexside.players.player import Player


class Advisers:
    """A player keeps a plan from one decision to the next, so it is kept only while it is obeyed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.players: dict[str, dict[str, Player]] = {side: {} for side in game.sides}
        self.answers: dict[str, str] = {}  # to the pending decision, by player

    def ask(self, name: str, side: str) -> str:
        """The notation of a legal action."""
        if name not in self.answers:
            game, players = self.game, self.players[side]
            if name not in players:
                moment = f"{game.seed}/{side}/{game.core.turn}/{game.core.rests}"
                seed = int.from_bytes(blake2b(moment.encode(), digest_size=6).digest(), "big")
                players[name] = catalog.player(name, game.scenario.system, seed)
            answer = game.answer(players[name])
            assert game.core.pending is not None
            if game.core.pending.find(answer) is None:  # orders, of which only the first action is wanted
                trial = game.clone()
                trial.apply(answer)
                answer = trial.journal.actions[len(game.journal.actions)]
                del players[name]
            self.answers[name] = answer
        return self.answers[name]

    def note(self, side: str, taken: str) -> None:
        self.players[side] = {n: p for n, p in self.players[side].items() if self.answers.get(n) == taken}
        self.answers = {}
