"""What befalls pieces: lost steps, elimination, leaders' deaths (6.71 to 6.73) and forced unloading (5.6)."""

from __future__ import annotations

from typing import ClassVar, Final

from hexside.board.grid import NO_HEX
from hexside.board.paths import BARRED
from hexside.engine.decisions import NOBODY, Action, Decision
from hexside.engine.dice import Throw
from hexside.engine.errors import IllegalAction
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules import hiding, wrecks
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import (
    DEMORALIZED,
    GOOD_ORDER,
    LEAVING,
    NO_ROLE,
    Piece,
    condition,
    state_of,
    steps_of,
)
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.units import FOOT, MAJOR

_LONE_LEADER: Final = Throw("lone-leader", 2)
_CAUGHT_ON: Final = 9


def set_condition(game: Battle, piece: Piece, after: int) -> None:
    """Carry a blow's effect over to the piece."""
    if steps_of(after) == 0:
        remove(game, piece)
        return
    game.lost[piece.side] += (piece.steps - steps_of(after)) * piece.kind.loss_weight
    if state_of(after) > piece.state:
        piece.dug_on = 0  # 16.2
    if state_of(after) == DEMORALIZED:
        piece.ferrying = False  # 14.31: he may have to flee
    piece.steps = steps_of(after)
    piece.state = state_of(after)


def remove(game: Battle, piece: Piece, deserted: bool = False) -> None:
    """Eliminate a piece. Its riders are left standing."""
    side = piece.side
    if piece.leader.heroic and not deserted:
        game.initiative_lost[side] += 1
        game.tell("command", side, f"The loss of {game.named(piece)} costs 1 initiative.", "6.73")
    if piece.kind.headquarters:
        game.initiative_lost[side] += 1
        game.tell("command", side, f"The loss of {game.named(piece)} costs 1 initiative.", "15.1")
    wrecks.leave(game, piece)
    if (
        piece.kind.rank >= MAJOR
        and not deserted
        and all(p.kind.rank <= piece.kind.rank for p in game.army(side))
    ):
        game.headless_until[side] = game.turn + 1
        text = f"With {game.named(piece)} gone, no leader activates another until turn {game.turn + 2}."
        game.tell("command", side, text, "6.72")
    for rider in game.riders(piece):
        rider.carrier = NOBODY
    game.lost[side] += piece.steps * piece.kind.loss_weight
    game.put(piece, NO_HEX)
    piece.steps = 0
    piece.state = GOOD_ORDER
    piece.carrier = NOBODY
    piece.role = NO_ROLE
    piece.bank = NO_HEX
    piece.dug_on = 0
    piece.dug_in = piece.spotted = False


def eliminate(game: Battle, piece: Piece, why: str, rule: str) -> None:
    """Eliminate a piece outside combat, and its passenger with it."""
    passengers = [rider for rider in game.riders(piece) if not rider.kind.leader]
    for lost in [piece, *passengers]:
        text = f"{game.named(lost)} {why if lost is piece else 'is lost with its transport'}."
        data = {"hex": game.place_name(lost.hex), "states": {lost.id: "eliminated"}}
        game.tell("loss", lost.side, text, rule if lost is piece else "5.6", data)
        remove(game, lost)


def bail_out(game: Battle, transport: Piece) -> None:
    """5.6: the riders of a shaken transport unload at once, if there is room."""
    for rider in game.riders(transport):
        if overfills(game, rider, transport.hex) is None:
            rider.carrier = NOBODY
            rider.role = NO_ROLE if rider.role != LEAVING else LEAVING
            game.tell("unload", rider.side, f"{game.named(rider)} is put off {transport.name}.", "5.6")


def shake(game: Battle, unit: Piece, state: int) -> None:
    """Worsen a unit's morale state outside a blow. Its riders share that, and get off (5.6)."""
    for piece in [unit, *game.riders(unit)]:
        set_condition(game, piece, condition(piece.steps, max(piece.state, state)))
    bail_out(game, unit)


def stragglers(game: Battle, hex_: int) -> list[Piece]:
    """Leaders and empty transports who are alone with enemy combat units, and not about to leave."""
    for side in (0, 1):
        alone = game.occupies(side, hex_) and not game.holds(side, hex_)
        if alone and any(enemy.fights for enemy in game.at(hex_, 1 - side)):
            present = game.at(hex_, side)
            leaving = [p.index for p in present if p.role == LEAVING]
            return [p for p in present if p.index not in leaving and p.carrier not in leaving]
    return []


class MopUp(Procedure[Battle]):
    """5.3 and 6.71: settle a hex that has been entered or fought over."""

    uncertain: ClassVar[bool] = True

    def __init__(self, hex_: int) -> None:
        super().__init__()
        self.hex = hex_
        self.escaping: int = NOBODY

    def copy(self) -> MopUp:
        twin = MopUp(self.hex)
        twin.escaping = self.escaping
        return twin

    def advance(self, game: Battle) -> Decision | None:
        if self.escaping != NOBODY:
            return self._escape(game, game.pieces[self.escaping])
        caught = stragglers(game, self.hex)
        transports = [piece for piece in caught if not piece.kind.leader]
        if transports:
            eliminate(game, transports[0], "is caught by the enemy and eliminated", "5.3")
        elif caught:
            self._roll_for(game, caught[0])
        else:
            game.update_control(self.hex)
            self.done = True
        return None

    def _roll_for(self, game: Battle, leader: Piece) -> None:
        roll = game.roll(_LONE_LEADER, leader.id, f"{game.named(leader)} is alone with the enemy")
        escapes = roll.total < _CAUGHT_ON and bool(self._refuges(game, leader))
        fate = (
            "gets away" if escapes else "is eliminated" if roll.total >= _CAUGHT_ON else "has nowhere to go"
        )
        text = f"{game.named(leader)}, alone with the enemy, rolls {roll.total} and {fate}."
        data = {
            "hex": game.place_name(self.hex),
            "states": {leader.id: "escapes" if escapes else "eliminated"},
        }
        game.tell("leader", leader.side, text, "6.71", data, [roll], detail=["He is lost on 9 or more."])
        if escapes:
            self.escaping = leader.index
        else:
            set_condition(game, leader, 0)

    def _refuges(self, game: Battle, leader: Piece) -> list[int]:
        """Where he may go: among friends first, then toward his own edge."""
        edge = game.force(leader.side).edge
        ranked = [
            (not game.holds(leader.side, hex_), game.grid.distance_to_edge(hex_, edge), hex_)
            for hex_ in game.grid.neighbours[self.hex]
            if not game.occupies(1 - leader.side, hex_)
            and game.ground.step_cost(FOOT, self.hex, hex_) != BARRED
        ]
        return [hex_ for _, _, hex_ in sorted(ranked)]

    def _escape(self, game: Battle, leader: Piece) -> Decision | None:
        actions = [game.hex_action("escape", hex_) for hex_ in self._refuges(game, leader)]
        if len(actions) > 1:
            return game.ask_aside(
                leader.side, "escape", f"Where does {leader.name} go?", actions, [leader.index]
            )
        self.choose(game, actions[0])
        return None

    def objection(self, game: Battle, action: Action) -> IllegalAction | None:
        if action.verb != "escape":
            return None
        return IllegalAction(
            "a leader escapes to an adjacent hex that he can enter, free of the enemy", "6.71"
        )

    def choose(self, game: Battle, action: Action) -> None:
        leader = game.pieces[self.escaping]
        self.escaping = NOBODY
        leader.bank = NO_HEX
        game.put(leader, action.hex)
        data = {"pieces": [leader.id], "from": game.place_name(self.hex), "to": game.place_name(action.hex)}
        game.tell("step", leader.side, f"{game.named(leader)} slips into {data['to']}.", "6.71", data)
        hiding.search_from(game, leader.side, action.hex)
