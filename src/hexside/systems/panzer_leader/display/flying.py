"""The offers while a side's aircraft move."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Refusal
from hexside.engine.views import Offers
from hexside.systems.panzer_leader.display import flights
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.labels import ids
from hexside.systems.panzer_leader.display.trays import in_stacks
from hexside.systems.panzer_leader.rules import aircraft
from hexside.systems.panzer_leader.rules.pieces import Piece

ON_THE_GROUND = Refusal("does not act while the aircraft move", "PL 3.2")


class Flying(Choices):
    def _flight(self) -> list[Piece]:
        """Of the selection, no more come on than may be on the map."""
        game = self.game
        able = [plane for plane in self.pieces if aircraft.flight_refusal(game, plane) is None]
        room = game.force(self.side).most_aircraft - len(game.planes(self.side))
        return [p for p in able if p.hex != NO_HEX] + [p for p in able if p.hex == NO_HEX][: max(0, room)]

    def offer(self, offers: Offers) -> None:
        game, flight = self.game, self._flight()
        squadron = aircraft.squadron(game, self.side)
        offers["ready"] = self.askers()
        offers["trays"] = in_stacks(
            game, [p for p in squadron if p.hex == NO_HEX and p.id in offers["ready"]]
        )
        for plane in squadron:
            self.excuse(offers, plane, aircraft.flight_refusal(game, plane) or aircraft.HAS_FLOWN)
        for unit in game.army(self.side):
            self.excuse(offers, unit, ON_THE_GROUND)
        offers["prompt"] = "Select aircraft, then any hex. They attack from next to their target."
        if not flight:
            return
        if any(aircraft.weapons(game, plane) for plane in flight):
            near = {there for hex_ in flights.prey(game, self.side) for there in game.grid.neighbours[hex_]}
            offers["prompt"] = "Click any hex to fly there. " + (
                "The blue ones are next to a target." if near else "No target is spotted."
            )
        else:
            near = set(range(game.grid.size))
            offers["prompt"] = "Click any hex to fly there."
        offers["hexes"] = self.hexes(sorted(near or range(game.grid.size)), "place")
        if aloft := [plane for plane in flight if plane.hex != NO_HEX]:
            offers["buttons"].append(self.button(f"fly {ids(aloft)} home", "Fly home"))

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        flight = self._flight() or self.pieces
        return [f"fly {ids(flight)} to {self.game.place_name(hex_)}"] if flight else []
