from random import Random

import pytest

from tests.files.samples import CLASH, changed, mutated, written
from vtt.files.armies.finding import shipped_armies
from vtt.files.scenarios.opening import check_file, open_scenario, own_scenarios
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder


def vigil(changes=None):
    return changed(shipped_armies()["iron-vigil"], changes)


@pytest.fixture
def opened(tmp_path):
    def meeting(blue, red=None, **keys):
        (tmp_path / "games").mkdir(exist_ok=True)
        sides = [{"id": "blue", **blue}, {"id": "red", **(red or {})}]
        document = {"ruleset": "alternating", "table": {"width": 72, "height": 48}, "sides": sides, **keys}
        return open_scenario(written(document, tmp_path / "games"))

    (tmp_path / "games").mkdir()
    return meeting


def test_a_side_takes_the_units_the_name_and_the_limit_of_its_army(opened, tmp_path):
    written(vigil({"units.0.points": 120}), tmp_path / "games", "mine.json")
    position = opened({"army": "mine"}, {"army": "ninth-foundry", "units": []})
    assert (position.units["marshal"].points, position.units_of("red")) == (120, [])
    assert position.setup.side["blue"].name["en"] == "Iron Vigil"
    assert position.setup.army_points == {"blue": 1500, "red": 1500}


def test_a_side_with_units_of_its_own_takes_only_the_profiles(opened):
    squad = {"id": "squad", "points": 50, "figures": [{"profile": "warden", "count": 2}]}
    position = opened({"army": "iron-vigil", "army_points": 500, "units": [squad]})
    assert list(position.figures) == ["squad.1", "squad.2"]
    with pytest.raises(BadInput, match="Unknown profile “warden”"):
        opened({"army": "iron-vigil"}, {"units": [squad]})


def test_both_sides_may_take_one_army(opened):
    position = opened({"army": "iron-vigil"}, {"army": "iron-vigil"})
    assert len(position.units_of("blue")) == len(position.units_of("red")) == 11
    assert position.passengers("red-pod") == ["red-wardens-3"]


def test_each_army_keeps_its_own_weapon_unless_the_scenario_replaces_it(opened, tmp_path):
    written(vigil({"weapons.coil-rifle.range": 5}), tmp_path / "games", "short.json")

    def ranges(**keys):
        figures = opened({"army": "short.json"}, {"army": "iron-vigil"}, **keys).figures
        return [figures[f"{side}-wardens-1.1"].profile.weapons[0].modes[0].range for side in ("blue", "red")]

    assert ranges() == [5, 26]
    assert ranges(weapons={"coil-rifle": {"type": "heavy", "range": 9}}) == [9, 9]


def test_an_army_outside_the_scenarios_folder_is_not_read(opened, tmp_path):
    outside = written(vigil(), tmp_path, "a.json")
    (tmp_path / "games" / "link.json").symlink_to(outside)
    for name in ("../a", "..\\a.json", "link", "/a.json"):
        with pytest.raises(
            BadInput, match=r"sides\[1\].army: An army file must be in the scenario’s own folder"
        ):
            opened({"army": name})


def test_a_fault_in_an_army_names_both_files(opened, tmp_path):
    written(vigil({"units.1.figures.0.profile": "auger"}), tmp_path / "games", "mine.json")
    with pytest.raises(BadInput) as caught:
        opened({"army": "mine"})
    assert "scenario.json: sides[1].army: mine.json: units[2].figures[1].profile: Unknown" in str(
        caught.value
    )


def test_what_is_not_an_army_is_said_so(opened, tmp_path):
    written(changed(CLASH), tmp_path / "games", "clash.json")
    with pytest.raises(BadInput, match="This is not an army file"):
        opened({"army": "clash"})
    with pytest.raises(BadInput, match="Did you mean “iron-vigil”"):
        opened({"army": "iron-vigl"})
    with pytest.raises(BadInput, match="This is an army"):
        open_scenario(shipped_armies()["iron-vigil"])


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("units.4.splits", False, r"units\[5\]: bulwarks: 336 points, and the cap is 300.*A22"),
        ("units.0.points", 126, "is worth 1501 points, and the agreed limit is 1500.*A22"),
        ("units.0.figures.0.at", [5, 5], r"units\[1\].figures\[1\].at: An army has no table"),
        ("format", 2, "not format 2"),
    ],
)
def test_an_army_is_checked_alone(tmp_path, place, value, message):
    with pytest.raises(BadInput, match=message):
        check_file(written(vigil({place: value}), tmp_path))


def test_a_damaged_army_is_refused_or_else_valid(tmp_path):
    document, valid = vigil(), set()
    for seed in range(200):
        try:
            valid.add(bool(check_file(written(mutated(document, Random(seed)), tmp_path))))
        except BadInput:
            valid.add(False)
    assert valid == {True, False}


def test_an_army_among_the_players_scenarios_is_not_listed():
    scenario_folder().mkdir(parents=True)
    written(vigil(), scenario_folder(), "army.json")
    scenario = written(changed(CLASH), scenario_folder())
    assert own_scenarios() == [scenario]
