"""Engineers: clearing the way for an attack, and blowing the bridges in front of the enemy."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.systems.panzer_leader.rules import engineers, movement
from hexside.systems.panzer_leader.rules.pieces import CLEARING, ON_MAP, Piece
from hexside.systems.panzer_leader.tactics.mission import HOLD, TAKE, whereabouts
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand

_DETOUR: Final = 1  # hexes


def site_for(outlook: Outlook, piece: Piece) -> int:
    """Where an engineer, or the carrier with its equipment, is wanted."""
    game = outlook.game
    if piece.kind.carrier:
        engineer = None if piece.equipment == NOBODY else game.pieces[piece.equipment]
        if engineer is None or engineer.status != ON_MAP:
            return NO_HEX
        return engineer.site if engineer.task else site_for(outlook, engineer)
    if not piece.kind.engineer or piece.task:
        return piece.site
    return _bridge_for(outlook, piece)


def _bridge_for(outlook: Outlook, engineer: Piece) -> int:
    game, mission, atlas, weights = outlook.game, outlook.mission, outlook.atlas, outlook.weights
    if game.blitz or mission.briefing.attacking or mission.turns_left < weights.blowing:
        return NO_HEX
    if mission.duty(engineer).task != HOLD or engineer.equipment == NOBODY or engineer.hex == NO_HEX:
        return NO_HEX
    if game.pieces[engineer.equipment].status != ON_MAP:
        return NO_HEX
    taken = [piece.site for piece in game.army(engineer.side)]
    bridges = [
        hex_
        for hex_, share in mission.lanes.items()
        if share >= weights.busy_bridge
        and game.ground.bridge[hex_]
        and not game.in_stream(hex_)
        and hex_ not in taken
    ]
    for hex_ in sorted(bridges, key=lambda hex_: game.grid.distance(engineer.hex, hex_)):
        if (
            mission.turns_to(engineer, (hex_,)) > weights.bridge_march
            or outlook.enemy_distance(hex_) <= weights.near
        ):
            continue
        tanks = [piece for piece in mission.own if piece.kind.overruns]
        if not any(hex_ in atlas.way(p, whereabouts(game, p), mission.duty(p).goal) for p in tanks):
            return hex_
    return NO_HEX


def _in_the_way(outlook: Outlook, engineer: Piece, site: int) -> bool:
    """Whether the obstacle lies between the side's tanks and the engineer's objective."""
    game, mission = outlook.game, outlook.mission
    duty = mission.duty(engineer)
    if duty.task != TAKE or mission.turns_left < outlook.weights.clearing:
        return False
    if any(piece.site == site for piece in game.army(engineer.side)):
        return False

    def far(hex_: int) -> int:
        return min(game.grid.distance(hex_, there) for there in duty.goal)

    behind = any(piece.kind.overruns and far(piece.hex) > far(site) for piece in game.army(engineer.side))
    return behind and far(site) < far(engineer.hex) + _DETOUR * bool(game.ground.roads[site])


def work(outlook: Outlook, actions: list[Action]) -> list[str]:
    """A task to begin, from among the step's actions."""
    for action in actions:
        if action.verb in ("clear", "demolish"):
            engineer = outlook.game.pieces[action.piece]
            if action.verb == "clear" and _in_the_way(outlook, engineer, action.hex):
                return [action.text]
            if action.verb == "demolish" and _bridge_for(outlook, engineer) == engineer.hex:
                return [action.text]
    return []


def at_work(outlook: Outlook, engineer: Piece) -> list[str]:
    """The move of an engineer that has a task."""
    game = outlook.game
    march = game.march or movement.new_march(game, engineer)
    open_ = [h for h in game.grid.neighbours[engineer.hex] if movement.step_refusal(game, march, h) is None]
    if engineer.hex != engineer.site:
        return [f"step {game.place_name(engineer.site)}"] if engineer.site in open_ else []
    if engineer.task == CLEARING or engineers.charge_refusal(game, engineer) is not None or not open_:
        return []
    stand = Stand(outlook, engineer)
    return [f"detonate {game.place_name(stand.best(stand.merits(open_))[1])}"]
