"""A moving piece's decisions: hex by hex, or loading, digging, crossing and recovery (3.13)."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import (
    digging,
    kommissars,
    mines,
    movement,
    recovery,
    rivers,
    transport,
    wording,
    wrecks,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.march import March, Pace
from hexside.systems.panzer_grenadier.rules.opportunity import on_entering
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, LEAVING, MOVING, NO_ROLE, WALKED, Piece
from hexside.systems.panzer_grenadier.rules.threats import Threats
from hexside.systems.panzer_grenadier.rules.units import FOOT

HALT: Final = Action("halt")
EXIT: Final = Action("exit")
DIG: Final = Action("dig")
CROSSING: Final = Throw("crossing", 2)
MUST_RECOVER: Final = Refusal("is demoralized, and can only try to recover", "14.3")
MUST_LEAVE: Final = Refusal("must complete its move out of the assault hex", "12.12")
HAS_BEGUN: Final = Refusal("would need its whole activation for that", "3.13")
NO_ESCORT: Final = Refusal("can walk only with a piece on foot that starts in his hex", "5.0")
NOT_IN_RIVER: Final = Refusal("is not in a river that it entered with engineers", "5.73")
NO_FERRYMAN: Final = Refusal("needs a good-order ENG that stays in the river hex all turn", "5.73")
NOT_FAR_BANK: Final = Refusal("can cross only to an adjacent hex on the far bank", "5.73")


def paces(game: Battle, party: list[Piece]) -> list[Pace]:
    """Those that every member of the party may use."""
    offered = [[p for switch in game.hooks.paces for p in switch.paces(game, piece)] for piece in party]
    return [pace for pace in offered[0] if all(pace.id in [p.id for p in theirs] for theirs in offered)]


def _pace_refusal(game: Battle, march: March, pace: str) -> Refusal:
    for piece in game.each(march.party):
        refused = game.hooks.refusal(game, piece, pace, ["pace", pace])
        if refused is not None:
            return refused
    offered = [p for p in paces(game, game.each(march.party)) if p.id == pace]
    if all(switch.id != pace for switch in game.hooks.paces):
        why = "no such rule is switched on"
    elif march.transferred and any(not p.transfers for p in offered):
        why = "it has loaded or unloaded"
    elif offered:
        why = "one pace is declared, before setting out, and not to leave an assault"
    else:
        why = "the rule is not for such a piece, or not in its present state"
    return Refusal(f"cannot move by {pace[:40]}: {why}", pace[:40])


def may_escort(leader: Piece, piece: Piece) -> bool:
    if not leader.kind.officer or leader.aboard or leader.state == DEMORALIZED or leader.hex != piece.hex:
        return False
    return (
        leader is not piece and piece.kind.mobility == FOOT and not piece.aboard and not piece.kind.kommissar
    )


def crossing_refusal(game: Battle, piece: Piece, there: int) -> Refusal | None:
    if piece.bank == NO_HEX:
        return NOT_IN_RIVER
    if piece.ferrying:
        return movement.FERRYING
    if not piece.kind.engineer and rivers.ferryman(game, piece.side, piece.hex) is None:
        return NO_FERRYMAN
    if there not in rivers.far_bank(game, piece):
        return NOT_FAR_BANK
    if movement.chart_cost(game, piece, piece.hex, there) == BARRED:
        return Refusal(f"cannot enter {game.ground.terrain[there].name}", "5.1")
    return movement.obstacle(game, piece, piece.hex, there, movement.wariness(game, piece))


class Move(Procedure[Battle]):
    """The party is `game.march`. `states` are its members' as they entered their hex."""

    def __init__(self, states: list[int]) -> None:
        super().__init__()
        self.states = states

    def copy(self) -> Move:
        return Move(self.states)

    def advance(self, game: Battle) -> Decision | None:
        march = _march(game)
        self._drop_the_stricken(game, march)
        if march.stopped or not march.party:
            self._finish(game, march)
            return None
        piece = game.pieces[march.party[0]]
        if piece.state == DEMORALIZED:
            prompt = f"{piece.name} must try to recover."
            return game.ask(
                piece.side, "move", prompt, recovery.attempts(game, piece), None, march.party.copy()
            )
        actions = self._steps(game, march, piece)
        bound = bool(actions) and (
            (piece.role == LEAVING and not march.hexes) or kommissars.must_go(game, piece)
        )
        if piece.kind.transport and piece.hex >= 0 and piece.role != LEAVING:
            for rider in game.at(piece.hex, piece.side):
                if transport.load_refusal(game, march, rider) is None:
                    actions.append(piece_action("load", rider))
                elif transport.unload_refusal(game, march, rider) is None:
                    actions.append(piece_action("unload", rider))
        if not march.hexes and not piece.spent and march.pace is None:
            actions += self._before_setting_out(game, march, piece)
        return game.ask(
            piece.side, "move", f"Move {piece.name}.", actions, None if bound else HALT, march.party.copy()
        )

    def _drop_the_stricken(self, game: Battle, march: March) -> None:
        """13.1: whoever opportunity fire has disrupted or worse stops there."""
        party = game.each(march.party)
        if self.states:
            march.party = [
                p.index for p, state in zip(party, self.states, strict=True) if p.steps and p.state == state
            ]
            self.states = []
            stricken = [piece for piece in party if piece.index not in march.party]
            for piece in stricken:
                piece.role = NO_ROLE
            stopped = [piece for piece in stricken if piece.steps]
            if stopped:
                text = f"{wording.they(game, stopped, 'stop')} in {game.place_name(stopped[0].hex)}."
                rule = "16.7" if stopped[0].hex in game.minefields and not stopped[0].kind.leader else "13.1"
                game.tell("move", stopped[0].side, text, rule, self._path(game, march, stopped))

    def _steps(self, game: Battle, march: March, piece: Piece) -> list[Action]:
        if movement.rooted(game, march) is not None:
            return []
        threats = movement.wariness(game, piece)
        ways = movement.ways_on(game, piece)
        actions = [
            game.hex_action("step", h) for h in ways if self._step_refusal(game, march, h, threats) is None
        ]
        if movement.exit_refusal(game, march) is None and not kommissars.charges(game, piece):
            actions.append(EXIT)
        return actions

    def _step_refusal(
        self, game: Battle, march: March, there: int, threats: Threats | None
    ) -> Refusal | None:
        piece = game.pieces[march.party[0]]
        here = piece.hex
        if piece.kind.kommissar and piece.role != LEAVING and kommissars.strays(game, piece, here, there):
            return kommissars.DUTY
        return movement.step_refusal(game, march, there, threats)

    def _before_setting_out(self, game: Battle, march: March, piece: Piece) -> list[Action]:
        escorts = [p for p in game.at(piece.hex, piece.side) if p.role == piece.role and may_escort(p, piece)]
        actions = [piece_action("with", p) for p in escorts if p.index not in march.party]
        if piece.role != MOVING:
            return actions
        if game.hooks.paces and movement.rooted(game, march) is None:
            open_ = [p for p in paces(game, game.each(march.party)) if p.transfers or not march.transferred]
            actions += [Action("pace", f"pace {pace.id}") for pace in open_]
        if len(march.party) == 1:
            actions += recovery.attempts(game, piece)
            actions += [DIG] if digging.refusal(game, piece) is None else []
            actions += [mines.LIFT] if mines.lifting_refusal(game, piece) is None else []
            actions += wrecks.clearings(game, piece) if game.wrecks else []
            if piece.bank != NO_HEX:
                far = [h for h in rivers.far_bank(game, piece) if crossing_refusal(game, piece, h) is None]
                actions += [game.hex_action("cross", hex_) for hex_ in far]
            actions += game.hooks.offered(game, piece.side, piece)
        return actions

    def choose(self, game: Battle, action: Action) -> None:
        march = _march(game)
        party = game.each(march.party)
        piece = party[0]
        if action.verb == "step":
            self.states = [p.state for p in party]
            movement.step(game, march, action.hex)
            game.run(on_entering(game, party))
        elif action.verb == "halt":
            march.stopped = True
        elif action.verb == "with":
            march.party.append(action.piece)
        elif action.verb == "pace":
            march.pace = next(pace for pace in paces(game, party) if pace.id == action.last_word)
        elif action.verb in ("load", "unload"):
            self._tell_the_way(game, march)
            transport.transfer(game, march, game.pieces[action.piece])
        elif action.verb == "exit":
            self._leave_the_map(game, march, party)
        elif action.verb == "cross":
            self.states = [piece.state]
            march.stopped = True
            rivers.enlist_ferryman(game, piece, piece.hex)
            game.run([Crossing(action.hex)])
        else:
            self._spend_activation(game, piece, action)

    def _spend_activation(self, game: Battle, piece: Piece, action: Action) -> None:
        self.done = True
        game.march = None
        piece.role = NO_ROLE
        if action.verb == "dig":
            digging.dig(game, piece)
        elif action.verb == "lift":
            mines.lift(game, piece)
        elif action.verb == "clear":
            wrecks.clear(game, piece, action.hex)
        elif action.verb == "recover":
            recovery.begin(game, action)
        else:
            game.run(game.hooks.perform(game, action))

    def _leave_the_map(self, game: Battle, march: March, party: list[Piece]) -> None:
        leaving = party + game.riders(party[0])
        where = game.place_name(party[0].hex)
        movement.shift(game, party, NO_HEX)
        for piece in leaving:
            piece.exited = True
            piece.carrier = NOBODY
            piece.role = NO_ROLE
        text = f"{wording.they(game, leaving, 'leave')} the map at {where}."
        game.tell("exit", party[0].side, text, "16.5", self._path(game, march, leaving))
        march.party = []

    def _path(self, game: Battle, march: March, pieces: list[Piece]) -> dict[str, object]:
        return {
            "pieces": [p.id for p in pieces],
            "path": [game.place_name(h) for h in march.hexes[march.told :]],
        }

    def _tell_the_way(self, game: Battle, march: March) -> None:
        """Log the hexes entered since the start, or since the last loading or unloading."""
        if march.told == len(march.hexes):
            return
        party = game.each(march.party)
        start = march.hexes[march.told - 1] if march.told else march.start
        source = game.place_name(start) if start >= 0 else "off the map"
        pace = "" if march.pace is None else f", by {march.pace.label.lower()}"
        text = f"{wording.they(game, party, 'move')} from {source} to {game.place_name(party[0].hex)}{pace}."
        data = self._path(game, march, party)
        data["cost"] = points(party[0].spent)
        way = ", ".join([game.place_name(hex_) for hex_ in march.hexes[march.told :]])
        detail = [f"By {way}; {data['cost']} movement points spent."]
        rule = "5.0" if march.pace is None else march.pace.id
        modifiers = [m for switch in game.hooks.explain_move for m in switch.explain_move(game, march)]
        game.tell("move", party[0].side, text, rule, data, None, modifiers, detail)
        march.told = len(march.hexes)

    def _finish(self, game: Battle, march: March) -> None:
        self.done = True
        game.march = None
        party = game.each(march.party)
        pace = march.pace
        for piece in party:
            may_board = piece.role == MOVING and piece.kind.rides and (pace is None or pace.transfers)
            piece.role = WALKED if may_board else NO_ROLE
        following: list[Procedure[Battle]] = [MopUp(march.start)] if march.start >= 0 else []
        if party and march.hexes:
            self._tell_the_way(game, march)
            following += [p for switch in game.hooks.move_ended for p in switch.move_ended(game, march)]
        if pace is not None:  # its extra points hold for the turn, and so for loading
            for piece in party:
                by_road = not piece.off_road
                gained = movement.allowance(game, piece, pace, by_road) - movement.allowance(
                    game, piece, None, by_road
                )
                piece.spent = max(0, piece.spent - gained)
        game.run(following)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        march = _march(game)
        piece = game.pieces[march.party[0]]
        verb = action.verb
        if verb == "recover" and action.piece == piece.index and not piece.spent:
            return recovery.objection(game, action)
        if piece.state == DEMORALIZED:
            return MUST_RECOVER.error(piece.name)
        if verb in ("load", "unload", "with") and action.piece != NOBODY:
            other = game.pieces[action.piece]
            check = transport.load_refusal if verb == "load" else transport.unload_refusal
            refused = NO_ESCORT if verb == "with" else check(game, march, other)
            return None if refused is None else refused.error(other.name)
        refused = self._refusal(game, march, piece, action)
        return None if refused is None else refused.error(piece.name)

    def _refusal(self, game: Battle, march: March, piece: Piece, action: Action) -> Refusal | None:
        verb = action.verb
        if verb == "halt":
            return MUST_LEAVE if piece.role == LEAVING else kommissars.DUTY
        if verb == "exit":
            return movement.rooted(game, march) or movement.exit_refusal(game, march) or kommissars.DUTY
        if verb == "step" and action.hex != NO_HEX:
            if action.hex not in movement.ways_on(game, piece):
                return movement.NOT_ADJACENT if piece.hex >= 0 else movement.NOT_AN_ENTRY
            threats = movement.wariness(game, piece)
            return movement.rooted(game, march) or self._step_refusal(game, march, action.hex, threats)
        if verb == "pace":
            return _pace_refusal(game, march, action.last_word)
        if verb == "dig":
            return digging.refusal(game, piece) or HAS_BEGUN
        if verb == "lift":
            return mines.lifting_refusal(game, piece) or HAS_BEGUN
        if verb == "clear" and action.hex != NO_HEX:
            return wrecks.refusal(game, piece, action.hex) or HAS_BEGUN
        if game.hooks.owner(verb):
            return game.hooks.refusal(game, piece, game.hooks.owner(verb), action.text.split()) or HAS_BEGUN
        if verb == "cross" and action.hex != NO_HEX:
            return crossing_refusal(game, piece, action.hex) or HAS_BEGUN
        return HAS_BEGUN if verb == "recover" else None


class Crossing(Deed[Battle]):
    """5.73: the try for the far bank."""

    uncertain: ClassVar[bool] = True

    def __init__(self, there: int) -> None:
        super().__init__()
        self.there = there

    def perform(self, game: Battle) -> None:
        piece = game.pieces[_march(game).party[0]]
        needed = game.situation.conditions.crossing
        roll = game.roll(CROSSING, piece.id, f"{game.named(piece)} tries to cross the river")
        over = roll.total <= needed
        outcome = f"reaches {game.place_name(self.there)}" if over else "stays in the river"
        text = f"{game.named(piece)} tries to cross, {roll.total} against {needed}, and {outcome}."
        game.tell("crossing", piece.side, text, "5.73", {"pieces": [piece.id], "across": over}, [roll])
        piece.role = NO_ROLE
        if over:
            movement.shift(game, [piece], self.there)
            game.run(on_entering(game, [piece]))


def _march(game: Battle) -> March:
    assert game.march is not None
    return game.march
