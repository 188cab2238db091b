"""A Panzer Leader position as named numbers."""

from collections import Counter

from hexside.engine.decisions import NOBODY
from hexside.engine.game import Game
from hexside.systems.panzer_leader.options import chit_pull, hesitation
from hexside.systems.panzer_leader.options.companies import roster
from hexside.systems.panzer_leader.options.field_of_fire import FieldOfFire
from hexside.systems.panzer_leader.options.naval_support import NavalSupport
from hexside.systems.panzer_leader.rules.aiming import Aiming
from hexside.systems.panzer_leader.rules.aircraft import WEAPONS
from hexside.systems.panzer_leader.rules.barrage import BEARINGS
from hexside.systems.panzer_leader.rules.battle import FACE_DOWN, UNDER_WATER, Battle
from hexside.systems.panzer_leader.rules.pieces import (
    AT_SEA,
    CLEARING,
    DEMOLISHING,
    OBSTRUCTING,
    ON_MAP,
    STATUSES,
)
from hexside.systems.panzer_leader.rules.steps import STEPS
from hexside.systems.panzer_leader.rules.units import MOBILITIES, UNIT
from hexside.systems.panzer_leader.umpire import as_battle
from hexside.systems.survey import Feature, Reading, allegiance, both, flagged

_WORDS = """
    abandon aboard add aim arm assign at attack barrage by clear companies decline demolish detonate end enter
    equip exit face facings flee fly in keep leave load move none nothing obstruct on overrun place plot
    resolve sail smoke step stop to unload with withhold
"""
_KINDS = "deploy sail arm equip move aim plot fly opportunity regroup facing flee"
_MARKS = ("dispersed", "fired", "moved", "carried", "withheld", "aboard", "inside", "progress", "bursts")
_TRAITS = ("attack", "range", "reach", "defence", "movement", "armoured", "size")


class LeaderSurvey:
    kinds = (*STEPS, *_KINDS.split())
    stacked: tuple[str, ...] = ("unit", "attack", "defence", "armoured", "dispersed", "fired", "moved")

    def __init__(self, game: Battle) -> None:
        self.support: list[str] = []
        self.switches = [switch.id for switch in game.rules.switches]
        self.paces = [switch.id for switch in game.hooks.pace]
        landings = [turn for g in game.situation.groups if g.lands for turn in range(g.turn, g.until + 1)]
        unspent = game.clone()
        unspent.slots = {}
        guns = [g for s in game.hooks.batteries for side in (0, 1) for g in s.batteries(unspent, side, 1)]
        self.words = [
            *(*_WORDS.split(), *STEPS, *WEAPONS, *BEARINGS, *self.paces),
            *(company.id for company in game.situation.companies if roster.ID in self.switches),
            *map(str, sorted(landings)),
            *(gun.word for gun in guns),
        ]

    def places(self, picture: Game) -> list[int]:
        pieces = as_battle(picture).pieces
        return [p.hex if p.status == ON_MAP else p.sea_hex if p.status == AT_SEA else -1 for p in pieces]

    def fixed(self, picture: Game, side: int) -> Reading:
        game, reading = as_battle(picture), Reading()
        kinds, columns = [piece.kind for piece in game.pieces], reading.pieces
        for sort in sorted({UNIT, *(kind.sort for kind in kinds)}):
            columns[sort] = [kind.sort == sort for kind in kinds]
        for weapon in "IAHM":
            columns[f"weapon {weapon}"] = [kind.weapon == weapon for kind in kinds]
        for number, mobility in enumerate(MOBILITIES):
            columns[f"mobility {mobility}"] = [kind.mobility == number for kind in kinds]
        for trait in _TRAITS:
            columns[trait] = [getattr(kind, trait) for kind in kinds]
        columns["carrier"] = [kind.carrier for kind in kinds]
        for flag in sorted({flag for kind in kinds for flag in kind.flags}):
            columns[f"flag {flag}"] = [flag in kind.flags for kind in kinds]
        columns["arrives"] = [game.group(piece).turn for piece in game.pieces]
        for whose, number in both(side):
            entries = [h for g in game.situation.groups if g.side == number and g.turn for h in g.hexes]
            reading.hexes[f"{whose} entry"] = flagged(entries)
            reading.hexes[f"{whose} exit"] = flagged(game.force(number).exits)
        reading.game["moves first"] = game.situation.moves_first == side
        return reading

    def read(self, picture: Game, side: int) -> Reading:
        game = as_battle(picture)
        facts: dict[str, float] = {"own segment": game.acting == side, "segments": game.segments}
        asked = game.pending is not None and game.pending.side == game.scenario.side_ids[side]
        facts |= {f"step {step}": asked and game.step == step for step in STEPS}  # else it tells his question
        reading = Reading(_markers(game, side), _pieces(game, side), facts)
        self._add_under_way(reading, game)
        self._add_switches(reading, game, side)
        return reading

    def _add_under_way(self, reading: Reading, game: Battle) -> None:
        """The move or attack. A picture has procedures only if the decision is its side's."""
        march, top = game.march, game.stack[-1] if game.stack else None
        pace = march.pace if march else None
        reading.pieces["moving now"] = flagged([march.piece] if march else [])
        reading.pieces["movement left"] = {march.piece: march.left / 2} if march else {}
        reading.hexes["trail"] = flagged([march.start, *(hex_ for hex_, _ in march.trail)] if march else [])
        reading.game |= {f"pace {id_}": pace is not None and pace.id == id_ for id_ in self.paces}
        reading.hexes["target"] = flagged([top.attack.hex if isinstance(top, Aiming) else game.overrun])
        reading.pieces["target"] = flagged(top.attack.targets if isinstance(top, Aiming) else [])

    def _add_switches(self, reading: Reading, game: Battle, side: int) -> None:
        pieces, columns = game.pieces, reading.pieces
        if roster.ID in self.switches:
            _add_companies(columns, game)
        if chit_pull.ID in self.switches:
            drawn = game.slot(chit_pull.ID)
            tokens = [chit_pull.Token(p.counter.side, chit_pull.colour_of(game, p)) for p in pieces]
            columns["chit drawn"] = [token.key(game) in drawn for token in tokens]
            columns["acted under a chit"] = [piece.id in drawn for piece in pieces]
        if hesitation.ID in self.switches:
            columns["hesitation checked"] = [piece.id in game.slot(hesitation.ID) for piece in pieces]
        for switch in game.rules.switches:
            if isinstance(switch, FieldOfFire):
                facings = [switch.facing(game, piece) for piece in pieces]
                for number, bearing in enumerate(BEARINGS):
                    columns[f"faces {bearing}"] = [facing == number for facing in facings]
            elif isinstance(switch, NavalSupport):
                for ahead in range(switch.delay() + 1):
                    reading.game[f"naval points in {ahead}"] = switch.left(game, side, game.turn + ahead)


def _pieces(game: Battle, side: int) -> dict[str, Feature]:
    pieces = game.pieces
    columns: dict[str, Feature] = {"own": [piece.side == side for piece in pieces]}
    for number, status in enumerate(STATUSES):
        columns[f"status {status}"] = [piece.status == number for piece in pieces]
    for name in _MARKS:
        columns[name] = [getattr(piece, name) for piece in pieces]
    for task in (CLEARING, DEMOLISHING, OBSTRUCTING):
        columns[task] = {piece.index: 1 for piece in pieces if piece.task == task}
    for weapon in WEAPONS:
        columns[weapon] = {
            piece.index: piece.kind.loads[weapon]
            for piece in pieces
            if weapon in piece.kind.loads and (piece.load == weapon or WEAPONS[weapon] == "I")
        }
    return columns | {
        "loaded": [piece.cargo != NOBODY for piece in pieces],
        "equipped": [piece.equipment != NOBODY for piece in pieces],
        "spotted": [bool(piece.witnesses) for piece in pieces],
        "sails on": [piece.sea_turn for piece in pieces],
        "acting": flagged(game.band.members),
        "attacked": flagged(game.struck),
        "plotted": flagged([plot.gun.piece for plot in game.plots]),
    }


def _markers(game: Battle, side: int) -> dict[str, Feature]:
    sign = allegiance(side)
    now: Counter[int] = Counter()
    later: Counter[int] = Counter()
    for plot in game.plots:
        (later if plot.due > game.turn else now)[plot.hex] += plot.gun.attack
    return {
        "territory": {hex_: sign[owner] for hex_, owner in game.owner.items()},
        "smoke": flagged(list(game.smoke)),
        "wrecks": dict(game.wrecks),
        "minefield": flagged(game.minefields),
        "block": flagged(game.blocks),
        "blown bridge": flagged(game.blown),
        "temporary bridge": flagged(list(game.pontoons)),
        "fortification": {hex_: game.pieces[index].kind.defence for hex_, index in game.forts.items()},
        "craft": flagged([hex_ for hex_, shown in game.afloat.items() if shown == FACE_DOWN]),
        "submerged": flagged([hex_ for hex_, shown in game.afloat.items() if shown == UNDER_WATER]),
        "sailings": dict(Counter(p.sea_hex for p in game.pieces if p.sea_turn > game.turn)),
        "plotted now": dict(now),
        "plotted later": dict(later),
        "attacked": flagged(game.attacked),
    }


def _add_companies(columns: dict[str, Feature], game: Battle) -> None:
    teams = [roster.team_of(game, piece) for piece in game.pieces]
    for company in game.situation.companies:
        columns[f"company {company.id}"] = [team.company is company for team in teams]
    columns["quality"] = [team.quality for team in teams]
    for fact in (roster.ROUTED, roster.HITS, roster.WORN, roster.STALLED):
        known = {id_: roster.fact(game, id_, fact) for id_ in {team.id for team in teams}}
        columns[fact] = [known[team.id] for team in teams]
    for fact in (roster.TRIED, roster.FLEEING):
        columns[fact] = [roster.fact(game, piece.id, fact) for piece in game.pieces]
