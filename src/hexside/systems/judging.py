"""What the table offers while the players judge the result."""

from hexside.engine.game import Game
from hexside.engine.judgment import JUDGMENT, awards
from hexside.engine.views import Offers
from hexside.systems.showing import blank_offers, button

_OTHERS = {
    "agree": ("Agree", "The game ends with that result."),
    "defer": ("Leave it to the other side", "If both sides do, the game ends undecided."),
    "disagree": ("Do not agree", "The game ends undecided."),
}


def judgment_offers(picture: Game) -> Offers | None:
    """None unless that is the side's decision."""
    pending = picture.pending
    if pending is None or pending.kind != JUDGMENT:
        return None
    words = {text: (outcome.text, "") for text, outcome in awards(picture).items()} | _OTHERS
    offers = blank_offers(pending.prompt, [])
    orders = sorted((action.text for action in pending.actions), key=lambda text: text != "agree")
    offers["buttons"] = [button(words[order][0], order, words[order][1], at_once=True) for order in orders]
    return offers
