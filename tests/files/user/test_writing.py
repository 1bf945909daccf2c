"""Files as Windows wants them."""

import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from vtt.files.text.problems import BadInput
from vtt.files.user.writing import file_stem, write_atomically


@pytest.mark.parametrize(
    "name", ["CON", "nul.txt", "Aux .old", "COM¹", "conout$", "a:b", "a\\b", "why?", "the end. ", "..", ""]
)
def test_any_name_makes_a_file_that_windows_allows(name):
    stem = file_stem(name)
    assert not PureWindowsPath(f"{stem}.toml").is_reserved()
    assert set(stem).isdisjoint('<>:"/\\|?*')
    assert stem[-1] not in ". "


@pytest.mark.parametrize(("refusals", "kept"), [(2, "new"), (100, "old")])
def test_a_file_that_is_open_on_windows_is_waited_for_and_never_lost(tmp_path, monkeypatch, refusals, kept):
    (path := tmp_path / "game").write_text("old", "utf-8")
    replace, left, trouble = Path.replace, iter(range(refusals, -1, -1)), ""

    def held(draft, target):
        if next(left):
            raise PermissionError
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "replace", held)
        patch.setattr("time.sleep", lambda seconds: None)
        try:
            write_atomically(path, "new")
        except BadInput as error:
            trouble = str(error)
    assert {each.name: each.read_text("utf-8") for each in tmp_path.iterdir()} == {"game": kept}
    assert ("Another program is using it" in trouble) == (kept == "old")


@pytest.mark.skipif(sys.platform == "win32", reason="There, a draft is cleared only once it is old.")
def test_the_draft_of_a_killed_writer_is_cleared_and_that_of_a_living_one_is_not(tmp_path):
    script = (
        "import os, sys, pathlib; from vtt.files.user.writing import write_atomically;"
        "os.fsync = lambda file: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), 'half')"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "game"], check=False)
    assert len(list(tmp_path.glob(".*.draft"))) == 1
    (living := tmp_path / f".{os.getppid()}-1.draft").touch()
    write_atomically(tmp_path / "other", "whole")
    assert {path.name for path in tmp_path.iterdir()} == {living.name, "other"}


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such modes.")
def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "game").touch(0o600)
    write_atomically(path, "new")
    assert path.stat().st_mode & 0o777 == 0o600
