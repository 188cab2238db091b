"""Checks that the after-action report's luck is fair: `python tests/reports/fair_luck.py`.

Over seeded games between doctrine players, luck in standard deviations should have mean 0 and spread 1.
"""

from statistics import fmean, stdev

from hexside.lab.batch import plan_batch, play_out
from hexside.reports.after_action.chronicle import chronicle_of
from hexside.reports.after_action.luck import Luck, luck_of, shots_of

BATCHES: dict[str, list[tuple[str, list[str], int]]] = {
    "Panzer Grenadier": [
        ("first-contact", [], 24),
        ("first-contact", ["mccord"], 12),
        ("steel-meeting", [], 12),
        ("mine-belt", [], 4),
        ("river-town", [], 4),
    ],
    "Panzer Leader and PanzerBlitz": [
        ("1940-29", [], 24),
        ("company-action", [], 24),
        ("tank-riders", [], 8),
    ],
}


def lucks_in(scenario: str, rules: list[str], games: int) -> list[Luck]:
    """Of each side that rolled an attack."""
    batch, lucks = plan_batch(scenario, seed=11 + len(rules), rules=rules), list[Luck]()
    for index in range(games):
        played, game = play_out(batch, index)
        assert game is not None and not played.failure, played.failure
        lucks += luck_of(shots_of(chronicle_of(game).events), game.sides).values()
    return [luck for luck in lucks if luck.spread]


def main() -> None:
    for system, batches in BATCHES.items():
        lucks = [luck for batch in batches for luck in lucks_in(*batch)]
        scores = [(luck.done - luck.expected) / luck.spread for luck in lucks]
        usual = fmean(luck.usual[0] - 1e-9 <= luck.done <= luck.usual[1] + 1e-9 for luck in lucks)
        print(
            f"{system}: {sum(games for _, _, games in batches)} games, "
            f"{sum(len(luck.shots) for luck in lucks)} attacks; harm {sum(luck.done for luck in lucks):.0f} "
            f"against {sum(luck.expected for luck in lucks):.0f}; mean luck {fmean(scores):+.2f} "
            f"(standard error {stdev(scores) / len(scores) ** 0.5:.2f}), spread {stdev(scores):.2f}; "
            f"{usual:.0%} within the range of nine games in ten"
        )


if __name__ == "__main__":
    main()
