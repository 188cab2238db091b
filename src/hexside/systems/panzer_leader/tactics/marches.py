"""Choosing one unit's move, from any point in it."""

from hexside.board.grid import NO_HEX
from hexside.board.paths import Paths
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import movement, moving, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, Piece
from hexside.systems.panzer_leader.tactics.mission import LEAVE, Duty
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


class Move:
    """`actions` follow the one that starts the move, and are none for a unit that stays."""

    def __init__(self, value: float, hex_: int, actions: list[str]) -> None:
        self.value = value
        self.hex = hex_
        self.actions = actions


def steps(game: Battle, way: list[int]) -> list[str]:
    return [f"step {game.place_name(hex_)}" for hex_ in way]


def ends(game: Battle, march: March, paths: Paths) -> list[int]:
    """Where the move may end."""
    piece = game.pieces[march.piece]
    return [
        hex_
        for hex_ in paths.cost
        if (hex_ not in game.stacks and hex_ not in game.wrecks)
        or (hex_ == march.hex and not march.trail)
        or movement.may_rest(game, piece, hex_)
    ]


def merits_of(stand: Stand, march: March, paths: Paths) -> dict[int, float]:
    """Of each hex where the move may end, with the objectives that are taken on the way."""
    game, outlook = stand.game, stand.outlook
    merits = stand.merits(ends(game, march, paths))
    prizes = {hex_: outlook.prize(hex_) for hex_ in outlook.mission.briefing.lacking if hex_ in paths.cost}
    takes = any(prizes.values()) and game.counts(stand.piece)
    for hex_ in merits:
        merits[hex_] -= outlook.weights.stirring * paths.cost[hex_]
        if takes:
            merits[hex_] += total([prizes.get(there, 0.0) for there in paths.to(hex_)])
    if march.hex in merits:
        merits[march.hex] += outlook.weights.inertia + outlook.weights.under_orders * game.under_orders(
            stand.piece
        )
    return merits


def go_to(game: Battle, paths: Paths, piece: Piece, hex_: int) -> list[str]:
    """The actions that take it there, and into any fortification."""
    actions = steps(game, paths.to(hex_))
    welcome = piece.kind.attack or not stacking.has_room(game, piece, hex_)
    if welcome and stacking.can_shelter(game, piece, hex_) and (actions or not piece.inside):
        return [*actions, "enter"]
    return actions


def choose(outlook: Outlook, march: March, duty: Duty | None = None) -> Move:
    game = outlook.game
    piece = game.pieces[march.piece]
    stand, paths = Stand(outlook, piece, duty), movement.reach(game, march)
    if stand.duty.task == LEAVE and (leaving := _leave(game, march, paths)):
        return leaving
    value, hex_ = stand.best(merits_of(stand, march, paths), stand.gauntlet(march, paths))
    if hex_ == NO_HEX:
        return Move(0.0, march.hex, [])
    move = Move(value, hex_, go_to(game, paths, piece, hex_))
    if march.fresh and march.pace is None and march.allowance and piece.status != AT_SEA:
        for pace in moving.paces(game, piece):
            if pace.allowance:
                hurried = march.copy()
                moving.set_pace(hurried, pace)
                paths = movement.reach(game, hurried)
                far = {h for h in paths.cost if outlook.enemy_distance(h) > 2 and len(paths.to(h)) > 1}
                merits = {h: merit for h, merit in merits_of(stand, hurried, paths).items() if h in far}
                value, hex_ = stand.best(merits, stand.gauntlet(hurried, paths))
                if value - outlook.weights.pace > move.value:
                    move = Move(
                        value - outlook.weights.pace,
                        hex_,
                        [f"by {pace.id}", *go_to(game, paths, piece, hex_)],
                    )
    return move


def _leave(game: Battle, march: March, paths: Paths) -> Move | None:
    for hex_ in sorted(
        set(game.force(game.acting).exits) & set(paths.cost), key=lambda h: (paths.cost[h], h)
    ):
        there, way = march.copy(), paths.to(hex_)
        there.hex, there.spent = hex_, march.spent + paths.cost[hex_]
        there.trail = march.trail + [(each, 0) for each in way]
        if movement.exit_refusal(game, there) is None:
            return Move(1.0, hex_, [*steps(game, way), "exit"])
    return None


def marching_order(outlook: Outlook, pieces: list[Piece]) -> list[Piece]:
    """Those in front first, so that the roads are clear, and empty transport last."""

    def rank(piece: Piece) -> tuple[bool, float]:
        idle = not piece.kind.attack and piece.cargo < 0
        return idle, outlook.mission.turns_to(piece, outlook.mission.duty(piece).goal)

    return sorted(pieces, key=rank)
