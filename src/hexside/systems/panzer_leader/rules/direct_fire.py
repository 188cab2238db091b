"""PL 10: direct fire, which in PanzerBlitz indirect fire joins (PL 22.17)."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action, Refusal
from hexside.systems.panzer_leader.rules import aiming, spotting, targets
from hexside.systems.panzer_leader.rules.aiming import AttackStep, Way
from hexside.systems.panzer_leader.rules.attacks import DIRECT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.pieces import Piece
from hexside.systems.panzer_leader.rules.steps import FIRE
from hexside.systems.panzer_leader.rules.strength import defence_term, gun_strength, hard, total
from hexside.systems.panzer_leader.rules.units import Gun

OUT_OF_RANGE: Final = Refusal("is out of range", "PL 10.1")
UNOBSERVED: Final = Refusal("has no line of sight, and cannot fire there through a command post", "PL 8.4")
SHELLED: Final = Refusal("cannot be fired at: shells have fallen on the hex in this phase", "PL 11.7")
SCREENED: Final = Refusal("cannot be fired at: the hex has taken smoke in this phase", "PL 20.3")
TOO_THIN: Final = Refusal("would leave a unit of the stack that cannot be attacked at 1-1", "PL 22.14")
OWED: Final = Refusal("must wait until each unit of the last stack has been attacked", "PL 22.14")


def aim_refusal(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    for switch in game.hooks.bars_aim:
        refusal = switch.bars_aim(game, piece, hex_)
        if refusal is not None:
            return refusal
    return None


def shot_refusal(game: Battle, piece: Piece, hex_: int) -> Refusal | None:
    """Range, sight and the switches' limits."""
    if max(1, game.grid.distance(piece.hex, hex_)) > piece.kind.reach:
        return OUT_OF_RANGE
    return spotting.no_line_of_fire(game, piece.hex, hex_) or aim_refusal(game, piece, hex_)


def lobs(game: Battle, piece: Piece, hex_: int) -> bool:
    """PL 22.17."""
    kind, distance = piece.kind, game.grid.distance(piece.hex, hex_)
    if not game.blitz or not kind.indirect or distance > kind.range:
        return False
    if kind.weapon != "M" and distance <= kind.range // 2:
        return False
    spotters = spotting.neighbours(game, piece.side, hex_)
    for post in game.army(piece.side):
        watching = "CP" in post.kind.flags and spotting.can_spot(game, post)
        if watching and spotting.sees(game, post.hex, hex_):
            if not spotting.concealed(game, hex_):
                return True
            if any(spotting.sees(game, post.hex, spotter.hex) for spotter in spotters):
                return True
    return False


def threat(game: Battle, piece: Piece, hex_: int) -> tuple[int, int]:
    """What all the enemies who could fire directly at the unit there would bring, and its defence."""
    armoured = hard(game, piece, hex_)
    strength = 0
    for enemy in game.army(1 - piece.side):
        if shot_refusal(game, enemy, hex_) is None and aiming.unfit(game, enemy) is None:
            strength += gun_strength(game, DIRECT, enemy.counter.gun, hex_, armoured)
    return strength, defence_term(game, Attack(DIRECT, 1 - piece.side, hex_, [piece.index], []), piece).value


class DirectFire(Way):
    def firers(self, game: Battle, side: int) -> list[Piece]:
        return [piece for piece in game.actors() if aiming.unready(game, piece) is None]

    def hexes(self, game: Battle, side: int) -> list[int]:
        return targets.hexes(game, side) if game.owed == NO_HEX else [game.owed]

    def groups(self, game: Battle, side: int, hex_: int) -> list[list[int]]:
        return targets.groups(game, side, hex_)

    def target_refusal(self, game: Battle, attack: Attack) -> Refusal | None:
        if game.owed not in (NO_HEX, attack.hex):
            return OWED
        if attack.hex in game.shelled:
            return SCREENED if game.smoke.get(attack.hex) == (attack.side, game.turn) else SHELLED
        return targets.refusal(game, attack)

    def firer_refusal(self, game: Battle, piece: Piece, hex_: int) -> Refusal | None:
        refusal = aiming.unready(game, piece)
        refusal = refusal or (None if lobs(game, piece, hex_) else shot_refusal(game, piece, hex_))
        return UNOBSERVED if refusal is spotting.NO_SIGHT and game.blitz and piece.kind.indirect else refusal

    def guns(self, game: Battle, side: int, firers: list[Piece], hex_: int) -> list[Gun]:
        found: list[Gun] = []
        for piece in firers:
            gun = piece.counter.gun
            if game.blitz and lobs(game, piece, hex_):
                gun = Gun(gun.piece, gun.word, f"{gun.name} (indirect)", gun.attack, gun.weapon)
                gun.lobbed = True
                found.append(gun)
            elif shot_refusal(game, piece, hex_) is None:
                found.append(gun)
        for switch in game.hooks.batteries if game.duties else []:
            batteries = switch.batteries(game, side, game.turn)
            if batteries and switch.bars_battery(game, hex_) is None:
                found += batteries
        return found

    def gun_refusal(self, game: Battle, attack: Attack, gun: Gun) -> Refusal | None:
        refusal = aiming.useless(game, attack, gun)
        if refusal is None and targets.separately(game, attack):
            return None if self._covers(game, attack.by([*attack.guns, gun]), True) else TOO_THIN
        return refusal

    def unfinished(self, game: Battle, attack: Attack) -> Refusal | None:
        return (
            TOO_THIN if targets.separately(game, attack) and not self._covers(game, attack, False) else None
        )

    def _shortfall(self, game: Battle, attack: Attack) -> int:
        target = game.pieces[attack.targets[0]]
        strength = total(game, attack, hard(game, target, attack.hex))
        return max(0, defence_term(game, attack, target).value - strength)

    def _covers(self, game: Battle, attack: Attack, may_grow: bool) -> bool:
        """PL 22.14: whether the other firers can be dealt out so that every attack reaches 1-1."""
        if not may_grow and self._shortfall(game, attack):
            return False
        attacks = [attack, *[attack.on([p.index]).by([]) for p in targets.still_to_attack(game, attack)]]
        armoured = [hard(game, game.pieces[each.targets[0]], attack.hex) for each in attacks]
        used = [gun.piece for gun in attack.guns]
        spare = [piece for piece in self.firers(game, attack.side) if piece.index not in used]
        needs = {tuple([self._shortfall(game, each) for each in attacks])}
        for gun in self.guns(game, attack.side, spare, attack.hex):
            gives = [gun_strength(game, DIRECT, gun, attack.hex, each) for each in armoured]
            needs = {
                tuple([max(0, left - gives[n]) if n == chosen else left for n, left in enumerate(need)])
                for need in needs
                for chosen in range(len(gives))
            }
        return any(not any(need) for need in needs)

    def launch(self, game: Battle, attack: Attack) -> None:
        hex_ = attack.hex
        if game.blitz:
            single = len(attack.targets) == 1 and not game.pieces[attack.targets[0]].aboard
            series = single and not self._shortfall(game, attack)
            game.owed = hex_ if targets.separately(game, attack) else NO_HEX
            game.piecemeal = [h for h in game.piecemeal if h != hex_] + ([hex_] if series else [])
        aiming.commit(game, attack)
        strikes = [Strike(attack)]
        garrison = game.garrison(hex_)
        if garrison and garrison[0].side == attack.side:  # PL 15.3f
            from_afar = [g for g in attack.guns if g.piece == NOBODY or game.pieces[g.piece].hex != hex_]
            stray = attack.on([game.forts[hex_]]).by(from_afar)
            if total(game, stray, True):
                strikes.append(Strike(stray))
        game.run(strikes)


DIRECT_FIRE: Final = DirectFire(DIRECT)


class FireStep(AttackStep):
    def actions(self, game: Battle) -> list[Action]:
        actions = super().actions(game)
        if not actions and game.owed != NO_HEX:
            game.owed = NO_HEX
            return super().actions(game)
        return actions

    def may_end(self, game: Battle, actions: list[Action]) -> bool:
        return game.owed == NO_HEX


FIRE_STEP: Final = FireStep(FIRE, "choose the firers and their target.", DIRECT_FIRE)
