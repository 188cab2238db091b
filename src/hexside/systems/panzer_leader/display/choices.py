"""What the offers for every kind of decision share."""

from collections.abc import Sequence

from hexside.engine.decisions import Refusal
from hexside.engine.errors import IllegalAction
from hexside.engine.views import Button, HexKind, HexOffer, Offers, Preview
from hexside.systems.panzer_leader.display import support
from hexside.systems.panzer_leader.display.labels import label
from hexside.systems.panzer_leader.orders.expansion import expand
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.showing import button


class Choices:
    """The orders that a selection could be given. What is in doubt is rehearsed before it is offered."""

    def __init__(
        self, game: Battle, side: int, draft: list[str], selection: Sequence[str], manner: str
    ) -> None:
        assert game.pending is not None
        self.game = game
        self.side = side
        self.pending = game.pending
        self.draft = draft
        self.manner = manner
        index = game.scenario.piece_index
        named = game.each([index[id_] for id_ in dict.fromkeys(selection) if id_ in index])
        self.pieces = [piece for piece in named if piece.side == side]
        self.on_call = support.on_call(game, side)
        known = {gun.word: gun for gun in self.on_call}
        # One attack takes one of a switch's batteries, so the last that was picked counts.
        self.batteries = list({known[w].rule: known[w] for w in selection if w in known}.values())

    @property
    def selection(self) -> list[str]:
        return [piece.id for piece in self.pieces] + [gun.word for gun in self.batteries]

    def offer(self, offers: Offers) -> None:
        raise NotImplementedError

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        """All that a click there could mean. If none is legal, the first gives the reason."""
        raise NotImplementedError

    def arrange(self, previews: list[Preview], hex_: int) -> list[Preview]:
        """The legal ones as they are to be shown, the likeliest first."""
        return previews

    def allowed(self, order: str) -> bool:
        try:
            expand(self.game, order.split("; "))
        except IllegalAction:
            return False
        return True

    def askers(self) -> list[str]:
        """The side's pieces that the decision's actions name."""
        named = self.game.each([action.piece for action in self.pending.actions if action.piece >= 0])
        return list(dict.fromkeys(piece.id for piece in named if piece.side == self.side))

    def hexes(self, hexes: Sequence[int], kind: HexKind) -> list[HexOffer]:
        return [{"hex": self.game.place_name(hex_), "kind": kind} for hex_ in hexes]

    def button(self, order: str, words: str = "", at_once: bool = False) -> Button:
        """`words` may leave out the selection, which is in view."""
        whole = "; ".join(label(self.game, self.side, part) for part in order.split("; "))
        return button(words or whole, order, whole if words else "", at_once)

    def excuse(self, offers: Offers, piece: Piece, refusal: Refusal) -> None:
        if piece.id not in offers["ready"]:
            offers["idle"][piece.id] = {"reason": f"{piece.name} {refusal.reason}", "rule": refusal.rule}
