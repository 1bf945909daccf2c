"""Typical mistakes in a special rule, as `vtt check` tells of them."""

import pytest

from tests.files.special_rules.test_manual import EXAMPLES, checked

SCENARIO, VARIANT, ARMY = EXAMPLES


def mistaken(text, right, wrong, folder):
    assert right in text
    return checked(text.replace(right, wrong, 1), folder / "rules.toml")


@pytest.mark.parametrize(
    ("text", "right", "wrong", "words"),
    [
        (SCENARIO, '"react"', '"reaction"', "Did you mean “react”?"),
        (SCENARIO, '["smoke"]', '["smok"]', "Did you mean “smoke”?"),
        (SCENARIO, 'kind = "smoke"', 'kind = "smog"', "Did you mean “smoke”?"),
        (SCENARIO, 'on = "move"', 'when = "move"', "Say when with “on”"),
        (
            VARIANT,
            "if = { moved = false }",
            "moved = false",
            "“moved” is a condition: put it in the table “if”.",
        ),
        (VARIANT, "modifier = 1", "add = 1", "What fits is: modifier, reroll"),
        (VARIANT, ", modifier = 1", "", "This effect changes nothing. Add one of: modifier"),
        (ARMY, "natural = 6, ", "", "Say which with “natural”"),
        (ARMY, ", within = 6 }", " }, within = 6", "put it in the table “for”."),
        (ARMY, "against = true", 'to = "target"', "write against = true."),
    ],
    ids=lambda value: value[:20].strip(),
)
def test_a_mistake_gets_its_line_its_cause_and_a_cure(text, right, wrong, words, tmp_path):
    result, line = mistaken(text, right, wrong, tmp_path), text[: text.index(right)].count("\n") + 1
    assert result.exit_code == 1
    assert f"(line {line})" in result.stderr
    assert words in result.stderr


@pytest.mark.parametrize(
    ("text", "right", "wrong", "words"),
    [
        (SCENARIO, 'token = "posted"', 'token = "postd"', "only a referee can. Did you mean “posted”?"),
        (SCENARIO, "die = 5", "die = 12", "A D10 never shows that face."),
        (VARIANT, "{ moved = false }", '"moved"', "“moved” in quotes is taken for a keyword."),
        (VARIANT, "everyone = true", "", "Nothing has this rule."),
        (VARIANT, "cover = false", "half_range = true", "“half_range” never holds."),
        (ARMY, "natural = 6", "natural = 7", "A D6 never shows that face."),
        (ARMY, '["shimmer"]', "[]", "special_rules.shimmer: Nothing has this rule."),
    ],
    ids=lambda value: value[:20].strip(),
)
def test_a_rule_that_could_never_apply_gets_a_warning(text, right, wrong, words, tmp_path):
    result = mistaken(text, right, wrong, tmp_path)
    assert result.exit_code == 0
    assert words in result.stderr


@pytest.mark.parametrize(
    "effect", ['roll = "hit", score = "3+"', 'characteristic = "invulnerable", set = "4++"']
)
def test_a_score_may_be_written_as_on_a_datasheet(effect, tmp_path):
    result = mistaken(ARMY, 'roll = "hit", automatic = true', effect, tmp_path)
    assert (result.exit_code, result.stderr) == (0, "")
