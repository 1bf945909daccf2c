"""Straight edges in bulk, as arrays of shape (count, 2 ends, 2 coordinates)."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Flags, Floats, Point, cross

# Far above rounding noise, and far below anything that a player can place.
HAIR = 1e-9
NO_EDGES: Floats = np.zeros((0, 2, 2))


def lines_of(shape: BaseGeometry) -> list[Floats]:
    """The vertices of each line and each ring of `shape`."""
    if shape.is_empty or isinstance(shape, shapely.Point):
        return []
    if isinstance(shape, shapely.Polygon):
        return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shape)]
    if isinstance(shape, shapely.LineString):
        return [shapely.get_coordinates(shape)]
    return [line for part in shapely.get_parts(shape) for line in lines_of(part)]


def edges_of(shape: BaseGeometry) -> Floats:
    """The straight edges of a shape's lines and rings, less those of no length."""
    edges = np.concatenate([NO_EDGES, *(np.stack([line[:-1], line[1:]], axis=1) for line in lines_of(shape))])
    real: Floats = edges[(edges[:, 0] != edges[:, 1]).any(axis=1)]
    return real


def near(edges: Floats, points: Floats, margin: float = HAIR) -> Flags:
    """Which edges come into the bounding box of `points`, grown by `margin`."""
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    starts, ends = edges[:, 0], edges[:, 1]
    inside: Flags = (np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)
    return inside[:, 0] & inside[:, 1]


def unit_vectors(vectors: Floats) -> Floats:
    """The vectors, each scaled to a length of 1. One of no length stays so."""
    scaled: Floats = vectors / np.maximum(np.hypot(vectors[..., 0], vectors[..., 1]), 1e-300)[..., None]
    return scaled


def signed_gaps(starts: Floats, ends: Floats, points: Floats) -> Floats:
    """The distance from each segment's line (the rows) to each point, signed by the side that it is on."""
    along = unit_vectors(ends - starts)
    sides: Floats = along[:, :1] * points[:, 1] - along[:, 1:] * points[:, 0] - cross(along, starts)[:, None]
    return sides


def gaps_to(starts: Floats, ends: Floats, points: Floats) -> Floats:
    """The distance from each segment (the rows) to each point (the columns)."""
    along = unit_vectors(ends - starts)
    x, y = (points[:, axis] - starts[:, axis, None] for axis in (0, 1))
    run = np.clip(along[:, :1] * x + along[:, 1:] * y, 0, np.hypot(*(ends - starts).T)[:, None])
    gaps: Floats = np.sqrt((x - run * along[:, :1]) ** 2 + (y - run * along[:, 1:]) ** 2)
    return gaps


def touching(starts: Floats, ends: Floats, edges: Floats) -> Flags:
    """Whether each segment (the rows) meets each edge. Touching at an end counts, so joints do not leak."""
    met = _straddles(signed_gaps(starts, ends, edges[:, 0]), signed_gaps(starts, ends, edges[:, 1]))
    rows, columns = np.nonzero(met)
    met[rows, columns] = touching_each(starts[rows], ends[rows], edges[columns])
    return met


def touching_each(starts: Floats, ends: Floats, edges: Floats) -> Flags:
    """Whether each segment meets the edge at the same index."""
    p, q = edges[:, 0], edges[:, 1]
    wall = unit_vectors(q - p)
    met = _straddles(cross(wall, starts - p), cross(wall, ends - p))
    a, b, p, q = starts[met], ends[met], p[met], q[met]
    along = unit_vectors(b - a)
    # Segments on one line straddle each other even when far apart.
    apart = (np.minimum(a, b) > np.maximum(p, q) + HAIR) | (np.maximum(a, b) < np.minimum(p, q) - HAIR)
    met[met] = _straddles(cross(along, p - a), cross(along, q - a)) & ~(apart[:, 0] | apart[:, 1])
    return met


def _straddles(first: Floats, second: Floats) -> Flags:
    """Whether two signed distances from a line are on opposite sides of it, or one is on it."""
    return (np.minimum(first, second) <= HAIR) & (np.maximum(first, second) >= -HAIR)


def ray_hits(origins: Floats, directions: Floats, edges: Floats) -> Floats:
    """Where each ray (the rows) meets each edge, in lengths of its direction; infinite if never."""
    wall = edges[None, :, 1] - edges[None, :, 0]
    offset = edges[None, :, 0] - origins[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cross(directions[:, None], wall)
        along_ray = cross(offset, wall) / slant
        along_edge = cross(offset, directions[:, None]) / slant
    return np.where((along_ray >= 0) & (along_edge >= -HAIR) & (along_edge <= 1 + HAIR), along_ray, np.inf)


def meetings(start: Point, end: Point, edges: Floats) -> Floats:
    """The fractions of the way from `start` to `end` at which it meets an edge, in order."""
    hits = ray_hits(np.array([start], dtype=float), np.subtract([end], [start], dtype=float), edges)[0]
    return np.sort(hits[hits <= 1])


def circle_meetings(start: Point, end: Point, centres: Floats, radii: Floats) -> Floats:
    """The fractions of the way from `start` to `end` at which it meets or passes nearest to a circle."""
    along = np.subtract(end, start)
    squared = float(along @ along)
    if not squared:
        return np.zeros(0)
    offsets = centres - start
    nearest = offsets @ along / squared
    half_chord = np.sqrt(np.maximum(nearest**2 - ((offsets**2).sum(axis=1) - radii**2) / squared, 0))
    fractions = np.concatenate([nearest - half_chord, nearest + half_chord])
    met: Floats = fractions[(fractions >= 0) & (fractions <= 1)]
    return met
