"""Undo at every step of whole random games: `python tests/undoing.py [GAMES] [SYSTEM|SCENARIO...]`."""

import sys
import traceback

from soak import scenarios_named
from support import SYSTEMS, random_actions, restless, switches_for, uniform

import hexside
from hexside.api import history
from hexside.server import taking_back

SMALL = [*(system.crowded for system in SYSTEMS.values()), "first-contact", "1940-29"]


def standing(game):
    pending = game.pending
    asked = pending and (pending.side, pending.kind, pending.actions)
    return game.digest(), asked, len(game.journal.events), len(game.journal.rolls)


def undone_game(scenario, seed):
    """Each action is taken back as the table does it, and taken again. Returns how many there were."""
    game = hexside.new_game(scenario, switches_for(scenario, seed), seed)
    passed = [standing(game)]
    for step, action in enumerate(random_actions(game, seed, uniform if seed // 8 % 2 else restless), 1):
        mark = taking_back.mark_of(game, game.pending.side)
        game.apply(action)
        passed.append(standing(game))
        undone = taking_back.game_at(game, mark)
        assert standing(undone) == passed[-2], f"undoing action {step}, '{action}'"
        undone.apply(str(action))
        assert standing(undone) == passed[-1], f"action {step}, '{action}', after its undo"
    assert [standing(again) for again in history.retrace(game)] == passed, "the replay"
    return len(passed) - 1


def main(games=30, *names):
    scenarios = [scenario for name in names for scenario in scenarios_named(name)] or SMALL
    steps = failures = 0
    for seed in range(int(games)):
        scenario = scenarios[seed % len(scenarios)]
        try:
            steps += undone_game(scenario, seed)
        except Exception:
            failures += 1
            print((scenario, seed), traceback.format_exc(limit=-3))
    print(f"{games} games, {steps} steps undone, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
