"""A command replaces its own earlier output, and destroys nothing else."""

import csv
import os
import subprocess
import sys

import pytest

from tests.files.maps.builders import map_file, picture_file
from tests.games.alternating.files.rosters.kit import fen_host, saved
from vtt.files.armies.finding import shipped_armies


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


def test_a_render_never_replaces_the_picture_of_its_own_scenario(vtt, tmp_path):
    vtt("import", map_file(tmp_path, name="tower.dd2vtt"), "-o", tmp_path / "tower.toml")
    before = (tmp_path / "tower.png").read_bytes()
    result = vtt("render", tmp_path / "tower.toml", "-o", tmp_path / "tower.png")
    assert (result.exit_code, (tmp_path / "tower.png").read_bytes()) == (1, before)
    assert "a file that it is made from" in result.stderr


def test_a_render_replaces_its_own_picture_and_keeps_anything_else(vtt, scenario, tmp_path):
    (out := tmp_path / "out.png").write_bytes(army := shipped_armies()["iron-vigil"].read_bytes())
    assert str(tmp_path / "out.png.bak") in vtt("render", scenario(), "-o", out).stderr
    first = out.read_bytes()
    assert vtt("render", scenario({"table.width": 130}), "-o", out).stderr == ""
    assert out.read_bytes() != first
    assert names(tmp_path) == ["out.png", "out.png.bak", "scenario.json"]
    assert (tmp_path / "out.png.bak").read_bytes() == army


def test_a_render_that_fails_leaves_the_old_picture_whole(vtt, scenario, tmp_path):
    resource = pytest.importorskip("resource")
    vtt("render", scenario({"table.width": 130}), "-o", out := tmp_path / "out.png")
    before, call = out.read_bytes(), [sys.executable, "-m", "vtt", "render", scenario(), "-o", out]
    result = subprocess.run(
        call,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16)),
    )
    assert (result.returncode, names(tmp_path)) == (1, ["out.png", "scenario.json"])
    assert out.read_bytes() == before


def test_an_import_keeps_an_army_that_was_corrected(vtt, tmp_path):
    call = ("import", saved(tmp_path, fen_host()), "-o", army := tmp_path / "army.toml")
    for _twice in range(2):
        assert ".bak" not in vtt(*call).stderr
    for copy in ("army.toml.bak", "army.toml.2.bak"):
        army.write_text(corrected := army.read_text("utf-8") + f"# for {copy}\n", "utf-8")
        assert str(tmp_path / copy) in vtt(*call).stderr
        assert (tmp_path / copy).read_text("utf-8") == corrected


def report(vtt, path, seed=1, language="en"):
    options = ("--games", 1, "--bots", "random,random", "--workers", 1, "--seed", seed)
    return vtt("--lang", language, "playtest", "first-patrol", *options, "--report", path)


def test_a_report_keeps_an_unrelated_csv_and_replaces_its_own(vtt, tmp_path):
    (tmp_path / "x.csv").write_text("accounts", "utf-8")
    assert str(tmp_path / "x.csv.bak") in report(vtt, tmp_path / "x.html").stderr
    assert ".bak" not in report(vtt, tmp_path / "x.html", seed=2).stderr
    assert names(tmp_path) == ["x.csv", "x.csv.bak", "x.html"]
    assert (tmp_path / "x.csv.bak").read_text("utf-8") == "accounts"


def test_in_french_a_spreadsheet_gets_semicolons_and_a_script_still_gets_commas(vtt, tmp_path):
    assert "x-excel.csv" in report(vtt, tmp_path / "x.html", language="fr").stderr
    for_scripts, for_people = (
        list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines(), delimiter=separator))
        for name, separator in (("x.csv", ","), ("x-excel.csv", ";"))
    )
    assert for_people == for_scripts
    assert for_people[0][:2] == ["game", "rules"]


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "ascii"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_narrow_output_gets_plain_signs_and_no_escapes(tmp_path, encoding, language):
    (path := tmp_path / "−1 → ≤ 2.toml").write_text(
        'ruleset = "alternating"\n[rules]\ncoherency = 3', "utf-8"
    )
    call = [sys.executable, "-m", "vtt", "--lang", language, "check", path]
    printed = subprocess.run(
        call, capture_output=True, env={**os.environ, "PYTHONIOENCODING": encoding}
    ).stdout
    assert b"-1 -> <= 2.toml" in printed
    assert b"\\u" not in printed
    assert b"\\x" not in printed


def test_the_engine_keeps_a_save_that_holds_what_the_new_one_lacks(engine, tmp_path):
    play, save = {"do": "default"}, {"do": "save", "path": str(path := tmp_path / "club")}
    engine(play, save)
    assert "copy" not in engine(play, play, save)[-1]
    longer = path.read_bytes()
    assert engine(play, save)[-1]["copy"] == f"{path}.bak"
    assert path.with_name("club.bak").read_bytes() == longer


def test_an_import_keeps_the_result_of_importing_another_file(vtt, tmp_path):
    for name, size in (("tower.dd2vtt", 3), ("keep.dd2vtt", 4)):
        source = map_file(tmp_path, walls=[[(1, 1), (size, 1)]], name=name)
        result = vtt("import", source, "-o", tmp_path / "out.toml")
    assert str(tmp_path / "out.toml.bak") in result.stderr


def test_an_import_names_a_picture_or_one_of_our_own_files(vtt, tmp_path):
    (photo := tmp_path / "photo.png").write_bytes(picture_file())
    assert "This is a picture" in vtt("import", photo, "-o", tmp_path / "out.toml").stderr
    assert "own files" in vtt("import", shipped_armies()["iron-vigil"], "-o", tmp_path / "out.toml").stderr
