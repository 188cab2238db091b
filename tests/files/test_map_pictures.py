"""A picture of the user's own board: what is let in, where it lies, and what carries it."""

import json
import struct
import zlib
from base64 import b64decode
from io import BytesIO
from random import Random

import pytest
from joined import PRINTED, as_data, built, image_bytes
from PIL import Image

import hexside
from hexside import BadInput, catalog, drawing
from hexside.catalog import mapping
from hexside.files.maps import build_map, picture_data

PLAIN = {"columns": 6, "rows": 4}
DATA = as_data(image_bytes())
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def lies_at(picture, x, y):
    point = picture.origin + x * picture.across + y * picture.down
    return pytest.approx((point.real, point.imag), abs=0.02)


def centre(map_, name):
    return map_.grid.centre(map_.grid.find(name))


def packed(folder, picture, **options):
    return catalog.pack_map(PLAIN | {"picture": picture}, folder / "map.toml", **options)


@pytest.mark.parametrize(
    "anchors",
    [
        {"0101": [10, 12], "0604": [70, 55]},
        {"0101": [70, 5], "0604": [12, 55]},
        {"0101": [10, 12], "0604": [70, 30], "0104": [11, 28]},
    ],
    ids=["scaled", "on-its-side", "stretched"],
)
@pytest.mark.parametrize("turned", [False, True])
def test_each_anchor_lies_on_its_hex(anchors, turned):
    board = PLAIN | {"picture": {"data": DATA, "anchors": anchors}}
    map_ = built(boards=[{"map": PLAIN}, {"map": board, "turned": turned}])
    for name, pixel in anchors.items():
        assert centre(map_, f"B-{name}") == lies_at(map_.pictures[0], *pixel)


def test_without_anchors_a_picture_is_the_whole_cardboard():
    map_ = built(**PRINTED, picture={"data": as_data(image_bytes(size=(320, 200)))})
    assert centre(map_, "A1") == lies_at(map_.pictures[0], 0, 10)
    assert centre(map_, "FF11") == lies_at(map_.pictures[0], 310, 200)


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    return image_bytes()[:12] + header + struct.pack(">I", zlib.crc32(header)) + image_bytes()[33:]


@pytest.mark.parametrize(
    ("picture", "told"),
    [
        ({"data": as_data(SVG, "image/svg+xml")}, "is not a whole PNG, JPEG or WebP"),
        ({"data": as_data(image_bytes("GIF"))}, "is not a whole PNG, JPEG or WebP"),
        ({"data": "board.png"}, "must be a picture in base 64"),
        ({"data": as_data(huge_png())}, "more than 80 million pixels"),
        ({"file": "board.png"}, "must be given as `data`"),
        ({"use": "play"}, "needs either a `file` or `data`"),
        ({"data": DATA, "anchors": {"0101": [1, 1]}}, "needs two hexes or three"),
        ({"data": DATA, "anchors": {"0101": [1, 1], "0102": [1, 1]}}, "at different pixels"),
        ({"data": DATA, "anchors": {"0101": [1, 1], "0909": [9, 9]}}, "'0909' is not a hex"),
        ({"data": DATA, "anchors": {"0101": [1, 1], "0102": [1, 9], "0103": [5, 20]}}, "in one line"),
        ({"data": DATA, "anchors": {"0101": [70, 1], "0104": [70, 50], "0601": [1, 9]}}, "mirrored"),
        ({"data": DATA, "anchors": {"0101": [1, float("nan")], "0102": [1, 9]}}, "anchors"),
    ],
)
def test_a_bad_picture_is_refused(picture, told):
    with pytest.raises(BadInput, match=told):
        built(**PLAIN, picture=picture)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_is_called_what_its_bytes_are(kind):
    raw = image_bytes(kind)
    map_ = built(**PLAIN, picture={"data": as_data(raw, "image/svg+xml")})
    assert map_.pictures[0].data == as_data(raw, f"image/{kind}")


def test_only_a_picture_in_the_maps_folder_is_read(tmp_path):
    folder = tmp_path / "maps"
    (folder / "scans").mkdir(parents=True)
    for path in (tmp_path / "private.png", folder / "scans" / "a.png"):
        path.write_bytes(image_bytes())
    (folder / "diary.png").write_text("Dear diary", encoding="utf-8")
    (folder / "torn.png").write_bytes(image_bytes()[:-40])
    assert packed(folder, "scans\\a.png")["picture"] == {"data": DATA}
    for name in ("../private.png", str(tmp_path / "private.png")):
        with pytest.raises(BadInput, match="must be in the map's own folder"):
            packed(folder, name)
    for name, told in [
        ("diary.png", "not a whole"),
        ("torn.png", "not a whole"),
        ("scans", "there is no file"),
    ]:
        with pytest.raises(BadInput, match=told):
            packed(folder, name)


def test_a_picture_for_tracing_is_not_needed_to_play(tmp_path):
    picture = {"file": "scan.png", "use": "trace"}
    assert packed(tmp_path, picture) == PLAIN
    (tmp_path / "scan.png").write_bytes(image_bytes())
    map_ = build_map(packed(tmp_path, picture, tracing=True), "map")
    assert DATA in drawing.pictures_svg(map_) and DATA not in drawing.map_svg(map_)


def test_a_photograph_is_set_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "My kitchen"
    raw = image_bytes("JPEG", exif=notes)
    carried = b64decode(picture_data(raw, "photo")[0].partition(",")[2])
    assert b"My kitchen" in raw and b"My kitchen" not in carried
    assert Image.open(BytesIO(carried)).size == (60, 80)
    assert built(**PLAIN, picture={"data": as_data(raw)}).pictures[0].size == (60, 80)


def test_a_large_picture_shrinks_and_its_anchors_with_it(tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "MOST_CARRIED", 20_000)
    Image.frombytes("RGB", (400, 300), Random(1).randbytes(360_000)).save(tmp_path / "scan.png")
    map_ = build_map(
        packed(tmp_path, {"file": "scan.png", "anchors": {"0101": [0, 0], "0604": [400, 300]}}), "map"
    )
    (picture,) = map_.pictures
    assert len(picture.data) < 27_000 and picture.size[0] < 400
    assert (
        abs(picture.origin + complex(*picture.size) * picture.across - complex(*centre(map_, "0604"))) < 0.05
    )


def test_a_picture_takes_the_place_of_our_terrain():
    board = PLAIN | {"terrain": {"swamp": "0202"}}
    pictured, reeds = board | {"picture": {"data": DATA}}, "#48663f"
    shown, ours = (drawing.map_svg(built(**pictured), pictures=wanted) for wanted in (True, False))
    assert shown.index(DATA) < shown.index(">0101<") and reeds not in shown
    assert DATA not in ours and reeds in ours
    mixed = drawing.map_svg(built(boards=[{"map": pictured}, {"map": board}]))
    assert DATA in mixed and reeds in mixed


@pytest.mark.parametrize("scenario", ["first-contact", "1940-29"])
def test_a_record_carries_its_picture_once_and_an_action_does_not(tmp_path, scenario):
    documents = catalog.open_box(scenario).documents
    (tmp_path / "scan.png").write_bytes(image_bytes())
    document = documents["scenario"] | {"map": documents["map"] | {"picture": "scan.png"}}
    game = hexside.new_game(catalog.pack(document, tmp_path / "own.toml"), seed=1)
    game.save(tmp_path / "game.json")
    (tmp_path / "scan.png").unlink()
    assert (tmp_path / "game.json").read_text(encoding="utf-8").count(DATA) == 1
    assert DATA not in json.dumps([game.record(after={}), game.view(None)])
    assert DATA in drawing.map_svg(hexside.load(tmp_path / "game.json").scenario.map)
