"""The opportunity shots on offer and what they are worth, for standing orders and computer players."""

from fractions import Fraction

from hexside.engine.game import Game
from hexside.players.standing import Opening
from hexside.systems.panzer_leader.orders.attacking import reaction_of
from hexside.systems.panzer_leader.rules.aiming import Reaction, Response
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import NO_EFFECT
from hexside.systems.panzer_leader.rules.combat import result_counts
from hexside.systems.panzer_leader.rules.strength import counts_as_armoured, gun_strength, rate
from hexside.systems.panzer_leader.rules.units import Gun


def _asked(game: Game) -> tuple[Battle, Reaction]:
    assert isinstance(game, Battle)
    reaction = reaction_of(game)
    assert reaction is not None
    return game, reaction


def volleys(game: Battle, way: Response, attack: Attack) -> list[tuple[Attack, Fraction]]:
    """The attacks that may come of one in which some units must pass a check, each with its chance.

    Those of equal strength are merged, and the case that nobody fires is left out.
    """
    armoured = counts_as_armoured(game, attack)
    found: dict[int, tuple[list[Gun], Fraction]] = {0: ([], Fraction(1))}
    for gun in attack.guns:
        fires = Fraction(way.sixths(game, game.pieces[gun.piece]), 6)
        adds, before, found = gun_strength(game, attack.kind, gun, attack.hex, armoured), found, {}
        for strength, (guns, chance) in before.items():
            for key, firing, share in ((strength + adds, [*guns, gun], fires), (strength, guns, 1 - fires)):
                if share:
                    found[key] = (firing, found.get(key, ([], Fraction(0)))[1] + chance * share)
    return [(attack.by(guns), chance) for strength, (guns, chance) in found.items() if strength]


class LeaderGunnery:
    """An opening's `verb` is the id of its target."""

    def openings(self, game: Game) -> list[Opening]:
        battle, reaction = _asked(game)
        way, found = reaction.way, []
        for attack in reaction.openings(battle):
            guns = way.guns(battle, attack.side, way.firers(battle, attack.side), attack.hex)
            units = battle.each([gun.piece for gun in way.joiners(battle, attack, guns)])
            ranges = {unit.id: battle.grid.distance(unit.hex, attack.hex) for unit in units}
            found.append(
                Opening(battle.pieces[attack.targets[0]].id, list(ranges), min(ranges.values()), ranges)
            )
        return found

    def volley(self, game: Game, verb: str, units: list[str]) -> tuple[str, float]:
        battle, reaction = _asked(game)
        index = battle.scenario.piece_index
        target = battle.pieces[index[verb]]
        guns = [battle.pieces[index[id_]].counter.gun for id_ in units]
        attack = reaction.way.declared(reaction.side, target.hex, [target.index]).by(guns)
        harm = sum(
            chance * (36 - result_counts(battle, rate(battle, each)).get(NO_EFFECT, 0)) / 36
            for each, chance in volleys(battle, reaction.way, attack)
        )
        return f"fire {' '.join(units)} at {verb}", float(harm)
