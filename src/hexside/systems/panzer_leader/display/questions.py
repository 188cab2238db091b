"""The offers for a decision that is answered by one of its own actions."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.views import HexKind, Offers
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.trays import by_group
from hexside.systems.panzer_leader.rules import steps

_HEX_KINDS: dict[str, HexKind] = {"flee": "move", "barrage": "attack"}


class Question(Choices):
    """Those of its actions that a switch proposes for a piece wait until that piece is selected."""

    def offer(self, offers: Offers) -> None:
        game, pending = self.game, self.pending
        proposals = [p for switch in game.hooks.all for p in switch.proposals(game, self.side)]
        theirs = {proposal.order for proposal in proposals}
        pieces = game.each(list(dict.fromkeys(index for p in proposals for index in p.pieces)))
        offers["ready"] = [piece.id for piece in pieces]
        offers["trays"] = by_group(game, [piece for piece in pieces if piece.hex == NO_HEX])
        if self.pieces:  # the buttons need the room
            offers["trays"] = [tray for tray in offers["trays"] if set(tray["pieces"]) & set(self.selection)]
        if not pieces:
            offers["selection"] = [p.id for p in game.each(pending.pieces) if p.side == self.side]
        if pending.kind in ("equip", "arm"):
            offers["suggestion"] = "Choose for me"
        aimed = {action.hex: action for action in reversed(pending.actions) if action.hex != NO_HEX}
        for hex_, action in sorted(aimed.items()):
            offers["hexes"] += self.hexes([hex_], _HEX_KINDS.get(action.verb, "place"))
        due = [action.text for action in pending.actions if action.verb == "barrage"]
        if due[1:]:
            offers["buttons"].append(self.button("; ".join(due), "Fire all as plotted", True))
        for action in pending.actions:
            by_click = action.hex != NO_HEX and pending.kind != steps.BARRAGE
            if action is not pending.passive and action.text not in theirs and not by_click:
                offers["buttons"].append(self.button(action.text, self._brief(action), True))

    def _brief(self, action: Action) -> str:
        if action.verb == "equip" and action.other != NOBODY:
            return self.game.pieces[action.other].name
        return action.last_word.capitalize() if action.verb == "arm" else ""

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        return [action.text for action in self.pending.actions if action.hex == hex_]
