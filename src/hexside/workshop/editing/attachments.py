"""A map's boards and pictures. A draft holds them, and a file names them."""

from base64 import b64decode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, write_whole
from hexside.files.maps.images import checked
from hexside.files.maps.schema import as_board, as_picture

PICTURES = "pictures"  # the folder beside the scenario


def attached(map_: Document, holder: Path, source: str = "", tracing: bool = True) -> Document:
    """With all inside it. A board's `source` is its name as the file `holder` writes it."""
    packed = catalog.pack_map(map_, holder, tracing, source)
    if isinstance(packed.get("boards"), list):
        named = [
            entry.get("map") if isinstance(entry, dict) else None for entry in map(as_board, map_["boards"])
        ]
        boards = zip(packed["boards"], named, strict=True)
        packed = packed | {
            "boards": [b | {"source": name} if isinstance(name, str) else b for b, name in boards]
        }
    return packed


def is_ours(name: object) -> bool:
    return name in [path.stem for path in (catalog.LIBRARY / "maps").glob("*.toml")]


class Detaching:
    """Makes a draft's map fit for the file `holder`, and keeps the pictures that must lie beside that."""

    def __init__(self, holder: Path) -> None:
        self.holder = holder
        self._pictures: dict[Path, bytes] = {}

    def detached(self, map_: Document, old: Document) -> Document:
        """What is as it was in the `old` map is named as it was."""
        map_, before = map_.copy(), {}
        with suppress(BadInput):
            before = attached(old, self.holder)
        if isinstance(boards := map_.get("boards"), list):
            map_["boards"] = (
                old["boards"] if boards == before.get("boards") else list(map(self._board, boards))
            )
        if isinstance(picture := map_.get("picture"), dict):
            if picture == before.get("picture"):
                map_["picture"] = old["picture"]
            elif "picture" in before and picture | {"use": ""} == before["picture"] | {"use": ""}:
                map_["picture"] = as_picture(old["picture"]) | {"use": picture.get("use", "play")}  # type: ignore[operator]
            else:
                map_["picture"] = self._picture(picture)
        return map_

    def _board(self, entry: Any) -> Any:
        if not isinstance(entry, dict) or not isinstance(entry.get("map"), dict):
            return entry
        rest = {key: value for key, value in entry.items() if key != "source"}
        if isinstance(name := entry.get("source"), str):
            with suppress(BadInput):
                found = attached({"boards": [name]}, self.holder)["boards"][0]["map"]
                if _ground(found) == _ground(entry["map"]):
                    return rest | {"map": name}
        return rest | {"map": self.detached(entry["map"], {})}

    def _picture(self, picture: Document) -> Document:
        if not isinstance(picture.get("data"), str):
            return picture
        head, _, data = checked(picture["data"], "map: picture")[0].partition(";base64,")
        raw, ending = b64decode(data), head.removeprefix("data:image/").replace("jpeg", "jpg")
        name = f"{PICTURES}/{sha256(raw).hexdigest()[:12]}.{ending}"
        self._pictures[self.holder.parent / name] = raw
        return {"file": name} | {key: value for key, value in picture.items() if key != "data"}

    def store(self) -> None:
        for path, raw in self._pictures.items():
            make_folder(path.parent)
            write_whole(path, raw)


def _ground(board: Document) -> Document:
    """How far a picture is shrunk depends on the other boards."""
    return board | {"picture": "picture" in board}


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot be made: {error.strerror}") from None
