"""Panzer Leader on paper: its charts, and a situation's set-up card."""

from hexside.engine.decisions import NOBODY
from hexside.engine.events import counted, listed, signed
from hexside.engine.game import Game
from hexside.files.documents import Document
from hexside.systems.panzer_leader.rules.barrage import ADRIFT, ON_TARGET
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import COLUMNS, FORBIDDEN, HIGHEST_ROLL, LOWEST_ROLL, Charts
from hexside.systems.panzer_leader.rules.moving import WADES_ON
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.situation import Group
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, FOOT, PONTOON, TRUCK, VEHICLE, points
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.printing import Chart, Detachment, Muster, shift


def _cells(row: list[str]) -> list[str]:
    return [cell.replace("-", "–") for cell in row]


def _results(charts: Charts) -> Chart:
    ends = {LOWEST_ROLL: " or less", HIGHEST_ROLL: " or more"}
    rows = [
        [str(roll).replace("-", "−") + ends.get(roll, ""), *_cells(row)]
        for roll, row in enumerate(charts.results, LOWEST_ROLL)
    ]
    note = "X destroys. D disperses. DD destroys a unit that is dispersed already, and disperses any other."
    return Chart("Combat results", "PL 12.2", ["Die", *COLUMNS], rows, note)


def _modifiers(charts: Charts, blitz: bool) -> Chart:
    cases = [(f"Target in {name}", t.die, "PL 12.3") for name, t in charts.terrain.items() if t.die]
    cases += [
        ("A target is dispersed already", charts.figures["dispersed"], "PL 12.3"),
        ("Overrun", charts.figures["overrun"], "PL 13.6"),
        ("Close assault", charts.figures["assault"], "PL 14.3"),
    ]
    cases += [] if blitz else [("Target is a swimming tank", charts.figures["swimming"], "PL 18.6")]
    note = (
        "An overrun also moves one column to the right, as does a close assault by engineers stacked with "
        f"infantry. Mines attack at {charts.figures['mine_odds']}-1, with no modifier."
    )
    rows = [[label, signed(value)] for label, value, _ in cases]
    return Chart("Modifiers to the die", "", ["Case", "Die"], rows, note, rules=[rule for *_, rule in cases])


def _weapons(charts: Charts, blitz: bool) -> Chart:
    shells = f"Full up to {counted(charts.figures['shell_range'], 'hex')}, halved beyond"
    near = "Full up to half range, halved beyond"
    rows = [
        ["I", "Cannot fire", "Full"],
        ["A", "Doubled up to half range, full beyond", "Halved"],
        ["H, (H)", near if blitz else shells, "Full"],
        ["M", near if blitz else "Halved", "Full"],
    ]
    note = "Everything in a town counts as armoured, as does a fortification."
    note += " Drop each firer's fractions." if blitz else " Indirect fire is always halved against armour."
    return Chart(
        "Weapon effects", "PL 22.15" if blitz else "PL 10.4", ["Class", "Armoured", "Soft"], rows, note
    )


def _terrain(charts: Charts, blitz: bool) -> Chart:
    def costs(halves: list[int], plus: str = "") -> list[str]:
        return [
            "P" if cost == FORBIDDEN else plus + points(cost)
            for cost in (halves[FOOT], halves[VEHICLE], halves[TRUCK])
        ]

    rows = []
    for name, terrain in charts.terrain.items():
        effects = ["can be overrun"] * terrain.open + ["units must be spotted"] * terrain.cover
        effects += [", ".join(f"no {work}" for work in terrain.bars)] if terrain.bars else []
        rows.append(
            [name.capitalize(), *costs(terrain.costs), shift(terrain.die), "; ".join(effects).capitalize()]
        )
    rows.append(["Road", *costs(charts.road), "", "Opens what is prohibited"])
    rows.append(["Slope", *costs(charts.slope), "", "Or its terrain's cost, if more"])
    if blitz:
        rows.append(["Out of a gully", *costs(charts.gully_bank, "+"), "", "But not at a ford or a road"])
    else:
        rows.append(["Stream", *costs(charts.stream), "", f"Entered on a roll of {WADES_ON} or less"])
    columns = ["Terrain", "Foot", "Vehicle", "Truck", "Attacker's die", "Also"]
    note = (
        "P is prohibited. Cavalry pays as vehicles do. Direct fire and assaults are halved against a "
        "hilltop, unless from another, and against a slope, unless from the next hex with no brown side "
        "between."
    )
    return Chart("Terrain effects", "PL 6.1", columns, rows, note, wide=True)


def _flak(charts: Charts) -> Chart:
    headings = [charts.flak_heading(column) for column in range(len(charts.flak_columns))]
    rows = [[str(die), *_cells(row)] for die, row in enumerate(charts.flak, 1)]
    note = "Strength is doubled up to half range. X shoots down. A drives off."
    return Chart("Anti-aircraft fire", "PL 17.8", ["Die", *headings], rows, note)


def _scatter() -> Chart:
    rows = [
        [f"{ON_TARGET} or less", "On target"],
        [f"{ON_TARGET + 1} to {ADRIFT}", "An adjacent hex"],
        [f"Over {ADRIFT}", "No effect"],
    ]
    note = "For plotted fire that has lost its observers. A second die gives the hex, clockwise from north."
    return Chart("Scatter", "PL 11.5", ["Die", "Result"], rows, note)


def _figures(charts: Charts) -> Chart:
    cases = {
        "air_open": ("An aircraft's sight into the open, in hexes", "PL 17.3"),
        "air_cover": ("Its sight of a unit that fires from cover", "PL 17.3"),
        "bursts": ("Bursts of its machine guns", "PL 17.5"),
        "craft": ("Defence in a landing craft", "PL 18.6"),
        "tank_bridge": ("Defence of a tank bridge", "PL 16.7"),
        "truck_bridge": ("Defence of a truck bridge", "PL 16.7"),
    }
    rows = [[label, str(charts.figures[key])] for key, (label, _) in cases.items()]
    return Chart("Other figures", "", ["Case", "Figure"], rows, rules=[rule for _, rule in cases.values()])


def _terms(group: Group) -> str:
    if group.lands:
        turns = f"turns {group.turn} to {group.until}" if group.until > group.turn else f"turn {group.turn}"
        return f"Appear at sea on {turns} in"
    if not group.hexes:
        return f"From turn {group.turn}" if group.turn else ""
    return f"Enter on turn {group.turn} by" if group.turn else "Set up in"


def _remark(game: Battle, piece: Piece) -> str:
    counter, remarks = piece.counter, []
    if counter.company != NOBODY and any(switch.id == "company-dice" for switch in game.rules.switches):
        company = game.situation.companies[counter.company]
        remarks.append(f"{company.name}, die {company.quality}")
    if counter.carrier != NOBODY:
        remarks.append(f"with {game.pieces[counter.carrier].kind.name}")
    if piece.kind.sort == AIRCRAFT:
        loads = [
            f"{name} {value}"
            for name, value in piece.kind.loads.items()
            if name == "guns" or counter.load in ("", name)
        ]
        remarks += loads
    if piece.kind.sort == PONTOON:
        remarks.append(f"in {game.grid.names[counter.site]}")
    return ", ".join(remarks)


class LeaderPrinter:
    def charts(self, charts: Document, system: str) -> list[Chart]:
        built, blitz = build_charts(charts, "charts"), system == "panzerblitz"
        tables = [_results(built), _modifiers(built, blitz), _weapons(built, blitz)]
        if blitz:
            return [*tables, _terrain(built, blitz)]
        return [*tables, _flak(built), _terrain(built, blitz), _scatter(), _figures(built)]

    def conditions(self, game: Game) -> list[str]:
        assert isinstance(game, Battle)
        situation = game.situation
        first, moving = game.side_name(situation.sets_up_first), game.side_name(situation.moves_first)
        lines = [f"The {first} side sets up first, and the {moving} side moves first."]
        return lines + ["The second to set up may start in the enemy's sight."] * situation.open_set_up

    def muster(self, game: Game, side: int) -> Muster:
        assert isinstance(game, Battle)
        force, own = game.force(side), [piece for piece in game.pieces if piece.side == side]
        detachments = [
            Detachment(g.name, _terms(g), g.hexes, [p.index for p in own if p.counter.group == number])
            for number, g in enumerate(game.situation.groups)
            if g.side == side
        ]
        if force.exits:
            names = sorted({p.kind.name for p in own if p.kind.id in force.may_exit})
            when = f" from turn {force.exits_from}" if force.exits_from > 1 else ""
            detachments.append(
                Detachment("Exits", f"{listed(names) or 'Units'} may leave{when} by", force.exits)
            )
        if force.holds:
            detachments.append(
                Detachment("Control", "At the start the side also holds", force.holds, drawn=False)
            )
        facts = [f"With naval support: {force.naval} attack points a turn."] if force.naval else []
        if force.most_aircraft < len(game.situation.aircraft[side]):
            facts.append(f"No more than {force.most_aircraft} aircraft may be over the map at once.")
        return Muster(facts, detachments, {piece.index: _remark(game, piece) for piece in own})
