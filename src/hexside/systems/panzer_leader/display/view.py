"""The whole position as one side sees it."""

from hexside.engine.decisions import NOBODY
from hexside.engine.events import listed
from hexside.engine.views import Fact, SideView, View
from hexside.systems import showing
from hexside.systems.panzer_leader.display import strip
from hexside.systems.panzer_leader.display.counters import piece_view
from hexside.systems.panzer_leader.display.markers import markers
from hexside.systems.panzer_leader.display.support import support_views
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.situation import Group


def game_view(game: Battle, side: int) -> View:
    pieces = [piece_view(game, piece) for piece in game.pieces]
    sides = [_side(game, number) for number in (0, 1)]
    view = showing.game_view(game, side, game.situation.clock(game.turn), False, pieces, sides, markers(game))
    if side != NOBODY:
        sides[side]["support"] = support_views(game, side)
    return {**view, "phases": strip.phases(game), "cues": strip.cues(game)}


def _side(game: Battle, number: int) -> SideView:
    side = game.scenario.sides[number]
    facts: list[Fact] = [{"label": "Units lost", "value": str(game.steps_lost(number))}]
    if game.force(number).exits:
        facts.append({"label": "Units exited", "value": str(game.steps_exited(number))})
    due = [g for g in game.situation.groups if g.side == number and max(g.turn, g.until) >= max(1, game.turn)]
    return {
        "id": side.id,
        "name": side.name,
        "colour": side.colour,
        "facts": facts,
        "support": [],
        "arrivals": _arrivals(due),
    }


def _arrivals(groups: list[Group]) -> list[str]:
    """A line for each name, and one for all that land."""
    turns: dict[str, set[int]] = {}
    for group in groups:
        span = range(group.turn, max(group.turn, group.until) + 1)
        turns.setdefault("By sea" if group.lands else group.name, set()).update(span)
    return [f"{name}: {_turns(sorted(due))}" for name, due in turns.items()]


def _turns(due: list[int]) -> str:
    if len(due) > 2 and due[-1] - due[0] < len(due):
        return f"turns {due[0]} to {due[-1]}"
    return f"turn{'s' * (len(due) > 1)} {listed([str(turn) for turn in due])}"


def arrival(group: Group) -> str:
    turns = f"turns {group.turn} to {group.until}" if group.until > group.turn else f"turn {group.turn}"
    return f"{group.name}: {'by sea, ' * group.lands}{turns}"
