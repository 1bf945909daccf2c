"""Exact sight from any point of one base to any point of another.

If a clear line exists, it can be slid and turned until it is tangent to two of the bases and the
blockers' corners. So those tangents are the only lines to try.
"""

from typing import NamedTuple

import numpy as np
import shapely

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import HAIR, edges_of, touching, unit
from vtt.geometry.points import Flags, Floats, Point, cross

# A line that touches a corner is blocked, so candidates pass this far from it.
CORNER_RADIUS = 1e-6
_BATCH = 4096


class _Corners(NamedTuple):
    """Points, each with the two sides that leave it. With sides of no length, any line may graze it."""

    points: Floats
    sides: Floats

    def facing(self, *bases: Footprint) -> "_Corners":
        """Those that a line to each of the bases can graze: it lies neither behind nor before the corner."""
        kept = np.ones(len(self.points), dtype=bool)
        first, second = unit(self.sides[:, 0]), unit(self.sides[:, 1])
        hand = np.sign(cross(first, second))
        for base in bases:
            offsets = np.subtract(base.at, self.points)
            depths = np.array([cross(first, offsets), cross(offsets, second)]) * hand
            reach = base.base.radius + 2 * CORNER_RADIUS
            kept &= (depths.min(axis=0) <= reach) & (depths.max(axis=0) >= -reach)
        return _Corners(self.points[kept], self.sides[kept])


def clear_lines(a: Footprint, b: Footprint, edges: Floats) -> list[tuple[Point, Point]]:
    """Segments from base to base that touch no edge: none if and only if no such segment exists."""
    normals, offsets = _common_tangents(a, b, _blocking_corners(a, b, edges))
    found: list[tuple[Point, Point]] = []
    for first in range(0, len(normals), _BATCH):
        starts, ends = _between_bases(a, b, normals[first : first + _BATCH], offsets[first : first + _BATCH])
        clear = ~touching(starts, ends, edges).any(axis=1)
        found += [((x, y), (u, v)) for x, y, u, v in np.hstack([starts[clear], ends[clear]]).tolist()]
    return found


def _blocking_corners(a: Footprint, b: Footprint, edges: Floats) -> _Corners:
    leaving = (edges[:, ::-1] - edges).reshape(-1, 2)
    points, owners, counts = np.unique(edges.reshape(-1, 2), axis=0, return_inverse=True, return_counts=True)
    leaving, firsts = leaving[np.argsort(owners.ravel(), kind="stable")], counts.cumsum() - counts
    # Where more than two edges meet, two of them are enough to rule lines out.
    sides = np.stack([leaving[firsts], leaving[firsts + counts - 1]], axis=1)
    ends = _Corners(points, sides).facing(a, b)
    cuts = np.concatenate([_rim_cuts(a, edges), _rim_cuts(b, edges)])
    return _Corners(
        np.concatenate([ends.points, cuts]), np.concatenate([ends.sides, np.zeros((len(cuts), 2, 2))])
    )


def _rim_cuts(footprint: Footprint, edges: Floats) -> Floats:
    """Where the edge of woods runs under a base, its rim has a corner of its own."""
    cutting = np.asarray(shapely.linestrings(edges))
    cutting = cutting[shapely.dwithin(cutting, footprint.core(), footprint.base.rounding)]
    return shapely.get_coordinates(shapely.intersection(cutting, footprint.outline().boundary))


def _common_tangents(a: Footprint, b: Footprint, corners: _Corners) -> tuple[Floats, Floats]:
    """Lines, as `normal . p = offset`, tangent to two of the discs that make up the bases and corners."""
    outlines = [_core_corners(a).facing(b), _core_corners(b).facing(a), corners]
    centres, sides = (np.concatenate(parts) for parts in zip(*outlines, strict=True))
    group = np.repeat(np.arange(3), [len(points) for points, _ in outlines])
    radii = np.array([a.base.rounding, b.base.rounding, CORNER_RADIUS])[group]
    first, second = np.triu_indices(len(centres), 1)
    wanted = (group[first] != group[second]) | (group[first] == 2)
    first, second = first[wanted], second[wanted]
    gap = centres[second] - centres[first]
    length = np.hypot(gap[:, 0], gap[:, 1])
    normals, offsets = [], []
    for same_side in (1, -1):
        with np.errstate(divide="ignore", invalid="ignore"):
            cosine = (same_side * radii[second] - radii[first]) / length
        real = np.abs(cosine) <= 1
        along = gap[real] / length[real, None]
        across = along[:, ::-1] * (-1, 1)
        for turn in (1, -1):
            normal = along * cosine[real, None] + across * turn * np.sqrt(1 - cosine[real, None] ** 2)
            grazing = _grazes(normal, sides[first[real]]) & _grazes(normal, sides[second[real]])
            offset = (normal * centres[first[real]]).sum(axis=1) - radii[first[real]]
            normals.append(normal[grazing])
            offsets.append(offset[grazing])
    return np.concatenate(normals), np.concatenate(offsets)


def _grazes(normals: Floats, sides: Floats) -> Flags:
    """Whether each line leaves both sides of its corner on one hand, and so does not cut in."""
    heights = (sides * normals[:, None]).sum(axis=2)
    grazing: Flags = (heights.min(axis=1) >= -HAIR) | (heights.max(axis=1) <= HAIR)
    return grazing


def _core_corners(footprint: Footprint) -> _Corners:
    points = footprint.corners()
    return _Corners(points, np.stack([np.roll(points, shift, axis=0) - points for shift in (-1, 1)], axis=1))


def _between_bases(a: Footprint, b: Footprint, normals: Floats, offsets: Floats) -> tuple[Floats, Floats]:
    """For each line that meets both bases, its stretch from one to the other."""
    close = np.ones(len(normals), dtype=bool)
    for footprint in (a, b):
        close &= np.abs(normals @ footprint.at - offsets) <= footprint.base.radius + HAIR
    normals, offsets = normals[close], offsets[close]
    a_low, a_high = _chords(a, normals, offsets)
    b_low, b_high = _chords(b, normals, offsets)
    meets = (a_low <= a_high) & (b_low <= b_high)
    a_first = a_high <= b_high
    along = normals[meets, ::-1] * (-1, 1)
    foot = normals[meets] * offsets[meets, None]
    return (
        foot + along * np.where(a_first, a_high, a_low)[meets, None],
        foot + along * np.where(a_first, b_low, b_high)[meets, None],
    )


def _chords(footprint: Footprint, normals: Floats, offsets: Floats) -> tuple[Floats, Floats]:
    """Where each line enters and leaves the base, along the line; entering is later if it misses."""
    along = normals[:, ::-1] * (-1, 1)
    if footprint.base.shape == "round":
        off_centre = normals @ footprint.at - offsets
        half = np.sqrt(np.maximum(footprint.base.radius**2 - off_centre**2, 0))
        return along @ footprint.at - half, along @ footprint.at + half
    sides = edges_of(footprint.core())
    height, run = sides @ normals.T - offsets, sides @ along.T
    crossing = (height.min(axis=1) <= HAIR) & (height.max(axis=1) >= -HAIR)
    drop = height[:, 0] - height[:, 1]
    share = np.clip(np.divide(height[:, 0], drop, out=np.zeros_like(drop), where=drop != 0), 0, 1)
    met = run[:, 0] + (run[:, 1] - run[:, 0]) * share
    return np.where(crossing, met, np.inf).min(axis=0), np.where(crossing, met, -np.inf).max(axis=0)
