"""Indirect fire: plotting it on what will stay put, and holding it back from friends."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import barrage, movement, plotting, spotting
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.direct_fire import DIRECT_FIRE
from hexside.systems.panzer_leader.rules.pieces import Piece, Plot
from hexside.systems.panzer_leader.rules.strength import defenders
from hexside.systems.panzer_leader.rules.units import FORT, Gun
from hexside.systems.panzer_leader.tactics import marches, volleys
from hexside.systems.panzer_leader.tactics.harm import is_artillery
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


def _stays(outlook: Outlook, piece: Piece) -> float:
    """The chance that it is still there after its next move."""
    game, weights = outlook.game, outlook.weights
    if piece.dispersed or piece.kind.sort == FORT or not piece.kind.movement:
        return weights.pinned
    engaged = any(game.occupies(outlook.side, hex_) for hex_ in game.grid.neighbours[piece.hex])
    if engaged or piece.hex in outlook.mission.briefing.worth or game.ground.cover[piece.hex]:
        return weights.parked if piece.kind.vehicle else weights.dug_in
    return weights.passing


def _effect(outlook: Outlook, plots: list[Plot], hex_: int, turns: int) -> float:
    """What the fire would gain, less the harm to friends. Its target has `turns` in which to move."""
    game, harm, gain = outlook.game, outlook.harm, 0.0
    for attack in barrage.shell_attacks(game, plots, hex_) if plots else []:
        hit = defenders(game, attack)
        followed = volleys.can_follow_up(outlook, attack, turns)
        dispersal = harm.weights.softened if followed else harm.weights.dispersal
        stakes = harm.stakes(game, attack, dispersal)
        if turns and hit:
            whole = stakes[0] * _stays(outlook, hit[0]) ** turns
            stakes = (whole, whole * dispersal, whole * dispersal)
        friendly = bool(hit) and hit[0].side == outlook.side
        gain += harm.exactly(game, attack, stakes) * (-harm.weights.friendly_fire if friendly else 1)
    return gain * (harm.weights.on_objective if hex_ in outlook.mission.briefing.worth else 1)


def _survives(outlook: Outlook, hex_: int) -> float:
    """The share of the enemy there that will outlast the shells of this segment."""
    game = outlook.game
    plots = [plot for plot in barrage.due(game) if plot.hex == hex_] if game.turn else []
    attacks = barrage.shell_attacks(game, plots, hex_) if plots else []
    if not attacks or barrage.Barrage(plots).scatters(game):
        return 1.0
    return 1 - total([outlook.harm.exactly(game, each, (1.0, 0.0, 0.0)) for each in attacks]) / len(attacks)


def aim(outlook: Outlook, gun: Gun, due: int, hexes: list[int]) -> tuple[float, int]:
    """The best of the hexes for one more gun, and what that gains."""
    game, best = outlook.game, (0.0, NO_HEX)
    for hex_ in hexes:
        if hex_ in game.stacks:
            others = [p for p in game.plots if p.hex == hex_ and p.due == due]
            plot = Plot(outlook.side, gun, hex_, NOBODY, due, None)
            gain = _effect(outlook, [*others, plot], hex_, due - game.turn) - _effect(
                outlook, others, hex_, due - game.turn
            )
            gain *= _survives(outlook, hex_)
        elif hex_ in game.forts:
            gain = (
                outlook.weights.softened / game.pieces[game.forts[hex_]].kind.defence
                if not game.turn
                else 0.0
            )
        else:  # the enemy may walk into it
            gain = min(outlook.weights.interdiction, outlook.mission.lanes.get(hex_, 0.0)) * (
                gun.attack >= 20
            )
        best = max(best, (gain, hex_))
    return best


def _expected(outlook: Outlook) -> list[int]:
    """The hexes of the enemy's approaches that he could be in next turn."""
    mission = outlook.mission
    if mission.briefing.attacking:
        return []
    lanes = [hex_ for hex_ in mission.lanes if 1 <= outlook.enemy_distance(hex_) <= 2]
    return sorted(lanes, key=lambda hex_: -mission.lanes[hex_])[:4]


def plot(outlook: Outlook, actions: list[Action], passed: set[int]) -> list[str]:
    """The next order to write. `passed` gathers the guns that are to have none."""
    game, side = outlook.game, outlook.side
    if not game.turn:
        return _bombardment(outlook, actions)
    offered = {action.last_word for action in actions if action.verb == "plot"}
    hexes, watch = outlook.prospects.hexes + _expected(outlook), plotting.Watch(game, side)
    for gun in sorted(plotting.guns(game), key=lambda gun: -gun.attack):
        if gun.word not in offered or gun.piece in passed:
            continue
        seen = [hex_ for hex_ in hexes if plotting.hex_refusal(game, gun, watch, hex_) is None]
        if gun.piece == NOBODY:  # what it can see, it had better fire at directly
            seen = [h for h in seen if game.hooks.by_id[gun.rule].bars_battery(game, h) is not None]
        gain, hex_ = aim(outlook, gun, plotting.due_turn(game, gun), seen)
        if gain > _otherwise(outlook, gun):
            return [f"plot {gun.word}", f"aim {game.place_name(hex_)}"]
        passed.add(gun.piece)
    return []


def _otherwise(outlook: Outlook, gun: Gun) -> float:
    """What the gun could do next turn if it had no orders."""
    if gun.piece == NOBODY:
        return outlook.weights.dispersal
    piece = outlook.game.pieces[gun.piece]
    direct = outlook.prospects.fire_from(piece, piece.hex)
    if is_artillery(piece.kind) and outlook.enemy_distance(piece.hex) <= outlook.weights.self_defence:
        return 1.0  # it will need to defend itself
    if piece.kind.movement and movement.mover_refusal(outlook.game, piece) is None:
        move = marches.choose(outlook, movement.new_march(outlook.game, piece))
        direct = max(direct, move.value - Stand(outlook, piece).value(piece.hex) - outlook.weights.inertia)
    return max(direct, outlook.weights.least_gain)


def _bombardment(outlook: Outlook, actions: list[Action]) -> list[str]:
    """Before play only the works are known. Those in cover cannot be fired at directly."""
    game = outlook.game
    forts = [h for h, i in sorted(game.forts.items()) if game.pieces[i].side != outlook.side]
    forts = [hex_ for hex_ in forts if spotting.concealed(game, hex_)]
    if not forts:
        return []
    weakest = min(forts, key=lambda hex_: game.pieces[game.forts[hex_]].kind.defence)
    return [actions[0].text, f"aim {game.place_name(weakest)}"]


def _direct_instead(outlook: Outlook, game: Battle, hex_: int) -> float:
    """PL 11.7: shells on a hex keep direct fire off it."""
    way, side, busy = (
        DIRECT_FIRE,
        outlook.side,
        [plot.gun.piece for plot in game.plots if plot.due <= game.turn],
    )
    attacks = [way.declared(side, hex_, group) for group in way.groups(game, side, hex_)]
    chances = volleys.openings(game, way, [a for a in attacks if way.target_refusal(game, a) is None])
    chances = [(attack, [gun for gun in guns if gun.piece not in busy]) for attack, guns in chances]
    volley = volleys.best_volley(outlook, way, chances, lambda gun: outlook.weights.burst)
    return volley.gain - volley.price if volley else 0.0


def deliver(outlook: Outlook, actions: list[Action]) -> list[str]:
    """Fire the next of the orders that are due. Ending the step withholds the rest."""
    game = outlook.game
    for switch in game.hooks.all:
        for proposal in switch.proposals(game, outlook.side):
            if proposal.worth > outlook.weights.least_gain:
                return switch.spell(game, proposal.order.split())
    for action in actions:
        if action.verb == "barrage":
            plots = [plot for plot in barrage.due(game) if plot.hex == action.hex]
            gain = _effect(outlook, plots, action.hex, 0)
            if barrage.Barrage(plots).scatters(game):
                near = [_effect(outlook, plots, hex_, 0) for hex_ in game.grid.neighbours[action.hex]]
                gain = gain / 3 + total(near) / 12
            if gain > 0 and gain >= _direct_instead(outlook, game, action.hex):
                return [action.text]
    return []
