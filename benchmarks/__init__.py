"""Timings, kept out of the tests. Run each from the root of the checkout."""

import os

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
