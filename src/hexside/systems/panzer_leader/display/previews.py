"""What an order would do, read from its rehearsal."""

from collections.abc import Sequence

from hexside.engine.errors import IllegalAction
from hexside.engine.views import Preview
from hexside.systems.panzer_leader.display.forecasts import forecasts
from hexside.systems.panzer_leader.orders.expansion import expand
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.showing import blank_preview


def preview(game: Battle, side: int, draft: Sequence[str], order: str | None) -> Preview:
    """Of `order` given after the draft or, with no order, of the whole draft."""
    texts = [*draft, *(order.split("; ") if order else [])]
    shown = blank_preview(order or "; ".join(texts), order or "; ".join(texts))
    try:
        rehearsal = expand(game, texts, forecasting=True)
    except IllegalAction as error:
        shown["refusal"] = {"reason": error.reason, "rule": error.rule}
        return shown
    for skipped in rehearsal.game.skipped or []:
        assert isinstance(skipped.game, Battle)
        shown["forecasts"] += forecasts(skipped.game, skipped.procedure)
    return shown
