"""Fields of view, lines of sight and the enemy's reach."""

from hexside.board.paths import BARRED
from hexside.engine.events import counted, listed, signed
from hexside.engine.views import FieldOfView, SightLine
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.spotting import revealed, unseen
from hexside.systems.panzer_grenadier.rules.units import MOBILITIES


def ground_name(game: Battle, hex_: int) -> str:
    map_ = game.scenario.map
    parts = [map_.terrain[hex_]]
    parts += (
        [f"{'hill, ' if game.ground.hill[hex_] else ''}level {map_.levels[hex_]}"]
        if map_.levels[hex_]
        else []
    )
    parts += [f"{map_.river_size[hex_]} river"] if map_.river_size[hex_] else []
    parts += ["bridge" if map_.is_bridge(hex_) else "road"] if map_.road_links[hex_] else []
    parts += ["smoke"] if hex_ in game.smoke else []
    return ", ".join(parts)


def _costs(by_mobility: list[int]) -> str:
    return ", ".join(
        f"{mobility} {'barred' if cost == BARRED else points(cost)}"
        for mobility, cost in zip(MOBILITIES[:3], by_mobility, strict=False)
    )


def field_of_view(game: Battle, hex_: int) -> FieldOfView:
    ground, names = game.ground, game.grid.names
    places = [f" ({place.name})" for place in game.scenario.map.places if hex_ in place.hexes]
    costs = _costs([row[hex_] for row in ground.entry])
    costs += f"; along the road: {_costs(ground.road_cost)}" if game.scenario.map.road_links[hex_] else ""
    shifts = [
        f"{fire.replace('_', '-')} {signed(m[0].value)}"
        for fire, m in ground.terrain[hex_].modifiers.items()
        if m
    ]
    text = f"{names[hex_]}{''.join(places[:1])}: {ground_name(game, hex_)}. To enter: {costs}."
    text += f" Attacks on it: {', '.join(shifts)}." if shifts else ""
    text += f" Occupants are spotted within {ground.seen_within[hex_]}." if ground.seen_within[hex_] else ""
    in_sight = [h for h in range(game.grid.size) if h != hex_ and unseen(game, hex_, h, True) is None]
    seen = {h for h in in_sight if unseen(game, hex_, h, False) is None}
    return {
        "ground": text,
        "seen": [names[h] for h in in_sight if h in seen],
        "concealed": [names[h] for h in in_sight if h not in seen],
    }


def sight_line(game: Battle, a: int, b: int) -> SightLine:
    distance, blockers = game.grid.distance(a, b), game.ground.blockers(a, b, game.smoke)
    refusal = unseen(game, a, b, revealed(game, 0, b) or revealed(game, 1, b))
    if blockers:
        text = f"Blocked by {listed([f'{game.place_name(h)} ({ground_name(game, h)})' for h in blockers])}"
        heights = {game.scenario.map.levels[h] for h in (a, b, *blockers)}
        rule = "16.1" if game.ground.sees(a, b) else "8.3" if len(heights) == 1 else "8.4"
    elif refusal is None:
        text, rule = "In sight, and spotted", "8.3"
    else:
        text, rule = f"The line is clear, but a piece in {game.place_name(a)} {refusal.reason}", refusal.rule
    return {
        "clear": not blockers,
        "spotted": refusal is None,
        "range": distance,
        "blockers": [game.place_name(hex_) for hex_ in blockers],
        "text": f"{text}; {counted(distance, 'hex')}.",
        "rule": rule,
    }


def enemy_reach(game: Battle, side: int) -> dict[str, int]:
    """How many enemy units could spot each hex and reach it with direct or anti-tank fire."""
    reach: dict[str, int] = {}
    for enemy in game.army(1 - side):
        values = enemy.values
        radius = max(
            values.direct.range if values.direct else 0,
            values.anti_tank.long_range if values.anti_tank else 0,
        )
        if enemy.can_fire and not game.is_assault_hex(enemy.hex):
            for hex_ in game.grid.within(enemy.hex, radius):
                if hex_ != enemy.hex and unseen(game, enemy.hex, hex_, revealed(game, side, hex_)) is None:
                    reach[game.place_name(hex_)] = reach.get(game.place_name(hex_), 0) + 1
    return reach
