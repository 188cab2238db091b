"""What must hold of a Panzer Leader or PanzerBlitz game after every action."""

from itertools import pairwise

from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ELIMINATED, EXITED, LAID, ON_MAP, WAITING
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, FOOT, FORT, GUN, TRUCK, UNIT, VEHICLE
from invariants.common import Watch

LAND_LIMIT = 4  # PL 4.1
BLITZ_LIMITS = {"german": 3, "soviet": 2}  # PL 22.3
SOFT_TRANSPORT = ("truck", "bus", "wagon")


def _both_ways(pairs):
    return {*pairs, *((b, a) for a, b in pairs)}


class LeaderWatch(Watch):
    def __init__(self, game):
        super().__init__(game)
        core = game.core
        self.blitz = game.scenario.system == "panzerblitz"
        self.in_1940 = any(switch.id == "1940" for switch in core.rules.switches)
        settings = {switch.id: switch.settings for switch in core.rules.switches}
        self.smoke_turns = settings.get("smoke", {}).get("turns", 2)
        self.naval_delay = settings.get("naval-support", {}).get("delay", 2)
        self.map = map_ = game.scenario.map
        self.units = [piece.index for piece in core.pieces if piece.kind.sort == UNIT]
        self.roads = _both_ways([step for road in map_.roads for step in pairwise(road)])
        self.paved = {hex_ for road in map_.roads for hex_ in road}
        self.cliffs, self.green = (_both_ways(map_.hexsides[name]) for name in ("cliff", "green"))
        self.gone = {}
        self.wrecks = {}
        self.ruins = []  # the hexes of destroyed fortifications, and of vehicles destroyed on the move
        self.mover = None
        self.forts_lost = [0, 0]
        self.acting = None
        self.attacks = {}

    def check_rules(self, core, events):
        for event in events:
            self._event(core, event)
        self._whereabouts(core)
        self._losses(core)
        self._works(core)
        self._sea(core)
        self._plots(core)
        for hex_, indices in core.stacks.items():
            stack = core.each(indices)
            self._stacking(core, hex_, stack)
            self._company(core, hex_, stack)
            self._ground(core, hex_, stack)

    def _piece(self, core, id_):
        return core.pieces[core.scenario.piece_index[id_]]

    def _event(self, core, event):
        if event.kind == "segment":
            self.acting, self.attacks, self.mover = event.side, {}, None
        elif event.kind == "attack" and event.side == self.acting:
            for firer in set(event.data["firers"]) & set(core.scenario.piece_ids):
                attack = (event.data["type"], event.data["hex"])
                assert self.attacks.setdefault(firer, attack) == attack, f"{firer} attacks twice"  # PL 3.3
        elif event.kind == "step" and event.data["from"]:
            self.mover = self._piece(core, event.data["pieces"][0])
            self._step(core, event, self.mover)
        elif event.kind == "loss" and "eliminated" in event.data["states"].values():
            first, *garrison = (self._piece(core, id_) for id_ in event.data["pieces"])
            if first.kind.sort == FORT:
                self.ruins.append(core.grid.by_name[event.data["hex"]])
                self.forts_lost[first.side] += bool(garrison) and not self.blitz  # PL 21.0c, 22.24
            elif first is self.mover and first.kind.armoured and first.kind.vehicle:  # PL 22.3
                self.ruins.append(core.grid.by_name[event.data["hex"]])

    def _step(self, core, event, piece):
        if piece.kind.sort == AIRCRAFT:
            return
        step = tuple(core.grid.by_name[event.data[end]] for end in ("from", "to"))
        if step[1] not in core.grid.neighbours[step[0]]:
            assert self.blitz, f"{piece.id} leaps"  # PL 22.3 can send a unit back out of full hexes
        elif step not in self.roads:  # PL 5.7, 6.2
            assert step not in self.cliffs, f"{piece.id} climbs a cliff"
            if piece.kind.mobility in (TRUCK, VEHICLE):
                assert step not in self.green, f"{piece.id} drives through a green hexside"
                assert self.map.terrain[step[1]] != "swamp", f"{piece.id} drives into a swamp"
        assert piece.kind.mobility != GUN or self.map.terrain[step[0]] == "sea", f"{piece.id} walks"  # PL 2.5

    def _whereabouts(self, core):
        for piece in core.pieces:
            assert self.gone.get(piece.index, piece.status) == piece.status, f"{piece.id} has come back"
            if piece.status in (ELIMINATED, EXITED):
                self.gone[piece.index] = piece.status
            assert (piece.hex != -1) == (piece.status in (ON_MAP, LAID)), f"{piece.id} is nowhere"
        stacks = {}
        for piece in core.each(self.units):
            if piece.status == ON_MAP:
                stacks.setdefault(piece.hex, []).append(piece.index)
            elif piece.status == WAITING and core.turn:  # PL 5.6, 18.2
                assert core.turn <= (piece.sea_turn or core.group(piece).turn), f"{piece.id} is overdue"
            if piece.cargo != -1:
                assert core.pieces[piece.cargo].carrier == piece.index
            if piece.aboard:
                self._passenger(piece, core.pieces[piece.carrier])
        assert stacks == core.stacks

    def _passenger(self, piece, carrier):
        """PL 7.1, 7.8, 21.1 and 22.10."""
        assert carrier.cargo == piece.index and piece.cargo == -1 and not carrier.aboard
        for fact in ("side", "hex", "status", "inside"):
            assert getattr(piece, fact) == getattr(carrier, fact), f"{piece.id} has lost {carrier.id}"
        assert piece.kind.mobility in (FOOT, GUN)
        if not carrier.kind.printed.startswith("C"):
            assert "Ci" in carrier.kind.flags and (piece.kind.mobility, piece.kind.printed) == (FOOT, "I")
        assert piece.task != "clearing"  # PL 16.1

    def _losses(self, core):
        """PL 17.8, 21.0c and 22.24."""
        lost = self.forts_lost.copy()
        for piece in core.each([index for index, status in self.gone.items() if status == ELIMINATED]):
            counted = self.blitz or piece.kind.symbol not in SOFT_TRANSPORT
            lost[piece.side] += piece.kind.sort in (UNIT, AIRCRAFT) and counted
        assert lost == core.lost

    def _works(self, core):
        assert all(count <= core.wrecks.get(hex_, 0) for hex_, count in self.wrecks.items())  # PL 12.7
        assert all(1 <= count <= 3 and self.map.terrain[h] != "sea" for h, count in core.wrecks.items())
        self.wrecks = core.wrecks.copy()
        for hexes in (core.minefields, core.blocks):  # PL 15
            assert len(set(hexes)) == len(hexes) and not set(hexes) & set(core.forts)
        assert not {self.map.terrain[hex_] for hex_ in core.minefields} & {"sea", "town", "swamp"}
        assert not {self.map.terrain[hex_] for hex_ in core.forts} & {"sea", "beach", "swamp"}
        assert all(core.turn <= laid + self.smoke_turns for _, laid in core.smoke.values())  # PL 20.3c

    def _sea(self, core):
        """PL 18.2 to 18.4."""
        shown = [piece for piece in core.each(self.units) if piece.status == AT_SEA and piece.cargo == -1]
        assert sorted(core.afloat.items()) == sorted((piece.sea_hex, piece.index) for piece in shown)
        for piece in shown:
            assert self.map.terrain[piece.sea_hex] == "sea"
            assert piece.sea_turn <= core.turn <= piece.sea_turn + 1, f"{piece.id} lingers at sea"

    def _plots(self, core):
        """PL 11.1, 11.2, 11.4 and 22.17."""
        for plot in core.plots:
            delay = 1 if plot.gun.piece != -1 else self.naval_delay
            assert not self.blitz and core.turn <= plot.due <= core.turn + delay
            if plot.gun.piece != -1:
                gun = core.pieces[plot.gun.piece]
                assert gun.kind.printed in ("M", "(H)") and gun.status == ON_MAP
                assert not gun.dispersed and not gun.aboard, f"{gun.id} keeps its order"
                assert core.grid.distance(gun.hex, plot.hex) <= gun.kind.range

    def _points(self, pieces):
        """PL 4.2 and 21.2."""
        return sum(1 + (self.in_1940 and "x2" in piece.kind.flags) for piece in pieces if not piece.aboard)

    def _stacking(self, core, hex_, stack):
        inside, outside = [p for p in stack if p.inside], [p for p in stack if not p.inside]
        litter = core.wrecks.get(hex_, 0) + (hex_ in core.blocks)
        if not self.blitz:
            litter += hex_ in core.forts
        else:  # a fortification or a passing vehicle counts nothing, but its wreck may overfill the hex
            litter -= self.ruins.count(hex_)
            outside = [p for p in outside if core.march is None or p.index != core.march.piece]
        for pieces, extra in ((inside, 0), (outside, litter)):
            if points := self._points(pieces):
                limit = BLITZ_LIMITS[pieces[0].counter.nation.id] if self.blitz else LAND_LIMIT
                assert points + extra <= limit, f"{core.place_name(hex_)} is overstacked"

    def _company(self, core, hex_, stack):
        """PL 5.3, 15.3e and 21.0b: who shares a hex, and whose it is."""
        inside, outside = ({p.side for p in stack if p.inside is where} for where in (True, False))
        assert len(inside) <= 1 and len(outside) <= 1, f"enemies share {core.place_name(hex_)}"
        if inside:
            assert inside == {core.pieces[core.forts[hex_]].side}
        holders = {p.side for p in stack if self.blitz or p.kind.symbol not in SOFT_TRANSPORT}
        if len(holders) == 1:
            assert {core.owner[hex_]} == holders

    def _ground(self, core, hex_, stack):
        """PL 6.1, 6.3 and 16.7. A road through a swamp is a causeway (PL 5.7)."""
        assert self.map.terrain[hex_] not in ("sea", "lake")
        for piece in stack:
            if piece.kind.mobility in (TRUCK, VEHICLE):
                assert self.map.terrain[hex_] != "swamp" or hex_ in self.paved, f"{piece.id} is bogged"
                if self.map.river_size[hex_] and not self.blitz:
                    bridged = hex_ in core.pontoons or (hex_ in self.paved and hex_ not in core.blown)
                    assert bridged, f"{piece.id} is afloat"
                    light = hex_ in core.pontoons and "light" in core.pieces[core.pontoons[hex_]].kind.flags
                    assert not (light and piece.kind.armoured), f"{piece.id} is on a truck bridge"
