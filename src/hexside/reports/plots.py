"""Estimates with their intervals, a row each, as SVG to put in a page."""

import io
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from hexside.lab.estimates import Estimate

INK, FAINT, LINE, CARD, BAND = "#27231c", "#675f4e", "#cdc2a6", "#fffcf4", "#e4ead2"
RED, BLUE = "#8e2f22", "#1d4f86"
# In inches. So narrow a plot can still be read on a phone.
_WIDTH, _ROW, _FOOT, _MARGIN = 4.7, 0.43, 0.5, 0.2
_LETTERS = 61  # that a row has room for
_MOST_LINES, _LINE = 3, 0.16  # of a label, and the height of each further one
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # words stay text, in the page's own font
    "svg.hashsalt": "hexside",
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": FAINT,
    "xtick.color": FAINT,
    "xtick.labelsize": 9,
}
_DRAWING = threading.Lock()  # Matplotlib's settings are the whole process's


@dataclass(frozen=True)
class Row:
    """`figures` is the estimate in words. Without an estimate, only the words are shown."""

    label: str
    estimate: Estimate | None
    figures: str
    colour: str = BLUE
    hollow: bool = False


@dataclass(frozen=True)
class Axis:
    """`mark` is where a line is ruled, and `band` what is shaded. An `even` axis has zero in its middle."""

    label: str
    ticks: Callable[[float], str]
    mark: float | None = None
    band: tuple[float, float] | None = None
    limits: tuple[float, float] | None = None
    even: bool = False


def interval_plot(title: str, rows: Sequence[Row], axis: Axis) -> Markup:
    labels = [_wrapped(row.label, _LETTERS - len(row.figures)) for row in rows]
    # Where each row's last line starts, in rows from the top.
    tops = [top - 1 for top in accumulate(1 + label.count("\n") * _LINE / _ROW for label in labels)]
    height, text = _FOOT + _ROW * (tops[-1] + 1), io.StringIO()
    with _DRAWING, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((_WIDTH, height))
        side = _MARGIN / _WIDTH
        axes = figure.add_axes((side, _FOOT / height, 1 - 2 * side, 1 - _FOOT / height))
        _rule(axes, rows, tops, axis)
        for top, label, row in zip(tops, labels, rows, strict=True):
            _draw(axes, top, label, row)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=blank)
    told = "; ".join(f"{row.label} {row.figures}" for row in rows)
    opening = Markup('<svg class="plot" viewBox="0 0 {:g} {:g}" role="img" aria-label="{}. {}">')
    return opening.format(72 * _WIDTH, 72 * height, title, told) + Markup(_inside(text.getvalue()))


def _rule(axes: Axes, rows: Sequence[Row], tops: list[float], axis: Axis) -> None:
    estimates = [row.estimate for row in rows if row.estimate]
    reach = 1.06 * max(
        (abs(x) for e in estimates for x in (e.value, *e.interval) if math.isfinite(x)), default=0
    )
    reach = reach or 1
    axes.set_xlim(axis.limits or (-reach if axis.even else 0, reach))
    depth = tops[-1] + 1
    axes.set_ylim(depth, 0)
    axes.set_yticks([])
    axes.spines[["left", "right", "top"]].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=axis.even))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: axis.ticks(round(value, 9) + 0.0)))
    axes.set_xlabel(_shortened(axis.label, _LETTERS + 8), fontsize=9)
    for top in tops:
        lane = (1 - (top + 0.92) / depth, 1 - (top + 0.48) / depth)
        axes.axhline(top + 0.7, color=LINE, linewidth=0.6, clip_on=False, zorder=1)
        if axis.band:
            axes.axvspan(*axis.band, *lane, color=BAND, linewidth=0, clip_on=False, zorder=0)
        if axis.mark is not None:
            axes.axvline(axis.mark, *lane, color=INK, linewidth=0.8, clip_on=False, zorder=1)


def _draw(axes: Axes, top: float, label: str, row: Row) -> None:
    across = axes.get_yaxis_transform()
    axes.text(0, top + 0.38, label, transform=across)
    axes.text(1, top + 0.38, row.figures, transform=across, ha="right", color=FAINT, fontsize=9)
    if row.estimate is None:
        return
    (left, right), y = axes.get_xlim(), top + 0.7
    ends = [max(left, row.estimate.low), min(right, row.estimate.high)]
    if math.isfinite(row.estimate.low):
        axes.plot(ends, [y, y], color=row.colour, linewidth=2.4, solid_capstyle="round", clip_on=False)
    face = CARD if row.hollow else row.colour
    axes.plot(row.estimate.value, y, "o", color=row.colour, mfc=face, ms=7, mew=1.5, clip_on=False)


def _wrapped(words: str, letters: int) -> str:
    lines = textwrap.wrap(words, max(16, letters))
    last = " ".join(lines[_MOST_LINES - 1 :])
    return "\n".join([*lines[: _MOST_LINES - 1], _shortened(last, letters)]).strip()


def _shortened(words: str, letters: int) -> str:
    """From the middle, since labels differ most at their ends."""
    words, half = " ".join(words.split()), max(8, letters // 2)
    return words if len(words) <= 2 * half else f"{words[: half - 1]}…{words[-half:]}"


def _inside(svg: str) -> str:
    """What follows the opening tag, less what would clash in a page: a style for everything, and ids."""
    svg = svg[svg.index(">", svg.index("<svg")) + 1 :]
    svg = re.sub(r"<style.*?</style>", "", svg, flags=re.S)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    return re.sub(r"\s*\n\s*", " ", svg).replace("> <", "><")
