"""The level of the ground."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Floats, Point

# Larger than any table.
_EVERYWHERE = shapely.box(-1e5, -1e5, 1e5, 1e5)


class Tier(NamedTuple):
    """A `body` on the plan, with a flat `top` and sheer sides."""

    top: float
    body: BaseGeometry


class Relief:
    """The ground: at level 0, except on `raised` areas. Where they overlap, the highest prevails."""

    def __init__(self, raised: Sequence[Tier] = ()) -> None:
        self.raised = sorted(raised, key=lambda tier: tier.top)
        shapely.prepare([tier.body for tier in raised])

    def levels(self, points: Floats) -> Floats:
        """The level of the ground at each point."""
        levels = np.zeros(len(points))
        for top, body in self.raised:
            levels[shapely.intersects_xy(body, points)] = top
        return levels

    def level(self, point: Point) -> float:
        return next((top for top, body in self.raised[::-1] if shapely.intersects_xy(body, *point)), 0.0)

    @cached_property
    def terraces(self) -> list[Tier]:
        """The ground of each level, the lowest first. They do not overlap, and leave no gap."""
        found = []
        higher: BaseGeometry = shapely.Polygon()
        for level in sorted({0.0, *(tier.top for tier in self.raised)}, reverse=True):
            own = shapely.union_all([t.body for t in self.raised if t.top == level]) if level else _EVERYWHERE
            found.append(Tier(level, own - higher))
            higher |= own
        return [terrace for terrace in found[::-1] if not terrace.body.is_empty]

    def standing(self, body: BaseGeometry, height: float) -> tuple[Tier, ...]:
        """A body of that height above the ground under it, as one tier for each level that it stands on."""
        parts = (Tier(level + height, body & ground) for level, ground in self.terraces)
        # A wall that follows a contour touches the next level only at points, and an area along a line.
        kept = tuple(part for part in parts if (part.body.area if body.area else part.body.length) > 1e-6)
        return kept if len(kept) > 1 else (Tier(kept[0].top if kept else height, body),)
