"""The orders that switches add. Doctrine knows them only by what each proposal says it is worth."""

from hexside.engine.decisions import Decision
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.hooks import Proposal
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.tactics.plans import Plan


def for_the_side(game: Battle, side: int, decision: Decision) -> list[Plan]:
    """Those that are open now and activate nobody. One that takes no segment comes before all else."""
    plans: list[Plan] = []
    verbs = {action.verb for action in decision.actions} if game.hooks.proposals else set()
    for switch in game.hooks.proposals:
        for proposal in switch.proposals(game, side) if switch.id in verbs else []:
            action = decision.find(proposal.order)
            if action is not None and proposal.worth > 0:
                worth = float("inf") if game.hooks.is_free(action) else proposal.worth
                plans.append(Plan([proposal.order], [], worth))
    return plans


def for_pieces(game: Battle, side: int) -> list[Proposal]:
    """Those worth a piece's activation, the best first."""
    found = [p for switch in game.hooks.proposals for p in switch.proposals(game, side)]
    return sorted([p for p in found if p.pieces and p.worth > 0], key=lambda proposal: -proposal.worth)


def needed(game: Battle, proposal: Proposal) -> list[Piece]:
    """Who must be activated to move. The first carries the order out."""
    verb, *words = proposal.order.split()
    index = game.scenario.piece_index
    return game.each([index[word] for word in words if word in index][: game.hooks.orders[verb].activates])


class Chores:
    """Keeps a side's proposals, which are dear to work out, until the turn or a leader's state changes."""

    def __init__(self) -> None:
        self.proposals: list[Proposal] = []
        self.when: object = None

    def keep_up(self, game: Battle, side: int) -> None:
        if game.hooks.proposals:
            when = (side, game.turn, [piece.condition for piece in game.army(side) if piece.kind.officer])
            if when != self.when or self.proposals:
                self.when, self.proposals = when, for_pieces(game, side)
