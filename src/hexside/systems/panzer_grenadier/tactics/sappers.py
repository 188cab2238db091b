"""Opening the way: engineers who lift mines, and tanks that push a wreck off a bridge."""

from hexside.board.paths import BARRED
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import mines, wrecks
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.tactics.marches import Errand
from hexside.systems.panzer_grenadier.tactics.obstacles import closed_bridges
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook


def opening(game: Battle, outlook: Outlook, piece: Piece) -> Errand | None:
    mission, weights = outlook.mission, outlook.weights
    if mission.turns_left == 1:
        return None
    if mines.lifting_refusal(game, piece) is None:
        followers = [p for p in mission.held_up_by(piece.hex) if p.index != piece.index][: weights.lane_users]
        if followers:
            a_hex = total([mission.pull(p) * outlook.harm.worth(p) for p in followers])
            return Errand(piece, a_hex * weights.mine_point * weights.lane, ["lift"])
    for hex_ in closed_bridges(game):
        if wrecks.refusal(game, piece, hex_) is None:
            stuck = [p for p in mission.held_up_by(hex_) if p.kind.vehicle]
            if any(game.ground.entry[p.kind.mobility][hex_] == BARRED for p in stuck):
                return Errand(piece, weights.sure_shot, [f"clear {game.place_name(hex_)}"])
    return None
