"""The orders that off-board artillery and aircraft could be given."""

from collections.abc import Sequence

from hexside.engine.decisions import Action
from hexside.engine.errors import IllegalAction
from hexside.engine.events import counted
from hexside.engine.views import Manner
from hexside.systems.panzer_grenadier.rules import aircraft, bombardment, firing, smoke
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.fire import enemy_hexes

SMOKE = "smoke"


def smoke_manner(game: Battle, side: int) -> Manner:
    left = counted(smoke.left(game, side), "marker")
    hint = f"In place of a bombardment. It blocks sight, and lasts one turn or two. {left} left."
    return {"id": SMOKE, "label": "Fire smoke", "hint": hint}


def smoke_hexes(game: Battle, side: int, gun: str) -> list[int]:
    return [hex_ for hex_ in range(game.grid.size) if smoke.refusal(game, side, gun, hex_) is None]


def on_call(game: Battle) -> list[str]:
    """The increments and aircraft that could take the pending segment."""
    actions = game.pending.actions if game.pending and game.pending.kind == "segment" else []
    return list(dict.fromkeys(a.last_word for a in actions if a.verb in ("call", SMOKE, "fly")))


def why_not_on_call(game: Battle, side: int, id_: str) -> IllegalAction | None:
    return aircraft.call_objection(game, side, id_) or firing.call_objection(
        game, side, [], Action("call", f"call {id_}")
    )


class Support:
    """What is selected off the board. The last one picked settles whether it is guns or an aircraft."""

    def __init__(self, game: Battle, side: int, selection: Sequence[str], manner: str) -> None:
        self.game = game
        self.side = side
        force = game.force(side)
        guns, sorties = {i.id: i for i in force.artillery}, {s.id: s for s in force.support.sorties}
        picked = [id_ for id_ in selection if id_ in guns or id_ in sorties]
        self.sortie = sorties.get(picked[-1]) if picked else None
        self.may_smoke = bool(picked and game.pending and game.pending.find(f"{SMOKE} {picked[-1]}"))
        self.smoking = self.may_smoke and manner == SMOKE
        most = 1 if self.smoking else bombardment.MOST_INCREMENTS
        self.increments = [] if self.sortie else [guns[id_] for id_ in picked if id_ in guns][-most:]
        self.ids = [self.sortie.id] if self.sortie else [increment.id for increment in self.increments]

    def manners(self) -> list[Manner]:
        return [smoke_manner(self.game, self.side)] if self.may_smoke else []

    def hexes(self) -> list[int]:
        game, side = self.game, self.side
        if self.sortie:
            return sorted({self._hex_of(action) for action in self._strikes()})
        if self.smoking:
            return smoke_hexes(game, side, self.ids[0])
        hexes = enemy_hexes(game, side)
        return [h for h in hexes if not bombardment.off_board_refusal(game, side, self.increments, h)]

    def orders_at(self, hex_: int) -> list[str]:
        where = self.game.place_name(hex_)
        if self.sortie:
            targets = [action.last_word for action in self._strikes() if self._hex_of(action) == hex_]
            armoured = any(enemy.kind.afv for enemy in self.game.at(hex_, 1 - self.side))
            targets.sort(key=lambda target: (target == where) == armoured)
            return [f"strike {self.sortie.id} at {target}" for target in targets or [where]]
        return [f"{SMOKE if self.smoking else 'bombard'} {' '.join(self.ids)} at {where}"]

    def _strikes(self) -> list[Action]:
        assert self.sortie is not None
        return aircraft.targets(self.game, self.side, aircraft.type_of(self.game, self.sortie))

    def _hex_of(self, strike: Action) -> int:
        return strike.hex if strike.hex >= 0 else self.game.pieces[strike.piece].hex
