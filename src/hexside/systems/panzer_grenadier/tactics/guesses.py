"""Guessing the enemy's secrets, to make a whole game out of one side's picture."""

from random import Random

from hexside.board.grid import NO_HEX
from hexside.engine.events import net
from hexside.systems.panzer_grenadier.rules import deployment, digging, hiding
from hexside.systems.panzer_grenadier.rules.battle import UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

_LOOKS = 4  # it takes the best cover among so many hexes


def fill_in(game: Battle, enemy: int, random: Random) -> None:
    _lay_mines(game, enemy, random)
    _name_tank_leaders(game, enemy, random)
    lurkers = [p for p in game.each(game.hiders) if p.side == enemy and p.hex == NO_HEX and p.steps]
    for piece in sorted(lurkers, key=lambda piece: piece.kind.leader):
        _hide(game, piece, random)


def _lay_mines(game: Battle, enemy: int, random: Random) -> None:
    """Each that is face down gets one of the scenario's strengths that has not been seen."""
    unseen = list(game.force(enemy).works.mines)
    hexes = sorted([hex_ for hex_, strength in game.minefields.items() if strength == UNKNOWN])
    for hex_, strength in game.minefields.items():
        if hex_ not in game.face_down and strength in unseen and len(unseen) > len(hexes):
            unseen.remove(strength)
    random.shuffle(unseen)
    for hex_ in hexes:
        game.minefields[hex_] = unseen.pop() if unseen else 1


def _name_tank_leaders(game: Battle, enemy: int, random: Random) -> None:
    """6.8. Some may be among the tanks that are lost."""
    tanks = [p for p in game.each(game.situation.of_side[enemy]) if game.may_hide_tank_leader(p)]
    for tank in random.sample(tanks, min(len(tanks), max(0, game.force(enemy).tank_leaders))):
        tank.tank_leader = True


def _hide(game: Battle, piece: Piece, random: Random) -> None:
    """16.6: in its zone, where it would not have been found. A leader joins his men."""
    group = game.situation.groups[piece.counter.group]
    searchers = sorted({each.hex for each in game.army(1 - piece.side)})
    free = [h for h in deployment.zone(game, piece) if deployment.place_refusal(game, piece, h) is None]
    unfound = [h for h in free if not any(hiding.finds(game, searcher, h) for searcher in searchers)]
    manned = [hex_ for hex_ in unfound if piece.kind.leader and game.at(hex_, piece.side)]
    hexes = manned or unfound or free or group.hexes
    looked_at = random.sample(hexes, min(len(hexes), _LOOKS))
    game.put(piece, max(looked_at, key=lambda hex_: _shelter(game, hex_)))
    piece.dug_in = group.dug_in and digging.refusal(game, piece) is None


def _shelter(game: Battle, hex_: int) -> int:
    return 2 * int(hex_ in game.entrenchments) - net(game.ground.terrain[hex_].modifiers["direct"])
