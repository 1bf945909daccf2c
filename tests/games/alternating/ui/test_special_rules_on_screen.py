"""Special rules on the play screen of the alternating game, through real mouse events."""

import pytest

from tests.builders import block
from tests.games.alternating.kit import spare, unit
from tests.games.alternating.ui.test_playing import begin, told
from vtt.drawing.icons.dice import d6

SQUAD, FOE = unit("a", (10, 10), (10, 12), special_rules=["it"]), unit("x", (19, 10), (19, 12))
BRACED = {"roll": "hit", "modifier": 1, "if": {"moved": False}}


def activated(hands, *effects, terrain=(), dice=None, **keys):
    rules = {"it": {"name": "Knack", "effects": list(effects), **keys}}
    begin(hands, [SQUAD, spare("s")], [FOE], terrain, dice=dice, special_rules=rules).click("a.1", "confirm")
    return hands


@pytest.mark.parametrize(("choice", "needs", "may_move"), [("stand-still", 2, False), ("keep-move", 3, True)])
def test_a_bonus_for_standing_still_is_taken_or_forgone(hands, choice, needs, may_move):
    activated(hands, BRACED, dice={"hit": [1] * 8}).click("shoot", choice)
    assert "costs the unit its move" in hands.words()
    assert f"hit {needs}+" in hands.words()
    hands.click("confirm")
    assert told(hands, "roll")[-1]["needs"] == needs
    assert hands.offered("move") == may_move


def test_the_move_cannot_be_kept_if_only_standing_still_allows_the_shot(hands):
    activated(hands, {"forbid": "shoot", "if": {"moved": True}}).click("shoot")
    assert hands.tip("keep-move").refusal.code == "forbidden"


def test_a_weapon_that_needs_no_sight_is_aimed_over_a_house(hands):
    activated(hands, {"ignore": "sight"}, terrain=[block("building", 13, 5, 16, 18)]).click(
        "shoot", "confirm"
    )
    assert told(hands, "fires")[0]["target"] == "x"


def test_the_charge_card_counts_the_rules_of_the_roll_and_of_the_blows(hands):
    fury = {"characteristic": "attacks", "add": 5, "if": {"charged": True}}
    activated(hands, {"roll": "charge", "reroll": "failed", "if": {"target": {"side": "red"}}}, fury)
    hands.click("charge")
    # 7 on 2D6, twice over; and 12 attacks, of which a sixth kill.
    assert "7 or more on 2D6: 83%" in hands.words()
    assert "Knack (re-roll)" in hands.words()
    assert "If all strike at x: about 1.5" in hands.words()


def test_an_action_that_gives_up_the_move_is_confirmed_and_its_effect_is_on_the_sheet(hands):
    hardy = {"on": "use", "characteristic": "toughness", "add": 5, "until": "turn-end"}
    activated(hands, hardy, action={"gives_up": "move"})
    assert "Instead of moving" in hands.words()
    hands.click("open-use", "confirm")
    assert not hands.offered("move")
    assert "changed from 4" in hands.tip("stat-4").text


def test_a_target_is_picked_in_the_roster(hands):
    activated(hands, {"on": "use", "give": "marked"}, action={"target": "unit"})
    hands.click("use:it", "tab-armies", "roster-s", "confirm")
    assert list(hands.position.tokens) == ["s"]


def test_a_chain_that_a_rule_allows_is_named_and_offered(hands):
    activated(hands, {"allow": "sprint-and-charge"}).click("sprint")
    assert hands.tip("chain-rules").text.startswith("Knack")
    assert "lets it charge afterwards" in hands.words()


def test_a_rerolled_die_is_struck_out_in_the_log(hands, monkeypatch):
    struck = []
    monkeypatch.setattr(
        "vtt.drawing.icons.dice._struck_out", lambda face, *_: struck.append(face) or d6(face, 9)
    )
    activated(hands, {"roll": "hit", "reroll": "ones"}, dice={"hit": [1, 2, 2, 2, 2]}).click(
        "shoot", "confirm"
    )
    assert set(struck) == {1}
