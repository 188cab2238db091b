"""The offers while a side places its works and units, or writes its landing plan."""

from hexside.engine.decisions import NOBODY, Action
from hexside.engine.errors import IllegalAction
from hexside.engine.views import Offers
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.layout import Layout
from hexside.systems.panzer_leader.display.previews import preview
from hexside.systems.panzer_leader.display.trays import by_group
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import FORT, UNIT


class SettingUp(Choices):
    @property
    def sailing(self) -> bool:
        return self.pending.kind == "sail"

    @property
    def chosen(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.index in self.pending.pieces]

    def offer(self, offers: Offers) -> None:
        offers["drafting"] = offers["setting_up"] = True
        offers["suggestion"] = "Plan for me" if self.sailing else "Deploy for me"
        offers["draft"] = shown = preview(self.game, self.side, self.draft, None)
        if shown["refusal"]:
            return
        layout = Layout(self.game, self.draft)
        left = layout.unplaced
        offers["ready"] = [piece.id for piece in layout.pieces]
        offers["trays"] = by_group(self.game, left)
        offers["complete"] = not any(layout.options(piece) for piece in left)
        if offers["complete"]:
            offers["prompt"] = "All are placed. Adjust, or confirm."
            offers["prompt"] += " Those in the tray find no room, and count as lost." * bool(left)
        elif self.sailing:
            offers["prompt"] = (
                f"Plan the landing in secret: a sea hex and a turn for each. {len(left)} to go."
            )
        else:
            offers["prompt"] = f"Set up within the marked zone: {len(left)} to place."
        for piece in self.chosen[:1]:
            self._offer_places(offers, layout, layout.after.pieces[piece.index])

    def _offer_places(self, offers: Offers, layout: Layout, piece: Piece) -> None:
        options = self._options(piece)
        hexes = sorted({action.hex for action in options})
        # Units take up room in turn, so what is put down first may squeeze out another.
        doubtful = [h for h in hexes if self.chosen[1:] or (piece.kind.sort != UNIT and layout.after.at(h))]
        closed = [h for h in doubtful if not any(map(self._fits, self._orders(options, h)))]
        offers["hexes"] = self.hexes([hex_ for hex_ in hexes if hex_ not in closed], "place")
        if self.chosen[1:] or piece.id not in layout.orders:
            return
        for action in options:
            if action.hex == layout.hex_of(piece) and action.text != layout.orders[piece.id]:
                offers["buttons"].append(self.button(action.text, self._instead(action)))
        if self.sailing:
            offers["prompt"] += f" {piece.name} appears on turn {piece.sea_turn}, and lands a turn later."

    def _instead(self, action: Action) -> str:
        if self.sailing:
            return f"On turn {action.last_word} instead"
        if action.other == NOBODY:
            return "Outside"
        host = self.game.pieces[action.other]
        return "Into the fortification" if host.kind.sort == FORT else f"Aboard {host.name}"

    def _options(self, piece: Piece) -> list[Action]:
        layout = Layout(self.game, self.draft, piece.id)
        return layout.options(layout.after.pieces[piece.index])

    def _fits(self, order: str) -> bool:
        try:
            Layout(self.game, [*self.draft, *order.split("; ")])
        except IllegalAction:
            return False
        return True

    def _orders(self, options: list[Action], hex_: int) -> list[str]:
        """The others of the selection do as the first does. A fortification is the likeliest place."""
        there = [action for action in options if action.hex == hex_]
        there.sort(
            key=lambda action: action.other == NOBODY or self.game.pieces[action.other].kind.sort != FORT
        )
        ways = [action.text.split(" ", 2) for action in there]
        return ["; ".join(f"{verb} {piece.id} {rest}" for piece in self.chosen) for verb, _, rest in ways]

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        if not self.chosen:
            return []
        first, where = self.chosen[0], self.game.place_name(hex_)
        bare = f"sail {first.id} to {where} on {self.game.group(first).turn}"
        return self._orders(self._options(first), hex_) or [
            bare if self.sailing else f"place {first.id} at {where}"
        ]
