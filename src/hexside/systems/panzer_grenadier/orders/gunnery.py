"""The opportunity shots on offer and what they are worth, for standing orders and computer players."""

from hexside.engine.game import Game
from hexside.players.standing import Opening
from hexside.systems.panzer_grenadier.rules.attacks import Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.opportunity import OpportunityFire
from hexside.systems.panzer_grenadier.rules.series import ShotOdds


def _chance_to_fire(game: Game) -> tuple[Battle, OpportunityFire]:
    procedure = game.stack[-1]
    assert isinstance(game, Battle) and isinstance(procedure, OpportunityFire)
    return game, procedure


def opportunity_attack(picture: Game, verb: str, units: list[str]) -> tuple[str, Attack]:
    """The order and the attack of these units, with the best leader who can help them."""
    game, chance = _chance_to_fire(picture)
    firers = [game.pieces[game.scenario.piece_index[id_]] for id_ in units]
    attack = chance.attack(game, firers[0], verb == "shoot")
    if verb == "shoot":
        return f"shoot {units[0]} at {chance.movers(game)[0].id}", attack
    leaders = [
        p for p in chance.joiners(game, attack) if p.kind.leader and any(not u.kind.afv for u in firers)
    ]
    for piece in firers[1:] + sorted(leaders, key=lambda p: -p.leader.fire_bonus)[:1]:
        attack = attack.joined_by(piece)
    return f"fire {' '.join(p.id for p in game.each(attack.firers))} at {game.place_name(attack.hex)}", attack


class GrenadierGunnery:
    def openings(self, game: Game) -> list[Opening]:
        battle, chance = _chance_to_fire(game)
        found: dict[object, Opening] = {}
        for action in chance.shots(battle):
            unit = battle.pieces[action.piece]
            together = unit.hex if action.verb == "fire" else unit.id
            opening = Opening(action.verb, [], battle.grid.distance(unit.hex, chance.hex))
            found.setdefault(together, opening).units.append(unit.id)
        return list(found.values())

    def volley(self, game: Game, verb: str, units: list[str]) -> tuple[str, float]:
        battle, chance = _chance_to_fire(game)
        order, attack = opportunity_attack(game, verb, units)
        mover = chance.movers(battle)[0]
        fate = ShotOdds(battle, attack, with_stops=False).fates[mover.index]
        return order, float(1 - fate.get(mover.condition, 0))
