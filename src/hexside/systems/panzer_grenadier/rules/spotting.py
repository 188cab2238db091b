"""8.0: who can see whom."""

from collections.abc import Iterator
from typing import Final

from hexside.board.districts import Spread
from hexside.engine.decisions import Refusal
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece

BEYOND_SIGHT: Final = Refusal("cannot see that far", "8.1")
TOO_DARK: Final = Refusal("cannot see that far at night", "5.5")
CONCEALED: Final = Refusal("is too far away to spot a target in that terrain until it fires", "8.2")
NO_LINE_OF_SIGHT: Final = Refusal("has no line of sight to the hex", "8.3")
SMOKE: Final = Refusal("cannot see through the smoke", "16.1")


def revealed(game: Battle, side: int, hex_: int) -> bool:
    """8.2: one of the side's pieces there has a Spotted marker."""
    if hex_ in game.stacks:
        for piece in game.at(hex_, side):
            if piece.spotted:
                return True
    return False


def unseen(game: Battle, spotter: int, target: int, is_revealed: bool) -> Refusal | None:
    """Why a piece in hex `spotter` does not spot one in hex `target`."""
    ground = game.ground
    distance = game.grid.distance(spotter, target)
    if distance > game.visibility:
        return TOO_DARK if game.night else BEYOND_SIGHT
    if distance > ground.spotting_range(spotter, target, is_revealed):
        if distance > ground.spotting_range(spotter, target, True):
            return BEYOND_SIGHT
        return CONCEALED if ground.sees(spotter, target) else NO_LINE_OF_SIGHT
    if not ground.sees(spotter, target):
        return NO_LINE_OF_SIGHT
    return SMOKE if game.smoke and _smoke_between(game, spotter, target, distance) else None


def farthest_sight(game: Battle, spotter: int) -> int:
    """Nothing is spotted from the hex at a greater distance."""
    return min(game.visibility, game.ground.horizon(spotter))


def _smoke_between(game: Battle, a: int, b: int, distance: int) -> bool:
    grid = game.grid
    for hex_ in game.smoke:
        if hex_ not in (a, b) and grid.distance(a, hex_) + grid.distance(hex_, b) == distance:
            return bool(game.ground.blockers(a, b, game.smoke))
    return False


def fails_to_spot(game: Battle, spotter: Piece, hex_: int) -> Refusal | None:
    matters = game.ground.seen_within[hex_] > 0  # the marker, that is
    return unseen(game, spotter.hex, hex_, matters and revealed(game, 1 - spotter.side, hex_))


def spotted_hexes(game: Battle, spotters: list[Piece], enemies: list[Piece]) -> Iterator[int]:
    """The enemies' hexes that any of them spots, each once. Mostly the first is all that is wanted."""
    districts = game.ground.districts
    spread: Spread[Piece] = Spread(districts)
    for enemy in enemies if spotters else []:
        spread.add(enemy, enemy.hex)
    found: set[int] = set()
    for spotter in spotters:
        for district in districts.round(spotter.hex, farthest_sight(game, spotter.hex)):
            for enemy in spread.pieces[district]:
                if enemy.hex not in found and fails_to_spot(game, spotter, enemy.hex) is None:
                    found.add(enemy.hex)
                    yield enemy.hex


def give_away(game: Battle, firer: Piece) -> None:
    """8.2: firing from limiting terrain earns a Spotted marker. It also ends unfinished digging (16.2)."""
    firer.dug_on = 0
    if game.ground.seen_within[firer.hex]:
        firer.spotted = True


def keeps_marker(game: Battle, mover: Piece, hex_: int) -> bool:
    """8.2: the marker goes when its unit moves to where, but for the marker, no enemy spots it."""
    return mover.spotted and any(
        unseen(game, e.hex, hex_, False) is None for e in game.exposed(1 - mover.side)
    )
