"""Files that are damaged, foreign or rewritten, and disks that fail."""

import errno
import gzip
import json
import os
import random
import re
from functools import cache

import pytest

from tests.files.saves.games import Table, kept
from tests.files.saves.schema import FOLDER
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.folder import all_saves, path_for
from vtt.files.saves.forms import FORMAT
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import END, is_save, sealed_line
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import autosave_folder
from vtt.files.user.writing import write_atomically
from vtt.session.commands import SetNote

AUTOSAVE = FOLDER / "autosave.sandtable"
TEXT = AUTOSAVE.read_text("utf-8")
CONTENT = TEXT.encode()
LINES = TEXT.splitlines(keepends=True)


@cache
def original():
    return kept(SavedGame.open(AUTOSAVE).seat)


@pytest.fixture
def opened(tmp_path):
    """The archive, or else the message. Either way the file is left alone."""

    def attempt(content):
        path = tmp_path / "file"
        path.write_bytes(content := content.encode() if isinstance(content, str) else content)
        try:
            return SavedGame.open(path)
        except BadInput as error:
            message = str(error)
        finally:
            assert path.read_bytes() == content
        assert message.startswith(f"{path}: ")
        return message

    return attempt


def resealed(**changes):
    save = {key: value for key, value in json.loads(LINES[0]).items() if key != "checksum"}
    return sealed_line(save | changes)


def test_a_file_cut_anywhere_is_refused_or_loses_only_what_was_cut(opened):
    ends = [match.end() for match in re.finditer("\n", TEXT)]
    for cut in {
        *range(1, 30),
        *range(1, len(TEXT), 401),
        *(end + off for end in ends for off in (-2, -1, 1)),
    }:
        found, whole = opened(TEXT[:cut]), [end for end in ends if end - 1 <= cut]
        if not whole:
            assert "damaged" in found or (cut < 20 and "not a saved game" in found)
        else:
            assert bool(found.damage) == (len(TEXT) > cut > whole[-1])
            assert kept(found.seat) == kept(opened(TEXT[: whole[-1]]).seat)


def test_a_flipped_bit_is_always_noticed(opened, tmp_path):
    rng = random.Random(0)
    for at in (*range(34), *rng.sample(range(len(CONTENT)), 150)):
        flipped = CONTENT[at] ^ 1 << rng.randrange(8)
        found = opened(CONTENT[:at] + bytes([flipped]) + CONTENT[at + 1 :])
        assert is_save(tmp_path / "file")
        if isinstance(found, str):
            assert "damaged" in found or "newer" in found
        else:
            # The 17th digit of a number may not change it.
            assert (found.damage and at >= len(LINES[0]) - 1) or kept(found.seat) == original()


def each_line(rewrite):
    return "\n".join(rewrite(line) for line in LINES)


def as_javascript(number):
    return int(float(number)) if float(number).is_integer() else float(number)


REWRITTEN = {
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "no last newline": TEXT.rstrip(),
    "blank lines": f"\n\n{TEXT}\n \n",
    "from a forum": f"```json\n{TEXT}```\n",
    "indented": each_line(lambda line: json.dumps(json.loads(line), indent=2, ensure_ascii=False)),
    "3 for 3.0": each_line(lambda line: json.dumps(json.loads(line, parse_float=as_javascript))),
}


@pytest.mark.parametrize("way", REWRITTEN)
def test_it_survives_editors_and_mail(opened, way):
    found = opened(REWRITTEN[way])
    assert (kept(found.seat), found.damage) == (original(), None)


REFUSED = {
    "empty": (b"", "is empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a saved game"),
    "compressed": (gzip.compress(CONTENT), "not a saved game"),
    "other JSON": ('{"format": 1, "journal": []}', "not a saved game"),
    "newer": (f'{{"sandtable": "save", "format": {FORMAT + 1}}}', "A newer Sandtable wrote"),
    "a newer ruleset": (resealed(ruleset="naval"), "newer Sandtable probably"),
    "a newer key": (resealed(weather="rain"), "newer Sandtable probably"),
    "no format": (resealed(format="1"), "damaged"),
    "edited": (TEXT.replace('"turn":1', '"turn":2'), "damaged"),
    "keys sorted": (json.dumps(json.loads(LINES[0]), sort_keys=True), "damaged"),
    "a hole": (CONTENT[:5000] + bytes(512) + CONTENT[5512:], "damaged"),
    "no journal": (resealed(journal=[]), "damaged"),
    "too deep": ('{"sandtable":"save","x":' + "[" * 100_000, "damaged"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_the_message_names_the_cause(opened, kind):
    content, cause = REFUSED[kind]
    assert cause in opened(content)


def test_what_a_later_release_put_in_the_past_is_met_on_opening(opened):
    start = json.loads(LINES[0])["start"]
    first, *rest = json.loads(LINES[0])["journal"]
    journal = [{**first, "changes": [*first["changes"], [["dice", "loaded"]]]}, *rest]
    start["dice"]["loaded"] = True
    assert "Unknown key “loaded”" in opened(resealed(start=start, journal=journal, release="999.0"))


def fail(code):
    def failing(*_args, **_kwargs):
        raise OSError(code, os.strerror(code))

    return failing


@pytest.mark.parametrize(
    ("where", "code"),
    [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EACCES), ("pathlib.Path.replace", errno.EIO)],
)
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, where, code):
    path = tmp_path / "folder" / "game"
    write_atomically(path, CONTENT)
    saved_game = Table("action-points", 11).saved_game
    with monkeypatch.context() as patch:
        patch.setattr(where, fail(code))
        with pytest.raises(BadInput, match=f"game: The file cannot be written: {os.strerror(code)}"):
            saved_game.write(path, "")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (CONTENT, [path])


def test_a_link_stays_a_link_and_a_pipe_a_pipe(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "game")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "game").read_text() == "new"
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput):
        write_atomically(tmp_path / "pipe", "new")
    assert not is_save(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def autosaved(game="", seed=11):
    table = Table("action-points", seed)
    table.saved_game.game = game or table.saved_game.game
    autosave = Autosave(table.saved_game)
    table.session.attach_saver(autosave)
    return table.play(1), autosave


def test_an_autosave_reports_a_disk_that_fills_in_mid_line_and_then_catches_up():
    resource = pytest.importorskip("resource")
    table, autosave = autosaved()
    before, limits = table.session.game, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (autosave.path.stat().st_size + 20, limits[1]))
    try:
        table.play(2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "cannot be written" in str(autosave.trouble)
    assert SavedGame.open(autosave.path).seat.session.game == before
    table.play(1)
    assert (autosave.trouble, kept(SavedGame.open(autosave.path).seat)) == (None, kept(table.seat))
    assert list(autosave_folder().iterdir()) == [autosave.path]


def test_an_autosave_outlives_a_blocked_folder_and_a_deleted_file():
    write_atomically(autosave_folder(), "in the way")
    table, autosave = autosaved()
    assert "cannot be written" in str(autosave.trouble)
    autosave_folder().unlink()
    table.play(1)
    autosave.path.unlink()
    table.play(1)
    assert (autosave.trouble, kept(SavedGame.open(autosave.path).seat)) == (None, kept(table.seat))


def test_an_order_appends_one_line_that_repeats_no_note():
    table, autosave = autosaved()
    table.session.execute(SetNote(table.session.now, "A long note"))
    before = autosave.path.read_text().removesuffix(END)
    table.play(1)
    (line,) = autosave.path.read_text().removeprefix(before).removesuffix(END).splitlines()
    assert "A long note" not in line


@pytest.mark.parametrize("name", ["Été à Caen", "../up", "con", "", "...", "a/b:c?", "🎲" * 200])
def test_any_name_is_kept_and_stays_in_the_folder(name):
    SavedGame.open(AUTOSAVE).write(path_for(name), name)
    (path,) = all_saves()
    assert SavedGame.open(path).name == name
    assert name != "Été à Caen" or path.name == "Été à Caen.sandtable"
