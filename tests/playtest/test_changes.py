import pytest

from tests.files.samples import AMBUSH, CLASH
from vtt.files.scenarios.opening import find_scenario
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import LabScenario, house_changes
from vtt.playtest.study import Study
from vtt.session.house_rules.sets import HouseRules


@pytest.fixture(scope="module")
def ambush():
    return LabScenario(AMBUSH)


def test_settings_terrain_and_weapons_change_together(ambush):
    changes = [
        "speeds.foot.road=16,5",
        "action_points=rolled",
        "kinds.woods.cover=dense",
        "weapons.cannon.rate=4",
    ]
    position = ambush.changed(changes)
    assert (position.rules.speeds.foot.road, position.rules.action_points) == (16.5, "rolled")
    assert position.rules.coherency == 6
    assert position.setup.table.piece["copse"].traits.cover == "dense"
    assert position.figures["carrier.1"].profile.weapons[0].rate == 4
    assert ambush.differences(["weapons.cannon.rate=3"], changes)[-1] == "cannon, Rate of fire: 4 (was: 3)"
    assert ambush.changed(house_changes(ambush.position, HouseRules.of(position))).setup == position.setup


def test_a_value_may_hold_commas(ambush):
    profile = ambush.changed(['profiles.trooper.weapons=["carbine", "cannon"]']).figures["chief.1"].profile
    assert [weapon.id for weapon in profile.weapons] == ["carbine", "cannon"]


def test_a_variant_replaces_the_baseline_but_not_the_settings_beside_it(ambush):
    rules = ambush.changed(["morale=3"], ["coherency=9", "fog-of-war"]).rules
    assert (rules.morale, rules.coherency, rules.end_of_turn_card) == (6, 9, True)


def test_a_value_of_an_army_file_changes_and_nothing_else():
    scenario = LabScenario(find_scenario("first-blood"))
    name = next(iter(scenario.position.figures.values())).profile.id
    position = scenario.changed([f"profiles.{name}.toughness=9"])
    for figure, was in zip(position.figures.values(), scenario.position.figures.values(), strict=True):
        assert figure.profile.toughness == 9 if figure.profile.id == name else figure == was


def test_modes_and_a_strength_bonus():
    position = LabScenario(CLASH).changed(
        ["weapons.maul.strength=+1", "weapons.launcher.modes.slug.damage=D6"]
    )
    maul = position.figures["seer.1"].profile.weapons[0].modes[0]
    assert (maul.times, maul.strength.plus) == (1, 1)
    assert str(position.figures["squad.1"].profile.weapons[1].modes[1].damage) == "D6"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("oportunity_fires_per_turn=1", "Did you mean “opportunity_fires_per_turn”?"),
        ("speeds.foot.raod=1", "Did you mean “speeds.foot.road”?"),
        ("action_points=roled", "Did you mean “rolled”?"),
        ("morale=high", "A whole number is needed"),
        ("morale=", "A whole number is needed"),
        ("coherency=nan", "number is needed"),
        ("morale", "Give it a value"),
        ("always_passes=10", "Automatic success"),
        ("weapons.canon.rate=1", "Did you mean “cannon”?"),
        ("weapons.cannon.rat=1", "Did you mean “rate”?"),
        ("weapons.cannon.rate=0", "at least 1"),
        ("weapons.cannon=1", "weapons.cannon.range=4"),
        ("kinds.woods.cover=dens", "Did you mean “dense”?"),
        ("kinds.woods.movement=impassable", "standing in an obstacle"),
        ("fog-of-wa", "Did you mean “fog-of-war”?"),
        ("hard-going", "This variant is for “alternating”"),
    ],
)
def test_a_wrong_change_is_named_with_its_cause(ambush, change, words):
    with pytest.raises(BadInput) as error:
        ambush.changed([change])
    assert change in str(error.value)
    assert words in str(error.value)


def test_a_variant_that_changes_nothing_is_known(ambush):
    bots = ("random", "random")
    assert Study(
        ambush, bots, 1, 0, ["morale=4"], ["morale=4", "weapons.cannon.rate=2"]
    ).variant_changes_nothing
    assert not Study(ambush, bots, 1, 0, ["morale=4"], ["morale=6"]).variant_changes_nothing
