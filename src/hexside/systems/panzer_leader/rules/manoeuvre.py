"""PL 3.2, steps 6 and 7, and the landings that follow them: who moves next."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import engineers, landing, losses, movement, moving, overrun
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.steps import LANDINGS, OTHERS, VEHICLES

RESOLVE_OVERRUN: Final = Action("resolve", "resolve overrun")


def movers(game: Battle) -> list[Piece]:
    """Those that can start a move in the step under way."""
    pieces, step = game.pieces, game.step
    found: list[Piece] = []
    for index in game.situation.units[game.acting]:
        piece = pieces[index]
        if movement.step_of(piece) == step and movement.mover_refusal(game, piece) is None:
            found.append(piece)
    return found


def latecomers(game: Battle) -> list[Piece]:
    """Those that are lost if they have not entered by the end of this step (PL 5.6)."""
    return [
        piece
        for piece in game.each(game.band.reinforcements)
        if piece.carrier == NOBODY and movement.arriving(game, piece) and movement.step_of(piece) == game.step
    ]


def can_enter(game: Battle, piece: Piece) -> bool:
    march = movement.new_march(game, piece)
    steps = movement.first_steps(game, march)
    return not piece.moved and any(movement.step_refusal(game, march, hex_) is None for hex_ in steps)


class MovementStep(Step):
    def forced(self, game: Battle, actions: list[Action]) -> Action | None:
        return RESOLVE_OVERRUN if actions == [RESOLVE_OVERRUN] else None  # nobody is left to join it

    def may_end(self, game: Battle, actions: list[Action]) -> bool:
        return not any(can_enter(game, piece) for piece in latecomers(game))  # PL 5.6

    def actions(self, game: Battle) -> list[Action]:
        actions = [piece.counter.move for piece in movers(game)]
        actions += engineers.actions(game)
        return actions if game.overrun == NO_HEX else [*actions, RESOLVE_OVERRUN]

    def take(self, game: Battle, action: Action) -> None:
        if action is RESOLVE_OVERRUN:
            game.run(overrun.resolution(game))
        elif action.verb == "move":
            game.run([moving.start(game, game.pieces[action.piece])])
        else:
            engineers.take(game, action)

    def closing(self, game: Battle) -> list[Procedure[Battle]]:
        for piece in latecomers(game):
            losses.destroy(game, piece, "has failed to arrive, and counts as lost", "PL 5.6", False)
        return overrun.resolution(game)


class VehicleStep(MovementStep):
    def opening(self, game: Battle) -> list[Procedure[Battle]]:
        engineers.finish_clearing(game)
        return [landing.Survival()] if game.duties and game.afloat else []


class FootStep(MovementStep):
    def closing(self, game: Battle) -> list[Procedure[Battle]]:
        engineers.count_work(game)
        return super().closing(game)


class LandingStep(MovementStep):
    def applies(self, game: Battle) -> bool:
        return game.duties and game.situation.lands[game.acting]

    def may_end(self, game: Battle, actions: list[Action]) -> bool:
        return not any(can_enter(game, piece) for piece in movers(game))  # PL 18.4

    def closing(self, game: Battle) -> list[Procedure[Battle]]:
        for piece in movers(game):
            landing.strand(game, piece)
        landing.appear(game)
        return super().closing(game)


VEHICLE_STEP: Final = VehicleStep(VEHICLES, "move, overrun, load or unload.")
FOOT_STEP: Final = FootStep(OTHERS, "infantry, cavalry and weapons on foot.")
LANDING_STEP: Final = LandingStep(LANDINGS, "every unit at sea must now come ashore.")
