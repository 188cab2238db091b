"""A Panzer Grenadier position as named numbers."""

from collections import Counter
from collections.abc import Iterable

from hexside.board.grid import EDGES, NO_HEX
from hexside.engine.game import Game
from hexside.systems.panzer_grenadier.options.ammo_limits import AmmoLimits
from hexside.systems.panzer_grenadier.options.artillery_spotting import ArtillerySpotting
from hexside.systems.panzer_grenadier.options.excess_initiative import ExcessInitiative
from hexside.systems.panzer_grenadier.options.isolation import IsolationRule, isolations
from hexside.systems.panzer_grenadier.options.strategic_isolation import StrategicIsolation, edge_of
from hexside.systems.panzer_grenadier.rules import aircraft, bombardment, movement, smoke
from hexside.systems.panzer_grenadier.rules.battle import PASSED, UNKNOWN, Battle
from hexside.systems.panzer_grenadier.rules.firing import Barrage, Joining
from hexside.systems.panzer_grenadier.rules.ground import POINT
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, DISRUPTED, ROLES, stack_number
from hexside.systems.panzer_grenadier.rules.units import MOBILITIES, UNARMED
from hexside.systems.panzer_grenadier.umpire import as_battle
from hexside.systems.survey import Feature, Reading, allegiance, both, flagged

_WORDS = """
    aboard activate add again assault assign at begin bombard call cease charge clear consolidate cross
    decline dig disengage edge end entrench escape exhaust exit fire flee fly go halt hold keep leave lift
    load lose mine move none one pace pass pick place recover reinforce request resolve resupply segment shoot
    smoke spend stay step strike to unload via with
"""
_KINDS = """
    deploy works tank-leaders segment declare act move fire join barrage strike smoke withdraw opportunity
    again casualty flee escape edge spotter keep
"""
_MARKS = ("hidden", "aboard", "tank_leader", "dug_in", "spotted", "acted", "moved", "led", "exited", "merged")
_COUNTS = ("steps", "morale", "direct_shots", "anti_tank_shots")
_TRAITS = ("leader", "combat", "vehicle", "afv", "transport", "open_top", "movement", "armour", "loss_weight")


class GrenadierSurvey:
    kinds = tuple(_KINDS.split())
    stacked: tuple[str, ...] = (
        *("steps", "leader", "afv", "direct", "bombard", "anti tank"),
        *("disrupted", "demoralized", "dug in", "acted"),
    )

    def __init__(self, game: Battle) -> None:
        forces = list(enumerate(game.situation.forces))
        self.increments = [(side, increment) for side, force in forces for increment in force.artillery]
        self.sorties = [(side, sortie) for side, force in forces for sortie in force.support.sorties]
        self.support = [i.id for _, i in self.increments] + [sortie.id for _, sortie in self.sorties]
        self.rows = {id_: row for row, id_ in enumerate([*game.scenario.piece_ids, *self.support])}
        self.switches = [switch.id for switch in game.rules.switches]
        self.paces = [switch.id for switch in game.hooks.paces]
        arriving = Counter(
            p.counter.group for p in game.pieces if game.situation.groups[p.counter.group].turn
        )
        stacks = [f"stack-{number}" for number in range(1, max(arriving.values(), default=0) + 1)]
        self.words = [*_WORDS.split(), *EDGES, *self.paces, *stacks]

    def places(self, picture: Game) -> list[int]:
        return [piece.hex for piece in as_battle(picture).pieces]

    def fixed(self, picture: Game, side: int) -> Reading:
        game, reading = as_battle(picture), Reading()
        kinds, groups = [piece.kind for piece in game.pieces], game.situation.groups
        columns = reading.pieces
        for class_ in sorted({kind.class_ for kind in kinds}):
            columns[f"class {class_}"] = [kind.class_ == class_ for kind in kinds]
        columns["class off-board"] = self._flagged(increment.id for _, increment in self.increments)
        columns["class aircraft"] = self._flagged(sortie.id for _, sortie in self.sorties)
        for number, mobility in enumerate(MOBILITIES):
            columns[f"mobility {mobility}"] = [kind.mobility == number for kind in kinds]
        for trait in _TRAITS:
            columns[trait.replace("_", " ")] = [getattr(kind, trait) for kind in kinds]
        columns["full steps"] = [kind.steps for kind in kinds]
        columns["rank"] = [kind.rank + 1 for kind in kinds]
        columns["efficient"] = [piece.counter.efficient for piece in game.pieces]
        columns["arrives"] = [
            *(groups[piece.counter.group].turn for piece in game.pieces),
            *(0 for _ in self.increments),
            *(sortie.turn for _, sortie in self.sorties),
        ]
        for whose, number in both(side):
            entries = [
                hex_ for group in groups if group.side == number and group.turn for hex_ in group.hexes
            ]
            reading.hexes[f"{whose} entry"] = flagged(entries)
            reading.hexes[f"{whose} exit"] = flagged(game.force(number).exits)
        return reading

    def read(self, picture: Game, side: int) -> Reading:
        game = as_battle(picture)
        reading = Reading(_markers(game, side), self._pieces(game, side), _tallies(game, side))
        self._add_fire(reading, game)
        self._add_under_way(reading, game)
        self._add_switches(reading, game, side)
        return reading

    def _flagged(self, ids: Iterable[str]) -> dict[int, float]:
        return flagged([self.rows[id_] for id_ in ids if id_ in self.rows])

    def _pieces(self, game: Battle, side: int) -> dict[str, Feature]:
        pieces = game.pieces
        sides = [piece.side for piece in pieces] + [owner for owner, _ in [*self.increments, *self.sorties]]
        columns: dict[str, Feature] = {"own": [owner == side for owner in sides]}
        for name in (*_COUNTS, *_MARKS):
            columns[name.replace("_", " ")] = [getattr(piece, name) for piece in pieces]
        for number, role in enumerate(ROLES[1:], 1):
            columns[f"role {role}"] = {piece.index: 1 for piece in pieces if piece.role == number}
        ready = [i.id for _, i in self.increments if bombardment.unready(game, i.id) is None]
        ready += [sortie.id for _, sortie in self.sorties if aircraft.unready(game, sortie) is None]
        return columns | {
            "disrupted": [piece.state == DISRUPTED for piece in pieces],
            "demoralized": [piece.state == DEMORALIZED for piece in pieces],
            "digging": [piece.dug_on > 0 for piece in pieces],
            "crossing": [piece.bank != NO_HEX for piece in pieces],
            "loaded": flagged([piece.carrier for piece in pieces]),
            "waiting stack": {piece.index: stack_number(piece.hex) for piece in pieces if piece.hex < NO_HEX},
            "fire bonus": [piece.leader.fire_bonus for piece in pieces],
            "morale bonus": [piece.leader.morale_bonus for piece in pieces],
            "ready": self._flagged(ready),
        }

    def _add_fire(self, reading: Reading, game: Battle) -> None:
        values = [piece.values if piece.steps else UNARMED for piece in game.pieces]
        planes = [aircraft.type_of(game, s) if s.id in game.aircraft else None for _, s in self.sorties]
        for name in ("direct", "bombard", "anti_tank"):
            fires = [getattr(side, name) for side in values]
            reading.pieces[name.replace("_", " ")] = [
                *(fire.strength if fire else 0 for fire in fires),
                *(increment.strength * (name == "bombard") for _, increment in self.increments),
                *(getattr(plane, name, 0) for plane in planes),
            ]
            reading.pieces[f"{name.replace('_', ' ')} range"] = [fire.range if fire else 0 for fire in fires]

    def _add_under_way(self, reading: Reading, game: Battle) -> None:
        """The move or attack. A picture has procedures only if the decision is its side's."""
        march, top = game.march, game.stack[-1] if game.stack else None
        party = game.each(march.party) if march else []
        pace = march.pace if march else None
        reading.pieces["moving now"] = flagged([piece.index for piece in party])
        reading.pieces["movement left"] = {
            piece.index: (movement.allowance(game, piece, pace, True) - piece.spent) / POINT
            for piece in party
        }
        reading.hexes["trail"] = flagged([march.start, *march.hexes] if march else [])
        reading.game |= {f"pace {id_}": pace is not None and pace.id == id_ for id_ in self.paces}
        reading.hexes["target"] = flagged([top.attack.hex] if isinstance(top, Joining) else [])
        for verb in ("fire", "bombard", "assault", "reinforce", "charge"):
            reading.game[f"joining {verb}"] = isinstance(top, Joining) and top.verb == verb
        reading.pieces["called"] = self._flagged(
            [i.id for i in top.called] if isinstance(top, Barrage) else []
        )

    def _add_switches(self, reading: Reading, game: Battle, side: int) -> None:
        if AmmoLimits.id in self.switches:
            reading.pieces["out of ammunition"] = self._flagged(game.slot(AmmoLimits.id))
        if ArtillerySpotting.id in self.switches:
            spotters = game.slot(ArtillerySpotting.id)
            for gun in [p.id for p in game.pieces if p.kind.bombards] + [i.id for _, i in self.increments]:
                reading.pieces[f"spots for {gun}"] = self._flagged([str(spotters.get(gun, ""))])
        if ExcessInitiative.id in self.switches:
            reading.game["segment kept"] = bool(game.slot(ExcessInitiative.id).get("kept"))
        if any(isinstance(switch, IsolationRule) for switch in game.rules.switches):
            reading.pieces["isolated"] = flagged([u.index for found in isolations(game) for u in found.units])
        if StrategicIsolation.id in self.switches:
            for whose, number in both(side):
                reading.game |= {f"{whose} edge {edge}": edge_of(game, number) == edge for edge in EDGES}


def _markers(game: Battle, side: int) -> dict[str, Feature]:
    sign = allegiance(side)
    return {
        "territory": [sign[owner] for owner in game.owner],
        "smoke": flagged(list(game.smoke)),
        "fresh smoke": flagged([hex_ for hex_, turn in game.smoke.items() if turn == game.turn]),
        "wrecks": dict(Counter(game.wrecks)),
        "entrenchment": flagged(list(game.entrenchments)),
        "minefield": flagged(list(game.minefields)),
        "minefield face down": {hex_: sign[layer] for hex_, layer in game.face_down.items()},
        "minefield strength": {hex_: mines for hex_, mines in game.minefields.items() if mines != UNKNOWN},
    }


def _tallies(game: Battle, side: int) -> dict[str, float]:
    facts: dict[str, float] = {
        "night": game.night,
        "visibility": game.visibility,
        "won initiative": bool(game.opening or game.segments) and game.first == side,
        "opening segments": game.opening,
        "segments": len(game.segments),
        "just passed": any(how == PASSED for _, how in game.segments[-2:]),
    }
    for whose, number in both(side):
        facts[f"{whose} initiative"] = game.initiative(number)
        facts[f"{whose} smoke left"] = smoke.left(game, number)
        facts[f"{whose} headless"] = 0 < game.turn <= game.headless_until[number]
    return facts
