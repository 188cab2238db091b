"""Between a file's values and a draft's, in which hexes stand one by one and nothing is in shorthand.

A value that cannot be read passes both ways as it is, for the examination to report.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hexside.files.documents import Document
from hexside.files.leniency import as_meant
from hexside.workshop.editing.form import Field
from hexside.workshop.editing.gazetteer import Gazetteer, words_text
from hexside.workshop.editing.revising import paired

_FIRST = ("kind", "version", "system", "id", "title", "name")
_AS_WRITTEN = ("kept", "carried", "figures")


def each_inside(field: Field, value: Any, change: Callable[[Field, Any], Any]) -> Any:
    """With the values of its table changed, or those of each table in it."""

    def table(entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        return {key: change(field.by_key[key], v) if key in field.by_key else v for key, v in entry.items()}

    if field.kind == "table":
        return table(value)
    if field.kind == "named":
        return {key: table(entry) for key, entry in value.items()} if isinstance(value, dict) else value
    return list(map(table, value)) if isinstance(value, list) else value


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _unless_unread(change, entry) for key, entry in value.items()}


def _unless_unread(change: Callable[[Any], Any], value: Any) -> Any:
    with suppress(ValueError, TypeError, LookupError):
        return change(value)
    return value


def plain(value: object) -> Any:
    """What JSON can carry. TOML has dates and infinities too."""
    return json.loads(json.dumps(value, default=str), parse_constant=str)


def unfolded(field: Field, value: Any, names: Gazetteer) -> Any:
    if field.schema:
        if field.kind == "table":
            value = _entry(field, value)
        elif field.kind == "named":
            value = _each(value, lambda entry: _entry(field, entry))
        elif isinstance(value, list):
            value = [_entry(field, entry) for entry in value]
        return each_inside(field, value, lambda inner, part: unfolded(inner, part, names))
    if field.kind in ("areas", "hexsides"):
        return _each(value, names.within(field.key).area if field.kind == "areas" else names.sides)
    if field.kind in _AS_WRITTEN:
        return value.strip().lower() if field.key in ("type", "nation") and isinstance(value, str) else value
    read = {"hexes": names.area, "path": names.path, "hex": lambda name: names.hex(field.meant(name))}
    return _unless_unread(read.get(field.kind, lambda given: _scalar(field, given)), value)


def _entry(field: Field, entry: Any) -> Any:
    """As a table, without the keys that have a dash for nothing."""
    assert field.schema
    if isinstance(entry, dict):
        meant = as_meant(field.schema, entry)
        return {key: value for key, value in entry.items() if key in meant}
    if isinstance(entry, str) and field.word.write:
        with suppress(ValueError):
            return field.meant([entry])[0].model_dump(exclude_defaults=True)
    return entry


def _scalar(field: Field, value: Any) -> Any:
    word = field.word
    if isinstance(value, bool) or (isinstance(value, str) and field.kind in ("text", "line", "prose")):
        return value
    is_id = field.kind == "side-id" or word.source in ("sides", "nations", "carriers", "aircraft")
    if isinstance(value, str) and (is_id or value.strip().lower() in word.choices):
        value = value.strip().lower()
    value = field.meant(value)
    return word.read(value) if word.read else value


def folded(field: Field, value: Any, names: Gazetteer) -> Any:
    """As a new file would have it."""
    if field.schema:
        value = each_inside(field, value, lambda inner, part: folded(inner, part, names))
        if field.kind == "table":
            return _in_order(field, value)
        if isinstance(value, list):
            return [_shortest(field, _in_order(field, entry)) for entry in value]
        return _each(value, lambda entry: _in_order(field, entry))
    if field.kind in ("areas", "hexsides"):
        return _each(value, names.within(field.key).area_text if field.kind == "areas" else words_text)
    if field.kind == "hexes":
        return _unless_unread(names.area_text, value)
    write = words_text if field.kind == "path" else field.word.write
    return _unless_unread(write, value) if write else value


def _in_order(field: Field, table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    first = _FIRST if "version" in field.by_key or field.key == "sides" else ()
    return {key: table[key] for key in (*first, *field.by_key, *table) if key in table}


def _shortest(field: Field, entry: Any) -> Any:
    """Its shorthand, if that says all of it."""
    short = _unless_unread(field.word.write, entry) if field.word.write and isinstance(entry, dict) else entry
    return short if _entry(field, short) == entry else entry


def respelt(field: Field, old: Any, new: Any, names: Gazetteer) -> Any:
    """The `new` value of a file, spelt as in the `old` one wherever that means the same."""
    if plain(unfolded(field, old, names)) == unfolded(field, new, names):
        return old
    if field.kind == "hexes":
        return _unless_unread(lambda value: names.area_text(value, old), new)
    if isinstance(old, dict) and isinstance(new, dict):
        if field.kind == "table":
            return _respelt_table(field, old, new, names)
        if field.kind in ("named", "areas", "hexsides"):
            gone = next((key for key in old if key not in new), None)  # it may have been renamed
            return {key: _respelt_member(field, old.get(key, old.get(gone)), new[key], names) for key in new}
    if field.schema and isinstance(old, list) and isinstance(new, list):
        before, after = (unfolded(field, entries, names) for entries in (old, new))
        return [
            entry
            if n is None
            else old[n]
            if before[n] == meant
            else _respelt_table(field, old[n], entry, names)
            for entry, meant, n in zip(new, after, paired(before, after), strict=True)
        ]
    return new


def _respelt_member(field: Field, old: Any, new: Any, names: Gazetteer) -> Any:
    if unfolded(field, {"": old}, names) == unfolded(field, {"": new}, names):
        return old
    if field.kind == "areas":
        return _unless_unread(lambda value: names.within(field.key).area_text(value, old), new)
    return _respelt_table(field, old, new, names) if field.schema else new


def _respelt_table(field: Field, old: Any, new: Any, names: Gazetteer) -> Any:
    if not isinstance(old, dict) or not isinstance(new, dict):
        return new
    table: Document = {}
    for key in [*(key for key in old if key in new), *new]:
        if key in table:
            continue
        if key in old and key in field.by_key:
            table[key] = respelt(field.by_key[key], old[key], new[key], names)
        else:
            table[key] = old[key] if key in old and plain(old[key]) == new[key] else new[key]
    return table
