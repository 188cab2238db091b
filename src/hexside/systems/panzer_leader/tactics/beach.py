"""The landing: a plan that gives each unit a beach hex of its own, and coming ashore by it."""

from hexside.engine.decisions import Decision
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import landing, movement
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, Piece
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.stands import Stand


def _beaches(game: Battle, sea: int) -> list[int]:
    return [hex_ for hex_ in game.grid.neighbours[sea] if game.ground.beach[hex_]]


def plan(outlook: Outlook, decision: Decision) -> list[str]:
    """For all who have no berth yet, the tanks choosing first."""
    game, side, weights = outlook.game, outlook.side, outlook.weights
    goal = tuple(sorted(outlook.mission.briefing.lacking))
    claimed: set[tuple[int, int]] = set()
    for piece in landing.invaders(game, side):
        if piece.sea_turn:
            free = [h for h in _beaches(game, piece.sea_hex) if (piece.sea_turn, h) not in claimed]
            claimed.update((piece.sea_turn, hex_) for hex_ in free[:1])
    waiting, orders = game.each(decision.pieces), {}
    for piece in sorted(waiting, key=lambda piece: (not piece.kind.armoured, not piece.kind.assaults)):
        mover = game.pieces[piece.carrier] if piece.aboard else piece
        field = outlook.atlas.field(mover, goal or outlook.mission.duty(piece).goal)
        options = []
        for action in landing.berths(game, piece):
            turn = int(action.last_word)
            for hex_ in _beaches(game, action.hex):
                cost = field[hex_] / 2 / max(1, mover.kind.movement) ** 0.5 + weights.late_wave * turn
                cost += weights.shared_beach * ((turn, hex_) in claimed)
                cost += weights.mined_beach * (hex_ in game.minefields)
                cost += weights.blocked_beach * (hex_ in game.blocks)
                cost += weights.pillbox * sum(game.grid.distance(hex_, fort) <= 2 for fort in game.forts)
                options.append((cost, turn, action.hex, hex_, action.text))
        if options:
            _, turn, sea, hex_, orders[piece.index] = min(options)
            claimed.add((turn, hex_))
            landing.book(game, piece, sea, turn)
    return [orders[piece.index] for piece in waiting if piece.index in orders]


def _free(game: Battle, piece: Piece) -> list[int]:
    return [hex_ for hex_ in _beaches(game, piece.sea_hex) if hex_ not in game.stacks]


def first_ashore(game: Battle, pieces: list[Piece]) -> Piece:
    """Vehicles that will drive on, and then whoever has the least choice of beach."""

    def rank(piece: Piece) -> tuple[bool, bool, int]:
        drives_on = piece.kind.vehicle and not movement.stays_on_the_beach(piece)
        return (
            not _free(game, piece),
            not drives_on,
            len([h for h in _free(game, piece) if h not in game.minefields]),
        )

    return min(pieces, key=rank)


def come_ashore(outlook: Outlook, march: March) -> list[str]:
    """The first step: onto an empty beach hex, and one that the others can spare (PL 18.5)."""
    game = outlook.game
    piece = game.pieces[march.piece]
    hexes = [h for h in movement.first_steps(game, march) if movement.step_refusal(game, march, h) is None]
    if not hexes:
        return []
    others = [p for p in game.pieces if p.status == AT_SEA and not p.aboard and p is not piece]
    stand, crush = Stand(outlook, piece), outlook.weights.crush
    merits = stand.merits(hexes)
    for hex_ in hexes:
        merits[hex_] -= crush * (hex_ in game.stacks)
        merits[hex_] -= total([crush / len(_free(game, p)) ** 2 for p in others if hex_ in _free(game, p)])
    return [f"step {game.place_name(stand.best(merits)[1])}"]
