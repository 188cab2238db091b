"""How attacks and their effects read in the log and in previews."""

from hexside.engine.dice import Roll
from hexside.engine.events import Modifier, listed, net, signed
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, ASSAULT, BOMBARDMENT, MINES, Rating
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.charts import NO_CHECK, Result
from hexside.systems.panzer_grenadier.rules.pieces import STATES, Piece, state_of, steps_of


def names(game: Battle, pieces: list[Piece]) -> str:
    """ "German INF 1 and LT 2"."""
    return f"{game.side_name(pieces[0].side)} {listed([piece.name for piece in pieces])}"


def verb(pieces: list[Piece], plural: str) -> str:
    return plural if len(pieces) > 1 else f"{plural}s"


def they(game: Battle, pieces: list[Piece], plural: str) -> str:
    return f"{names(game, pieces)} {verb(pieces, plural)}"


def fate(piece: Piece, after: int) -> str:
    """What has become of a piece that is now in the condition `after`."""
    if steps_of(after) == 0:
        return "eliminated"
    changes = ["reduced"] if steps_of(after) < piece.steps else []
    changes += [STATES[state_of(after)]] if state_of(after) != piece.state else []
    return " and ".join(changes) or "unharmed"


def result_name(result: Result) -> str:
    if result.label == "-":
        return "no effect"
    if result.label.isdigit():
        return f"{result.label} step{'s' if result.losses > 1 else ''}"
    return result.label


def headline(game: Battle, rating: Rating) -> str:
    attack = rating.attack
    where = game.place_name(attack.hex)
    if attack.stray:
        return f"Stray shells fall on the {game.side_name(attack.victim)} pieces in {where}"
    if attack.kind == BOMBARDMENT and attack.victim == attack.side:
        return f"The same shells fall on the {game.side_name(attack.side)} pieces in {where}"
    if attack.increments:
        return f"{game.side_name(attack.side)} off-board artillery bombards {where}"
    aimed_at = (
        f"{listed([p.name for p in game.each(attack.targets)])} in {where}" if attack.targets else where
    )
    if attack.aircraft is not None:
        return f"The {game.side_name(attack.side)} {attack.aircraft.name.lower()} attacks {aimed_at}"
    if attack.kind == MINES:
        return f"Mines attack {game.side_name(attack.victim)} {aimed_at}"
    firers = sorted(game.each(rating.firers), key=lambda piece: piece.kind.leader)
    who = names(game, firers)
    if attack.kind == ASSAULT:
        if attack.free_shot:
            return f"{who} {verb(firers, 'take')} a free shot at those leaving {where}"
        if not attack.defending:
            return f"{who} {verb(firers, 'charge' if attack.charge else 'assault')} {where}"
        return f"{who} {verb(firers, 'defend')} {where}{' at the same time' if rating.simultaneous else ''}"
    if attack.kind == BOMBARDMENT:
        return f"{who} {verb(firers, 'bombard')} {where}"
    fire = verb(firers, "fire") + (" again" if attack.round > 1 else "")
    return f"{'Opportunity fire: ' if attack.opportunity else ''}{who} {fire} at {aimed_at}"


def all_modifiers(game: Battle, rating: Rating) -> list[Modifier]:
    """The modifiers of the whole hex, then those that only some pieces have, each with their names."""
    struck = [p for p in rating.attack.struck(game) if not p.aboard]
    holders: dict[Modifier, list[str]] = {}
    for piece in struck:
        for modifier in rating.own.get(piece.index, []):
            holders.setdefault(modifier, []).append(piece.name)
    return rating.modifiers + [
        m if len(who) == len(struck) else Modifier(f"{m.label} ({listed(who)})", m.value, m.rule)
        for m, who in holders.items()
    ]


def by_column(game: Battle, rating: Rating) -> dict[int, list[Piece]]:
    groups: dict[int, list[Piece]] = {}
    for piece in rating.attack.struck(game):
        if not piece.aboard:
            groups.setdefault(rating.column(piece.index), []).append(piece)
    return groups


def calculation(game: Battle, rating: Rating) -> list[str]:
    """How the strength and the column come about."""
    terms = " + ".join(
        [
            f"{label} {strength}" if label[-1] == ")" else f"{label}: {strength}"
            for label, strength in rating.terms
        ]
    )
    if rating.attack.kind == MINES:
        return []
    if rating.attack.kind == ANTI_TANK:
        return [f"{terms}, with modifiers {signed(rating.strength + net(rating.modifiers))} to the roll."]
    table = rating.table
    start = table.heading(table.column(rating.strength))
    lines = [f"Strength {rating.strength} ({terms or 'no direct fire'}): column {start}."]
    groups = by_column(game, rating)
    for column, pieces in groups.items():
        shift, uncapped = rating.shift(pieces[0].index), rating.uncapped_shift(pieces[0].index)
        capped = f", capped from {signed(uncapped)} (10.3)" if shift != uncapped else ""
        whose = f" for {listed([p.name for p in pieces])}" if len(groups) > 1 else ""
        if uncapped or whose:
            lines.append(f"Net shift {signed(shift)}{capped}{whose}: column {table.heading(column)}.")
    return lines


def tell_attack(game: Battle, rating: Rating, blow: Blow, rolls: list[Roll]) -> None:
    attack, table = rating.attack, rating.table
    roll = sum(rolls[0].faces[: table.dice])
    total = roll + blow.aim.roll_modifier
    groups = by_column(game, rating)
    columns = sorted(groups, reverse=True)
    results = [table.read(column, total) for column in columns]
    data = {
        "attack": attack.kind,
        "pieces": [p.id for p in game.each(rating.firers)],
        "sources": sorted({game.place_name(p.hex) for p in attack.units(game) if not attack.stray}),
        "hex": game.place_name(attack.hex),
        "result": result_name(results[0]),
        "strength": rating.strength,
        "total": total,
        "opportunity": attack.opportunity,
    }
    if attack.kind == ANTI_TANK:
        outcome = f"roll {roll}, modified to {total}: {result_name(results[0])}"
    elif attack.kind == MINES:
        outcome = f"roll {roll}: {result_name(results[0])}"
    else:
        data["column"] = table.strengths[columns[0]]
        data["columns"] = {p.id: table.strengths[column] for column in columns for p in groups[column]}
        read = [
            result_name(result)
            + (f" on {listed([p.name for p in groups[column]])}" if len(groups) > 1 else "")
            for column, result in zip(columns, results, strict=True)
        ]
        outcome = f"column {'/'.join([table.heading(c) for c in columns])}, roll {roll}: {'; '.join(read)}"
    targets = [blow.aim.targets[blow.aim.pieces.index(p.index)] for group in groups.values() for p in group]
    only_checks = not any(r.losses for r in results) and any(r.check != NO_CHECK for r in results)
    if only_checks and all(target.closed_top or target.open_top for target in targets):
        outcome += ", which armour ignores"  # 7.6
    text = f"{headline(game, rating)}; {outcome}."
    modifiers = all_modifiers(game, rating)
    game.tell("attack", attack.side, text, rating.rule, data, rolls, modifiers, calculation(game, rating))
