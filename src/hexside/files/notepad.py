"""TOML as people type it. It reads as a clean file would where the meaning is certain."""

import re
import tomllib
from typing import Any, NamedTuple

from hexside.engine.errors import BadInput
from hexside.files.problems import KeyPath, Problems, place_of
from hexside.files.scanning import PastLimit, Scan

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff]")
_FENCE = re.compile(r"\A```\w*$|^```(?=\s*+\Z)", re.MULTILINE)  # of text copied from a forum


class Typescript(NamedTuple):
    text: str  # mended
    document: dict[str, Any]
    lines: dict[KeyPath, int]


def read_typed(text: str, source: str, problems: Problems) -> Typescript:
    """A statement that cannot be read is noted and left out. BadInput if the rest then means nothing."""
    text = _UNSEEN.sub("", _ODD_SPACE.sub(" ", text)).replace("\r\n", "\n").rstrip("\x1a")
    text = _FENCE.sub("", text)
    if re.match(r'\s*\{\s*"', text):
        raise BadInput(f"{source}: is not valid TOML; if it is a record, `hexside replay` reads it")
    if "\0" in text or text.startswith("{\\rtf"):
        raise BadInput(f"{source}: is not plain text; save it from Notepad, as UTF-8")
    try:
        scan = Scan(text)
    except PastLimit as error:
        raise BadInput(f"{source}: {error}") from None
    faults = [f"{source}: line {fault.line}: is not valid TOML: {fault.cure}" for fault in scan.faults]
    if any(fault.path is None for fault in scan.faults):
        raise BadInput("\n".join(faults))
    try:
        document = tomllib.loads(scan.mended)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line \d+", place)
        faults.append(f"{source}: {f'{line[0]}: ' if line else ''}is not valid TOML: {cause[:200]}")
        raise BadInput("\n".join(faults)) from None
    for fault_line in faults:
        problems.add(fault_line)
    for path in filter(None, (fault.path for fault in scan.faults)):
        problems.write_off(f"{source}: {place_of(path)}")
        if path[1:]:  # a map within a scenario is a source of its own
            problems.write_off(f"{source}: {path[0]}: {place_of(path[1:])}")
    return Typescript(scan.mended, document, scan.lines)


def read_sound(text: str, source: str) -> Typescript:
    problems = Problems()
    typescript = read_typed(text, source, problems)
    problems.refuse_any()
    return typescript


def mend(text: str, source: str) -> str:
    """Valid TOML with the same comments and lines, or BadInput that names each line that is not certain."""
    return read_sound(text, source).text
