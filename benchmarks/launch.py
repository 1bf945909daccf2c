"""One launch of the window, for `benchmarks.speed`: `python -m benchmarks.launch WHAT STARTED`."""

import sys
import time

from vtt.cli import main
from vtt.ui.window import Window

what, started = sys.argv[1], float(sys.argv[2])


def settle(window: Window) -> None:
    window.draw()
    while window.busy:
        window.draw()


def report(window: Window) -> None:
    """It stands in for the window's own loop."""
    window.draw()
    if what == "menu":
        print(f"launch to the main menu: {time.time() - started:.2f} s")
        return
    if start := window.gui.find("start"):
        start.click()
    settle(window)
    print(f"launch to {what}, fully painted: {time.time() - started:.2f} s")


Window.run = report
main([] if what == "menu" else ["play", what, "--seed", "1"])
