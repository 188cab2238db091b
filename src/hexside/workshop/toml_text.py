"""TOML in the manner of the files that ship."""

import json
import re
from collections.abc import Mapping
from typing import Any

from hexside.files.documents import Document

_WIDTH = 110
_INDENT = "    "
_HEADED = re.compile(
    r"[^.]+|map\.(boards\.map\.)?[^.]+|sides\.groups"
)  # these stand under a heading, however short


def value_text(value: object, indent: int = 0) -> str:
    """`indent` is how much of the line is taken already. What does not fit runs over several lines."""
    text = inline_text(value)
    if isinstance(value, str) and (indent + len(text) > _WIDTH or "\n" in value):
        return '"""\n' + "\n".join(map(_paragraph, value.split("\n"))) + '"""'
    if isinstance(value, list) and indent + len(text) > _WIDTH:
        lines = _filled(
            [f"{inline_text(item)}, " for item in value], 0 if isinstance(value[0], dict) else _WIDTH - 4
        )
        return "[\n" + "".join(f"{_INDENT}{line.rstrip()}\n" for line in lines) + "]"
    return text


def inline_text(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline_text(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_text, value))}]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: object) -> str:
    return str(key) if re.fullmatch(r"[a-z0-9_-]+", str(key)) else inline_text(str(key))


def _paragraph(text: str) -> str:
    """A backslash joins a line to the next, and swallows the spaces that begin that."""
    return "\\\n".join(_filled(re.findall(r" *[^ ]+ *| +", inline_text(text)[1:-1]), _WIDTH - 4))


def _filled(words: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return lines


def document_text(document: Document, comments: Mapping[str, str] | None = None) -> str:
    """A comment stands above the first key or heading with its path, such as "sides.groups.zone"."""
    return "\n".join(_table(document, [], dict(comments or {}))).lstrip("\n") + "\n"


def _table(table: dict[str, Any], above: list[str], comments: dict[str, str]) -> list[str]:
    def comment(path: list[str]) -> list[str]:
        return [f"# {line}".rstrip() for line in comments.pop(".".join(path), "").splitlines()]

    lines: list[str] = []
    paths = {key: [*above, _key(key)] for key in table}
    headed = [key for key, value in table.items() if _is_headed(paths[key], value)]
    for key, value in table.items():
        if key not in headed:
            lines += [*comment(paths[key]), f"{_key(key)} = {value_text(value, len(_key(key)) + 3)}"]
    for key in headed:
        name, many = ".".join(paths[key]), isinstance(table[key], list)
        for part in table[key] if many else [table[key]]:
            lines += ["", *comment(paths[key]), f"[[{name}]]" if many else f"[{name}]"]
            lines += _table(part, paths[key], comments)
    return lines


def _is_headed(path: list[str], value: object) -> bool:
    tables = value if isinstance(value, list) else [value]
    if not value or not all(isinstance(table, dict) for table in tables):
        return False
    nested = isinstance(value, dict) and any(isinstance(item, dict) for item in value.values())
    return bool(_HEADED.fullmatch(".".join(path))) or (nested and len(inline_text(value)) > _WIDTH)
