"""Files as plain data: reading them safely, checking them against a schema, writing them whole."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from hexside.engine.errors import BadInput
from hexside.files.complaints import complain
from hexside.files.leniency import READING, as_meant, rescued_table
from hexside.files.notepad import read_sound
from hexside.files.problems import Problems
from hexside.files.scanning import DEEPEST

Document = dict[str, Any]
MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 5
VERSION = 1


class Table(BaseModel):
    """A table of a file. A misspelt key is an error."""

    model_config = READING | ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, data: Any) -> Any:
        strict = isinstance(data, dict) and cls.model_config.get("extra") == "forbid"
        return as_meant(cls, data) if strict else data


def written_as(pattern: str, example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(f"'{text[:40]}' should be written like {example}")
        return text

    return AfterValidator(check)


class Versioned(Table):
    """The top table of a file."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)

    @model_validator(mode="before")
    @classmethod
    def _known_version(cls, data: Any) -> Any:
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ValueError(f"format version {version} needs a newer Hexside; this one reads {VERSION}")
        kind = cls.model_fields["kind"].default
        if isinstance(data, dict) and isinstance(kind, str) and data.get("kind", kind) != kind:
            raise ValueError(f"its kind is {str(data['kind'])[:40]!r}, where '{kind}' is wanted")
        return data


T = TypeVar("T", bound=Table)


def read_text(path: Path, megabytes: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    return decode_text(raw, str(path), megabytes)


def decode_text(raw: bytes, source: str, megabytes: int) -> str:
    if len(raw) > megabytes * MEGABYTE:
        raise BadInput(f"{source}: is larger than the limit of {megabytes} MB")
    # Notepad's "Unicode" has a byte-order mark, and its "ANSI" is the fallback.
    for encoding in ("utf-16",) if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else ("utf-8-sig", "cp1252"):
        try:
            return raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise BadInput(f"{source}: is not text; save it as UTF-8")


def read_toml(path: Path) -> Document:
    return decode_toml(read_text(path, MOST_MEGABYTES), str(path))


def decode_toml(text: str, source: str) -> Document:
    return read_sound(text, source).document


def refuse_deep(data: object, source: str) -> None:
    """For JSON, of which Python reads more levels than it can then copy or write."""
    level: list[Any] = [[data]]
    for _ in range(2 * DEEPEST):
        level = [
            v for at in level for v in (at.values() if type(at) is dict else at) if type(v) in (dict, list)
        ]
    if level:
        raise BadInput(f"{source}: is nested too deeply")


def parse(schema: type[T], document: object, source: str) -> T:
    """Check a document, and report all of its problems at once."""
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        problems = Problems()
        complain(error.errors(include_url=False), schema.model_fields, source, problems)
        raise BadInput("\n".join(problems.lines)) from None


def salvage(schema: type[T], document: object, source: str, problems: Problems) -> T:
    """Note a document's problems and go on. A bad value gives way to its default, or else to a blank."""
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        complain(error.errors(include_url=False), schema.model_fields, source, problems)
    rescued: T = rescued_table(schema, document)
    return rescued


def write_whole(path: Path, text: str | bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one."""
    draft = None
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        draft = Path(name)
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode("utf-8", "replace") if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(0o644)
        draft.replace(path)
    except OSError as error:
        if draft:
            draft.unlink(missing_ok=True)
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
