"""What a segment is to be used for, and the attacks that are to be made in it."""

from hexside.board.grid import NO_HEX
from hexside.systems.panzer_grenadier.rules.attacks import ANTI_TANK, ASSAULT, BOMBARDMENT, DIRECT, Attack
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.tactics.marches import Errand

VERBS = {DIRECT: "fire", BOMBARDMENT: "bombard", ASSAULT: "assault"}


class Plan:
    """`opening` are the actions that start the segment. Those who fire choose their targets later.

    A plan for support, or for a switch's order, has a `worth` by which it ranks among the activations.
    """

    def __init__(self, opening: list[str], errands: list[Errand], worth: float = 0.0) -> None:
        self.opening = opening
        self.errands = errands
        self.worth = worth


class Volley:
    """An attack and its worth. A leader who brings hexes together stands second among its firers."""

    def __init__(self, attack: Attack, worth: float, via: int = NO_HEX) -> None:
        self.via = via  # the hex that a charge crosses
        self.attack = attack
        self.worth = worth

    def actions(self, game: Battle) -> list[str]:
        attack = self.attack
        target = game.place_name(attack.hex)
        if attack.increments:
            return [*[f"call {increment.id}" for increment in attack.increments], f"bombard {target}"]
        first, *others = game.each(attack.firers)
        if attack.kind == ANTI_TANK:
            return [f"pick {first.id}", f"shoot {game.pieces[attack.targets[0]].id}"]
        joining = [f"add {piece.id}" for piece in others]
        order = (
            f"charge {target} via {game.place_name(self.via)}"
            if attack.charge
            else f"{VERBS[attack.kind]} {target}"
        )
        return [f"pick {first.id}", order, *joining, "resolve"]
