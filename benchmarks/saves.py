"""`python -m benchmarks.saves [SEED]`: the size and the speed of a finished 1500-point battle's save."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.battle import next_order
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.games.alternating.rules.position import Battle
from vtt.session.commands import Begin, GiveOrder
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session

MOST_BYTES, MOST_SECONDS = 2_000_000, 1.0

# In a new process, so that no cache is warm. The imports are not timed: the window has made them by then.
_OPENING = """
import pathlib, sys, time
from vtt.files.saves.saved_game import Archive
start = time.perf_counter()
Archive.open(pathlib.Path(sys.argv[1])).seat.session.log
print(time.perf_counter() - start)
"""


def opening_seconds(path: Path) -> float:
    command = [sys.executable, "-c", _OPENING, str(path)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(3))


def measure(folder: Path, seed: int) -> bool:
    """Prints the figures, and says whether they are within the limits."""
    position = open_scenario(find_scenario("broken-spire"))
    assert isinstance(position, Battle)
    session = Session(Game.new(ruleset_of(position), position, seed), list(position.setup.side))
    saved_game = SavedGame(seat_for(session, {}, open_table=False))
    autosave, seconds, orders = Autosave(saved_game), [], Counter[str]()
    session.execute(Begin())
    while session.game.decision:
        order = next_order(session.game)
        session.execute(GiveOrder(order))
        start = time.perf_counter()
        autosave()
        seconds.append(time.perf_counter() - start)
        orders[order.do] += 1
    assert autosave.path
    saved_game.write(folder / "whole", "Benchmark")
    end = session.game.position
    print(f"{len(end.figures)} figures, {len(end.lost)} lost, {end.turn} turns, {len(session.log)} events")
    print(f"{orders.total()} orders:", ", ".join(f"{count} {do}" for do, count in orders.most_common()))
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"autosave per order: median {median * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms,", end="")
    print(f" first (the whole file) {seconds[0] * 1000:.0f} ms")
    within = True
    for name, path in (("save", folder / "whole"), ("autosave", autosave.path)):
        size, opening = path.stat().st_size, opening_seconds(path)
        print(f"{name}: {size / 1e6:.2f} MB, opens in {opening:.2f} s")
        within &= size < MOST_BYTES and opening < MOST_SECONDS
    return within


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        sys.exit(0 if measure(Path(home), int(sys.argv[1]) if sys.argv[1:] else 1) else "Over the limits.")
