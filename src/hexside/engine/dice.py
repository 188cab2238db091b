"""Where rolls come from. The rules ask for dice by purpose and never see the source."""

from __future__ import annotations

from hashlib import blake2b
from secrets import randbelow

from hexside.engine.errors import BadInput, NeedsRoll


class Throw:
    """Dice that are wanted: what for, how many, and how the table shows them."""

    def __init__(self, purpose: str, count: int, sides: int = 6, shade: str = "light") -> None:
        self.purpose = purpose
        self.count = count
        self.sides = sides
        self.shade = shade


class Roll:
    """Dice that have fallen. `who` is the piece or side that they were rolled for."""

    def __init__(self, purpose: str, who: str, faces: list[int], shade: str = "light") -> None:
        self.purpose = purpose
        self.who = who
        self.faces = faces
        self.shade = shade
        self.total = sum(faces)


class Dice:
    """No dice at all, as in a side's own picture of the game."""

    def faces(self, throw: Throw, who: str) -> list[int]:
        raise NeedsRoll(throw.purpose, throw.count, throw.sides)

    def foretell(self, about: str, secret: bool) -> None:
        """Hear what the next roll is for, and whether only one side may know of it."""

    def note(self, roll: Roll) -> None:
        """Take account of a roll that was made earlier, in a game that is being loaded."""

    def copy(self) -> Dice:
        return self


class SeededDice(Dice):
    """Each purpose and piece has its own stream, so that two rule sets can share their luck."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.counts: dict[str, int] = {}

    def faces(self, throw: Throw, who: str) -> list[int]:
        stream = f"{throw.purpose}/{who}"
        count = self.counts.get(stream, 0)
        self.counts[stream] = count + 1
        digest = blake2b(f"{self.seed}/{stream}/{count}".encode(), digest_size=7).digest()
        number = int.from_bytes(digest, "big")
        faces: list[int] = []
        for _ in range(throw.count):
            faces.append(number % throw.sides + 1)
            number //= throw.sides
        return faces

    def note(self, roll: Roll) -> None:
        stream = f"{roll.purpose}/{roll.who}"
        self.counts[stream] = self.counts.get(stream, 0) + 1

    def copy(self) -> Dice:
        twin = SeededDice(self.seed)
        twin.counts = self.counts.copy()
        return twin


class EntropyDice(Dice):
    def faces(self, throw: Throw, who: str) -> list[int]:
        return [randbelow(throw.sides) + 1 for _ in range(throw.count)]


class GivenDice(Dice):
    """Rolls that someone typed in, queued by purpose. Each is a total or a list of faces."""

    def __init__(self) -> None:
        self.queues: dict[str, list[int | list[int]]] = {}

    def give(self, purpose: str, rolls: list[int | list[int]]) -> None:
        self.queues[purpose] = self.queues.get(purpose, []) + rolls

    def faces(self, throw: Throw, who: str) -> list[int]:
        queue = self.queues.get(throw.purpose)
        if not queue:
            raise NeedsRoll(throw.purpose, throw.count, throw.sides)
        given = queue[0]
        faces = faces_of(given, throw.count) if isinstance(given, int) else given
        if not fits(faces, throw):
            raise BadInput(
                f"{given} is not a roll of {throw.count}d{throw.sides}, as '{throw.purpose}' needs"
            )
        self.queues[throw.purpose] = queue[1:]
        return faces

    def copy(self) -> Dice:
        twin = GivenDice()
        twin.queues = self.queues.copy()
        return twin


class RecordedDice(Dice):
    """The rolls of a record, in their order."""

    def __init__(self, rolls: list[Roll]) -> None:
        self.rolls = rolls
        self.used = 0

    def faces(self, throw: Throw, who: str) -> list[int]:
        if self.used < len(self.rolls):
            roll = self.rolls[self.used]
            if roll.purpose == throw.purpose and fits(roll.faces, throw):
                self.used += 1
                return roll.faces
        raise NeedsRoll(throw.purpose, throw.count, throw.sides)

    def copy(self) -> Dice:
        twin = RecordedDice(self.rolls)
        twin.used = self.used
        return twin


class TypedDice(Dice):
    """Real dice, as the players typed them in. Lots and secret rolls come from `spare`, and join the list."""

    def __init__(self, typed: list[list[int]], spare: Dice) -> None:
        self.typed = typed
        self.spare = spare
        self.used = 0
        self.wanted: Throw | None = None
        self.about = ""
        self.secret = False

    def foretell(self, about: str, secret: bool) -> None:
        self.about, self.secret = about, secret

    def faces(self, throw: Throw, who: str) -> list[int]:
        if self.used == len(self.typed):
            lot = throw.sides != 6 or throw.purpose.endswith(("-draw", "-lot", "chit"))
            if not lot and not self.secret:
                self.wanted = throw
                raise NeedsRoll(throw.purpose, throw.count, throw.sides)
            self.typed.append(self.spare.faces(throw, who))
        faces = self.typed[self.used]
        if not fits(faces, throw):
            raise BadInput(f"'{throw.purpose}' needs a roll of {throw.count}d{throw.sides}")
        self.used += 1
        return faces


def dice_after(rolls: list[Roll], seed: int | None) -> Dice:
    """The dice of a game in which these have fallen."""
    dice = EntropyDice() if seed is None else SeededDice(seed)
    for roll in rolls:
        dice.note(roll)
    return dice


def faces_of(total: int, count: int) -> list[int]:
    """Faces as nearly equal as can be that add up to `total`."""
    return [(total + i) // count for i in range(count)]


def fits(faces: list[int], throw: Throw) -> bool:
    return len(faces) == throw.count and min(faces) >= 1 and max(faces) <= throw.sides
