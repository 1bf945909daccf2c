"""Exact sight between many pairs of bases at once, by the method of `tangents`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vtt.geometry.bases import OVAL_CORNERS, Footprint
from vtt.geometry.edges import HAIR, gaps_to, signed_gaps, touching_each, unit_vectors
from vtt.geometry.points import Flags, Floats, Indices, dot
from vtt.geometry.sight.tangents import (
    CORNER_RADIUS,
    Corners,
    chords,
    groups_and_places,
    rim_cuts,
    stretches,
    tangents,
)

# The corners of the polygons that stand in for an oval.
_OVAL_SIDES = 16


class Rims(NamedTuple):
    """The bases at one end of each pair, all of one shape, as arrays. `cores` is by (base, corner, axis)."""

    centres: Floats
    radii: Floats
    cores: Floats

    @classmethod
    def of(cls, bases: Sequence[Footprint], *, holding: bool = False) -> "Rims":
        """The bases as arrays. An oval becomes a plainer polygon: one inside it, or else one `holding` it."""
        centres = np.array([base.pose[:2] for base in bases], dtype=float)
        radii = np.array([base.base.radius for base in bases], dtype=float)
        shape = bases[0].base.shape
        if shape == "round":
            return cls(centres, radii, centres[:, None])
        if shape == "rectangle":
            return cls(centres, radii, np.array([base.corners() for base in bases]))
        spokes = (
            np.array([base.corners()[:: OVAL_CORNERS // _OVAL_SIDES] for base in bases]) - centres[:, None]
        )
        scale = 1 / math.cos(math.pi / _OVAL_SIDES) if holding else 1
        return cls(centres, radii * scale, centres[:, None] + spokes * scale)

    @property
    def roundings(self) -> Floats:
        """How far each base reaches past its core."""
        return self.radii if self.cores.shape[1] == 1 else np.zeros_like(self.radii)

    def extent(self, directions: Floats) -> Floats:
        """How far each base reaches from its centre, either way along its direction."""
        spokes = self.cores - self.centres[:, None]
        return np.asarray(dot(spokes, unit_vectors(directions)[:, None]).max(axis=1) + self.roundings)


def in_the_way(a: Rims, b: Rims, edges: Floats) -> Flags:
    """Whether each edge (the columns) may block each pair.

    It is False only if the edge meets no segment from one base to the other.
    """
    middles, halves = (a.centres + b.centres) / 2, (b.centres - a.centres) / 2
    across = halves[:, ::-1] * (-1, 1)
    found = np.ones((len(middles), len(edges)), dtype=bool)
    for axis, other, more in ((halves, across, 0), (across, halves, np.hypot(*halves.T))):
        limit = (np.maximum(a.extent(other), b.extent(other)) + more + 2 * CORNER_RADIUS)[:, None]
        p, q = (signed_gaps(middles, middles + axis, edges[:, end]) for end in (0, 1))
        found &= (np.minimum(p, q) <= limit) & (np.maximum(p, q) >= -limit)
    return found


def clear_starts(
    a: Rims, b: Rims, edges: Floats, counted: Flags, corners: Corners, counted_corners: Flags
) -> tuple[Indices, Floats]:
    """Some segments from base to base that touch no edge, as the pair and the start of each.

    A pair has at least one, if any exists. `counted`, by (pair, edge), and `counted_corners`, by (pair,
    corner), say which edges and corners matter to each pair.
    """
    rows, columns = np.nonzero(counted)
    owners, features, radii = _features(a, b, rows, edges[columns], corners, counted_corners)
    first, rank = groups_and_places(np.searchsorted(owners, owners, "right") - np.arange(len(owners)) - 1)
    discs, normals, offsets = map(
        np.concatenate, zip(*tangents(features, radii, first, first + 1 + rank), strict=True)
    )
    pairs, starts, ends = _between(a, b, owners[discs], normals, offsets)
    # What stops the centre line stops most of the others, so it is tried first.
    central = touching_each(a.centres[rows], b.centres[rows], edges[columns])
    for tried in (central, ~central):
        whose, which = rows[tried], columns[tried]
        line, rank = groups_and_places(np.bincount(whose, minlength=len(counted))[pairs])
        met = touching_each(
            starts[line], ends[line], edges[which[np.searchsorted(whose, pairs)[line] + rank]]
        )
        clear = np.bincount(line[met], minlength=len(pairs)) == 0
        pairs, starts, ends = pairs[clear], starts[clear], ends[clear]
    return pairs, starts


def _features(
    a: Rims, b: Rims, rows: Indices, edges: Floats, corners: Corners, counted_corners: Flags
) -> tuple[Indices, Corners, Floats]:
    """All that a line may be tangent to, pair by pair: whose it is, where, and its radius."""
    reach = np.maximum(a.radii, b.radii) + 2 * CORNER_RADIUS
    pair, corner = np.nonzero(
        counted_corners & (gaps_to(a.centres, b.centres, corners.points) <= reach[:, None])
    )
    close = Corners(corners.points[corner], corners.sides[corner])
    kept = close.face(a.centres[pair], a.radii[pair]) & close.face(b.centres[pair], b.radii[pair])
    found = [(pair[kept], close.points[kept], close.sides[kept], np.full(kept.sum(), CORNER_RADIUS))]
    for own, other in ((a, b), (b, a)):
        ranks, cuts = rim_cuts(own.cores[rows], own.roundings[rows], edges)
        found.append((rows[ranks], cuts, np.zeros((len(cuts), 2, 2)), np.full(len(cuts), CORNER_RADIUS)))
        pair = np.repeat(np.arange(len(reach)), own.cores.shape[1])
        sides = np.stack([np.roll(own.cores, shift, axis=1) - own.cores for shift in (-1, 1)], axis=2)
        close = Corners(own.cores.reshape(-1, 2), sides.reshape(-1, 2, 2))
        kept = close.face(other.centres[pair], other.radii[pair])
        found.append((pair[kept], close.points[kept], close.sides[kept], own.roundings[pair[kept]]))
    owners, points, sides, radii = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(owners, kind="stable")
    return owners[order], Corners(points[order], sides[order]), radii[order]


def _between(
    a: Rims, b: Rims, pairs: Indices, normals: Floats, offsets: Floats
) -> tuple[Indices, Floats, Floats]:
    """For each line that meets both bases of its pair, its stretch from one to the other."""
    close = np.ones(len(pairs), dtype=bool)
    for end in (a, b):
        close &= np.abs(dot(normals, end.centres[pairs]) - offsets) <= end.radii[pairs] + HAIR
    pairs, normals, offsets = pairs[close], normals[close], offsets[close]
    on_a, on_b = (chords(end.cores[pairs], end.roundings[pairs], normals, offsets) for end in (a, b))
    meets, starts, ends = stretches(normals, offsets, on_a, on_b)
    return pairs[meets], starts, ends
