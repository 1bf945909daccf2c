"""Special rules travel in armies, scenarios and variants, and reach whatever names them."""

import pytest
import tomli_w

from vtt.engine.special.bearers import borne_by
from vtt.files.scenarios.opening import open_scenario
from vtt.files.scenarios.variants import Variant, open_variant, save_variant
from vtt.files.text.problems import BadInput
from vtt.session.house_rules.sets import HouseRules


def rule(by, **keys):
    return {"effects": [{"roll": "accuracy", "modifier": by}], **keys}


def army(by, **keys):
    return {
        "ruleset": "action-points",
        "keywords": [f"army{by}"],
        "special_rules": {"drill": rule(by, everyone=True), "scope": rule(3)},
        "weapons": {"rifle": {"range": 60, "rate": 1, "accuracy": 5, **keys}},
        "profiles": {"man": {"base": 25, "weapons": ["rifle"]}},
        "units": [{"id": "squad", "figures": [{"profile": "man"}]}],
    }


@pytest.fixture
def opened(tmp_path):
    def write(sides=({}, {}), **keys):
        files = {
            "one": army(1, special_rules=["scope"]),
            "two": army(2),
            "house": {
                "ruleset": "action-points",
                "special_rules": {"mud": rule(-1)},
                "kinds": {"rough": {"special_rules": ["mud"]}},
            },
            "table": {
                "ruleset": "action-points",
                "table": {"width": 60, "height": 40},
                "sides": [
                    {"id": "blue", "army": "one.toml", **sides[0]},
                    {"id": "red", "army": "two.toml", **sides[1]},
                ],
                **keys,
            },
        }
        for name, document in files.items():
            (tmp_path / f"{name}.toml").write_text(tomli_w.dumps(document))
        return open_scenario(tmp_path / "table.toml")

    return write


def modifiers(position, team):
    return sorted(each.effects[0]["modifier"] for each in borne_by(position, team))


def test_two_armies_keep_their_own_rules_under_the_same_ids(opened):
    position = opened()
    assert (modifiers(position, "blue-squad"), modifiers(position, "red-squad")) == ([1, 3], [2])


def test_a_side_with_units_of_its_own_has_its_army_s_rules_and_keywords(opened):
    position = opened(
        [{"units": [{"id": "own", "keywords": ["elite"], "figures": [{"profile": "man"}]}]}, {}]
    )
    assert (modifiers(position, "own"), position.units["own"].keywords) == ([1, 3], ("elite", "army1"))


def test_a_scenario_s_rule_replaces_the_army_s_of_the_same_id(opened):
    assert modifiers(opened(special_rules={"scope": rule(5)}), "blue-squad") == [1, 5]


def test_a_variant_s_rules_reach_its_kinds_and_go_with_it(opened, tmp_path):
    house = HouseRules.of(opened(variant="house.toml"))
    (mud,) = [each for each in house.special if each.source == "variant"]
    assert mud.given_to == {"kinds": ("rough",)}
    assert {each.id for each in house.special} - {each.id for each in house.standard_here().special} == {
        "mud"
    }
    save_variant(Variant("Again", "", house), tmp_path / "again.toml")
    assert open_variant(tmp_path / "again.toml").house.special == (mud,)


def test_an_unknown_rule_is_named_with_its_line_and_a_suggestion(opened):
    with pytest.raises(
        BadInput, match=r"sides\[1\].special_rules\[1\] \(line \d+\): Unknown special rule “scop”.*scope"
    ):
        opened([{"special_rules": ["scop"]}, {}])
