"""The muster screen, and the ways to it, by mouse."""

import pygame
import pytest

from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.files.user.folders import scenario_folder
from vtt.ui.menus.matches import Match
from vtt.ui.play import screen


def muster(hands, name="broken-spire", **rules):
    hands.navigator.play(Match(open_scenario(shipped_scenarios()[name])).with_rules(**rules))
    return hands.wait().wait()


def units(hands):
    return set(hands.window.screen.draft.position.units)


def test_a_legal_list_shows_its_arithmetic_and_starts_in_one_click(hands):
    hands.click("new-game", "scenario-8")
    assert '1500 pts · 72 × 48"' in hands.words()
    hands.click("start")
    for words in ("1500 of 1500 pts", "20% of 1500 = 300", "25% of 1500 = 375", "Split for you: 450 > 300"):
        assert words in hands.words()
    assert not hands.window.gui.find("waive")
    assert not hands.window.gui.elided
    hands.key(pygame.K_RETURN)
    assert {"tanks:3", "bulwarks:b", "stokers"} <= set(hands.position.units)


def test_a_double_click_does_not_skip_it_and_back_keeps_the_scenario(hands):
    hands.click("new-game", "scenario-7")
    for _ in range(2):
        hands.press("start")
        hands.release()
    assert "Muster · The ash market" in hands.words()
    hands.wait().click("back", "start")
    assert "Muster · The ash market" in hands.words()


def test_an_optional_split_is_made_and_unmade_and_an_obligatory_one_says_why(hands):
    muster(hands).click("split-stokers", "place-stokers:b", "post-deployed", "rejoin-stokers:a")
    assert "stokers" in units(hands)
    assert not hands.offered("rejoin-tanks:1")
    assert "336 points and the cap is 300" in hands.tip("rejoin-bulwarks:a").text
    hands.click("split-stokers", "place-stokers:a", "post-deployed", "start")
    assert [hands.position.status[f"stokers:{half}"].reserve for half in "ab"] == [None, "edge"]


def test_places_are_chosen_and_refusals_explained(hands):
    muster(hands).click("place-wardens-1")
    assert not hands.offered("post-deep-strike")
    assert "Seats left: 3" in hands.tip("post-aboard-bastion").text
    hands.key(pygame.K_ESCAPE)
    hands.click("place-breakers", "post-edge", "place-wardens-1", "post-aboard-bastion")
    hands.click("place-marshal", "post-deep-strike", "start")
    status = hands.position.status
    assert (status["breakers"].reserve, status["marshal"].reserve) == ("edge", "deep-strike")
    assert hands.position.passengers("bastion") == ["wardens-1"]


def test_rejoining_never_overfills_a_transport(hands):
    muster(hands).click("place-sappers", "post-deployed", "split-stokers")
    hands.click("place-stokers:a", "post-aboard-hauler", "rejoin-stokers:a", "start")
    assert hands.position.passengers("hauler") == []


def test_an_illegal_list_needs_the_waiver(hands):
    muster(hands, activation_cap_percent=12)
    assert "Slag ox: 195 points" in hands.words()
    assert not hands.offered("start")
    before = units(hands)
    hands.click("waive")
    assert units(hands) == before
    assert not hands.offered("rejoin-bulwarks:a")
    hands.click("place-bulwarks:b", "post-edge", "waive")
    assert units(hands) == before
    assert not hands.offered("start")
    hands.click("waive", "start")
    assert hands.position.rules.allow_oversize
    assert hands.position.status["bulwarks:b"].reserve == "edge"


def test_a_players_own_illegal_list_reaches_the_muster(hands):
    scenario_folder().mkdir(parents=True)
    text = shipped_scenarios()["first-blood"].read_text(encoding="utf-8")
    (scenario_folder() / "dear.toml").write_text(text.replace("= 1000", "= 300"), encoding="utf-8")
    hands.click("new-game", f"scenario-{len(shipped_scenarios())}", "start")
    assert "agreed limit is 300" in hands.words()
    assert hands.offered("waive")


def test_placed_units_are_fixed_and_a_sheet_follows_the_pointer(hands):
    muster(hands, "first-blood").point_at("unit-matriarch")
    assert "Wounds 7/7" in hands.words()
    assert not hands.offered("place-marshal")
    assert hands.tip("place-marshal").rule == "T9"


def test_a_rematch_keeps_the_chosen_army_and_the_muster(hands):
    hands.click("new-game", "scenario-8", "force-0", "army-cinder-brood", "start")
    hands.wait().click("split-gnashers-1", "start")
    again = Match.of(hands.table.seat).rematch(swap=True)
    hands.navigator.play(again)
    assert isinstance(hands.window.screen, screen.PlayScreen)
    assert hands.position.units["gnashers-1:b"].side == hands.position.setup.sides[0].id


@pytest.mark.parametrize(
    ("button", "title"), [("learn", "First patrol"), ("learn-first-blood", "First blood")]
)
def test_the_main_menu_teaches_both_games(hands, button, title):
    hands.click("help", "help-first-blood")
    assert "Cards and PA" not in hands.words()
    hands.click("close", button)
    assert title in hands.words()
    assert hands.table.dialog == "briefing"
