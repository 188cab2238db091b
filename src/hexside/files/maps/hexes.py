"""Reading the hexes that a file names: one, a set, a chain or the sides between them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator

from hexside.board.grid import EDGES, NO_HEX, Grid
from hexside.board.lines import straight_run
from hexside.board.map import Place
from hexside.engine.errors import BadInput, unknown
from hexside.files.problems import Problems

WHOLE_MAP = "whole map"
_MOST_NAMED = 300_000  # some thirty times the largest map
_WORD_COST, _RUN_COST, _PROBLEM_COST = 3, 6, 5000  # in hexes of a box


def _as_list(value: object) -> object:
    """A number is a hex's name without its quotes."""
    items = [value] if isinstance(value, str | int) else value
    return [str(item) if type(item) is int else item for item in items] if isinstance(items, list) else items


# One string or a list of them: "0603 0604", the box "0101..0405", "west edge", "board A" or a place's name.
Hexes = Annotated[list[str], BeforeValidator(_as_list)]


def _find(grid: Grid, name: str) -> int:
    """A number loses its first nought, and only one name can have been written as three figures."""
    return grid.find(f"0{name}" if len(name) == 3 and name.isdigit() else name)


def _lacking(grid: Grid, name: str) -> str:
    return f"'{name[:40]}' {grid.naming.lacks(name)}"


def one_hex(grid: Grid, name: str, where: str) -> int:
    hex_ = _find(grid, name)
    if hex_ == NO_HEX:
        raise BadInput(f"{where}: {_lacking(grid, name)}")
    return hex_


def hex_set(grid: Grid, places: list[Place], items: list[str], where: str) -> list[int]:
    """The hexes that `items` name, each once, in the order written."""
    problems = Problems()
    reader = HexReader(grid, Patience(problems))
    reader.learn(places)
    hexes = reader.area(items, where)
    problems.refuse_any()
    return hexes


def board_areas(grid: Grid) -> dict[str, list[int]]:
    """PL 1.6: a hex that two boards share is on neither."""
    boards = [board for board in grid.boards if board.prefix]
    hexes = [grid.hexes_of(board) for board in boards]
    times = bytearray(grid.size)
    for hex_ in (hex_ for own in hexes for hex_ in own):
        times[hex_] += 1
    return {
        f"board {board.prefix}": sorted(hex_ for hex_ in own if times[hex_] == 1)
        for board, own in zip(boards, hexes, strict=True)
    }


class Patience:
    """How much more of a file is read. Boxes and straight runs let a few words name very many hexes."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.left = _MOST_NAMED

    def spend(self, amount: int, where: str) -> None:
        if self.left >= 0 > self.left - amount:
            self.problems.add(f"{where}: too many hexes are named by here; name each only once or twice")
        self.left -= amount

    def note(self, where: str, problem: str) -> None:
        if self.left >= 0:
            self.left -= _PROBLEM_COST
            self.problems.add(f"{where}: {problem}")
            if self.left < 0:
                self.problems.add(f"{where}: no more hexes are checked; mend these problems first")


class HexReader:
    """It notes what is wrong, and leaves that out."""

    def __init__(self, grid: Grid, patience: Patience) -> None:
        self.grid = grid
        self.patience = patience
        self.note = patience.note
        self._places: dict[str, Place] = {}
        self._parts: dict[str, list[int]] = {}

    def learn(self, places: list[Place]) -> None:
        self._places |= {place.name.lower(): place for place in places}

    def area(self, items: list[str], where: str) -> list[int]:
        found: dict[int, None] = {}
        for item in items:
            for hexes in self._item(item, where) if self.patience.left >= 0 else ():
                self.patience.spend(len(hexes), where)
                found |= dict.fromkeys(hexes)
        return list(found)

    def _item(self, item: str, where: str) -> Iterator[list[int]]:
        if item.lower() in self._places:
            yield self._places[item.lower()].hexes
            return
        first = next(iter(item.replace(",", " ").replace("..", " ").split(maxsplit=1)), "")
        if not item[:1].isalpha() or self.grid.naming.resembles(first):
            yield from (self._box(word, where) for word in self._words([item], where))
        elif (part := self._named_parts().get(" ".join(item.lower().split()))) is not None:
            yield part
        else:
            names = [*self._named_parts(), *(place.name for place in self._places.values())]
            self.note(where, unknown("place", item, names))

    def _named_parts(self) -> dict[str, list[int]]:
        grid = self.grid
        if not self._parts:
            self._parts = {f"{edge} edge": grid.edge(edge) for edge in EDGES}
            self._parts[WHOLE_MAP] = list(range(grid.size))
            self._parts |= {name.lower(): hexes for name, hexes in board_areas(grid).items()}
        return self._parts

    def _words(self, items: list[str], where: str) -> Iterator[str]:
        for item in items:
            for word in item.replace(",", " ").split():
                self.patience.spend(_WORD_COST, where)
                if self.patience.left < 0:
                    return
                yield word

    def one(self, name: str, where: str) -> int:
        hex_ = _find(self.grid, name)
        if hex_ == NO_HEX:
            self.note(where, _lacking(self.grid, name))
        return hex_

    def _box(self, word: str, where: str) -> list[int]:
        """Between corners that are named on one board, it has that board's own columns and rows."""
        grid, (first, _, last) = self.grid, word.partition("..")
        corners = [self.one(name, where) for name in (first, last)[: 2 if last else 1]]
        if NO_HEX in corners or not last:
            return [] if NO_HEX in corners else corners
        board = grid.naming.board_of(first)
        if board is grid.naming.board_of(last):
            cells = _between(*(board.cell_at(grid.column(hex_), grid.depth(hex_)) for hex_ in corners))
            return [grid.on(board, column, row) for column, row in cells if row <= board.rows_in(column)]
        cells = _between(*((grid.column(hex_), grid.row(hex_)) for hex_ in corners))
        return [grid.at(column, row) for column, row in cells if row <= grid.rows_in(column)]

    def chain(self, items: list[str], where: str) -> list[int]:
        """A road's or river's hexes, or none. Between two that do not touch it runs straight."""
        points = [self.one(word, where) for word in self._words(items, where)]
        if NO_HEX in points or self.patience.left < 0:
            return []
        if len(set(points)) < 2 or len(points) > self.grid.size:
            few = len(set(points)) < 2
            self.note(where, "needs at least two hexes" if few else "names more hexes than the map has")
            return []
        chain = points[:1]
        for point in points[1:]:
            self.patience.spend(_RUN_COST * self.grid.distance(chain[-1], point), where)
            if self.patience.left < 0:
                return []
            chain += straight_run(self.grid, chain[-1], point)[1:]
        return chain

    def sides(self, items: list[str], where: str) -> list[tuple[int, int]]:
        grid, sides = self.grid, set()
        for word in self._words(items, where):
            first, slash, second = word.partition("/")
            if not slash:
                example = "/".join(grid.names[:2])
                self.note(where, f"'{word[:40]}' should name the hexes on its two sides, as in {example}")
                continue
            a, b = sorted((self.one(first, where), self.one(second, where)))
            if a != NO_HEX and b in grid.neighbours[a]:
                sides.add((a, b))
            elif a != NO_HEX:
                beside = ", ".join(grid.names[hex_] for hex_ in grid.neighbours[_find(grid, first)])
                self.note(where, f"{first} and {second} do not touch; {first} touches {beside or 'none'}")
        return sorted(sides)


def _between(a: tuple[int, int], b: tuple[int, int]) -> list[tuple[int, int]]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]
