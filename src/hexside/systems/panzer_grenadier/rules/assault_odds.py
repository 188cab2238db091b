"""The exact chances of an assault, over one round or all of them.

Two full stacks can stand in a million pairs of positions. But once the punches so far are given, the sides
are independent. So the odds are kept as a sum of terms, each a product of the two sides' own odds.
"""

from __future__ import annotations

from fractions import Fraction

from hexside.engine.odds import Odds
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.melee import (
    AT_THE_START,
    ATTACKERS,
    DEFENDERS,
    NO_BLOW,
    Camp,
    Melee,
)

Term = tuple[Odds[int], Odds[int]]  # over the attackers' positions, and over the defenders'


class AssaultOdds:
    """The attackers must be in the hex. `reached` has the chance that each round is fought."""

    def __init__(self, game: Battle, attack: Attack) -> None:
        game = game.clone()
        self.camps = [
            Camp(game, attack.hex, attack.side, attack.firers),
            Camp(game, attack.hex, attack.victim, []),
        ]
        self.melee = Melee(game, attack, self.camps)
        self.terms: list[Term] = [(Odds({AT_THE_START: 1}), Odds({AT_THE_START: 1}))]
        self.reached = [Fraction(1)]
        # By side and punch, the positions that take it as their last.
        self.last_blows: dict[tuple[int, int], Odds[int]] = {}

    def fight_on(self, most: int | None) -> bool:
        """Go on to the last round. False, and of no more use, if that takes over `most` positions."""
        game, met = self.melee.game, 0
        while game.hooks.prolongs(self.melee.attack):
            if most is not None and 2 ** max([len(camp.pieces) for camp in self.camps]) > most:
                return False
            if len(self.terms) > len(self._positions(ATTACKERS)):
                self._regroup()
            terms, self.terms = self.terms, []
            for term in terms:
                self._fight(term[0], term[1])
            met += len(self._positions(ATTACKERS)) + len(self._positions(DEFENDERS))
            if most is not None and met > most:
                return False
            going: Odds[int] = Odds({})
            for attackers, defenders in self.terms:
                going.add_one(0, attackers.count() * defenders.count(), attackers.cases * defenders.cases)
            self.reached.append(Fraction(going.count(), going.cases))
            self.melee = Melee(game, self.melee.attack.again(), self.camps)
        return True

    def finish(self) -> dict[tuple[int, int], Fraction]:
        """Fight the present round as the last, and give the chance of each (piece, condition)."""
        for attackers, defenders in self.terms:
            for first, part in self._by_first_fire(defenders).items():
                self._fight_last(attackers, part, first)
        fates: Odds[tuple[int, int]] = Odds({})
        for (side, punch), positions in self.last_blows.items():
            for position, count in positions.counts.items():
                fates.add(self.melee.fates(side, position, punch), count, positions.cases)
        return fates.chances()

    def _positions(self, side: int) -> set[int]:
        return {p for term in self.terms for p in (term[0] if side == ATTACKERS else term[1]).counts}

    def _regroup(self) -> None:
        """A term for each of the attackers' positions, so that the terms do not multiply for ever."""
        rows: dict[int, Odds[int]] = {position: Odds({}) for position in self._positions(ATTACKERS)}
        for attackers, defenders in self.terms:
            for position, count in attackers.counts.items():
                rows[position].add(defenders, count, attackers.cases)
        self.terms = [(Odds({position: 1}), defenders) for position, defenders in rows.items()]

    def _fight(self, attackers: Odds[int], defenders: Odds[int]) -> None:
        """12.4, as `assault.Round` orders the blows."""
        for first, part in self._by_first_fire(defenders).items():
            for reply, firing, hit in self._exchanges(DEFENDERS, part, attackers):
                left = self._struck(ATTACKERS, hit, reply) if first else hit
                for punch, striking, target in self._exchanges(ATTACKERS, left, firing):
                    self._end_round(
                        striking if first else self._struck(ATTACKERS, striking, reply),
                        self._struck(DEFENDERS, target, punch),
                    )

    def _fight_last(self, attackers: Odds[int], defenders: Odds[int], first: bool) -> None:
        """Now only each side's own odds matter, and no longer how they go together."""
        for reply, firing, hit in self._exchanges(DEFENDERS, defenders, attackers):
            self._end(ATTACKERS, reply, hit, firing.count(), firing.cases)
            if first:
                self._answer_first_fire(hit, reply, firing)
        if not first:
            for punch, striking, target in self._exchanges(ATTACKERS, attackers, defenders):
                self._end(DEFENDERS, punch, target, striking.count(), striking.cases)

    def _answer_first_fire(self, attackers: Odds[int], reply: int, defenders: Odds[int]) -> None:
        for front, target in self._by_front(DEFENDERS, defenders).items():
            punches: Odds[int] = Odds({})
            for position, count in attackers.counts.items():
                punches.add(self.melee.answer(position, reply, front), count, attackers.cases)
            for punch, count in punches.counts.items():
                self._end(DEFENDERS, punch, target, count, punches.cases)

    def _end_round(self, attackers: Odds[int], defenders: Odds[int]) -> None:
        """There is another round only if both sides can fight on."""
        attacking, spent = self._fighting_on(ATTACKERS, attackers)
        defending, beaten = self._fighting_on(DEFENDERS, defenders)
        self._end(ATTACKERS, NO_BLOW, spent, defenders.count(), defenders.cases)
        self._end(ATTACKERS, NO_BLOW, attacking, beaten.count(), defenders.cases)
        self._end(DEFENDERS, NO_BLOW, beaten, attackers.count(), attackers.cases)
        self._end(DEFENDERS, NO_BLOW, defending, spent.count(), attackers.cases)
        if attacking.counts and defending.counts:
            self.terms.append((attacking, defending))

    def _end(self, side: int, punch: int, positions: Odds[int], count: int, cases: int) -> None:
        if count:
            self.last_blows.setdefault((side, punch), Odds({})).add(positions, count, cases)

    def _fighting_on(self, side: int, positions: Odds[int]) -> Term:
        on: dict[int, int] = {}
        out: dict[int, int] = {}
        for position, count in positions.counts.items():
            following = self.melee.fights_on(side, position)
            if following is None:
                out[position] = count
            else:
                on[following] = on.get(following, 0) + count
        return Odds(on, positions.cases), Odds(out, positions.cases)

    def _struck(self, side: int, positions: Odds[int], punch: int) -> Odds[int]:
        left: Odds[int] = Odds({})
        for position, count in positions.counts.items():
            left.add(self.melee.result(side, position, punch), count, positions.cases)
        return left

    def _exchanges(
        self, side: int, own: Odds[int], enemy: Odds[int]
    ) -> list[tuple[int, Odds[int], Odds[int]]]:
        """Each punch of the side's, with the positions that deal it and those that take it."""
        melee = self.melee
        return [
            (punch, dealing, taking)
            for front, taking in self._by_front(1 - side, enemy).items()
            for punch, dealing in _parted(own, [melee.punch(side, p, front) for p in own.counts]).items()
        ]

    def _by_front(self, side: int, positions: Odds[int]) -> dict[int, Odds[int]]:
        return _parted(positions, [self.melee.front(side, position) for position in positions.counts])

    def _by_first_fire(self, defenders: Odds[int]) -> dict[bool, Odds[int]]:
        parts = _parted(defenders, [int(self.melee.fires_first(position)) for position in defenders.counts])
        return {bool(first): part for first, part in parts.items()}


def _parted(positions: Odds[int], sorts: list[int]) -> dict[int, Odds[int]]:
    """`sorts` has an entry for each position."""
    parts: dict[int, dict[int, int]] = {sort: {} for sort in dict.fromkeys(sorts)}
    for i, (position, count) in enumerate(positions.counts.items()):
        parts[sorts[i]][position] = count
    return {sort: Odds(counts, positions.cases) for sort, counts in parts.items()}
