"""Files as Windows wants them."""

import sys
from pathlib import Path, PureWindowsPath

import pytest

from vtt.files.problems import BadInput
from vtt.files.writing import file_stem, write_whole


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
            write_whole(path, "new")
        except BadInput as error:
            trouble = str(error)
    assert {each.name: each.read_text("utf-8") for each in tmp_path.iterdir()} == {"game": kept}
    assert ("Another program is using it" in trouble) == (kept == "old")
