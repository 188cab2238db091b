"""One side's window on the game: the questions that the table asks, by the names that it uses."""

from collections.abc import Sequence

from hexside.engine.decisions import NOBODY
from hexside.engine.views import FieldOfView, Offers, Preview, SightLine, View
from hexside.files.maps import one_hex
from hexside.systems.judging import judgment_offers
from hexside.systems.panzer_grenadier.display import sight
from hexside.systems.panzer_grenadier.display.choices import Choices, ids
from hexside.systems.panzer_grenadier.display.offers import Offering, hex_answers
from hexside.systems.panzer_grenadier.display.previews import preview
from hexside.systems.panzer_grenadier.display.support import Support
from hexside.systems.panzer_grenadier.display.view import game_view
from hexside.systems.panzer_grenadier.display.works import Plot
from hexside.systems.panzer_grenadier.orders.expansion import ACTING
from hexside.systems.panzer_grenadier.orders.gunnery import GrenadierGunnery, opportunity_attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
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
        if judging := judgment_offers(self.game):
            return judging
        return Offering(self.game, self.side, tidy(self.game, draft), list(selection), manner).build()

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
        orders = self._orders_at(tidy(self.game, draft), selection, self._hex(hex_name), list(via), manner)
        previews = [self.preview(draft, order) for order in orders]
        legal = [shown for shown in previews if shown["refusal"] is None]
        charges = [shown["refusal"] for shown in previews if shown["order"].startswith("charge ")]
        if charges and all(charges) and (refusal := charges[0]):
            for shown in legal:
                shown["notes"].append(f"No charge: {refusal['reason']} ({refusal['rule']}).")
        return legal or previews[:1]

    def _orders_at(
        self, draft: list[str], selection: Sequence[str], hex_: int, via: list[str], manner: str
    ) -> list[str]:
        game, pending = self.game, self.game.pending
        if pending is None or not pending.actions:
            return []
        where, index = game.place_name(hex_), game.scenario.piece_index
        if pending.kind == "works":
            sound = self.preview(draft, "")["refusal"] is None
            return [Plot(game, self.side, draft if sound else []).order_at(hex_)]
        own = [index[id_] for id_ in selection if id_ in index and game.pieces[index[id_]].side == self.side]
        if answers := hex_answers(game):
            verb = next(iter(answers.values()))[0].verb
            return [action.text for action in answers.get(hex_, [])] or [f"{verb} {where}"]
        support = Support(game, self.side, selection, manner)
        if support.ids:
            return support.orders_at(hex_)
        if pending.kind in ("move", "fire"):
            own = pending.pieces
        if not own:
            return []
        if pending.kind == "deploy":
            return ["; ".join(f"place {piece.id} at {where}" for piece in game.each(own))]
        if pending.kind == "opportunity":
            return self._opportunity_orders(own, hex_)
        if pending.kind not in ("segment", *ACTING):
            return []
        choices = Choices(game, self.side, draft, own, manner)
        if choices.smoking:
            return choices.smoke_at(hex_)
        attacks = choices.attacks_on(hex_) if game.occupies(1 - self.side, hex_) else []
        if game.holds(1 - self.side, hex_):
            return attacks
        return [*attacks, choices.move_to(hex_, via), *choices.moves_and_unloadings(hex_, via)]

    def _opportunity_orders(self, own: list[int], hex_: int) -> list[str]:
        """The likeliest to do harm comes first, as among the buttons."""
        game, gunnery = self.game, GrenadierGunnery()
        chosen = [piece.id for piece in game.each(own)]
        openings = [(o.verb, [unit for unit in o.units if unit in chosen]) for o in gunnery.openings(game)]
        volleys = [
            gunnery.volley(game, verb, units)
            for verb, units in openings
            if units and opportunity_attack(game, verb, units)[1].hex == hex_
        ]
        orders = [order for order, _ in sorted(volleys, key=lambda volley: -volley[1])]
        return orders or [f"fire {ids(game.each(own))} at {game.place_name(hex_)}"]

    def field_of_view(self, hex_name: str) -> FieldOfView:
        return sight.field_of_view(self.game, self._hex(hex_name))

    def sight_line(self, a: str, b: str) -> SightLine:
        return sight.sight_line(self.game, self._hex(a), self._hex(b))

    def enemy_reach(self) -> dict[str, int]:
        return {} if self.side == NOBODY else sight.enemy_reach(self.game, self.side)

    def zones(self) -> list[str]:
        game = self.game
        groups = [] if game.turn else [g for g in game.situation.groups if g.side == self.side and not g.turn]
        return sorted({game.place_name(hex_) for group in groups for hex_ in group.hexes})
