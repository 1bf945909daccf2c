import base64
import json
import struct
import zlib
from dataclasses import replace

import pytest
from PIL import Image

from tests import builders
from tests.files.maps.builders import BLUE, RED, built, picture_file
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.files.maps.pictures import is_picture, read_picture, store
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.session.commands import Begin, GiveOrder
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session


@pytest.fixture
def kept(tmp_path):
    def keep(content):
        (tmp_path / "photo.any").write_bytes(content)
        picture = read_picture(tmp_path / "photo.any")
        name = store(picture, "photo", tmp_path / "kept")
        with Image.open(tmp_path / "kept" / name) as image:
            assert image.size == (picture.width, picture.height)
            return name, image.convert("RGB")

    return keep


def opening(folder, file="ground.png", **keys):
    picture = {"file": file, "width": 120, "height": 90, **keys}
    return built(builders.scenario([builders.unit("squad", (10, 10))], picture=picture), folder)


def archive_of(position):
    return SavedGame(
        seat_for(Session(Game.new(ACTION_POINTS, position, 1), ()), {}, open_table=False, solo=True)
    )


def test_a_photo_is_turned_upright_and_loses_its_notes(kept):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Camera maker"
    _name, image = kept(picture_file(kind="JPEG", exif=notes))
    assert image.size == (20, 40)
    assert image.getpixel((10, 5)) == pytest.approx(RED, abs=12)
    assert not image.getexif()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB")])
def test_a_large_picture_is_shrunk_and_keeps_its_colours(kept, kind, mode):
    _name, image = kept(picture_file((8192, 32), kind, mode))
    assert image.size == (4096, 16)
    assert image.resize((2, 1), Image.Resampling.BOX).getpixel((1, 0)) == pytest.approx(BLUE, abs=12)


def test_another_picture_of_the_same_name_is_not_replaced(kept, tmp_path):
    names = [kept(picture_file(size))[0] for size in ((4, 4), (6, 6), (4, 4))]
    assert names == ["photo.png", "photo-2.png", "photo.png"]
    assert is_picture(tmp_path / "photo.any")
    assert not is_picture(tmp_path)


@pytest.mark.parametrize("side", [17_500, 60_000])
def test_too_many_pixels_are_refused_from_the_header(kept, side):
    content = picture_file()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    with pytest.raises(BadInput, match=r"more than 300 million pixels\. Make a smaller copy"):
        kept(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_cut_short_is_named(tmp_path, kind):
    content = picture_file((300, 300), kind)
    (tmp_path / "ground.png").write_bytes(content[: len(content) * 2 // 3])
    with pytest.raises(BadInput, match=r"picture\.file: The picture is damaged"):
        opening(tmp_path)


def test_a_scenario_reads_no_picture_outside_its_folder(tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(picture_file())
    (folder := tmp_path / "scenarios").mkdir()
    (folder / "link.png").symlink_to(secret)
    for name in ("../secret.png", "..\\secret.png", str(secret), "link.png"):
        with pytest.raises(BadInput, match="must be in the scenario’s own folder"):
            opening(folder, name)
    with pytest.raises(BadInput, match="There is no file"):
        opening(folder)
    with pytest.raises(BadInput, match="Unknown key “content”"):
        opening(folder, content="")


def test_a_changed_file_is_read_again(tmp_path):
    for content in (picture_file((4, 4)), picture_file((90, 90))):
        (tmp_path / "ground.png").write_bytes(content)
        assert base64.b64decode(opening(tmp_path).setup.table.picture.content) == content


def test_a_save_holds_its_picture_once_and_needs_no_file(tmp_path):
    (tmp_path / "ground.png").write_bytes(picture_file())
    position = opening(tmp_path, at=[1, 2], angle=3)
    (tmp_path / "ground.png").unlink()
    autosave = Autosave(archive := archive_of(position))
    archive.seat.submit(Begin())
    for _ in range(4):
        archive.seat.session.execute(GiveOrder(Default()))
        autosave()
    text, picture = autosave.path.read_text(), position.setup.table.picture
    assert (text.count("\n"), text.count(json.dumps(picture.content))) == (5, 1)
    assert SavedGame.open(autosave.path).seat.session.game.position.setup.table.picture == picture


@pytest.mark.parametrize("change", [{"content": "?"}, {"content": "AAAA"}, {"width": 0}, {"height": 1e300}])
def test_a_save_with_a_bad_picture_is_refused(tmp_path, change):
    (tmp_path / "ground.png").write_bytes(picture_file())
    position = opening(tmp_path)
    table = replace(position.setup.table, picture=replace(position.setup.table.picture, **change))
    archive_of(replace(position, setup=replace(position.setup, table=table))).write(tmp_path / "save", "Bad")
    with pytest.raises(BadInput, match="picture"):
        SavedGame.open(tmp_path / "save")
