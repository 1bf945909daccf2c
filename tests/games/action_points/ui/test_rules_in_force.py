"""Tips, help and the new-game screen say what the rules in force are."""

import pytest

from tests.builders import unit
from vtt.files.scenarios.opening import find_scenario, open_scenario

LIMITED = {"opportunity_fires_per_turn": 2}


def lesson(hands, blue=None, **rules):
    return hands.start([blue or unit("a", (20, 20))], [unit("b", (50, 20))], teaching=True, rules=rules)


@pytest.mark.parametrize(("name", "limit"), [("first-patrol", 0), ("meeting", 0), ("village", 1)])
def test_only_the_village_limits_opportunity_fire(name, limit):
    assert open_scenario(find_scenario(name)).rules.opportunity_fires_per_turn == limit


@pytest.mark.parametrize(("rules", "words"), [({}, "Each PA spent"), (LIMITED, "2 tries a turn")])
def test_the_tip_on_opportunity_fire(hands, rules, words):
    lesson(hands, **rules).drag("a.1", (28, 20))
    hands.click("confirm")
    assert hands.game.decision.kind == "reaction"
    assert words in hands.words()
    assert ("ach PA spent" in hands.words()) == (not rules)


@pytest.mark.parametrize(("rules", "words"), [({}, "Each PA spent"), (LIMITED, "2 tries a turn")])
def test_the_help_on_opportunity_fire(hands, rules, words):
    lesson(hands, **rules).table.dialog = "help"
    assert words in hands.wait().words()
    assert ("Each PA spent" in hands.words()) == (not rules)


def test_the_tip_on_rallying(hands):
    lesson(hands, unit("a", (20, 20), state="routed"), rally_cost=2, rally_morale_steps=3)
    assert "each try costs 2 PA, and a pass wins back 3 steps" in hands.words().replace("\xa0", " ")
    assert "one step" not in hands.tip("rally").text


def test_the_tip_on_the_end_of_the_turn(hands):
    hands.asks_everything()
    blue = unit("a", (20, 20), state="routed", pa=1)
    hands.start([blue], dice={"morale": [10]}, teaching=True, rules={"end_of_turn_card": True}).click(
        "rally", "confirm"
    )
    assert "when the end-of-turn card comes up" in hands.words()


def test_the_new_game_screen_says_whether_the_limit_is_a_house_rule(hands):
    hands.wait().click("new-game")
    assert "The rule as written" in hands.words()
    hands.click("limit-2")
    assert "A house rule: each team has 2 tries a turn" in hands.words()
