"""The combat tables, the terrain chart and the modifiers. Their figures come from a chart file."""

from typing import Final

from hexside.engine.events import Modifier

NO_CHECK: Final = -1

# The name and rule of each figure in a chart file's `modifiers` tables.
MODIFIERS: Final = {
    "direct.hill": ("target on a hill, every firer lower", "5.1"),
    "direct.crossing": ("target crossing a river", "5.73"),
    "direct.stacked": ("three combat units in the hex", "4.4"),
    "direct.opportunity": ("opportunity fire", "13.1"),
    "direct.adjacent": ("every firer adjacent", "10.2"),
    "direct.distant": ("a firer 3 or more hexes away", "10.2"),
    "direct.dug_in": ("target dug in", "16.2"),
    "direct.entrenched": ("target entrenched", "16.4"),
    "direct.smoke": ("smoke in the target hex", "16.1"),
    "direct.night": ("night", "5.5"),
    "direct.cavalry": ("target is cavalry", "10.2"),
    "direct.weapon": ("target is a weapon, not dug in", "10.2"),
    "bombardment.stacked": ("three combat units in the hex", "4.4"),
    "bombardment.dug_in": ("target dug in", "16.2"),
    "bombardment.entrenched": ("target entrenched", "16.4"),
    "bombardment.smoke": ("smoke in the target hex", "16.1"),
    "bombardment.night": ("night", "5.5"),
    "bombardment.self_spotted": ("every firer spots the target", "9.4"),
    "bombardment.cavalry": ("target is cavalry", "9.4"),
    "bombardment.weapon": ("target is a weapon, not dug in", "9.4"),
    "anti_tank.hill": ("target on a hill, firer lower", "5.1"),
    "anti_tank.crossing": ("target crossing a river", "5.73"),
    "anti_tank.crossfire": ("crossfire", "11.1"),
    "anti_tank.opportunity": ("opportunity fire", "13.1"),
    "anti_tank.adjacent": ("target adjacent", "11.1"),
    "anti_tank.dug_in": ("target dug in", "16.2"),
    "anti_tank.smoke": ("smoke in the target hex", "16.1"),
    "anti_tank.night": ("night", "5.5"),
    "assault.major_river": ("major river, no engineers", "5.75"),
    "assault.uphill": ("defending higher ground", "5.1"),
    "assault.leader": ("a leader takes part", "12.4"),
    "assault.morale": ("higher morale", "12.4"),
    "assault.demoralized": ("every enemy unit demoralized", "12.4"),
    "assault.combined_arms": ("infantry with tanks", "12.4"),
    "assault.engineers": ("engineers against a town or an entrenchment", "12.4"),
    "assault.entrenched": ("defenders entrenched", "16.4"),
    "assault.charge": ("cavalry charge", "15.4"),
    "air.cover": ("target in limiting terrain", "15.2"),
    "air.flak": ("an anti-aircraft gun nearby", "15.2"),
}


class Result:
    """A cell of a table: so many steps lost, then a morale check with `check` added to the roll."""

    def __init__(self, label: str, losses: int, check: int) -> None:
        self.label = label
        self.losses = losses
        self.check = check


NO_EFFECT: Final = Result("-", 0, NO_CHECK)


class Table:
    """`rows[0]` is for `first_roll` and anything under it; the last row is for anything over."""

    def __init__(
        self, title: str, dice: int, strengths: list[int], first_roll: int, rows: list[list[Result]]
    ) -> None:
        self.title = title
        self.dice = dice
        self.strengths = strengths
        self.first_roll = first_roll
        self.rows = rows
        self.identity = f"{dice} {first_roll} {[[result.label for result in row] for row in rows]}"

    def column(self, strength: int) -> int:
        """7.3: the highest column that the strength reaches."""
        column = 0
        while column + 1 < len(self.strengths) and self.strengths[column + 1] <= strength:
            column += 1
        return column

    def shifted(self, column: int, shift: int) -> int:
        return max(0, min(len(self.strengths) - 1, column + shift))

    def read(self, column: int, roll: int) -> Result:
        return self.rows[max(0, min(len(self.rows) - 1, roll - self.first_roll))][column]

    def heading(self, column: int) -> str:
        return f"{self.strengths[column]}{'+' if column == len(self.strengths) - 1 else ''}"


class Terrain:
    """A row of the terrain chart. `costs` are in sixths of a movement point, for foot, motor and tracks."""

    def __init__(
        self,
        name: str,
        costs: list[int],
        screen: int,
        raises: bool,
        seen_within: int,
        digging: bool,
        shifts: dict[str, int],
    ) -> None:
        self.name = name
        self.costs = costs
        self.screen = screen  # how high it blocks sight, in half levels
        self.raises = raises  # its occupants stand a level higher
        self.seen_within = seen_within  # 0 where it does not limit spotting
        self.digging = digging
        self.modifiers = {
            fire: [Modifier(f"target in {name}", shift, "5.1")] if shift else []
            for fire, shift in shifts.items()
        }


class Charts:
    def __init__(
        self,
        terrain: dict[str, Terrain],
        features: dict[str, Terrain],
        tables: dict[str, Table],
        shifts: dict[str, int],
        numbers: dict[str, int],
    ) -> None:
        self.terrain = terrain
        self.hill = features["hill"]
        self.road = features["road"]
        self.river = features["river"]
        self.direct = tables["direct"]
        self.bombardment = tables["bombardment"]
        self.assault = tables["assault"]
        self.anti_tank = tables["anti_tank"]
        self.mines = tables["mines"]
        self.modifier = {key: Modifier(label, shifts[key], rule) for key, (label, rule) in MODIFIERS.items()}
        self.sight = numbers["sight"]
        self.sight_per_level = numbers["sight_per_level"]
        self.most_direct_shift = numbers["most_direct_shift"]
        self.least_direct_shift = numbers["least_direct_shift"]
        self.friendly_fire_strength = numbers["friendly_fire_strength"]
        self.aircraft_find_on = numbers["aircraft_find_on"]
        self.anti_aircraft_range = numbers["anti_aircraft_range"]
