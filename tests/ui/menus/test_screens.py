"""From the main menu to the result, and back."""

import json

import pygame
import pytest

from tests.builders import scenario, unit
from tests.ui.hands import Hands
from vtt.files.user.folders import scenario_folder
from vtt.files.user.preferences import read_preferences
from vtt.ui.widgets.scaling import scale_for
from vtt.wording.language import language


def take_a_turn(hands):
    """Answers the pending decision by mouse, as a plain player would: shoot, or make for the flag."""
    for name in ("lift-curtain", "deploy-one", "fire", "hold", "confirm", "rally"):
        if hands.offered(name):
            return hands.click(name)
    team = hands.table.actor
    if hands.offered("shoot") and hands.position.teams[team].pa == 1:
        return hands.click("shoot", "confirm")
    if hands.offered("move") and hands.position.teams[team].pa > 1:
        (x, y), (u, v) = hands.position.centre(team), hands.position.setup.objectives[0].at
        share = min(14 / max(abs(u - x) + abs(v - y), 1), 1)
        hands.drag(hands.position.first_figure(team).id, (x + (u - x) * share, y + (v - y) * share))
        if hands.offered("shorten"):
            hands.click("shorten")
        if hands.offered("confirm"):
            return hands.key(pygame.K_RETURN)
    return hands.key(pygame.K_SPACE)


def test_a_whole_game_is_played_by_mouse_and_keys(hands, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    hands.key(pygame.K_n)
    hands.click("start")
    for _ in range(300):
        if hands.position.result:
            break
        take_a_turn(hands)
    assert {"deployed", "marches", "crosses", "fires", "objective", "result"} <= set(hands.log)
    assert "Figures lost" in hands.words()
    hands.click("rematch")
    assert (hands.position.turn, hands.game.decision.kind) == (1, "deployment")


def test_the_terms_chosen_are_those_played(hands):
    hands.click("new-game", "scenario-1", "pa-rolled", "limit-0", "open-table", "player-0")
    hands.type("Zoê n")
    hands.key(pygame.K_TAB)
    hands.type("Luc")
    hands.click("start")
    rules = hands.position.rules
    assert (rules.action_points, rules.opportunity_fires_per_turn) == ("rolled", 0)
    assert hands.table.seat.open_table
    assert "Zoê n decides" in hands.words()
    assert read_preferences().players == ("Zoê n", "Luc")


def test_a_players_own_scenario_is_listed_and_a_broken_one_says_why(hands):
    scenario_folder().mkdir(parents=True)
    (scenario_folder() / "a.json").write_text(json.dumps(scenario([unit("a", (9, 9))], title="Mine")))
    (scenario_folder() / "b.json").write_text(json.dumps(scenario([unit("a", (9, 9), (10, 9))])))
    hands.click("new-game")
    hands.point_at("scenario-0")
    hands.scroll(y=-10)
    hands.click("scenario-12")
    assert "overlaps" in hands.words()
    assert not hands.offered("start")
    hands.click("scenario-11", "start")
    assert hands.position.setup.title == "Mine"


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_ESCAPE])
def test_a_lesson_opens_on_its_briefing_and_the_window_closes_at_once(hands, key):
    hands.click("learn")
    assert "higher score" in hands.words()
    hands.key(key)
    assert hands.offered("deploy-one")
    hands.send(pygame.QUIT)
    assert not hands.window.open


def test_the_language_is_switched_at_once_and_remembered(hands):
    hands.click("language-fr")
    assert "Nouvelle partie" in hands.words()
    assert language() == read_preferences().language == "fr"


def test_a_game_fits_in_french_under_a_task_bar(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    hands = Hands((1366, 700))
    hands.click("language-fr", "help", "close", "new-game", "scenario-1", "start")
    for dialog in ("briefing", "standing-orders", "help"):
        hands.click("menu", dialog, "close")
    screen = hands.window.frame.get_surface().get_rect()
    for _ in range(26):
        if hands.position.result is None:
            take_a_turn(hands)
        assert all(screen.contains(spot.rect) for spot in hands.window.gui.hotspots)
    hands.close()
    assert hands.elided == set()


def test_sizes_grow_with_the_window():
    assert [scale_for(size) for size in ((1600, 900), (3840, 2160))] == [1, 2.4]
    assert 0.9 < scale_for((1366, 768)) < 1
