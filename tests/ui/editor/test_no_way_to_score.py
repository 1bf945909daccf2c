"""A scenario in which nobody can score gets a warning, and still plays."""

import pytest
from click.testing import CliRunner

from tests.builders import dummy, scenario, unit
from tests.files.samples import written
from tests.ui.editor.test_table_editor import me
from vtt.cli import main

__all__ = ["me"]

WARNING = "Nobody can score"


def check(path):
    return CliRunner().invoke(main, ["check", str(path)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("own", "keys", "warned"),
    [
        ({}, {}, True),
        ({}, {"objectives": [{"at": [50, 50], "points": 0}]}, True),
        ({"kill_points": 0}, {"kill_points": 1}, True),
        ({}, {"objectives": [{"at": [50, 50], "points": 1}]}, False),
        ({}, {"kill_points": 1}, False),
        ({"kill_points": 1}, {}, False),
    ],
)
def test_check_warns_and_succeeds(tmp_path, own, keys, warned):
    blue, red = [unit("a", (20, 20), **own)], [unit("b", (50, 20), **own), dummy("c", (60, 60))]
    result = check(written(scenario(blue, red, **keys), tmp_path, "field.json"))
    assert (result.exit_code, "is valid" in result.stdout, WARNING in result.stderr) == (0, True, warned)


def test_an_army_gets_no_warning():
    assert check("border-rifles").stderr == ""


def test_the_editor_warns_until_something_is_worth_points(me):
    me.edit()
    assert "No problem" not in me.words()
    me.click("problems")
    assert WARNING in me.words()
    me.click("tool-mission", "kill-points-plus")
    assert "No problem" in me.words()
