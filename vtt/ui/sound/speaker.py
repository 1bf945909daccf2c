"""Playing a sound. A machine with no audio device stays silent."""

from functools import cache

import numpy as np
import pygame

from vtt.ui.sound.waves import RATE, WAVES, Sound


@cache
def _loaded() -> dict[Sound, pygame.mixer.Sound]:
    """Every sound, or none if there is no device. The device is tried once, when it is first wanted."""
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except pygame.error:
        return {}
    pygame.register_quit(_loaded.cache_clear)
    return {
        name: pygame.mixer.Sound(buffer=(wave() * 30000).astype(np.int16).tobytes())
        for name, wave in WAVES.items()
    }


def play(name: Sound, volume: float) -> None:
    """Starts a sound, at a `volume` from 0 to 1."""
    if volume and (sound := _loaded().get(name)):
        sound.set_volume(volume)
        sound.play()
