"""PL 5: one unit's move, step by step."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.rules import (
    engineers,
    landing,
    losses,
    movement,
    overrun,
    spotting,
    stacking,
    transport,
)
from hexside.systems.panzer_leader.rules.battle import Battle, piece_action
from hexside.systems.panzer_leader.rules.checks import StepCheck
from hexside.systems.panzer_leader.rules.march import March, Pace
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, DEMOLISHING, EXITED, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.sight import SLOPE
from hexside.systems.panzer_leader.rules.units import NOTHING, points

STOP: Final = Action("stop")
EXIT: Final = Action("exit")
UNLOAD: Final = Action("unload")
GO_IN: Final = Action("enter")
GO_OUT: Final = Action("leave")
WADES_ON: Final = 3  # PL 6.3
_NO_OVERRUN: Final = 10_000

NO_FORT: Final = Refusal("finds no fortification there that it could go into", "PL 15.3")
NOT_INSIDE: Final = Refusal("is not inside a fortification", "PL 15.3")


def under_way(game: Battle) -> March:
    assert game.march is not None
    return game.march


def start(game: Battle, piece: Piece) -> Move:
    game.march = movement.new_march(game, piece)
    return Move()


def set_pace(march: March, pace: Pace) -> None:
    march.pace = pace
    if pace.allowance:
        march.allowance, march.modifiers = pace.allowance * 2, []


def paces(game: Battle, piece: Piece) -> list[Pace]:
    offered = [switch.pace(game, piece) for switch in game.hooks.pace]
    return [pace for pace in offered if isinstance(pace, Pace)]


def fort_refusal(game: Battle, march: March, going_in: bool) -> Refusal | None:
    piece = game.pieces[march.piece]
    if piece.fired and not march.allowance:
        return movement.HAS_FIRED
    if not going_in:
        return (
            NOT_INSIDE
            if not piece.inside
            else None
            if stacking.has_room(game, piece, piece.hex)
            else stacking.FULL
        )
    if (
        march.off_map
        or piece.inside
        or piece.hex not in game.forts
        or game.occupies(1 - piece.side, piece.hex)
    ):
        return NO_FORT
    return None if stacking.has_room_inside(game, piece, piece.hex) else stacking.FORT_FULL


def shelter(game: Battle, piece: Piece, inside: bool) -> None:
    for unit in losses.with_load(game, piece):
        unit.inside = inside
    if inside:
        game.pieces[game.forts[piece.hex]].side = piece.side  # PL 15.3d


def may_stop(game: Battle, march: March) -> bool:
    piece = game.pieces[march.piece]
    untouched = not march.trail and not march.transported
    return not march.off_map and (untouched or not game.blitz or stacking.has_room(game, piece, march.hex))


def options(game: Battle, march: March) -> list[Action]:
    piece = game.pieces[march.piece]
    steps = [h for h in movement.first_steps(game, march) if movement.step_refusal(game, march, h) is None]
    actions = [game.hex_action("step", hex_) for hex_ in steps]
    if piece.cargo != NOBODY:
        actions += [UNLOAD] if transport.unload_refusal(game, march, march.hex) is None else []
        actions += [
            game.hex_action("unload", h) for h in steps if not transport.unload_refusal(game, march, h)
        ]
    if march.fresh and march.pace is None and piece.status != AT_SEA:
        actions += [Action("pace", f"by {pace.id}") for pace in paces(game, piece)]
    if march.off_map:
        return actions if steps else []
    if piece.kind.carries != NOTHING and piece.cargo == NOBODY:
        near = game.at(march.hex)
        actions += [piece_action("load", p) for p in near if transport.load_refusal(game, march, p) is None]
    if piece.kind.overruns:
        near_by = [hex_ for hex_ in game.grid.neighbours[march.hex] if hex_ in game.stacks]
        actions += [game.hex_action("overrun", h) for h in near_by if overrun.refusal(game, march, h) is None]
    if march.hex in game.forts:
        going_in = not piece.inside
        actions += [] if fort_refusal(game, march, going_in) else [GO_IN if going_in else GO_OUT]
    if piece.task and march.fresh and engineers.charge_refusal(game, piece) is None:
        actions += [game.hex_action("detonate", hex_) for hex_ in steps]
    if march.hex in game.force(piece.side).exits and movement.exit_refusal(game, march) is None:
        actions.append(EXIT)
    return actions


def tell_move(game: Battle, march: March) -> None:
    """The part of the move that the log does not have yet."""
    piece, path = game.pieces[march.piece], [game.place_name(hex_) for hex_, _ in march.trail[march.told :]]
    if not path:
        return
    verb = "moves on to" if march.told else "moves to"
    if march.arriving and not march.told:
        verb = "arrives, and moves to" if march.start == NO_HEX else "lands, and moves to"
        verb = verb if len(path) > 1 else "arrives in" if march.start == NO_HEX else "lands in"
    load = "" if piece.cargo == NOBODY else f", with {game.pieces[piece.cargo].name},"
    pace = "" if march.pace is None or march.pace.for_overrun else f", by {march.pace.title.lower()}"
    data = {
        "pieces": [piece.id],
        "path": path,
        "spent": march.spent / 2,
        "allowance": march.allowance / 2,
        "landing": march.arriving and march.start != NO_HEX,
        "cites": march.cites,
    }
    detail = [f"{', '.join(path)}: {points(march.spent)} of {points(march.allowance)} MP."]
    text = f"{game.named(piece)}{load} {verb} {path[-1]}{pace}."
    game.tell(
        "move",
        piece.side,
        text,
        "PL 18.4" if data["landing"] else "PL 5.1",
        data,
        None,
        march.modifiers,
        detail,
    )
    march.told = len(march.trail)


def _tell_step(game: Battle, piece: Piece, here: int, there: int) -> None:
    data = {
        "pieces": [unit.id for unit in losses.with_load(game, piece)],
        "from": "" if here == NO_HEX else game.place_name(here),
        "to": game.place_name(there),
    }
    game.tell("step", piece.side, f"{game.named(piece)} goes to {data['to']}.", "PL 5.1", data)


def _arrive(game: Battle, march: March, there: int, cost: int) -> None:
    piece = game.pieces[march.piece]
    _tell_step(game, piece, march.hex, there)
    game.put(piece, there)
    game.cancel_orders(piece)
    piece.hexes_moved += 1
    march.hex = there
    march.spent += cost
    march.trail = [*march.trail, (there, cost)]
    march.dropped = NOBODY
    if piece.kind.slope_cost and game.ground.levels[there] == SLOPE and cost > 1:
        march.cite(piece.kind.refitted)
    if march.pace is not None and not march.pace.for_overrun:
        march.cite(march.pace.id)
    spotting.review_witness(game, piece)


def _reactions(game: Battle, march: March) -> list[Procedure[Battle]]:
    if stacking.has_room(game, game.pieces[march.piece], march.hex):
        march.resting_place = march.hex
    return [procedure for switch in game.hooks.entered for procedure in switch.entered(game, march)]


def _checks(game: Battle, march: March, there: int) -> list[Procedure[Battle]]:
    checks = [p for switch in game.hooks.before_step for p in switch.before_step(game, march, there)]
    if not game.blitz and game.in_stream(there):
        doing = f"tries the stream in {game.place_name(there)}"
        checks.append(
            StepCheck(march.piece, "stream", "PL 6.3", WADES_ON, doing, ("it wades in", "it stays"))
        )
    return checks


class Entering(Deed[Battle]):
    """One step, unless a check has ended the move. `verb` is that of the action."""

    def __init__(self, verb: str, there: int) -> None:
        super().__init__()
        self.verb = verb
        self.there = there

    def perform(self, game: Battle) -> None:
        march, there = under_way(game), self.there
        if march.over:
            return
        piece = game.pieces[march.piece]
        cost, plain = [movement.step_cost(game, march, march.hex, there, each) for each in (False, True)]
        assert isinstance(cost, int)
        lands = piece.status == AT_SEA
        if lands:
            march.over = movement.stays_on_the_beach(piece)
            if piece.kind.refitted and march.over and not piece.dispersed:
                march.cite(piece.kind.refitted)
            landing.come_ashore(game, piece)
        march.plain += plain if isinstance(plain, int) else _NO_OVERRUN
        _arrive(game, march, there, cost)
        if lands and len(game.outside(there, piece.side)) > 1:
            tell_move(game, march)
            landing.crowd_the_beach(game, piece)
        if self.verb == "unload" and not piece.dispersed:
            tell_move(game, march)
            transport.unload(game, march)
        game.run(_reactions(game, march))
        if self.verb != "detonate":
            engineers.stepped(piece)
            return
        march.over = True
        tell_move(game, march)
        if piece.task == DEMOLISHING and piece.site in game.pontoons:
            losses.drop_bridge(game, piece.site, "PL 16.7")
            piece.drop_task()
        else:
            game.run([engineers.Detonation(game, piece)])


class Overrunning(Deed[Battle]):
    def __init__(self, target: int) -> None:
        super().__init__()
        self.target = target

    def perform(self, game: Battle) -> None:
        march, target = under_way(game), self.target
        if march.over:
            return
        piece, beyond = game.pieces[march.piece], overrun.far_side(game, march.hex, target)
        costs = overrun.run_costs(game, march, march.hex, target)
        assert not isinstance(costs, Refusal)
        march.spent = march.plain
        if march.pace is not None:
            tell_move(game, march)
            game.hooks.by_id[march.pace.id].overrunning(game, march, target)
        _tell_step(game, piece, march.hex, target)
        march.hex = target
        march.spent += costs[0]
        march.trail = [*march.trail, (target, costs[0])]
        _arrive(game, march, beyond, costs[1])
        march.over = piece.fired = True
        game.overrun, game.overrunners = target, [*game.overrunners, piece.index]
        game.run(_reactions(game, march))


class Move(Procedure[Battle]):
    """Its state is the game's `march`."""

    def copy(self) -> Move:
        return Move()

    def advance(self, game: Battle) -> Decision | None:
        march = under_way(game)
        piece = game.pieces[march.piece]
        stopped = bool(march.trail) and (piece.dispersed or piece.status != ON_MAP)
        if not march.over and not stopped:
            if march.route is None:
                actions = options(game, march)
                if actions:
                    prompt = f"Move {piece.name}: {points(march.left)} MP left."
                    passive = STOP if may_stop(game, march) else None
                    return game.ask(piece.side, "move", prompt, actions, passive, [piece.index])
            elif march.route and movement.step_refusal(game, march, march.route[0]) is None:
                there, march.route = march.route[0], march.route[1:]
                game.run([*_checks(game, march, there), Entering("step", there)])
                return None
            elif march.bolts and not march.route:
                tell_move(game, march)
                losses.destroy(game, piece, "runs off the map", march.bolts, False)
        self._finish(game, march, piece)
        return None

    def choose(self, game: Battle, action: Action) -> None:
        march = under_way(game)
        piece = game.pieces[march.piece]
        if action is STOP:
            march.over = True
        elif action.verb == "pace":
            set_pace(march, next(pace for pace in paces(game, piece) if pace.id == action.last_word))
        elif action.verb == "overrun":
            beyond = overrun.far_side(game, march.hex, action.hex)
            game.run(
                [*_checks(game, march, action.hex), *_checks(game, march, beyond), Overrunning(action.hex)]
            )
        elif action.hex != NO_HEX:
            game.run([*_checks(game, march, action.hex), Entering(action.verb, action.hex)])
        else:
            tell_move(game, march)
            self._in_place(game, march, piece, action)

    def _in_place(self, game: Battle, march: March, piece: Piece, action: Action) -> None:
        if action is UNLOAD:
            transport.unload(game, march)
            return
        if action.verb == "load":
            transport.load(game, march, game.pieces[action.piece])
            return
        data = {"pieces": [piece.id], "hex": game.place_name(piece.hex)}
        march.over = action is not GO_OUT
        if action is EXIT:
            game.tell("exit", piece.side, f"{game.named(piece)} leaves the map.", "PL 5.6", data)
            losses.remove(game, losses.with_load(game, piece), EXITED)
        else:
            shelter(game, piece, action is GO_IN)
            text = (
                f"{game.named(piece)} {'goes into' if action is GO_IN else 'comes out of'} the fortification."
            )
            game.tell("shelter", piece.side, text, "PL 15.3", data)

    def _finish(self, game: Battle, march: March, piece: Piece) -> None:
        self.done = True
        tell_move(game, march)
        if piece.status == AT_SEA:
            landing.strand(game, piece)
        elif piece.status == ON_MAP and not piece.inside and not may_stop(game, march):
            self._go_back(game, march, piece)
        piece.moved = piece.status != EXITED and (piece.status == ON_MAP or not march.trail)
        game.march = None
        game.run([p for switch in game.hooks.move_ended for p in switch.move_ended(game, march)])

    def _go_back(self, game: Battle, march: March, piece: Piece) -> None:
        """It has been stopped in a hex that it could only pass through (PL 22.3)."""
        back = march.resting_place
        if back == NO_HEX:
            losses.destroy(game, piece, "is stopped with no room on the map", "PL 22.3", False)
            return
        _tell_step(game, piece, piece.hex, back)
        game.put(piece, back)
        if not stacking.has_room(game, piece, back) and stacking.can_shelter(game, piece, back):
            shelter(game, piece, True)
        for unit in game.outside(back, piece.side) if march.transported else []:
            stranded = unit.carried and not stacking.has_room(game, piece, back)
            if stranded and transport.seat_refusal(game, piece, unit) is None:
                transport.seat(piece, unit)  # it got off only because the carrier was to drive on
                unit.dispersed = piece.dispersed = unit.dispersed or piece.dispersed
        text = f"{game.named(piece)} cannot stay in a full hex, and goes back to {game.place_name(back)}."
        game.tell(
            "move", piece.side, text, "PL 22.3", {"pieces": [piece.id], "path": [game.place_name(back)]}
        )
