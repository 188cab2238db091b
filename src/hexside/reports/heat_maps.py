"""Where each side moves and where it bleeds: one map for a batch, and three for a comparison."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from hexside.drawing.heat import MORE, Scale, heat_svg, scale_for, tile_svg
from hexside.drawing.positions import flags_svg
from hexside.lab import estimates, measures, wording
from hexside.lab.effects import Effect
from hexside.lab.simulation import Simulation
from hexside.reports.sheets import Sheets

_NAMED = 3  # hexes in a caption


@dataclass(frozen=True)
class HeatMap:
    title: str
    picture: Markup
    caption: str


@dataclass(frozen=True)
class Heat:
    """All the maps of one subject, on one scale. `rows` are by side."""

    title: str
    meaning: str
    rows: dict[str, list[HeatMap]]
    scale: Scale
    subtracted: bool

    def legend(self, less: bool = False) -> list[tuple[Markup, str]]:
        return [(Markup(tile_svg(n, less=less)), f"{step:g}+") for n, step in enumerate(self.scale.steps)]

    @property
    def doubtful(self) -> Markup:
        return Markup("".join(tile_svg(len(MORE) // 2, less=less, doubtful=True) for less in (False, True)))


def heat_maps(subject: Simulation | Effect, sheets: Sheets) -> list[Heat]:
    return [
        _heat(subject, sheets, False, "Movement", "Pieces that enter a hex, in an average game"),
        _heat(subject, sheets, True, "Losses", "Losses in a hex, in an average game"),
    ]


def _heat(subject: Simulation | Effect, sheets: Sheets, losses: bool, title: str, meaning: str) -> Heat:
    batches = _shown(subject)
    ordered = list(batches.values())
    first, last = ordered[0], ordered[-1]
    heats = {(side, when): each.heat(side, losses) for when, each in batches.items() for side in first.sides}
    scale = scale_for(figure for heat in heats.values() for figure in heat.values())
    subtracted = first is not last and first.scenario.map.grid.names == last.scenario.map.grid.names

    def draw(batch: Simulation, words: str, figures: dict[str, float], doubtful: set[str]) -> Markup:
        map_, objectives = batch.scenario.map, batch.scenario.objectives
        flagged = [map_.grid.names[hex_] for each in objectives if each.flagged for hex_ in each.hexes]
        flags = flags_svg(map_.grid, dict.fromkeys(flagged), sheets.stamps, scale=1.7)
        return sheets.picture(map_, words, heat_svg(map_.grid, figures, scale, doubtful), flags, veiled=True)

    rows: dict[str, list[HeatMap]] = {}
    for side, name in first.names.items():
        rows[side], what = [], f"{name} {title.lower()}"
        for when, batch in batches.items():
            heat, words = heats[side, when], f"{what} {when}".strip()
            caption = f"Most in {_greatest(heat, '{:.2f}'.format)}" if heat else "None"
            rows[side].append(HeatMap(words, draw(batch, words, heat, set()), caption))
        if subtracted and isinstance(subject, Effect):
            changes, words = _changes(subject, side, losses), f"{what}: the difference"
            figures = {hex_: change.value for hex_, change in changes.items()}
            clear = {hex_: change.value for hex_, change in changes.items() if change.sign}
            caption = (
                f"Most in {_greatest(clear, partial(wording.signed, places=2))}"
                if clear
                else "No hex differs clearly"
            )
            rows[side].append(HeatMap(words, draw(last, words, figures, set(figures) - set(clear)), caption))
    return Heat(title, meaning, rows, scale, subtracted)


def _shown(subject: Simulation | Effect) -> dict[str, Simulation]:
    """Of a comparison only whole pairs count, as in its other figures."""
    if isinstance(subject, Simulation):
        return {"": subject}
    return {
        "before": replace(subject.before, played=[before for before, _ in subject.pairs]),
        "after": replace(subject.after, played=[after for _, after in subject.pairs]),
    }


def _changes(effect: Effect, side: str, losses: bool) -> dict[str, estimates.Estimate]:
    differences = defaultdict[str, list[int]](list)
    for pair in effect.pairs:
        before, after = (measures.unpack_hexes((p.fallen if losses else p.trodden)[side]) for p in pair)
        after.subtract(before)
        for hex_, difference in after.items():
            differences[hex_].append(difference)
    count = len(effect.pairs)
    return {hex_: estimates.mean(some + [0] * (count - len(some))) for hex_, some in differences.items()}


def _greatest(figures: dict[str, float], told: Callable[[float], str]) -> str:
    most = sorted(figures, key=lambda hex_: (-abs(figures[hex_]), hex_))[:_NAMED]
    return ", ".join(f"{hex_} ({told(figures[hex_])})" for hex_ in most)
