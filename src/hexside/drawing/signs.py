"""The board on which a marker's figure is written."""

from hexside.drawing.colours import INK
from hexside.drawing.svg import element, text


def sign(words: str, board: str, ink: str) -> str:
    if not words:
        return ""
    size = 12.5 if len(words) < 4 else 9.5
    length = min(52, size * 0.66 * len(words))
    half = max(9, length / 2 + 3)
    return element(
        "rect", x=-half, y=-6.8, width=2 * half, height=13.6, rx=2, fill=board, stroke=INK, stroke_width=0.9
    ) + text(words, 0, size * 0.34, font_size=size, fill=ink, textLength=length if len(words) > 3 else None)
