"""The bytes of a picture: what they really are, and making them small enough to carry in a file."""

import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from hexside.engine.errors import BadInput
from hexside.files.documents import MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_READ = 40 * MEGABYTE
MOST_CARRIED = 3 * MEGABYTE  # as text that is 4 MB, which leaves room in a scenario's 5
_MOST_PIXELS = 80_000_000
_LONGEST_SIDE = 6000
_KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "WEBP": "webp"}  # a phone's JPEG may hold several
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


@contextmanager
def _opened(raw: bytes, where: str) -> Iterator["Image"]:
    from PIL import Image

    too_large = BadInput(f"{where}: has more than {_MOST_PIXELS // 10**6} million pixels; scale it down")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(BytesIO(raw), formats=["PNG", "JPEG", "WEBP"]) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise too_large
                yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise BadInput(
            f"{where}: is not a whole PNG, JPEG or WebP picture; save it as one of those"
        ) from None


def _address(kind: str, raw: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(raw).decode()}"


def picture_data(raw: bytes, where: str, most: int = MOST_CARRIED) -> tuple[str, float]:
    """A picture as a `data` URL, and the scale by which it shrank to fit into `most` bytes.

    A camera's notes are left out, since they may say where the picture was taken.
    """
    from PIL import Image, ImageOps

    if len(raw) > MOST_READ:
        raise BadInput(f"{where}: is larger than the limit of {MOST_READ // MEGABYTE} MB")
    with _opened(raw, where) as image:
        image.load()
        if len(raw) <= most and max(image.size) <= _LONGEST_SIDE and not {"exif", "xmp"} & set(image.info):
            return _address(_KINDS[image.format or ""], raw), 1
        upright = ImageOps.exif_transpose(image) or image
        if upright.mode != "RGB":
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA")).convert("RGB")
        scale = min(1, _LONGEST_SIDE / max(upright.size))
        while True:
            size = max(1, round(upright.width * scale)), max(1, round(upright.height * scale))
            smaller, saved = upright.resize(size), BytesIO()
            smaller.info = {}
            smaller.save(saved, "JPEG", quality=85)
            if saved.tell() <= most:
                return _address("jpeg", saved.getvalue()), scale
            scale *= 0.95 * (most / saved.tell()) ** 0.5


@lru_cache(maxsize=8)
def checked(data: str, where: str) -> tuple[str, tuple[int, int]]:
    """The URL, saying what its bytes really are, and the picture's size as a browser shows it."""
    if len(data) > 5 * MEGABYTE:
        raise BadInput(f"{where}: is larger than the limit of 5 MB")
    try:
        raw = b64decode("".join(data.rpartition(",")[2].split()), validate=True)
    except ValueError:
        raise BadInput(
            f'{where}: must be a picture in base 64, as in "data:image/png;base64,iVBOR..."'
        ) from None
    with _opened(raw, where) as image:
        kind = _KINDS[image.format or ""]
        on_its_side = kind == "jpeg" and image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE
        return _address(kind, raw), (image.height, image.width) if on_its_side else image.size
