"""PL 6, 12 and 17.8: the charts, which are data. Shared between games, never changed."""

from typing import Final

COLUMNS: Final = ("1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1")
EVEN: Final = 3
LOWEST_ROLL: Final = -2
HIGHEST_ROLL: Final = 7
FORBIDDEN: Final = -1

NO_EFFECT: Final = "-"
DISPERSED: Final = "D"
DOUBLY_DISPERSED: Final = "DD"
DESTROYED: Final = "X"
DRIVEN_OFF: Final = "A"


def odds_column(attack: int, defence: int) -> int:
    """PL 12.1, before any shift, so it may lie beyond the table."""
    if attack >= defence:
        return EVEN + attack // defence - 1
    return EVEN + 1 - (defence + attack - 1) // attack


def odds_name(column: int) -> str:
    return f"{column - EVEN + 1}-1" if column >= EVEN else f"1-{EVEN - column + 1}"


def on_table(column: int) -> int:
    return max(0, min(len(COLUMNS) - 1, column))


class Terrain:
    """`costs` are in half points, by way of moving. `bars` names the works that it cannot take."""

    def __init__(
        self, name: str, costs: list[int], die: int, cover: bool, open_: bool, bars: list[str]
    ) -> None:
        self.name = name
        self.costs = costs
        self.die = die
        self.cover = cover  # PL 9.1
        self.open = open_  # PL 13.2
        self.bars = bars


class Charts:
    """`figures` are the modifiers and the rules' other numbers, by name."""

    def __init__(
        self,
        terrain: dict[str, Terrain],
        features: dict[str, list[int]],
        results: list[list[str]],
        flak_columns: list[int],
        flak: list[list[str]],
        figures: dict[str, int],
    ) -> None:
        self.terrain = terrain
        self.slope = features["slope"]
        self.stream = features["stream"]
        self.road = features["road"]
        self.gully_bank = features["gully_bank"]
        self.results = results
        self.flak_columns = flak_columns  # the least strength of each
        self.flak = flak
        self.figures = figures

    def read(self, column: int, roll: int) -> str:
        return self.results[max(LOWEST_ROLL, min(HIGHEST_ROLL, roll)) - LOWEST_ROLL][column]

    def flak_column(self, strength: int) -> int:
        return max(0, len([least for least in self.flak_columns if least <= strength]) - 1)

    def flak_heading(self, column: int) -> str:
        least = self.flak_columns
        return f"{least[column]}+" if column == len(least) - 1 else f"{least[column]}-{least[column + 1] - 1}"
