"""Two forces that suit their year, and are a match for one another."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf

from hexside.engine.errors import BadInput
from hexside.systems.prices import Price
from hexside.workshop.quick_battle.luck import Luck
from hexside.workshop.quick_battle.sourcebook import Army, Company, Formation

_DRAWS = 40  # for each side, of which the best pair is kept
_COMMANDED_FROM = 3  # companies
_MOST_IN_LINE = 8  # companies of a formation's core: two battalions
_PIECES = re.compile(r"(?:(?:(\d+)-)?(\d+) )?(\S+)(?: in (\S+))?")


@dataclass(frozen=True)
class Pieces:
    count: int
    type: str
    carrier: str = ""


@dataclass(frozen=True)
class Detachment:
    """A company at the strength that it has today."""

    company: Company
    pieces: list[Pieces]
    prices: list[Price]

    @cached_property
    def points(self) -> int:
        return self.company.points + sum(price.points for price in self.prices)


@dataclass(frozen=True)
class Force:
    formation: Formation
    detachments: list[Detachment]

    @cached_property
    def prices(self) -> list[Price]:
        return [price for detachment in self.detachments for price in detachment.prices]

    @cached_property
    def points(self) -> int:
        return sum(detachment.points for detachment in self.detachments)

    @property
    def count(self) -> int:
        return sum(price.count for price in self.prices)

    @cached_property
    def armour(self) -> int:
        return max(price.armour for price in self.prices)

    def unanswered(self, enemy: "Force") -> float:
        """The points of its best armour that the enemy has too few guns for."""
        best = sum(price.points for price in self.prices if price.armour == self.armour > 0)
        return max(0, best - 4 * sum(price.points for price in enemy.prices if price.piercing >= self.armour))


class Depot:
    """What one army can field in a year, of the units that its list has."""

    def __init__(self, army: Army, year: int, prices: dict[str, Price], luck: Luck) -> None:
        self.army = army
        self.year = year
        self.prices = prices
        self.luck = luck
        self.companies: dict[str, list[Company]] = {}
        for company in army.companies:
            types = [name for text in company.pieces for name in _parts(text)[2:] if name]
            if self._serves(company) and prices.keys() >= {*types, *company.aircraft}:
                self.companies.setdefault(company.role, []).append(company)

    def _serves(self, entry: Company | Formation) -> bool:
        return not entry.years or self.year in entry.years

    def formation(self, mobile: bool, source: str) -> Formation:
        known = [f for f in self.army.formations if self._serves(f) and self.companies.keys() >= set(f.core)]
        if not known:
            raise BadInput(
                f"{source}: has too few of our units for the {self.army.people} of {self.year}; "
                "a quick battle knows them by their ids, so keep those as they are"
            )
        fit = [formation for formation in known if formation.mobile or not mobile] or known
        return self.luck.weighted({formation: formation.weight for formation in fit})

    def draw(self, formation: Formation, extras: tuple[str, ...], points: float) -> Force:
        """A battalion's companies are all of one pattern, and it has each kind of support once."""
        luck = self.luck
        core = [luck.pick(self.companies[role]) for role in formation.core]
        support = luck.shuffled(role for role in formation.support + extras if role in self.companies)
        line = [self._muster(company) for company in core]
        attached: list[Detachment] = []
        while Force(formation, line + attached).points < points * 0.92:
            full = len(line) >= _MOST_IN_LINE
            if support and (full or luck.chance(0.75 if len(attached) <= len(line) else 0.3)):
                attached.append(self._muster(luck.pick(self.companies[support.pop()])))
            elif full:
                break
            else:
                line.append(self._muster(core[len(line) % len(core)]))
        if formation.commander and len(line) >= _COMMANDED_FROM:
            rank = formation.commander
            line[0] = Detachment(
                core[0], [*line[0].pieces, Pieces(1, rank)], [*line[0].prices, self.prices[rank]]
            )
        line.sort(key=lambda detachment: core.index(detachment.company))
        attached.sort(key=lambda detachment: self.army.companies.index(detachment.company))
        return Force(formation, line + attached)

    def _muster(self, company: Company) -> Detachment:
        pieces = []
        for least, most, type_, carrier in map(_parts, company.pieces):
            if count := self.luck.between(int(least or most or 1), int(most or 1)):
                pieces.append(Pieces(count, type_, carrier))
        types = [name for p in pieces for name in [p.type, p.carrier] * p.count if name]
        return Detachment(company, pieces, [self.prices[name] for name in types + company.aircraft])


def _parts(text: str) -> tuple[str, ...]:
    match = _PIECES.fullmatch(text)
    assert match, text
    return match.groups("")


def matched(
    depots: list[Depot], formations: list[Formation], defended: bool, points: int, ratio: float
) -> tuple[Force, Force]:
    """The first has `ratio` times the points of the second.

    They have about `points` each on average, or less if one of them at full strength is not worth its share.
    """
    extras = (depots[0].army.attacking, depots[1].army.defending) if defended else ((), ())
    sides = list(zip(depots, formations, extras, (2 * ratio / (1 + ratio), 2 / (1 + ratio)), strict=True))
    mean = min(
        points, *(depot.draw(formation, extra, inf).points / part for depot, formation, extra, part in sides)
    )
    mean = max(mean, 1)  # the user's figures may price a whole force at nothing
    shares = [mean * part for *_, part in sides]
    firsts, seconds = (
        [depot.draw(formation, extra, mean * part * depot.luck.spread(0.8, 1.25)) for _ in range(_DRAWS)]
        for depot, formation, extra, part in sides
    )

    def mismatch(pair: tuple[Force, Force]) -> float:
        return abs(pair[0].points / max(pair[1].points, 1) / ratio - 1)

    def fault(pair: tuple[Force, Force]) -> float:
        first, second = pair
        unanswered = first.unanswered(second) / shares[0] + second.unanswered(first) / shares[1]
        return 4 * mismatch(pair) + unanswered + abs((first.points + second.points) / (2 * mean) - 1) / 2

    return min(sorted(product(firsts, seconds), key=mismatch)[: 5 * _DRAWS], key=fault)
