"""From a list of orders to the actions that answer the pending decision and those after it."""

from difflib import get_close_matches

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import IllegalAction
from hexside.systems.panzer_grenadier.orders.chains import activations
from hexside.systems.panzer_grenadier.orders.notation import FORMS, Order, is_verb, read_order
from hexside.systems.panzer_grenadier.orders.rehearsal import Rehearsal
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.activation import cannot_declare_fire
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, FIRING, MOVING, Piece

ACTING = ("act", "move", "fire", "withdraw")


def expand(
    picture: Battle, texts: list[str], forecasting: bool = False, exploring: bool = False
) -> Rehearsal:
    """Rehearse the orders, or raise IllegalAction.

    When `exploring`, the pieces get the best leadership there is, and the last move is left open.
    """
    pending = picture.pending
    if pending is None or not texts:
        raise picture.objection("")
    side = picture.scenario.side_ids.index(pending.side)
    _check_verbs(picture, texts)
    rehearsal = Rehearsal(picture, forecasting)
    if pending.kind == "deploy":
        _deploy(rehearsal, texts)
    elif not all(_is_order(picture, text) for text in texts) or pending.kind not in (
        "segment",
        "opportunity",
        *ACTING,
    ):
        _take_actions(rehearsal, pending.side, texts)
    elif pending.kind == "segment":
        return _segment(
            picture, side, [read_order(picture, side, text) for text in texts], forecasting, exploring
        )
    elif pending.kind == "opportunity":
        _opportunity(rehearsal, [read_order(picture, side, text) for text in texts])
    else:
        rehearsal.carry_out([read_order(picture, side, text) for text in texts])
        if not exploring:
            rehearsal.halt()
    return rehearsal


def _check_verbs(game: Battle, texts: list[str]) -> None:
    assert game.pending is not None
    ordering = game.pending.kind == "segment" and is_verb(game, texts[0].split()[0])
    for text in texts:
        verb = text.split()[0][:80]
        if is_verb(game, verb):
            continue
        if close := get_close_matches(verb, FORMS, 1, 0.75):
            raise IllegalAction(f"there is no order '{verb}'; did you mean '{close[0]}'?")
        if ordering and game.pending.find(texts[0]) is None:
            raise IllegalAction(f"'{text[:80]}' is not an order, and only orders can be joined to one")


def _is_order(game: Battle, text: str) -> bool:
    """Some verbs serve actions too; an action names one thing at most, and the rules can judge it."""
    words = text.split()
    kind = game.pending.kind if game.pending else ""
    shared = {
        "segment": ("smoke",),
        "move": ("cross", "load", "dig", "exit", "lift", "clear"),
        "fire": ("fire", "bombard", "shoot", "assault", "reinforce", "hold", "smoke", "charge"),
    }
    terse = len(words) == 1 or (len(words) == 2 and words[0] not in ("dig", "exit", "hold", "lift"))
    terse = terse or (words[0] == "charge" and words[1] in game.grid.by_name)
    as_action = terse and words[0] in (("fire", "shoot") if kind == "opportunity" else shared.get(kind, ()))
    return is_verb(game, words[0]) and not as_action


def _take_actions(rehearsal: Rehearsal, side: str, texts: list[str]) -> None:
    for text in texts:
        pending = rehearsal.game.pending
        if pending is None or pending.side != side:
            raise IllegalAction(f"'{text[:80]}' comes after the side's say is over")
        rehearsal.start(text)


def placed_by(texts: list[str]) -> dict[str, str]:
    """The last "place" order for each piece."""
    return {text.split()[1]: text for text in texts if text.startswith("place ")}


def _deploy(rehearsal: Rehearsal, texts: list[str]) -> None:
    """Placements come in any order. Reinforcements that have none take their usual place in the column."""
    game = rehearsal.game
    assert game.pending is not None
    side, places = game.pending.side, placed_by(texts)
    while game.pending is not None and game.pending.kind == "deploy" and game.pending.side == side:
        piece = game.pieces[game.pending.pieces[0]]
        text = places.pop(piece.id, None) or (game.pending.default and game.pending.default.text)
        if not text:
            if any(game.scenario.piece_index.get(id_, NOBODY) in game.pending.pieces for id_ in places):
                raise IllegalAction(f"{piece.name} has no place yet", "2.3")
            break
        rehearsal.start(text)
    if places:
        raise IllegalAction(
            f"'{next(iter(places.values()))[:80]}' names no piece that this side has yet to set up", "2.3"
        )
    _take_actions(rehearsal, side, [text for text in texts if not text.startswith("place ")])


def _opportunity(rehearsal: Rehearsal, orders: list[Order]) -> None:
    game, order = rehearsal.game, orders[0]
    assert game.pending is not None
    mover = game.pieces[game.pending.pieces[0]]
    pieces = game.each(order.pieces)
    units = [piece for piece in pieces if not piece.kind.leader]
    if order.verb not in ("fire", "shoot") or not units:
        raise IllegalAction(
            "while the enemy moves, a unit can use direct or anti-tank fire, or the side declines", "13.1"
        )
    if len(orders) > 1 or (order.verb == "shoot" and len(units) > 1):
        raise IllegalAction("opportunity shots are declared one at a time", "13.22")
    if (order.hex != mover.hex) if order.verb == "fire" else (order.other != mover.index):
        raise IllegalAction(
            f"opportunity fire can be aimed only at {mover.name} in {game.place_name(mover.hex)}", "13.1"
        )
    rehearsal.start(f"{order.verb} {units[0].id}")
    if order.verb == "fire":
        rehearsal.join_fire(units, [piece for piece in pieces if piece.kind.leader])
        rehearsal.do("resolve")


def roles_of(game: Battle, orders: list[Order]) -> dict[int, int]:
    """3.13: the declarations that follow from the orders."""
    roles: dict[int, int] = {}
    for order in orders:
        named = order.activates()
        if order.verb in ("move", "exit"):
            named = [index for index in named if game.pieces[index].carrier not in named]
        elif order.verb == "unload":
            carriers = [piece.carrier for piece in game.each(named) if piece.aboard]
            named = carriers + [index for index in named if game.pieces[index].state != DEMORALIZED]
        for index in named:
            if roles.setdefault(index, order.role) != order.role:
                raise IllegalAction(
                    f"{game.pieces[index].name} cannot both move and fire in one activation", "3.13"
                )
    return roles


def _segment(
    picture: Battle, side: int, orders: list[Order], forecasting: bool, exploring: bool
) -> Rehearsal:
    if any(order.increments or order.sorties for order in orders):
        return _from_afar(Rehearsal(picture, forecasting), orders)
    roles = roles_of(picture, orders)
    if not roles:
        raise IllegalAction(f"{picture.pieces[orders[0].pieces[0]].name} is not aboard a transport", "5.6")
    refused: IllegalAction | None = None
    for chain in activations(
        picture, side, {*roles, *_charge_leaders(picture, side, orders, roles)}, exploring
    ):
        try:
            return _activate(Rehearsal(picture, forecasting), chain, roles, orders, exploring)
        except IllegalAction as error:
            refused = error  # with a leader the pieces may assault, or find another way
    assert refused is not None
    raise refused


def _charge_leaders(game: Battle, side: int, orders: list[Order], roles: dict[int, int]) -> list[int]:
    """15.4: a cavalry leader for each charge that names none, since no other leader will do."""
    ready = [piece for piece in command.ready_pieces(game, side) if piece.kind.cavalry_leader]
    found = []
    for order in [order for order in orders if order.verb == "charge"]:
        hexes = {piece.hex for piece in game.each(order.pieces)}
        able = [leader.index for leader in ready if hexes <= set(command.reach(game, leader))]
        found += [] if set(able) & set(roles) else able[:1]
    return found


def _activate(
    rehearsal: Rehearsal, chain: list[Piece], roles: dict[int, int], orders: list[Order], exploring: bool
) -> Rehearsal:
    rehearsal.commanders = [piece.index for piece in chain if piece.index not in roles]
    for piece in chain:
        # A leader who only gives the orders is declared as firing, so that he can lend his bonus.
        spare_role = FIRING if piece.kind.leader and cannot_declare_fire(piece) is None else MOVING
        rehearsal.do(
            f"activate {piece.id} to {'fire' if roles.get(piece.index, spare_role) == FIRING else 'move'}"
        )
    rehearsal.do("begin")
    rehearsal.carry_out(orders)
    if not exploring:
        rehearsal.halt()
        waiting = [i for order in orders if order.verb == "ready" for i in order.pieces]
        bystanders = [
            i for order in orders if order.verb not in FORMS for i in order.pieces if i not in waiting
        ]
        for piece in rehearsal.game.each(rehearsal.commanders + bystanders):
            rehearsal.stand_down(piece)
    return rehearsal


def _from_afar(rehearsal: Rehearsal, orders: list[Order]) -> Rehearsal:
    game, order = rehearsal.game, orders[0]
    if len(orders) > 1 and any(each.sorties for each in orders):
        raise IllegalAction("an air strike takes a segment of its own", "15.2")
    if len(orders) > 1:
        raise IllegalAction("off-board artillery takes a segment of its own, against one hex", "9.2")
    for sortie in order.sorties:
        rehearsal.do(f"fly {sortie}")
    for increment in order.increments:
        rehearsal.do(f"{'smoke' if order.verb == 'smoke' else 'call'} {increment}")
    target = game.place_name(order.hex or 0) if order.other is None else game.pieces[order.other].id
    rehearsal.do(f"{order.verb} {target}")
    return rehearsal
