"""Which build of Hexside is running."""

from importlib import metadata, util

HOW_TO_COMPILE = (
    "This is the plain Python build. The compiled one plays the same games several times as fast.\n"
    "With a C compiler, `pip install .` gives it. So does `python scripts/play --compiled` in a clone,\n"
    "whose `hexside` command is then in .tools/compiled. See docs/performance.md."
)


def is_compiled() -> bool:
    engine = util.find_spec("hexside.engine.game")
    return engine is not None and not str(engine.origin).endswith(".py")


def describe() -> str:
    return f"hexside {metadata.version('hexside')} ({'compiled' if is_compiled() else 'plain Python'})"
