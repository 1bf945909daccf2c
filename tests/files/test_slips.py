"""Likely slips in a hand-written army get the message that cures them."""

import pytest

from vtt.files.armies import shipped_armies
from vtt.files.problems import BadInput
from vtt.files.scenarios import check_file


def problems(tmp_path, text):
    (path := tmp_path / "army.toml").write_text(text, "utf-8")
    with pytest.raises(BadInput) as refusal:
        check_file(path)
    return refusal.value.problems


@pytest.mark.parametrize("line", ["ws = 3+", "range = 15 cm", "gun = { range = 15 cm }"])
def test_a_bare_sign_or_unit_is_told_to_take_quotes(tmp_path, line):
    assert "goes in quotes, as in" in problems(tmp_path, line)[0].cause


def test_a_skirmish_army_that_names_no_game_is_told_so(tmp_path):
    text = shipped_armies()["border-rifles"].read_text("utf-8").replace('ruleset = "action-points"', "")
    assert [problem.place for problem in problems(tmp_path, text)] == ["ruleset"]
