"""An imported army's abilities on screen: correcting them, recalling them, and the choices that they give."""

import pygame
import pytest

from tests.games.alternating.files.rosters.kit import ability, line, model, roster, saved
from tests.games.alternating.kit import spare, unit
from tests.games.alternating.rules.test_special_rules import PROFILES, WEAPONS
from tests.games.alternating.ui.test_playing import asked, begin, told
from vtt.files.documents.reading import read_document
from vtt.files.user.folders import army_folder, export_folder

HERO = roster(model("Hero", line("Hero"), ability("It sings at dawn.")))


@pytest.fixture
def review(hands, tmp_path):
    def opened():
        hands.navigator.main_menu()
        hands.drop(saved(tmp_path, HERO)).click("page-abilities")
        return hands

    return opened


def write_a_rule(hands):
    hands.click("ability-0")
    assert "It sings at dawn." in hands.words()
    hands.click("add-then", "pick-roll", "pick-hit", "pick-modifier", "accept", "whole")


def test_a_rule_is_written_remembered_shared_and_forgotten(review):
    hands = review()
    assert "Text only" in hands.words()
    write_a_rule(hands)
    assert "+1 to its hit rolls" in review().words()
    hands.click("share")
    hands.navigator.dismiss()
    hands.wait().click("forget-0", "forget")
    assert "Text only" in hands.words()
    hands.drop(next(export_folder().glob("*.toml"))).navigator.dismiss()
    assert "+1 to its hit rolls" in review().words()


def test_an_army_is_read_again(review):
    hands = review()
    hands.click("play")
    write_a_rule(review())
    hands.navigator.main_menu()
    hands.wait().click("armies", "read-again", "replace", "play")
    assert [path.name for path in army_folder().iterdir()] == ["Fen Host.toml"]
    assert "knack" in read_document(army_folder() / "Fen Host.toml")["special_rules"]


def test_a_text_is_recalled_at_its_moment(hands):
    texts = [
        {"name": "Yell", "text": "When it charges, it yells."},
        {"name": "Squint", "text": "It shoots with one eye."},
    ]
    begin(hands, [unit("a", (10, 10), abilities=texts), spare("s")], [unit("x", (18, 10))])
    hands.click("a.1", "confirm", "shoot")
    assert "For you to apply: Squint " in hands.words()
    hands.click("charge")
    assert "For you to apply: Yell " in hands.words()


def test_a_command_point_buys_one_reroll_in_an_activation(hands):
    effects = [{"on": "game-start", "counter": {"name": "CP", "add": 2}}, {"allow": "command-reroll"}]
    rules = {"cp": {"given_to": {"sides": ["blue"]}, "effects": effects}}
    dice = {"hit": [1, 2, 6], "wound": [1]}
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("x", (18, 10))], dice=dice, special_rules=rules)
    hands.click("a.1", "confirm", "shoot", "command-reroll", "confirm")
    assert "It costs 1 CP of 2" in hands.words()
    hands.click("die-0")
    assert (hands.window.dialog, hands.position.counters) == (None, {"blue": {"CP": 1}})
    assert [(roll["purpose"], roll["passes"]) for roll in told(hands, "roll")[-2:]] == [
        ("hit", 1),
        ("wound", 0),
    ]


def test_the_referee_s_reroll_costs_no_command_point(hands):
    effects = [{"on": "game-start", "counter": {"name": "CP", "add": 2}}, {"allow": "command-reroll"}]
    rules = {"cp": {"given_to": {"sides": ["blue"]}, "effects": effects}}
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("x", (18, 10))], special_rules=rules)
    hands.click("a.1", "confirm", "shoot", "adjust-hit", "pause-after-rolls", "confirm", "die-0")
    assert told(hands, "roll")[-1]["picked"]
    assert hands.position.counters == {"blue": {"CP": 2}}


def test_a_side_with_no_command_points_is_offered_no_reroll(hands):
    effects = [{"on": "game-start", "counter": {"name": "CP", "add": 2}}, {"allow": "command-reroll"}]
    rules = {"cp": {"given_to": {"sides": ["blue"]}, "effects": effects}}
    dice = {"hit": [6], "wound": [6], "save": [1]}
    begin(
        hands,
        [unit("a", (10, 10)), spare("s")],
        [unit("x", (18, 10)), spare("r")],
        dice=dice,
        special_rules=rules,
    )
    hands.click("a.1", "confirm", "shoot", "command-reroll", "confirm")
    offered = []
    while hands.table.rolling:
        offered.append(hands.table.rolling.wanted.purpose)
        hands.click("confirm")
    assert (offered, hands.position.lost) == (["hit", "wound"], ("x.1",))


def test_the_banner_names_the_side_that_may_reroll_its_save(hands):
    effects = [{"on": "game-start", "counter": {"name": "CP", "add": 2}}, {"allow": "command-reroll"}]
    rules = {"cp": {"given_to": {"sides": ["blue", "red"]}, "effects": effects}}
    dice = {"hit": [6], "wound": [6], "save": [1]}
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("x", (18, 10))], dice=dice, special_rules=rules)
    hands.click("a.1", "confirm", "shoot", "command-reroll", "confirm", "confirm", "confirm")
    assert hands.table.rolling.wanted.purpose == "save"
    assert f"{hands.table.seat.names.side('red')} decides" in hands.words()


def test_the_reroll_of_a_charge_says_what_it_needs(hands):
    effects = [{"on": "game-start", "counter": {"name": "CP", "add": 2}}, {"allow": "command-reroll"}]
    rules = {"cp": {"given_to": {"sides": ["blue"]}, "effects": effects}}
    red = [unit("x", (20.5, 10))]
    begin(hands, [unit("a", (10, 10)), spare("s")], red, dice={"charge": [1, 2]}, special_rules=rules)
    hands.click("a.1", "confirm", "charge", "command-reroll", "confirm", "hold")
    assert hands.table.rolling.wanted.purpose == "charge"
    assert "2D6 ≥ 9" in hands.words()


def test_attacks_are_divided_between_weapons(hands):
    hands.asks_everything()
    red = [unit("x", (11.5, 10), profile="ogre")]
    begin(hands, [unit("a", (10, 10), profile="duellist")], red, profiles=PROFILES, weapons=WEAPONS)
    hands.click("a.1", "confirm", "strike", "confirm")
    while asked(hands)[1] != "blows":
        hands.click("confirm" if hands.offered("confirm") else "decline")
    hands.click("divide", "share-knife-x-more", "confirm")
    own = [roll for roll in told(hands, "roll") if (roll["purpose"], roll["unit"]) == ("hit", "a")]
    assert {roll["weapon"]: len(roll["dice"]) for roll in own} == {"axe": 2, "knife": 1}


def test_the_weapons_of_overwatch_are_chosen(hands):
    begin(hands, [unit("a", (10, 10))], [unit("x", (18, 10), profile="veteran")])
    hands.click("a.1", "confirm", "charge", "confirm", "choose-weapons", "weapon-x-pistol", "fire")
    assert [roll["weapon"] for roll in told(hands, "roll") if roll["purpose"] == "hit"] == ["pistol"]


def test_a_double_click_on_a_die_does_not_fall_on_the_next_roll(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("x", (18, 10))], dice={"hit": [6]})
    hands.click("a.1", "confirm", "shoot", "adjust-hit", "pause-after-rolls", "confirm")
    hands.press("die-0")
    hands.release()
    following = hands.table.rolling
    hands.now += 0.15
    hands.send(pygame.MOUSEBUTTONDOWN, pos=hands.window.gui.mouse, button=1)
    hands.release()
    assert following is not None
    assert hands.table.rolling is following
