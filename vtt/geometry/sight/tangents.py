"""Exact sight from any point of one base to any point of another.

If a clear line exists, it can be slid and turned until it is tangent to two of the bases and the
blockers' corners. So those tangents are the only lines to try.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import HAIR, touching, unit_vectors
from vtt.geometry.points import Flags, Floats, Indices, Point, cross, dot

# A line that touches a corner is blocked, so candidates pass this far from it.
CORNER_RADIUS = 1e-6
_BATCH = 4096


class Corners(NamedTuple):
    """Corners, as points and the vectors of the two sides that leave each.

    With sides of no length, any line may graze it.
    """

    points: Floats
    sides: Floats

    def facing(self, *bases: Footprint) -> "Corners":
        """The corners that a line to each of the bases can graze.

        Such a base lies neither straight behind the corner nor straight before it.
        """
        kept = np.ones(len(self.points), dtype=bool)
        for base in bases:
            kept &= self.face(np.array(base.at), np.array(base.base.radius))
        return Corners(self.points[kept], self.sides[kept])

    def face(self, centres: Floats, radii: Floats) -> Flags:
        """Whether a line to the disc at the same index can graze each corner."""
        first, second = unit_vectors(self.sides[:, 0]), unit_vectors(self.sides[:, 1])
        hand = np.sign(cross(first, second))
        offsets = centres - self.points
        one, other = cross(first, offsets) * hand, cross(offsets, second) * hand
        reach = radii + 2 * CORNER_RADIUS
        return np.asarray((np.minimum(one, other) <= reach) & (np.maximum(one, other) >= -reach))


def clear_lines(a: Footprint, b: Footprint, edges: Floats) -> list[tuple[Point, Point]]:
    """Segments from base to base that touch no edge: none if and only if no such segment exists."""
    normals, offsets = grazing_lines(a, b, edges)
    found: list[tuple[Point, Point]] = []
    for first in range(0, len(normals), _BATCH):
        starts, ends = _between_bases(a, b, normals[first : first + _BATCH], offsets[first : first + _BATCH])
        clear = ~touching(starts, ends, edges).any(axis=1)
        found += [((x, y), (u, v)) for x, y, u, v in np.hstack([starts[clear], ends[clear]]).tolist()]
    return found


def grazing_lines(a: Footprint, b: Footprint, edges: Floats) -> tuple[Floats, Floats]:
    """The normals and offsets of the lines that are tangent to two of the bases and the edges' corners."""
    return _common_tangents(a, b, _blocking_corners(a, b, edges))


def corners_of(edges: Floats) -> Corners:
    """The distinct ends of the edges, as corners."""
    leaving = (edges[:, ::-1] - edges).reshape(-1, 2)
    points, owners, counts = np.unique(edges.reshape(-1, 2), axis=0, return_inverse=True, return_counts=True)
    leaving = leaving[np.argsort(owners.ravel(), kind="stable")]
    firsts = counts.cumsum() - counts
    # Where more than two edges meet, two of them are enough to rule lines out.
    sides = np.stack([leaving[firsts], leaving[firsts + counts - 1]], axis=1)
    return Corners(points, sides)


def _blocking_corners(a: Footprint, b: Footprint, edges: Floats) -> Corners:
    """The corners that a line between two bases may graze: ends of edges, and where edges cut a rim."""
    ends = corners_of(edges).facing(a, b)
    cuts = np.concatenate([rim_cuts(*_as_row(footprint), edges)[1] for footprint in (a, b)])
    return Corners(
        np.concatenate([ends.points, cuts]), np.concatenate([ends.sides, np.zeros((len(cuts), 2, 2))])
    )


def _as_row(footprint: Footprint) -> tuple[Floats, Floats]:
    """One base's core and rounding, as arrays of one row."""
    return footprint.corners()[None], np.array([footprint.base.rounding])


def rim_cuts(cores: Floats, roundings: Floats, edges: Floats) -> tuple[Indices, Floats]:
    """Where each edge crosses the rim of the base at the same index: the indices, and the points."""
    along = unit_vectors(edges[:, 1] - edges[:, 0])
    normals = along[:, ::-1] * (1, -1)
    low, high = chords(cores, roundings, normals, dot(normals, edges[:, 0]))
    runs = np.column_stack([low, high]) - dot(along, edges[:, 0])[:, None]
    lengths = dot(along, edges[:, 1] - edges[:, 0])
    indices, which = np.nonzero((runs >= 0) & (runs <= lengths[:, None]))
    return indices, edges[indices, 0] + along[indices] * runs[indices, which, None]


def _common_tangents(a: Footprint, b: Footprint, corners: Corners) -> tuple[Floats, Floats]:
    """Lines, as `normal . p = offset`, tangent to two of the discs that make up the bases and corners."""
    outlines = [_core_corners(a).facing(b), _core_corners(b).facing(a), corners]
    centres, sides = (np.concatenate(parts) for parts in zip(*outlines, strict=True))
    group = np.repeat(np.arange(3), [len(points) for points, _ in outlines])
    radii = np.array([a.base.rounding, b.base.rounding, CORNER_RADIUS])[group]
    first, second = np.triu_indices(len(centres), 1)
    wanted = (group[first] != group[second]) | (group[first] == 2)
    _, normals, offsets = zip(
        *tangents(Corners(centres, sides), radii, first[wanted], second[wanted]), strict=True
    )
    return np.concatenate(normals), np.concatenate(offsets)


def tangents(
    discs: Corners, radii: Floats, first: Indices, second: Indices
) -> Iterator[tuple[Indices, Floats, Floats]]:
    """The lines that graze both discs of each couple, in batches: its `first`, their normals and offsets."""
    gap = discs.points[second] - discs.points[first]
    length = np.hypot(gap[:, 0], gap[:, 1])
    for same_side in (1, -1):
        with np.errstate(divide="ignore", invalid="ignore"):
            cosine = (same_side * radii[second] - radii[first]) / length
        real = np.abs(cosine) <= 1
        along = gap[real] / length[real, None]
        one = first[real]
        across = along[:, ::-1] * (-1, 1)
        sides = discs.sides[one], discs.sides[second[real]]
        for turn in (1, -1):
            normal = along * cosine[real, None] + across * turn * np.sqrt(1 - cosine[real, None] ** 2)
            grazing = _grazes(normal, sides[0]) & _grazes(normal, sides[1])
            offset = dot(normal, discs.points[one]) - radii[one]
            yield one[grazing], normal[grazing], offset[grazing]


def _grazes(normals: Floats, sides: Floats) -> Flags:
    """Whether each line leaves both sides of its corner on one hand, and so does not cut in."""
    one, other = dot(normals, sides[:, 0]), dot(normals, sides[:, 1])
    grazing: Flags = (np.minimum(one, other) >= -HAIR) | (np.maximum(one, other) <= HAIR)
    return grazing


def _core_corners(footprint: Footprint) -> Corners:
    points = footprint.corners()
    return Corners(points, np.stack([np.roll(points, shift, axis=0) - points for shift in (-1, 1)], axis=1))


def _between_bases(a: Footprint, b: Footprint, normals: Floats, offsets: Floats) -> tuple[Floats, Floats]:
    """For each line that meets both bases, its stretch from one to the other."""
    close = np.ones(len(normals), dtype=bool)
    for footprint in (a, b):
        close &= np.abs(normals @ footprint.at - offsets) <= footprint.base.radius + HAIR
    normals, offsets = normals[close], offsets[close]
    on_a, on_b = (chords(*_as_row(footprint), normals, offsets) for footprint in (a, b))
    return stretches(normals, offsets, on_a, on_b)[1:]


def stretches(
    normals: Floats, offsets: Floats, on_a: tuple[Floats, Floats], on_b: tuple[Floats, Floats]
) -> tuple[Flags, Floats, Floats]:
    """Which lines cross both bases, and the start and end of each one's gap between them.

    `on_a` and `on_b` are the lines' `chords`.
    """
    (a_low, a_high), (b_low, b_high) = on_a, on_b
    meets = (a_low <= a_high) & (b_low <= b_high)
    a_first = a_high <= b_high
    along = normals[meets, ::-1] * (-1, 1)
    foot = normals[meets] * offsets[meets, None]
    return (
        meets,
        foot + along * np.where(a_first, a_high, a_low)[meets, None],
        foot + along * np.where(a_first, b_low, b_high)[meets, None],
    )


def chords(cores: Floats, roundings: Floats, normals: Floats, offsets: Floats) -> tuple[Floats, Floats]:
    """How far along each line it enters and leaves the base at the same index.

    If it misses, it enters later than it leaves.
    """
    height, run = dot(cores, normals[:, None]) - offsets[:, None], cross(normals[:, None], cores)
    if cores.shape[1] == 1:
        half = np.sqrt(np.maximum(roundings**2 - height[:, 0] ** 2, 0))
        half[np.abs(height[:, 0]) > roundings + HAIR] = -np.inf
        return run[:, 0] - half, run[:, 0] + half
    next_height, next_run = np.roll(height, -1, axis=1), np.roll(run, -1, axis=1)
    crossing = (np.minimum(height, next_height) <= HAIR) & (np.maximum(height, next_height) >= -HAIR)
    drop = height - next_height
    share = np.clip(np.divide(height, drop, out=np.zeros_like(drop), where=drop != 0), 0, 1)
    met = run + (next_run - run) * share
    return np.where(crossing, met, np.inf).min(axis=1), np.where(crossing, met, -np.inf).max(axis=1)


def groups_and_places(counts: Indices) -> tuple[Indices, Indices]:
    """The group of each item and its place within it, given the size of each group.

    For counts of 2, 0 and 3, the groups are 0 0 2 2 2, and the places 0 1 0 1 2.
    """
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts)[groups]
