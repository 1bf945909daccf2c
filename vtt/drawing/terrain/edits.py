"""Where an edit may have changed the look of a table."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Floats

T = TypeVar("T", bound=Hashable)

EVERYWHERE: Floats = np.array([[-np.inf, -np.inf, np.inf, np.inf]])


def changed_items(before: Sequence[T], after: Sequence[T]) -> list[T]:
    """The items that are in only one list, or whose order has changed.

    Order counts, since the later is painted over the earlier.
    """
    shared = set(before) & set(after)
    old, new = ([each for each in listed if each in shared] for listed in (before, after))
    moved = [first for first, second in zip(old, new, strict=False) if first != second]
    return [each for each in (*before, *after) if each not in shared] + moved


def boxes_round(shapes: Sequence[BaseGeometry], margin: float) -> Floats:
    """The bounding box of each shape that is not empty, grown by `margin`."""
    boxes = shapely.bounds([shape for shape in shapes if not shape.is_empty]).reshape(-1, 4)
    return np.asarray(boxes + np.array([-margin, -margin, margin, margin]), np.float64)
