"""PL 12 and 17.8: rolling an attack, and the exact odds of that roll."""

from fractions import Fraction
from typing import ClassVar

from hexside.engine.decisions import NOBODY
from hexside.engine.dice import Roll, Throw
from hexside.engine.events import net
from hexside.engine.procedures import Deed
from hexside.systems.panzer_leader.rules import losses, mishaps, spotting, wording
from hexside.systems.panzer_leader.rules.attacks import (
    ANTI_AIRCRAFT,
    ASSAULT,
    INDIRECT,
    MINES,
    Attack,
    Rating,
    SecondChance,
)
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import DESTROYED, DRIVEN_OFF, NO_EFFECT
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ELIMINATED, EXITED, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.strength import defenders, rate
from hexside.systems.panzer_leader.rules.units import EIGHTHS


def result_of(game: Battle, rating: Rating, die: int) -> str:
    charts = game.charts
    if rating.attack.kind == ANTI_AIRCRAFT:
        return charts.flak[die - 1][charts.flak_column(rating.strength // EIGHTHS)]
    return charts.read(rating.column, die + net(rating.modifiers))


def second_chance(game: Battle, rating: Rating, die: int) -> SecondChance | None:
    for switch in game.hooks.second_chance:
        chance = switch.second_chance(game, rating, die)
        if chance is not None:
            return chance
    return None


def inflict(game: Battle, rating: Rating, result: str) -> None:
    attack = rating.attack
    targets = defenders(game, attack)
    hit = [piece for target in targets for piece in losses.with_load(game, target)]
    for target in targets:
        if attack.kind != ANTI_AIRCRAFT:
            losses.suffer(game, target, result)
        elif result == DESTROYED:
            losses.destroy(game, target, "is shot down", "PL 17.8", False)
        elif result == DRIVEN_OFF:
            data = {
                "pieces": [target.id],
                "hex": game.place_name(target.hex),
                "states": {target.id: "driven off"},
            }
            game.tell(
                "loss", target.side, f"{game.named(target)} is damaged, and flies home.", "PL 17.8", data
            )
            losses.remove(game, [target], EXITED)
        if attack.kind == MINES and result == NO_EFFECT:
            target.braved = game.blitz  # PL 22.21
    for switch in game.hooks.aftermath:
        switch.aftermath(game, rating, hit, result)


def result_counts(game: Battle, rating: Rating) -> dict[str, int]:
    """In how many of 36 cases the attack has each result."""
    counts: dict[str, int] = {}
    for die in range(1, 7):
        _count_results(game, rating, die, counts)
    return counts


def _count_results(game: Battle, rating: Rating, die: int, counts: dict[str, int]) -> None:
    """Add the six cases in which the die falls so."""
    chance = second_chance(game, rating, die)
    turned = 0 if chance is None else max(0, min(6, chance.needed))
    for face, cases in ((die, 6 - turned), (die if chance is None else chance.becomes, turned)):
        if cases:
            result = result_of(game, rating, face)
            counts[result] = counts.get(result, 0) + cases


def endings(game: Battle, rating: Rating) -> list[tuple[str, Fraction, Battle]]:
    """Each result, its chance, and the position that it would leave."""
    found: list[tuple[str, Fraction, Battle]] = []
    for result, cases in result_counts(game, rating).items():
        after = game.clone()
        inflict(after, rating, result)
        found.append((result, Fraction(cases, 36), after))
    return found


def fates(game: Battle, rating: Rating) -> list[tuple[Piece, Fraction]]:
    """Each piece as the attack and all its sequel may leave it, and with what chance."""
    if not game.hooks.sequel and not game.hooks.checked:
        return [(piece, chance) for _, chance, after in endings(game, rating) for piece in after.pieces]
    found: list[tuple[Piece, Fraction]] = []
    for die in range(1, 7):
        for chance, rolled in _just_rolled(game, rating, die):
            counts: dict[str, int] = {}
            _count_results(rolled, rating, die, counts)
            for result, cases in counts.items():
                after = rolled.clone()
                inflict(after, rating, result)
                share = chance * Fraction(cases, 36)
                found += [(piece, share * further) for piece, further in mishaps.fates(after)]
    return found


def _just_rolled(game: Battle, rating: Rating, die: int) -> mishaps.Chances:
    """With only the mishaps to come on the stack."""
    start = game.clone()
    start.stack = []
    _line_up_sequel(start, rating, die)
    if not game.hooks.checked:  # then nothing comes of what else the switches roll
        return [(Fraction(1), start)]
    return mishaps.every_way(start, lambda trial: _react(trial, rating, die))


def _line_up_sequel(game: Battle, rating: Rating, die: int) -> None:
    if game.hooks.sequel:
        game.run([mishap for switch in game.hooks.sequel for mishap in switch.sequel(game, rating, die)])


def _react(game: Battle, rating: Rating, die: int) -> None:
    for switch in game.hooks.rolled:
        switch.rolled(game, rating, die)


def toll(game: Battle, rating: Rating, result: str) -> dict[str, object]:
    """What the attack may cost its targets' side, and what `result` does. docs/reports.md has the keys."""
    victim = defenders(game, rating.attack)[0].side
    odds: list[list[int]] = []
    done: list[int] = []
    for each, chance, after in endings(game, rating):
        destroyed = shaken = 0
        for index in range(len(game.pieces)):
            was, now = game.pieces[index], after.pieces[index]
            if was.side == victim and now.status == ELIMINATED and was.status != ELIMINATED:
                destroyed += 1
            elif was.side == victim and (now.status != was.status or (now.dispersed and not was.dispersed)):
                shaken += 1
        odds.append([destroyed, shaken, 36 * chance.numerator // chance.denominator])
        done = [destroyed, shaken] if each == result else done
    return {"victim": game.scenario.side_ids[victim], "odds": odds, "choices": [], "done": done}


class Strike(Deed[Battle]):
    """One roll of an attack that has been declared."""

    uncertain: ClassVar[bool] = True

    def __init__(self, attack: Attack) -> None:
        super().__init__()
        self.attack = attack

    def perform(self, game: Battle) -> None:
        attack = self.attack
        targets = defenders(game, attack)
        if not targets or any(piece.status not in (ON_MAP, AT_SEA) for piece in targets):
            return  # an earlier roll has seen to it
        for piece in targets:
            piece.face_up = piece.status == AT_SEA  # PL 18.6
        rating = rate(game, attack)
        if rating.strength or attack.kind == MINES:
            self._roll(game, rating, targets[0].id)
        else:
            text = f"{wording.headline(game, attack)}, too thinly to do harm."
            game.tell("barrage", attack.side, text, "PL 12.1", {"hex": game.place_name(attack.hex)})
        if attack.kind not in (ASSAULT, INDIRECT):
            spotting.expose(game, game.each([gun.piece for gun in attack.guns if gun.piece != NOBODY]))

    def _roll(self, game: Battle, rating: Rating, who: str) -> None:
        kind, about = rating.attack.kind, wording.headline(game, rating.attack)
        roll = game.roll(Throw(kind if kind in (MINES, ANTI_AIRCRAFT) else "attack", 1), who, about)
        die = roll.total
        _line_up_sequel(game, rating, die)
        _react(game, rating, die)
        chance = second_chance(game, rating, die)
        if chance is not None and _passes(game, rating.attack, chance, die):
            die = chance.becomes
        result = result_of(game, rating, die)
        _tell(game, rating, roll, die, result)
        inflict(game, rating, result)


def _passes(game: Battle, attack: Attack, chance: SecondChance, die: int) -> bool:
    roll = game.roll(Throw(chance.purpose, 1), chance.who, f"{chance.name} checks {chance.purpose}")
    passed = roll.total <= chance.needed
    news = f"the {die} counts as a {chance.becomes}" if passed else f"the {die} stands"
    text = f"{chance.name} checks {chance.purpose}, {roll.total} against {chance.needed}: {news}."
    data = {"who": chance.who, "needed": chance.needed, "passed": passed}
    game.tell(chance.purpose, attack.side, text, chance.rule, data, [roll])
    return passed


def _tell(game: Battle, rating: Rating, roll: Roll, die: int, result: str) -> None:
    attack, column = rating.attack, wording.column_name(game, rating)
    firers = game.each([gun.piece for gun in attack.guns if gun.piece != NOBODY])
    read = wording.reading(rating, die)
    outcome = "no effect" if result == NO_EFFECT else result
    data: dict[str, object] = {
        "type": attack.kind,
        "hex": game.place_name(attack.hex),
        "sources": sorted({game.place_name(firer.hex) for firer in firers if firer.hex >= 0}),
        "firers": [gun.word for gun in attack.guns],
        "targets": [piece.id for piece in defenders(game, attack)],
        "attack": rating.strength / EIGHTHS,
        "defence": rating.defence / EIGHTHS,
        "armoured": rating.armoured,
        "odds": column,
        "die": die,
        "total": die + net(rating.modifiers),
        "result": result,
        "cites": wording.cited(rating),
    }
    if game.forecasting:
        data["toll"] = toll(game, rating, result)
    detail = [*wording.calculation(game, rating), f"On {column}, {read}: {wording.RESULTS[result]}."]
    odds = f"on the {column} column" if attack.kind == ANTI_AIRCRAFT else f"at {column}"
    text = f"{wording.headline(game, attack)} {odds}, {read}: {outcome}."
    game.tell(
        "attack", attack.side, text, attack.rule, data, [roll], rating.shifts + rating.modifiers, detail
    )
