"""The offers in the steps in which units move, and within a move that is still open."""

from functools import cached_property

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.views import Button, Manner, Offers, Preview
from hexside.systems.panzer_leader.display.choices import Choices
from hexside.systems.panzer_leader.display.labels import ids, names
from hexside.systems.panzer_leader.display.overruns import Overruns
from hexside.systems.panzer_leader.display.reach import Reach, march_of
from hexside.systems.panzer_leader.display.trays import in_stacks
from hexside.systems.panzer_leader.rules import engineers, manoeuvre, movement, moving, steps, transport
from hexside.systems.panzer_leader.rules.march import Pace
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, WAITING, Piece

UNLOADING: Manner = {
    "id": "unloading",
    "label": "Unload on arrival",
    "hint": "The passengers get off where the move ends. That must be said before moving.",
}
LOADING: Manner = {
    "id": "loading",
    "label": "Load and go",
    "hint": "Each carrier takes on a unit from its hex, and moves with what is left of its allowance.",
}
_WORK = {"demolish": "Lay charges", "obstruct": "Start a block", "abandon": "Give up the work"}
_PROMPTS = {
    steps.VEHICLES: "Vehicles move: select a stack, then a hex. Loading and overruns are done now too.",
    steps.OTHERS: "Infantry, cavalry and guns move: select a stack, then a hex.",
    steps.LANDINGS: "Every unit at sea must come ashore: select one, then a beach hex.",
}


class Marching(Choices):
    @cached_property
    def open_move(self) -> Piece | None:
        march = self.game.march
        return self.game.pieces[march.piece] if march and self.pending.kind == "move" else None

    @cached_property
    def able(self) -> list[Piece]:
        """The unit whose move is open goes first, since an order to another ends that move."""
        first = [self.open_move] if self.open_move else []
        free = not first or self.pending.passive is not None
        return first + [piece for piece in manoeuvre.movers(self.game) if free and piece not in first]

    @cached_property
    def movers(self) -> list[Piece]:
        if not self.pieces:
            return [self.open_move] if self.open_move else []
        return [piece for piece in self.able if piece in self.pieces]

    @cached_property
    def party(self) -> list[Piece]:
        """The movers, less those who could not leave their hex, unless that leaves nobody."""
        mobile = [piece for piece in self.movers if march_of(self.game, piece, "").allowance]
        return mobile or self.movers

    @cached_property
    def paces(self) -> list[Pace]:
        """Those that the whole party could use, and any that matters only to one's overrun."""
        game = self.game
        fresh = [p for p in self.party if p.status != AT_SEA and march_of(game, p, "").fresh]
        own = [pace for piece in fresh for pace in moving.paces(game, piece)]
        shared = [p for p in own if p.for_overrun or [o.id for o in own].count(p.id) == len(self.party)]
        return list({pace.id: pace for pace in shared}.values())

    @cached_property
    def pace(self) -> str:
        return next((pace.id for pace in self.paces if pace.id == self.manner and not pace.for_overrun), "")

    @cached_property
    def laden(self) -> list[Piece]:
        game = self.game
        return [p for p in self.party if p.cargo != NOBODY and not march_of(game, p, "").transported]

    @property
    def unloading(self) -> bool:
        return self.manner == UNLOADING["id"] and bool(self.laden)

    @cached_property
    def pairs(self) -> dict[int, int]:
        """By carrier, a passenger that it could take on where it starts."""
        game = self.game
        found: dict[int, int] = {}
        for carrier in [piece for piece in self.party if piece is not self.open_move]:
            march = march_of(game, carrier, "")
            free = [unit for unit in game.at(carrier.hex) if unit.index not in found.values()]
            for unit in [unit for unit in free if transport.load_refusal(game, march, unit) is None][:1]:
                found[carrier.index] = unit.index
        return found

    @property
    def loads(self) -> dict[int, int]:
        return self.pairs if self.manner == LOADING["id"] else {}

    @cached_property
    def overruns(self) -> Overruns:
        pace = next((pace.id for pace in self.paces if pace.id == self.manner and pace.for_overrun), "")
        return Overruns(self, self.party, self.able, pace)

    def destinations(self, via: list[int], unloading: bool) -> list[int]:
        game, party = self.game, self.party
        reach = Reach(game, party, self.pace, via, {} if unloading else self.loads, unloading)
        if all(piece.status != AT_SEA for piece in party):
            return reach.hexes()
        # A crush on the beach ends a move there.
        return [
            hex_
            for hex_ in reach.hexes()
            if not (party[1:] or game.at(via[0] if via else reach.first_step(hex_)))
            or self.allowed(self._move(party, hex_, via, unloading))
        ]

    def offer(self, offers: Offers) -> None:
        game = self.game
        offers["selection"] = offers["selection"] or [piece.id for piece in self.movers]
        offers["ready"] = [piece.id for piece in self.able]
        offers["ready"] += [id_ for id_ in self.askers() if id_ not in offers["ready"] and not self.open_move]
        arriving = [piece for piece in self.able if piece.status == WAITING]
        if all(piece.status == WAITING for piece in self.pieces):
            offers["trays"] = in_stacks(game, arriving)
        for piece in game.each(game.situation.of_side[self.side]):
            if piece.hex != NO_HEX or piece.status == AT_SEA or movement.arriving(game, piece):
                self.excuse(offers, piece, self._why_idle(piece))
        if self.party:
            targets = [] if self.unloading or self.loads else self.overruns.targets()
            ends = self.destinations([], self.unloading)
            offers["hexes"] = self.hexes([h for h in ends if h not in targets], "move")
            offers["hexes"] += self.hexes(targets, "attack")
            offers["manners"] = [{"id": p.id, "label": p.title, "hint": p.hint} for p in self.paces]
            offers["manners"] += [UNLOADING] if self.laden and self.destinations([], True) else []
            if self.pairs and Reach(game, self.party, "", [], self.pairs, False).hexes():
                offers["manners"].append(LOADING)
        offers["buttons"] = self._buttons()
        offers["prompt"] = self._prompt(offers, bool(arriving))

    def _why_idle(self, piece: Piece) -> Refusal:
        game, step = self.game, movement.step_of(piece)
        if piece.status == AT_SEA and piece.sea_turn >= game.turn:
            return Refusal("lands in the turn after it appears", "PL 18.4")
        elsewhen = Refusal(f"moves in the step “{steps.TITLES[step]}”", "PL 3.2")
        waits = Refusal("must wait until the move under way is over", "PL 5.1")
        return movement.mover_refusal(game, piece) or (waits if step == game.step else elsewhen)

    def _prompt(self, offers: Offers, arriving: bool) -> str:
        game, kinds = self.game, {offer["kind"] for offer in offers["hexes"]}
        if self.open_move and self.movers == [self.open_move]:
            return f"{self.pending.prompt} Click a blue hex{', or stop here' * bool(self.pending.passive)}."
        if kinds:
            clicks = {"move": "a blue hex to move there", "attack": "a ringed enemy to overrun it"}
            return f"Click {', or '.join(words for kind, words in clicks.items() if kind in kinds)}."
        if self.pieces:
            why = "Select fewer, or point" if self.party[1:] else "Point"
            return (
                "Choose an order below."
                if offers["buttons"]
                else f"Nowhere to go. {why} at a hex to learn why."
            )
        if game.overrun != NO_HEX:
            return f"More vehicles may join the overrun of {game.place_name(game.overrun)}. Then resolve it."
        if arriving:
            return "Reinforcements must enter now: select a stack below, then a blue hex."
        return _PROMPTS[game.step]

    # Orders that need no hex.

    def _buttons(self) -> list[Button]:
        game, movers = self.game, self.movers
        laden = [piece for piece in movers if self._may("unload", piece)]
        found = self._loadings() + ([self.button(f"unload {ids(laden)}", "Unload here")] if laden else [])
        for verb, words in (("enter", "Into the fortification"), ("leave", "Out of the fortification")):
            party = [piece for piece in movers if piece.hex in game.forts and self._may(verb, piece)]
            found += [self.button(f"{verb} {ids(party)}", words)] if party else []
        if self.party and game.force(self.side).exits:
            found.append(self.button(f"exit {ids(self.party)}{self._by}", "Leave the map"))
        chosen = [piece.index for piece in self.pieces]
        for action in self.pending.actions:
            if action.verb in engineers.VERBS and action.piece in chosen:
                words = _WORK.get(action.verb) or f"Clear {game.place_name(action.hex)}"
                found.append(self.button(action.text, words))
            elif action is manoeuvre.RESOLVE_OVERRUN:
                found.append(self.button(action.text, at_once=True))
        return [button for button in found if self.allowed(button["order"])]

    def _may(self, verb: str, piece: Piece) -> bool:
        return (verb != "unload" or piece.cargo != NOBODY) and self.allowed(f"{verb} {piece.id}")

    def _loadings(self) -> list[Button]:
        """One at a time, since a carrier may drive on only until another has an order."""
        game, found = self.game, {}
        for carrier in self.movers:
            march = march_of(game, carrier, "")
            for unit in game.at(carrier.hex):
                if unit.index not in found and transport.load_refusal(game, march, unit) is None:
                    onto = f" onto {carrier.name}" if self.movers[1:] else ""
                    found[unit.index] = self.button(
                        f"load {unit.id} onto {carrier.id}", f"Load {unit.name}{onto}"
                    )
        return list(found.values())

    # Orders at a hex.

    @property
    def _by(self) -> str:
        return f" by {self.pace}" if self.pace else ""

    def _move(self, party: list[Piece], hex_: int, via: list[int], unloading: bool = False) -> str:
        way = " ".join(self.game.place_name(there) for there in (via[:-1] if via[-1:] == [hex_] else via))
        order = f"move {ids(party)} to {self.game.place_name(hex_)}{f' via {way}' if way else ''}{self._by}"
        return f"{order}; unload {ids(self.laden)}" if unloading else order

    def orders_at(self, hex_: int, via: list[int]) -> list[str]:
        game, party = self.game, self.party or self.pieces
        if not party:
            return []
        if self.unloading:
            return [self._move(party, hex_, via, True)]
        if self.loads:
            first = {
                i: f"load {game.pieces[unit].id} onto {game.pieces[i].id}; " for i, unit in self.loads.items()
            }
            return ["; ".join(first.get(piece.index, "") + self._move([piece], hex_, via) for piece in party)]
        where = game.place_name(hex_)
        orders = self.overruns.orders(hex_, via) if game.occupies(1 - self.side, hex_) else []
        orders.append(self._move(party, hex_, via))
        if hex_ in game.forts:
            orders.append("; ".join(f"{self._move([p], hex_, via)}; enter {p.id}" for p in party))
        orders += self._fetches(hex_, via)
        if hex_ in game.force(self.side).exits:
            way = " ".join(game.place_name(there) for there in dict.fromkeys([*via, hex_]))
            orders.append(f"exit {ids(party)} via {way}{self._by}")
        for piece in party:
            if engineers.charge_refusal(game, piece) is None:
                orders.append(f"detonate {piece.id} to {where}")
            if self.pending.find(f"clear {piece.id} at {where}"):
                orders.insert(0, f"clear {piece.id} at {where}")
        return orders

    def arrange(self, previews: list[Preview], hex_: int) -> list[Preview]:
        """A list of overruns would hide the map, so it leaves out what its lines share."""
        shared = f" {self.game.place_name(hex_)} with {names(self.party)} from" if self.party else ""
        for shown in previews if previews[1:] else []:
            if shown["order"].startswith("overrun "):
                shown["label"] = shown["label"].replace(shared, " from")
        return previews

    def _fetches(self, hex_: int, via: list[int]) -> list[str]:
        """One carrier may pick up any unit there, and several take one each."""
        game, waiting = self.game, [unit for unit in self.game.at(hex_) if not unit.aboard]

        def fetch(carrier: Piece, unit: Piece) -> str:
            return f"{self._move([carrier], hex_, via)}; load {unit.id} onto {carrier.id}"

        def loads(carrier: Piece) -> list[Piece]:
            return [unit for unit in waiting if transport.seat_refusal(game, carrier, unit) is None]

        if len(self.party) == 1:
            return [fetch(self.party[0], unit) for unit in loads(self.party[0])]
        orders, fetched = [], False
        for carrier in self.party:
            unit = next((unit for unit in loads(carrier) if self.allowed(fetch(carrier, unit))), None)
            orders.append(self._move([carrier], hex_, via) if unit is None else fetch(carrier, unit))
            waiting, fetched = [other for other in waiting if other is not unit], fetched or unit is not None
        return ["; ".join(orders)] if fetched else []
