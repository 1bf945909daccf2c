"""The sounds: when they play, and when they must not."""

import numpy as np
import pygame
import pytest

from tests.builders import block, unit
from vtt.ui.play import screen
from vtt.ui.sound import speaker
from vtt.ui.sound.waves import RATE, WAVES


@pytest.fixture
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr(screen, "play", lambda name, volume: sounds.append((name, volume)))
    return sounds


@pytest.mark.parametrize("name", WAVES)
def test_each_sound_is_short_and_dies_away_without_clipping(name):
    wave = WAVES[name]()
    assert 0.1 < len(wave) / RATE < 0.7
    assert 0.4 < np.abs(wave).max() <= 1
    assert np.abs(wave[-20:]).max() < 0.02


def test_a_card_a_shot_dice_and_a_prompt_are_heard_at_the_volume_set(hands, heard):
    hands.click("settings", "volume-0.6", "close")
    hands.start([unit("a", (20, 40))], [unit("b", (40, 40))], dice={"accuracy": [10]})
    hands.click("b.1", "confirm")
    assert heard == [(name, 0.6) for name in ("card", "fire", "dice", "prompt")]


def test_nothing_is_heard_while_a_player_acts_in_secret(hands, heard):
    nest = unit("nest", (20, 40), camouflaged=True, state="pinned")
    hands.start([nest], terrain=[block("woods", 15, 35, 25, 45)])
    heard.clear()
    hands.click("act-in-secret", "lift-curtain", "rally", "confirm")
    assert ("roll" in hands.log, heard) == (True, [])


def test_no_audio_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    speaker._loaded.cache_clear()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker.play("dice", 1)
    assert pygame.mixer.get_init() is None
    speaker._loaded.cache_clear()
