"""A22: the muster reports two players' own lists of which one is over a tenth smaller."""

import pytest
import tomli_w

from tests.games.alternating.kit import profile
from vtt.files.scenarios.opening import open_scenario
from vtt.files.scenarios.own_armies import field_armies
from vtt.games.alternating.rules.turn.muster import list_faults
from vtt.ui.menus.matches import Match

TABLE = {"ruleset": "alternating", "table": {"width": 48, "height": 36}}


@pytest.fixture
def write(tmp_path):
    def written(name, document):
        path = tmp_path / f"{name}.toml"
        path.write_text(tomli_w.dumps(document))
        return path

    return written


def army(points):
    units = [{"id": f"u{n}", "points": points / 10, "figures": [{"profile": "p"}]} for n in range(10)]
    return {"ruleset": "alternating", "profiles": {"p": profile()}, "units": units}


def fielded(write, first, second, **keys):
    return field_armies(
        write("s", TABLE | keys), (write("a", army(first)), write("b", army(second)))
    ).position


@pytest.mark.parametrize(("first", "second", "faults"), [(1000, 900, 0), (1000, 890, 1), (890, 1000, 1)])
def test_a_tenth_smaller_is_the_limit(write, first, second, faults):
    assert [fault.code for fault in list_faults(fielded(write, first, second))] == ["unequal-lists"] * faults


def test_a_scenario_may_be_lopsided_until_a_player_brings_a_list(write):
    write("few", army(500))
    many = write("many", army(1000))
    scenario = write("s", TABLE | {"sides": [{"id": "a", "army": "many"}, {"id": "b", "army": "few"}]})
    assert not list_faults(open_scenario(scenario))
    assert list_faults(field_armies(scenario, (many, None)).position)


def test_the_muster_says_so_and_the_waiver_lets_it_start(hands, write):
    hands.navigator.play(Match(fielded(write, 830, 1620)))
    hands.wait().wait()
    assert "Both lists are legal" not in hands.words()
    assert "The lists are unequal: 830 points against" in hands.words()
    assert not hands.offered("start")
    hands.click("waive", "start")
    assert hands.game.decision.kind == "deployment"
