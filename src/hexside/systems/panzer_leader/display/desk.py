"""One side's window on the game: the questions that the table asks, by the names that it uses."""

from collections.abc import Sequence

from hexside.engine.decisions import NOBODY
from hexside.engine.views import FieldOfView, Offers, Preview, SightLine, View
from hexside.files.maps import one_hex
from hexside.systems.panzer_leader.display import sight
from hexside.systems.panzer_leader.display.previews import preview
from hexside.systems.panzer_leader.display.view import game_view
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.showing import tidy


class Desk:
    def __init__(self, picture: Battle, side: int) -> None:
        self.game = picture
        self.side = side

    def _hex(self, name: str) -> int:
        return one_hex(self.game.grid, name, "hex")

    def view(self) -> View:
        return game_view(self.game, self.side)

    def offers(self, draft: Sequence[str], selection: Sequence[str], manner: str = "") -> Offers:
        raise NotImplementedError

    def preview(self, draft: Sequence[str], order: str) -> Preview:
        return preview(self.game, self.side, tidy(draft), "; ".join(tidy([order])) or None)

    def aim(
        self,
        draft: Sequence[str],
        selection: Sequence[str],
        hex_name: str,
        via: Sequence[str] = (),
        manner: str = "",
    ) -> list[Preview]:
        raise NotImplementedError

    def field_of_view(self, hex_name: str) -> FieldOfView:
        return sight.field_of_view(self.game, self._hex(hex_name))

    def sight_line(self, a: str, b: str) -> SightLine:
        return sight.sight_line(self.game, self._hex(a), self._hex(b))

    def enemy_reach(self) -> dict[str, int]:
        return {} if self.side == NOBODY else sight.enemy_reach(self.game, self.side)

    def zones(self) -> list[str]:
        game = self.game
        groups = [] if game.turn else [g for g in game.situation.groups if g.side == self.side]
        return sorted(
            {game.place_name(h) for group in groups if group.lands or not group.turn for h in group.hexes}
        )
