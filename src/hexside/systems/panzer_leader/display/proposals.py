"""The switches' own orders: buttons for those that they propose, and manners for those aimed at a hex."""

from hexside.engine.errors import IllegalAction
from hexside.engine.switches import Proposal
from hexside.engine.views import Button, Manner
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.rules.hooks import LeaderSwitch
from hexside.systems.showing import button


def proposed(choices: Choices) -> list[Button]:
    """For the selection or, if there is none, the side. Pieces that can do the same share a button."""
    game, selection = choices.game, {piece.index for piece in choices.pieces}
    alike: dict[str, list[Proposal]] = {}
    for switch in game.hooks.all:
        for proposal in switch.proposals(game, choices.side):
            if selection & set(proposal.pieces) or not (selection or proposal.pieces):
                alike.setdefault(proposal.label, []).append(proposal)
    buttons = []
    for words, family in alike.items():
        orders = dict.fromkeys(["; ".join(proposal.order for proposal in family), family[0].order])
        for order in [order for order in orders if choices.pending.find(order) or choices.allowed(order)][:1]:
            buttons.append(button(words, order, family[0].hint, not game.turn))
    return buttons


def aimed(choices: Choices, hex_: int) -> list[str]:
    """Those of the switch whose manner is ticked."""
    switch = choices.game.hooks.by_id.get(choices.manner)
    return [] if switch is None else switch.orders_at(choices.game, [p.index for p in choices.pieces], hex_)


def _hexes(choices: Choices, switch: LeaderSwitch) -> dict[int, str]:
    game, pieces, found = choices.game, [piece.index for piece in choices.pieces], {}
    for hex_ in range(game.grid.size) if pieces else []:
        for order in switch.orders_at(game, pieces, hex_):
            try:
                switch.spell(game, order.split())
                found[hex_] = order
            except IllegalAction:
                continue
    return found


def manners(choices: Choices) -> list[tuple[Manner, list[int]]]:
    """Each with the hexes that it can be aimed at."""
    found: list[tuple[Manner, list[int]]] = []
    for switch in choices.game.hooks.all:
        if orders := _hexes(choices, switch):
            words = switch.label(choices.game, next(iter(orders.values())).split()[0]) or switch.title
            found.append(({"id": switch.id, "label": words, "hint": switch.summary}, list(orders)))
    return found
