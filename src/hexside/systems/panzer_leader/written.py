"""House rules without code, on Panzer Leader's hooks. A rule is built from just the classes it needs."""

from collections.abc import Callable
from typing import Any

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Switch
from hexside.systems import clauses as words
from hexside.systems.clauses import FIRER, MORALE_CHECK, MOVE, SHOT, TURN_START, Clause, Vocabulary, Who
from hexside.systems.panzer_leader.harms import Chance, harm
from hexside.systems.panzer_leader.rules import attacks, units
from hexside.systems.panzer_leader.rules.attacks import Attack, Rating
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.mishaps import Mishap
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.strength import defenders
from hexside.systems.panzer_leader.rules.units import FORT, UNIT, UnitType

_CLASSES: dict[str, tuple[str, Callable[[UnitType], bool]]] = {
    "infantry": ("infantry unit", lambda kind: kind.infantry),
    "engineer": ("engineer unit", lambda kind: kind.engineer),
    "cavalry": ("cavalry unit", lambda kind: kind.mobility == units.CAVALRY),
    "gun": ("towed gun", lambda kind: kind.mobility == units.GUN),
    "artillery": ("indirect-fire unit", lambda kind: kind.indirect),
    "carrier": ("carrier", lambda kind: kind.carrier),
    "foot": ("foot unit", lambda kind: kind.mobility == units.FOOT),
    "armour": ("armoured unit", lambda kind: kind.armoured),
    "vehicle": ("vehicle", lambda kind: kind.vehicle),
    "class-i": ("class I unit", lambda kind: kind.weapon == "I"),
    "class-a": ("class A unit", lambda kind: kind.weapon == "A"),
    "class-h": ("class H unit", lambda kind: kind.weapon == "H"),
    "class-m": ("class M unit", lambda kind: kind.weapon == "M"),
}
_STATES: dict[str, Callable[[Piece], bool]] = {
    "good-order": lambda piece: not piece.dispersed,
    "dispersed": lambda piece: piece.dispersed,
    "loaded": lambda piece: piece.cargo != NOBODY,
    "fortified": lambda piece: piece.inside,
}
_FIRES = {
    attacks.DIRECT: "direct-fire",
    attacks.OPPORTUNITY: "direct-fire",
    attacks.INDIRECT: "indirect-fire",
    attacks.OVERRUN: "overrun",
    attacks.ASSAULT: "assault",
    attacks.AIR: "air-attack",
}


def _fits(game: Battle, who: Who, piece: Piece, hex_: int) -> bool:
    return (
        piece.kind.sort == UNIT
        and (not who.classes or any(_CLASSES[name][1](piece.kind) for name in who.classes))
        and (not who.states or any(_STATES[name](piece) for name in who.states))
        and who.admits_side(game, piece.side)
        and who.admits_hex(game, hex_)
    )


def _is_such_a_shot(game: Battle, clause: Clause, attack: Attack) -> bool:
    return (
        _FIRES.get(attack.kind) in clause.fire
        and clause.opportunity in (None, attack.kind == attacks.OPPORTUNITY)
        and clause.firer.admits_side(game, attack.side)
        and game.turn in clause.turns
    )


def _firers(game: Battle, attack: Attack) -> list[Piece]:
    return game.each([gun.piece for gun in attack.guns if gun.piece != NOBODY])


def _fitting_firers(game: Battle, clause: Clause, attack: Attack) -> list[Piece]:
    return [
        unit
        for unit in _firers(game, attack)
        if _fits(game, clause.firer, unit, unit.hex)
        and (not clause.range or (unit.hex >= 0 and game.grid.distance(unit.hex, attack.hex) in clause.range))
    ]


def _all_firers_fit(game: Battle, clause: Clause, attack: Attack) -> bool:
    if not clause.firer.needs_a_piece and not clause.range:
        return True
    return 0 < len(attack.guns) == len(_fitting_firers(game, clause, attack))


def _targets(game: Battle, attack: Attack) -> list[Piece]:
    """A fortification stands for its garrison."""
    return [
        unit
        for target in defenders(game, attack)
        for unit in (game.garrison(target.hex) if target.kind.sort == FORT else [target])
    ]


def _all_targets_fit(game: Battle, clause: Clause, attack: Attack) -> bool:
    who = clause.target
    if not who.classes and not who.states:  # then a unit that is face down at sea is no secret to it
        return who.admits_side(game, 1 - attack.side) and who.admits_hex(game, attack.hex)
    targets = _targets(game, attack)
    return bool(targets) and all(_fits(game, who, unit, attack.hex) for unit in targets)


def _victims(game: Battle, clause: Clause, attack: Attack) -> list[Piece]:
    if not _is_such_a_shot(game, clause, attack):
        return []
    if clause.on == FIRER:
        return _fitting_firers(game, clause, attack) if _all_targets_fit(game, clause, attack) else []
    targets = _targets(game, attack) if _all_firers_fit(game, clause, attack) else []
    return [u for u in targets if u.status == ON_MAP and _fits(game, clause.target, u, attack.hex)]


def _holds(game: Battle, clause: Clause, piece: Piece, hex_: int) -> bool:
    """For all but a shot."""
    return (
        game.turn in clause.turns
        and _fits(game, clause.unit, piece, hex_)
        and (not clause.range or clause.in_range_of(game, hex_, game.army(1 - piece.side)))
    )


class Written(LeaderSwitch, words.Clauses):
    """The base of a house rule's classes."""


class _ShotModifiers(Written):
    def _changing(self, game: Battle, attack: Attack, then: str) -> list[Modifier]:
        return [
            self.modifier(clause)
            for clause in self.clauses
            if clause.then == then
            and _is_such_a_shot(game, clause, attack)
            and _all_firers_fit(game, clause, attack)
            and _all_targets_fit(game, clause, attack)
        ]

    def shifts(self, game: Battle, attack: Attack) -> list[Modifier]:
        return self._changing(game, attack, words.SHIFT)

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        return self._changing(game, attack, words.MODIFIER)


class _Allowances(Written):
    def prepare(self, game: Battle, march: March) -> None:
        piece = game.pieces[march.piece]
        gains = [clause for clause in self.changes(MOVE) if _holds(game, clause, piece, march.start)]
        if gains and march.allowance:
            march.allowance = max(2, march.allowance + 2 * sum(clause.amount for clause in gains))
            march.modifiers = [*march.modifiers, *map(self.modifier, gains)]


class _Harmful(Written):
    """The slot holds the units that it has dispersed in their own segment of this turn."""

    def stays_dispersed(self, game: Battle, piece: Piece) -> bool:
        return piece.id in game.slots.get(self.id, {})

    def turn_ended(self, game: Battle) -> list[Procedure[Battle]]:
        game.slots.pop(self.id, None)
        return []


class _ShotHarms(_Harmful):
    def sequel(self, game: Battle, rating: Rating, die: int) -> list[Mishap]:
        due = [clause for clause in self.harms(SHOT) if die in clause.roll]
        return [harm(unit.index, self.id, c) for c in due for unit in _victims(game, c, rating.attack)]

    def prospects(self, game: Battle, rating: Rating) -> list[str]:
        return [
            f"{self.title}: {sentence}"
            for clause, sentence in zip(self.clauses, self.sentences, strict=True)
            if clause.harms and _victims(game, clause, rating.attack)
        ]


class _MoraleChecks(_Harmful):
    def check_modifiers(self, game: Battle, units: list[Piece]) -> list[Modifier]:
        clauses = self.changes(MORALE_CHECK) if units else []
        return [self.modifier(c) for c in clauses if all(_holds(game, c, unit, unit.hex) for unit in units)]

    def checked(self, game: Battle, units: list[Piece], die: int, passed: bool) -> list[Mishap]:
        due = [clause for clause in self.harms(MORALE_CHECK) if clause.follows(die, passed)]
        return [
            harm(unit.index, self.id, c) for c in due for unit in units if _holds(game, c, unit, unit.hex)
        ]


class _Ordeals(_Harmful):
    """At the end of a move and at the turn's start. A unit's clauses share one roll of the rule's own."""

    def _mishaps(self, game: Battle, when: str, piece: Piece) -> list[Procedure[Battle]]:
        clauses = self.harms(when) if piece.status == ON_MAP and not piece.aboard else []
        due = [clause for clause in clauses if _holds(game, clause, piece, piece.hex)]
        sure: list[Procedure[Battle]] = [harm(piece.index, self.id, c) for c in due if not c.roll]
        by_roll = tuple(clause for clause in due if clause.roll)
        return [*sure, Chance(piece.index, self.id, by_roll)] if by_roll else sure

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        return self._mishaps(game, MOVE, game.pieces[march.piece]) if march.trail else []

    def turn_started(self, game: Battle) -> list[Procedure[Battle]]:
        return [mishap for piece in game.pieces for mishap in self._mishaps(game, TURN_START, piece)]

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        mover = game.pieces[piece]
        return self.perils(mover.hex, hexes, Throw(self.id, 1), lambda c, h: _holds(game, c, mover, h))


def _hooks_for(clause: Clause) -> type[Written]:
    if clause.when == SHOT:
        return _ShotHarms if clause.harms else _ShotModifiers
    if clause.when == MORALE_CHECK:
        return _MoraleChecks
    return _Ordeals if clause.harms else _Allowances


def _hooks(clauses: tuple[Clause, ...]) -> list[type[Switch[Any]]]:
    needed = set(map(_hooks_for, clauses))
    return [
        each for each in (_ShotHarms, _MoraleChecks, _Ordeals, _ShotModifiers, _Allowances) if each in needed
    ]


VOCABULARY = Vocabulary(
    title="Panzer Leader and PanzerBlitz",
    systems=("panzer-leader", "panzerblitz"),
    classes={name: noun for name, (noun, _) in _CLASSES.items()},
    unarmed=(),
    states={state: state for state in _STATES},
    resting=("dispersed",),
    fires={
        "direct-fire": "direct fire",
        "indirect-fire": "indirect fire",
        "overrun": "overrun",
        "assault": "close assault",
        "air-attack": "air attack",
    },
    usual_fires=("direct-fire", "indirect-fire"),
    on_the_roll=tuple(_FIRES.values()),
    one_die=(),
    mutual=(),
    aerial=("air-attack",),
    dice=1,
    shot_changes=(words.MODIFIER, words.SHIFT),
    harms=(words.CHECK, words.DISPERSAL, words.STEP_LOSS, words.ELIMINATION),
    synonyms={words.DISRUPTION: words.DISPERSAL},
    morale_note="this game's only morale checks are company dice's for rout, and those of house rules",
    hooks=_hooks,
)
