"""One launch of the window, for `benchmarks.speed`: `python -m benchmarks.launch WHAT STARTED`."""

import os
import resource
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from vtt.cli import main
from vtt.ui.window import Window

what, started = sys.argv[1], float(sys.argv[2])
_IDLE_SECONDS = 5


def settle(window: Window) -> None:
    window.draw()
    while window.busy:
        window.draw()


def report(window: Window, loop=Window.run) -> None:
    """It stands in for the window's own loop."""
    window.draw()
    if what == "menu":
        print(f"launch to the main menu: {time.time() - started:.2f} s")
        return
    if start := window.gui.find("start"):
        start.click()
    settle(window)
    if what == "game":
        window.host.remember(speed=0)
        for side in window.screen.table.seat.view.setup.side:
            window.screen.table.hand_over(side, "tactical")
        settle(window)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )
        print(f"peak memory after a whole 1500-point game: {megabytes:.0f} MB")
    elif what == "idle":
        import pygame

        used = time.process_time()
        pygame.time.set_timer(pygame.QUIT, 1000 * _IDLE_SECONDS, 1)
        loop(window)
        print(f"processor while nothing moves: {(time.process_time() - used) / _IDLE_SECONDS:.1%} of a core")
    else:
        print(f"launch to {what}, fully painted: {time.time() - started:.2f} s")


Window.run = report
main([] if what == "menu" else ["play", "broken-spire" if what in ("game", "idle") else what, "--seed", "1"])
