"""No change that is given to the lab is dropped in silence."""

import pytest
from click.testing import CliRunner

from tests.files.samples import AMBUSH, CLASH
from tests.playtest.duels import Thread, duel
from vtt.cli.root import main
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import LabScenario

CLASHES = [
    ("morale=2", "morale=3", "“morale”"),
    ("morale=2", " rules.morale = 3", "“morale”"),
    ("speeds.foot={ road = 14, clear = 9 }", "speeds.foot.road=15", "“speeds.foot.road”"),
    ("kinds.woods.cover=light", "rules.kinds.woods.cover=dense", "“kinds.woods.cover”"),
    ("weapons.rifle.rate=2", "weapons.rifle.rate=3", "“weapons.rifle.rate”"),
    ("fog-of-war", "fast-and-deadly", "“fog-of-war”"),
]


@pytest.mark.parametrize("flag", ["--vs", "--set"])
@pytest.mark.parametrize(("first", "second", "named"), CLASHES)
def test_a_change_that_undoes_another_is_a_wrong_call(tmp_path, monkeypatch, flag, first, second, named):
    monkeypatch.setattr("vtt.playtest.batch.Worker", Thread)
    call = ["playtest", str(duel(tmp_path)), "--games", "1", flag, first, flag, second]
    result = CliRunner().invoke(main, call, catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{flag}: " in result.stderr
    assert named in result.stderr


def test_changes_that_all_hold_are_taken():
    changes = ["morale=4", "rules.morale=4", "speeds.foot={ road = 14 }", "speeds.foot.clear=9"]
    rules = LabScenario(AMBUSH).changed(["morale=2"], changes).rules
    assert (rules.morale, rules.speeds.foot.road, rules.speeds.foot.clear) == (4, 14, 9)


def test_a_value_that_every_mode_hides_is_refused():
    with pytest.raises(BadInput, match=r"weapons\.launcher\.modes\.\w+\.strength=9"):
        LabScenario(CLASH).changed(["weapons.launcher.strength=9"])
