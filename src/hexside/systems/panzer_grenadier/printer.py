"""Panzer Grenadier on paper: its charts, and a scenario's set-up card."""

from collections import Counter
from itertools import groupby

from hexside.board.paths import BARRED
from hexside.engine.events import counted, listed, signed
from hexside.engine.game import Game
from hexside.files.documents import Document
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK, NO_EFFECT, Charts, Result, Table, Terrain
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.situation import EVERY_AFV, Force, Group
from hexside.systems.panzer_grenadier.schema.charts import build_charts
from hexside.systems.printing import Chart, Detachment, Muster, shift

_FIRES = ("direct", "bombardment", "anti_tank", "assault")
_WIDEST = 12  # the columns that half a page holds


def _effect(result: Result) -> str:
    check = "" if result.check == NO_CHECK else f"a check at M{result.check or ''}"
    return ", and ".join(filter(None, [counted(result.losses, "step") * bool(result.losses), check]))


def _legend(table: Table) -> str:
    """Of the results that the table has."""
    results = sorted({r for row in table.rows for r in row} - {NO_EFFECT}, key=lambda r: (r.losses, r.check))
    lines = []
    if checks := [r for r in results if not r.losses]:
        labels, added = "/".join(r.label for r in checks), "/".join(str(r.check) for r in checks)
        lines.append(f"{labels}: a morale check, with {added} added to the roll.")
    for check, run in groupby([r for r in results if r.losses], lambda r: r.check):
        hits = list(run)
        labels, steps = "/".join(r.label for r in hits), "/".join(str(r.losses) for r in hits)
        lines.append(f"{labels}: steps lost, {steps}; the rest check at M{check or ''}.")
    return " ".join(lines)


def _table(table: Table, rule: str, note: str) -> Chart:
    headings = [table.heading(column) for column in range(len(table.strengths))]
    rows = [
        [str(roll), *(result.label.replace("-", "–") for result in row)]
        for roll, row in enumerate(table.rows, table.first_roll)
    ]
    columns = ["Dice" if table.dice > 1 else "Die", *headings]
    return Chart(table.title, rule, columns, rows, f"{_legend(table)} {note}", len(columns) > _WIDEST)


def _bands(table: Table, rule: str, note: str) -> Chart:
    """A table of one column, with like rows together. Its ends stand for all beyond them."""
    results = [row[0] for row in table.rows]
    rows = []
    for result, run in groupby(enumerate(results, table.first_roll), lambda pair: pair[1]):
        rolls = [roll for roll, _ in run]
        span = str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]} to {rolls[-1]}"
        if result is results[0]:
            span += " or less"
        elif result is results[-1]:
            span += " or more" if table.dice > 1 or rolls[0] < 6 else ""
        effect = result.label if result.label == "eliminated" else _effect(result) or "no effect"
        rows.append([span, effect[0].upper() + effect[1:]])
    return Chart(table.title, rule, ["Total" if table.dice > 1 else "Die", "Result"], rows, note)


def _modifiers(charts: Charts, fire: str, title: str, note: str) -> Chart:
    own = [modifier for key, modifier in charts.modifier.items() if key.startswith(f"{fire}.")]
    rows = [[modifier.label[0].upper() + modifier.label[1:], signed(modifier.value)] for modifier in own]
    heading = "Roll" if fire in ("anti_tank", "air") else "Columns"
    return Chart(title, "", ["Case", heading], rows, note, rules=[modifier.rule for modifier in own])


def _terrain(charts: Charts) -> Chart:
    def row(name: str, terrain: Terrain, shifts: list[str], plus: str = "") -> list[str]:
        costs = ["P" if cost == BARRED else plus + points(cost) for cost in terrain.costs]
        blocks = "see 8.4" if terrain is charts.hill else "yes" * bool(terrain.screen)
        return [name, *costs, blocks, str(terrain.seen_within or ""), *shifts]

    rows = [
        row(name.capitalize(), terrain, [shift(sum(m.value for m in terrain.modifiers[f])) for f in _FIRES])
        for name, terrain in charts.terrain.items()
    ]
    direct, anti_tank, uphill = (
        shift(charts.modifier[key].value) for key in ("direct.hill", "anti_tank.hill", "assault.uphill")
    )
    rows.append(row("Hill", charts.hill, [direct, "", anti_tank, f"defender {uphill}"], "+"))
    rows += [row("Minor river", charts.river, [""] * 4), row("Road", charts.road, [""] * 4)]
    columns = [
        "Terrain",
        "Foot",
        "Motor",
        "Mech",
        "Blocks sight",
        "Spotted within",
        "Direct",
        "Bombard",
        "Anti-tank",
        "Assault",
    ]
    note = (
        "P is prohibited. Anti-tank figures change the roll, and the others shift the column. "
        f"A hill counts against lower attackers. By day a piece sees {counted(charts.sight, 'hex')}, "
        f"and {charts.sight_per_level} more for each level by which it is above its target (8.1)."
    )
    return Chart("Terrain effects", "5.1", columns, rows, note, wide=True)


def _terms(group: Group) -> str:
    if not group.turn:
        manner = " and ".join(["dug in"] * group.dug_in + ["hidden"] * group.hidden)
        return f"Set up {manner} in" if manner else "Set up in"
    if group.roll == 1:
        return f"Enter on turn {group.turn} by"
    every = "each turn" if group.easier_every == 1 else f"every {group.easier_every} turns"
    easier = f" (one less {every})" if group.easier_every else ""
    return (
        f"From turn {group.turn}, on a roll of {group.roll}{' or more' * (group.roll < 6)}{easier}, enter by"
    )


def _facts(game: Battle, side: int) -> list[str]:
    force, counters = game.force(side), [c for c in game.situation.counters if c.side == side]
    falling = f", less one for every {counted(force.steps_per_initiative, 'step')} lost"
    facts = [f"Initiative {force.initiative}{falling if force.steps_per_initiative else ''}."]
    if force.edge:
        facts.append(f"Friendly edge: {force.edge}.")
    if force.artillery:
        strengths = Counter(increment.strength for increment in force.artillery)
        facts.append(f"Off-board artillery: {', '.join(f'{n} × {each}' for each, n in strengths.items())}.")
    sorties = Counter(
        (s.pool[0].name.lower() if len(s.pool) == 1 else "drawn by lot")
        + (f" from turn {s.turn}" if s.turn > 1 else "")
        for s in force.support.sorties
    )
    if sorties:
        facts.append(f"Air strikes: {', '.join(f'{n} × {name}' for name, n in sorties.items())}.")
    if force.support.smoke:
        facts.append(f"Smoke: {counted(force.support.smoke, 'marker')}.")
    if any(counter.kind.afv for counter in counters):
        leaders = "in every AFV" if force.tank_leaders == EVERY_AFV else str(force.tank_leaders or "none")
        facts.append(f"Tank leaders: {leaders}.")
        facts += ["Infantry with tanks gains a column in assaults (12.4)."] * force.combined_arms
    names = {counter.id: counter.name for counter in counters}
    for gun, spotters in force.support.spotters.items():
        who = " or ".join(names[leader] for leader in spotters)
        facts.append(f"For {names.get(gun, gun)}, {f'only {who}' if who else 'no leader'} may spot.")
    return facts


def _works(force: Force) -> list[Detachment]:
    works, found = force.works, []
    if works.trenches:
        found.append(Detachment("Entrenchments", f"Place {works.trenches} in", works.trench_zone))
    if works.mines:
        strengths = sorted(Counter(works.mines).items(), reverse=True)
        kinds = listed([f"{n} of strength {s}" if s else f"{n} as dummies" for s, n in strengths])
        found.append(Detachment("Minefields", f"Lay {kinds}, face down, in", works.mine_zone))
    if force.exits:
        found.append(Detachment("Exits", "Units may leave the map by", force.exits))
    if force.holds:
        found.append(Detachment("Control", "At the start the side holds", force.holds, drawn=False))
    return found


class GrenadierPrinter:
    def charts(self, charts: Document, system: str) -> list[Chart]:
        built = build_charts(charts, "charts")
        caps = f"{signed(built.least_direct_shift)} to {signed(built.most_direct_shift)}"
        also = "Add the terrain's."
        trench = "An entrenchment's shift replaces those of town, woods and digging in."
        armour = "For armour, see 7.6."
        friendly = built.bombardment.heading(built.bombardment.column(built.friendly_fire_strength))
        sides = (
            "The terrain, a river, engineers, an entrenchment and a charge shift only the attacker. "
            "An entrenchment's shift replaces that of town or woods. "
            "A river and higher ground count in the first round only."
        )
        search = (
            f"One die must reach {built.aircraft_find_on} to find the target. "
            f"A gun is nearby within {counted(built.anti_aircraft_range, 'hex')}."
        )
        return [
            _table(built.direct, "10.2", armour),
            _modifiers(
                built, "direct", "Direct fire shifts", f"{also} {trench} The net shift is held to {caps}."
            ),
            _table(built.bombardment, "9.4", armour),
            _modifiers(
                built,
                "bombardment",
                "Bombardment shifts",
                f"{also} {trench} Friendly fire starts on column {friendly} (9.5).",
            ),
            _table(built.assault, "12.4", "Both sides roll."),
            _modifiers(built, "assault", "Assault shifts", sides),
            _bands(
                built.anti_tank, "11.1", "Two dice, plus strength, less armour. For long range, see 11.3."
            ),
            _modifiers(built, "anti_tank", "Anti-tank modifiers", also),
            _terrain(built),
            _bands(
                built.mines, "16.7", "One die for each point of strength, and one fewer against engineers."
            ),
            _modifiers(built, "air", "Aircraft", search),
        ]

    def conditions(self, game: Game) -> list[str]:
        assert isinstance(game, Battle)
        light, scenario = game.situation.conditions, game.scenario
        lines = [
            f"The first turn is at {light.clock(1)}, and each lasts {light.minutes} minutes.",
            f"The {game.side_name(game.situation.sets_up_first)} side sets up first.",
        ]
        if light.dark:
            dawns = [turn for turn in light.dark if turn + 1 not in light.dark]
            dusks = [turn for turn in light.dark if turn - 1 not in light.dark]
            nights = [
                f"{a} to {b}" if a < b else str(a) for a, b in zip(sorted(dusks), sorted(dawns), strict=True)
            ]
            lines.append(
                f"Night: turns {listed(nights)}, with visibility {counted(light.night_visibility, 'hex')}."
            )
        if light.visibility < max(game.grid.columns, game.grid.rows):
            lines.append(f"Visibility by day is {counted(light.visibility, 'hex')}.")
        if any(river.size == "major" for river in scenario.map.rivers):
            lines.append(f"With engineers, a roll of {light.crossing} or less crosses a major river (5.73).")
        return lines

    def muster(self, game: Game, side: int) -> Muster:
        assert isinstance(game, Battle)
        own = [piece for piece in game.pieces if piece.side == side]
        groups = [
            Detachment(g.name, _terms(g), g.hexes, [p.index for p in own if p.counter.group == number])
            for number, g in enumerate(game.situation.groups)
            if g.side == side
        ]
        remarks, drawn = {}, []
        for piece in own:
            counter = piece.counter
            if piece.kind.leader and len(counter.pool) > 1:
                drawn.append(piece.index)
            elif piece.kind.leader:
                piece.leader = counter.pool[0]
            else:
                morale = f"morale {counter.morale}" + f"/{counter.reduced_morale}" * (piece.kind.steps > 1)
                remarks[piece.index] = morale + ", efficient" * (counter.efficient and piece.kind.afv)
        return Muster(_facts(game, side), groups + _works(game.force(side)), remarks, drawn)
