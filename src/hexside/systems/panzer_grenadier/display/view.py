"""The whole position as one side sees it."""

from functools import partial

from hexside.engine.events import listed
from hexside.engine.views import Fact, SideView, SupportView, View
from hexside.systems import showing
from hexside.systems.panzer_grenadier.display.counters import piece_view
from hexside.systems.panzer_grenadier.display.labels import plain, support_names
from hexside.systems.panzer_grenadier.display.markers import markers
from hexside.systems.panzer_grenadier.rules import aircraft, smoke
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.bombardment import ready_increments
from hexside.systems.panzer_grenadier.rules.situation import Group


def game_view(game: Battle, side: int) -> View:
    clock = game.situation.conditions.clock(game.turn)
    pieces = [piece_view(game, piece) for piece in game.pieces]
    sides = [_side(game, number) for number in (0, 1)]
    return showing.game_view(
        game, side, clock, game.night, pieces, sides, markers(game), partial(plain, game)
    )


def _side(game: Battle, number: int) -> SideView:
    side, force = game.scenario.sides[number], game.force(number)
    won = (game.opening or game.segments) and game.first == number
    facts: list[Fact] = [
        {"label": "Initiative", "value": f"{game.initiative(number)}{' (won)' if won else ''}"},
        {"label": "Steps lost", "value": str(game.steps_lost(number))},
    ]
    if force.exits:
        facts.append({"label": "Steps exited", "value": str(game.steps_exited(number))})
    if force.support.smoke:
        facts.append({"label": "Smoke left", "value": str(smoke.left(game, number))})
    if 0 < game.turn <= game.headless_until[number]:
        facts.append(
            {"label": "No chain of command until", "value": f"turn {game.headless_until[number] + 1}"}
        )
    groups = enumerate(game.situation.groups)
    arrivals = [
        arrival(g, game.turn) for n, g in groups if g.side == number and g.turn and n not in game.arrived
    ]
    due = sorted({sortie.turn for sortie in force.support.sorties if sortie.turn > max(1, game.turn)})
    if due:
        arrivals.append(f"Aircraft: {'turns' if due[1:] else 'turn'} {listed([str(turn) for turn in due])}")
    return {
        "id": side.id,
        "name": side.name,
        "colour": side.colour,
        "facts": facts,
        "support": _support(game, number),
        "arrivals": arrivals,
    }


def _support(game: Battle, side: int) -> list[SupportView]:
    force, ready, names = game.force(side), ready_increments(game, side), support_names(game)
    support: list[SupportView] = [
        {"id": i.id, "name": names[i.id], "ready": i in ready} for i in force.artillery
    ]
    for sortie in force.support.sorties:
        if sortie.id in game.aircraft:
            able = aircraft.unready(game, sortie) is None
            support.append({"id": sortie.id, "name": names[sortie.id], "ready": able})
    return support


def arrival(group: Group, turn: int) -> str:
    if group.roll == 1:
        return f"{group.name}: turn {group.turn}"
    needed = max(1, group.roll_needed(max(turn + 1, group.turn)))
    return f"{group.name}: from turn {group.turn}, on a roll of {needed}{' or more' if needed < 6 else ''}"
