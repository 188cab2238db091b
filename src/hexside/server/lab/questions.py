"""What the Lab page can ask."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from hexside import catalog

Kind = Literal["simulate", "compare", "balance"]

MOST_GAMES = 100_000
KINDS: dict[Kind, tuple[str, str]] = {
    "simulate": ("How even is it?", "Plays the scenario many times, and counts who wins."),
    "compare": ("What does a rule do?", "Plays the same games without the rule and with it."),
    "balance": ("What would even it?", "Tries small changes, and checks the best."),
}
CHANGES = {
    "thresholds": "What victory takes",
    "turns": "The number of turns",
    "units": "A unit more or fewer",
    "arrivals": "When reinforcements arrive",
}
_PLAYERS = {
    "novice": "Novice: makes mistakes",
    "doctrine": "Doctrine: the regular",
    "bold": "Bold: takes more risks",
    "cautious": "Cautious: takes fewer",
    "search": "Search: the veteran, slow",
    "random": "Random: any legal move",
    "idle": "Idle: stands still",
}
PLAYERS = {name: _PLAYERS.get(name, name.capitalize()) for name in catalog.PLAYERS}


class Question(BaseModel):
    """Scenarios, switches and players are named by id, never by path.

    `versus`, `base` and `temperaments` are for `compare`, where `base` is on in both batches.
    `changes` are the kinds that `balance` may try.
    """

    model_config = ConfigDict(extra="forbid")

    kind: Kind
    scenario: str
    versus: str | None = None
    rules: list[str] = []
    base: list[str] = []
    settings: dict[str, bool | int | float | str] = {}
    players: list[str] = ["doctrine", "doctrine"]
    games: int = Field(default=100, ge=1, le=MOST_GAMES)
    seed: int = Field(default=0, ge=0, le=2**53)
    temperaments: bool = True
    changes: list[str] = list(CHANGES)
