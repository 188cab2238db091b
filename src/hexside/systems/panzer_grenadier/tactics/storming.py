"""Assaults and cavalry charges: who goes in, and whether it pays."""

from itertools import combinations

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import assault, charge
from hexside.systems.panzer_grenadier.rules.attacks import (
    ASSAULT,
    Attack,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.stacking import LIMIT
from hexside.systems.panzer_grenadier.tactics.outlook import (
    Outlook,
    direct_strength,
)
from hexside.systems.panzer_grenadier.tactics.plans import Volley


class Storming:
    def __init__(self, game: Battle, outlook: Outlook) -> None:
        self.game = game
        self.outlook = outlook
        self.harm = outlook.harm
        self.mission = outlook.mission
        self.weights = outlook.weights
        self.side = outlook.mission.side

    def assaults(self, units: list[Piece], leaders: list[Piece], hex_: int) -> list[Volley]:
        game = self.game
        leaders = [p for p in leaders if p.hex == hex_ or not self.outlook.must_watch(p)]
        inside = [unit for unit in units if unit.hex == hex_]
        outside = sorted([unit for unit in units if unit.hex != hex_], key=lambda u: -direct_strength(u, 1))
        parties = [inside] if inside else []
        for count in range(1, LIMIT + 1):
            parties += [inside + list(party) for party in combinations(outside[: LIMIT + 1], count)]
        volleys: list[Volley] = []
        for party in parties:
            if any(assault.refusal(game, unit, hex_, party[:n]) for n, unit in enumerate(party)):
                continue
            able = [leader for leader in leaders if assault.refusal(game, leader, hex_, party) is None]
            able.sort(
                key=lambda p: (p.hex != hex_, -p.leader.fire_bonus - p.leader.morale_bonus, p.kind.rank)
            )
            attack = Attack(ASSAULT, self.side, [piece.index for piece in party + able[:1]], hex_)
            volleys.append(Volley(attack, self._worth(attack)))
        return volleys

    def charges(self, riders: list[Piece], leaders: list[Piece], hex_: int) -> list[Volley]:
        game = self.game
        volleys: list[Volley] = []
        riders = sorted(riders, key=lambda unit: -direct_strength(unit, 1))
        for via in sorted({way for unit in riders for way in charge.ways(game, unit, hex_)}):
            party: list[Piece] = []
            for unit in riders:
                if charge.refusal(game, unit, hex_, via, party) is None:
                    party = [*party, unit]
                    able = [p for p in leaders if charge.refusal(game, p, hex_, via, party) is None]
                    attack = Attack(ASSAULT, self.side, [piece.index for piece in party + able[:1]], hex_)
                    attack.charge = True
                    volleys.append(Volley(attack, self._worth(attack, via), via))
        return volleys

    def _on_the_way(self, pieces: list[Piece], hex_: int, via: int) -> float:
        """The harm of the mines that they enter, and of the fire that a charge rides through."""
        mines, units = self.mission.mines, [p for p in pieces if p.hex != hex_ and not p.kind.leader]
        harm = total(
            [self.harm.of_mines(unit, mines[h]) for unit in units for h in (via, hex_) if h in mines]
        )
        shots = [self.outlook.danger(unit, via)[1] for unit in units if via != NO_HEX]
        return harm + self.weights.passing * total(shots[:2])  # 13.1: two shots

    def _over_the_rounds(self, attack: Attack, dealt: float, taken: float) -> tuple[float, float]:
        """The harm on both sides in all the rounds that the switches ask for, from that of the first."""
        game, wear = self.game, self.weights.wear
        ours = total([self.harm.worth(piece) for piece in game.each(attack.firers)])
        theirs = total([self.harm.worth(piece) for piece in game.at(attack.hex, attack.victim)])
        all_dealt, all_taken = dealt, taken
        while game.hooks.prolongs(attack):
            attack = attack.again()
            left = max(0.0, 1 - all_taken / ours) * max(0.0, 1 - all_dealt / theirs)
            lead = wear * (all_dealt / theirs - all_taken / ours) / 2
            all_dealt += dealt * left * max(0.0, 1 + lead)
            all_taken += taken * left * max(0.0, 1 - lead)
        return all_dealt, all_taken

    def _worth(self, attack: Attack, via: int = NO_HEX) -> float:
        game, weights, mission = self.game, self.weights, self.mission
        pieces = game.each(attack.firers)
        starts = [piece.hex for piece in pieces]
        opening = not game.holds(self.side, attack.hex)
        early = self._on_the_way(pieces, attack.hex, via)
        trial = attack.copy()
        trial.came_from = starts if opening else []
        for piece in pieces:
            game.put(piece, attack.hex)
        defence = assault.reply(game, trial)
        reply = assault.rate(game, defence)
        taken = self.harm.of(game, reply) if assault.fighters(game, defence) else 0.0
        rating = assault.rate(game, trial)
        first = early + (taken if assault.first_fire(game, defence) else 0.0)
        worth = total([self.harm.worth(piece) for piece in pieces])
        rating.strength = round(rating.strength * max(0.0, 1 - weights.first_fire * first / worth))
        dealt, taken = self._over_the_rounds(attack, self.harm.of(game, rating), taken)
        deny = opening and attack.hex in mission.to_deny
        last_chance = mission.endgame and not mission.content and attack.hex in mission.goals
        hopeless = taken > weights.hopeless * dealt and not deny and not last_chance
        hope = min(1.0, 2 * dealt / (dealt + taken)) if dealt else 0.0
        dealt, taken = dealt * mission.stake(attack.hex), taken + early
        for piece, start in zip(pieces, starts, strict=True):
            game.put(piece, start)
        if hopeless and (opening or all(start == attack.hex for start in starts)):
            return 0.0
        if opening:
            columns = min(weights.most_columns, rating.column(NOBODY) - reply.column(NOBODY))
            dealt += weights.upper_hand * columns - weights.commitment
            if not any(p.kind.officer for p in pieces) and any(not p.kind.afv for p in pieces):
                dealt -= weights.leaderless
        if deny:  # 1.2: nobody controls an assault hex
            dealt += weights.denial * mission.ground * max(0.0, 1 - mission.turns_left * taken / worth)
        elif opening and attack.hex in mission.posts and mission.attacking:
            dealt += hope * weights.contest * mission.ground * mission.urgency * mission.urgency
        if not mission.attacking:
            for start in sorted(set(starts) - {attack.hex}):
                if start in mission.posts and all(p in pieces for p in game.at(start, self.side) if p.fights):
                    taken += weights.garrison[0] * mission.ground
        return dealt - taken * mission.caution * (weights.assault_loss if opening else weights.melee_loss)
