"""What blocks sight, and the ground from which it does not."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.edges import NO_EDGES, edges_of
from vtt.geometry.points import Floats
from vtt.geometry.sight.relief import Tier
from vtt.geometry.sight.tangents import Corners, corners_of


@dataclass(frozen=True, eq=False)
class Blocker:
    """A shape that blocks sight, unless either end of the line waives it.

    With `waived_inside`, a base whose centre is inside it does. So does a base within the distance
    `waived_within`. From inside, a line may run only as far as its `depth`, if it has one.

    With `tiers`, a line that is above them all the way across is not blocked. A building's are its whole
    block, though its `shape` is only its walls. Raised `ground` blocks even a spot that is aimed at on it.
    """

    id: str
    shape: BaseGeometry
    waived_inside: bool = False
    waived_within: float | None = None
    tiers: tuple[Tier, ...] = ()
    depth: float | None = None
    ground: bool = False

    @property
    def waivable(self) -> bool:
        return self.waived_inside or self.waived_within is not None

    @property
    def blocks(self) -> tuple[Tier, ...]:
        """Its `tiers`, or else its shape at any height."""
        return self.tiers or (Tier(math.inf, self.shape),)

    @cached_property
    def edges(self) -> Floats:
        return _outline(self.shape)[0]

    @cached_property
    def corners(self) -> Corners:
        return _outline(self.shape)[1]


@lru_cache(maxsize=512)
def waiving_ground(blocker: Blocker, radius: float) -> BaseGeometry | None:
    """Where the centre of a round base must be to waive the blocker; None if it cannot be waived."""
    if blocker.waived_within is not None:
        return blocker.shape.buffer(blocker.waived_within + radius, quad_segs=32)
    return blocker.shape if blocker.waived_inside else None


@lru_cache(maxsize=512)
def waiving_border(blocker: Blocker, radius: float) -> Floats:
    """The edges of the `waiving_ground`."""
    ground = waiving_ground(blocker, radius)
    return NO_EDGES if ground is None else edges_of(ground)


@lru_cache(maxsize=512)
def outline_of(body: BaseGeometry) -> Floats:
    """The edges of a tier's body. Those of an area have it on their left."""
    return edges_of(shapely.orient_polygons(body))


@lru_cache(maxsize=512)
def _outline(shape: BaseGeometry) -> tuple[Floats, Corners]:
    """A shape's edges and corners.

    They are cached, since a hull is a new blocker in every position, though it has not moved.
    """
    edges = edges_of(shape)
    return edges, corners_of(edges)
