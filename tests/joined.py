"""Boards, pictures and scenarios for the tests of joined maps."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image

from hexside.files.maps import build_map

DATA = Path(__file__).parent / "data"
JOINED = {system: str(DATA / f"joined-{system}.toml") for system in ("grenadier", "leader")}
PRINTED = {"columns": 33, "rows": 11, "names": "letters", "low_columns": "odd", "geomorphic": True}  # PL 1.4


def built(**keys):
    return build_map(keys, "map.toml")


def named(map_, hexes):
    return " ".join(map_.grid.names[hex_] for hex_ in hexes)


def image_bytes(kind="PNG", size=(80, 60), **options):
    saved = BytesIO()
    Image.new("RGB", size, "#b0c090").save(saved, kind, **options)
    return saved.getvalue()


def as_data(raw, kind="image/png"):
    return f"data:{kind};base64,{b64encode(raw).decode()}"
