from invariants.common import Watch


class LeaderWatch(Watch):
    def check_rules(self, core, events):
        assert all(0 < count <= 3 for count in core.wrecks.values())  # PL 12.7
