"""PL 3.5: declaring an attack, first its targets and then its firers one by one."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from hexside.board.districts import Coverage
from hexside.engine.decisions import NOBODY, Action, Decision, Refusal
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_leader.rules import wording
from hexside.systems.panzer_leader.rules.attacks import Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import CLEARING, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.strength import armour_lead, counts_as_armoured, gun_strength, total
from hexside.systems.panzer_leader.rules.units import Gun

ABSENT: Final = Refusal("is not on the map", "PL 10.1")
UNARMED: Final = Refusal("has no attack strength", "PL 2.1")
DISPERSED: Final = Refusal("is dispersed", "PL 12.5")
ABOARD: Final = Refusal("makes no attack while it is carried, or when it has got on or off", "PL 7.5")
WADING: Final = Refusal("makes no attack from a stream", "PL 6.3")
WORKING: Final = Refusal("makes no attack while it is clearing", "PL 16.1")
HAS_FIRED: Final = Refusal("has made its attack", "PL 3.3")
FIRED_FLAK: Final = Refusal("fired at aircraft, which costs it its next segment", "PL 17.7")
WITHHELD: Final = Refusal("had orders for this turn, so fires at that hex or not at all", "PL 11.4")
UNDER_ORDERS: Final = Refusal("is under orders for indirect fire", "PL 11.4")
NOT_ITS_TURN: Final = Refusal("does not act in this segment", "PL 3.2")
TWICE: Final = Refusal("is in this attack already", "PL 2.6")
HARMLESS: Final = Refusal("cannot fire at a target that counts as armoured", "PL 10.4")
TOO_WEAK: Final = Refusal("has no strength left once fractions are dropped", "PL 22.16")

RESOLVE: Final = Action("resolve")
DECLINE: Final = Action("decline")


def unfit(game: Battle, piece: Piece) -> Refusal | None:
    """Why a unit could make no attack, even if it had not yet fired."""
    if piece.status != ON_MAP:
        return ABSENT
    if not piece.kind.attack:
        return UNARMED
    if piece.dispersed:
        return DISPERSED
    if piece.carrier != NOBODY or (piece.carried and piece.storms < 0 and piece.side == game.acting):
        return ABOARD
    if not game.blitz and game.in_stream(piece.hex):
        return WADING
    if piece.task == CLEARING:
        return WORKING
    for switch in game.hooks.bars_attack:
        refusal = switch.bars_attack(game, piece)
        if refusal is not None:
            return refusal
    return None


def unready(game: Battle, piece: Piece) -> Refusal | None:
    """Why a unit can make no attack now."""
    refusal = unfit(game, piece)
    if refusal is not None:
        return refusal
    if piece.fired:
        return FIRED_FLAK if piece.fired_flak else HAS_FIRED
    if piece.side == game.acting and not game.band.has(piece.index):
        return NOT_ITS_TURN
    return WITHHELD if piece.withheld else None


def useless(game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
    """Why the gun would add nothing. Where the classes tie, it may join firers who can hurt armour."""
    lead = armour_lead(game, attack)
    if gun_strength(game, attack.kind, gun, attack.hex, lead > 0):
        if lead:
            return None
        joined = attack.by([*attack.guns, gun])
        if total(game, joined, counts_as_armoured(game, joined)):
            return None
    return HARMLESS if gun.weapon == "I" and lead >= 0 else TOO_WEAK


@mypyc_attr(allow_interpreted_subclasses=True)
class Way:
    """The rules of one way of attacking. It keeps no state."""

    def __init__(self, kind: str, rule: str = "") -> None:
        self.kind = kind
        self.rule = rule

    def firers(self, game: Battle, side: int) -> list[Piece]:
        """Those who could attack something."""
        raise NotImplementedError

    def reach(self, piece: Piece) -> int:
        """`firer_refusal` refuses every hex that is farther than this."""
        return piece.kind.reach

    def hexes(self, game: Battle, side: int) -> list[int]:
        """Where there may be something to attack."""
        raise NotImplementedError

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        """The sets of targets there that are worth asking `target_refusal` about."""
        raise NotImplementedError

    def target_refusal(self, game: Battle, attack: Attack) -> Refusal | None:
        """Its reason reads on from the targets' names."""
        return None

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        """Why the piece cannot bear on the hex at all."""
        raise NotImplementedError

    def guns(self, game: Battle, side: int, firers: list[Piece], hex_: int) -> list[Gun]:
        return [piece.counter.gun for piece in firers if self.firer_refusal(game, piece, hex_) is None]

    def gun_refusal(self, game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
        """Why a gun that bears on the hex cannot join this attack."""
        return useless(game, attack, gun)

    def unfinished(self, game: Battle, attack: Attack) -> Refusal | None:
        """Why the attack cannot be made with the firers that it has."""
        return None

    def launch(self, game: Battle, attack: Attack) -> None:
        commit(game, attack)
        game.run([Strike(attack)])

    def joiners(self, game: Battle, attack: Attack, guns: list[Gun]) -> list[Gun]:
        return [gun for gun in guns if self.join_refusal(game, attack, gun) is None]

    def join_refusal(self, game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
        for other in attack.guns:
            if other.piece == gun.piece and other.rule == gun.rule:
                return TWICE
        return self.gun_refusal(game, attack, gun)

    def declared(self, side: int, hex_: int, targets: list[int]) -> Attack:
        return Attack(self.kind, side, hex_, targets, [], 1, self.rule)

    def coverage(self, game: Battle, firers: list[Piece]) -> Coverage[Piece]:
        coverage: Coverage[Piece] = Coverage(game.ground.districts)
        for piece in firers:
            coverage.add(piece, piece.hex, self.reach(piece))
        return coverage

    def openings(self, game: Battle, side: int) -> list[Attack]:
        """The attacks that can be declared, still without firers."""
        firers, hexes = self.firers(game, side), self.hexes(game, side)
        coverage = self.coverage(game, firers) if len(hexes) > 1 else None
        found: list[Attack] = []
        for hex_ in hexes:
            guns = self.guns(game, side, firers if coverage is None else coverage.near(hex_), hex_)
            for targets in self.groups(game, side, hex_) if guns else []:
                attack = self.declared(side, hex_, targets)
                if self.target_refusal(game, attack) is None:
                    for gun in guns:
                        if self.gun_refusal(game, attack, gun) is None:
                            found.append(attack)
                            break
        return found


def commit(game: Battle, attack: Attack) -> None:
    """Note who has attacked, and what has been attacked."""
    game.attacked = [*game.attacked, attack.hex]
    loads = [piece.cargo for piece in game.each(attack.targets) if piece.cargo != NOBODY]
    game.struck = game.struck + attack.targets + loads
    for gun in attack.guns:
        if gun.piece != NOBODY:
            game.pieces[gun.piece].fired = True
        else:
            game.hooks.by_id[gun.rule].committed(game, attack.side, gun, game.turn)


def attack_action(game: Battle, attack: Attack) -> Action:
    if not attack.targets:
        return game.hex_action("attack", attack.hex)
    text = "attack"
    for index in attack.targets:
        text = f"{text} {game.pieces[index].id}"
    return Action("attack", text, attack.targets[0], attack.hex)


def attack_of(game: Battle, way: Way, side: int, action: Action) -> Attack:
    index = game.scenario.piece_index
    return way.declared(side, action.hex, [index[word] for word in action.text.split()[1:] if word in index])


class Aiming(Procedure[Battle]):
    def __init__(self, way: Way, attack: Attack) -> None:
        super().__init__()
        self.way = way
        self.attack = attack

    def copy(self) -> Aiming:
        return Aiming(self.way, self.attack)

    def joiners(self, game: Battle) -> list[Gun]:
        way, attack = self.way, self.attack
        return way.joiners(
            game, attack, way.guns(game, attack.side, way.firers(game, attack.side), attack.hex)
        )

    def advance(self, game: Battle) -> Decision:
        attack = self.attack
        actions = [Action("add", f"add {gun.word}", gun.piece) for gun in self.joiners(game)]
        ready = bool(attack.guns) and self.way.unfinished(game, attack) is None
        prompt = f"Who attacks {game.place_name(attack.hex)}?"
        if attack.guns and attack.targets:
            prompt = f"{wording.headline(game, attack)}. Does anyone join in?"
        firers = [gun.piece for gun in attack.guns if gun.piece != NOBODY]
        return game.ask(attack.side, "aim", prompt, actions, RESOLVE if ready else None, firers)

    def choose(self, game: Battle, action: Action) -> None:
        if action is RESOLVE:
            self.done = True
            self.way.launch(game, self.attack)
        else:
            attack, firers = self.attack, [] if action.piece == NOBODY else [game.pieces[action.piece]]
            guns = self.way.guns(game, attack.side, firers, attack.hex)
            self.attack = attack.by(attack.guns + [gun for gun in guns if f"add {gun.word}" == action.text])


class AttackStep(Step):
    def __init__(self, name: str, prompt: str, way: Way) -> None:
        super().__init__(name, prompt)
        self.way = way

    def actions(self, game: Battle) -> list[Action]:
        return [attack_action(game, attack) for attack in self.way.openings(game, game.acting)]

    def take(self, game: Battle, action: Action) -> None:
        game.run([Aiming(self.way, attack_of(game, self.way, game.acting, action))])


@mypyc_attr(allow_interpreted_subclasses=True)
class Response(Way):
    """A way of attacking in the enemy's segment."""

    def prompt(self, game: Battle) -> str:
        raise NotImplementedError

    def sixths(self, game: Battle, piece: Piece) -> int:
        """The chance that a unit which is told to fire does."""
        return 6


class Reaction(Procedure[Battle]):
    """The side that is not acting may attack each target once. `kind` is that of its decision."""

    uncertain: ClassVar[bool] = True

    def __init__(self, way: Response, kind: str, side: int, attacked: list[int]) -> None:
        super().__init__()
        self.way = way
        self.kind = kind
        self.side = side
        self.attacked = attacked

    def copy(self) -> Reaction:
        return Reaction(self.way, self.kind, self.side, self.attacked)

    def openings(self, game: Battle) -> list[Attack]:
        return [a for a in self.way.openings(game, self.side) if a.targets[0] not in self.attacked]

    def _seems_open(self, game: Battle) -> bool:
        """To the enemy, who must not learn from the lack of a question that a gun has orders."""
        plots = game.plots
        if not any(plot.side == self.side for plot in plots):
            return False
        game.plots = []
        seems = bool(self.openings(game))
        game.plots = plots
        return seems

    def advance(self, game: Battle) -> Decision | None:
        actions = [attack_action(game, attack) for attack in self.openings(game)]
        if not actions and not self._seems_open(game):
            self.done = True
            return None
        pieces = [] if game.march is None else [game.march.piece]
        side, aside = game.scenario.side_ids[self.side], game.march is not None
        return Decision(side, self.kind, self.way.prompt(game), [*actions, DECLINE], DECLINE, pieces, aside)

    def choose(self, game: Battle, action: Action) -> None:
        if action is DECLINE:
            self.done = True
        else:
            self.attacked = [*self.attacked, action.piece]
            game.run([Aiming(self.way, attack_of(game, self.way, self.side, action))])
