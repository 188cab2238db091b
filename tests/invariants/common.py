"""What must hold of any game after every action."""


class Watch:
    def __init__(self, game):
        self.game = game
        self.turn = 0

    def check(self, events):
        core = self.game.core
        assert (core.pending is None) == (core.outcome is not None)
        if core.pending:
            texts = [str(action) for action in core.pending.actions]
            assert texts, "a dead end"
            assert len(set(texts)) == len(texts)
            assert core.pending.passive is None or str(core.pending.passive) in texts
        assert self.turn <= core.turn <= core.scenario.turns
        self.turn = core.turn
        assert all(event.kind in self.game.box.system.umpire.event_kinds for event in events)
        self.check_rules(core, events)
