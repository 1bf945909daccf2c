"""Comparing sequences that mostly grow and shrink at their end."""

from collections.abc import Sequence
from typing import Any


def shared_start(first: Sequence[Any], second: Sequence[Any]) -> int:
    """How many items two lists, or two tuples, have in common before they first differ."""
    # By halving, since slices are compared far faster than single items.
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
