"""The orders that switches add. Doctrine knows them only by what each proposal says it is worth."""

import math

from hexside.engine.decisions import Decision
from hexside.engine.switches import Proposal
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.orders.chains import chain_from
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.tactics.marches import Errand
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.plans import Plan


class Chores:
    """Proposals for pieces are dear to work out. Once there are none, it waits for a change."""

    def __init__(self) -> None:
        self.idle_at: object = None  # the side, the turn and the state of its leaders

    def plans(self, game: Battle, outlook: Outlook, decision: Decision) -> list[Plan]:
        if not game.hooks.proposals:
            return []
        side = outlook.mission.side
        plans = _for_the_side(game, side, decision)
        now = (side, game.turn, [piece.condition for piece in game.army(side) if piece.kind.officer])
        if now == self.idle_at:
            return plans
        proposals = [p for switch in game.hooks.proposals for p in switch.proposals(game, side) if p.pieces]
        found = [_activation(game, outlook, proposal) for proposal in proposals if proposal.worth > 0]
        worthwhile = [plan for plan in found if plan is not None and plan.worth > 0]
        self.idle_at = None if worthwhile else now
        return plans + worthwhile


def _for_the_side(game: Battle, side: int, decision: Decision) -> list[Plan]:
    """Those that are open now and activate nobody. One that takes no segment comes before all else."""
    plans: list[Plan] = []
    verbs = {action.verb for action in decision.actions}
    for switch in game.hooks.proposals:
        for proposal in switch.proposals(game, side) if switch.id in verbs else []:
            action = decision.find(proposal.order)
            if action is not None and proposal.worth > 0:
                plans.append(
                    Plan([proposal.order], [], math.inf if game.hooks.is_free(action) else proposal.worth)
                )
    return plans


def _activation(game: Battle, outlook: Outlook, proposal: Proposal) -> Plan | None:
    """A segment for the pieces that the order needs. It costs their shots, and a leader's lead in attack."""
    verb, *words = proposal.order.split()
    index, side = game.scenario.piece_index, outlook.mission.side
    needed = game.each([index[word] for word in words if word in index][: game.hooks.orders[verb].activates])
    chain = chain_from(game, side, needed[-1].hex, {piece.index for piece in needed})
    if len(chain) < len(needed) or any(command.unready(game, piece) for piece in needed):
        return None
    cost = total([outlook.prospect(piece, piece.hex, []) for piece in needed if piece.can_fire])
    for leader in needed if outlook.mission.attacking else []:
        men = [p for p in command.followers(game, leader, leader.hex) if not p.acted and p not in needed]
        cost += outlook.weights.unled * len(men)
    opening = [*[f"activate {piece.id} to move" for piece in chain], "begin"]
    return Plan(opening, [Errand(needed[0], proposal.worth, [proposal.order])], proposal.worth - cost)
