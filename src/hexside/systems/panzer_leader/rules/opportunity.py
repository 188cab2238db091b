"""What all fire at a moving unit shares. The base rules have none; switches say who may take it."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from hexside.engine.decisions import NOBODY, Refusal
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.rules import aiming, spotting, targets
from hexside.systems.panzer_leader.rules.aiming import Reaction, Response
from hexside.systems.panzer_leader.rules.attacks import OPPORTUNITY, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.direct_fire import shot_refusal
from hexside.systems.panzer_leader.rules.moving import tell_move, under_way
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece
from hexside.systems.panzer_leader.rules.units import RIDERS

NOT_MOVING: Final = Refusal("is not the unit that is moving", "PL 19.2")


@mypyc_attr(allow_interpreted_subclasses=True)
class FireAtMover(Response):
    """`rule` is the id of its switch."""

    def __init__(self, rule: str) -> None:
        super().__init__(OPPORTUNITY, rule)

    def chance_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        """Why a unit that could shoot at the hex has no chance at the mover."""
        raise NotImplementedError

    def fire(self, game: Battle, attack: Attack) -> list[Procedure[Battle]]:
        return [Strike(attack)]

    def reaction(self, game: Battle) -> list[Procedure[Battle]]:
        return [Reaction(self, OPPORTUNITY, 1 - game.acting, [])]

    def prompt(self, game: Battle) -> str:
        march = under_way(game)
        return (
            f"{game.named(game.pieces[march.piece])} is moving in {game.place_name(march.hex)}. Fire at it?"
        )

    def firers(self, game: Battle, side: int) -> list[Piece]:
        hex_, grid = under_way(game).hex, game.grid
        return [piece for piece in game.army(side) if grid.distance(piece.hex, hex_) <= piece.kind.reach]

    def hexes(self, game: Battle, side: int) -> list[int]:
        return [under_way(game).hex]

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        march = under_way(game)
        mover = game.pieces[march.piece]
        rider = mover.cargo if mover.kind.carries == RIDERS else NOBODY
        exposed = [index for index in (mover.index, rider, march.dropped) if index != NOBODY]
        return [[index] for index in exposed if game.pieces[index].status == ON_MAP]

    def target_refusal(self, game: Battle, attack: Attack) -> Refusal | None:
        if attack.targets not in self.groups(game, attack.side, attack.hex):
            return NOT_MOVING
        return None if spotting.spotted(game, game.pieces[attack.targets[0]]) else targets.UNSPOTTED

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        refusal = aiming.unfit(game, piece) or shot_refusal(game, piece, hex_)
        refusal = refusal or self.chance_refusal(game, piece, hex_)
        return refusal or (aiming.UNDER_ORDERS if game.under_orders(piece) else None)

    def launch(self, game: Battle, attack: Attack) -> None:
        tell_move(game, under_way(game))
        game.run(self.fire(game, attack))


@mypyc_attr(allow_interpreted_subclasses=True)
class Volley(Deed[Battle]):
    """An attack in which each firer takes part only if it passes a check."""

    uncertain: ClassVar[bool] = True

    def __init__(self, way: Response, attack: Attack) -> None:
        super().__init__()
        self.way = way
        self.attack = attack
