"""Pydantic's errors, in words for people who are not programmers."""

import re
from collections.abc import Collection

from pydantic_core import ErrorDetails

from hexside.engine.errors import unknown
from hexside.files.leniency import Flag, Stray
from hexside.files.problems import MOST_PROBLEMS, KeyPath, Problems, place_of

_TABLE = "must be a table, as in {{ key = value }}"
_WHOLE = "must be a whole number"
_WORDS = {
    "missing": "is missing",
    "model_type": _TABLE,
    "dict_type": _TABLE,
    "list_type": "must be a list, in square brackets",
    "string_type": "must be text, in quotes",
    "string_too_short": "cannot be empty",
    "string_too_long": "is longer than the limit of {max_length} letters",
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_parsing_size": "must be a smaller number",
    "int_from_float": _WHOLE,
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "multiple_of": "must be a multiple of {multiple_of}",
    "too_short": "needs at least {min_length} in its list",
    "too_long": "has more than the limit of {max_length} in its list",
}
_UNION_MEMBER = re.compile(r"\[key\]|[a-z-]+\[.*\]|constrained-\w+|str|int|float|bool")
_MISPLACED = "stands below a [heading], so belongs to that; move it above the first one"


def complain(errors: list[ErrorDetails], top_keys: Collection[str], source: str, problems: Problems) -> None:
    """One line a place. Each is then written off, but for a list that is only too short."""
    said: dict[KeyPath, list[str]] = {}
    guessed = set()
    errors = errors[: 4 * MOST_PROBLEMS]
    missing = {error["loc"] for error in errors if error["type"] == "missing"}
    for error in errors:
        stray = error["input"]
        if isinstance(stray, Stray):
            path = (*_path(error["loc"][:-1]), error["loc"][-1])
            key = str(path[-1])
            misplaced = key in top_keys and len(path) > 1
            said[path] = [_MISPLACED if misplaced else unknown("key", key, stray.known)]
            if stray.read_as:
                guessed.add((*path[:-1], stray.read_as))
        else:
            path = _path(error["loc"])
            misplaced = path[1:] != () and path[-1:] in missing and error["type"] != "missing"
            said.setdefault(path, []).append(_MISPLACED if misplaced else _message(error))
    guessed |= {path[-1:] for path, messages in said.items() if _MISPLACED in messages} & missing
    for path, messages in said.items():
        deeper = any(other[: len(path)] == path != other for other in said)  # it fits another of a union
        if path not in guessed and not (deeper and messages[0].startswith("must be")):
            problems.add(f"{_where(source, path)}: {', or '.join(dict.fromkeys(messages))}")
    short = {_path(error["loc"]) for error in errors if error["type"] == "too_short"}
    for path in said.keys() - short:
        problems.write_off(_where(source, path))


def _where(source: str, path: KeyPath) -> str:
    shown = [part[:80] if isinstance(part, str) else part for part in path]
    return f"{source}: {place_of(shown)}" if path else source


def _path(location: KeyPath) -> KeyPath:
    return tuple(part for part in location if isinstance(part, int) or not _UNION_MEMBER.fullmatch(part))


def _message(error: ErrorDetails) -> str:
    given, kind, context = error["input"], error["type"], error.get("ctx", {})
    if isinstance(given, Flag):
        return "cannot be true or false"
    if kind == "literal_error":
        choices = re.findall("'([^']*)'", context["expected"])
        if isinstance(given, str) and len(choices) > 1:
            return unknown("choice", given, choices)
        return f"must be {context['expected']}"
    if kind in ("int_parsing", "float_parsing"):
        return f"{_WORDS[kind]}, not '{str(given)[:40]}'"
    return _WORDS[kind].format(**context) if kind in _WORDS else error["msg"].removeprefix("Value error, ")
