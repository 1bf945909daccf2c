"""The manual's page on special rules is whole, and its examples are true."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.files.documents.test_schemas import faults
from vtt.catalogue import GAMES
from vtt.cli.root import main
from vtt.engine.special import vocabulary as limits
from vtt.files.scenarios.opening import open_scenario
from vtt.wording.special_rules.sentences import rule_text

PAGE = (Path(__file__).parents[3] / "docs/special-rules.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
REFERENCE = PAGE[PAGE.index("## A rule") :]


def words_of(keys):
    for key, value in keys.items():
        yield from (key, *value.choices, *words_of(value.fields))


def checked(text, path):
    path.write_text(text, "utf-8")
    return CliRunner().invoke(main, ["--lang", "en", "check", str(path)])


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_key_and_choice_is_in_the_reference(ruleset, tmp_path):
    (path := tmp_path / "table.toml").write_text(
        f'ruleset = "{ruleset}"\ntable = {{ width = 9, height = 9 }}'
    )
    vocabulary = open_scenario(path).vocabulary
    tables = vocabulary.effect_keys, vocabulary.conditions, vocabulary.action_keys
    assert [word for keys in tables for word in words_of(keys) if f"`{word}`" not in REFERENCE] == []


def test_the_limits_are_the_engines():
    stated = re.findall(r"\| (\d+)(?: deep)? \|", PAGE[PAGE.index("| Limit |") : PAGE.index("## A rule")])
    assert list(map(int, stated)) == [
        *(limits.MOST_RULES, limits.MOST_EFFECTS, limits.DEEPEST_CONDITION, 20, limits.DEEPEST_CHAIN),
        *(limits.MOST_TOKENS, limits.MOST_PLACED, limits.MOST_USES_IN_AN_ACTIVATION),
        limits.MOST_USES_IN_AN_ACTIVATION,  # It also bounds the gains of PA.
    ]


@pytest.mark.parametrize("example", EXAMPLES, ids=["scenario", "variant", "army"])
def test_an_example_loads_with_no_warning_and_fits_its_schema(example, tmp_path):
    result = checked(example, tmp_path / "example.toml")
    assert (result.exit_code, result.stderr) == (0, "")
    assert faults(tomllib.loads(example)) == []


def test_a_schema_finds_a_wrong_rule():
    document = tomllib.loads(EXAMPLES[1].replace('"accuracy"', '"hit"').replace("moved =", "move ="))
    assert {place.removeprefix("$.special_rules.braced.") for place in faults(document)} == {
        "effects[0].roll",
        "effects[0].if",
    }


def test_the_quoted_sentence_and_the_quoted_mistake_are_the_products(tmp_path):
    (path := tmp_path / "example.toml").write_text(EXAMPLES[0], "utf-8")
    position = open_scenario(path)
    assert rule_text(position, position.special_rules[0]) in PAGE.replace("\n", " ")
    mistake = checked(EXAMPLES[1].replace('"accuracy"', '"acuracy"'), tmp_path / "hands.toml").stderr
    assert mistake[mistake.index("hands.toml") :] in PAGE


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('roll = "pa", modifier = 1, against = true', "These rolls have one: accuracy, effect, morale,"),
        ('roll = "accuracy", modifier = 1, if = { zzz = true }', "hidden, activated, test"),
        ('roll = "accuracy", result = "failed", passes = true', "one of these rolls: morale, spot."),
        ('roll = "accuracy", natural = 1, extra_hits = 1, uses = 1', "so it takes no “uses”"),
        ('on = "move", for_each = "lost", revive = 1', "“for_each” needs a “die”"),
    ],
)
def test_a_mistake_says_what_would_fit(effect, words, tmp_path):
    text = f'ruleset = "action-points"\nname = "X"\nspecial_rules.it = {{ effects = [{{ {effect} }}] }}'
    assert words in checked(text, tmp_path / "variant.toml").stderr
