"""What the enemy could do in his next segment to a unit in each hex."""

from typing import Final

from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules import aiming, direct_fire, plotting, spotting, stacking, strength
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.mines import spared
from hexside.systems.panzer_leader.rules.pieces import WAITING, Piece
from hexside.systems.panzer_leader.rules.sight import SLOPE
from hexside.systems.panzer_leader.rules.units import EIGHTHS, RIDERS
from hexside.systems.panzer_leader.tactics.atlas import Atlas
from hexside.systems.panzer_leader.tactics.harm import Harm, is_artillery, is_post

_LONG_RANGE: Final = 4
_SAMPLES: Final = 4
_PAIR: Final = 2  # tanks


def can_be_overrun(game: Battle, hex_: int) -> bool:
    """A guess for hexes that nobody is in yet."""
    ground = game.ground
    return ground.terrain[hex_].open and ground.levels[hex_] != SLOPE and hex_ not in game.wrecks


def segments_left(game: Battle, side: int) -> int:
    """The turns in which the side's enemy has yet to act."""
    acted = game.segments > 0 and len(game.band.members) >= len(game.situation.of_side[side])
    return game.scenario.turns - max(1, game.turn) + (0 if acted else 1)


def _samples(game: Battle, piece: Piece) -> list[int]:
    """A few hexes from all over its zone."""
    hexes = game.group(piece).hexes
    return hexes[:: max(1, len(hexes) // _SAMPLES)]


class Danger:
    """Strengths are in eighths, and where there are two lists the second is against armour."""

    def __init__(self, game: Battle, side: int, atlas: Atlas, harm: Harm) -> None:
        self.atlas = atlas
        self.harm = harm
        size = game.grid.size
        self.fire = ([0] * size, [0] * size)
        self.overrun = ([0.0] * size, [0.0] * size)
        self.assault = [0.0] * size
        self.watched: set[int] = set()  # next to a spotter
        self.shelled: dict[int, float] = {}  # by hex, the chance that it has been plotted on
        self.overlooked: set[int] = set()  # where a unit that fired would be seen
        self.shells = 0
        self._chargers = [0] * size  # how many could overrun each hex
        self.over = not segments_left(game, side)  # the enemy acts no more
        for enemy in [] if self.over else sorted(game.army(1 - side), key=lambda piece: -piece.kind.attack):
            if spotting.can_spot(game, enemy):
                self.watched.update(atlas.within(enemy.hex, 1))
            if not enemy.fired and aiming.unfit(game, enemy) is None:
                self._add(game, enemy)
        if not game.turn:
            self._expect_deployment(game, side)
        if self.shells and game.turn:
            self._expect_shells(game, side)

    def _add(self, game: Battle, enemy: Piece) -> None:
        kind, (soft, hard) = enemy.kind, self.fire
        checked = bool(game.smoke) or (bool(game.hooks.bars_aim) and not kind.movement)
        shots = self.atlas.shots_from(enemy, enemy.hex)
        for n, hex_ in enumerate(shots.hexes):
            if not checked or direct_fire.shot_refusal(game, enemy, hex_) is None:
                soft[hex_] += shots.soft[n]
                hard[hex_] += shots.hard[n]
        if game.blitz and kind.indirect:
            posts = [
                post.hex
                for post in game.army(enemy.side)
                if is_post(post.kind) and spotting.can_spot(game, post)
            ]
            self._lob(game, enemy, enemy.hex, posts)
        points = kind.attack * EIGHTHS
        if kind.overruns:
            self._charge(enemy)
        if kind.assaults:
            for radius, share in ((1, self.harm.weights.assault_near), (2, self.harm.weights.assault_far)):
                for hex_ in self.atlas.within(enemy.hex, radius):
                    self.assault[hex_] += points * share
        if is_artillery(kind) and not game.blitz:
            self.shells += points

    def _charge(self, enemy: Piece) -> None:
        weights, kind, (soft, hard) = self.harm.weights, enemy.kind, self.overrun
        points, any_target = float(kind.attack * EIGHTHS), "OR" in kind.flags
        for hex_ in self.atlas.within(enemy.hex, int(kind.movement * weights.charge_reach)):
            brought = points if self._chargers[hex_] < _PAIR else points * weights.charge
            self._chargers[hex_] += 1
            soft[hex_] += brought
            if any_target:
                hard[hex_] += brought

    def _lob(self, game: Battle, enemy: Piece, source: int, posts: list[int]) -> None:
        """PL 22.17: it reaches what it cannot see itself, if a command post can."""
        direct, points = self.atlas.shots_from(enemy, source).hexes, enemy.kind.attack * EIGHTHS
        seen = {hex_ for post in posts for hex_ in self.atlas.view(post)}
        for hex_ in seen.intersection(self.atlas.within(source, enemy.kind.range)).difference(direct):
            self.fire[0][hex_] += points
            self.fire[1][hex_] += points // 2

    def _expect_deployment(self, game: Battle, side: int) -> None:
        """An enemy who sets up later will put his long-ranged weapons where they have a shot."""
        later = [
            p
            for p in game.each(game.situation.of_side[1 - side])
            if p.status == WAITING and not game.group(p).turn
        ]
        posts = [hex_ for piece in later if is_post(piece.kind) for hex_ in _samples(game, piece)]
        for enemy in later:
            if enemy.kind.reach >= _LONG_RANGE:
                sources, best = _samples(game, enemy), dict[int, tuple[int, int]]()
                for source in sources:
                    shots = self.atlas.shots_from(enemy, source)
                    for n, hex_ in enumerate(shots.hexes):
                        shot = (shots.soft[n], shots.hard[n])
                        best[hex_] = max(shot, best.get(hex_, shot))
                for hex_, (soft, hard) in best.items():
                    self.fire[0][hex_] += soft
                    self.fire[1][hex_] += hard
                if game.blitz and enemy.kind.indirect:
                    self._lob(game, enemy, sources[0], posts)

    def _expect_shells(self, game: Battle, side: int) -> None:
        watch = plotting.Watch(game, 1 - side)
        lookouts = watch.planes + watch.units
        held = sorted({piece.hex for piece in game.army(side) if piece.kind.attack and not piece.moved})
        seen = [hex_ for hex_ in held if watch.covers(hex_)]
        self.overlooked = {h for h in held if any(spotting.sees(game, each.hex, h) for each in lookouts)}
        weights = self.harm.weights
        self.shelled = dict.fromkeys(seen, weights.shelling / max(1, len(seen)) ** weights.shell_spread)

    def loss(
        self, game: Battle, stack: list[Piece], hex_: int, company: float = 1.0, shown: bool = False
    ) -> float:
        """The share of their worth that units may expect to lose there together.

        `company` is how many such stacks the enemy has to choose from.
        """
        if self.over or not stack:
            return 0.0
        harm, figures, first = self.harm, game.charts.figures, stack[0]
        die, sheltered = game.ground.terrain[hex_].die, stacking.can_shelter(game, first, hex_)
        if sheltered:
            armoured, defence = True, game.pieces[game.forts[hex_]].kind.defence * EIGHTHS
        else:
            armoured = 2 * sum(strength.hard(game, piece, hex_) for piece in stack) > len(stack)
            defence = EIGHTHS * sum(
                piece.kind.defence if piece.aboard else strength.printed_defence(game, piece, hex_)
                for piece in stack
            )
        shown = shown or any(piece.hex == hex_ and piece.witnesses for piece in stack)
        seen = shown or hex_ in self.watched or not spotting.concealed(game, hex_)
        fire = (self.fire[1] if armoured else self.fire[0])[hex_] if seen else 0
        shot = self._shot(fire, defence, die, company, 1)
        if seen and len(stack) > 1 and not sheltered and not game.ground.town[hex_]:  # PL 10.2, 22.14
            weakest = min(stack, key=lambda piece: piece.kind.defence)
            fire = (self.fire[1] if strength.hard(game, weakest, hex_) else self.fire[0])[hex_]
            shot = max(shot, self._shot(fire, weakest.kind.defence * EIGHTHS, die, company, len(stack)))
        close = harm.share(self.assault[hex_], defence, die + figures["assault"])
        tanks = (self.overrun[1] if any(piece.kind.armoured for piece in stack) else self.overrun[0])[hex_]
        if tanks and not sheltered and can_be_overrun(game, hex_):
            close = max(close, harm.weights.overrun * harm.share(tanks, defence, figures["overrun"], 1))
        elif tanks:
            close = max(close, harm.weights.hunted * harm.share(tanks, defence, die))
        close /= company
        loss = shot + close + min(shot, close) * harm.weights.one_two
        shelled = self.shelled.get(hex_, harm.weights.shelling if shown and hex_ in self.overlooked else 0.0)
        if shelled:
            thinned = harm.weights.shells_on_armour if armoured else harm.weights.shells_on_soft
            loss += shelled * harm.share(self.shells / thinned, defence, die)
        return min(1.0, loss)

    def _shot(self, fire: int, defence: int, die: int, company: float, targets: int) -> float:
        """For each of that many targets in one hex."""
        if not fire:
            return 0.0
        volleys = max(1.0, fire / defence / self.harm.weights.overkill)
        return self.harm.share(fire, defence, die) * min(1.0, volleys / (company + targets - 1))

    def mines(self, game: Battle, piece: Piece, hex_: int) -> float:
        """The same for one unit in a minefield, where it is likely to stick and be attacked again."""
        safe = self.over or spared(piece, hex_) or (piece.braved and piece.hex == hex_)
        return self.harm.weights.mines if hex_ in game.minefields and not safe else 0.0

    def riders_loss(self, game: Battle, carrier: Piece, hex_: int) -> float:
        """The same for those who ride on it, and can be shot off."""
        if carrier.cargo == NOBODY or carrier.kind.carries != RIDERS or game.ground.town[hex_]:
            return 0.0
        seen = hex_ in self.watched or not spotting.concealed(game, hex_)
        return self.harm.share(self.fire[0][hex_], EIGHTHS, game.ground.terrain[hex_].die) if seen else 0.0
