"""Orders for the pieces of one activation: who fires, who moves, and which leader goes with whom."""

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_grenadier.rules import command
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.moving import may_escort
from hexside.systems.panzer_grenadier.rules.pieces import DEMORALIZED, GOOD_ORDER, Piece
from hexside.systems.panzer_grenadier.tactics.errands import Errands
from hexside.systems.panzer_grenadier.tactics.marches import Errand
from hexside.systems.panzer_grenadier.tactics.obstacles import within_a_move
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook


class Briefing:
    """Orders for activated pieces. Each move is made in `game`, so that those who follow allow for it."""

    def __init__(self, game: Battle, outlook: Outlook, settled: set[int]) -> None:
        self.game = game
        self.outlook = outlook
        self.weights = outlook.weights
        self.settled = settled
        self.choices = Errands(game, outlook)
        self.errands: list[Errand] = []
        self.firing: list[int] = []

    def give_orders(self, pieces: list[Piece], shares: dict[int, float]) -> None:
        waiting = sorted(pieces, key=self._order_of_march)
        while waiting:
            piece = waiting.pop(0)
            share = shares.get(piece.index, 0.0)
            if piece.kind.leader:
                errand = self._leader_errand(piece, share, waiting)
            elif (share >= self.weights.sure_shot and not self._may_take_a_post(piece)) or self._stays(piece):
                errand = None
            else:
                errand = self.choices.best(piece, waiting)
            if errand is not None and (errand.gain > share or piece.state == DEMORALIZED):
                self._send(piece, errand, waiting, shares)
                waiting = [p for p in waiting if p.index not in errand.company]
            elif share and (not piece.kind.leader or self.firing):
                self.firing.append(piece.index)
            else:
                self.settled.add(piece.index)
        # Leaders rally first, and nobody marches off before those who may need his help have tried.
        rallies = [errand for errand in self.errands if errand.rallies]
        rallies.sort(key=lambda errand: not self.game.pieces[errand.piece].kind.leader)
        self.errands = rallies + [errand for errand in self.errands if not errand.rallies]

    def _may_take_a_post(self, unit: Piece) -> bool:
        """At the end of a game that it is losing, an empty post may be worth more than any shot."""
        mission = self.outlook.mission
        if not mission.endgame or mission.content:
            return False
        return any(within_a_move(self.game, unit, post) for post in mission.open_posts())

    def _stays(self, piece: Piece) -> bool:
        return piece.index in self.settled and piece.state == GOOD_ORDER

    def employs(self, piece: Piece) -> bool:
        return piece.index in self.firing or any(
            piece.index == e.piece or piece.index in e.company for e in self.errands
        )

    def _order_of_march(self, piece: Piece) -> tuple[int, float, int]:
        """Transports, then those whom the rest will follow, from the front backward; lone leaders last."""
        kind = piece.kind
        guide = piece.tank_leader or (
            kind.assaults and any(p.kind.officer for p in self.game.at(piece.hex, piece.side))
        )
        sapper = kind.engineer and bool(self.game.minefields)
        rank = 3 if kind.leader else 0 if kind.transport or sapper else 1 if guide else 2
        return rank, self.outlook.mission.to_go(piece), -kind.movement

    def _patients(self, leader: Piece) -> list[Piece]:
        rallying = [self.game.pieces[e.piece] for e in self.errands if e.rallies]
        return [p for p in rallying if leader.leader.morale_bonus and command.steadies(self.game, leader, p)]

    def _leader_errand(self, leader: Piece, share: float, waiting: list[Piece]) -> Errand | None:
        if share >= self.weights.sure_shot:
            return None
        help_ = self.weights.rallying * leader.leader.morale_bonus * len(self._patients(leader))
        errand = None if self._stays(leader) and not self.errands else self.choices.best(leader, waiting)
        if help_ and leader.state == GOOD_ORDER and (errand is None or errand.gain < help_):
            return Errand(leader, help_, [])
        return errand

    def _send(self, piece: Piece, errand: Errand, waiting: list[Piece], shares: dict[int, float]) -> None:
        game = self.game
        self.errands.append(errand)
        if errand.end < 0:
            for rider in game.each(errand.company):
                rider.carrier = NOBODY if rider.aboard else piece.index
            return
        party = [piece, *game.riders(piece)]
        escort = self._escort(piece, errand, waiting, shares)
        if escort is not None:
            errand.actions.insert(0, f"with {escort.id}")
            errand.company.append(escort.index)
            party.append(escort)
        for member in party:
            game.put(member, errand.end)

    def _escort(
        self, unit: Piece, errand: Errand, waiting: list[Piece], shares: dict[int, float]
    ) -> Piece | None:
        """A leader walks with the first of his men to go, unless others in his hex need him more."""
        parting = "exit" in errand.actions or errand.end in self.outlook.mission.fords.values()
        if (
            parting
            or errand.end in self.outlook.mission.mines
            or not unit.kind.assaults
            or unit.state != GOOD_ORDER
        ):
            return None
        if any(p.index in self.firing for p in self.game.at(unit.hex, unit.side)):
            return None
        for leader in waiting:
            fit = leader.state == GOOD_ORDER and not (errand.hurries and leader.morale < unit.morale)
            fit = (
                fit
                and leader.kind.cavalry_leader == unit.kind.cavalry
                and not self.outlook.must_watch(leader)
            )
            if fit and may_escort(leader, unit) and shares.get(leader.index, 0.0) < self.weights.sure_shot:
                return leader
        return None
