"""PL 11.5 to 11.7: indirect fire arrives."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY, Action
from hexside.engine.dice import Throw
from hexside.engine.events import listed
from hexside.engine.procedures import Deed, Procedure
from hexside.systems.panzer_leader.rules import aiming, spotting, targets
from hexside.systems.panzer_leader.rules.attacks import INDIRECT, Attack
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.combat import Strike
from hexside.systems.panzer_leader.rules.phases import Step
from hexside.systems.panzer_leader.rules.pieces import Plot
from hexside.systems.panzer_leader.rules.plotting import still_observed
from hexside.systems.panzer_leader.rules.steps import BARRAGE

ON_TARGET: Final = 2  # the highest roll that is
ADRIFT: Final = 5
BEARINGS: Final = ("north", "north-east", "south-east", "south", "south-west", "north-west")


def due(game: Battle) -> list[Plot]:
    """The orders that are to be carried out in this segment."""
    return [
        plot
        for plot in game.plots
        if plot.side == game.acting
        and plot.due <= game.turn
        and (game.duties if plot.gun.piece == NOBODY else game.band.has(plot.gun.piece))
    ]


def aimed_at(game: Battle, plot: Plot) -> str:
    return game.place_name(plot.hex) if plot.bridge == NOBODY else game.pieces[plot.bridge].id


def spend(game: Battle, plots: list[Plot], fired: bool) -> None:
    game.plots = [plot for plot in game.plots if plot not in plots]
    for plot in plots:
        if plot.gun.piece != NOBODY:
            piece = game.pieces[plot.gun.piece]
            piece.fired = piece.fired or fired
            piece.withheld = not fired
        if not fired:
            where = game.place_name(plot.hex)
            text = f"{game.side_name(plot.side)} {plot.gun.name} withholds its fire at {where}."
            game.tell("plot-cancelled", plot.side, text, "PL 11.4", {"gun": plot.gun.word}, secret=True)


def shell_attacks(game: Battle, plots: list[Plot], hex_: int) -> list[Attack]:
    """PL 11.6 and 16.7: one for each counter in the hex where the fire falls."""
    first, guns = plots[0], [plot.gun for plot in plots]
    if first.bridge != NOBODY and hex_ == first.hex:
        return [Attack(INDIRECT, first.side, hex_, [first.bridge], guns)] if hex_ in game.pontoons else []
    if hex_ in game.afloat:
        return [] if targets.submerged(game, hex_) else [Attack(INDIRECT, first.side, hex_, [], guns)]
    hit = [piece.index for side in (0, 1) for piece in game.outside(hex_, side)]
    hit += [game.forts[hex_]] if hex_ in game.forts else []
    return [Attack(INDIRECT, first.side, hex_, [index], guns, len(hit)) for index in hit]


@mypyc_attr(allow_interpreted_subclasses=True)
class Barrage(Deed[Battle]):
    """All that is fired at one hex."""

    uncertain: ClassVar[bool] = True

    def __init__(self, plots: list[Plot]) -> None:
        super().__init__()
        self.plots = plots

    def scatters(self, game: Battle) -> bool:
        return not any(still_observed(game, plot) for plot in self.plots)

    def attacks(self, game: Battle, hex_: int) -> list[Attack]:
        """Those that it makes if it falls there."""
        return shell_attacks(game, self.plots, hex_)

    def fall(self, game: Battle, hex_: int) -> None:
        game.shelled = [*game.shelled, hex_]
        attacks = self.attacks(game, hex_)
        if not attacks:
            where, guns = game.place_name(hex_), [plot.gun for plot in self.plots]
            fire = f"{game.side_name(self.plots[0].side)} fire from {listed([gun.name for gun in guns])}"
            data = {"hex": where, "cites": sorted({gun.rule for gun in guns if gun.rule})}
            game.tell(
                "barrage", self.plots[0].side, f"{fire} falls on {where}, and hits nothing.", "PL 11.6", data
            )
        game.run([Strike(attack) for attack in attacks])

    def perform(self, game: Battle) -> None:
        game.run([Exposure([plot.gun.piece for plot in self.plots if plot.gun.piece != NOBODY])])
        hex_ = self._scatter(game) if self.scatters(game) else self.plots[0].hex
        if hex_ != NO_HEX:
            self.fall(game, hex_)

    def _scatter(self, game: Battle) -> int:
        aimed, side = self.plots[0].hex, self.plots[0].side
        where = game.place_name(aimed)
        fire = f"{game.side_name(side)} fire at {where}"
        rolls = [game.roll(Throw("scatter", 1), where, f"{fire} has lost its observers")]
        hex_, news = aimed, "it is on target"
        if rolls[0].total > ADRIFT:
            hex_, news = NO_HEX, "it has no effect"
        elif rolls[0].total > ON_TARGET:
            rolls.append(game.roll(Throw("scatter", 1), where, f"{fire} scatters, and needs a direction"))
            hex_ = game.grid.ring[aimed][rolls[1].total - 1]
            falls = "off the map" if hex_ == NO_HEX else f"onto {game.place_name(hex_)}"
            news = f"it scatters {BEARINGS[rolls[1].total - 1]}, {falls}"
        text = f"{fire} has lost its observers: {news}."
        data = {"hex": where, "falls": "" if hex_ == NO_HEX else game.place_name(hex_)}
        game.tell("scatter", side, text, "PL 11.5", data, rolls)
        return hex_


class Exposure(Deed[Battle]):
    def __init__(self, firers: list[int]) -> None:
        super().__init__()
        self.firers = firers

    def perform(self, game: Battle) -> None:
        spotting.expose(game, game.each(self.firers))


class BarrageStep(Step):
    def applies(self, game: Battle) -> bool:
        return not game.blitz

    def actions(self, game: Battle) -> list[Action]:
        plots = due(game)
        unable = [
            plot
            for plot in plots
            if plot.gun.piece != NOBODY and aiming.unready(game, game.pieces[plot.gun.piece]) is not None
        ]
        if unable:
            spend(game, unable, False)
            plots = due(game)
        aims = {aimed_at(game, plot): plot for plot in plots}
        actions = [Action("barrage", f"barrage {name}", p.bridge, p.hex) for name, p in sorted(aims.items())]
        words = {plot.gun.word: plot.gun.piece for plot in plots}
        return actions + [Action("withhold", f"withhold {word}", piece) for word, piece in words.items()]

    def take(self, game: Battle, action: Action) -> None:
        if action.verb == "withhold":
            spend(game, [plot for plot in due(game) if plot.gun.word == action.last_word][:1], False)
            return
        plots = [plot for plot in due(game) if aimed_at(game, plot) == action.last_word]
        spend(game, plots, True)
        game.run([Barrage(plots)])

    def closing(self, game: Battle) -> list[Procedure[Battle]]:
        spend(game, due(game), False)
        return []


BARRAGE_STEP: Final = BarrageStep(BARRAGE, "last turn's orders are due. Fire them, or withhold them.")
