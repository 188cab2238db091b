"""The flag that marks an objective."""

from hexside.drawing.colours import INK, WHITE
from hexside.drawing.svg import disc, group, line, shape


def flag_svg(colour: str | None) -> str:
    """The pole's foot is at 0,0. A holder's flag is swallow-tailed; nobody's is a white pennant."""
    cloth = "M0-21q4-2 8 0t9 0l-4 5.5 4 5.5q-5 2-9 0t-8 0z" if colour else "M0-22l16 6-16 6z"
    return group(
        line("M0 0v-22" + cloth, WHITE, 3.4, stroke_opacity=0.8),
        shape(cloth, colour or WHITE, stroke=INK, stroke_width=1),
        line("M0 0v-22", INK, 1.6),
        shape(disc(0, 0, 2), INK),
        stroke_linejoin="round",
        stroke_linecap="round",
    )
