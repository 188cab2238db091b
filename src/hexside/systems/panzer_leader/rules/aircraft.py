"""PL 17: aircraft move, meet anti-aircraft fire, and attack."""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action, Decision, Refusal
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import aiming, losses, spotting, targets
from hexside.systems.panzer_leader.rules.aiming import AttackStep, Reaction, Response, Way
from hexside.systems.panzer_leader.rules.attacks import AIR, ANTI_AIRCRAFT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle, piece_action
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import EXITED, ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.steps import FLAK, FLIGHT, STRIKES
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, Gun

GUNS: Final = "guns"
WEAPONS: Final = {"bombs": "H", "rockets": "A", GUNS: "I"}  # PL 17.5

GROUNDED: Final = Refusal("is not an aircraft", "PL 17.1")
GONE: Final = Refusal("has left the map for good", "PL 17.1")
NOT_YET: Final = Refusal("has not arrived yet", "PL 17.1")
HAS_FLOWN: Final = Refusal("has moved in this phase", "PL 17.1")
SKY_FULL: Final = Refusal("must wait: the side has as many aircraft on the map as it may", "PL 17.2")
NO_WEAPONS: Final = Refusal("has nothing left to attack with", "PL 17.5")
NOT_ADJACENT: Final = Refusal("must be next to the hex that it attacks", "PL 17.6")
ONE_STRIKE: Final = Refusal("is in a hex that has been attacked in this air phase", "PL 17.6")
NO_FLAK: Final = Refusal("is no anti-aircraft unit", "PL 17.7")
TOO_FAR: Final = Refusal("is out of range", "PL 17.7")

LEAVE: Final = Action("leave")


def squadron(game: Battle, side: int) -> list[Piece]:
    return [plane for plane in game.each(game.situation.aircraft[side]) if plane.status in (WAITING, ON_MAP)]


def flight_refusal(game: Battle, plane: Piece) -> Refusal | None:
    if plane.kind.sort != AIRCRAFT:
        return GROUNDED
    if plane.status == ON_MAP:
        return HAS_FLOWN if plane.moved else None
    if plane.status != WAITING:
        return GONE
    if game.group(plane).turn > game.turn:
        return NOT_YET
    return SKY_FULL if len(game.planes(plane.side)) >= game.force(plane.side).most_aircraft else None


def weapons(game: Battle, plane: Piece) -> list[Gun]:
    """What it has left, the heaviest first."""
    left = [plane.load] if plane.load else []
    if GUNS in plane.kind.loads and plane.bursts < game.charts.figures["bursts"]:
        left.append(GUNS)
    return [
        Gun(
            plane.index, f"{plane.id} {name}", f"{plane.name} ({name})", plane.kind.loads[name], WEAPONS[name]
        )
        for name in left
    ]


class Flight(Procedure[Battle]):
    def __init__(self, plane: int) -> None:
        super().__init__()
        self.plane = plane

    def copy(self) -> Flight:
        return Flight(self.plane)

    def advance(self, game: Battle) -> Decision:
        plane = game.pieces[self.plane]
        actions = [game.hex_action("to", hex_) for hex_ in range(game.grid.size)]
        actions += [LEAVE] if plane.status == ON_MAP else []
        return game.ask(plane.side, "fly", f"Where does {plane.name} fly?", actions, None, [plane.index])

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        plane = game.pieces[self.plane]
        if action is LEAVE:
            game.tell(
                "exit", plane.side, f"{game.named(plane)} flies home.", "PL 17.1", {"pieces": [plane.id]}
            )
            losses.remove(game, [plane], EXITED)
            return
        where = game.place_name(action.hex)
        data = {
            "pieces": [plane.id],
            "from": "" if plane.hex == NO_HEX else game.place_name(plane.hex),
            "to": where,
        }
        text = f"{game.named(plane)} flies to {where}."
        game.tell("step", plane.side, text, "PL 17.1", data)
        game.tell("flight", plane.side, text, "PL 17.1", {"pieces": [plane.id], "path": [where]})
        plane.status = ON_MAP
        plane.hex = action.hex
        plane.moved = True
        spotting.review_witness(game, plane)


class FlightStep(Step):
    def applies(self, game: Battle) -> bool:
        return game.duties and bool(squadron(game, game.acting))

    def actions(self, game: Battle) -> list[Action]:
        planes = squadron(game, game.acting)
        return [piece_action("fly", plane) for plane in planes if flight_refusal(game, plane) is None]

    def take(self, game: Battle, action: Action) -> None:
        game.run([Flight(action.piece)])


class Flak(Response):
    def prompt(self, game: Battle) -> str:
        return "Anti-aircraft fire: a unit that fires loses its own next segment."

    def firers(self, game: Battle, side: int) -> list[Piece]:
        return [piece for piece in game.army(side) if "AA" in piece.kind.flags]

    def hexes(self, game: Battle, side: int) -> list[int]:
        return sorted({plane.hex for plane in game.planes(1 - side)})

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        return [[plane.index] for plane in game.planes(1 - side) if plane.hex == hex_]

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        refusal = aiming.unready(game, piece) if "AA" in piece.kind.flags else NO_FLAK
        if refusal is not None:
            return refusal
        if game.grid.distance(piece.hex, hex_) > piece.kind.reach:
            return TOO_FAR
        if spotting.smoke_between(game, piece.hex, hex_):
            return spotting.SMOKE
        return aiming.UNDER_ORDERS if game.under_orders(piece) else None

    def launch(self, game: Battle, attack: Attack) -> None:
        for gun in attack.guns:
            game.pieces[gun.piece].fired = game.pieces[gun.piece].fired_flak = True
        game.run([Strike(attack)])


FLAK_FIRE: Final = Flak(ANTI_AIRCRAFT)


class FlakStep(Step):
    def applies(self, game: Battle) -> bool:
        return game.duties and bool(game.planes(game.acting))

    def opening(self, game: Battle) -> list[Procedure[Battle]]:
        return [Reaction(FLAK_FIRE, FLAK, 1 - game.acting, [])]


class AirAttack(Way):
    def firers(self, game: Battle, side: int) -> list[Piece]:
        return game.planes(side)

    def reach(self, piece: Piece) -> int:
        return 1

    def hexes(self, game: Battle, side: int) -> list[int]:
        return targets.hexes(game, side)

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        return targets.groups(game, side, hex_)

    def target_refusal(self, game: Battle, attack: Attack) -> Refusal | None:
        return ONE_STRIKE if attack.hex in game.attacked else targets.refusal(game, attack)

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        if piece.kind.sort != AIRCRAFT or piece.status != ON_MAP:
            return GROUNDED if piece.kind.sort != AIRCRAFT else aiming.ABSENT
        if piece.fired:
            return aiming.HAS_FIRED
        if game.grid.distance(piece.hex, hex_) != self.reach(piece):
            return NOT_ADJACENT
        return None if weapons(game, piece) else NO_WEAPONS

    def guns(self, game: Battle, side: int, firers: list[Piece], hex_: int) -> list[Gun]:
        able = [plane for plane in firers if self.firer_refusal(game, plane, hex_) is None]
        return [gun for plane in able for gun in weapons(game, plane)]

    def launch(self, game: Battle, attack: Attack) -> None:
        for gun in attack.guns:
            plane = game.pieces[gun.piece]
            if gun.weapon == WEAPONS[GUNS]:
                plane.bursts += 1
            else:
                plane.load = ""
        super().launch(game, attack)


AIR_ATTACK: Final = AirAttack(AIR)


class StrikeStep(AttackStep):
    def applies(self, game: Battle) -> bool:
        return game.duties and bool(game.planes(game.acting))


FLIGHT_STEP: Final = FlightStep(FLIGHT, "an aircraft flies to any hex, and attacks from next to its target.")
FLAK_STEP: Final = FlakStep(FLAK, "")
STRIKE_STEP: Final = StrikeStep(STRIKES, "choose the aircraft and their target.", AIR_ATTACK)
