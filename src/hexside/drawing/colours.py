"""The inks and papers that more than one drawing uses, and how to mix them."""

from typing import Final

PAPER: Final = "#e9e5cb"
INK: Final = "#1f1d19"
WHITE: Final = "#fffdf4"
RED: Final = "#b3160f"
YELLOW: Final = "#ffdf4d"
WATER: Final = "#9cc3d3"
WATER_INK: Final = "#3d7391"
EARTH: Final = "#7d5530"


def _channels(colour: str) -> list[int]:
    return [int(colour[i : i + 2], 16) for i in (1, 3, 5)]


def mix(first: str, second: str, share: float) -> str:
    """`first` with a `share` of `second` in it."""
    pairs = zip(_channels(first), _channels(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def luminance(colour: str) -> float:
    red, green, blue = (float((channel / 255) ** 2.2) for channel in _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: str) -> str:
    """Black or white, whichever contrasts more."""
    return INK if luminance(colour) > 0.2 else WHITE
