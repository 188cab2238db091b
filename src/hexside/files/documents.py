"""Files as plain data: reading them safely, checking them against a schema, writing them whole."""

import datetime
import os
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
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
            keys = {field.alias or name: field.annotation for name, field in cls.model_fields.items()}
            wrong = [unknown("key", str(key), keys) for key in data if key not in keys]
            wrong += [  # Pydantic would read true as 1
                f"{key} cannot be true or false"
                for key, value in data.items()
                if key in keys and _is_flag(value) and bool not in (keys[key], *get_args(keys[key]))
            ]
            if wrong:
                raise ValueError("; ".join(wrong))
        return data


def _is_flag(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, list) and any(isinstance(v, bool) for v in value))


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
            raise ValueError(f"its kind is '{str(data['kind'])[:40]}', where '{kind}' is wanted")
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
        return {key: _dates_as_text(value) for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise BadInput(f"{path}: is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{path}: is not valid TOML: {error}{_toml_cure(text, str(error))}") from None


def _dates_as_text(value: object) -> object:
    """A record holds its documents as JSON, which has no dates or times."""
    if isinstance(value, dict):
        return {key: _dates_as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_dates_as_text(item) for item in value]
    if isinstance(value, datetime.time):
        return f"{value:%H:%M}"
    return str(value) if isinstance(value, datetime.date) else value


def _toml_cure(text: str, message: str) -> str:
    if text.lstrip().startswith("{"):
        return "; if it is a record, `hexside replay` reads it"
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
        errors = error.errors()[:20]
        problems = [_problem(e) for e in errors]
        missing = {e["loc"][0] for e in errors if e["type"] == "missing" and len(e["loc"]) == 1}
        for key in sorted({str(e["loc"][-1]) for e in errors if e["loc"][1:]} & missing):
            problems.append(
                f"`{key}` stands below a [heading], so belongs to that; move it above the first one"
            )
        raise BadInput("\n".join(f"{source}: {problem}" for problem in problems)) from None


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
    if error["type"] in ("model_type", "dict_type"):
        message = "must be a table, as in { key = value }"
    if error["type"] == "too_short":
        message = f"needs at least {error.get('ctx', {}).get('min_length', 1)} in its list"
    if error["type"] == "string_type" and isinstance(error["input"], int | float):
        given = error["input"]
        short_hex = isinstance(given, int) and 101 <= given <= 999 and given % 100  # TOML allows no leading 0
        message = f'must be text; put it in quotes, as in "{"0" if short_hex else ""}{given}"'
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
