import textwrap
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from hexside.server.app import create_app
from hexside.server.club import Club
from hexside.server.store import Store

DUEL = Path(__file__).parents[1] / "server" / "lab_duel.toml"
# In the duel three machine guns face three platoons in the next hex.
KEEN = """
class Keen(GrenadierSwitch):
    id = "keen"
    title = "Keen <eyes>"
    summary = "All fire is heavier."
    parameters = (Parameter("shift", "Columns gained", 1),)

    def modifiers(self, game, attack):
        return [Modifier("keen", self.number("shift"), self.id)]
"""
DULL = """
kind = "house-rule"
version = 1
system = "panzer-grenadier"
id = "dull"
title = "Dull <eyes>"

[[clauses]]
when = "shot"
then = "modifier"
amount = -1
"""


@pytest.fixture(autouse=True)
def _no_plugins(forget_plugins):
    pass


@pytest.fixture
def duel():
    return DUEL


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin's file: the rule `keen`, with each odd word replaced by the next."""

    def write(*changes, text=KEEN, name="mine.py"):
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / name
        path.write_text("from hexside.plugins import *\n" + textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def written(tmp_path):
    """Writes the file of the rule `dull`, by default in the cupboard."""

    def write(amount=-1, name="rules/dull.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(DULL.replace("-1", str(amount)), encoding="utf-8")
        return path

    return write


@pytest.fixture
def carrier(tmp_path):
    """The duel, carrying `dull`, on the user's shelf."""
    path = tmp_path / "scenarios" / "carrier.toml"
    path.parent.mkdir()
    rule = DULL.replace("[[clauses]]", "[[house_rules.clauses]]")
    path.write_text(f"{DUEL.read_text(encoding='utf-8')}\n[[house_rules]]{rule}", encoding="utf-8")
    return path


@pytest.fixture
def serve(tmp_path):
    """Each call is the server started anew on the same folder."""
    with ExitStack() as stack:

        def start():
            club = Club(stack.enter_context(closing(Store(tmp_path))), {"duel": str(DUEL)})
            return TestClient(create_app(club), base_url="http://127.0.0.1:8144")

        yield start


@pytest.fixture
def to_the_shot():
    """Plays the duel until the Germans may fire, and gives the order."""

    def play(game):
        while (game.pending.side, game.pending.kind) != ("german", "segment"):
            game.apply(game.pending.passive or game.pending.actions[0])
        return "fire hmg-1 at 0302"

    return play
