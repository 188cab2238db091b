"""15.2: air strikes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar, Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.events import Modifier, listed, net
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, DIRECT, Attack, AttackStage
from hexside.systems.panzer_grenadier.rules.battle import Battle, piece_action
from hexside.systems.panzer_grenadier.rules.fire import NO_ENEMY
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.shooting import Shot
from hexside.systems.panzer_grenadier.rules.situation import Sortie
from hexside.systems.panzer_grenadier.rules.spotting import fails_to_spot, spotted_hexes
from hexside.systems.panzer_grenadier.rules.units import AircraftType

SEARCH: Final = Throw("air-strike", 1)
FLOWN: Final = Refusal("has made its one strike", "15.2")
NOT_YET: Final = Refusal("is not available yet", "15.2")
GROUNDED: Final = Refusal("cannot strike at night", "15.2")
NO_TARGET: Final = Refusal("has no target that a friendly piece spots", "15.2")
UNSPOTTED: Final = Refusal("can strike only a hex that a friendly piece spots", "15.2")
INTO_ASSAULT: Final = Refusal("cannot strike an assault hex", "15.2")
WRONG_WEAPON: Final = Refusal(
    "has no weapon for that: direct fire strikes a hex, anti-tank fire a vehicle", "15.2"
)


def type_of(game: Battle, sortie: Sortie) -> AircraftType:
    return sortie.pool[game.aircraft.get(sortie.id, 0)]


def unready(game: Battle, sortie: Sortie) -> Refusal | None:
    if sortie.id not in game.aircraft:
        return FLOWN
    return NOT_YET if game.turn < sortie.turn else GROUNDED if game.night else None


def refusal(game: Battle, side: int, hex_: int) -> Refusal | None:
    if hex_ < 0 or not game.occupies(1 - side, hex_):
        return NO_ENEMY
    if game.is_assault_hex(hex_):
        return INTO_ASSAULT
    return None if any(fails_to_spot(game, piece, hex_) is None for piece in game.army(side)) else UNSPOTTED


def _spotted(game: Battle, side: int, aircraft: AircraftType) -> Iterator[int]:
    """The hexes that it may strike and has a weapon for, in no order."""
    enemies = [
        p for p in game.exposed(1 - side) if aircraft.direct or (aircraft.anti_tank and p.kind.vehicle)
    ]
    for hex_ in spotted_hexes(game, game.army(side), enemies):
        if not game.is_assault_hex(hex_):
            yield hex_


def targets(game: Battle, side: int, aircraft: AircraftType) -> list[Action]:
    hexes = sorted(_spotted(game, side, aircraft))
    actions = [game.hex_action("strike", hex_) for hex_ in hexes if aircraft.direct]
    vehicles = [p for hex_ in hexes for p in game.exposed_at(hex_, 1 - side) if p.kind.vehicle]
    return actions + [piece_action("strike", vehicle) for vehicle in vehicles if aircraft.anti_tank]


def calls(game: Battle, side: int) -> list[Action]:
    actions: list[Action] = []
    useful: dict[tuple[bool, bool], bool] = {}  # by the weapons that it has
    for sortie in game.force(side).support.sorties:
        if unready(game, sortie) is None:
            aircraft = type_of(game, sortie)
            weapons = (aircraft.direct > 0, aircraft.anti_tank > 0)
            if weapons not in useful:
                useful[weapons] = next(_spotted(game, side, aircraft), None) is not None
            if useful[weapons]:
                actions.append(Action("fly", f"fly {sortie.id}"))
    return actions


def sorties_named(game: Battle, side: int, name: str) -> list[Sortie]:
    return [sortie for sortie in game.force(side).support.sorties if sortie.id == name]


def call_objection(game: Battle, side: int, name: str) -> IllegalAction | None:
    sorties = sorties_named(game, side, name)
    return (unready(game, sorties[0]) or NO_TARGET).error(name) if sorties else None


def attack_on(side: int, aircraft: AircraftType, hex_: int, vehicle: Piece | None) -> Attack:
    attack = Attack(DIRECT if vehicle is None else ANTI_TANK, side, [], hex_)
    attack.aircraft = aircraft
    attack.targets = [] if vehicle is None else [vehicle.index]
    return attack


def search_modifiers(game: Battle, attack: Attack) -> list[Modifier]:
    charts = game.charts
    guns = [p for p in game.exposed(attack.victim) if p.kind.anti_aircraft and p.can_fire]
    flak = any(game.grid.distance(gun.hex, attack.hex) <= charts.anti_aircraft_range for gun in guns)
    cover = [charts.modifier["air.cover"]] if game.ground.seen_within[attack.hex] else []
    return cover + ([charts.modifier["air.flak"]] if flak else [])


def finds(game: Battle, attack: Attack, roll: int) -> bool:
    return roll + net(search_modifiers(game, attack)) >= game.charts.aircraft_find_on


class DrawAircraft(Deed[Battle]):
    def perform(self, game: Battle) -> None:
        for side in (0, 1):
            sorties = game.force(side).support.sorties
            for sortie in sorties:
                kinds = len(sortie.pool)
                drawn = game.roll(Throw("aircraft-draw", 1, kinds), sortie.id).total if kinds > 1 else 1
                game.aircraft[sortie.id] = drawn - 1
            if sorties:
                names = listed([type_of(game, sortie).name.lower() for sortie in sorties])
                game.tell("aircraft", side, f"{game.side_name(side)} air strikes: {names}.", "15.2")


class AirStrike(Procedure[Battle]):
    def __init__(self, side: int, sortie: Sortie) -> None:
        super().__init__()
        self.side = side
        self.sortie = sortie

    def copy(self) -> AirStrike:
        return AirStrike(self.side, self.sortie)

    def advance(self, game: Battle) -> Decision | None:
        aircraft = type_of(game, self.sortie)
        prompt = f"Choose the target of the {aircraft.name.lower()}."
        return game.ask(self.side, "strike", prompt, targets(game, self.side, aircraft))

    def choose(self, game: Battle, action: Action) -> None:
        self.done = True
        aircraft = type_of(game, self.sortie)
        del game.aircraft[self.sortie.id]
        vehicle = None if action.piece == NOBODY else game.pieces[action.piece]
        game.run(
            [Search(attack_on(self.side, aircraft, action.hex if vehicle is None else vehicle.hex, vehicle))]
        )

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "strike" or (action.piece == NOBODY and action.hex == NO_HEX):
            return None
        hex_ = action.hex if action.piece == NOBODY else game.pieces[action.piece].hex
        return (refusal(game, self.side, hex_) or WRONG_WEAPON).error(type_of(game, self.sortie).name)


class Search(AttackStage):
    """The roll to find the target. The aircraft is spent either way."""

    uncertain: ClassVar[bool] = True

    def perform(self, game: Battle) -> None:
        attack = self.attack
        assert attack.aircraft is not None
        modifiers = search_modifiers(game, attack)
        who = f"The {game.side_name(attack.side)} {attack.aircraft.name.lower()}"
        where = game.place_name(attack.hex)
        about = f"{who} looks for its target in {where}"
        roll = game.roll(SEARCH, game.scenario.side_ids[attack.side], about)
        found = finds(game, attack, roll.total)
        luck = f"{roll.total + net(modifiers)} where {game.charts.aircraft_find_on} is needed"
        text = f"{about}, {luck}, and {'finds it' if found else 'turns for home'}."
        game.tell("strike", attack.side, text, "15.2", {"hex": where, "found": found}, [roll], modifiers)
        if found:
            game.run([Shot(attack)])
