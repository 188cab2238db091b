"""The offers while a side plots indirect fire."""

from functools import cached_property

from hexside.engine.decisions import Refusal
from hexside.engine.views import Offers
from hexside.systems.panzer_leader.display import support
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.rules import plotting
from hexside.systems.panzer_leader.rules.units import Gun

NO_HEX_TO_FIRE_AT = Refusal("has no hex in range that an observer sees", "PL 11.3")
TOO_LATE = Refusal("could not fire before the game is over", "PL 11.2")


class Gunlaying(Choices):
    @cached_property
    def guns(self) -> list[Gun]:
        able = [piece for piece in self.pieces if self.pending.find(f"plot {piece.id}")]
        return [piece.counter.gun for piece in able] + self.batteries

    def offer(self, offers: Offers) -> None:
        game = self.game
        offers["ready"] = self.askers() + [gun.word for gun in self.on_call]
        offers["trays"] = support.trays(self.on_call, bool(self.batteries))
        nowhere = TOO_LATE if game.turn == game.scenario.turns else NO_HEX_TO_FIRE_AT
        for piece in game.army(self.side):
            self.excuse(offers, piece, plotting.gun_refusal(game, piece) or nowhere)
        hexes = set(range(game.grid.size) if self.guns else [])
        watch = plotting.Watch(game, self.side)
        for gun in self.guns:
            hexes = {hex_ for hex_ in hexes if plotting.hex_refusal(game, gun, watch, hex_) is None}
        held = sorted(hex_ for hex_ in hexes if game.occupies(1 - self.side, hex_))
        offers["hexes"] = self.hexes(sorted(hexes - set(held)), "place") + self.hexes(held, "attack")
        if self.guns and game.turn:
            offers["prompt"] = (
                "Click a blue or ringed hex: the fire falls on whoever is there when it arrives."
                if hexes
                else "No hex suits all of these guns. Select fewer."
            )
        elif self.guns:
            offers["prompt"] = "Click a blue or ringed hex to plot the fire on it, in secret."
        elif game.turn:
            what = ["guns"] * bool(self.askers()) + ["fire from off the map"] * bool(self.on_call)
            offers["prompt"] = (
                f"Plot indirect fire, in secret: select {' or '.join(what) or 'guns'}, then a hex."
            )

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        game, who = self.game, " ".join([gun.word for gun in self.guns] or self.selection)
        aims = [game.place_name(hex_)] + (
            [game.pieces[game.pontoons[hex_]].id] if hex_ in game.pontoons else []
        )
        return [f"plot {who} at {aim}" for aim in aims] if who else []
