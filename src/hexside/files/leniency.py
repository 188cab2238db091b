"""Reading a table's values as they were meant, and reading on past those that cannot be."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

READING = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)
_DASHES = ("-", "–", "—", "−")
_MOST_GUESSES = 20


class Stray:
    """In place of an unknown key's value, so that the error knows what the key might have been."""

    def __init__(self, known: list[str], read_as: str | None) -> None:
        self.known = known
        self.read_as = read_as


class Flag:
    """In place of a true or false that Pydantic would read as 1 or 0."""


class _Wanted(NamedTuple):
    kinds: frozenset[Any]
    words: dict[str, str]  # those that it takes, or its list does, by their small letters
    required: bool


def _members(hint: Any) -> list[Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _members(arguments[0])
    return [m for each in arguments for m in _members(each)] if origin in (Union, UnionType) else [hint]


@cache
def _wanted(schema: type[BaseModel]) -> dict[str, _Wanted]:
    found = {}
    for name, field in schema.model_fields.items():
        kinds = _members(field.annotation)
        kinds += [m for kind in kinds if get_origin(kind) is list for m in _members(get_args(kind)[0])]
        words = [w for kind in kinds if get_origin(kind) is Literal for w in get_args(kind)]
        spelt = {word.lower(): word for word in words if isinstance(word, str)}
        found[field.alias or name] = _Wanted(frozenset(kinds), spelt, field.is_required())
    return found


def likeliest(name: str, known: Iterable[str]) -> str | None:
    """Only if it is near enough to go on with."""
    return next(iter(get_close_matches(name.lower()[:80], list(known), n=1, cutoff=0.75)), None)


def as_meant(schema: type[BaseModel], table: dict[Any, Any]) -> dict[Any, Any]:
    """A misspelt key's value stands under the likeliest key too, so that it is checked and not missed."""
    wanted, read, guesses = _wanted(schema), dict(table), 0
    for typed, value in table.items():
        key = typed
        if typed not in wanted:
            guesses += 1
            key = likeliest(str(typed), wanted) if guesses <= _MOST_GUESSES else None
            key = None if key in read else key
            read[typed] = Stray(list(wanted), key)
            if key is None:
                continue
        kinds, words, required = want = wanted[key]
        if isinstance(value, str) and value.strip() in _DASHES and "-" not in words:
            read[key] = 0 if int in kinds else value
            if not required:
                del read[key]
        elif isinstance(value, list):
            plain = not words and bool not in map(type, value)
            read[key] = value if plain else [_value(entry, want) for entry in value]
        else:
            read[key] = _value(value, want)
    return read


def _value(value: object, want: _Wanted) -> object:
    if isinstance(value, bool):
        return value if bool in want.kinds or Any in want.kinds else Flag()
    if not isinstance(value, str):
        return value
    if want.words:
        return want.words.get("-" if value.strip() in _DASHES else value.strip().lower(), value)
    if want.kinds == {float} and re.fullmatch("[0-9]{1,2}/[1-9]", value):
        return float(Fraction(value))
    return value


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[hint], config=READING)  # a model by itself takes no config


@cache
def _hints(schema: type[BaseModel]) -> dict[str, Any]:
    return {
        name: Annotated[(field.annotation, *field.metadata)] if field.metadata else field.annotation
        for name, field in schema.model_fields.items()
    }


def rescued_table(schema: type[BaseModel], table: object) -> Any:
    """With its sound values, and for each of the others its default or a blank."""
    given = as_meant(schema, table) if isinstance(table, dict) else {}
    values = {}
    for name, field in schema.model_fields.items():
        hint, key = _hints(schema)[name], field.alias or name
        value = _rescued(hint, given[key]) if key in given else None
        if value is not None or field.is_required():
            values[name] = _blank(hint) if value is None else value
    return schema.model_construct(**values)


def _constraints(hint: Any) -> list[Any]:
    notes = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return [each for note in notes for each in (note.metadata if isinstance(note, FieldInfo) else [note])]


def _is_table(hint: Any) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, BaseModel)


def _rescued(hint: Any, value: Any) -> Any:
    """None if nothing of it can be used."""
    try:
        return _adapter(hint).validate_python((value,))[0]
    except ValidationError:
        pass
    for note in _constraints(hint):
        if isinstance(value, list | dict) and len(value) > getattr(note, "max_length", len(value)):
            return None
        if isinstance(note, BeforeValidator):
            try:
                value = note.func(value)  # type: ignore[call-arg]
            except ValueError:
                return None
    for kind in _members(hint):
        if _is_table(kind) and isinstance(value, dict):
            return rescued_table(kind, value)
        if get_origin(kind) is list and isinstance(value, list):
            return [_rescued_or_blank(get_args(kind)[0], entry) for entry in value]
        if get_origin(kind) is dict and isinstance(value, dict):
            key_hint, value_hint = get_args(kind)
            pairs = ((_rescued(key_hint, k), _rescued_or_blank(value_hint, v)) for k, v in value.items())
            return {key: entry for key, entry in pairs if key is not None}
    return None


def _rescued_or_blank(hint: Any, value: Any) -> Any:
    rescued = _rescued(hint, value)
    return _blank(hint) if rescued is None else rescued


def _blank(hint: Any) -> Any:
    kinds = _members(hint)
    kind = kinds[0]
    if NoneType in kinds or kind is Any:
        return None
    if _is_table(kind):
        return rescued_table(kind, {})
    if get_origin(kind) is Literal:
        return get_args(kind)[0]
    if get_origin(kind) is tuple:
        return tuple(map(_blank, get_args(kind)))
    bounds = [note.le for note in _constraints(hint) if hasattr(note, "le")]
    return bounds[0] if bounds else (get_origin(kind) or kind)()
