"""The overruns that the selected vehicles could make."""

from hexside.board.grid import NO_HEX
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.reach import march_of
from hexside.systems.panzer_leader.orders import routes
from hexside.systems.panzer_leader.rules import moving, overrun
from hexside.systems.panzer_leader.rules.pieces import Piece


class Overruns:
    """`others` could be called on to join. Those who can use the `pace` do."""

    def __init__(self, choices: Choices, party: list[Piece], others: list[Piece], pace: str) -> None:
        self.choices = choices
        self.game = choices.game
        self.party = party
        self.others = [piece for piece in others if piece not in party]
        self.pace = pace

    def _approaches(self, piece: Piece, target: int) -> list[int]:
        game = self.game
        far = piece.hex != NO_HEX and game.grid.distance(piece.hex, target) >= piece.kind.movement
        if far or overrun.target_refusal(game, piece, target) is not None:
            return []
        return routes.approaches(game, march_of(game, piece, ""), target)

    def _order(self, vehicles: list[Piece], target: int, tail: str = "") -> str:
        paced = [p for p in vehicles if self.pace in [pace.id for pace in moving.paces(self.game, p)]]
        parts = ((paced, f" by {self.pace}"), ([piece for piece in vehicles if piece not in paced], ""))
        where = self.game.place_name(target)
        return "; ".join(
            f"overrun {' '.join(p.id for p in part)} at {where}{tail}{by}" for part, by in parts if part
        )

    def _crew(self, first: list[Piece], candidates: list[Piece], target: int, tail: str = "") -> list[Piece]:
        """With as many of the candidates as find a way through, and room on the far side."""
        crew = first
        for piece in [piece for piece in candidates if self._approaches(piece, target)]:
            crew = [*crew, piece] if self.choices.allowed(self._order([*crew, piece], target, tail)) else crew
        return crew

    def targets(self) -> list[int]:
        game = self.game
        return [
            hex_
            for hex_ in sorted(game.stacks)
            if any(
                self._approaches(p, hex_) and self.choices.allowed(self._order([p], hex_)) for p in self.party
            )
        ]

    def orders(self, target: int, via: list[int]) -> list[str]:
        game = self.game
        way = f" via {' '.join(game.place_name(hex_) for hex_ in via)}" if via else ""
        crew = self._crew([], self.party, target, way)
        if not crew:
            return [self._order([p], target, way) for p in self.party if p.kind.overruns][:1]
        each = [self._approaches(piece, target) for piece in crew]
        sides = [f" from {game.place_name(h)}{way}" for h in each[0] if all(h in own for own in each)]
        tails = sides if len(crew) == 1 else [way, *sides]
        orders = [self._order(crew, target, tail) for tail in tails]
        joined = self._crew(crew, self.others, target)
        if joined != crew:
            orders += [] if via else [self._order(joined, target)]
            orders += [self._order(crew, target, f"{tail} waiting") for tail in tails]
        return orders
