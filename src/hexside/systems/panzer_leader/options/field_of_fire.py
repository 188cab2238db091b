"""PL 20.2. Its slot has each gun's facing under the gun's id."""

from __future__ import annotations

from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.errors import IllegalAction, unknown
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Proposal, Slot
from hexside.engine.views import View
from hexside.systems.panzer_leader.options.advice import facings
from hexside.systems.panzer_leader.options.articles import BookletRule, named_piece
from hexside.systems.panzer_leader.rules import movement
from hexside.systems.panzer_leader.rules.barrage import BEARINGS
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.steps import OTHERS, VEHICLES

_FREE, _CARRIERS = "unlimbered", "carriers"


def faces(piece: Piece) -> bool:
    return bool(piece.kind.flags & {"FOF", "FOFc"})


def face_action(piece: Piece, bearing: str) -> Action:
    return Action("face", f"face {piece.id} {bearing}", piece.index)


class FieldOfFire(BookletRule):
    id = "field-of-fire"
    title = "Field of fire"
    summary = (
        "A towed gun faces a hexside and fires only ahead. It turns instead of firing, a heavy one only "
        "with a carrier."
    )
    orders = {"face": (f"face GUN {'|'.join(BEARINGS)}", (OTHERS,))}  # noqa: RUF012

    def facing(self, game: Battle, piece: Piece) -> int | None:
        bearing = game.slot(self.id).get(piece.id)
        return None if bearing is None else BEARINGS.index(str(bearing))

    def bars_aim(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        facing = self.facing(game, piece)
        if facing is None or facings.ahead(game.grid, piece.hex, facing, hex_):
            return None
        return Refusal(f"faces {BEARINGS[facing]}, and cannot fire that way", self.id)

    def set_up(self, game: Battle) -> list[Procedure[Battle]]:
        first = game.situation.sets_up_first
        return [Unlimbering(self, first), Unlimbering(self, 1 - first)]

    def lay(self, game: Battle, gun: Piece) -> None:
        """Towards the enemy, until its owner says otherwise."""
        game.slot(self.id)[gun.id] = BEARINGS[facings.best(game, gun)]

    def unloaded(self, game: Battle, passenger: Piece) -> None:
        if faces(passenger):
            self.lay(game, passenger)
            game.slot(self.id)[f"{passenger.id} {_FREE}"] = True

    def step_started(self, game: Battle) -> list[Procedure[Battle]]:
        if game.step == VEHICLES:
            for gun in [piece for piece in game.actors() if "FOFc" in piece.kind.flags]:
                teams = [
                    unit
                    for unit in game.outside(gun.hex, gun.side) + game.garrison(gun.hex)
                    if unit.kind.carrier
                ]
                game.slot(self.id)[f"{game.place_name(gun.hex)} {_CARRIERS}"] = len(teams)
        return []

    def segment_ended(self, game: Battle) -> None:
        game.slots[self.id] = {key: value for key, value in game.slot(self.id).items() if " " not in key}

    def turn_refusal(self, game: Battle, piece: Piece) -> Refusal | None:
        slot = game.slot(self.id)
        if not faces(piece) or piece.status != ON_MAP or piece.aboard or piece.side != game.acting:
            return Refusal("is not a gun of this side that has a facing", self.id)
        if slot.get(f"{piece.id} {_FREE}"):
            return None
        if not game.band.has(piece.index):
            return movement.NOT_ITS_TURN
        if piece.dispersed or piece.fired or piece.moved or piece.carried:
            return Refusal("can turn only once, and only if it is undispersed and has not fired", self.id)
        if "FOFc" in piece.kind.flags and not slot.get(f"{game.place_name(piece.hex)} {_CARRIERS}"):
            return Refusal("turns only with a carrier of its own that began the phase in its hex", self.id)
        return None

    def offers(self, game: Battle) -> list[Action]:
        guns = [piece for piece in game.army(game.acting) if faces(piece)] if game.step == OTHERS else []
        return [
            face_action(gun, bearing)
            for gun in guns
            if self.turn_refusal(game, gun) is None
            for direction, bearing in enumerate(BEARINGS)
            if direction != self.facing(game, gun)
        ]

    def perform(self, game: Battle, action: Action) -> list[Procedure[Battle]]:
        slot, gun = game.slot(self.id), game.pieces[action.piece]
        gun.moved = not slot.pop(f"{gun.id} {_FREE}", False)
        if gun.moved and "FOFc" in gun.kind.flags:
            key = f"{game.place_name(gun.hex)} {_CARRIERS}"
            slot[key] = int(slot[key]) - 1
        game.cancel_orders(gun)
        self.turn(game, gun, action.last_word)
        return []

    def turn(self, game: Battle, gun: Piece, bearing: str) -> None:
        game.slot(self.id)[gun.id] = bearing
        text = f"{game.named(gun)} turns to face {bearing}."
        game.tell("face", gun.side, text, self.id, {"pieces": [gun.id], "facing": bearing})

    def spell(self, game: Battle, words: list[str]) -> list[str]:
        if len(words) != 3:
            raise IllegalAction(f"write '{self.orders['face'][0]}'")
        gun = named_piece(game, words[1])
        if words[2] not in BEARINGS:
            raise IllegalAction(unknown("direction", words[2], BEARINGS))
        refusal = self.turn_refusal(game, gun) if game.turn else None
        if refusal is None and BEARINGS.index(words[2]) == self.facing(game, gun):
            refusal = Refusal("faces that way already", self.id)
        if refusal is not None:
            raise refusal.error(gun.name)
        return [" ".join(words)]

    def label(self, game: Battle, order: str) -> str:
        words = order.split()
        if order == Laying.DONE.text:
            return "Keep these facings"
        return f"Face {words[-1]}" if words[0] == "face" else ""

    def proposals(self, game: Battle, side: int) -> list[Proposal]:
        pending, found = game.pending, []
        hint = "It fires only within 90 degrees of its facing. Turning cancels an order for indirect fire."
        worths: dict[int, list[float]] = {}
        for action in pending.actions if pending else []:
            if action.verb == "face":
                gun = game.pieces[action.piece]
                if gun.index not in worths:
                    worths[gun.index] = facings.worths(game, gun)
                now, worth = self.facing(game, gun), worths[gun.index]
                gain = worth[BEARINGS.index(action.last_word)] - (0 if now is None else worth[now])
                gain -= facings.ORDER_LOST if game.under_orders(gun) else facings.BOTHER
                found.append(Proposal(action.text, self.label(game, action.text), hint, [gun.index], gain))
        return found

    def mark(self, game: Battle, view: View) -> None:
        for piece, shown in zip(game.pieces, view["pieces"], strict=True):
            facing = self.facing(game, piece)
            if facing is not None and piece.status == ON_MAP and not piece.aboard:
                shown["face"]["facing"] = facing
                shown["details"].append(f"Faces {BEARINGS[facing]}")

    def misnoted(self, game: Battle, slot: Slot) -> str:
        guns = [piece.id for piece in game.pieces if faces(piece)]
        for id_, bearing in slot.items():
            if id_ not in guns or bearing not in BEARINGS:
                return (
                    unknown("direction", str(bearing), BEARINGS) if id_ in guns else unknown("gun", id_, guns)
                )
        return ""


class Unlimbering(Deed[Battle]):
    def __init__(self, switch: FieldOfFire, side: int) -> None:
        super().__init__()
        self.switch = switch
        self.side = side

    def perform(self, game: Battle) -> None:
        guns = [piece for piece in game.army(self.side) if faces(piece) and not piece.aboard]
        for gun in guns:
            self.switch.lay(game, gun)
        game.run([Laying(self.switch, self.side, [gun.index for gun in guns])])


class Laying(Procedure[Battle]):
    """At set-up each gun may be turned once."""

    DONE = Action("keep", "keep facings")

    def __init__(self, switch: FieldOfFire, side: int, guns: list[int]) -> None:
        super().__init__()
        self.switch = switch
        self.side = side
        self.guns = guns

    def copy(self) -> Laying:
        return Laying(self.switch, self.side, self.guns)

    def advance(self, game: Battle) -> Decision | None:
        if not self.guns:
            self.done = True
            return None
        actions = [
            face_action(gun, bearing)
            for gun in game.each(self.guns)
            for direction, bearing in enumerate(BEARINGS)
            if direction != self.switch.facing(game, gun)
        ]
        prompt = "The guns face the enemy. Select one to turn it another way."
        return game.ask(self.side, "facing", prompt, actions, self.DONE, self.guns)

    def choose(self, game: Battle, action: Action) -> None:
        self.guns = [] if action is self.DONE else [index for index in self.guns if index != action.piece]
        if action is not self.DONE:
            self.switch.turn(game, game.pieces[action.piece], action.last_word)
