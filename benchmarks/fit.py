"""Fit the forecast by which `search` judges a position, and write it to the library.

The games are between doctrine players who change their plans at random, as search does in its look-ahead.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import hexside
from hexside import catalog
from hexside.engine.game import Game
from hexside.engine.victory import Control
from hexside.files.documents import write_whole
from hexside.players.forecast import Coefficients, Forecast, Signs
from hexside.players.player import Seat
from hexside.players.strategy import Strategy

FIRST_SEED = 900_000  # far from those that players are measured on
CHANGE = 0.3  # the chance of a new plan each turn
Sample = tuple[Forecast, Game]  # a position, and how its game ended
# For a kind of objective that few scenarios have, a fit is drawn toward these.
PRIORS = {
    "exits": [2.0, 1.0, 0.5, 0.0, 0.0, -1.0],
    "presence": [1.5, 1.0, 1.0, 0.0, 2.0, -1.0],
    "other": [0.5, 2.0, 1.5, 0.0],
    "lead": [4.0, 0.5, 0.5, 1.0, 0.0, 0.0],
}


def positions(scenario: str, strategy: Strategy, fitted: Coefficients, games: int) -> list[Sample]:
    """At each side's first opening of each turn."""
    samples: list[Sample] = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game, random = hexside.new_game(scenario, seed=seed).core, Random(seed)
        players = {side: strategy.follower() for side in game.scenario.side_ids}
        turns = dict.fromkeys(players, 0)
        for player in players.values():
            player.adopt({}, random.getrandbits(32))
        while decision := game.pending:
            if decision.kind in strategy.openings and turns[decision.side] < game.turn:
                turns[decision.side] = game.turn
                samples.append((Forecast(game.clone(), strategy, fitted), game))
                if random.random() < CHANGE:
                    plans = list(strategy.plans.values())
                    players[decision.side].adopt(random.choice([{}] * len(plans) + plans), seed)
            game.play(players[decision.side].answer(Seat(game)))
        game.journal = None
    return samples


def fit(rows: list[tuple[Signs, float]], fitted: Coefficients, scenarios: list[str] | None = None) -> None:
    """Given each row's scenario, it gives each a level of its own, to learn from differences within."""
    by_model = defaultdict(list)
    for (model, signs), outcome in rows:
        by_model[model].append([*signs, outcome])
    for model, table in by_model.items():
        signs, outcomes = np.array(table)[:, :-1], np.array(table)[:, -1]
        count = signs.shape[1]
        if scenarios:
            signs = np.hstack([signs, np.array(scenarios)[:, None] == np.unique(scenarios)])
        prior = np.array(PRIORS.get(model, [0.0] * signs.shape[1]))

        def loss(c, signs=signs, outcomes=outcomes, prior=prior, pull=10.0 if model in PRIORS else 2.0):
            odds = signs @ c
            value = np.sum(np.logaddexp(0, odds) - outcomes * odds) + pull * np.sum((c - prior) ** 2)
            return value, signs.T @ (expit(odds) - outcomes) + 2 * pull * (c - prior)

        best = minimize(loss, prior, jac=True, method="L-BFGS-B").x
        fitted[model] = [round(float(each), 3) for each in best[:count]]
        explained = 1 - np.mean((expit(signs @ best) - outcomes) ** 2) / max(1e-9, np.var(outcomes))
        print(
            f"  {model:9}{len(table):7} cases, {explained:.0%} of the variance: {fitted[model]}", flush=True
        )


def fit_all(samples: list[Sample], fitted: Coefficients) -> None:
    """Each stage reads the one before."""
    hexes, objectives, games = [], [], []
    for forecast, end in samples:
        for o in end.scenario.objectives:
            for hex_ in o.hexes if isinstance(o, Control) else []:
                hexes.append((forecast.hex_signs(o.side, hex_), float(end.controller(hex_) == o.side)))
    fit(hexes, fitted)
    for forecast, end in samples:
        signed = [(forecast.objective_signs(o), float(o.met(end))) for o in end.scenario.objectives]
        objectives += [(signs, met) for signs, met in signed if signs is not None]
    fit(objectives, fitted)
    for forecast, end in samples:
        assert end.outcome is not None
        winner = end.outcome.winner
        games.append(
            (forecast.game_signs(), 0.5 if winner is None else float(winner == end.scenario.side_ids[0]))
        )
    fit(games, fitted, [end.scenario.id for _, end in samples])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="of each scenario (default 40)")
    parser.add_argument(
        "--output", type=Path, default=catalog.FORECASTS, help="by default, the installed library's"
    )
    options = parser.parse_args()
    forecasts: dict[str, Coefficients] = {}
    for id_, strategy in {system.strategy.id: system.strategy for system in catalog.SYSTEMS.values()}.items():
        print(id_, flush=True)
        fitted = forecasts[id_] = dict(PRIORS)
        own = [s for s in catalog.scenario_ids() if catalog.open_box(s).system.strategy.id == id_]
        fit_all([sample for s in own for sample in positions(s, strategy, fitted, options.games)], fitted)
    text = json.dumps({"version": 1, "forecasts": forecasts}, indent=2)
    write_whole(options.output, re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text) + "\n")


if __name__ == "__main__":
    main()
