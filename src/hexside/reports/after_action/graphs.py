"""How the game swung, and where a side's dice lay among all that they might have done."""

import math

import numpy as np
from markupsafe import Markup

from hexside.drawing.svg import box, disc, document, group, line, number, shape, text
from hexside.reports.after_action.chronicle import Chronicle
from hexside.reports.after_action.luck import STEP, Luck

_INK, _FAINT, _CARD, _RED = "#27231c", "#675f4e", "#fffcf4", "#8e2f22"
_WIDTH = 400  # so narrow a graph can still be read on a phone
_MOST_TICKS = 12


def _ticks(low: float, high: float) -> range:
    gap = next((gap for gap in (1, 2, 5, 10, 20, 50) if (high - low) / gap <= _MOST_TICKS), 100)
    return range(gap * math.ceil(low / gap), math.floor(high) + 1, gap)


def _labelled(*labels: str) -> str:
    return group(*labels, font_size=11.5, fill=_FAINT, text_anchor="middle")


def fortunes_graph(chronicle: Chronicle, marked: list[int]) -> Markup:
    """The first side's prospects after each turn. The `marked` turns stand out."""
    scenario, left, top, height = chronicle.game.scenario, 38, 8, 190
    width, middle = _WIDTH - left - 10, top + height / 2
    points = {
        turn.turn: (left + width * turn.turn / scenario.turns, top + height * (1 - turn.chance))
        for turn in chronicle.turns
        if turn.chance is not None
    }
    course = "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points.values())
    first, second = scenario.sides
    parts = [
        shape(box(left, top, width, height / 2), first.colour, fill_opacity=0.35),
        shape(box(left, middle, width, height / 2), second.colour, fill_opacity=0.35),
        line(f"M{left} {middle}h{width}", _FAINT, 0.8),
        group(
            text(f"{first.name[:40]} side ahead", left + 6, top + 15),
            text(f"{second.name[:40]} side ahead", left + 6, top + height - 7),
            font_size=12,
            fill=_FAINT,
        ),
        line(course, _INK, 2),
        *(
            shape(disc(x, y, 4.5 if n in marked else 2.2), _RED if n in marked else _INK, stroke=_CARD)
            for n, (x, y) in points.items()
        ),
        _labelled(
            *(text(share, 18, top + 4 + height * n / 2) for n, share in enumerate(("100%", "even", "100%"))),
            *(
                text(str(n), left + width * n / scenario.turns, top + height + 15)
                for n in _ticks(0, scenario.turns)
            ),
            text("After turn", left + width / 2, top + height + 31),
        ),
    ]
    return Markup(document(_WIDTH, top + height + 36, "Each side's prospects, turn by turn", *parts))


def luck_graph(luck: Luck, colour: str) -> Markup:
    """A bar for each total of harm, as high as it is likely, and a pointer at this game's."""
    chances, left, top, height = luck.chances, 14, 24, 70
    totals = np.arange(len(chances)) / STEP + luck.shift
    shown = chances > chances.max() / 200
    low, high = min(totals[shown][0], luck.done) - 0.5, max(totals[shown][-1], luck.done) + 0.5
    scale, floor = (_WIDTH - 2 * left) / (high - low), top + height

    def across(total: float) -> float:
        return float(left + (total - low) * scale)

    bars = "".join(
        box(across(total) - 0.42 * scale / STEP, floor, 0.84 * scale / STEP, -height * chance / chances.max())
        for total, chance in zip(totals[shown], chances[shown], strict=True)
    )
    at = across(luck.done)
    parts = [
        shape(bars, colour, stroke=_FAINT, stroke_width=0.3),
        line(f"M{left} {floor}H{_WIDTH - left}", _FAINT, 1),
        line(f"M{number(at)} {top - 6}V{floor}", _RED, 2.2),
        text(
            "this game",
            min(max(at, 34), _WIDTH - 34),
            13,
            fill=_RED,
            font_size=12,
            font_weight="bold",
            text_anchor="middle",
        ),
        _labelled(
            *(text(str(n), across(n), floor + 14) for n in _ticks(max(0, low), high)),
            text("Harm that the same attacks might have done", _WIDTH / 2, floor + 30),
        ),
    ]
    return Markup(document(_WIDTH, floor + 35, "The chance of each total of harm, and this game's", *parts))
