"""The exact chances of blows that follow one another: a shot and its repeats, or a minefield's dice."""

from __future__ import annotations

from fractions import Fraction
from typing import Final

from hexside.engine.odds import Odds
from hexside.systems.panzer_grenadier.rules import mines, shooting
from hexside.systems.panzer_grenadier.rules.attacks import Attack, aim
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.blow_odds import reckoner
from hexside.systems.panzer_grenadier.rules.odds import Fate, blow_fates, by_piece
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.strike import Ordeal
from hexside.systems.panzer_grenadier.rules.supposing import follow_up, landed

# Beside the (piece, condition) pairs, these are tallied in the same way.
_STOPPED: Final = (-1, 0)
_RECOILED: Final = (-2, 0)


class ShotOdds:
    """All that a shot comes to, if the firer shoots again whenever he may. `fates` has the firers too.

    `stops` costs a game for each ending, so it is to be trusted only `with_stops`.
    """

    def __init__(self, game: Battle, attack: Attack, with_stops: bool = True) -> None:
        blow = aim(game, shooting.rate(game, attack))
        units = attack.units(game)
        firing = [piece.index for unit in units for piece in [unit, *game.riders(unit)]]
        if game.hooks.backlash:  # which can reach whoever is with them
            firing = sorted(
                {p.index for firer in game.each(attack.firers) for p in game.at(firer.hex, firer.side)}
            )
        self.pieces = blow.aim.pieces + firing
        self.known: dict[object, Odds[tuple[int, int]]] = {}
        openings = reckoner(blow.aim).openings(blow) if game.hooks.aftermath or game.hooks.backlash else []
        cases = sum([count for _, count in openings]) or 1
        # The switches, if any, by which the firer may shoot again and may come to harm.
        self.encore = max([opened.encore for opened, _ in openings] or [""])
        self.recoil = sorted({opened.recoil for opened, _ in openings if opened.recoil})
        self.repeats = Fraction(sum([count for opened, count in openings if opened.encore]), cases)
        if openings and (self.encore or (with_stops and attack.opportunity)):
            chances = self._from(game, attack).chances()
        else:  # a stack has too many endings to follow each, and only the firers have more to come
            chances = self._firers(game, attack, blow, firing, openings, cases).chances()
            for index, fate in zip(blow.aim.pieces, blow_fates(blow), strict=True):
                chances.update({(index, held): chance for held, chance in fate.items()})
        self.stops = chances.pop(_STOPPED, Fraction(0))  # the mover lives, and a switch has ended his move
        self.recoils = chances.pop(_RECOILED, Fraction(0))
        self.fates = by_piece(chances)

    def _firers(
        self,
        game: Battle,
        attack: Attack,
        blow: Blow,
        firing: list[int],
        openings: list[tuple[Blow, int]],
        cases: int,
    ) -> Odds[tuple[int, int]]:
        odds: Odds[tuple[int, int]] = Odds({})
        sorts: dict[object, list[tuple[Blow, int]]] = {}
        for opened, count in openings:
            sort = (opened.recoil, tuple(sorted(opened.notes.items()))) if opened.recoil else None
            sorts.setdefault(sort, []).append((opened, count))
        for sort_, alike in sorts.items():
            count = sum([count for _, count in alike])
            if sort_ is None:
                odds.add(_as_they_stand(game, firing), count, cases)
                continue
            after = landed(game, blow)
            follow_up(after, attack, alike[0][0])
            odds.add_one(_RECOILED, count, cases)
            odds.add(_after_the_backlash(after, firing), count, cases)
        return odds

    def _from(self, game: Battle, attack: Attack) -> Odds[tuple[int, int]]:
        """Pieces only get worse, so the one way back to a position is a shot that changes nothing."""
        here = _position(game, self.pieces)
        if here in self.known:
            return self.known[here]
        blow = aim(game, shooting.rate(game, attack))
        endings = reckoner(blow.aim).endings(blow)
        onward: list[tuple[Odds[tuple[int, int]], int]] = []
        for ending, count in endings.counts.items():
            ended = blow.ended(ending)
            after = landed(game, ended)
            again = follow_up(after, attack, ended)
            if again is None:
                onward.append((self._at_the_end(after, attack, ended), count))
            elif _position(after, self.pieces) != here:
                onward.append((self._from(after, again), count))
        # The sum of the series: such a shot is as good as never fired, so the other cases are all there are.
        cases = sum([count for _, count in onward])
        odds: Odds[tuple[int, int]] = Odds({})
        for further, count in onward:
            odds.add(further, count, cases)
        self.known[here] = odds
        return odds

    def _at_the_end(self, game: Battle, attack: Attack, blow: Blow) -> Odds[tuple[int, int]]:
        odds = _after_the_backlash(game, self.pieces)
        if attack.opportunity and _halted(game) and game.pieces[attack.targets[0]].steps:
            odds.counts[_STOPPED] = odds.cases
        if blow.recoil:
            odds.counts[_RECOILED] = odds.cases
        return odds


def minefield_fates(game: Battle, unit: Piece, dice: int) -> dict[int, Fate]:
    """16.7: each die finds the unit as the one before has left it."""
    attack = mines.blast(unit)
    pieces = aim(game, mines.rate(game, attack)).aim.pieces
    games = {_position(game, pieces): game}
    positions: Odds[object] = Odds(dict.fromkeys(games, 1))
    for _ in range(dice):
        before, positions = positions, Odds({})
        for position, count in before.counts.items():
            positions.add(_after_a_blast(games, position, attack, pieces), count, before.cases)
    fates: Odds[tuple[int, int]] = Odds({})
    for position, count in positions.counts.items():
        fates.add(_as_they_stand(games[position], pieces), count, positions.cases)
    return by_piece(fates.chances())


def _after_a_blast(
    games: dict[object, Battle], position: object, attack: Attack, pieces: list[int]
) -> Odds[object]:
    game = games[position]
    if not attack.struck(game):
        return Odds({position: 1})
    blow = aim(game, mines.rate(game, attack))
    endings = reckoner(blow.aim).endings(blow)
    odds: Odds[object] = Odds({})
    for ending, count in endings.counts.items():
        after = landed(game, blow.ended(ending))
        left = _position(after, pieces)
        games.setdefault(left, after)
        odds.add_one(left, count, endings.cases)
    return odds


def _halted(game: Battle) -> bool:
    return game.march is not None and game.march.stopped


def _position(game: Battle, pieces: list[int]) -> object:
    return (tuple([(piece.condition, piece.carrier) for piece in game.each(pieces)]), _halted(game))


def _after_the_backlash(game: Battle, pieces: list[int]) -> Odds[tuple[int, int]]:
    """In a game that `follow_up` has played on, which passes over an ordeal."""
    odds: Odds[tuple[int, int]] = Odds({})
    for skipped in game.skipped or []:
        procedure = skipped.procedure
        for blow in procedure.blows(game) if isinstance(procedure, Ordeal) else []:
            fates, struck = reckoner(blow.aim).fates(blow), blow.aim.pieces
            odds.add(Odds({(struck[fate[0]], fate[1]): n for fate, n in fates.counts.items()}, fates.cases))
            pieces = [index for index in pieces if index not in struck]
    odds.add(_as_they_stand(game, pieces))
    return odds


def _as_they_stand(game: Battle, pieces: list[int]) -> Odds[tuple[int, int]]:
    return Odds({(piece.index, piece.condition): 1 for piece in game.each(pieces)})
