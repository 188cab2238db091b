"""The markers that an umpire can lay and clear."""

from hexside.engine.decisions import Refusal
from hexside.systems.marking import MarkerKind
from hexside.systems.panzer_grenadier.rules.battle import Battle

IN_A_RIVER = Refusal("cannot be laid in a river", "")
NO_OBSTACLE = Refusal("counts only in a town or on a bridge", "16.3")


def _dry(game: Battle, hex_: int) -> Refusal | None:
    return IN_A_RIVER if game.scenario.map.river_size[hex_] else None


def _lay_smoke(game: Battle, hex_: int, _side: int, _strength: int) -> None:
    game.smoke[hex_] = game.turn


def _clear_smoke(game: Battle, hex_: int) -> None:
    del game.smoke[hex_]


def _entrench(game: Battle, hex_: int, side: int, _strength: int) -> None:
    theirs = game.holds(1 - side, hex_) and not game.holds(side, hex_)
    game.entrenchments[hex_] = 1 - side if theirs else side
    for piece in game.at(hex_, 0) + game.at(hex_, 1):  # 16.2: nobody is dug in as well
        piece.dug_in, piece.dug_on = False, 0


def _fill_in(game: Battle, hex_: int) -> None:
    del game.entrenchments[hex_]


def _lay_mines(game: Battle, hex_: int, _side: int, strength: int) -> None:
    game.minefields[hex_] = strength


def _clear_mines(game: Battle, hex_: int) -> None:
    del game.minefields[hex_]
    game.face_down.pop(hex_, None)


def _wreck_refusal(game: Battle, hex_: int) -> Refusal | None:
    return None if game.ground.is_town(hex_) or game.scenario.map.is_bridge(hex_) else NO_OBSTACLE


def _lay_wreck(game: Battle, hex_: int, _side: int, _strength: int) -> None:
    game.wrecks = sorted([*game.wrecks, hex_])


def _clear_wreck(game: Battle, hex_: int) -> None:
    at = game.wrecks.index(hex_)
    game.wrecks = game.wrecks[:at] + game.wrecks[at + 1 :]


KINDS: tuple[MarkerKind[Battle], ...] = (
    MarkerKind("smoke", "smoke", lambda g, h: h in g.smoke, lambda _g, _h: None, _lay_smoke, _clear_smoke),
    MarkerKind(
        "entrenchment", "an entrenchment", lambda g, h: h in g.entrenchments, _dry, _entrench, _fill_in
    ),
    MarkerKind(
        "minefield",
        "a minefield",
        lambda g, h: h in g.minefields,
        _dry,
        _lay_mines,
        _clear_mines,
        strengths=("1", "2", "3"),
    ),
    MarkerKind(
        "wreck",
        "a wreck",
        lambda g, h: g.wrecks.count(h),
        _wreck_refusal,
        _lay_wreck,
        _clear_wreck,
        stacks=True,
    ),
)
