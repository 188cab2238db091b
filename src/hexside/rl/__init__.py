"""Hexside as a PettingZoo environment. What this package exports is promised; see docs/research.md."""

try:
    from hexside.rl.environment import Environment, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "hexside.rl needs the extra 'rl'. Install it with: python -m pip install pettingzoo gymnasium",
        name=error.name,
    ) from None

__all__ = ["Environment", "env"]
