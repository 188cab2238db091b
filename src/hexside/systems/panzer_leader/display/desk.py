"""One side's window on the game: the questions that the table asks, by the names that it uses."""

from collections.abc import Sequence

from hexside.engine.decisions import NOBODY
from hexside.engine.views import FieldOfView, Offers, Preview, SightLine, View
from hexside.files.maps import one_hex
from hexside.systems.judging import judgment_offers
from hexside.systems.panzer_leader.display import futility, proposals, sight
from hexside.systems.panzer_leader.display.marching import Marching
from hexside.systems.panzer_leader.display.offers import choices_of, offers_of
from hexside.systems.panzer_leader.display.previews import preview
from hexside.systems.panzer_leader.display.view import game_view
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.showing import blank_offers, tidy


class Desk:
    def __init__(self, picture: Battle, side: int) -> None:
        self.game = picture
        self.side = side

    def _hex(self, name: str) -> int:
        return one_hex(self.game.grid, name, "hex")

    def view(self) -> View:
        return game_view(self.game, self.side)

    def offers(self, draft: Sequence[str], selection: Sequence[str], manner: str = "") -> Offers:
        if judging := judgment_offers(self.game):
            return judging
        choices = choices_of(self.game, self.side, tidy(self.game, draft), selection, manner)
        return blank_offers("", []) if choices is None else offers_of(choices)

    def preview(self, draft: Sequence[str], order: str) -> Preview:
        return preview(
            self.game, self.side, tidy(self.game, draft), "; ".join(tidy(self.game, [order])) or None
        )

    def aim(
        self,
        draft: Sequence[str],
        selection: Sequence[str],
        hex_name: str,
        via: Sequence[str] = (),
        manner: str = "",
    ) -> list[Preview]:
        hex_, choices = (
            self._hex(hex_name),
            choices_of(self.game, self.side, tidy(self.game, draft), selection, manner),
        )
        if choices is None:
            return []
        orders = proposals.aimed(choices, hex_) or choices.orders_at(hex_, [self._hex(name) for name in via])
        previews = [self.preview(draft, order) for order in orders]
        legal = [shown for shown in previews if shown["refusal"] is None]
        return choices.arrange(legal, hex_) or previews[:1]

    def beyond(self, selection: Sequence[str], via: Sequence[str], manner: str) -> list[str]:
        choices = choices_of(self.game, self.side, [], selection, manner)
        if not isinstance(choices, Marching):
            return []
        hexes = choices.destinations([self._hex(name) for name in via], choices.unloading)
        return [self.game.place_name(hex_) for hex_ in hexes]

    def foregone(self) -> str | None:
        return futility.foregone(self.game)

    def field_of_view(self, hex_name: str) -> FieldOfView:
        return sight.field_of_view(self.game, self._hex(hex_name))

    def sight_line(self, a: str, b: str) -> SightLine:
        return sight.sight_line(self.game, self._hex(a), self._hex(b))

    def enemy_reach(self) -> dict[str, int]:
        return {} if self.side == NOBODY else sight.enemy_reach(self.game, self.side)

    def zones(self) -> list[str]:
        game = self.game
        pieces = game.each(game.pending.pieces) if game.pending and not game.turn else []
        return sorted({game.place_name(hex_) for piece in pieces for hex_ in game.group(piece).hexes})
