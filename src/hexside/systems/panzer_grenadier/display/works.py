"""A draft of a side's entrenchments and minefields."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexside.board.grid import NO_HEX
from hexside.engine.errors import IllegalAction
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.works import described, entrenchments_of, mines_of


@dataclass
class Work:
    verb: str
    strength: int = 0
    hex: int = NO_HEX

    @property
    def name(self) -> str:
        return described(self.strength) if self.verb == "mine" else "an entrenchment"


class Plot:
    """An order puts down the next marker of its kind or, if the draft has one in that hex, takes it up."""

    def __init__(self, game: Battle, side: int, draft: Sequence[str]) -> None:
        self.game = game
        self.side = side
        given = game.force(side).works
        self.zones = {
            "entrench": [hex_ for hex_ in given.trench_zone if hex_ not in game.entrenchments],
            "mine": [hex_ for hex_ in given.mine_zone if hex_ not in game.minefields],
        }
        self.works = [Work("entrench") for _ in range(given.trenches - len(entrenchments_of(game, side)))]
        self.works += [Work("mine", strength) for strength in given.mines[len(mines_of(game, side)) :]]
        self.last_done = ""
        for text in draft:
            self._follow(text)

    def _follow(self, text: str) -> None:
        verb, _, where = text.partition(" ")
        if verb not in self.zones or where not in self.game.grid.by_name:
            raise IllegalAction("entrenchments and minefields are placed first, each in a hex", "2.3")
        hex_, rule = self.game.grid.by_name[where], "16.7" if verb == "mine" else "16.4"
        alike = [work for work in self.works if work.verb == verb]
        for work in [work for work in alike if work.hex == hex_]:
            work.hex, self.last_done = NO_HEX, f"Take up {work.name} from {where}"
            return
        in_hand = [work for work in alike if work.hex == NO_HEX]
        if not in_hand:
            raise IllegalAction("none is left to place; click one to take it up", rule)
        if hex_ not in self.zones[verb]:
            raise IllegalAction(f"{in_hand[0].name} goes within its zone, and not in a river", rule)
        in_hand[0].hex, self.last_done = hex_, f"Place {in_hand[0].name} in {where}"

    @property
    def in_hand(self) -> list[Work]:
        return [work for work in self.works if work.hex == NO_HEX]

    @property
    def placed(self) -> list[Work]:
        return [work for work in self.works if work.hex != NO_HEX]

    def open_hexes(self) -> list[int]:
        """Where the next marker may go."""
        if not self.in_hand:
            return []
        verb = self.in_hand[0].verb
        taken = [work.hex for work in self.placed if work.verb == verb]
        return [hex_ for hex_ in self.zones[verb] if hex_ not in taken]

    def order_at(self, hex_: int) -> str:
        lying = [work for work in self.placed if work.hex == hex_ and hex_ not in self.open_hexes()]
        return f"{(lying[-1:] or self.in_hand or self.works[-1:])[0].verb} {self.game.place_name(hex_)}"

    def orders(self) -> list[str]:
        """What carries out the draft, once every marker is placed."""
        return [f"{work.verb} {self.game.place_name(work.hex)}" for work in self.placed]

    def laid_out(self) -> Battle:
        after = self.game.clone()
        for work in self.placed:
            if work.verb == "mine":
                after.minefields[work.hex], after.face_down[work.hex] = work.strength, self.side
            else:
                after.entrenchments[work.hex] = self.side
        return after
