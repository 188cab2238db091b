"""The journal shares what it can between clones, and uses snapshots again. Neither may ever show."""

from random import Random

import pytest
from support import BRAWL, MELEE, SIEGE, random_actions, short_name

import hexside
from hexside.engine.journal import Column, Journal


def test_copies_of_a_column_grow_as_separate_lists_would():
    random, pairs = Random(1), [(Column([0]), [0])]
    for step in range(1, 3000):
        column, model = random.choice(pairs[-3:] if step % 5 else pairs)
        if (chance := random.random()) < 0.3:
            pairs.append((column.copy(), model.copy()))
        elif chance < 0.99:
            column.append(step)
            model.append(step)
        else:
            assert column.whole() == model
    assert all((column.whole(), column.length) == (model, len(model)) for column, model in pairs)


class Eager(Journal):
    """Writes each position out at once."""

    def __init__(self):
        super().__init__()
        self.positions = {}

    def rest(self, game, between_turns):
        self.positions[self.action_column.length, self.event_column.length] = game.position()


@pytest.mark.parametrize("scenario", [BRAWL, SIEGE, MELEE], ids=short_name)
def test_a_checkpoint_that_is_read_long_afterwards_has_the_position_of_its_moment(scenario):
    game, witness = hexside.new_game(scenario, seed=3), hexside.new_game(scenario, seed=3)
    eager = Eager()
    eager.event_column = witness.journal.event_column
    witness.core.journal = eager
    clones, held = [], []
    for number, action in enumerate(random_actions(game, 3)):
        if number % 31 == 0:
            clones.append(game.clone())
        if number % 43 == 0:
            held.append(game.journal.latest)
        game.apply(action)
        witness.apply(action)
    kept = [
        *held,
        *(clone.journal.latest for clone in clones),
        *game.journal.checkpoints,
        game.journal.latest,
    ]
    kept = [checkpoint for checkpoint in kept if checkpoint.actions]
    assert len(kept) > 12
    for checkpoint in kept:
        position = eager.positions[checkpoint.actions, checkpoint.events]
        assert checkpoint.position() | {"phase": ""} == position | {"phase": ""}
