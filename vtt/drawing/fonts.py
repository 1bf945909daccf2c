"""Noto Sans, regular and bold, which pygame_gui ships."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame


def _font_files() -> tuple[Path, Path]:
    # Found without importing pygame_gui, which is slow to load and of no use to a picture.
    spec = find_spec("pygame_gui")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("pygame_gui is not installed, and it holds the fonts", name="pygame_gui")
    data = Path(spec.origin).parent / "data"
    return data / "NotoSans-Regular.ttf", data / "NotoSans-Bold.ttf"


FONT_FILES = _font_files()


def font(size: int, bold: bool = False) -> pygame.font.Font:
    """`size` is the em in pixels."""
    if not pygame.font.get_init():
        pygame.font.init()
        _loaded.cache_clear()
    return _loaded(max(size, 1), bold)


@lru_cache(maxsize=128)
def _loaded(size: int, bold: bool) -> pygame.font.Font:
    # A font does not outlive pygame.quit(), and pygame forgets a quit hook once it has run.
    if not _loaded.cache_info().currsize:
        pygame.register_quit(_loaded.cache_clear)
    return pygame.font.Font(FONT_FILES[bold], size)
