"""Actions are spelt word by word, so that a small, fixed set of indices reaches every one."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, digits

from hexside.engine.decisions import Action

END, SPACE, CODE = "<end>", "<space>", "<code>"
LETTERS = f"{ascii_lowercase}{digits}-"

Spelt = tuple[int, ...]


class Vocabulary:
    """The `names` keep their places, at the front. Any word that it lacks is spelt letter by letter."""

    def __init__(self, names: Sequence[str], others: Sequence[str]) -> None:
        plain = [*names, *dict.fromkeys(word for word in others if word not in names)]
        marks = [END, SPACE, CODE, *(f"<{letter}>" for letter in LETTERS)]
        self.words = (*plain, *marks)
        self._plain = {word: index for index, word in enumerate(plain)}
        self._marks = {mark: index for index, mark in enumerate(marks, len(plain))}
        self.spell = lru_cache(maxsize=2**16)(self._spell)

    def _spell(self, notation: str) -> Spelt:
        """No two notations are spelt alike, and none is spelt as the beginning of another."""
        spelt: list[int] = []
        for word in notation.split(" "):
            spelt += [self._plain[word]] if word in self._plain else self._letters(word)
        return (*spelt, self._marks[END])

    def _letters(self, word: str) -> list[int]:
        marks: list[str] = []
        for letter in word:
            marks += (
                [f"<{letter}>"] if letter in LETTERS else [CODE, *(f"<{d}>" for d in f"{ord(letter):06x}")]
            )
        return [self._marks[mark] for mark in (*marks, SPACE)]


class Spelling:
    """An answer under way: the `spelt` words, and the actions that each next word leads to.

    Words that all its actions share are filled in. A lone action is still chosen, by its first word,
    since passing over the question would tell the enemy that there was no choice.
    """

    def __init__(self, actions: dict[Spelt, Action]) -> None:
        self.actions = actions
        first, last = min(actions), max(actions)
        shared = next((n for n, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), 0)
        self.spelt = first[:shared]
        self.choices: dict[int, dict[Spelt, Action]] = {}
        self._onward: dict[int, Spelling | Action] = {}
        for spelt, action in actions.items():
            self.choices.setdefault(spelt[shared], {})[spelt] = action

    def after(self, word: int) -> "Spelling | Action":
        """The action, as soon as only one is left."""
        if word not in self._onward:
            left = self.choices[word]
            self._onward[word] = Spelling(left) if len(left) > 1 else next(iter(left.values()))
        return self._onward[word]

    def steps_to(self, spelt: Spelt) -> list[int]:
        word = spelt[len(self.spelt)]
        rest = self.after(word)
        return [word, *rest.steps_to(spelt)] if isinstance(rest, Spelling) else [word]

    def nearest(self, wanted: Spelt) -> Spelt:
        """That action or, if the words so far rule it out, the one with most of its words."""
        if wanted in self.actions:
            return wanted
        words = set(wanted)
        return max(self.actions, key=lambda spelt: len(words.intersection(spelt)))
