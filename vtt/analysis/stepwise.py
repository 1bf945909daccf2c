"""Slow work that is done in steps, so that frames can be drawn in between."""

import time
from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
# It yields after each step, and returns its result.
Steps = Generator[None, None, T]


def advanced(steps: Steps[T], seconds: float) -> T | None:
    """Takes steps for about so long. Gives the result, or None if there is more to do."""
    until = time.perf_counter() + seconds
    try:
        while True:
            next(steps)
            if time.perf_counter() > until:
                return None
    except StopIteration as end:
        result: T = end.value
        return result


def finished(steps: Steps[T]) -> T:
    """Takes all the steps, and gives the result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
