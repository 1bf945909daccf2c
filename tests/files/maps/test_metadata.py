"""No picture that is written holds a camera's notes."""

import base64
import io
import json
import re
import struct
from dataclasses import replace

import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

from tests import builders
from tests.files.maps.builders import BLUE, RED, map_file, picture_file
from tests.files.maps.test_pictures import archive_of, opening
from vtt.files.armies.listing import copy_to_own_armies
from vtt.files.maps.pictures import fitted, is_picture, pixels_of
from vtt.files.maps.universal_vtt import import_map
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario
from vtt.files.scenarios.safety_copies import recovered, update_safety_copy
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import army_folder, scenario_folder
from vtt.shipped import ASSETS

SECRET = b"12 Willow Lane"


def exif(orientation=1):
    notes = Image.Exif()
    notes[0x0112] = orientation
    notes.get_ifd(0x8825)[0x0012] = SECRET.decode()
    return notes.tobytes()


def heic_file(**options):
    picture = pillow_heif.from_pillow(Image.open(io.BytesIO(picture_file((128, 64)))))
    picture.save(file := io.BytesIO(), **options)
    return file.getvalue()


def jpeg_with(marker, body):
    plain = picture_file(kind="JPEG")
    return plain[:2] + struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + plain[2:]


def png_with(chunk, body):
    notes = PngImagePlugin.PngInfo()
    notes.add(chunk, body, after_idat=True)
    return picture_file(pnginfo=notes)


NOTED = {
    "jpeg-gps": lambda: picture_file(kind="JPEG", exif=exif()),
    "jpeg-xmp": lambda: picture_file(kind="JPEG", xmp=SECRET),
    "jpeg-comment": lambda: picture_file(kind="JPEG", comment=SECRET, progressive=True),
    "jpeg-iptc": lambda: jpeg_with(0xED, b"Photoshop 3.0\0" + SECRET),
    "jpeg-thumbnail": lambda: jpeg_with(0xE0, b"JFXX\0\x10" + picture_file(kind="JPEG", comment=SECRET)),
    "jpeg-profile": lambda: picture_file(kind="JPEG", mode="CMYK", icc_profile=SECRET),
    "jpeg-trailer": lambda: picture_file(kind="JPEG", restart_marker_blocks=1) + SECRET + b"\xff\xd9",
    "png-gps": lambda: picture_file(exif=exif()),
    "png-text": lambda: png_with(b"tEXt", b"Place\0" + SECRET),
    "png-private": lambda: png_with(b"prVw", SECRET),
    "png-trailer": lambda: picture_file(mode="P", transparency=0) + SECRET,
    "webp-gps": lambda: picture_file(kind="WEBP", exif=exif()),
    "webp-xmp": lambda: picture_file(kind="WEBP", xmp=SECRET, lossless=True),
    "webp-profile": lambda: picture_file(kind="WEBP", icc_profile=SECRET),
    "webp-trailer": lambda: picture_file(kind="WEBP") + SECRET,
}


def pixels(content):
    return Image.open(io.BytesIO(content)).convert("RGBA").tobytes()


def pictures_in(text):
    return [base64.b64decode(each) for each in re.findall(r'"((?:/9j/|iVBOR)[^"]+)"', text)]


@pytest.mark.parametrize("case", NOTED)
def test_every_kind_of_note_goes_and_no_pixel_changes(case):
    content = NOTED[case]()
    kept = fitted(content).content
    assert (SECRET in content, SECRET in kept) == (True, False)
    assert pixels(kept) == pixels(content)
    assert fitted(kept).content == kept


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_photo_taken_on_its_side_is_kept_upright(kind):
    notes = {"exif": exif(orientation=6)}
    content = heic_file(**notes, xmp=SECRET) if kind == "HEIC" else picture_file((128, 64), kind, **notes)
    kept = fitted(content).content
    image = Image.open(io.BytesIO(kept))
    assert (SECRET in content, SECRET in kept, image.size) == (True, False, (64, 128))
    assert [image.getpixel((32, y)) for y in (20, 100)] == [pytest.approx(c, abs=14) for c in (RED, BLUE)]


def test_a_scenario_may_name_a_heic_photo_and_one_cut_short_is_called_damaged(tmp_path):
    (photo := tmp_path / "IMG_0001.HEIC").write_bytes(heic_file())
    assert pixels_of(opening(tmp_path, photo.name).setup.table.picture.content).size == (128, 64)
    assert is_picture(photo)
    for length in (40, -30):
        photo.write_bytes(heic_file()[:length])
        with pytest.raises(BadInput, match="The picture is damaged"):
            opening(tmp_path, photo.name)


def test_the_copy_of_a_photo_that_a_scenario_names_has_no_notes(tmp_path):
    (tmp_path / "club.jpg").write_bytes(original := NOTED["jpeg-gps"]())
    document = builders.scenario([], [], picture={"file": "club.jpg", "width": 120, "height": 90})
    (tmp_path / "club.json").write_text(json.dumps(document))
    saved = Draft.open(tmp_path / "club.json").save("mine")
    assert [SECRET in path.read_bytes() for path in scenario_folder().glob("*.jpg")] == [False]
    assert open_scenario(saved).setup.table.picture
    assert (tmp_path / "club.jpg").read_bytes() == original


def test_the_copy_of_a_token_has_no_notes(tmp_path):
    (tmp_path / "face.png").write_bytes(NOTED["png-text"]())
    army = (ASSETS / "armies/border-rifles.toml").read_text("utf-8")
    army = re.sub(r"(?m)^\[profiles\.[\w-]+\]$", r'\g<0>\ntoken = "face.png"', army, count=1)
    (tmp_path / "army.toml").write_text(army, "utf-8")
    copy_to_own_armies(tmp_path / "army.toml")
    assert SECRET not in (army_folder() / "face.png").read_bytes()


def test_the_picture_of_an_imported_map_has_no_notes(tmp_path):
    path = map_file(tmp_path, image=base64.b64encode(NOTED["png-text"]()).decode())
    import_map(path, "alternating", 1, tmp_path)
    assert SECRET not in (tmp_path / "keep.png").read_bytes()


def test_a_save_that_holds_notes_loses_them_when_it_is_saved_again(tmp_path):
    (tmp_path / "ground.png").write_bytes(picture_file())
    position, noted = opening(tmp_path), base64.b64encode(NOTED["jpeg-comment"]()).decode()
    table, (blue, red) = position.setup.table, position.setup.sides
    table = replace(table, picture=replace(table.picture, content=noted))
    setup = replace(position.setup, table=table, sides=(replace(blue, tokens={"rifleman": noted}), red))
    archive_of(replace(position, setup=setup)).write(tmp_path / "old", "Old")
    SavedGame.open(tmp_path / "old").write(tmp_path / "new", "New")
    old, new = (pictures_in((tmp_path / name).read_text("utf-8")) for name in ("old", "new"))
    assert [SECRET in each for each in old + new] == [True, True, False, False]
    assert pixels(new[0]) == pixels(old[0])


def test_a_safety_copy_that_holds_notes_loses_them_when_it_is_written_again(tmp_path):
    document = builders.scenario([], [], picture={"file": "club.jpg?1", "width": 120, "height": 90})
    noted = {"club.jpg?1": base64.b64encode(NOTED["jpeg-comment"]()).decode()}
    kept = {"folder": str(tmp_path), "file": None, "document": document, "pictures": noted}
    (copy := tmp_path / "copy.json").write_text(json.dumps(kept))
    update_safety_copy(recovered(copy))
    assert [SECRET in each for each in pictures_in(copy.read_text())] == [False]
