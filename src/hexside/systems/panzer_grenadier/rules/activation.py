"""3.1: an action segment. Pieces are declared, then act one at a time."""

from __future__ import annotations

from typing import Final

from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.events import listed
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules import aircraft, command, fire, firing, kommissars, smoke
from hexside.systems.panzer_grenadier.rules.battle import ACTED, PASSED, Battle, piece_action
from hexside.systems.panzer_grenadier.rules.casualties import MopUp
from hexside.systems.panzer_grenadier.rules.flight import Flight
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.movement import CARRIED
from hexside.systems.panzer_grenadier.rules.moving import MUST_RECOVER, Move
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    DISRUPTED,
    FIRING,
    LEAVING,
    MOVING,
    NO_ONE,
    NO_ROLE,
    SECOND_SHOT,
    STAYING,
    WALKED,
    Piece,
)
from hexside.systems.panzer_grenadier.rules.withdrawal import Withdrawal

PASS: Final = Action("pass")
BEGIN: Final = Action("begin")
END: Final = Action("end")
ENEMY: Final = Refusal("belongs to the other side", "3.1")
OUT_OF_COMMAND: Final = Refusal("is neither in the activated stack nor within its leaders' command", "3.2")
NO_TANK_LEADER: Final = Refusal(
    "is an AFV outside the activated stack, and no tank leader commands it", "3.3"
)
HEADLESS: Final = Refusal(
    "cannot join: the side has lost its commander, so no leader activates another", "6.72"
)
ENGAGED: Final = Refusal(
    "is in an assault hex, where a moving piece can only recover, unload or leave", "12.12"
)
NOT_SUMMONED: Final = Refusal(
    "cannot join: a headquarters activates one leader on the map, before anyone else", "3.2"
)
NOT_FREE: Final = Refusal("is not activated in this segment, or has done its part", "3.13")


def cannot_declare_fire(piece: Piece) -> Refusal | None:
    if piece.state == DEMORALIZED:
        return MUST_RECOVER
    if piece.kind.kommissar:
        return kommissars.DUTY
    return (None if piece.hex >= 0 else fire.OFF_THE_MAP) if piece.kind.leader else fire.unarmed(piece)


def declarations(game: Battle, pieces: list[Piece]) -> list[Action]:
    actions: list[Action] = []
    for piece in pieces:
        actions.append(game.situation.to_move[piece.index])
        if cannot_declare_fire(piece) is None:
            actions.append(game.situation.to_fire[piece.index])
    return actions


def _declaration_objection(game: Battle, side: int, action: Action) -> IllegalAction | None:
    if action.verb != "activate" or action.piece == NOBODY:
        return None
    piece = game.pieces[action.piece]
    refused = ENEMY if piece.side != side else command.unready(game, piece)
    if refused is None and action.last_word == "fire":
        refused = cannot_declare_fire(piece)
    return None if refused is None else refused.error(piece.name)


class Segment(Procedure[Battle]):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def copy(self) -> Segment:
        return Segment(self.side)

    def advance(self, game: Battle) -> Decision | None:
        side = self.side
        ready = command.ready_pieces(game, side)
        actions = declarations(game, ready)
        actions += firing.calls(game, side, []) + smoke.calls(game, side)
        actions += aircraft.calls(game, side) + game.hooks.offered(game, side, None)
        idle = all(game.hooks.is_free(action) for action in actions)
        if idle and not game.hides(side):  # 16.6: what a hidden leader spots is a secret
            self.done = True
            game.segments.append((side, PASSED))
            return None
        if any(piece.state == DEMORALIZED for piece in ready):  # 14.3
            return game.ask(side, "segment", "Activate a leader, a stack or a unit.", actions)
        return game.ask(side, "segment", "Activate a leader, a stack or a unit, or pass.", actions, PASS)

    def choose(self, game: Battle, action: Action) -> None:
        if game.hooks.is_free(action):
            game.run(game.hooks.perform(game, action))
            return
        self.done = True
        game.segments.append((self.side, PASSED if action.verb == "pass" else ACTED))
        if action.verb == "pass":
            game.tell("pass", self.side, f"The {game.side_name(self.side)} side passes.", "3.0")
            return
        game.run([SegmentEnd(self.side)])
        if action.verb == "smoke":
            game.run([smoke.SmokeScreen(self.side, action.last_word)])
        elif action.verb == "fly":
            game.run(
                [aircraft.AirStrike(self.side, aircraft.sorties_named(game, self.side, action.last_word)[0])]
            )
        elif action.verb == "activate":
            self._open_with(game, Declaration(self.side, []), action)
        elif action.verb == "call":
            self._open_with(game, firing.Barrage(self.side, []), action)
        else:
            game.run(game.hooks.perform(game, action))

    def _open_with(self, game: Battle, first: Procedure[Battle], action: Action) -> None:
        game.run([first])
        first.choose(game, action)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb == "pass":
            owing = [p.name for p in command.ready_pieces(game, self.side) if p.state == DEMORALIZED]
            return IllegalAction(f"{listed(owing)} must try to recover before the side may pass", "14.3")
        if action.verb == "call":
            return firing.call_objection(game, self.side, [], action)
        if action.verb == "smoke":
            return smoke.call_objection(game, self.side, action.last_word)
        if action.verb == "fly":
            return aircraft.call_objection(game, self.side, action.last_word)
        if game.hooks.owner(action.verb):
            refused = game.hooks.refusal(game, None, game.hooks.owner(action.verb), action.text.split())
            return None if refused is None else IllegalAction(refused.reason, refused.rule)
        return _declaration_objection(game, self.side, action)


class Declaration(Procedure[Battle]):
    """3.13: every piece is named, as moving or firing, before any acts."""

    def __init__(self, side: int, activated: list[int]) -> None:
        super().__init__()
        self.side = side
        self.activated = activated

    def copy(self) -> Declaration:
        return Declaration(self.side, self.activated)

    def advance(self, game: Battle) -> Decision | None:
        activated = game.each(self.activated)
        joining = command.can_join(game, activated) + command.summonable(game, activated)
        shirking = any(
            not kommissars.waiting(game, p)
            and any(u.hex == p.hex and u in joining for u in kommissars.charges(game, p))
            for p in activated
            if p.kind.kommissar
        )
        prompt = "Activate more pieces, or begin."
        return game.ask(
            self.side,
            "declare",
            prompt,
            declarations(game, joining),
            None if shirking else BEGIN,
            self.activated,
        )

    def choose(self, game: Battle, action: Action) -> None:
        if action.verb == "activate":
            game.pieces[action.piece].role = FIRING if action.last_word == "fire" else MOVING
            self.activated = [*self.activated, action.piece]
            return
        self.done = True
        activated = game.each(self.activated)
        command.note_leaders(game, activated)
        for piece in activated:
            piece.acted = True
        hidden = [piece for piece in activated if piece.hidden]
        self._announce(game, [piece for piece in activated if not piece.hidden], False)
        if hidden:
            self._announce(game, hidden, True)
        game.run([Activation(self.side, self.activated)])

    def _announce(self, game: Battle, activated: list[Piece], secret: bool) -> None:
        parts = [
            f"{listed([p.name for p in activated if p.role == role])} to {verb}"
            for role, verb in ((MOVING, "move"), (FIRING, "fire"))
            if any(p.role == role for p in activated)
        ]
        what = f"{game.side_name(self.side)} activation{', in secret' if secret else ''}"
        text = f"{what}: {'; '.join(parts) or 'hidden pieces'}."
        game.tell("activation", self.side, text, "3.1", {"pieces": [p.id for p in activated]}, secret=secret)

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb == "begin":
            return kommissars.DUTY.error("The kommissar")
        objection = _declaration_objection(game, self.side, action)
        if objection is not None or action.verb != "activate" or action.piece == NOBODY:
            return objection
        piece = game.pieces[action.piece]
        if action.piece in self.activated:
            return command.HAS_ACTED.error(piece.name)
        if action.last_word not in ("move", "fire"):
            return None
        if piece.kind.leader and game.pieces[self.activated[0]].kind.headquarters:
            return NOT_SUMMONED.error(piece.name)
        if piece.kind.leader and game.turn <= game.headless_until[self.side]:
            return HEADLESS.error(piece.name)
        return (OUT_OF_COMMAND if piece.kind.follows_officers else NO_TANK_LEADER).error(piece.name)


class Activation(Procedure[Battle]):
    """The declared pieces act, in any order."""

    def __init__(self, side: int, activated: list[int]) -> None:
        super().__init__()
        self.side = side
        self.activated = activated

    def copy(self) -> Activation:
        return Activation(self.side, self.activated)

    def advance(self, game: Battle) -> Decision | None:
        pieces = [piece for piece in game.each(self.activated) if piece.role != NO_ROLE]
        leaving = [piece for piece in pieces if piece.role == LEAVING and not piece.aboard]
        for piece in leaving:
            if piece.state == DEMORALIZED:
                game.run([Flight(piece.index, piece.steps)])
                return None
        if leaving:
            actions = [piece_action("pick", piece) for piece in leaving]
            prompt = "Move the pieces that are leaving the assault."
            return game.ask(self.side, "act", prompt, actions, None, [piece.index for piece in leaving])
        engaged = [p for p in pieces if p.role == MOVING and not p.aboard and game.is_assault_hex(p.hex)]
        free = [piece for piece in pieces if piece not in engaged and _can_act(game, piece)]
        if not free and not engaged:
            self.done = True
            return None
        actions = [piece_action("pick", piece) for piece in free]
        actions += [game.hex_action("disengage", hex_) for hex_ in sorted({piece.hex for piece in engaged})]
        owing = any(p.state == DEMORALIZED for p in free + engaged) or any(
            kommissars.must_go(game, p) for p in free
        )
        prompt = "Give orders to the activated pieces, or end the segment."
        return game.ask(
            self.side, "act", prompt, actions, None if owing else END, [p.index for p in free + engaged]
        )

    def choose(self, game: Battle, action: Action) -> None:
        if action.verb == "end":
            self.done = True
        elif action.verb == "disengage":
            game.run([Withdrawal(self.side, action.hex), MopUp(action.hex)])
        elif game.pieces[action.piece].role in (FIRING, SECOND_SHOT):
            game.run([firing.Firing(action.piece)])
        else:
            game.march = March([action.piece], game.pieces[action.piece].hex)
            game.run([Move([])])

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb == "end":
            return IllegalAction(
                "an activated piece has yet to recover, leave its hex or do its duty", "14.3"
            )
        if action.verb != "pick" or action.piece == NOBODY:
            return None
        piece = game.pieces[action.piece]
        if piece.role in (MOVING, WALKED) and piece.aboard:
            return CARRIED.error(piece.name)
        if piece.role == MOVING and game.is_assault_hex(piece.hex):
            return ENGAGED.error(piece.name)
        return (kommissars.DUTY if piece.kind.kommissar and piece.role == MOVING else NOT_FREE).error(
            piece.name
        )


def _can_act(game: Battle, piece: Piece) -> bool:
    """Leaders who fire join an attack, and passengers are unloaded by their transport; neither is picked."""
    if piece.role in (FIRING, SECOND_SHOT):
        return piece.can_fire and (piece.role == FIRING or (piece.full and bool(firing.targets(game, piece))))
    if piece.role == STAYING:
        return piece.state != DEMORALIZED and bool(game.riders(piece))
    if piece.role != MOVING:
        return False
    return piece.state == DISRUPTED if piece.aboard else not kommissars.waiting(game, piece)


class SegmentEnd(Deed[Battle]):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def perform(self, game: Battle) -> None:
        for piece in game.pieces:
            if piece.side == self.side:
                piece.role = NO_ROLE
                piece.led = piece.off_road = False
                piece.led_by = NO_ONE
                piece.spent = 0
        game.run([p for switch in game.hooks.segment_ended for p in switch.segment_ended(game)])
