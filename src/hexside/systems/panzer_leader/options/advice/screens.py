"""What a smoke screen is worth: the enemy fire that it masks, less the side's own."""

from hexside.board.lines import straight_run
from hexside.systems.panzer_leader.rules import aiming, barrage, spotting
from hexside.systems.panzer_leader.rules.attacks import DIRECT
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import DESTROYED, NO_EFFECT
from hexside.systems.panzer_leader.rules.combat import result_counts
from hexside.systems.panzer_leader.rules.direct_fire import shot_refusal
from hexside.systems.panzer_leader.rules.pieces import Piece, Plot
from hexside.systems.panzer_leader.rules.strength import gun_strength, hard, rate
from hexside.systems.panzer_leader.rules.units import EIGHTHS

_LONG = 3  # a shot from nearer than this is soon had again from another hex
_MOST_SITES = 12


def _shots(game: Battle, side: int) -> list[tuple[Piece, list[tuple[int, float]]]]:
    """For each of the side's long-ranged units, the hexes that it could fire at and the harm, in units."""
    found = []
    marks = [unit for unit in game.army(1 - side) if not unit.aboard and not unit.inside]
    for firer in game.army(side):
        if firer.kind.range >= _LONG and aiming.unfit(game, firer) in (None, aiming.DISPERSED):
            shots = []
            for unit in marks:
                far = game.grid.distance(firer.hex, unit.hex) >= _LONG
                if far and shot_refusal(game, firer, unit.hex) is None and spotting.spotted(game, unit):
                    strength = gun_strength(
                        game, DIRECT, firer.counter.gun, unit.hex, hard(game, unit, unit.hex)
                    )
                    shots.append((unit.hex, min(1.0, strength / EIGHTHS / unit.kind.defence / 5)))
            found.append((firer, shots))
    return found


def _masked(game: Battle, side: int, smoke: int) -> float:
    sight, lost = game.ground.sight, 0.0
    for firer, shots in _shots(game, side):
        left = [harm for hex_, harm in shots if hex_ != smoke and not sight.touches(firer.hex, hex_, smoke)]
        lost += max([harm for _, harm in shots], default=0) - max(left, default=0)
    return lost


def worth(game: Battle, side: int, hex_: int) -> float:
    """For the two turns that it lasts, in the second of which the enemy has moved."""
    return 1.5 * (_masked(game, 1 - side, hex_) - _masked(game, side, hex_))


def sites(game: Battle, side: int) -> list[int]:
    """The hexes just in front of the enemy's most dangerous guns."""
    lines = [(harm, firer.hex, hex_) for firer, shots in _shots(game, 1 - side) for hex_, harm in shots]
    near = [straight_run(game.grid, source, hex_)[1] for _, source, hex_ in sorted(lines, reverse=True)]
    return list(dict.fromkeys(near))[:_MOST_SITES]


def forgone(game: Battle, plots: list[Plot], hex_: int) -> float:
    """What the plotted fire would do if it were not smoke."""
    harm = 0.0
    for attack in barrage.shell_attacks(game, plots, hex_):
        rating = rate(game, attack)
        for result, cases in result_counts(game, rating).items() if rating.strength else ():
            harm += cases / 36 * (1.0 if result == DESTROYED else 0.0 if result == NO_EFFECT else 0.3)
    return harm


def fewest(guns: list[Piece], least: int) -> list[int]:
    """The weakest one that is enough, or else the strongest until they are."""
    enough = [gun for gun in guns if gun.kind.attack >= least]
    if enough:
        return [min(enough, key=lambda gun: gun.kind.attack).index]
    chosen: list[Piece] = []
    for gun in sorted(guns, key=lambda gun: -gun.kind.attack):
        if sum(each.kind.attack for each in chosen) < least:
            chosen.append(gun)
    return [gun.index for gun in chosen]
