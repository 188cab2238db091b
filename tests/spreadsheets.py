"""Making and damaging spreadsheets. `python tests/spreadsheets.py [ROUNDS] [FIRST_SEED]` reads many."""

import csv
import io
import json
import re
import sys
import time
import traceback
import zipfile
from functools import cache
from itertools import islice
from random import Random

import openpyxl
from damage import damaged_text
from support import BEACHHEAD, MELEE, SIEGE, random_actions

import hexside
from hexside import catalog
from hexside.catalog.figures import Sheet, changes_between, our_figures, sheet_bytes
from hexside.server.calculator.forms import described, form_of, umpire_of

CROWDED = {"panzer-grenadier": SIEGE, "panzer-leader": BEACHHEAD, "panzerblitz": MELEE}
ODD_CELLS = [
    *"0 1 2 3 9 40 99 -1 -9 1000 ½ 1/0 0.5 5-3 0-0 99-99 1-1/1-1 2* (H) P X DD M2 - yes 03-May 45415".split(),  # noqa: SIM905
    *("", "=1+1", "#REF!", "٣", "²", "clear", "german", "truck", "9" * 5000, "a\nb", "Nation", "12-9-9"),
]
_XML_VALUE = re.compile(r'(?<==")[^"]*(?=")|(?<=>)[^<]+(?=<)')
ODD_XML = ["", "0", "-1", "x", "1e999", "99999999999", "A0", "XFD1048576", "s", "d", "b", "e", "&a;", "<"]


def workbook(rows, formats=None):
    """`formats` are number formats, by cell."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, shown_as in (formats or {}).items():
        book.active[cell].number_format = shown_as
    book.save(file)
    return file.getvalue()


def parts_of(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_of(raw):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))


def csv_of(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


@cache
def template(system, ending):
    return sheet_bytes(catalog.SYSTEMS[system], our_figures(catalog.SYSTEMS[system]), ending)


def cells(system, random):
    rows = rows_of(template(system, ".csv"))
    for _ in range(random.choice((1, 1, 2, 5))):
        row, how = random.choice([row for row in rows if row]), random.random()
        at = random.randrange(len(row))
        if how < 0.8:
            row[at] = random.choice(ODD_CELLS)
        elif how < 0.9:
            del row[at]
        else:
            rows.insert(random.randrange(len(rows)), row.copy())
    return csv_of(rows)


def text(system, random):
    return damaged_text(template(system, ".csv").decode(), random).encode()


def markup(system, random):
    parts = parts_of(template(system, ".xlsx"))
    name = random.choice(sorted(parts))
    content = parts.pop(name).decode()
    if random.random() < 0.9:
        old = random.choice(list(_XML_VALUE.finditer(content)))
        parts[name] = content[: old.start()] + random.choice(ODD_XML) + content[old.end() :]
    return zipped(parts)


def bytes_(system, random):
    raw = bytearray(template(system, random.choice([".csv", ".xlsx"])))
    for _ in range(random.choice((1, 3, 20))):
        raw[random.randrange(len(raw))] = random.randrange(256)
    return bytes(raw[: random.randrange(len(raw))] if random.random() < 0.2 else raw)


DAMAGES = {damage.__name__.rstrip("_"): damage for damage in (cells, text, markup, bytes_)}


def accepted(kind, seed):
    """Whether the damaged sheet was still sound. It must then be written and read back, shown, and played."""
    random = Random(f"{kind}/{seed}")
    system = catalog.SYSTEMS[random.choice(list(CROWDED))]
    ours = our_figures(system)
    try:
        figures = Sheet(DAMAGES[kind](system.id, random), "damaged", system).over(ours).documents
    except hexside.BadInput as error:
        assert all(line.startswith(("damaged: ", "There are more")) for line in str(error).split("\n"))
        return False
    if figures != ours:
        again = Sheet(sheet_bytes(system, figures, ".csv"), "again").over(ours).documents
        assert changes_between(system, figures, again) == []
        use(system, figures, seed)
    return True


def use(system, figures, seed):
    form = form_of(system.id, lambda box: catalog.with_figures(box, figures))
    json.dumps(described(form))
    umpire_of(system.id).printer.charts(form.charts, system.id)
    try:
        game = hexside.new_game(form.furnish(catalog.open_box(CROWDED[system.id])), seed=seed)
    except hexside.BadInput:  # as when a carrier is one no more
        return
    for action in islice(random_actions(game, seed), 80):
        game.apply(action)
    json.dumps(game.view(game.sides[0]))


def main(rounds=300, first=0):
    faults = {}
    for kind in DAMAGES:
        sound, slowest = 0, 0.0
        for seed in range(first, first + rounds):
            start = time.process_time()
            try:
                sound += accepted(kind, seed)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                faults.setdefault(f"{frame.filename}:{frame.lineno}", f"{kind} {seed}: {error!r:.300}")
            slowest = max(slowest, time.process_time() - start)
        print(f"{kind}: {rounds} sheets, {sound} still sound, the slowest {slowest:.2f} s")
    for place, fault in faults.items():
        print(place, fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
