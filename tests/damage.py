"""Feeds each reader damaged files. `python tests/damage.py [ROUNDS] [FIRST_SEED]` runs many."""

import json
import re
import sys
import tempfile
import time
import traceback
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from support import BEACHHEAD, BRAWL, DATA, MELEE, SIEGE, random_actions

import hexside
from hexside import catalog
from hexside.api import verify
from hexside.engine.errors import HexsideError
from hexside.files.records import _checksum
from hexside.referee.hearing import hear
from hexside.workshop.checking import check_file
from hexside.workshop.cupboard import Cupboard

SIGNS = [*"\"'[]{},=.#\\\n -*/½“”\u00a0\0\x7fé٣", '"""', "[[", "..", "\\u", "\ufeff"]
VALUES = """
    -1 0 1 7 201 0603 9999 1e999 nan 99999999999999999999999 0.5 true - "" "x" "0101" "0101..0806" "1/0" "5-3"
    [] {} [[]] [0] [""] [{}] [true] {a=1} "german" "draw" "set-up" 1941-13-45 "²" "\\n" "\\u0000" ["1000 inf"]
""".split()  # noqa: SIM905
ODD = [None, -1, 0, 1, 7, 10**9, 10**30, "", "x", "0101", "german", "\ud800", [], {}, [[]], [0], True, 0.5]
EXTRAS = '\n[[reminders]]\ntext = "Mind the bridge."\nturns = "1..2"\nside = "german"\n'
_VALUE = re.compile(r'"[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|(?<== )[\w.-]+')
_KEY = re.compile(r"\w+(?= =|\])")


def damaged_text(text, random):
    for _ in range(random.choice((1, 1, 2, 5))):
        lines, at, how = text.split("\n"), random.randrange(len(text) + 1), random.random()
        if how < 0.55 and (found := list((_VALUE if how < 0.45 else _KEY).finditer(text))):
            old, other = random.choice(found), random.choice(found)[0]
            new = random.choice([other, *[random.choice(VALUES) if how < 0.45 else old[0][:-1]] * 2])
            text = text[: old.start()] + new + text[old.end() :]
        elif how < 0.7:
            text = text[:at] + random.choice(["", random.choice(SIGNS)]) + text[at + random.randrange(3) :]
        elif how < 0.97:
            line = random.choice(lines) if how < 0.76 else lines.pop(random.randrange(len(lines)))
            if how < 0.85:
                lines.insert(random.randrange(len(lines) + 1), line)
            text = "\n".join(lines)
        else:
            text = text[:at]
    return text


def damage_data(node, random):
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or random.random() < 0.12:
            break
        node = node[key]
    if random.random() < 0.2:
        del node[key]
    else:
        node[key] = random.choice(ODD)


def _play_a_little(game, seed):
    for action in islice(random_actions(game, seed), 60):
        game.apply(action)
    json.dumps([game.view(game.sides[0]), game.log(None), game.record()])


def _checked(path):
    """`check` never raises, and tells each problem in a line that names a file."""
    found = check_file(path, Cupboard(path.parent)).found
    assert all(each.file and each.message and "\n" not in str(each) for each in found.errors[:100])
    return not found.errors


def _damaged_copy(original, folder, random, extra=""):
    text = damaged_text(Path(original).read_text(encoding="utf-8") + extra, random)
    (folder / "damaged.toml").write_text(text, encoding="utf-8")
    return folder / "damaged.toml"


def scenario(folder, random):
    path = _damaged_copy(random.choice([BRAWL, SIEGE, BEACHHEAD, MELEE]), folder, random, EXTRAS)
    sound = _checked(path)
    try:
        game = hexside.new_game(path, seed=1)
    except hexside.BadInput:
        assert not sound, "check passes what cannot be played"
        return False
    assert sound, "check refuses what can be played"
    _play_a_little(game, 1)
    return True


def map_(folder, random):
    name = random.choice(["mill-hamlet", "river-bend", "givenchy"])
    return _checked(_damaged_copy(catalog.LIBRARY / "maps" / f"{name}.toml", folder, random))


def _figures(part, folder, random):
    name, user = random.choice([("panzer-grenadier", SIEGE), ("panzerblitz", MELEE)])
    name = "panzer-leader" if (part, name) == ("charts", "panzerblitz") else name
    if not _checked(_damaged_copy(catalog.LIBRARY / part / f"{name}.toml", folder, random)):
        return False
    text = f'{part} = "damaged.toml"\n' + Path(user).read_text(encoding="utf-8")
    (folder / "user.toml").write_text(text, encoding="utf-8")
    if _checked(folder / "user.toml"):
        _play_a_little(hexside.new_game(folder / "user.toml", seed=1), 1)
    return True


def units(folder, random):
    return _figures("units", folder, random)


def charts(folder, random):
    return _figures("charts", folder, random)


@cache
def _cases():
    return sorted((DATA.parent / "cases").rglob("*.toml"))


def case(folder, random):
    try:
        hear(_damaged_copy(random.choice(_cases()), folder, random))
    except HexsideError:
        return False
    return True


@cache
def _record(name):
    game = hexside.new_game(name, seed=1)
    for action in islice(random_actions(game, 1), 110):
        game.apply(action)
    return json.dumps(game.record())


def record(folder, random):
    text, path, how = (
        _record(random.choice([BRAWL, SIEGE, BEACHHEAD, MELEE])),
        folder / "game.json",
        random.random(),
    )
    if how < 0.1:
        text = damaged_text(text, random)
    else:
        data = json.loads(text)
        latest = data["latest"]["checkpoint"]
        damage_data(latest["position"] if how < 0.5 else data, random)
        if how < 0.5:  # or it would go no further than its checksum
            latest["checksum"] = _checksum(latest["position"])
        text = json.dumps(data)
    path.write_text(text, encoding="utf-8")
    try:
        game = (hexside.load if random.random() < 0.8 else verify)(path)
    except HexsideError:
        return False
    _play_a_little(game, 1)
    return True


READERS = {read.__name__.rstrip("_"): read for read in (scenario, map_, units, charts, case, record)}


def accepted(kind, folder, seed):
    """Whether the damaged file was still sound. Anything but a clear refusal is raised."""
    return READERS[kind](folder, Random(f"{kind}/{seed}"))


def main(rounds=2000, first=0):
    faults = {}
    with tempfile.TemporaryDirectory() as name:
        for kind in READERS:
            sound, slowest = 0, 0.0
            for seed in range(first, first + rounds):
                start = time.process_time()
                try:
                    sound += accepted(kind, Path(name), seed)
                except Exception as error:
                    frame = traceback.extract_tb(error.__traceback__)[-1]
                    faults.setdefault(f"{frame.filename}:{frame.lineno}", f"{kind} {seed}: {error!r:.200}")
                slowest = max(slowest, time.process_time() - start)
            print(f"{kind}: {rounds} files, {sound} still sound, the slowest {slowest:.2f} s")
    for place, fault in faults.items():
        print(place, fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
