"""Print hashes of seeded games of every scenario. A change that only adds speed leaves them as they are.

A hash covers every decision with its prompt and its legal actions, the whole log, and the last position.
"""

import argparse
import json
from hashlib import sha256

import hexside
from hexside import catalog


def signature(scenario: str, player: str, rules: list[str], seed: int) -> str:
    game, digest = hexside.new_game(scenario, rules, seed), sha256()
    system = game.scenario.system
    players = {side: catalog.player(player, system, 2 * seed + n) for n, side in enumerate(game.sides)}
    while decision := game.pending:
        digest.update(f"{decision} {decision.actions} {decision.passive} {decision.default}".encode())
        game.apply(game.answer(players[decision.side]))
    digest.update(json.dumps([[event.view() for event in game.journal.events], game.digest()]).encode())
    return digest.hexdigest()[:16]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="games of each kind (default 1)")
    seeds = range(parser.parse_args().seeds)
    for scenario in catalog.scenario_ids():
        known = catalog.open_box(scenario).system.switches
        choices = {"none": [], "most": [switch.id for switch in known if not switch.excludes]}
        choices |= {switch.preset: [switch.preset] for switch in known if switch.preset}
        for name, rules in choices.items():
            for player in ("random", "doctrine"):
                hashes = " ".join(signature(scenario, player, rules, seed) for seed in seeds)
                print(f"{scenario:18}{name:11}{player:10}{hashes}", flush=True)


if __name__ == "__main__":
    main()
