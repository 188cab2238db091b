"""What must hold of a Panzer Grenadier game after every action."""

from collections import Counter

from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, NO_ROLE
from invariants.common import Watch


def _weight(piece):
    """3.0: tank steps count double; trucks, wagons and leaders not at all."""
    return {"tank": 2, "assault-gun": 2, "truck": 0, "wagon": 0}.get(
        piece.kind.class_, int(not piece.kind.leader)
    )


class GrenadierWatch(Watch):
    def __init__(self, game):
        super().__init__(game)
        self.steps = [piece.steps for piece in game.core.pieces]
        self.undaunted = any(switch.id == "laskas-step-losses" for switch in game.core.rules.switches)
        self.activated = set()

    def check_rules(self, core, events):
        self._pieces(core, events)
        self._secrets(core)
        self._stacking(core)
        self._activations(events)
        if core.pending and core.pending.kind == "segment":
            self._between_segments(core)

    def _pieces(self, core, events):
        lost = [0, 0]
        for event in events:
            if event.kind == "consolidation":  # 17.1: a step passes from one unit to the other
                self.steps[core.scenario.piece_index[event.data["pieces"][0]]] += 1
        for piece in core.pieces:
            assert 0 <= piece.steps <= self.steps[piece.index], f"{piece.id} has gained a step"
            self.steps[piece.index] = piece.steps
            lost[piece.side] += (piece.counter.steps - piece.steps) * _weight(piece)
            assert (piece.index in core.stacks.get(piece.hex, [])) == (piece.hex != -1)
            if core.turn:
                assert (piece.hex == -1) == (piece.steps == 0 or piece.exited), f"{piece.id} is nowhere"
            if piece.aboard:
                carrier = core.pieces[piece.carrier]
                assert (carrier.hex, carrier.side, carrier.kind.transport) == (piece.hex, piece.side, True)
            elif piece.hex >= 0 and piece.kind.vehicle and core.scenario.map.river_size[piece.hex] == "major":
                assert core.scenario.map.is_bridge(piece.hex), f"{piece.id} is afloat"
            if piece.dug_in:
                assert core.scenario.map.terrain[piece.hex] not in ("town", "swamp") and not piece.aboard
                assert piece.hex not in core.entrenchments  # 16.2
            assert not (self.undaunted and piece.state == DEMORALIZED), f"{piece.id} is demoralized"
            assert piece.direct_shots <= 2 and piece.anti_tank_shots <= 2  # 13.1
            assert not (piece.direct_shots and piece.anti_tank_shots)
        assert lost == core.lost
        assert sum(map(len, core.stacks.values())) == sum(piece.hex != -1 for piece in core.pieces)

    def _secrets(self, core):
        """16.6: a hidden piece is untouched, and no enemy is next to it."""
        assert core.hiders == [piece.index for piece in core.pieces if piece.hidden]
        for piece in core.each(core.hiders):
            assert piece.state == 0 and piece.steps == piece.counter.steps and not piece.moved
            if core.turn:
                assert all(core.grid.distance(piece.hex, e.hex) > 1 for e in core.army(1 - piece.side))

    def _stacking(self, core):
        placed = [p for p in core.pieces if p.hex != -1]
        stacked = Counter(
            (p.hex, p.side, p.kind.stacks_as_transport) for p in placed if not p.aboard and not p.kind.leader
        )
        assert max(stacked.values(), default=0) <= 3  # 4.1
        for (_, leaders), count in Counter((p.carrier, p.kind.leader) for p in placed if p.aboard).items():
            assert count <= (3 if leaders else 1)  # 4.2

    def _activations(self, events):
        for event in events:
            if event.kind == "turn":
                self.activated = set()
            elif event.kind == "activation":
                assert not self.activated & set(event.data["pieces"]), "activated twice in a turn"  # 3.13
                self.activated |= set(event.data["pieces"])

    def _between_segments(self, core):
        assert core.march is None and all(piece.role == NO_ROLE for piece in core.pieces)
        for hex_, indices in core.stacks.items():
            stack = core.each(indices)
            for side in (0, 1):
                own, enemy = [p for p in stack if p.side == side], [p for p in stack if p.side != side]
                fighting = [p for p in own if p.kind.combat and not p.aboard and not p.hidden]
                if fighting and enemy:
                    held = any(p.kind.combat or (p.aboard and not p.kind.leader) for p in enemy)
                    assert held, f"stragglers survive in {hex_}"  # 5.3, 6.71
                elif hex_ >= 0 and any(p.state != DEMORALIZED for p in fighting):
                    assert core.controller(hex_) == side  # 1.2
