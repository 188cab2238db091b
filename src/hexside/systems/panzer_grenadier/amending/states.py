"""The states that an umpire can set a piece to."""

import re

from hexside.engine.decisions import Refusal
from hexside.engine.errors import IllegalAction
from hexside.systems.amendments import ALREADY, State, state_named
from hexside.systems.panzer_grenadier.options.step_losses import StepLosses
from hexside.systems.panzer_grenadier.rules import casualties, digging
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    DISRUPTED,
    GOOD_ORDER,
    STATES,
    Piece,
    condition,
)
from hexside.systems.panzer_grenadier.rules.position import leader_values
from hexside.systems.panzer_grenadier.rules.units import LeaderValues

PieceState = State[Battle, Piece]

ONE_STEP = Refusal("has only one step", "1.2")
NEVER_DEMORALIZED = Refusal("cannot be demoralized under these rules; reduce it instead", StepLosses.id)
IN_THE_OPEN = Refusal("is in open ground, where it needs no Spotted marker", "8.2")
NO_TANK = Refusal("is not a tank or assault gun of a side that assigns its tank leaders", "6.8")
NO_LEADER = Refusal("is no leader, so has no such values", "6.1")

_VALUES = re.compile(r"(?:[2-9]|1[0-2])-\d-\d", re.ASCII)


def restore(game: Battle, piece: Piece, steps: int) -> None:
    """Steps that it had lost come off its side's losses."""
    regained = max(0, min(steps, piece.counter.steps) - piece.steps)
    game.lost[piece.side] = max(0, game.lost[piece.side] - regained * piece.kind.loss_weight)
    piece.steps = steps


def _morale(state: int, told: str) -> PieceState:
    def refusal(game: Battle, piece: Piece) -> Refusal | None:
        if state == DEMORALIZED and any(isinstance(switch, StepLosses) for switch in game.rules.switches):
            return NEVER_DEMORALIZED
        return ALREADY if piece.state == state else None

    def apply(game: Battle, piece: Piece) -> None:
        casualties.set_condition(game, piece, condition(piece.steps, state))

    return State(STATES[state], told, refusal, apply)


def _unless(holds: bool) -> Refusal | None:
    return ALREADY if holds else None


def _strength_refusal(piece: Piece, full: bool) -> Refusal | None:
    return ONE_STEP if piece.kind.steps == 1 else _unless(piece.full == full)


def _reduce(game: Battle, piece: Piece) -> None:
    casualties.set_condition(game, piece, condition(piece.steps - 1, piece.state))


def _dig_in(game: Battle, piece: Piece) -> None:
    piece.dug_in, piece.dug_on = True, 0


def _fill_in(game: Battle, piece: Piece) -> None:
    piece.dug_in, piece.dug_on = False, 0


def _spend(game: Battle, piece: Piece) -> None:
    piece.acted = True


def is_fresh(piece: Piece) -> bool:
    return not (piece.acted or piece.moved or piece.ferrying or piece.direct_shots or piece.anti_tank_shots)


def refresh(game: Battle, piece: Piece) -> None:
    piece.acted = piece.moved = piece.ferrying = False
    piece.direct_shots = piece.anti_tank_shots = 0


def _spot(game: Battle, piece: Piece) -> None:
    piece.spotted = not piece.spotted


def _assign(game: Battle, piece: Piece) -> None:
    piece.tank_leader = not piece.tank_leader


OPEN: tuple[PieceState, ...] = (
    _morale(GOOD_ORDER, "is in good order"),
    _morale(DISRUPTED, "is disrupted"),
    _morale(DEMORALIZED, "is demoralized"),
    State("reduced", "is reduced", lambda _, p: _strength_refusal(p, False), _reduce),
    State(
        "full strength",
        "is at full strength",
        lambda _, p: _strength_refusal(p, True),
        lambda game, p: restore(game, p, p.kind.steps),
    ),
    State("dug in", "is dug in", digging.refusal, _dig_in),
    State("not dug in", "is no longer dug in", lambda _, p: _unless(not p.dug_in and not p.dug_on), _fill_in),
    State("acted", "has acted in this turn", lambda _, p: _unless(p.acted), _spend),
    State("not acted", "has not acted in this turn", lambda _, p: _unless(is_fresh(p)), refresh),
    State(
        "spotted",
        "has a Spotted marker",
        lambda game, p: _unless(p.spotted) if game.ground.seen_within[p.hex] else IN_THE_OPEN,
        _spot,
    ),
    State("not spotted", "loses its Spotted marker", lambda _, p: _unless(not p.spotted), _spot),
    # Any change brings a hidden piece out, so this one has nothing more to do.
    State("revealed", "is revealed", lambda _, p: _unless(not p.hidden), lambda _, p: None),
)
# 6.8: only its owner knows whether these would change anything.
SECRET: tuple[PieceState, ...] = (
    State(
        "tank leader",
        "has a tank leader",
        lambda game, p: _unless(p.tank_leader) if game.may_hide_tank_leader(p) else NO_TANK,
        _assign,
    ),
    State(
        "no tank leader",
        "has no tank leader",
        lambda game, p: _unless(not p.tank_leader) if game.may_hide_tank_leader(p) else NO_TANK,
        _assign,
    ),
)


def values_named(text: str) -> LeaderValues:
    if not _VALUES.fullmatch(text):
        raise IllegalAction("a leader's values are a morale of 2 to 12 and two bonuses, as in 9-1-0")
    return leader_values(text)


def named(word: str, own: bool) -> PieceState:
    """`own` is whether the piece belongs to the side that proposes the change."""
    if word[0].isdecimal():
        return _with_values(values_named(word))
    state = state_named(OPEN + SECRET, word)
    if state in SECRET and not own:
        raise IllegalAction("tank leaders are secret, so only a tank's owner can propose that", "6.8")
    return state


def _with_values(values: LeaderValues) -> PieceState:
    def refusal(game: Battle, piece: Piece) -> Refusal | None:
        return _unless(piece.leader.text == values.text) if piece.kind.leader else NO_LEADER

    def apply(game: Battle, piece: Piece) -> None:
        piece.leader = values

    return State(values.text, f"has the values {values.text}", refusal, apply)
