"""Orders to attack, to plot fire and to fly."""

from hexside.board.grid import NO_HEX
from hexside.engine.errors import IllegalAction, unknown
from hexside.engine.events import listed
from hexside.systems.panzer_leader.orders.notation import ATTACK_STEPS, Order
from hexside.systems.panzer_leader.orders.rehearsal import Rehearsal, refuse
from hexside.systems.panzer_leader.rules import aircraft, plotting, steps
from hexside.systems.panzer_leader.rules.aiming import NOT_ITS_TURN, Reaction, Way, attack_action
from hexside.systems.panzer_leader.rules.assault import CLOSE_ASSAULT
from hexside.systems.panzer_leader.rules.attacks import ASSAULT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.direct_fire import DIRECT_FIRE
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, Piece
from hexside.systems.panzer_leader.rules.units import PONTOON, Gun

WAYS: dict[str, Way] = {"fire": DIRECT_FIRE, "strike": aircraft.AIR_ATTACK, "assault": CLOSE_ASSAULT}


def reaction_of(game: Battle) -> Reaction | None:
    top = game.stack[-1] if game.stack else None
    return top if isinstance(top, Reaction) else None


def declared(game: Battle, way: Way, side: int, order: Order) -> Attack:
    """A hex stands for all who defend it."""
    named = game.each(order.others)
    for piece in named:
        if piece.hex == NO_HEX and piece.status != AT_SEA:
            raise IllegalAction(f"{piece.name} is not on the map", "PL 10.2")
    hexes = {piece.sea_hex if piece.status == AT_SEA else piece.hex for piece in named}
    if len(hexes) > 1:
        raise IllegalAction("an attack is aimed at one hex", "PL 10.1")
    hex_ = hexes.pop() if order.hex is None else order.hex
    if named and named[0].status != AT_SEA and way.kind != ASSAULT:
        return way.declared(side, hex_, sorted(order.others))
    groups = way.groups(game, side, hex_) if hex_ in way.hexes(game, side) or game.owed != NO_HEX else []
    if not groups and not game.ground.sea[hex_]:
        raise IllegalAction(f"there is nothing to attack in {game.place_name(hex_)}", "PL 10.2")
    return way.declared(side, hex_, groups[0] if groups else [])


def _battery(game: Battle, side: int, word: str, plotted: bool) -> Gun:
    plan = game.stack[-1] if game.stack else None
    for switch in game.hooks.batteries:
        due = plan.due if isinstance(plan, plotting.FirePlan) else game.turn + switch.delay() * plotted
        for gun in switch.batteries(game, side, due):
            if gun.word == word:
                refuse(NOT_ITS_TURN if game.turn and not game.duties else None, gun.name)
                return gun
        if error := switch.battery_refusal(game, side, word, due):
            raise error
    raise IllegalAction(unknown("piece", word, game.scenario.piece_ids))


def _gun(game: Battle, way: Way, attack: Attack, piece: Piece, weapon: str) -> Gun:
    refuse(way.firer_refusal(game, piece, attack.hex), piece.name)
    guns = [gun for gun in way.guns(game, attack.side, [piece], attack.hex) if gun.piece == piece.index]
    guns = [gun for gun in guns if gun.word.endswith(weapon)]
    if not guns:
        raise IllegalAction(f"{piece.name} has no {weapon} left", "PL 17.5")
    return guns[0]


def gather(game: Battle, way: Way, side: int, order: Order) -> Attack:
    """The whole attack, with its firers in an order in which each may join, or IllegalAction."""
    attack = declared(game, way, side, order)
    subject = listed([piece.name for piece in game.each(attack.targets)]) or game.place_name(attack.hex)
    guns = [
        _gun(game, way, attack, piece, order.weapons.get(piece.index, ""))
        for piece in game.each(order.pieces)
    ]
    for word in order.batteries:
        gun = _battery(game, side, word, False)
        refuse(game.hooks.by_id[gun.rule].bars_battery(game, attack.hex), gun.name)
        guns.append(gun)
    refuse(way.target_refusal(game, attack), subject)
    while guns:
        gun = next((gun for gun in guns if way.join_refusal(game, attack, gun) is None), guns[0])
        refuse(way.join_refusal(game, attack, gun), gun.name)
        attack = attack.by([*attack.guns, gun])
        guns.remove(gun)
    refuse(way.unfinished(game, attack), "this attack")
    return attack


def attack(rehearsal: Rehearsal, order: Order) -> None:
    game = rehearsal.game
    reaction = reaction_of(game) if rehearsal.pending else None
    if reaction is not None and order.verb != "fire":
        raise IllegalAction("in the enemy's segment a side can only fire, or decline", "PL 3.4")
    whole = gather(game, WAYS[order.verb] if reaction is None else reaction.way, rehearsal.side, order)
    if reaction is None:
        rehearsal.need_step(ATTACK_STEPS[order.verb], order.text)
    rehearsal.start(attack_action(game, whole).text)
    for gun in whole.guns:
        rehearsal.do(f"add {gun.word}")
    rehearsal.do("resolve")


def plot(rehearsal: Rehearsal, order: Order) -> None:
    game, side = rehearsal.game, rehearsal.side
    named = game.each(order.others)
    if named and named[0].hex == NO_HEX:
        raise IllegalAction(f"{named[0].name} is not on the map", "PL 11.2")
    hex_ = named[0].hex if order.hex is None else order.hex
    aim = named[0].id if named and named[0].kind.sort == PONTOON else game.place_name(hex_)
    firers: list[int | str] = [*order.pieces, *order.batteries]
    for firer in firers:
        if isinstance(firer, int):
            refuse(plotting.gun_refusal(game, game.pieces[firer]), game.pieces[firer].name)
            gun = game.pieces[firer].counter.gun
        else:
            gun = _battery(game, side, firer, True)
        refuse(plotting.hex_refusal(game, gun, plotting.Watch(game, side), hex_), gun.name)
        if game.turn and plotting.due_turn(game, gun) > game.scenario.turns:
            raise IllegalAction("the game would be over before that fire arrived", "PL 11.2")
        rehearsal.need_step(steps.PLOTTING, order.text)
        rehearsal.start(f"plot {gun.word}")
        rehearsal.do(f"aim {aim}")


def fly(rehearsal: Rehearsal, order: Order) -> None:
    game = rehearsal.game
    for plane in game.each(order.pieces):
        refuse(aircraft.flight_refusal(game, plane), plane.name)
        if order.hex is None and plane.hex == NO_HEX:
            raise IllegalAction(f"{plane.name} is not on the map", "PL 17.1")
        rehearsal.need_step(steps.FLIGHT, order.text)
        rehearsal.start(f"fly {plane.id}")
        rehearsal.do("leave" if order.hex is None else f"to {game.place_name(order.hex)}")
