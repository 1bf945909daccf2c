"""House rules and settings are not lost on the way from one screen, or one window, to another."""

import pygame
import pytest

from tests.builders import unit
from tests.ui.hands import Hands
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario, own_scenarios, shipped_scenarios
from vtt.files.scenarios.variants import open_variant, shipped_variants, variant_folder
from vtt.files.user.preferences import read_preferences
from vtt.session.house_rules.sets import HouseRules


def saved_rules(hands):
    hands.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    if hands.offered("confirm"):
        hands.click("confirm")
    return HouseRules.of(open_scenario(*own_scenarios()))


@pytest.mark.parametrize("way", [[], ["rulebook"], ["accept"], ["accept", "scenario-6"]])
def test_closing_the_window_asks_before_it_drops_edited_rules(hands, way):
    hands.click("new-game", "edit-rules", "experience.green-minus", *way)
    hands.send(pygame.QUIT)
    assert hands.wait().window.open
    hands.click("leave")
    assert not hands.window.open


def test_closing_the_window_asks_in_a_game_too(hands):
    hands.start([unit("squad", (10, 10))])
    hands.click("menu", "house-rules", "experience.green-minus")
    hands.send(pygame.QUIT)
    hands.wait().click("stay")
    assert hands.window.open
    assert hands.window.screen.draft.changes


def test_edited_rules_stay_in_the_list_when_another_scenario_is_chosen(hands):
    hands.click("new-game", "edit-rules", "experience.green-minus", "accept", "scenario-2")
    hands.click("variant", "variant-mix", "start")
    assert hands.position.setup.rules.experience.green == 3


def test_a_second_window_keeps_the_settings_of_the_first(hands):
    second = Hands()
    hands.navigator.remember(speed=2, players=("Zoé", "Noël"))
    second.navigator.remember(lengths="in")
    second.click("new-game", "start")
    second.close()
    kept = read_preferences()
    assert (kept.speed, kept.players, kept.lengths) == (2, ("Zoé", "Noël"), "in")


def test_the_variant_chosen_under_new_game_is_saved_with_the_scenario(hands):
    hands.click("new-game", "scenario-1", "variant", "variant-fog-of-war", "edit")
    saved, variant = saved_rules(hands), open_variant(shipped_variants()["fog-of-war"]).house
    assert saved == saved.loading(variant)
    assert saved.kinds["wheat"].cover == "light"


def test_rules_are_chosen_and_edited_in_the_editor(hands):
    hands.navigator.edit(draft := Draft.open(shipped_scenarios()["village"]))
    hands.wait().click("tool-mission", "variant", "variant-fog-of-war")
    hands.click("edit-rules", "experience.green-minus", "accept")
    saved = saved_rules(hands)
    assert (saved.rules.action_points, saved.rules.experience.green) == ("rolled", 3)
    assert (draft.document["variant"], draft.document["rules"]) == (
        "fog-of-war",
        {"experience": {"green": 3}},
    )
    hands.click("variant", "variant-standard")
    assert (saved := saved_rules(hands)) == saved.standard_here()
    assert draft.document.keys().isdisjoint({"variant", "rules"})


def test_saving_a_variant_keeps_an_edit_made_to_its_file_meanwhile(hands):
    (path := variant_folder() / "club.toml").parent.mkdir(parents=True)
    path.write_text('ruleset = "action-points"\nname = "club"\n[rules]\nmorale = 8\n')
    hands.click("new-game", "edit-rules", "variant-club", "experience.green-minus")
    path.write_text(path.read_text() + "coherency = 7 # wider\n")
    hands.click("save-variant", "confirm")
    rules = open_variant(path, "action-points").house.rules
    assert (rules.morale, rules.coherency, rules.experience.green) == (8, 7, 3)
    assert "# wider" in path.read_text()
    assert hands.window.screen.draft.house.rules == rules


def test_a_second_mix_does_not_replace_the_first_and_dropping_one_is_asked(hands):
    hands.click("new-game", "edit-rules", "experience.green-minus", "experience.green-minus")
    hands.click("variant-fast-and-deadly", "experience.green-plus", "variant-mix")
    assert hands.window.screen.draft.house.rules.experience.green == 2
    assert hands.offered("variant-mix2")
    hands.click("accept")
    assert "Drop your changes?" in hands.words()


def test_a_click_on_the_chosen_scenario_leaves_its_rules(hands):
    hands.click("new-game", "edit-rules", "experience.green-minus", "accept", "scenario-0", "start")
    assert hands.position.setup.rules.experience.green == 3


@pytest.mark.parametrize("closing", [False, True])
def test_a_value_that_is_being_typed_is_saved_too(hands, closing):
    hands.click("new-game", "edit", "tool-mission", "turns")
    hands.type("11")
    if closing:
        hands.send(pygame.QUIT)
        hands.wait().click("save", "confirm")
    else:
        saved_rules(hands)
    assert open_scenario(*own_scenarios()).setup.turns == 11


@pytest.mark.parametrize("away", [("scenario-6", "scenario-0"), ("variant", "variant-fog-of-war")])
def test_a_mix_made_with_the_quick_switches_outlasts_another_choice(hands, away):
    hands.click("new-game", "pa-rolled", *away, "variant", "variant-mix", "start")
    assert hands.position.setup.rules.action_points == "rolled"


def test_a_mix_made_with_the_quick_switches_stays_beside_a_later_one(hands):
    hands.click("new-game", "pa-rolled", "edit-rules", "variant-fast-and-deadly", "experience.green-plus")
    hands.click("accept", "variant", "variant-mix", "start")
    assert hands.position.setup.rules.action_points == "rolled"
