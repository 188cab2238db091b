"""House rules without code, on Panzer Grenadier's hooks. A rule is built from just the classes it needs."""

from collections.abc import Callable, Iterator
from typing import Any

from hexside.engine.dice import Throw
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Switch
from hexside.systems import clauses as words
from hexside.systems.clauses import FIRER, MORALE_CHECK, MOVE, SHOT, TURN_START, Clause, Vocabulary, Who
from hexside.systems.panzer_grenadier.options.step_losses import StepLosses
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, ASSAULT, BOMBARDMENT, DIRECT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.blow import Blow
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch, Hooks
from hexside.systems.panzer_grenadier.rules.march import March
from hexside.systems.panzer_grenadier.rules.penalties import Penalty
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, DISRUPTED, Piece, state_of, steps_of
from hexside.systems.panzer_grenadier.rules.strike import Ordeal
from hexside.systems.panzer_grenadier.rules.units import FOOT, PieceType

_CLASSES = {
    "infantry": "infantry unit",
    "machine-gun": "machine gun",
    "engineer": "engineer unit",
    "cavalry": "cavalry unit",
    "motorcycle": "motorcycle unit",
    "anti-tank-rifle": "anti-tank rifle unit",
    "mortar": "mortar",
    "gun": "gun",
    "anti-aircraft-gun": "anti-aircraft gun",
    "tank": "tank",
    "assault-gun": "assault gun",
    "armoured-car": "armoured car",
    "carrier": "carrier",
    "truck": "truck",
    "wagon": "wagon",
    "headquarters": "headquarters",
    "leader": "leader",
    "foot": "foot unit",
    "armour": "armoured vehicle",
    "vehicle": "vehicle",
}
_GROUPS: dict[str, Callable[[PieceType], bool]] = {
    "leader": lambda kind: kind.leader,
    "foot": lambda kind: kind.mobility == FOOT and not kind.leader,
    "armour": lambda kind: kind.afv,
    "vehicle": lambda kind: kind.vehicle,
}
_MORALE_STATES = ("good-order", "disrupted", "demoralized")
_REDUCED, _DUG_IN = "reduced", "dug-in"
_EACH_ITS_COLUMN = (DIRECT, BOMBARDMENT)  # 7.5

# What a brief notes of each clause.
_NO, _YES, _BY_ITS_STATE = range(3)


def _is_of(kind: PieceType, classes: tuple[str, ...]) -> bool:
    return not classes or any(_GROUPS[c](kind) if c in _GROUPS else c == kind.class_ for c in classes)


def _in_state(who: Who, held: int, full_steps: int) -> bool:
    reduced = _REDUCED in who.states and steps_of(held) < full_steps
    return reduced or _MORALE_STATES[state_of(held)] in who.states


def _in_any_condition(who: Who, piece: Piece, hex_: int) -> bool:
    return not who.states or (_DUG_IN in who.states and piece.dug_in and hex_ == piece.hex)


def _may_fit(game: Battle, who: Who, piece: Piece, hex_: int) -> bool:
    return (
        _is_of(piece.kind, who.classes) and who.admits_side(game, piece.side) and who.admits_hex(game, hex_)
    )


def _fits(game: Battle, who: Who, piece: Piece, hex_: int) -> bool:
    return _may_fit(game, who, piece, hex_) and (
        _in_any_condition(who, piece, hex_) or _in_state(who, piece.condition, piece.kind.steps)
    )


def _spares(clause: Clause, who: Who, piece: Piece) -> bool:
    """A leader is lost only by a clause that names leaders."""
    return piece.kind.leader and clause.then in (words.STEP_LOSS, words.ELIMINATION) and not who.classes


def _is_such_a_shot(game: Battle, clause: Clause, attack: Attack) -> bool:
    return (
        attack.kind in clause.fire
        and attack.aircraft is None
        and not attack.stray
        and clause.opportunity in (None, attack.opportunity)
        and clause.firer.admits_side(game, attack.side)
        and game.turn in clause.turns
    )


def _fitting_firers(game: Battle, clause: Clause, attack: Attack) -> list[Piece]:
    return [
        unit
        for unit in _firers(game, attack)
        if _fits(game, clause.firer, unit, unit.hex)
        and (not clause.range or game.grid.distance(unit.hex, attack.hex) in clause.range)
    ]


def _firers(game: Battle, attack: Attack) -> list[Piece]:
    """In an assault, those who fight (12.13)."""
    units = [unit for unit in attack.units(game) if unit.fights]
    return [unit for unit in units if attack.defending or unit.state != DEMORALIZED]


def _all_firers_fit(game: Battle, clause: Clause, attack: Attack) -> bool:
    if not clause.firer.needs_a_piece and not clause.range:
        return True
    return not attack.increments and 0 < len(_firers(game, attack)) == len(
        _fitting_firers(game, clause, attack)
    )


def _all_targets_fit(game: Battle, clause: Clause, attack: Attack) -> bool:
    if not clause.target.needs_a_piece:
        return clause.target.admits_side(game, attack.victim)
    struck = [piece for piece in attack.struck(game) if not piece.aboard]
    units = [piece for piece in struck if not piece.kind.leader] or struck
    return bool(units) and all(_fits(game, clause.target, unit, unit.hex) for unit in units)


def _harms_firers(game: Battle, clause: Clause, attack: Attack) -> bool:
    once = attack.victim != attack.side  # 9.5: shells on one's own side are rolled a second time
    return once and bool(_fitting_firers(game, clause, attack)) and _all_targets_fit(game, clause, attack)


def _harms_target(game: Battle, clause: Clause, attack: Attack, piece: Piece) -> bool:
    return (
        not piece.aboard
        and piece in attack.struck(game)
        and _fits(game, clause.target, piece, piece.hex)
        and not _spares(clause, clause.target, piece)
        and _all_firers_fit(game, clause, attack)
    )


def _holds(game: Battle, clause: Clause, piece: Piece, hex_: int) -> bool:
    """For a move or the turn's start."""
    return (
        game.turn in clause.turns
        and _fits(game, clause.unit, piece, hex_)
        and not _spares(clause, clause.unit, piece)
        and (not clause.range or clause.in_range_of(game, hex_, game.exposed(1 - piece.side)))
    )


class Written(GrenadierSwitch, words.Clauses):
    def penalty(self, hooks: Hooks, clause: Clause) -> Penalty:
        if clause.then == words.CHECK:
            return Penalty(self.id, check=clause.amount)
        if clause.then in (words.STEP_LOSS, words.ELIMINATION):
            return Penalty(self.id, steps=1 if clause.then == words.STEP_LOSS else 9)
        undaunted = any(isinstance(switch, StepLosses) for switch in hooks.failed_check)
        return Penalty(self.id, DISRUPTED if clause.then == words.DISRUPTION or undaunted else DEMORALIZED)


class _OfShots(Written):
    def tells_apart(self, game: Battle, piece: Piece, hex_: int) -> int:
        mark = 2 * piece.kind.leader + piece.fights
        for clause in self.clauses:
            if clause.when == SHOT:
                fits = _fits(game, clause.firer, piece, hex_) + 2 * _fits(game, clause.target, piece, hex_)
                mark = 8 * mark + 2 * fits + (game.turn in clause.turns)
        return mark


class _ShotModifiers(_OfShots):
    def _changing(self, game: Battle, attack: Attack, singly: bool) -> Iterator[Clause]:
        for clause in self.changes(SHOT):
            by_target = clause.target.needs_a_piece and attack.kind in _EACH_ITS_COLUMN
            such = by_target == singly and _is_such_a_shot(game, clause, attack)
            if such and _all_firers_fit(game, clause, attack):
                yield clause

    def modifiers(self, game: Battle, attack: Attack) -> list[Modifier]:
        changing = self._changing(game, attack, singly=False)
        return [self.modifier(clause) for clause in changing if _all_targets_fit(game, clause, attack)]

    def own_modifiers(self, game: Battle, attack: Attack, piece: Piece) -> list[Modifier]:
        changing = () if piece.aboard else self._changing(game, attack, singly=True)
        return [self.modifier(clause) for clause in changing if _fits(game, clause.target, piece, piece.hex)]


class _InBlows(Written):
    def brief(self, game: Battle, attack: Attack | None, piece: Piece) -> tuple[int, ...]:
        noted = tuple(self._note(game, clause, attack, piece) for clause in self.clauses)
        return noted if any(noted) else ()

    def _note(self, game: Battle, clause: Clause, attack: Attack | None, piece: Piece) -> int:
        if clause.when == MORALE_CHECK:
            who = clause.unit
            if game.turn not in clause.turns or not _may_fit(game, who, piece, piece.hex):
                return _NO
            if _spares(clause, who, piece):
                return _NO
            return _YES if _in_any_condition(who, piece, piece.hex) else _BY_ITS_STATE
        if attack is None or not clause.harms or not _is_such_a_shot(game, clause, attack):
            return _NO
        if clause.on == FIRER:
            return _YES if _harms_firers(game, clause, attack) else _NO
        return _YES if _harms_target(game, clause, attack, piece) else _NO

    def noted(self, blow: Blow, target: int, when: str) -> list[tuple[int, Clause]]:
        notes = blow.aim.targets[target].fact(self.id)
        return [(n, self.clauses[n]) for n, note in enumerate(notes) if note and self.clauses[n].when == when]


class _ShotHarms(_InBlows, _OfShots):
    """A blow's note has a bit for each clause that is to harm the firers."""

    def prospects(self, game: Battle, attack: Attack) -> list[str]:
        struck = attack.struck(game)
        return [
            f"{self.title}: {sentence}"
            for clause, sentence in zip(self.clauses, self.sentences, strict=True)
            if clause.when == SHOT and any(self._note(game, clause, attack, piece) for piece in struck)
        ]

    def rolled(self, blow: Blow, throw: Throw, faces: list[int]) -> None:
        table = blow.aim.table
        if table is None or blow.cursor:
            return
        roll = sum(faces[: table.dice])
        for target in range(len(blow.aim.targets)):
            for number, clause in self.noted(blow, target, SHOT):
                if roll in clause.roll and clause.on == FIRER:
                    blow.notes[self.id] = blow.notes.get(self.id, 0) | 1 << number
                    blow.recoil, blow.encore = blow.recoil or self.id, ""
                elif roll in clause.roll:
                    blow.impose(target, self.penalty(blow.aim.hooks, clause))


class _Backlash(_ShotHarms):
    def backlash(self, game: Battle, attack: Attack, blow: Blow) -> list[tuple[int, Penalty]]:
        due = [clause for n, clause in enumerate(self.clauses) if blow.notes.get(self.id, 0) >> n & 1]
        return [
            (unit.index, self.penalty(game.hooks, c))
            for c in due
            for unit in _fitting_firers(game, c, attack)
        ]


class _MoraleChecks(_InBlows):
    def _checking(self, blow: Blow, target: int) -> list[Clause]:
        piece, held = blow.aim.targets[target], blow.conditions[target]
        return [
            clause
            for n, clause in self.noted(blow, target, MORALE_CHECK)
            if piece.fact(self.id)[n] == _YES or _in_state(clause.unit, held, piece.full_steps)
        ]

    def check_modifiers(self, blow: Blow, target: int) -> list[Modifier]:
        return [self.modifier(clause) for clause in self._checking(blow, target) if not clause.harms]

    def checked(self, blow: Blow, target: int, roll: int, passed: bool) -> list[Penalty]:
        due = [c for c in self._checking(blow, target) if c.harms and c.follows(roll, passed)]
        return [self.penalty(blow.aim.hooks, clause) for clause in due]


class _Allowances(Written):
    def _gains(self, game: Battle, piece: Piece, start: int) -> list[Clause]:
        return [clause for clause in self.changes(MOVE) if _holds(game, clause, piece, start)]

    def movement_factor(self, game: Battle, piece: Piece, factor: int) -> int:
        march = game.march
        start = march.start if march is not None and piece.index in march.party else piece.hex
        return factor and max(1, factor + sum(clause.amount for clause in self._gains(game, piece, start)))

    def explain_move(self, game: Battle, march: March) -> list[Modifier]:
        gains = [
            clause for piece in game.each(march.party) for clause in self._gains(game, piece, march.start)
        ]
        return [self.modifier(clause) for clause in dict.fromkeys(gains)]


class _Ordeals(Written):
    """At the end of a move and at the turn's start. A piece's clauses share one roll of the rule's own."""

    def _ordeals(self, game: Battle, when: str, pieces: list[Piece]) -> list[Procedure[Battle]]:
        clauses = self.harms(when)
        seen: list[tuple[int, Penalty]] = []
        hidden: list[Procedure[Battle]] = []
        for piece in pieces:
            due = [clause for clause in clauses if _holds(game, clause, piece, piece.hex)]
            penalties = [(piece.index, penalty) for penalty in self._penalties(game.hooks, due)]
            if piece.hidden and penalties:
                hidden.append(Ordeal(penalties))
            else:
                seen += penalties
        return [Ordeal(seen), *hidden] if seen else hidden

    def _penalties(self, hooks: Hooks, due: list[Clause]) -> list[Penalty]:
        sure = [self.penalty(hooks, clause) for clause in due if not clause.roll]
        by_roll = {n: [self.penalty(hooks, c) for c in due if c.roll and n in c.roll] for n in range(2, 13)}
        rolled = Penalty(self.id, throw=Throw(self.id, 2), by_roll=by_roll)
        return [*sure, rolled] if len(sure) < len(due) else sure

    def move_ended(self, game: Battle, march: March) -> list[Procedure[Battle]]:
        return self._ordeals(game, MOVE, game.each(march.party))

    def turn_started(self, game: Battle) -> list[Procedure[Battle]]:
        return self._ordeals(game, TURN_START, [p for p in game.pieces if p.hex >= 0 and not p.aboard])

    def advice(self, game: Battle, piece: int, hexes: list[int]) -> dict[int, float]:
        mover = game.pieces[piece]
        return self.perils(mover.hex, hexes, Throw(self.id, 2), lambda c, h: _holds(game, c, mover, h))


def _hooks_for(clause: Clause) -> type[Written]:
    if clause.when == SHOT:
        return _ShotModifiers if not clause.harms else _Backlash if clause.on == FIRER else _ShotHarms
    if clause.when == MORALE_CHECK:
        return _MoraleChecks
    return _Ordeals if clause.harms else _Allowances


def _hooks(clauses: tuple[Clause, ...]) -> list[type[Switch[Any]]]:
    needed = set(map(_hooks_for, clauses))
    in_order = (_Backlash, _ShotHarms, _MoraleChecks, _ShotModifiers, _Allowances, _Ordeals)
    return [hooks for hooks in in_order if hooks in needed]


VOCABULARY = Vocabulary(
    title="Panzer Grenadier",
    systems=("panzer-grenadier",),
    classes=_CLASSES,
    unarmed=("truck", "wagon", "headquarters", "leader"),
    states={state: state for state in (*_MORALE_STATES, _REDUCED, _DUG_IN)},
    resting=(_DUG_IN,),
    fires={
        DIRECT: "direct fire",
        BOMBARDMENT: "bombardment",
        ANTI_TANK: "anti-tank fire",
        ASSAULT: "assault",
    },
    usual_fires=(DIRECT, BOMBARDMENT, ANTI_TANK),
    on_the_roll=(ANTI_TANK,),
    one_die=(ASSAULT,),
    mutual=(ASSAULT,),
    aerial=(),
    dice=2,
    shot_changes=(words.MODIFIER,),
    harms=(words.CHECK, words.DISRUPTION, words.DEMORALIZATION, words.STEP_LOSS, words.ELIMINATION),
    synonyms={words.SHIFT: words.MODIFIER, words.DISPERSAL: words.DISRUPTION},
    morale_note="",
    hooks=_hooks,
)
