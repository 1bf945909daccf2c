"""Sight from one base to thousands of fixed spots at once, for the bots."""

import math

import numpy as np
import shapely

from vtt.geometry.areas import Area
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.edges import HAIR, NO_EDGES
from vtt.geometry.points import Flags, Floats, Indices, Point, Pose, cross
from vtt.geometry.sight.clearance import Lines
from vtt.geometry.sight.fields import field_of_view
from vtt.geometry.sight.heights import Counted
from vtt.geometry.sight.lines import Eye, SightBlockers

_VIEWPOINTS = 4


class OwnedEdges:
    """The edges of several outlines, each with the index of the outline that it belongs to."""

    def __init__(self, outlines: list[Floats]) -> None:
        self._edges = np.concatenate([NO_EDGES, *outlines])
        self._owners = np.repeat(np.arange(len(outlines)), [len(edges) for edges in outlines])

    def shadows(self, at: Point, spots: Floats) -> tuple[Indices, Indices]:
        """Each spot that lies behind an edge as seen from `at`, paired with that edge's outline."""
        spots, edges = spots - at, self._edges - at
        # Sorted by bearing, the spots behind an edge are among one run.
        bearings = np.arctan2(spots[:, 1], spots[:, 0])
        order = np.argsort(bearings, kind="stable")
        twice = np.concatenate([bearings[order], bearings[order] + math.tau])
        low, high = np.sort(np.arctan2(edges[..., 1], edges[..., 0]), axis=1).T
        wraps = high - low > math.pi
        firsts = np.searchsorted(twice, np.where(wraps, high, low), "left")
        counts = np.searchsorted(twice, np.where(wraps, low + math.tau, high), "right") - firsts
        edge = np.repeat(np.arange(len(edges)), counts)
        spot = order[(np.arange(len(edge)) + (firsts - counts.cumsum() + counts)[edge]) % len(order)]
        along = edges[:, 1] - edges[:, 0]
        offsets = cross(along, edges[:, 0])[edge]
        sides = along[:, 0][edge] * spots[:, 1][spot] - along[:, 1][edge] * spots[:, 0][spot] - offsets
        behind = sides * offsets >= 0
        if (end_on := offsets == 0).any():
            nearest_end = np.linalg.norm(edges[edge[end_on]], axis=2).min(axis=1)
            behind[end_on] = np.linalg.norm(spots[spot[end_on]], axis=1) >= nearest_end
        return spot[behind], self._owners[edge[behind]]


class SpotSight:
    """Which of the `spots` a base sees, with a round base of `radius` standing on each.

    Under centre sight it errs only on lines that graze a corner. Under base sight it looks from four
    points of the rim, and misses at most 5% of the lines. It keeps numbers only, so threads may share it.
    """

    def __init__(self, blockers: SightBlockers, spots: Floats, radius: float) -> None:
        self._spots, self._radius = spots, radius
        self._walls = OwnedEdges([blocker.edges for blocker in blockers.blockers])
        base = Base.round(2 * radius)
        eyes = [Eye("", Footprint(base, Pose(x, y))) for x, y in spots.tolist()]
        self._waived, self._tops = blockers.waivers(eyes), blockers.tops(eyes)
        self._bounds = Area.of(shapely.box(*spots.min(axis=0) - radius, *spots.max(axis=0) + radius))

    def seen_from(self, blockers: SightBlockers, base: Footprint, stature: float = 0.0) -> Flags:
        """For each spot, whether it and the base see each other. `blockers` equal those first given."""
        eye = Eye("", base, stature=stature)
        if blockers.mode == "base":
            field = field_of_view(blockers, [eye], self._bounds, self._radius, _VIEWPOINTS).shape
            shapely.prepare(field)
            return np.asarray(shapely.intersects_xy(field, self._spots))
        return self.centres_seen_from(blockers, eye)

    def centres_seen_from(self, blockers: SightBlockers, eye: Eye) -> Flags:
        """`seen_from`, from centre to centre."""
        behind, wall = self._walls.shadows(eye.footprint.at, self._spots)
        own = blockers.waivers([eye])[0]
        waived = own[wall] | self._waived[behind, wall]
        seen = np.ones(len(self._spots), dtype=bool)
        if heights := blockers.heights:
            top = blockers.tops([eye])[0]
            waived |= heights.lowest[wall] + HAIR < np.maximum(top, self._tops[behind])
        seen[behind[~waived]] = False
        if heights:
            rows = np.flatnonzero(seen)
            tops = np.column_stack([np.full(len(rows), top), self._tops[rows]])
            lines = Lines(np.tile(eye.footprint.at, (len(rows), 1)), self._spots[rows], tops)
            crossed = np.zeros_like(self._waived)
            crossed[behind, wall] = True
            blocks, depth = heights.counted(lines, own | self._waived[rows], np.zeros(len(rows)))
            seen[rows] = heights.past(lines, Counted(blocks & crossed[rows], depth)) > HAIR
        return seen
