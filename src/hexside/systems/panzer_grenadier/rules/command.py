"""3.1 to 3.3: who may be activated, and by whom. 6.5: whose morale a leader lifts."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece

NOT_IN_PLAY: Final = Refusal("is not in play", "3.1")
NOT_ARRIVED: Final = Refusal("has not arrived yet", "16.5")
HAS_ACTED: Final = Refusal("has already been activated this turn", "3.13")
HAS_SHOT: Final = Refusal("has used opportunity fire, and cannot be activated this turn", "13.1")
STUCK_ABOARD: Final = Refusal("is demoralized aboard a transport", "14.3")
HELD_BACK: Final = Refusal("cannot be activated now", "3.1")


def unready(game: Battle, piece: Piece) -> Refusal | None:
    """Why the piece cannot be activated at all."""
    if piece.hex == NO_HEX:
        return NOT_IN_PLAY
    if piece.acted:
        return HAS_ACTED
    if piece.hex < 0 and piece.counter.group not in game.arrived:
        return NOT_ARRIVED
    if piece.state == DEMORALIZED and piece.aboard:
        return STUCK_ABOARD
    shot = not piece.kind.leader and piece.direct_shots + piece.anti_tank_shots > 0
    ready = not shot
    for switch in game.hooks.ready:
        ready = switch.ready(game, piece, ready)
    return None if ready else HAS_SHOT if shot else HELD_BACK


def ready_pieces(game: Battle, side: int) -> list[Piece]:
    return [p for p in game.pieces if p.side == side and not p.acted and unready(game, p) is None]


def reach(game: Battle, leader: Piece) -> list[int]:
    """3.12 and 6.5: the places where a leader or tank leader counts."""
    if leader.state == DEMORALIZED:
        return []
    if leader.state != GOOD_ORDER or game.is_assault_hex(leader.hex):
        return [leader.hex]
    return [leader.hex, *game.around(leader.hex)]


def obeys(game: Battle, piece: Piece, leader: Piece) -> bool:
    """Whether `piece` is of a kind that takes this leader's orders."""
    kind = piece.kind
    if leader.kind.kommissar:
        return piece.state == DEMORALIZED and not kind.leader and not kind.afv  # 6.6
    if not leader.kind.leader:
        return kind.armoured_car if leader.kind.armoured_car else kind.afv  # 3.3, 6.85
    if kind.leader:
        chained = game.turn > game.headless_until[leader.side]  # 6.72
        return chained and kind.officer and kind.rank < leader.kind.rank  # 3.2
    return kind.follows_officers


def followers(game: Battle, leader: Piece, opening: int) -> list[Piece]:
    """Those whom an activated piece commands. Tank leaders do so only from the opening place (3.3)."""
    if not leader.kind.leader and not (leader.tank_leader and leader.hex == opening):
        return []
    return [
        piece
        for place in reach(game, leader)
        for piece in game.at(place, leader.side)
        if obeys(game, piece, leader)
    ]


def can_join(game: Battle, activated: list[Piece]) -> list[Piece]:
    """Who may join an activation that `activated[0]` opened: its stack, and whoever is commanded."""
    opener = activated[0]
    found = game.at(opener.hex, opener.side)
    for leader in activated:
        found += followers(game, leader, opener.hex)
    indices = sorted({piece.index for piece in found} - {piece.index for piece in activated})
    return [piece for piece in game.each(indices) if unready(game, piece) is None]


def summonable(game: Battle, activated: list[Piece]) -> list[Piece]:
    """15.1: a headquarters that opens a segment may activate, next, any one leader on the map."""
    opener = activated[0]
    if len(activated) > 1 or not opener.kind.headquarters or opener.hex < 0 or opener.state == DEMORALIZED:
        return []
    leaders = [p for p in game.army(opener.side) if p.kind.leader and p.hex != opener.hex]
    return [leader for leader in leaders if unready(game, leader) is None]


def note_leaders(game: Battle, activated: list[Piece]) -> None:
    """Tell each activated piece whether a leader has activated it, and which officers have."""
    led = led_pieces(game, activated)
    for piece in activated:
        piece.led = piece.index in led
    for leader in activated:
        for piece in followers(game, leader, activated[0].hex) if leader.kind.officer else []:
            if piece in activated:
                piece.led_by = [*piece.led_by, leader.index]


def led_pieces(game: Battle, activated: list[Piece]) -> list[int]:
    """Those who count as activated by a leader, and so may advance under fire and assault (3.11)."""
    led = [piece.index for piece in activated if piece.tank_leader]
    for leader in activated:
        if not leader.kind.kommissar:
            led += [piece.index for piece in followers(game, leader, activated[0].hex)]
    return led


def steadies(game: Battle, leader: Piece, piece: Piece) -> bool:
    """6.5: whether the leader's morale bonus can help the piece."""
    if not leader.kind.officer or not piece.kind.follows_officers or piece.kind.rank >= leader.kind.rank:
        return False
    return piece.hex in reach(game, leader)


def help_from_next_door(game: Battle, piece: Piece) -> int:
    """The best morale bonus that reaches the piece from an adjacent hex."""
    best = 0
    for place in game.around(piece.hex):
        if place in game.stacks:
            for leader in game.at(place, piece.side):
                if leader.leader.morale_bonus > best and steadies(game, leader, piece):
                    if leader.hidden and not piece.hidden:  # 16.6: the bonus would give him away
                        continue
                    best = leader.leader.morale_bonus
    return best
