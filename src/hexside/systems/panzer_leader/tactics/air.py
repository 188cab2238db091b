"""Aircraft: choosing their targets, keeping them from the flak, and firing at the enemy's."""

from functools import partial

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action
from hexside.players.sums import total
from hexside.systems.panzer_leader.rules import aircraft
from hexside.systems.panzer_leader.rules.aiming import attack_of
from hexside.systems.panzer_leader.rules.aircraft import AIR_ATTACK, FLAK_FIRE
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.charts import DESTROYED, DRIVEN_OFF
from hexside.systems.panzer_leader.rules.combat import result_counts
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, WAITING, Piece
from hexside.systems.panzer_leader.rules.strength import rate
from hexside.systems.panzer_leader.rules.units import Gun
from hexside.systems.panzer_leader.tactics import firing, volleys
from hexside.systems.panzer_leader.tactics.outlook import Outlook


def _downed(outlook: Outlook, attack: Attack) -> float:
    """The chance that the aircraft is lost to the game, a kill counting a little more."""
    game = outlook.game
    counts = result_counts(game, rate(game, attack)) if attack.guns else {}
    return (outlook.weights.shot_down * counts.get(DESTROYED, 0) + counts.get(DRIVEN_OFF, 0)) / 36


class Sky:
    def __init__(self, outlook: Outlook, plane: Piece) -> None:
        self.outlook = outlook
        self.game = outlook.game
        self.plane = plane
        self.batteries = FLAK_FIRE.firers(self.game, 1 - outlook.side)
        self._flak: dict[int, float] = {}

    def flak(self, hex_: int) -> float:
        if hex_ not in self._flak:
            game, enemy = self.game, 1 - self.outlook.side
            guns = FLAK_FIRE.guns(game, enemy, self.batteries, hex_)
            self._flak[hex_] = _downed(
                self.outlook, FLAK_FIRE.declared(enemy, hex_, [self.plane.index]).by(guns)
            )
        return self._flak[hex_]

    def run_in(self, target: int) -> int:
        return min(self.game.grid.neighbours[target], key=self.flak)

    def station(self) -> int:
        """Clear of the flak, and near enough to see who fires from cover (PL 17.3)."""
        game, enemies, weights = self.game, self.outlook.prospects.hexes, self.outlook.weights
        grid, sight = game.grid, game.charts.figures["air_cover"]
        hidden = [hex_ for hex_ in enemies if game.ground.cover[hex_]] or enemies

        def worth(hex_: int) -> float:
            distances = [grid.distance(hex_, there) for there in hidden]
            seen = sum(distance <= sight for distance in distances) / max(1, len(hidden))
            close, here = min(distances, default=9) <= 2, hex_ == self.plane.hex
            return seen - weights.flak * self.flak(hex_) - close + weights.loiter * here

        return max(
            [*range(0, grid.size, 3), *([] if self.plane.hex == NO_HEX else [self.plane.hex])], key=worth
        )


def _keeping(outlook: Outlook, gun: Gun, risk: float = 0.0) -> float:
    """What it is worth to save the weapon for a better target."""
    weights, left = outlook.weights, outlook.mission.turns_left
    keeping = weights.burst if gun.weapon == aircraft.WEAPONS[aircraft.GUNS] else weights.bombs
    return keeping * min(1.0, (left - 1) / weights.hoarding) + risk


def fly(outlook: Outlook, actions: list[Action]) -> list[str]:
    """The flights to the best target that is left or, when there is none, of one aircraft that waits."""
    game, side = outlook.game, outlook.side
    planes = game.each([action.piece for action in actions if action.verb == "fly"])
    if not planes:
        return []
    reserve = [
        p for p in aircraft.squadron(game, side) if p.status == WAITING and game.group(p).turn <= game.turn
    ]
    room = game.force(side).most_aircraft - len(game.planes(side))
    for plane in planes:
        spent = not aircraft.weapons(game, plane) or (not plane.load and len(reserve) > room)
        if plane.kind.loads and plane.status == ON_MAP and spent:
            return [f"fly {plane.id}", "leave"]
    planes = [p for p in planes if p.status == ON_MAP] + [p for p in planes if p.status != ON_MAP][:room]
    sky = Sky(outlook, planes[0])
    guns = [aircraft.weapons(game, plane)[0] for plane in planes if aircraft.weapons(game, plane)]
    claimed = [plane.hex for plane in game.planes(side) if plane.moved and plane.kind.loads]
    best, chosen = 0.0, None
    for hex_ in AIR_ATTACK.hexes(game, side) if guns else []:
        if any(game.grid.distance(hex_, there) == 1 for there in claimed):
            continue
        attacks = [AIR_ATTACK.declared(side, hex_, group) for group in AIR_ATTACK.groups(game, side, hex_)]
        chances = [(attack, guns) for attack in attacks if AIR_ATTACK.target_refusal(game, attack) is None]
        if chances:
            risk = sky.flak(sky.run_in(hex_)) * outlook.weights.aircraft
            volley = volleys.best_volley(outlook, AIR_ATTACK, chances, partial(_keeping, outlook, risk=risk))
            if volley and volley.gain - volley.price > best:
                best, chosen = volley.gain - volley.price, volley.attack
    if chosen is None:
        for plane in planes:
            if (station := Sky(outlook, plane).station()) != plane.hex:
                return [f"fly {plane.id}", f"to {game.place_name(station)}"]
        return []
    where = game.place_name(sky.run_in(chosen.hex))
    return [text for gun in chosen.guns for text in (f"fly {game.pieces[gun.piece].id}", f"to {where}")]


def strike(outlook: Outlook, actions: list[Action]) -> list[str]:
    game = outlook.game
    attacks = [attack_of(game, AIR_ATTACK, outlook.side, a) for a in actions if a.verb == "attack"]
    chances = volleys.openings(game, AIR_ATTACK, attacks)
    volley = volleys.best_volley(outlook, AIR_ATTACK, chances, lambda gun: _keeping(outlook, gun) / 2)
    return volley.actions(game) if volley else []


def flak(outlook: Outlook, actions: list[Action]) -> list[str]:
    """At the aircraft that has most left to do, with the batteries that can spare their next segment."""
    game, side, weights = outlook.game, outlook.side, outlook.weights
    best, chosen = weights.least_gain, None
    for attack in [attack_of(game, FLAK_FIRE, side, a) for a in actions if a.verb == "attack"]:
        plane = game.pieces[attack.targets[0]]
        worth = weights.aircraft * (
            weights.laden if plane.load else weights.spent if plane.kind.loads else 1.0
        )
        prices = {}
        for gun in FLAK_FIRE.guns(game, side, FLAK_FIRE.firers(game, side), attack.hex):
            piece = game.pieces[gun.piece]
            prices[gun] = outlook.prospects.fire_from(piece, piece.hex) + firing.exposure(outlook, piece) / 2
        guns = sorted(prices, key=prices.__getitem__)
        for count in range(1, len(guns) + 1):
            price = total([prices[gun] + 0.001 for gun in guns[:count]])
            gain = worth * _downed(outlook, attack.by(guns[:count]))
            if gain - price > best:
                best, chosen = gain - price, volleys.Volley(attack.by(guns[:count]), gain, price)
    return chosen.actions(game) if chosen else []
