"""For `benchmarks.speed`: the memory of a whole game, then the processor time of an idle window.

Run as `python -m benchmarks.memory_and_idle TIMES`.
"""

import sys
import time

import pygame

from benchmarks.battle import next_order
from benchmarks.tables import reference_table
from benchmarks.timed_window import TimedWindow

_IDLE_SECONDS = 10


def peak_megabytes() -> float:
    # Windows has no such module, and can take the other measures.
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


timed, orders = TimedWindow(reference_table(int(sys.argv[1]))), 0
session = timed.table.seat.session
while decision := session.game.decision:
    timed.table.give(next_order(session.game))
    orders += 1
    if decision.kind == "activation":
        timed.settle()
timed.settle()
print(f"peak memory over a whole game of {orders} orders: {peak_megabytes():.0f} MB")

# The loop begins by drawing a frame, which is not idling. Its idle work comes after that.
started: list[float] = []
timed.window.idle_work = (started.append(time.process_time()) for _ in range(1))
pygame.time.set_timer(pygame.QUIT, 1000 * _IDLE_SECONDS, 1)
timed.window.run()
print(f"processor while nothing moves: {(time.process_time() - started[0]) / _IDLE_SECONDS:.1%} of a core")
