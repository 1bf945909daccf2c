"""`python -m benchmarks.growth`: ten times the size must cost about ten times as much, and no more.

Times are of the processor, and the middle of three runs. It exits with 1 if a limit is missed.
"""

import statistics
import sys
from collections.abc import Callable

from benchmarks import growth_saves as saves
from benchmarks import growth_tables as tables

MOST_TIMES, LONGEST_REFUSAL_SECONDS = 12, 3

JOBS: list[tuple[Callable[[int], float], int, int]] = [
    (tables.deploying_battle, 200, 2000),
    (tables.deploying_skirmish, 200, 2000),
    (tables.rendering, 2000, 20_000),
    (tables.rendering, 10_000, 100_000),
    (saves.autosave_bytes, 20, 200),
    (saves.agreed_autosave_bytes, 20, 200),
    (saves.undone_autosave_bytes, 40, 400),
    (saves.undo_seconds, 400, 3900),
    (saves.order_seconds, 400, 3900),
    (saves.save_bytes, 200, 2000),
    (saves.opening_seconds, 200, 2000),
]
REFUSALS: list[tuple[Callable[[int], float], int]] = [
    (tables.refusing_map, 99_995),
    (tables.refusing_scenario, 100_800),
]


def median_of_three(measure: Callable[[int], float], size: int) -> float:
    return statistics.median(measure(size) for _run in range(3))


def main() -> bool:
    """Prints every figure, and returns whether all are within their limits."""
    met = True
    for measure, small, large in JOBS:
        less, more = median_of_three(measure, small), median_of_three(measure, large)
        print(f"{measure.__name__}: {less:.3g} at {small}, {more:.3g} at {large}: {more / less:.1f} times")
        met &= more / less <= MOST_TIMES
    for measure, size in REFUSALS:
        seconds = median_of_three(measure, size)
        print(f"{measure.__name__}: {seconds:.2f} s at {size}")
        met &= seconds <= LONGEST_REFUSAL_SECONDS
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
