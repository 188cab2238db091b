"""The switches' own orders, as buttons and pickers."""

from hexside.engine.switches import Proposal
from hexside.engine.views import Button, Picker
from hexside.systems.panzer_grenadier.display.choices import Choices
from hexside.systems.panzer_grenadier.display.labels import plain, support_names
from hexside.systems.panzer_grenadier.rules.battle import Battle


def proposed(choices: Choices) -> tuple[list[Button], list[Picker]]:
    """For the selected pieces or, if there are none, for the side as a whole."""
    game, selection = choices.game, set(choices.selection)
    whole_side = not choices.draft and not selection
    families: dict[tuple[str, tuple[int, ...]], list[Proposal]] = {}
    for switch in game.hooks.proposals if selection or whole_side else []:
        for proposal in switch.proposals(game, choices.side):
            if selection & set(proposal.pieces) or (whole_side and not proposal.pieces):
                kind = proposal.order.split()[0] if proposal.pieces else proposal.order
                families.setdefault((kind, tuple(proposal.pieces)), []).append(proposal)
    buttons: list[Button] = []
    pickers: list[Picker] = []
    for family in families.values():
        one_deed = len({proposal.label for proposal in family}) == 1  # as under either of two leaders
        tried = family if one_deed else family[:1]
        first = next((proposal for proposal in tried if choices.allowed(proposal.order)), None)
        if first is not None and one_deed:
            words = plain(game, first.label)
            buttons.append({"label": words, "order": first.order, "hint": first.hint, "at_once": False})
        elif first is not None:
            pickers.append(_picker(game, family, len(selection) > 1))
    return buttons, pickers


def _picker(game: Battle, family: list[Proposal], name_whose: bool) -> Picker:
    """Orders that differ only in what they name after their pieces."""
    first, pieces = family[0], game.each(family[0].pieces)
    names = support_names(game) | {piece.id: piece.name for piece in game.pieces if piece not in pieces}
    orders = {p.order: [word for word in p.order.split() if word in names] for p in family}
    verb, *_, things = game.hooks.orders[first.order.split()[0]].form.lower().split()
    whose = f" for {pieces[0].name}" if name_whose else ""
    return {
        "label": f"{verb.capitalize()} {things}{whose}",
        "hint": first.hint,
        "items": {id_: names[id_] for items in orders.values() for id_ in items},
        "orders": orders,
    }
