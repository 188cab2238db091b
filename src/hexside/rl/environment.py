"""A scenario as a PettingZoo AEC environment."""

import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from hexside import catalog
from hexside.api import Game
from hexside.api.game import start
from hexside.engine.decisions import Action
from hexside.engine.errors import BadInput, HexsideError, IllegalAction, unknown
from hexside.engine.victory import refuse_judged
from hexside.rl.advisers import Advisers
from hexside.rl.observing import BOUND, Array, Observer
from hexside.rl.rendering import as_text
from hexside.rl.spelling import Spelling, Spelt, Vocabulary

RENDER_MODES = ("ansi", "human")


class _Episode:
    """One game, with what is kept while a decision is being answered."""

    def __init__(self, game: Game, vocabulary: Vocabulary) -> None:
        self.game = game
        self.vocabulary = vocabulary
        self.advisers = Advisers(game)
        self.last: dict[str, Spelt] = dict.fromkeys(game.sides, ())
        self._ask()

    def _ask(self) -> None:
        self.decision = decision = self.game.core.pending
        self.positions: dict[str, Array] = {}
        spell = self.vocabulary.spell
        self.spelling = Spelling({spell(a.text): a for a in decision.actions}) if decision else None

    def take(self, side: str, action: Action) -> None:
        self.game.apply(action)
        self.advisers.note(side, action.text)
        self.last[side] = self.vocabulary.spell(action.text)
        self._ask()


class Environment(AECEnv[str, dict[str, Any], Any], EzPickle):
    """Made by `env`. The agents are the sides, and a step is one word of an action."""

    metadata = {"name": "hexside_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        scenario: str | os.PathLike[str],
        rules: Iterable[catalog.Rule] = (),
        settings: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules = [rules] if isinstance(rules, str) else list(rules or ())
        EzPickle.__init__(self, scenario, rules, settings, render_mode)
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise BadInput(unknown("render mode", str(render_mode), RENDER_MODES))
        self.render_mode = render_mode
        box, named = catalog.open_box(scenario).taking(rules)
        self._switches = box.switches(named, settings or {})
        self._box = box.pinned(self._switches)
        self._seeds = Random()
        self._under_way: _Episode | None = None

        core = start(box, self._switches, 0).core
        refuse_judged(core.scenario, "the environment")
        survey, ours = box.system.survey(core), [switch.id for switch in box.system.switches]
        names = [*core.grid.names, *core.scenario.piece_ids, *survey.support]
        self._vocabulary = Vocabulary(names, survey.words)
        self.words: tuple[str, ...] = self._vocabulary.words
        foreign = [switch.id for switch in self._switches if switch.id not in ours]
        self._observer = Observer(survey, [core.seen_by(0), core.seen_by(1)], foreign, len(self.words))
        self.features: dict[str, tuple[str, ...]] = dict(self._observer.features)

        self.possible_agents = core.scenario.side_ids.copy()
        self.action_spaces = {side: spaces.Discrete(len(self.words)) for side in self.possible_agents}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (self._observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.words),), np.int8),
            )
            for side in self.possible_agents
        }

    # PettingZoo's interface.

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._side(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._side(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the dice are those of `new_game`. Without one, the next seed follows from the last."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        elif _is_whole(seed):
            seed = int(seed)
            self._seeds = Random(str(seed))
        else:
            raise BadInput(f"a seed is a whole number, not {seed!r}")
        self._under_way = _Episode(start(self._box, self._switches, seed), self._vocabulary)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {side: {} for side in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        episode, side = self._episode, self.possible_agents.index(self._side(agent))
        if agent not in episode.positions:
            episode.positions[agent] = self._observer.position(episode.game.core.seen_by(side), side)
        spelling = episode.spelling if agent == self.agent_selection else None
        mask = np.zeros(len(self.words), np.int8)
        if spelling:
            mask[list(spelling.choices)] = 1
        spelt = spelling.spelt if spelling else ()
        observation = self._observer.observation(episode.positions[agent], spelt, episode.last[agent])
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[dict[str, Any] | None, float, bool, bool, dict[str, Any]]:
        _ = self._episode  # which says so if reset() was forgotten
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        _ = self._episode
        return super().agent_iter(max_iter)

    def step(self, action: Any) -> None:
        """A word that the mask forbids ends the game, with -1 for its agent and 0 for the other."""
        episode, side = self._episode, self.agent_selection
        if not self.agents:
            raise IllegalAction("the game is over; call reset() for another")
        if episode.spelling is None:
            self._was_dead_step(action)
            return
        if not _is_whole(action) or not 0 <= action < len(self.words):
            raise IllegalAction(
                f"an action is a whole number from 0 to {len(self.words) - 1}, not {action!r}"
            )
        if int(action) not in episode.spelling.choices:
            logger.warn("%s chose '%s', which its mask forbids, and so forfeits", side, self.words[action])
            self._finish({side: -1.0})
        elif isinstance(reached := episode.spelling.after(int(action)), Spelling):
            episode.spelling = reached
        else:
            episode.take(side, reached)
            self._go_on()

    def render(self) -> str | None:
        """The game as the side that is to act sees it."""
        if self.render_mode is None:
            logger.warn('render() does nothing unless the environment is made with render_mode="ansi"')
            return None
        game = self.game
        text = as_text(game.view(self.agent_selection), game.scenario.map)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    # Hexside's own.

    @property
    def game(self) -> Game:
        """The game under way, with both sides' secrets. Try actions only on a clone of it."""
        return self._episode.game

    def choices(self) -> dict[int, list[str]]:
        """For each index that the mask allows, the actions that it leads to."""
        spelling = self._episode.spelling
        choices = sorted(spelling.choices.items()) if spelling else []
        return {word: [action.text for action in left.values()] for word, left in choices}

    def spell(self, action: Action | str) -> list[int]:
        """The steps that take a legal action from here."""
        spelling, spelt = self._spelling, self._vocabulary.spell(str(action))
        if spelt in spelling.actions:
            return spelling.steps_to(spelt)
        core = self.game.core
        if core.pending and core.pending.find(str(action)):
            raise IllegalAction(f"'{action}' does not begin with the words that have been chosen")
        raise core.objection(str(action))

    def suggest(self, player: str = "doctrine") -> int:
        """The step that a built-in player would take for the agent that is to act."""
        spelling = self._spelling
        wanted = self._vocabulary.spell(self._episode.advisers.ask(player, self.agent_selection))
        return spelling.nearest(wanted)[len(spelling.spelt)]

    def unpack(self, observation: Any) -> dict[str, Any]:
        """The parts of an observation's array, or of a batch of them, each in its own shape."""
        array = observation["observation"] if isinstance(observation, Mapping) else observation
        if tuple(getattr(array, "shape", ()))[-1:] != (self._observer.size,):
            raise BadInput(f"an observation of this environment is an array of {self._observer.size} numbers")
        return self._observer.unpack(array)

    @property
    def _episode(self) -> _Episode:
        episode = self._under_way
        if episode is None:
            raise HexsideError("there is no game yet; call reset() first")
        if episode.game.core.pending is not episode.decision:
            raise HexsideError("the game was played on without step(); call reset(), and use game.clone()")
        return episode

    @property
    def _spelling(self) -> Spelling:
        spelling = self._episode.spelling
        if spelling is None:
            raise IllegalAction("the game is over")
        return spelling

    def _side(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise BadInput(unknown("agent", str(agent), self.possible_agents))
        return agent

    def _go_on(self) -> None:
        core = self.game.core
        if core.pending is not None:
            self.agent_selection = core.pending.side
        else:
            winner = core.outcome.winner if core.outcome else None
            self._finish({side: 1.0 if side == winner else -1.0 for side in self.agents} if winner else {})
        if self.render_mode == "human":
            self.render()

    def _finish(self, rewards: dict[str, float]) -> None:
        self._episode.spelling = None
        self.rewards |= rewards
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)


def _is_whole(number: object) -> bool:
    if isinstance(number, np.ndarray):
        number = number[()]
    return isinstance(number, Integral) and not isinstance(number, bool)


def env(
    scenario: str | os.PathLike[str],
    rules: Iterable[catalog.Rule] = (),
    settings: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """A scenario, by id or path. `rules` and `settings` are those of `hexside.new_game`."""
    return Environment(scenario, rules, settings, render_mode)
