"""`--csv`: a row for each game. docs/reports.md lists the columns."""

import csv
import io
import os
import re
from pathlib import Path

from hexside.files.documents import write_whole
from hexside.files.sheets.cells import defused
from hexside.lab import measures
from hexside.lab.simulation import Simulation
from hexside.reports.privacy import file_name, without_folders
from hexside.reports.results import Result, batches_of

FORMAT = 1
_BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes the file for the local code page
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]+")

Cell = str | float | None


def csv_text(result: Result) -> str:
    """The whole file, from its byte-order mark on."""
    batches = batches_of(result)
    sides = next(iter(batches.values())).sides
    switches = dict.fromkeys(switch.id for each in batches.values() for switch in each.batch.switches)
    keys = measures.in_order({k for each in batches.values() for p in each.played for k in p.measures}, sides)
    columns = [
        *("format", "batch", "game", "dice_seed", "scenario"),
        *(f"player.{side}" for side in sides),
        *("rules", "settings", "winner", "verdict", f"score.{sides[0]}", "failure"),
        *(f"uses.{switch}" for switch in switches),
        *keys,
    ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, columns))
    for name, simulation in batches.items():
        for row in _rows(name, simulation, sides[0], keys):
            writer.writerow(_as_text(row.get(column)) for column in columns)
    return _BYTE_ORDER_MARK + text.getvalue()


def write_csv(result: Result, path: str | os.PathLike[str]) -> None:
    """Write a row for each game of a result of `simulate`, `compare` or `balance`."""
    write_whole(Path(path), csv_text(result))


def _rows(name: str, simulation: Simulation, first: str, keys: list[str]) -> list[dict[str, Cell]]:
    switches = simulation.batch.switches
    shared: dict[str, Cell] = {
        "format": FORMAT,
        "batch": name,
        "scenario": simulation.scenario.id,
        "rules": " ".join(switch.id for switch in switches),
        "settings": " ".join(f"{s.id}.{key}={value}" for s in switches for key, value in s.settings.items()),
        **{f"player.{side}": file_name(player) for side, player in simulation.players.items()},
    }
    rows = []
    for played in simulation.played:
        row = shared | {"game": played.index + 1, "dice_seed": played.seed}
        if played.failure:
            row["failure"] = without_folders(played.failure)
        else:
            row |= {"winner": played.winner, "verdict": played.verdict}
            row[f"score.{first}"] = {0.0: 0, 1.0: 1}.get(played.score(first), 0.5)
            row |= {f"uses.{switch}": count for switch, count in played.uses.items()}
            row |= {key: played.measures.get(key, 0) for key in keys}
        rows.append(row)
    return rows


def _as_text(cell: Cell) -> Cell:
    return defused(_UNPRINTABLE.sub(" ", cell)) if isinstance(cell, str) else cell
