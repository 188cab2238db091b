"""The measured balance of our scenarios. An entry holds only while its scenario plays as it did."""

import json
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from pydantic import Field

from hexside.engine.errors import BadInput
from hexside.files.documents import Table, Versioned, read_text, write_whole
from hexside.files.scenarios import Documents

_WORDS = ("title", "summary", "briefing", "date", "text", "name", "composition")


class Balance(Table):
    fingerprint: str
    games: int = Field(ge=1)
    wins: dict[str, int]
    draws: int


class BalanceFile(Versioned):
    kind: Literal["balance"] = "balance"
    scenarios: dict[str, Balance] = {}


def fingerprint(documents: Documents) -> str:
    """A hash of a scenario with its map, units and charts, but without what is only there to be read."""
    return blake2b(json.dumps(_without_words(documents)).encode(), digest_size=8).hexdigest()


def _without_words(value: object) -> object:
    if isinstance(value, dict):
        return {k: _without_words(v) for k, v in value.items() if not (k in _WORDS and isinstance(v, str))}
    return [_without_words(item) for item in value] if isinstance(value, list) else value


def read_balances(path: Path) -> dict[str, Balance]:
    """By scenario. A file that is missing, damaged or of a later version has none."""
    try:
        return BalanceFile.model_validate_json(read_text(path, 5)).scenarios
    except (BadInput, ValueError):
        return {}


def write_balances(path: Path, balances: dict[str, Balance]) -> None:
    write_whole(path, BalanceFile(scenarios=dict(sorted(balances.items()))).model_dump_json(indent=2) + "\n")
