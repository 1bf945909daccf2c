"""Sight among blockers that have heights or depths, for pairs that the plan alone does not hide."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import HAIR, NO_EDGES, near, touching
from vtt.geometry.points import Flags, Floats, Indices, Point, between
from vtt.geometry.sight.blockers import Blocker, outline_of
from vtt.geometry.sight.clearance import Lines, fractions_across, height_over, run_inside
from vtt.geometry.sight.corridors import Discs, decide_by_corridor
from vtt.geometry.sight.relief import Relief
from vtt.geometry.sight.sloping import sloping_line

# The steps in which a line is followed to find where it has run too deep.
_DEPTH_STEPS = np.linspace(0, 1, 257)[1:]


class Counted(NamedTuple):
    """By (line, blocker): whether it `blocks`, or is waived from inside and so only limits the `depth`."""

    blocks: Flags
    depth: Flags

    def only(self, rows: Indices | list[int]) -> "Counted":
        return Counted(self.blocks[rows], self.depth[rows])


class Heights:
    """The tops of some blockers, and the `relief` of the ground. A trooper is `usual` in height.

    `lowest` and `highest` are the tops of each blocker's tiers.
    """

    def __init__(self, blockers: Sequence[Blocker], relief: Relief, usual: float) -> None:
        self.relief, self.usual, self._blockers = relief, usual, blockers
        tops = [[tier.top for tier in blocker.blocks] for blocker in blockers]
        self.lowest: Floats = np.array([min(own) for own in tops])
        self.highest: Floats = np.array([max(own) for own in tops])
        self._deep = np.array([blocker.depth is not None for blocker in blockers], dtype=bool)
        self._areas = np.array([blocker.shape.area > 0 for blocker in blockers], dtype=bool)
        self._boxes = shapely.bounds([blocker.shape for blocker in blockers]).reshape(-1, 4)
        self._edges = np.concatenate([NO_EDGES, *(blocker.edges for blocker in blockers)])
        self._owner = np.repeat(np.arange(len(blockers)), [len(blocker.edges) for blocker in blockers])

    def counted(self, lines: Lines, waived: Flags, margins: Floats) -> Counted:
        """The blockers that matter to each line, or to any within its margin. Some are `waived`."""
        low = np.minimum(lines.starts, lines.ends) - margins[:, None] - HAIR
        high = np.maximum(lines.starts, lines.ends) + margins[:, None] + HAIR
        left, top, right, bottom = self._boxes.T
        close = (low[:, :1] <= right) & (low[:, 1:] <= bottom) & (high[:, :1] >= left) & (high[:, 1:] >= top)
        close &= self.highest >= lines.heights.min(axis=1)[:, None] - HAIR
        return Counted(close & ~waived, close & waived & self._deep)

    def in_doubt(self, lines: Lines, counted: Counted) -> Flags:
        """Whether each line has a blocker that the plan does not settle: one lower than its higher end."""
        overlooked = self.lowest + HAIR < lines.heights.max(axis=1)[:, None]
        return np.asarray(((counted.blocks & overlooked) | counted.depth).any(axis=1))

    def clearance(self, lines: Lines, counted: Counted, *, rims: bool = False) -> Floats:
        """By how much each line clears everything: it is blocked unless that is positive.

        A line between `rims` does not escape an area by lying wholly inside it.
        """
        return self.past(lines, counted._replace(blocks=self._crossed(lines, counted.blocks, rims)))

    def past(self, lines: Lines, counted: Counted) -> Floats:
        """`clearance`, for lines that are known to meet on the plan each blocker that `blocks` them."""
        least, crossed = np.full(len(lines.starts), np.inf), counted.blocks
        for index in np.flatnonzero(crossed.any(axis=0)).tolist():
            rows, blocker = crossed[:, index], self._blockers[index]
            over = height_over(lines.only(rows), blocker) if blocker.tiers else -np.inf
            least[rows] = np.minimum(least[rows], over)
        for index in np.flatnonzero(counted.depth.any(axis=0)).tolist():
            rows, blocker = counted.depth[:, index], self._blockers[index]
            least[rows] = np.minimum(
                least[rows], (blocker.depth or 0) - run_inside(lines.only(rows), blocker)
            )
        return least

    def _crossed(self, lines: Lines, blocks: Flags, rims: bool) -> Flags:
        """Whether each line meets, on the plan, each blocker that counts against it."""
        crossed, involved = np.zeros_like(blocks), np.asarray(blocks.any(axis=0))
        close = involved[self._owner] & near(self._edges, np.concatenate([lines.starts, lines.ends]))
        rows, columns = np.nonzero(touching(lines.starts, lines.ends, self._edges[close]))
        crossed[rows, self._owner[close][columns]] = True
        for index in np.flatnonzero(involved & self._areas).tolist() if rims else ():
            crossed[:, index] |= shapely.intersects_xy(self._blockers[index].shape, lines.starts)
        return crossed & blocks

    def surely_hidden(self, lines: Lines, radii: Floats, counted: Counted) -> Flags:
        """Whether a wall cuts the low part of every line between two discs. The `lines` run downwards.

        `radii` are by (line, end). The lines all come down to a given height within one more disc.
        """
        hidden = np.zeros(len(radii), dtype=bool)
        for top in np.unique(self.lowest[counted.blocks.any(axis=0)]).tolist():
            wanted = (counted.blocks & (self.lowest == top)).any(axis=1) & (lines.heights[:, 1] <= top)
            if len(rows := np.flatnonzero(wanted & ~hidden)) and np.isfinite(top):
                own, (high, low) = lines.only(rows), radii[rows].T
                share = own.under(top)[0]
                middles = own.starts + share[:, None] * (own.ends - own.starts)
                walls = counted.blocks[rows] & (self.lowest >= top)
                close = walls.any(axis=0)[self._owner]
                first, last = (
                    Discs(middles, 0 * low, high + share * (low - high)),
                    Discs(own.ends, 0 * low, low),
                )
                hidden[rows] = decide_by_corridor(
                    first, last, self._edges[close], walls[:, self._owner[close]]
                )[0]
        return hidden

    def rim_line(
        self, high: Footprint, low: Footprint, line: Lines, counted: Counted
    ) -> tuple[Point, Point] | None:
        """The ends of a clear line between two bases, if any. `line` runs down between their centres."""
        reach = max(high.base.radius, low.base.radius)
        outlines = [
            self._blockers[index].edges for index in np.flatnonzero(counted.blocks | counted.depth).tolist()
        ]
        edges = np.concatenate([NO_EDGES, *outlines])
        axis = shapely.linestrings([high.at, low.at])
        edges = edges[shapely.dwithin(shapely.linestrings(edges), axis, reach + HAIR)]
        length, width = max(axis.length, reach, HAIR), high.base.radius + low.base.radius
        slack = width * max(float(np.ptp(line.heights)) / length, float(counted.depth.any()))

        def clearance(starts: Floats, ends: Floats) -> Floats:
            same = [0] * len(starts)
            lines = Lines(starts, ends, line.heights[same])
            return self.clearance(lines, counted.only(same), rims=True) if same else np.zeros(0)

        return sloping_line(high, low, edges, clearance, slack)

    def stops(self, line: Lines, counted: Counted) -> list[tuple[Point, Blocker]]:
        """Each blocker that stops one line, with the point where it does, the nearest first."""
        start, end = tuple(line.starts[0].tolist()), tuple(line.ends[0].tolist())
        found = []
        for index in np.flatnonzero(self._crossed(line, counted.blocks, rims=False)).tolist():
            blocker = self._blockers[index]
            if height_over(line, blocker)[0] <= HAIR:
                found.append((_first_inside(line, blocker), index))
        for index in np.flatnonzero(counted.depth).tolist():
            first, last = line.heights[0]
            heights = np.column_stack(
                [np.full_like(_DEPTH_STEPS, first), first + _DEPTH_STEPS * (last - first)]
            )
            ends = line.starts + _DEPTH_STEPS[:, None] * (line.ends - line.starts)
            runs = run_inside(Lines(line.starts.repeat(len(ends), 0), ends, heights), self._blockers[index])
            if (too_deep := (self._blockers[index].depth or 0) - runs <= HAIR).any():
                found.append((float(_DEPTH_STEPS[too_deep.argmax()]), index))
        return [(between(start, end, fraction), self._blockers[index]) for fraction, index in sorted(found)]

    def shadow_borders(self, origins: Floats, tops: Floats, stature: float, among: Iterable[int]) -> Floats:
        """The edges at which a figure of that `stature` may come in or out of sight from the `origins`.

        They are the blockers' own outlines, and each one's shadow on each level of the ground.
        """
        borders = [NO_EDGES]
        for top, body in (tier for index in among for tier in self._blockers[index].tiers):
            borders.append(edges := outline_of(body))
            for level in (terrace.top + stature for terrace in self.relief.terraces):
                for origin, eye in zip(origins, tops.tolist(), strict=True):
                    if min(eye, level) < top < max(eye, level):
                        borders.append(origin + (edges - origin) * (level - eye) / (top - eye))
        return np.concatenate(borders)


def _first_inside(line: Lines, blocker: Blocker) -> float:
    """The fraction of a line at which it first runs into the blocker."""
    fractions = [1.0]
    for tier in blocker.blocks:
        low, high = (float(bound[0]) for bound in line.under(tier.top))
        point = line.starts[0] + low * (line.ends[0] - line.starts[0])
        met = fractions_across(line, tier)[1].tolist()
        # It may come down through the roof.
        met += [low] * bool(low < high and shapely.intersects_xy(tier.body, *point))
        fractions += [fraction for fraction in met if low <= fraction <= high and fraction > 0]
    return min(fractions)
