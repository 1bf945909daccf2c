"""Settings, the list of keys, and scaled screens."""

import pygame
import pytest

from tests.builders import unit
from tests.ui.tape import unpainted
from vtt.files.user.preferences import read_preferences
from vtt.ui.widgets.scaling import TIGHTEST, scale_for, sizes_for


def test_settings_take_effect_at_once_and_are_kept(hands):
    hands.start([unit("a", (20, 20))]).click(
        "menu", "settings", "lengths-in", "scale-0.85", "speed-0", "language-fr"
    )
    assert not hands.elided
    hands.click("close", "ruler")
    hands.drag((30, 40), (55.3, 40))
    assert '10,0"' in hands.words()
    assert hands.window.gui.scale == pytest.approx(0.85 * scale_for((1366, 768)))
    kept = read_preferences()
    assert (kept.language, kept.lengths, kept.scale, kept.speed) == ("fr", "in", 0.85, 0)


@pytest.mark.parametrize(("speed", "seconds"), [(0.5, 0.64), (2, 0.16)])
def test_a_move_is_animated_at_the_chosen_speed(hands, speed, seconds):
    hands.start([unit("a", (20, 20))], [unit("r", (110, 80), profile="civilian")]).navigator.remember(
        speed=speed
    )
    hands.drag("a.1", (25, 20))
    hands.press("confirm")
    hands.release()
    for share, playing in ((0.9, True), (0.2, False)):
        hands.now += share * seconds
        hands.window.draw()
        assert bool(hands.table.playback.current) == playing


def test_f11_is_full_screen(hands):
    hands.key(pygame.K_F11)
    assert read_preferences().full_screen
    hands.key(pygame.K_F11)
    assert not read_preferences().full_screen


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (3840, 2160), (2560, 1080)])
def test_no_wish_makes_a_screen_overflow(size):
    scale = scale_for(size, 2)
    assert all(side / scale >= least - 1e-6 for side, least in zip(size, TIGHTEST, strict=True))


def test_only_sizes_that_differ_and_can_be_read_are_offered():
    assert [list(sizes_for(size)) for size in ((1366, 768), (3840, 2160))] == [
        [0.85, 1],
        [0.7, 0.85, 1, 1.15],
    ]


def test_a_game_that_changes_language_reads_as_if_it_had_been_played_in_it(hands):
    def played(first, then):
        hands.navigator.set_language(first)
        hands.navigator.remember(speed=0)
        hands.start([unit("a", (20, 20))], [unit("r", (50, 20))], dice={"accuracy": [10]})
        hands.drag("a.1", (25, 20))
        hands.click("confirm", "hold")
        hands.drag("a.1", (85, 20))
        hands.click("menu", "settings", f"language-{then}", "close")
        return hands.window.gui.written

    with unpainted():
        assert played("en", "fr") == played("fr", "fr")


@pytest.mark.parametrize("opening", [[], ["menu", "keys"]])
def test_the_keys_of_the_screen_are_listed(hands, opening):
    hands.start([unit("a", (20, 20))]).click(*opening)
    if not opening:
        hands.key(pygame.K_F1)
    listed = hands.words().partition("ON THIS SCREEN")[2]
    assert all(words in listed for words in ("S Shoot", "+S Save", "Arrows Pan"))


def test_over_a_dialog_only_its_keys_are_listed_and_it_comes_back(hands):
    hands.click("settings")
    settings = hands.window.dialog
    hands.key_down(pygame.K_F1)
    assert hands.words().partition("ON THIS SCREEN ")[2].startswith("Esc Close ANYWHERE")
    hands.key_down(pygame.K_ESCAPE)
    assert hands.window.dialog is settings


def test_on_a_screen_scaled_to_200_percent_a_click_falls_where_it_is_seen(hands):
    class Retina:
        size = (683, 384)

        def __init__(self, frame):
            self.get_surface, self.flip, self.destroy = frame.get_surface, frame.flip, frame.destroy

    hands.start([unit("a", (20, 20))]).window.frame = Retina(hands.window.frame)
    x, y = hands.pixel("ruler")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        hands.send(kind, pos=(x // 2, y // 2), button=1)
    assert hands.table.instrument == "ruler"
