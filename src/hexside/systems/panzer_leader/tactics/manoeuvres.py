"""The movement steps: overruns first, then each unit in its turn."""

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import Action
from hexside.systems.panzer_leader.rules import movement
from hexside.systems.panzer_leader.rules.manoeuvre import RESOLVE_OVERRUN
from hexside.systems.panzer_leader.rules.march import March
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, WAITING
from hexside.systems.panzer_leader.rules.steps import VEHICLES
from hexside.systems.panzer_leader.tactics import beach, carriage, marches, sappers
from hexside.systems.panzer_leader.tactics.outlook import Outlook
from hexside.systems.panzer_leader.tactics.overruns import Charges


def go_on(outlook: Outlook, march: March) -> list[str]:
    """The rest of a move, or the whole of one."""
    piece = outlook.game.pieces[march.piece]
    if piece.status == AT_SEA:
        return beach.come_ashore(outlook, march)
    if piece.task:
        return sappers.at_work(outlook, piece)
    actions = carriage.choose(outlook, march).actions
    return [*actions, "stop"] if actions and actions[-1].startswith("step") else actions


class Manoeuvre:
    """One movement step. It remembers who has been left standing."""

    def __init__(self) -> None:
        self.settled: set[int] = set()
        self.charges: Charges | None = None
        self.charged = False  # no overrun is left that is worth making

    def next_move(self, outlook: Outlook, actions: list[Action]) -> list[str]:
        game = outlook.game
        movers = game.each([a.piece for a in actions if a.verb == "move" and a.piece not in self.settled])
        if afloat := [piece for piece in movers if piece.status == AT_SEA]:
            return [f"move {beach.first_ashore(game, afloat).id}"]
        if game.step == VEHICLES and not self.charged:
            if self.charges is None or self.charges.outlook is not outlook:
                self.charges = Charges(outlook)
            if run := self.charges.next_run(movers):
                return [f"move {game.pieces[run.piece].id}", *run.actions]
            self.charged = game.overrun == NO_HEX
        if RESOLVE_OVERRUN in actions:
            return [RESOLVE_OVERRUN.text]
        if task := sappers.work(outlook, actions):
            return task
        for piece in marches.marching_order(outlook, movers):
            self.settled.add(piece.index)
            if move := go_on(outlook, movement.new_march(game, piece)):
                return [f"move {piece.id}", *move]
            if piece.status == WAITING:  # there may be room once the others are in
                self.settled.discard(piece.index)
        return []
