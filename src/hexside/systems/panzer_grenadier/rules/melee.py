"""A round of assault as its odds see it: the positions that each side can be in, and the blows between.

A side's blow depends on the enemy only through his front, and harms him only through its punch. So the
rules are asked once for each position and front, and not for each pair of positions.
"""

from __future__ import annotations

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.odds import Odds
from hexside.systems.panzer_grenadier.rules import assault
from hexside.systems.panzer_grenadier.rules.attacks import Attack, aim
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import UNTOUCHED, Blow, Ending
from hexside.systems.panzer_grenadier.rules.blow_odds import BlowReckoner, reckoner
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, Piece, state_of, steps_of
from hexside.systems.panzer_grenadier.rules.supposing import landed

ATTACKERS: Final = 0
DEFENDERS: Final = 1
AT_THE_START: Final = 0  # the number of each side's first position
NO_BLOW: Final = -1  # in place of a punch
# A punch is its column, and so much for each sort of dealers. Sorts differ in whether they can hit armour
# (7.63), and in what the switches make of them.
_SORT: Final = 1000

# The conditions and the carriers of a side's pieces in the hex, and for the attackers those who take part.
Position = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


class Camp:
    """One side's pieces in the hex of a scratch game, and the positions that they can be put in."""

    def __init__(self, game: Battle, hex_: int, side: int, firers: list[int]) -> None:
        self.game = game
        self.hex = hex_
        self.pieces = [piece.index for piece in game.exposed_at(hex_, side)]
        self.armoured = any(piece.kind.afv for piece in game.each(self.pieces))
        self.positions: list[Position] = []
        self.numbers: dict[Position, int] = {}
        self.laid = self.read(game, tuple(firers))

    def number(self, position: Position) -> int:
        found = self.numbers.get(position)
        if found is None:
            found = self.numbers[position] = len(self.positions)
            self.positions.append(position)
        return found

    def read(self, game: Battle, firers: tuple[int, ...]) -> int:
        pieces = game.each(self.pieces)
        return self.number((tuple([p.condition for p in pieces]), tuple([p.carrier for p in pieces]), firers))

    def lay(self, position: int) -> None:
        if position == self.laid:
            return
        self.laid = position
        conditions, carriers, _ = self.positions[position]
        for i, piece in enumerate(self.game.each(self.pieces)):
            piece.steps, piece.state = steps_of(conditions[i]), state_of(conditions[i])
            piece.carrier = carriers[i]
            place = self.hex if piece.steps else NO_HEX
            if piece.hex != place:
                self.game.put(piece, place)

    def after(self, position: int, blow: Blow, endings: Odds[Ending]) -> Odds[int]:
        """The positions that the blow's endings leave."""
        before, carriers, firers = self.positions[position]
        places = [self.pieces.index(index) for index in blow.aim.pieces]
        riding = any(carrier != NOBODY for carrier in carriers)
        counts: dict[int, int] = {}
        for ending, count in endings.counts.items():
            if riding:
                self.lay(position)
                left = self.read(landed(self.game, blow.ended(ending)), firers)
            else:
                conditions = list(before)
                for i, held in enumerate(ending[0][-1]):
                    conditions[places[i]] = held
                left = self.number((tuple(conditions), carriers, firers))
            counts[left] = counts.get(left, 0) + count
        return Odds(counts, endings.cases)


class Melee:
    """One round. `side` is ATTACKERS or DEFENDERS, and a front is named by the first position to show it."""

    def __init__(self, game: Battle, attack: Attack, camps: list[Camp]) -> None:
        self.game = game
        self.attack = attack
        self.camps = camps
        self.front_names: dict[object, int] = {}
        self.fronts: dict[tuple[int, int], int] = {}
        self.punches: dict[tuple[int, int, int], int] = {}
        self.dealers: dict[tuple[int, int], int] = {}  # by side and punch, a position that deals it
        self.sorts: dict[object, int] = {}
        self.aimed: dict[tuple[int, int, int], tuple[Blow, BlowReckoner]] = {}
        self.results: dict[tuple[int, int, int], Odds[int]] = {}
        self.answers: dict[tuple[int, int, int], Odds[int]] = {}
        self.survivors: dict[tuple[int, int], int | None] = {}
        self.first_fires: dict[int, bool] = {}

    def _lay(self, side: int, own: int, enemy: int) -> Attack:
        """Set both sides out, and give the side's half of the round."""
        self.camps[side].lay(own)
        self.camps[1 - side].lay(enemy)
        attack, attackers = self.attack.copy(), self.camps[ATTACKERS]
        attack.firers = list(attackers.positions[attackers.laid][2])
        return attack if side == ATTACKERS else assault.reply(self.game, attack)

    def front(self, side: int, position: int) -> int:
        """Alike for positions in which all is alike that `assault.rate` reads of the enemy."""
        found = self.fronts.get((side, position))
        if found is None:
            game = self.game
            struck = self._lay(1 - side, AT_THE_START, position).struck(game)
            units = [piece for piece in struck if not piece.kind.leader and not piece.aboard]
            shown = (
                side,
                bool(struck),
                max([(unit.kind.combat, unit.morale) for unit in units] or [(False, 0)]),
                all(unit.state == DEMORALIZED for unit in units),
                any(entrenched(game, unit) for unit in units),
                self._marks([piece for piece in struck if not piece.aboard]),
            )
            found = self.fronts[side, position] = self.front_names.setdefault(shown, position)
        return found

    def _marks(self, pieces: list[Piece]) -> object:
        hooks = self.game.hooks
        return frozenset([hooks.marks(self.game, p, p.hex) for p in pieces]) if hooks.tells_apart else None

    def punch(self, side: int, position: int, front: int) -> int:
        found = self.punches.get((side, position, front))
        if found is None:
            game, attack, found = self.game, self._lay(side, position, front), NO_BLOW
            if assault.fighters(game, attack) and attack.struck(game):
                rating = assault.rate(game, attack)
                hits_armour = self.camps[1 - side].armoured and aim(game, rating).aim.hits_armour
                sort = (hits_armour, self._marks(game.each(rating.firers)))
                found = rating.column(NOBODY) + _SORT * self.sorts.setdefault(sort, len(self.sorts))
            self.punches[side, position, front] = found
            self.dealers[side, found] = position
        return found

    def fires_first(self, defenders: int) -> bool:
        if defenders not in self.first_fires:
            defence = self._lay(DEFENDERS, defenders, AT_THE_START)
            self.first_fires[defenders] = assault.first_fire(self.game, defence)
        return self.first_fires[defenders]

    def _blow_on(self, side: int, position: int, punch: int) -> tuple[Blow, BlowReckoner]:
        key = (side, position, punch // _SORT)
        if key not in self.aimed:
            attack = self._lay(1 - side, self.dealers[1 - side, punch], position)
            aimed = aim(self.game, assault.rate(self.game, attack))
            self.aimed[key] = (aimed, reckoner(aimed.aim))
        blow = self.aimed[key][0].copy()
        blow.columns = [UNTOUCHED if column == UNTOUCHED else punch % _SORT for column in blow.columns]
        return blow, self.aimed[key][1]

    def result(self, side: int, position: int, punch: int) -> Odds[int]:
        """The positions in which the enemy's punch can leave the side."""
        if punch == NO_BLOW:
            return Odds({position: 1})
        found = self.results.get((side, position, punch))
        if found is None:
            blow, odds = self._blow_on(side, position, punch)
            found = self.camps[side].after(position, blow, odds.endings(blow))
            self.results[side, position, punch] = found
        return found

    def fates(self, side: int, position: int, punch: int) -> Odds[tuple[int, int]]:
        """The same as (piece, condition) pairs, which is far cheaper."""
        camp = self.camps[side]
        conditions = dict(zip(camp.pieces, camp.positions[position][0], strict=True))
        counts: dict[tuple[int, int], int] = {}
        cases = 1
        if punch != NO_BLOW:
            blow, odds = self._blow_on(side, position, punch)
            fates, pieces = odds.fates(blow), blow.aim.pieces
            counts = {(pieces[fate[0]], fate[1]): count for fate, count in fates.counts.items()}
            cases = fates.cases
            for index in pieces:
                del conditions[index]
        for index, held in conditions.items():
            counts[index, held] = cases
        return Odds(counts, cases)

    def answer(self, attackers: int, first_fire: int, front: int) -> Odds[int]:
        """12.4: the punches that first fire can leave the attackers with."""
        found = self.answers.get((attackers, first_fire, front))
        if found is None:
            left = self.result(ATTACKERS, attackers, first_fire)
            counts: dict[int, int] = {}
            for position, count in left.counts.items():
                punch = self.punch(ATTACKERS, position, front)
                counts[punch] = counts.get(punch, 0) + count
            found = self.answers[attackers, first_fire, front] = Odds(counts, left.cases)
        return found

    def fights_on(self, side: int, position: int) -> int | None:
        """The position in which the side enters the next round, if there is one for all that it can tell."""
        if (side, position) not in self.survivors:
            attackers, defenders = (position, AT_THE_START) if side == ATTACKERS else (AT_THE_START, position)
            again = assault.next_round(self.game, self._lay(ATTACKERS, attackers, defenders))
            found = None if again is None else position
            if again is not None and side == ATTACKERS:
                found = self.camps[side].read(self.game, tuple(again.firers))
            self.survivors[side, position] = found
        return self.survivors[side, position]
