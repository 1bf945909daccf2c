"""Loading fonts. The product's own is Noto Sans, regular and bold, which pygame_gui ships."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame


def _shipped_folder() -> Path:
    # Found without importing pygame_gui, which is slow to load and is wanted only for its fonts.
    spec = find_spec("pygame_gui")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("pygame_gui is not installed, and it holds the fonts", name="pygame_gui")
    return Path(spec.origin).parent / "data"


FONT_FOLDER = _shipped_folder()
_REGULAR, _BOLD = FONT_FOLDER / "NotoSans-Regular.ttf", FONT_FOLDER / "NotoSans-Bold.ttf"


def own_font_file(bold: bool) -> Path:
    return _BOLD if bold else _REGULAR


def font(size: int, bold: bool = False) -> pygame.font.Font:
    """The product's own font. `size` is the em in pixels."""
    return load_font(own_font_file(bold), size)


def load_font(file: Path, size: int, script: str = "", right_to_left: bool = False) -> pygame.font.Font:
    """A font set up for one script, named as in ISO 15924, and one direction."""
    if not pygame.font.get_init():
        pygame.font.init()
        _loaded.cache_clear()
    return _loaded(file, max(size, 1), script, right_to_left)


@lru_cache(maxsize=128)
def _loaded(file: Path, size: int, script: str, right_to_left: bool) -> pygame.font.Font:
    # A font does not outlive pygame.quit(), and pygame forgets a quit hook once it has run.
    if not _loaded.cache_info().currsize:
        pygame.register_quit(_loaded.cache_clear)
    loaded = pygame.font.Font(file, size)
    if script:
        loaded.set_script(script)
    if right_to_left:
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded
