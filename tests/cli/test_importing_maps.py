"""Shut doors and catalogues, in the commands."""

import zipfile

import pytest

from tests.files.maps.builders import map_file
from vtt.files.scenarios.opening import open_scenario

CATALOGUE = '<?xml version="1.0"?>\n<catalogue name="Fen Wardens"/>'
GAME_SYSTEM = '<?xml version="1.0"?>\n<gameSystem name="Fen Wars"/>'


def test_a_flag_leaves_the_doors_shut(vtt, tmp_path):
    path = map_file(tmp_path, [[(2, 2), (8, 2)]], [[(8, 2), (10, 2)]])
    result = vtt("import", path, "-o", tmp_path / "out.toml", "--shut-doors")
    assert (result.exit_code, result.stderr) == (0, "")
    blockers = open_scenario(tmp_path / "out.toml").setup.sight_blockers.blockers
    assert sum(blocker.shape.length for blocker in blockers) == pytest.approx(8)


@pytest.mark.parametrize("name", ["fen.cat", "fen.catz", "fen.gst", "FEN.GSTZ", "fen.ros", "fen.xml"])
def test_a_catalogue_is_named_for_what_it_is(vtt, tmp_path, name):
    path, text = tmp_path / name, GAME_SYSTEM if "gst" in name.lower() else CATALOGUE
    if name.lower().endswith("z"):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name[:-1], text)
    else:
        path.write_text(text, "utf-8-sig")
    for result in (vtt("import", path, "-o", tmp_path / "out.toml"), vtt("check", path)):
        assert result.exit_code == 1
        assert f"{name}: This is a BattleScribe catalogue" in result.stderr
