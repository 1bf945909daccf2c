import json

import pytest

from tests.files.maps.builders import map_file
from vtt.files.documents.reading import read_document


@pytest.fixture
def keep(tmp_path):
    return map_file(tmp_path, [[(2, 2), (8, 2)]], [[(8, 2), (9, 2)]], name="old keep.json")


@pytest.mark.parametrize("name", ["out.toml", "maps/out.JSON"])
def test_a_map_becomes_a_valid_scenario(vtt, keep, tmp_path, name):
    result = vtt("import", keep, "-o", tmp_path / name, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["width"], answer["height"]) == (0, 20, 10)
    assert answer["warnings"][0] in result.stderr
    assert read_document(tmp_path / name)["title"] == "Old keep"
    assert vtt("check", tmp_path / name).exit_code == 0


@pytest.mark.parametrize(
    ("square", "width"), [("1", 20), ("2,5", 50), ("2.5cm", 50), ("1in", 50.8), ('1"', 50.8), (" 25 MM", 50)]
)
def test_a_square_is_a_length_in_any_unit(vtt, keep, tmp_path, square, width):
    options = ("--ruleset", "action-points", "--square", square, "--json")
    assert json.loads(vtt("import", keep, "-o", tmp_path / "out.toml", *options).stdout)["width"] == width


@pytest.mark.parametrize(
    "wrong", [("--square", each) for each in ("0", "-1", "nan", "5ft", "")] + [("-o", "a.png")]
)
def test_a_wrong_call_writes_nothing(vtt, keep, tmp_path, wrong):
    assert vtt("import", keep, "-o", tmp_path / "out.toml", *wrong).exit_code == 2
    assert list(tmp_path.iterdir()) == [keep]


def test_the_map_itself_is_never_replaced(vtt, keep, tmp_path):
    before = keep.read_bytes()
    (tmp_path / "link.json").symlink_to(keep)
    for output in (keep, tmp_path / "link.json"):
        assert vtt("import", keep, "-o", output).exit_code == 1
    assert keep.read_bytes() == before


def test_a_map_and_a_scenario_are_not_taken_for_each_other(vtt, keep, scenario, tmp_path):
    assert "vtt import" in vtt("check", keep).stderr
    assert "own files" in vtt("import", scenario(), "-o", tmp_path / "out.toml").stderr
