"""From a list of orders to the actions that answer the pending decision and those after it.

Orders reach no farther than the end of the step under way.
"""

from hexside.engine.errors import IllegalAction
from hexside.systems.panzer_leader.orders import attacking, marching
from hexside.systems.panzer_leader.orders.notation import FORMS, MOVES, Order, check_verb, read_order
from hexside.systems.panzer_leader.orders.rehearsal import Rehearsal
from hexside.systems.panzer_leader.rules import engineers, steps
from hexside.systems.panzer_leader.rules.battle import Battle

PLACINGS = {"deploy": "place", "sail": "sail"}  # by the kind of decision, the verb that answers it
_WITHIN_A_MOVE = ("step", "stop", "by", "unload", "load", "overrun", "enter", "leave", "exit", "detonate")


def expand(picture: Battle, texts: list[str], forecasting: bool = False) -> Rehearsal:
    """Rehearse the orders, or raise IllegalAction."""
    if picture.pending is None or not texts:
        raise picture.objection("")
    rehearsal = Rehearsal(picture, forecasting)
    if rehearsal.kind in PLACINGS:
        texts = _place(rehearsal, texts)
    done = False
    for number, text in enumerate(texts):
        rehearsal.noted_before.setdefault(text, len(rehearsal.game.skipped or []))
        done = False if done else _carry_out(rehearsal, text, texts[number + 1 : number + 2])
    return rehearsal


def placed_by(texts: list[str], verb: str) -> dict[str, str]:
    """The last such order for each piece."""
    return {text.split()[1]: text for text in texts if text.startswith(f"{verb} ")}


def _place(rehearsal: Rehearsal, texts: list[str]) -> list[str]:
    """Placements come in any order. Returns the other orders."""
    game, kind = rehearsal.game, rehearsal.kind
    verb = PLACINGS[kind]
    places = placed_by(texts, verb)
    while places and rehearsal.pending is not None and rehearsal.kind == kind:
        waiting = game.each(rehearsal.pending.pieces)
        if waiting[0].id not in places:
            if any(piece.id in places for piece in waiting):
                raise IllegalAction(f"{waiting[0].name} has no place yet", "PL 21.0")
            break
        rehearsal.start(places.pop(waiting[0].id))
    if places:
        stray = next(iter(places.values()))[:80]
        raise IllegalAction(f"'{stray}' names no piece that this side has to place now", "PL 21.0")
    return [text for text in texts if not text.startswith(f"{verb} ")]


def _order(rehearsal: Rehearsal, text: str) -> Order | None:
    return read_order(rehearsal.game, rehearsal.side, text) if text.split()[0] in FORMS else None


def _carry_out(rehearsal: Rehearsal, text: str, following: list[str]) -> bool:
    """Whether it has carried out the following order too."""
    game, words = rehearsal.game, text.split()
    if rehearsal.allows(text):
        (rehearsal.do if rehearsal.kind in ("move", "aim", "plot", "fly") else rehearsal.start)(text)
        return False
    if words[0] in game.hooks.by_verb:
        _switch_order(rehearsal, words)
        return False
    order = _order(rehearsal, text)
    if order is None:
        _plain_action(rehearsal, text)
    elif order.verb in MOVES:
        terse = bool(following) and len(following[0].split()) == 1
        return marching.march(
            rehearsal, order, _order(rehearsal, following[0]) if following and not terse else None
        )
    elif order.verb in engineers.VERBS:
        marching.work(rehearsal, order)
    else:
        {"plot": attacking.plot, "fly": attacking.fly}.get(order.verb, attacking.attack)(rehearsal, order)
    return False


def _switch_order(rehearsal: Rehearsal, words: list[str]) -> None:
    marching.halt(rehearsal)
    switch, text = rehearsal.game.hooks.by_verb[words[0]], " ".join(words)
    first, *rest = switch.spell(rehearsal.game, words)
    its_steps = switch.orders[words[0]][1]
    if its_steps and not rehearsal.allows(first):
        rehearsal.need_step(rehearsal.kind if rehearsal.kind in its_steps else its_steps[-1], text)
    rehearsal.start(first)
    for action in rest:
        rehearsal.do(action)


def _plain_action(rehearsal: Rehearsal, text: str) -> None:
    game, verb = rehearsal.game, text.split()[0]
    if verb not in _WITHIN_A_MOVE or (text == "stop" and rehearsal.kind == "move"):
        marching.halt(rehearsal)
    if text == f"end {rehearsal.step}" and rehearsal.tasks and game.pending is None:
        return  # the step has ended by itself
    if not rehearsal.allows(text):
        if text == f"end {steps.LANDINGS}" and rehearsal.kind == steps.LANDINGS:
            raise IllegalAction("every unit at sea must land", "PL 18.4")
        if text == f"end {rehearsal.kind}" and rehearsal.kind in steps.MOVING:
            raise IllegalAction("the units that are due must enter the map first", "PL 5.6")
        if text == f"end {steps.FIRE}" and rehearsal.kind == steps.FIRE:
            raise IllegalAction("each unit of the last stack must be attacked first", "PL 22.14")
        if verb in ("barrage", "withhold") and rehearsal.kind == steps.BARRAGE:
            raise IllegalAction(f"no such fire is due: '{text[:80]}'", "PL 11.4")
        check_verb(game, text)
    rehearsal.start(text)
