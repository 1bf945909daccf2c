"""The sounds, made from noise and sine waves. Each is a row of samples between -1 and 1."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Sound = Literal["dice", "card", "fire", "prompt"]
Wave = NDArray[np.float64]

RATE = 22050


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _noise(seconds: float, dullness: int) -> Wave:
    """White noise, averaged over `dullness` samples to take off its hiss."""
    white = np.random.default_rng(dullness).uniform(-1, 1, len(_times(seconds)))
    return np.convolve(white, np.hanning(dullness + 2) / np.sqrt(dullness), "same")


def _struck(pitch: float, decay: float) -> Wave:
    """A tone that dies away over `decay` seconds."""
    times = _times(decay)
    wave: Wave = np.sin(2 * np.pi * pitch * times) * np.exp(-6 * times / decay) * np.minimum(times * 600, 1)
    return wave


def _mixed(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """The sum of some waves, each starting after so many seconds, scaled to a peak of 1."""
    delayed = [np.pad(wave, (round(start * RATE), 0)) for start, wave in parts]
    whole = np.zeros(max(map(len, delayed)))
    for wave in delayed:
        whole[: len(wave)] += wave
    return whole / float(np.abs(whole).max())


def _dice() -> Wave:
    """Clicks that come closer together and fainter, as of dice bouncing."""
    click = _noise(0.03, 3) * np.exp(-200 * _times(0.03))
    bounces = ((0, 1900), (0.03, 2500), (0.09, 2100), (0.15, 2700), (0.2, 2300), (0.235, 2900), (0.26, 2400))
    return _mixed((start, (click + _struck(pitch, 0.03)) * (1 - 3 * start)) for start, pitch in bounces)


def _card() -> Wave:
    """A slide, and a tap as it lands."""
    slide = _noise(0.14, 4) * np.sin(np.pi * _times(0.14) / 0.14) ** 2
    return 0.6 * _mixed([(0, slide), (0.13, _struck(260, 0.05))])


def _fire() -> Wave:
    """Three distant shots."""
    shot = _noise(0.22, 14) * np.exp(-28 * _times(0.22)) + 0.7 * _struck(95, 0.22)
    return _mixed([(0, shot), (0.09, 0.8 * shot), (0.21, 0.9 * shot)])


def _prompt() -> Wave:
    """Two rising notes."""
    return 0.5 * _mixed([(0, _struck(587, 0.35)), (0.11, _struck(880, 0.45))])


WAVES: Mapping[Sound, Callable[[], Wave]] = {"dice": _dice, "card": _card, "fire": _fire, "prompt": _prompt}
