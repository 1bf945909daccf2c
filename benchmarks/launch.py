"""One launch of the window, for `benchmarks.speed`: `python -m benchmarks.launch WHAT STARTED`."""

import sys
import time

from vtt.cli import main
from vtt.ui.shell.window import Window

what, started = sys.argv[1], float(sys.argv[2])


def settle(window: Window) -> None:
    window.draw()
    while window.busy:
        window.draw()


def report(window: Window) -> None:
    """It stands in for the window's own loop."""
    window.draw()
    if what == "menu":
        shown = time.time() - started
        list(window.idle_work)
        settle(window)
        whole = f"{time.time() - started:.2f} s with its picture, and every screen loaded"
        print(f"launch to the main menu: {shown:.2f} s ({whole})")
        return
    if start := window.gui.find("start"):
        start.click()
    settle(window)
    print(f"launch to {what}, fully painted: {time.time() - started:.2f} s")


Window.run = report
main([] if what == "menu" else ["play", what, "--seed", "1"])
