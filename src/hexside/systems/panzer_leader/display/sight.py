"""Fields of view, lines of sight and the enemy's reach."""

from hexside.engine.events import counted, listed, signed
from hexside.engine.views import FieldOfView, SightLine
from hexside.systems.panzer_leader.rules import aiming, spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.direct_fire import shot_refusal
from hexside.systems.panzer_leader.rules.ground import CLIFF, GREEN, dearer
from hexside.systems.panzer_leader.rules.units import FOOT, MOBILITIES, TRUCK, VEHICLE, points

_LEVELS = ("", "slope", "hilltop")


def ground_name(game: Battle, hex_: int) -> str:
    ground = game.ground
    water = "gully" if game.blitz else "stream"
    parts = {
        ground.terrain[hex_].name: True,
        _LEVELS[ground.levels[hex_]]: ground.levels[hex_] > 0,
        water if game.in_stream(hex_) else "bridge": ground.stream[hex_],
        "ford": game.blitz and hex_ in ground.map.features.get("ford", []),
        "road": bool(ground.roads[hex_]) and not ground.stream[hex_],
        "smoke": hex_ in game.smoke,
    }
    return ", ".join(part for part, holds in parts.items() if holds)


def _costs(game: Battle, hex_: int) -> str:
    costs = {mobility: game.ground.costs[mobility][hex_] for mobility in (FOOT, VEHICLE, TRUCK)}
    if game.in_stream(hex_) and not game.blitz:
        costs = {mobility: dearer(cost, game.charts.stream[mobility]) for mobility, cost in costs.items()}
    text = ", ".join(f"{MOBILITIES[m]} {'barred' if c == FORBIDDEN else points(c)}" for m, c in costs.items())
    return f"{text}; along the road {points(game.charts.road[VEHICLE])}" if game.ground.roads[hex_] else text


def field_of_view(game: Battle, hex_: int) -> FieldOfView:
    ground, names = game.ground, game.grid.names
    places = [f" ({place.name})" for place in game.scenario.map.places if hex_ in place.hexes]
    text = f"{names[hex_]}{''.join(places[:1])}: {ground_name(game, hex_)}. To enter: {_costs(game, hex_)}."
    effects = {
        f"Attacks on it: {signed(ground.terrain[hex_].die)} on the die.": ground.terrain[hex_].die,
        "Direct fire at it is mostly halved.": ground.levels[hex_],
        "Its units must be spotted.": spotting.concealed(game, hex_),
        "They count as armoured, and defend as one.": ground.town[hex_],
    }
    in_sight = [h for h in range(game.grid.size) if h != hex_ and spotting.sees(game, hex_, h)]
    hidden = {h for h in in_sight if spotting.concealed(game, h) and game.grid.distance(hex_, h) > 1}
    return {
        "ground": " ".join([text, *(effect for effect, holds in effects.items() if holds)]),
        "seen": [names[h] for h in in_sight if h not in hidden],
        "concealed": [names[h] for h in in_sight if h in hidden],
    }


def _obstacle(game: Battle, name: str, hexes: list[int]) -> str:
    where = "/".join(game.place_name(hex_) for hex_ in hexes)
    side = game.ground.side(hexes[0], hexes[-1])
    if name == "low":
        return f"the {'green' if side & GREEN else 'grey'} hexside {where}"
    if name in ("brown", "orange"):
        return f"the {'cliff' if name == 'orange' and side & CLIFF else f'{name} hexside'} {where}"
    return f"the {name} in {where}"


def sight_line(game: Battle, a: int, b: int) -> SightLine:
    distance, refusal = game.grid.distance(a, b), spotting.blindness(game, a, b)
    found = game.ground.sight.blockers(a, b) if refusal is spotting.NO_SIGHT else []
    blockers = [hex_ for _, _, hexes in found for hex_ in hexes if hex_ not in (a, b)]
    shown = any(spotting.spotted(game, unit) for unit in game.at(b))
    spotted = refusal is None and (distance <= 1 or shown or not spotting.concealed(game, b))
    if found:
        text, rule = (
            f"Blocked by {listed([_obstacle(game, n, hexes) for n, _, hexes in found[:3]])}",
            found[0][1],
        )
    elif refusal is not None:
        blockers = [hex_ for hex_ in game.smoke if game.ground.sight.touches(a, b, hex_)]
        text, rule = f"A unit in {game.place_name(a)} {refusal.reason}", refusal.rule
    elif spotted:
        text, rule = "In sight", "PL 8.1"
    else:
        text, rule = f"The line is clear, but a unit in {game.place_name(b)} must be spotted", "PL 9.1"
    return {
        "clear": refusal is None,
        "spotted": spotted,
        "range": distance,
        "blockers": [game.place_name(hex_) for hex_ in dict.fromkeys(blockers)],
        "text": f"{text}; {counted(distance, 'hex')}.",
        "rule": rule,
    }


def enemy_reach(game: Battle, side: int) -> dict[str, int]:
    """How many enemy units could fire directly at a unit in each hex."""
    reach: dict[str, int] = {}
    for enemy in [unit for unit in game.army(1 - side) if aiming.unfit(game, unit) is None]:
        for hex_ in game.grid.within(enemy.hex, enemy.kind.reach):
            exposed = not spotting.concealed(game, hex_) or spotting.neighbours(game, enemy.side, hex_)
            if hex_ != enemy.hex and exposed and shot_refusal(game, enemy, hex_) is None:
                reach[game.place_name(hex_)] = reach.get(game.place_name(hex_), 0) + 1
    return reach
