"""The offers while a side places its works and its pieces."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.events import counted, listed
from hexside.engine.views import Offers
from hexside.systems.panzer_grenadier.display.previews import laid_out, placement
from hexside.systems.panzer_grenadier.display.trays import piece_trays
from hexside.systems.panzer_grenadier.display.works import Plot
from hexside.systems.panzer_grenadier.rules import deployment
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import stack_number


def offer_works(game: Battle, side: int, draft: list[str], offers: Offers) -> None:
    plot = Plot(game, side, draft)
    in_hand = plot.in_hand
    offers["complete"] = not in_hand
    offers["hexes"] = [{"hex": game.place_name(hex_), "kind": "place"} for hex_ in plot.open_hexes()]
    if not in_hand:
        offers["prompt"] = "All are placed. Click one to take it up again, or confirm."
        return
    prompt = f"Click a blue hex to place {in_hand[0].name}"
    mines = [work.strength for work in in_hand if work.verb == "mine"]
    if in_hand[0].verb == "mine":
        real, dummies = [str(strength) for strength in mines[1:] if strength], mines[1:].count(0)
        rest = real + ([f"{dummies} {'dummies' if dummies > 1 else 'dummy'}"] if dummies else [])
        offers["prompt"] = f"{prompt}. Still in hand: {listed(rest)}." if rest else f"{prompt}."
    else:
        then = f" Then {counted(len(mines), 'minefield marker')}." if mines else ""
        offers["prompt"] = f"{prompt} ({len(in_hand) - len(mines)} left).{then}"


def offer_places(game: Battle, side: int, draft: list[str], selection: list[int], offers: Offers) -> None:
    assert game.pending is not None
    waiting, after = game.pending.pieces, laid_out(game, draft)
    left = len([piece for piece in after.each(waiting) if piece.hex == NO_HEX])
    offers["ready"] = [piece.id for piece in game.each(waiting)]
    offers["complete"] = not left
    offers["trays"] = piece_trays(after, side, offers["ready"], stacked=False)
    if left:
        offers["prompt"] = f"Set up within the marked zone: {left} to place."
    elif offers["trays"]:
        offers["prompt"] = "Reinforcements will enter in the stacks below. Adjust anything, or confirm."
    else:
        offers["prompt"] = "All are placed. Adjust, or confirm."
    for piece in after.each([index for index in selection if index in waiting][:1]):
        if game.situation.groups[piece.counter.group].hidden:
            offers["prompt"] += f" {piece.name} stays hidden until it moves, fires or is spotted."
        current = placement(after, piece) if piece.hex != NO_HEX else ""
        if current:
            after.put(piece, NO_HEX)
            piece.carrier = NOBODY
        for action in deployment.placements(after, piece):
            afoot = action.other == NOBODY
            if afoot and action.hex >= 0:
                offers["hexes"].append({"hex": game.place_name(action.hex), "kind": "place"})
            elif action.text != current:
                words = (
                    f"To stack {stack_number(action.hex)}"
                    if afoot
                    else f"Aboard {game.pieces[action.other].name}"
                )
                offers["buttons"].append({"label": words, "order": action.text, "hint": "", "at_once": False})
