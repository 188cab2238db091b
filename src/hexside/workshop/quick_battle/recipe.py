"""All that it takes to make a quick battle again."""

import json
import re
import secrets
import tomllib
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from hexside import catalog
from hexside.catalog import Furnish
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import listed
from hexside.workshop.quick_battle.battle import Battle, draw_battle
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.sourcebook import campaign
from hexside.workshop.quick_battle.writing import scenario_text

SIZES = ("small", "medium", "large")
MOST_SEED = 999_999_999
_FRESH_SEEDS = 100_000  # short enough to tell a friend
_ID = re.compile(r"quick-([a-z-]+)-(\d{4})-([a-z]+)-(0|[1-9]\d{0,8})", re.ASCII)


def years(system: str) -> list[int]:
    return sorted({front.year for front in campaign(system).fronts})


@dataclass(frozen=True)
class Recipe:
    system: str
    year: int
    size: str
    seed: int

    @classmethod
    def choose(
        cls, system: str | None = None, year: int | None = None, size: str = SIZES[0], seed: int | None = None
    ) -> "Recipe":
        """By default the seed is fresh, the system is the first with the year, and the year is drawn."""
        seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
        if not 0 <= seed <= MOST_SEED:
            raise BadInput(f"a seed is a whole number from 0 to {MOST_SEED}")
        if (size := size.strip().lower()) not in SIZES:
            raise BadInput(unknown("size", size, SIZES))
        systems = list(catalog.SYSTEMS) if system is None else ["-".join(system.lower().split())]
        if systems[0] not in catalog.SYSTEMS:
            raise BadInput(unknown("game system", systems[0], catalog.SYSTEMS))
        for id_ in systems:
            if year is None or year in years(id_):
                return cls(id_, year or Luck(f"year {seed}").pick(years(id_)), size, seed)
        known = [f"{catalog.SYSTEMS[id_].title} has {listed(list(map(str, years(id_))))}" for id_ in systems]
        raise BadInput(f"there are no units for {year}; {'; '.join(known)}")

    @classmethod
    def named(cls, id_: str) -> "Recipe | None":
        """None unless it has the form of a quick battle's id."""
        match = _ID.fullmatch(id_)
        return cls.choose(match[1], int(match[2]), match[3], int(match[4])) if match else None

    @property
    def id(self) -> str:
        return f"quick-{self.system}-{self.year}-{self.size}-{self.seed}"

    def battle(self, furnish: Furnish = catalog.open_box) -> Battle:
        """Its forces are priced by the figures that it will be played with."""
        blank = furnish(
            catalog.pack({"system": self.system, "map": {"columns": 1, "rows": 1}}, Path(self.id))
        )
        return _battle(self, json.dumps(blank.documents["units"]), blank.sources["units"])

    def text(self, furnish: Furnish = catalog.open_box, id_: str = "") -> str:
        """The scenario's file."""
        options = " ".join(f"--{name} {value}" for name, value in asdict(self).items())
        id_ = id_ or f"quick-battle-{self.seed}"
        return scenario_text(self.battle(furnish), self.system, id_, options, Luck(f"{self.id} words"))

    def box(self, furnish: Furnish = catalog.open_box) -> catalog.Box:
        return furnish(catalog.pack(tomllib.loads(self.text(furnish)), Path(self.id)))


@lru_cache(maxsize=16)
def _battle(recipe: Recipe, units: str, source: str) -> Battle:
    book, prices = campaign(recipe.system), catalog.SYSTEMS[recipe.system].prices(json.loads(units), source)
    return draw_battle(book, recipe.year, book.sizes[recipe.size], recipe.id, prices, source)
