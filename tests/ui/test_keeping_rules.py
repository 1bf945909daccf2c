"""House rules and settings are not lost on the way from one screen, or one window, to another."""

import pygame
import pytest

from tests.builders import unit
from tests.ui.hands import Hands
from vtt.files.drafts import Draft
from vtt.files.preferences import read_preferences
from vtt.files.scenarios import open_scenario, own_scenarios, shipped_scenarios
from vtt.files.variants import open_variant, shipped_variants
from vtt.session.house_rules.sets import HouseRules


def saved_rules(hands):
    hands.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    if hands.offered("confirm"):
        hands.click("confirm")
    return HouseRules.of(open_scenario(*own_scenarios()))


@pytest.mark.parametrize("way", [[], ["rulebook"], ["accept"], ["accept", "scenario-3"]])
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
    hands.lobby.remember(speed=2, players=("Zoé", "Noël"))
    second.lobby.remember(lengths="in")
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
    hands.lobby.edit(draft := Draft.open(shipped_scenarios()["village"]))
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
