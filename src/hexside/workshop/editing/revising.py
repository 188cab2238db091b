"""Changing a TOML text only where its data has changed, so that comments, order and spelling stay."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import Container, OutOfOrderTableProxy
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Table, Trivia, Whitespace

from hexside.engine.errors import BadInput
from hexside.files.documents import Document, decode_toml
from hexside.workshop.toml_text import document_text, inline_text, value_text

_LONGEST_INLINE = 100


def revised(text: str, new: Document) -> str:
    """`text` is sound TOML. If its layout cannot be kept, its comments are gathered at the top."""
    old = decode_toml(text, "")
    if old == new:
        return text
    with suppress(TOMLKitError, BadInput):
        root = _parsed(text)
        _revise(root, old, new, [])
        written = root.as_string().rstrip("\n") + "\n"
        if old and decode_toml(written, "") == new:
            return written
    items = (item for _, _, item in _in_order(tomlkit.parse(text)) if not isinstance(item, Whitespace))
    return "".join(f"{item.trivia.comment}\n" for item in items if item.trivia.comment) + document_text(new)


def embedded(text: str, key: str, other: str) -> str:
    """With all of another file, and its comments, as the table under a top-level key."""
    root, table = _parsed(text), Table(_parsed(other.rstrip("\n") + "\n"), Trivia(indent="\n"), False)
    if key in root:
        del root[key]
    for _, _, item in _in_order(table.value):
        if isinstance(item, Table):
            item.display_name = None
    root.append(key, table)
    return root.as_string()


def paired(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, the place of the old one that it is, or was before it was changed."""
    places: list[int | None] = [None] * len(new)
    free = list(range(len(old)))
    for at, entry in enumerate(new):
        if (same := next((n for n in free if old[n] == entry), None)) is not None:
            places[at] = same
            free.remove(same)
    guesses = [
        (-_likeness(old[n], new[at]), abs(n - at), n, at)
        for at, place in enumerate(places)
        if place is None
        for n in free
    ]
    for unlikeness, distance, n, at in sorted(guesses):
        if places[at] is None and n in free and (unlikeness or not distance):
            places[at] = n
            free.remove(n)
    return places


def _likeness(old: object, new: object) -> int:
    if isinstance(old, dict) and isinstance(new, dict):
        return sum(value == new.get(key) for key, value in old.items())
    return 0


def _in_order(container: Container) -> Iterator[tuple[Container, int, Item]]:
    for place, (_, item) in enumerate(container.body):
        for each in item.body if isinstance(item, AoT) else [item]:
            yield container, place, each
            if isinstance(each, Table):
                yield from _in_order(each.value)


def _parsed(text: str) -> Container:
    """tomlkit gives the comments above a heading to the table before. Here they go with the heading."""
    root = tomlkit.parse(text)
    loose: list[tuple[Container, int, Item]] = []
    for container, place, item in list(_in_order(root)):
        if isinstance(item, Whitespace | Comment):
            loose.append((container, place, item))
        elif not isinstance(item, Table):
            loose = []
        elif not item.is_super_table():
            blanks = [n for n, (_, _, line) in enumerate(loose) if isinstance(line, Whitespace)]
            for holder, at, line in reversed(loose[min(blanks, default=0) :]):
                item.trivia.indent = line.as_string() + item.trivia.indent
                holder.body[at] = (None, Whitespace(""))
            loose = []
    return root


def _revise(table: Container | OutOfOrderTableProxy, old: Document, new: Document, path: list[str]) -> None:
    added = [key for key in new if key not in old]
    gone = [key for key in old if key not in new]
    only_heir = added[0] if path[-1:] == ["places"] and len(added) == len(gone) == 1 else None
    for key in gone:
        heir = next((other for other in added if new[other] == old[key]), only_heir)
        if heir is not None and isinstance(table, Container) and _rename(table, key, heir, new[heir]):
            added.remove(heir)
        else:
            del table[key]
    for key in [key for key in new if key in old and old[key] != new[key]]:
        item, value = table.item(key) if isinstance(table, Container) else table[key], new[key]
        if isinstance(item, Table | OutOfOrderTableProxy) and _is_table(value):
            _revise(item.value if isinstance(item, Table) else item, old[key], value, [*path, key])
        elif isinstance(item, AoT) and isinstance(value, list) and value and all(map(_is_table, value)):
            _revise_tables(item, old[key], value, [*path, key])
        elif _stays_on_its_line(item, _fresh([*path, key], value), value):
            table[key] = _value(_respelt(item, old[key], value, len(key) + 3))
        else:
            del table[key]
            added.append(key)
    for key in added:
        table[key] = item = _fresh([*path, key], new[key])
        if isinstance(item, Table | AoT):
            (item[0] if isinstance(item, AoT) else item).trivia.indent = "\n"


def _is_table(value: object) -> bool:
    return isinstance(value, dict) and bool(value)


def _stays_on_its_line(item: object, fresh: Item, value: object) -> bool:
    """A value that outgrows its line gets a heading, unless a comment would be lost."""
    if isinstance(item, Table | AoT | OutOfOrderTableProxy):
        return False
    if not isinstance(fresh, Table | AoT):
        return True
    if not isinstance(item, InlineTable | Array) or not item:
        return False
    remarked = item.trivia.comment or "\n" in item.as_string()
    return bool(remarked) or len(inline_text(value)) <= _LONGEST_INLINE


def _rename(table: Container, key: str, heir: str, value: object) -> bool:
    for place, (name, item) in enumerate(table.body):
        if name is not None and name.key == key and not isinstance(item, Table | AoT):
            table[key] = _value(_respelt(item, item.unwrap(), value, len(heir) + 3))
            table.body[place] = (tomlkit.key(heir), table.body[place][1])
            return True
    return False


def _revise_tables(tables: AoT, old: list[Document], new: list[Document], path: list[str]) -> None:
    body = []
    for entry, place in zip(new, paired(old, new), strict=True):
        if place is None:
            body.append(_headed(path, entry))
        else:
            body.append(tables.body[place])
            _revise(body[-1].value, old[place], entry, path)
    tables.body[:] = body


def _headed(path: list[str], entry: Document) -> Table:
    table = Table(Container(), Trivia(indent="\n"), is_aot_element=True)
    _revise(table.value, {}, entry, path)
    return table


def _fresh(path: list[str], value: object) -> Item:
    """As it would stand at that path in a new file."""
    for key in reversed(path):
        value = {key: value}
    assert isinstance(value, dict)
    item: Any = _parsed(document_text(value))
    for key in path:
        item = (item if isinstance(item, Container) else item.value).item(key)
    assert isinstance(item, Item)
    return item if isinstance(item, Table | AoT) else _value(item.as_string())


def _value(text: str) -> Item:
    item = tomlkit.parse(f"key = {text}\n").item("key")
    assert isinstance(item, Item)
    return item


def _respelt(item: Any, old: Any, new: Any, taken: int = 0) -> str:
    """The text of a value, in which the parts that have not changed are as they were."""
    if old == new and isinstance(item, Item):
        return item.as_string()
    if isinstance(item, InlineTable) and _is_table(new):
        pairs = [
            f"{tomlkit.key(key).as_string()} = "
            + (_respelt(item[key], old[key], value) if key in old else inline_text(value))
            for key, value in new.items()
        ]
        return f"{{ {', '.join(pairs)} }}"
    if not isinstance(item, Array) or not isinstance(new, list) or not new:
        return value_text(new, taken) if taken else inline_text(new)
    places = paired(old, new)
    texts = [
        inline_text(entry) if place is None else _respelt(item[place], old[place], entry)
        for entry, place in zip(new, places, strict=True)
    ]
    if "\n" not in item.as_string() or ("#" not in item.as_string() and not _is_table(new[0])):
        line = f"[{', '.join(texts)}]"
        return line if len(line) <= _LONGEST_INLINE or not taken else value_text(new, taken)
    return _relisted(item, places, texts)


def _relisted(array: Array, places: list[int | None], texts: list[str]) -> str:
    """A list over several lines, which may have comments among its entries."""
    kept = [place for place in places if place is not None]
    if kept != sorted(kept):
        places = [at if at < len(array) else None for at in range(len(texts))]
    for place in reversed(range(len(array))):
        if place not in places:
            del array[place]
    for at, (source, text) in enumerate(zip(places, texts, strict=True)):
        if source is None:
            array.insert(at, tomlkit.value(text))
        else:
            array[at] = tomlkit.value(text)
    return array.as_string()
