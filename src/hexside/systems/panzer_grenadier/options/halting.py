"""Stopping a move under opportunity fire, as two of Laskas's rules do."""

from hexside.engine.procedures import Deed
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import DISRUPTED


class Halt(Deed[Battle]):
    def __init__(self, why: str, rule: str) -> None:
        super().__init__()
        self.why = why
        self.rule = rule

    def perform(self, game: Battle) -> None:
        march = game.march
        movers = [piece for piece in game.each(march.party) if piece.steps] if march else []
        if march is None or not movers or march.stopped:
            return
        march.stopped = True
        movers = [piece for piece in movers if piece.state != DISRUPTED]  # the others stop in any case
        if movers:
            where = game.place_name(movers[0].hex)
            text = f"{game.named(movers[0])}, {self.why}, must stop in {where}."
            game.tell(
                "halt", movers[0].side, text, self.rule, {"hex": where, "pieces": [p.id for p in movers]}
            )
