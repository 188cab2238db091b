"""What Sawyer's two rules share: the checks that open a turn, and what the table shows."""

from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY
from hexside.engine.events import listed
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Parameter
from hexside.engine.views import View
from hexside.systems.panzer_grenadier.options.articles import SawyerRule
from hexside.systems.panzer_grenadier.rules.attacks import morale_check
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.pieces import GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.rules.strike import Strike
from hexside.systems.panzer_grenadier.rules.wording import names

TANK = Parameter("tank", "What an isolating tank adds to the morale roll", 1, most=4)


@dataclass(frozen=True)
class Isolation:
    """A side's units in one hex, cut off by the enemy units `by`. `penalty` is 1 for an M1 check."""

    units: list[Piece]
    by: list[Piece]
    penalty: int
    rule: str

    @property
    def check(self) -> str:
        return f"M{self.penalty or ''}"


def is_tank(piece: Piece) -> bool:
    return piece.kind.class_ == "tank"


def can_isolate(game: Battle, piece: Piece) -> bool:
    """X.1.1 to X.1.3, Y.1.2 to Y.1.4."""
    return (
        piece.fights and piece.state == GOOD_ORDER and not piece.hidden and not game.is_assault_hex(piece.hex)
    )


def stacks(game: Battle, side: int) -> dict[int, list[Piece]]:
    """The side's units on the map, by hex. Leaders are not units."""
    found: dict[int, list[Piece]] = {}
    for piece in game.army(side):
        if not piece.kind.leader:
            found.setdefault(piece.hex, []).append(piece)
    return found


def isolations(game: Battle) -> list[Isolation]:
    """By both rules, as the position stands. A hex that is isolated twice has the worse check."""
    worst: dict[tuple[int, int], Isolation] = {}
    for rule in _rules(game):
        for found in rule.find(game, 0) + rule.find(game, 1):
            place = (found.units[0].side, found.units[0].hex)
            if place not in worst or found.penalty > worst[place].penalty:
                worst[place] = found
    return [worst[place] for place in sorted(worst)]


def _rules(game: Battle) -> list["IsolationRule"]:
    return [switch for switch in game.rules.switches if isinstance(switch, IsolationRule)]


@mypyc_attr(allow_interpreted_subclasses=True)
class IsolationRule(SawyerRule):
    """Where both rules are on, the first does for both what must be done once."""

    def find(self, game: Battle, side: int) -> list[Isolation]:
        """Which of the side's units this rule isolates."""
        raise NotImplementedError

    def isolation(self, units: list[Piece], by: list[Piece]) -> Isolation:
        return Isolation(units, by, self.number(TANK.name) * any(map(is_tank, by)), self.id)

    def _mine_to_do(self, game: Battle) -> list[Isolation]:
        return isolations(game) if _rules(game)[0] is self else []

    def turn_started(self, game: Battle) -> list[Procedure[Battle]]:
        return [
            Check([unit.index for unit in lot], [p.index for p in found.by], found.penalty, found.rule)
            for found in (self._mine_to_do(game) if game.turn > 1 else [])
            for lot in ([u for u in found.units if not u.hidden], [u for u in found.units if u.hidden])
            if lot
        ]

    def notes(self, game: Battle) -> dict[str, str]:
        return {
            unit.id: f"Isolated by {listed([p.name for p in found.by])}: {found.check} as each turn opens"
            for found in self._mine_to_do(game)
            for unit in found.units
        }

    def mark(self, game: Battle, view: View) -> None:
        lines = []
        for found in self._mine_to_do(game):
            for unit in found.units:
                view["pieces"][unit.index]["face"]["marks"].append("isolated")
            lines.append(f"{_described(game, found)} ({found.check})")
            target, side = game.place_name(found.units[0].hex), game.scenario.side_ids[found.by[0].side]
            view["ties"] += [
                {
                    "source": game.place_name(hex_),
                    "target": target,
                    "side": side,
                    "text": f"Isolated: {lines[-1]}",
                }
                for hex_ in sorted({piece.hex for piece in found.by})
            ]
        if lines:
            view["ledgers"].append({"title": "Isolated", "rule": self.preset, "lines": lines})
        owners = [(name, game.controller(hex_)) for hex_, name in enumerate(game.grid.names)]
        view["territory"] = {name: game.scenario.side_ids[side] for name, side in owners if side != NOBODY}

    def foresee(self, before: Battle, after: Battle, side: int) -> list[str]:
        if before.turn == before.scenario.turns:  # no check is left to come
            return []
        was = {unit.index: found for found in self._mine_to_do(before) for unit in found.units}
        notes, still = [], set()
        for found in self._mine_to_do(after):
            still |= {unit.index for unit in found.units}
            if any(u.index not in was or was[u.index].penalty < found.penalty for u in found.units):
                how = "Beware, this isolates your own" if found.units[0].side == side else "This isolates"
                check = f"An {found.check} check next turn, if it holds."
                notes.append(f"{how} {_described(after, found)}. {check}")
        for owner in (side, 1 - side):
            freed = [p for p in after.each(sorted(was.keys() - still)) if p.side == owner]
            notes += [f"This ends the isolation of {names(after, freed)}."] if freed else []
        return notes


def _described(game: Battle, found: Isolation) -> str:
    where = game.place_name(found.units[0].hex)
    return f"{names(game, found.units)} in {where}, by {listed([piece.name for piece in found.by])}"


class Check(Deed[Battle]):
    """X.2 and Y.2. Hidden units check in secret, and appear if they fail."""

    def __init__(self, units: list[int], by: list[int], penalty: int, rule: str) -> None:
        super().__init__()
        self.units = units
        self.by = by
        self.penalty = penalty
        self.rule = rule

    def perform(self, game: Battle) -> None:
        units = [unit for unit in game.each(self.units) if unit.steps]
        if not units:
            return
        found = Isolation(units, game.each(self.by), self.penalty, self.rule)
        hex_ = units[0].hex
        data = {
            "hex": game.place_name(hex_),
            "pieces": [unit.id for unit in units],
            "by": [piece.id for piece in found.by],
            "check": found.check,
        }
        text = f"Isolated: {_described(game, found)}; an {found.check} check."
        game.tell("isolation", units[0].side, text, self.rule, data, secret=units[0].hidden)
        game.run([Strike(morale_check(game, units, self.penalty), None, self.rule), MopUp(hex_)])
