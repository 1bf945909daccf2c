"""The ready rules, and what the sample attack makes of them."""

from dataclasses import replace

import pytest

from vtt.analysis.sample_attack import Sample
from vtt.catalogue import GAMES, game_of, ruleset_of
from vtt.engine.special.records import SpecialRule
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.files.scenarios.stock_units import stock_of
from vtt.files.special_rules.shelf import shelf_of
from vtt.files.special_rules.warnings import warnings_for
from vtt.wording.language import use_language


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_game_has_25_ready_rules_with_no_fault_and_no_warning(ruleset, code):
    use_language(code)
    rules, stock = shelf_of(ruleset), replace(stock_of(ruleset), units={}, figures={})
    assert len({rule.name[code] for rule in rules}) == len(rules) >= 25
    assert [words for rule in rules for words in warnings_for(stock, replace(rule, everyone=True))] == []


def test_tokens_are_named_in_the_players_language():
    use_language("fr")
    posted = shelf_of("action-points")[0]
    assert (posted.effects[0]["give"], posted.effects[2]["unless"]) == ("posté", {"token": "posté"})


@pytest.mark.parametrize(
    ("scenario", "name", "way", "sign"),
    [
        ("village", "steady-aim", ("shooting", set()), 1),
        ("village", "snap-fire", ("reaction", set()), -1),
        ("village", "flamethrower", ("shooting", {"cover"}), 1),
        ("village", "body-armour", ("shooting", set()), -1),
        ("ash-market", "headlong", ("melee", set()), 1),
        ("ash-market", "force-dome", ("shooting", set()), -1),
    ],
)
def test_a_sample_attack_is_found_that_the_rule_changes(scenario, name, way, sign):
    position = open_scenario(shipped_scenarios()[scenario])
    attack = game_of(position).sample_attack()(position)
    rule = next(rule for rule in shelf_of(ruleset_of(position).id) if rule.id == name)
    sample = attack.telling(rule)
    was, now = attack.compared(rule, sample)["losses"]
    assert (sample[2:], (now - was) * sign > 0) == (way, True)


def test_a_weapons_rule_counts_only_for_that_weapons_dice():
    position = open_scenario(shipped_scenarios()["village"])
    attack, sample = game_of(position).sample_attack()(position), Sample("second", "grenadiers")
    weapons = [
        weapon for name in position.survivors["second"] for weapon in position.figures[name].profile.weapons
    ]
    gun = max(weapons, key=lambda weapon: weapon.rate)
    rule = SpecialRule(
        id="a", given_to={"weapons": (gun.id,)}, effects=({"roll": "accuracy", "modifier": 1},)
    )
    was, now = attack.compared(rule, sample)["hits"]
    assert now - was == pytest.approx(gun.rate / 10)
