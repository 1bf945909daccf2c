"""A move's exposure, its odds and the safest route, through real mouse events."""

import re

import pygame
import pytest

from tests.analysis.routes.runs import STREET, nest, squad
from tests.builders import block, dummy, piece, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from vtt.wording.language import use_language

TERRAIN = [*STREET, piece("high-wall", (20, 46), (36, 46))]
GUN = nest("gun", 27.5, 8, 90)


def street(hands, pa=5, red=(), terrain=()):
    return hands.start([unit("a", (14, 40), (17, 40), pa=pa)], [GUN, *red], [*TERRAIN, *terrain])


def test_a_drag_shows_who_can_fire_on_which_pa_and_its_odds_follow_it(hands):
    street(hands).press("a.1")
    hands.point_at((40, 39))
    hands.point_at((40, 40))
    assert "PA 1–2" in hands.words()
    assert re.search(r"about (55|60|65)% arrive", hands.words())
    assert "about" not in hands.wait().words()
    assert "60% arrive" in hands.words()
    hands.release()
    hands.wait()
    for words in ("PA 2 · 24%", "arrive unpinned", "If every watcher fires at each chance."):
        assert words in hands.words()


def test_the_safest_route_is_compared_taken_and_draws_no_fire(hands):
    street(hands).drag("a.1", (40, 40))
    hands.click("safest")
    assert "100% arrive unpinned Unseen" in hands.words()
    assert "As drawn (dashed) 60% arrive unpinned" in hands.words()
    hands.key(pygame.K_ESCAPE)
    hands.click("safest", "take", "confirm")
    assert hands.game.decision.kind == "action"
    assert round(hands.position.poses["a.1"].x) == 40


def test_of_a_safest_route_that_is_too_long_the_first_part_is_taken(hands):
    street(hands, pa=3).drag("a.1", (40, 40))
    hands.click("safest")
    assert "It takes 2 activations" in hands.words()
    hands.click("take", "confirm")
    assert (hands.game.decision.kind, hands.position.teams["a"].pa) == ("action", 0)


def test_it_says_when_there_is_no_safer_way(hands):
    hands.start([unit("a", (60, 40))], [nest("gun", 60, 8, 90)]).drag("a.1", (68, 40))
    hands.click("safest")
    assert "No safer way" in hands.words()
    assert hands.offered("confirm")


def test_an_assault_shows_the_fire_on_the_way_in(hands):
    hands.start([unit("a", (20, 40))], [unit("b", (36, 40))]).click("assault")
    assert "PA 2 · " in hands.words()
    assert "arrive unpinned" in hands.words()


def test_what_is_under_a_marker_changes_no_pixel(hands):
    def frames(hidden):
        street(hands, red=[hidden], terrain=[block("woods", 60, 50, 80, 70)]).drag("a.1", (40, 40))
        assert "1 marker, ringed, can see this way" in hands.words()
        drawn = hands.pixels()
        hands.click("safest")
        return drawn, hands.pixels()

    assert frames(nest("x", 70, 60, 200, camouflaged=True)) == frames(dummy("y", (70, 60)))


def test_a_unit_goes_round_an_alert_and_the_cards_fit_in_french(hands):
    rocks = [block("rock", 0, 12, 19, 13), block("rock", 21, 12, 40, 13), block("rock", 18, 17.2, 22, 17.6)]
    use_language("fr")
    begin(hands, [squad("watch", 20, 3, 1)], [kit.unit("b", (17.3, 16.5)), kit.spare("r")], rocks)
    hands.click("watch.1", "confirm", "alert", "confirm", "b.1", "confirm")
    hands.drag("b.1", (22.7, 16.5))
    hands.click("safest", "take", "confirm")
    assert hands.position.poses["b.1"].y > 16.6
    assert hands.game.decision.kind == "action"
    assert not hands.elided


@pytest.mark.parametrize("terrain", [[], [piece("hedge", (19.5, 0), (19.5, 80))]])
def test_a_move_whose_price_is_overruled_keeps_its_odds(hands, terrain):
    street(hands, pa=2, terrain=terrain).drag("a.1", (46, 40))
    hands.click("dispute", "overrule")
    assert "% arrive unpinned" in hands.words()


@pytest.mark.parametrize(("tries", "said"), [(0, False), (1, True)])
def test_it_says_when_ground_is_safe_only_because_the_watcher_has_fired(hands, tries, said):
    rules = {"opportunity_fires_per_turn": tries}
    hands.start([unit("a", (50, 40))], [nest("gun", 60, 8, 90)], rules=rules).drag("a.1", (75, 40))
    assert ("may keep one for later" in hands.words()) == said
