"""PL 19.4."""

from hexside.engine.decisions import NOBODY, Refusal
from hexside.systems.panzer_leader.options.articles import BOTH_EDITIONS, BookletRule
from hexside.systems.panzer_leader.rules import stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.march import March, Pace
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.units import RIDERS


class PanzerblitzAssault(BookletRule):
    id = "panzerblitz-assault"
    title = "Panzerblitz assault"
    summary = "Tank riders may jump off just before their vehicle overruns a hex, and close assault that hex."
    systems = BOTH_EDITIONS

    def pace(self, game: Battle, piece: Piece) -> Pace | Refusal:
        if piece.kind.carries != RIDERS or piece.cargo == NOBODY or not piece.kind.overruns or piece.fired:
            return Refusal("must have riders, and be able to overrun", self.id)
        hint = "The riders get off in the hex before the overrun, and may then close assault that hex."
        return Pace(self.id, self.title, hint, 0, True)

    def bars_overrun(self, game: Battle, march: March) -> Refusal | None:
        vehicle = game.pieces[march.piece]
        if vehicle.cargo == NOBODY or stacking.has_room(game, vehicle, march.hex):
            return None  # they take the place that it leaves
        return Refusal("has no room to drop its riders before the target", self.id)

    def overrunning(self, game: Battle, march: March, target: int) -> None:
        vehicle = game.pieces[march.piece]
        if vehicle.cargo != NOBODY:
            rider = game.pieces[vehicle.cargo]
            transport.set_down(game, vehicle, 0, self.id)
            rider.storms, rider.inside = target, False
