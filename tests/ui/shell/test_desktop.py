"""What the window asks of the desktop."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import os, pygame
from vtt.ui.shell.window import Window
Window()
print(pygame.display.get_allow_screensaver(), os.environ.get("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR"))
"""
NAMES = ("SDL_VIDEO_ALLOW_SCREENSAVER", "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR")


@pytest.mark.parametrize(("own", "expected"), [((), "True 0"), (("0", "1"), "False 1")])
def test_the_screen_may_dim_and_the_compositor_stays_unless_the_player_says_otherwise(own, expected):
    environment = {name: value for name, value in os.environ.items() if name not in NAMES}
    environment |= zip(NAMES, own, strict=False)
    assert (
        subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True).strip()
        == expected
    )
