"""Files as plain data: reading them safely, checking them against a schema, writing them whole."""

import os
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from hexside.engine.errors import BadInput, unknown

Document = dict[str, Any]
MEGABYTE = 1024 * 1024
VERSION = 1


class Table(BaseModel):
    """A table of a file. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and cls.model_config.get("extra") == "forbid":
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            wrong = [unknown("key", str(key), keys) for key in data if key not in keys]
            if wrong:
                raise ValueError("; ".join(wrong))
        return data


class Versioned(Table):
    """The top table of a file."""

    version: int = VERSION

    @model_validator(mode="before")
    @classmethod
    def _known_version(cls, data: Any) -> Any:
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ValueError(f"format version {version} needs a newer Hexside; this one reads {VERSION}")
        return data


T = TypeVar("T", bound=Table)


def read_text(path: Path, megabytes: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > megabytes * MEGABYTE:
        raise BadInput(f"{path}: is larger than the limit of {megabytes} MB")
    # Notepad's "Unicode" has a byte-order mark, and its "ANSI" is the fallback.
    for encoding in ("utf-16",) if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else ("utf-8-sig", "cp1252"):
        try:
            return raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise BadInput(f"{path}: is not text; save it as UTF-8")


def read_toml(path: Path) -> Document:
    text = read_text(path, 5).rstrip("\x1a")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"{path}: is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{path}: is not valid TOML: {error}{_toml_cure(text, str(error))}") from None


def _toml_cure(text: str, message: str) -> str:
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[“”‘’]", line):
        return '; use straight quotes (")'
    if "\u00a0" in line:
        return "; the line holds a no-break space"
    if re.search(r"[=\[,]\s*0\d{3}\b", line):
        return '; put a hex\'s name in quotes, as in "0603"'
    return ""


def parse(schema: type[T], document: object, source: str) -> T:
    """Check a document, and report all of its problems at once."""
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        raise BadInput("\n".join(f"{source}: {_problem(e)}" for e in error.errors()[:20])) from None


def _problem(error: ErrorDetails) -> str:
    place = ""
    for part in error["loc"]:
        if isinstance(part, int):
            place += f"[{part + 1}]"
        elif (
            "[" not in part and not part.startswith("constrained-") and part not in ("str", "int")
        ):  # not the name of a union's member
            place += f".{part}" if place else part
    message = "is missing" if error["type"] == "missing" else error["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step, so that a failure leaves the old one."""
    draft = None
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        draft = Path(name)
        with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(0o644)
        draft.replace(path)
    except OSError as error:
        if draft:
            draft.unlink(missing_ok=True)
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
