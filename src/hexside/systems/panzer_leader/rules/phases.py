"""PL 3.2: what all the steps of a segment share."""

from __future__ import annotations

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action, Decision
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import NO_ONE
from hexside.systems.panzer_leader.rules.steps import LANDINGS, OTHERS, TITLES


class Step:
    """The rules of one step. It keeps no state."""

    def __init__(self, name: str, prompt: str) -> None:
        self.name = name
        self.prompt = prompt
        self.end = Action("end", f"end {name}")

    def applies(self, game: Battle) -> bool:
        return True

    def opening(self, game: Battle) -> list[Procedure[Battle]]:
        return []

    def actions(self, game: Battle) -> list[Action]:
        return []

    def forced(self, game: Battle, actions: list[Action]) -> Action | None:
        """The one that is taken without asking."""
        return None

    def may_end(self, game: Battle, actions: list[Action]) -> bool:
        """PL 3.4."""
        return True

    def take(self, game: Battle, action: Action) -> None:
        raise NotImplementedError

    def closing(self, game: Battle) -> list[Procedure[Battle]]:
        return []


class Phase(Procedure[Battle]):
    """A step under way. It ends by itself once nothing is left to do."""

    def __init__(self, step: Step, opened: bool = False) -> None:
        super().__init__()
        self.step = step
        self.opened = opened

    def copy(self) -> Phase:
        return Phase(self.step, self.opened)

    def advance(self, game: Battle) -> Decision | None:
        step = self.step
        if not self.opened:
            self._open(game)
            return None
        actions = step.actions(game)
        forced = step.forced(game, actions)
        if forced is not None:
            step.take(game, forced)
            return None
        may_end = step.may_end(game, actions)
        if step.prompt:
            for switch in game.hooks.offers:
                actions += switch.offers(game)
        if not actions and not (game.every_phase and step.prompt):
            self._close(game)
            return None
        prompt = f"{TITLES[step.name]}: {step.prompt}"
        return game.ask(game.acting, step.name, prompt, actions, step.end if may_end else None)

    def choose(self, game: Battle, action: Action) -> None:
        switch = game.hooks.by_verb.get(action.verb)
        if action is self.step.end:
            self._close(game)
        elif switch is not None:
            game.run(switch.perform(game, action))
        else:
            self.step.take(game, action)

    def _open(self, game: Battle) -> None:
        self.opened = True
        self.done = not self.step.applies(game)
        if self.done:
            return
        game.step = self.step.name
        if game.step not in (OTHERS, LANDINGS):  # these go on with the movement phase
            game.attacked = game.struck = game.piecemeal = NO_ONE
        game.owed = NO_HEX
        procedures = self.step.opening(game)
        for switch in game.hooks.step_started:
            procedures += switch.step_started(game)
        game.run(procedures)

    def _close(self, game: Battle) -> None:
        self.done = True
        if game.skipped is not None:
            game.stack.clear()  # orders are rehearsed only to the end of their step
        game.run(self.step.closing(game))
