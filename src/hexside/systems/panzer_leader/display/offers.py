"""What the player can do next, for each kind of decision."""

from collections.abc import Sequence

from hexside.engine.views import Offers
from hexside.systems.panzer_leader.display import futility, proposals
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.ending import ending
from hexside.systems.panzer_leader.display.flying import Flying
from hexside.systems.panzer_leader.display.gunlaying import Gunlaying
from hexside.systems.panzer_leader.display.marching import Marching
from hexside.systems.panzer_leader.display.questions import Question
from hexside.systems.panzer_leader.display.setting_up import SettingUp
from hexside.systems.panzer_leader.display.shooting import Shooting
from hexside.systems.panzer_leader.orders.expansion import PLACINGS
from hexside.systems.panzer_leader.rules import steps
from hexside.systems.panzer_leader.rules.attacks import OPPORTUNITY
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.showing import blank_offers

_KINDS: dict[str, type[Choices]] = {
    **dict.fromkeys(PLACINGS, SettingUp),
    **dict.fromkeys((steps.FIRE, steps.STRIKES, steps.ASSAULTS, steps.FLAK, OPPORTUNITY), Shooting),
    **dict.fromkeys((*steps.MOVING, "move"), Marching),
    steps.PLOTTING: Gunlaying,
    steps.FLIGHT: Flying,
}


def choices_of(
    game: Battle, side: int, draft: list[str], selection: Sequence[str], manner: str
) -> Choices | None:
    """None if the decision is not the side's."""
    pending = game.pending
    if pending is None or not pending.actions:
        return None
    return _KINDS.get(pending.kind, Question)(game, side, draft, selection, manner)


def offers_of(choices: Choices) -> Offers:
    game, passive = choices.game, choices.pending.passive
    offers = blank_offers(choices.pending.prompt, choices.selection)
    choices.offer(offers)
    if offers["setting_up"]:
        return offers
    if not choices.selection:
        offers["notice"] = futility.notice(game)
    offers["buttons"] += proposals.proposed(choices)
    for manner, hexes in proposals.manners(choices):
        offers["manners"].append(manner)
        if manner["id"] == choices.manner:
            offers["hexes"], offers["prompt"] = (
                choices.hexes(hexes, "place"),
                f"{manner['label']}: click a blue hex.",
            )
    if passive is not None and passive.verb != "end":
        answer = choices.button(passive.text, "None" if passive.verb == "equip" else "", True)
        answer["final"] = choices.pending.kind not in (OPPORTUNITY, "move", "aim", "equip")
        offers["buttons"].append(answer)
    if passive is not None and (passive.verb == "end" or choices.pending.kind == "move"):
        ends = ending(game, choices.side, f"end {game.step or choices.pending.kind}")
        offers["buttons"] += [ends] if ends else []
    return offers
