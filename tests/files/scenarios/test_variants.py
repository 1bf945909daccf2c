"""Variant files: writing them, reading them, and naming them in a scenario."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from vtt.catalogue import GAMES
from vtt.cli import main
from vtt.files.scenarios.opening import check_file, open_scenario
from vtt.files.scenarios.variants import Variant, open_variant, save_variant, shipped_variants, variant_path
from vtt.files.text.problems import BadInput
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.rulebook.settings import fields_of

HEAD = 'ruleset = "action-points"\nname = "Club"\n'
SCENARIO = """ruleset = "action-points"
table = { width = 60, height = 40 }
terrain = [{ kind = "wheat", points = [[0, 0], [9, 0], [9, 9]] }]
"""


def written(folder, text, name="club.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_only_what_differs_is_written():
    house = HouseRules.standard("action-points").with_traits("wheat", cover="light")
    house = house.with_value(fields_of("action-points")["speeds.foot.road"], 14.0)
    save_variant(Variant('Été: "2/3"', "", house), path := variant_path('Été: "2/3"', house.ruleset))
    assert tomllib.loads(path.read_text("utf-8")) == {
        "format": 1,
        "ruleset": "action-points",
        "name": 'Été: "2/3"',
        "rules": {"speeds": {"foot": {"road": 14}}},
        "kinds": {"wheat": {"cover": "light"}},
    }
    assert open_variant(path).house == house


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_limits_on_the_screen_are_those_of_the_file(ruleset, tmp_path):
    for end in ("least", "most"):
        house = HouseRules.standard(ruleset)
        for dial in fields_of(ruleset).values():
            if dial.form in (int, float) and dial.allows(getattr(dial, end)):
                house = house.with_value(dial, getattr(dial, end))
        save_variant(Variant("Ends", "", house), tmp_path / "ends")
        assert check_file(tmp_path / "ends").house == house


@pytest.mark.parametrize("name", shipped_variants())
def test_a_shipped_variant_is_valid_and_in_both_languages(name):
    result = CliRunner().invoke(main, ["check", name])
    assert (result.exit_code, "(was: " in result.output) == (0, True)
    variant = open_variant(shipped_variants()[name])
    assert variant.name.keys() == variant.description.keys() == {"en", "fr"}


def test_the_manuals_example_is_valid(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    assert check_file(written(tmp_path, example)).house.rules.speeds.foot.clear == 12.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\ncoherence = 3", "rules.coherence: Unknown key “coherence”. Did you mean “coherency”?"),
        ("[rules]\nleader_pa = 9", "rules.leader_pa: This must be at most 6, not 9."),
        ('[rules]\ncoherency = "far"', "rules.coherency: A number is needed here"),
        ("[rule]\ncoherency = 3", "Did you mean “rules”?"),
        ("coherency = 3", "coherency: A setting goes under the heading [rules]."),
        ('[kinds.wods]\ncover = "dense"', "Did you mean “woods”?"),
        ('[kinds.hedge]\nmovement = "difficult"', "kinds.hedge.movement: “hedge” is a line"),
        ('[kinds.hedge]\nlook = "bocage"', "cannot change the look"),
    ],
)
def test_a_fault_is_given_its_place_and_its_cause(text, message, tmp_path):
    with pytest.raises(BadInput, match=re.escape(message).replace(":", r" \(line \d\):", 1)):
        check_file(written(tmp_path, HEAD + text))


def test_a_variant_is_no_scenario(tmp_path):
    with pytest.raises(BadInput, match="This is a variant"):
        open_scenario(shipped_variants()["fog-of-war"])


def test_a_scenarios_own_rules_win_over_its_variant(tmp_path):
    setup = open_scenario(written(tmp_path, SCENARIO + 'variant = "fog-of-war"\nrules.spot_band = 20')).setup
    assert (setup.rules.action_points, setup.rules.spot_band) == ("rolled", 20)
    assert setup.table.pieces[0].traits.cover == "light"


@pytest.mark.parametrize("folder", [".", "home/variants"])
def test_a_scenario_finds_a_variant_beside_it_or_among_the_players(folder, tmp_path):
    written(tmp_path / folder, HEAD + "rules.morale = 8")
    assert open_scenario(written(tmp_path, SCENARIO + 'variant = "club"', "s.toml")).setup.rules.morale == 8


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fog-of-wars", "Did you mean “fog-of-war”?"),
        ("hard-going", "is for “alternating”"),
        ("../x", "own folder"),
    ],
)
def test_a_scenario_is_told_why_it_cannot_have_a_variant(name, message, tmp_path):
    with pytest.raises(BadInput, match=re.escape(message)):
        open_scenario(written(tmp_path, SCENARIO + f'variant = "{name}"'))


def test_a_variant_cannot_contradict_itself(tmp_path):
    text = 'format = 1\nruleset = "action-points"\nrules = { always_passes = 10, always_fails = 2 }'
    with pytest.raises(BadInput, match="must be below automatic failure"):
        open_variant(written(tmp_path, text))
