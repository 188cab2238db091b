"""The markers that an umpire can lay and clear."""

from hexside.engine.decisions import Refusal
from hexside.systems.marking import MarkerKind
from hexside.systems.panzer_leader.rules import deployment, losses, spotting, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import DEMOLISHING
from hexside.systems.panzer_leader.rules.units import BLOCK, MINEFIELD

NO_MORE_WRECKS = Refusal(f"cannot join the {losses.MOST_WRECKS} that are there", "PL 12.7")


def _lay_smoke(game: Battle, hex_: int, side: int, _strength: int) -> None:
    game.smoke[hex_] = (side, game.turn)
    spotting.review_markers(game)


def _clear_smoke(game: Battle, hex_: int) -> None:
    del game.smoke[hex_]
    spotting.review_markers(game)


def _overfills(game: Battle, hex_: int) -> Refusal | None:
    outside = game.outside(hex_, 0) + game.outside(hex_, 1)
    return None if all(stacking.has_room(game, piece, hex_, 1) for piece in outside) else stacking.FULL


def _site_refusal(game: Battle, sort: str, hex_: int) -> Refusal | None:
    if not deployment.takes_work(game.ground, sort, hex_) or (sort == MINEFIELD and hex_ in game.pontoons):
        return deployment.NO_SITE
    return deployment.CROWDED if hex_ in game.forts else _overfills(game, hex_) if sort == BLOCK else None


def _stop_work(game: Battle, hex_: int) -> None:
    """What engineers were clearing or building there is no longer as they found it."""
    for piece in game.pieces:
        if piece.site == hex_ and piece.task != DEMOLISHING:
            piece.drop_task()


def _lay_mines(game: Battle, hex_: int, _side: int, _strength: int) -> None:
    game.minefields = [*game.minefields, hex_]


def _clear_mines(game: Battle, hex_: int) -> None:
    game.minefields = [other for other in game.minefields if other != hex_]
    _stop_work(game, hex_)
    for piece in game.at(hex_):
        piece.braved = False


def _lay_block(game: Battle, hex_: int, _side: int, _strength: int) -> None:
    game.blocks = [*game.blocks, hex_]
    _stop_work(game, hex_)


def _clear_block(game: Battle, hex_: int) -> None:
    game.blocks = [other for other in game.blocks if other != hex_]
    _stop_work(game, hex_)


def _wreck_refusal(game: Battle, hex_: int) -> Refusal | None:
    if game.ground.sea[hex_]:
        return deployment.NO_SITE
    return NO_MORE_WRECKS if game.wrecks.get(hex_, 0) >= losses.MOST_WRECKS else _overfills(game, hex_)


def _lay_wreck(game: Battle, hex_: int, _side: int, _strength: int) -> None:
    game.wrecks[hex_] = game.wrecks.get(hex_, 0) + 1


def _clear_wreck(game: Battle, hex_: int) -> None:
    if left := game.wrecks.pop(hex_) - 1:
        game.wrecks[hex_] = left


KINDS: tuple[MarkerKind[Battle], ...] = (
    MarkerKind("smoke", "smoke", lambda g, h: h in g.smoke, lambda _g, _h: None, _lay_smoke, _clear_smoke),
    MarkerKind(
        "minefield",
        "a minefield",
        lambda g, h: h in g.minefields,
        lambda g, h: _site_refusal(g, MINEFIELD, h),
        _lay_mines,
        _clear_mines,
    ),
    MarkerKind(
        "block",
        "a block",
        lambda g, h: h in g.blocks,
        lambda g, h: _site_refusal(g, BLOCK, h),
        _lay_block,
        _clear_block,
    ),
    MarkerKind(
        "wreck",
        "a wreck",
        lambda g, h: g.wrecks.get(h, 0),
        _wreck_refusal,
        _lay_wreck,
        _clear_wreck,
        stacks=True,
    ),
)
