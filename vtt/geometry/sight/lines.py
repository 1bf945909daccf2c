"""Who sees whom past a set of blockers."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import HAIR, NO_EDGES, gaps_to, meetings, ray_hits, touching
from vtt.geometry.points import Flags, Floats, Indices, Point, between
from vtt.geometry.sight.blockers import Blocker, outline_of, waiving_border
from vtt.geometry.sight.clearance import Lines
from vtt.geometry.sight.corridors import Discs, decide_by_corridor
from vtt.geometry.sight.heights import Counted, Heights
from vtt.geometry.sight.relief import Relief
from vtt.geometry.sight.rims import Rims, clear_starts, in_the_way
from vtt.geometry.sight.tangents import CORNER_RADIUS, Corners, clear_lines

SightMode = Literal["centre", "base"]

# Pairs judged at once, which bounds the memory.
_BATCH = 256
# A shot is aimed when it is weighed, judged and fired, so answers about so few eyes are remembered.
_FEW_EYES, _REMEMBERED = 24, 2048


class Eye(NamedTuple):
    """One end of a sight line: a base.

    A blocker with the same id does not count against it. To waive a blocker by being near it, the base counts
    as larger by `girth`. Its top is `stature` above the ground; with none, that is guessed from the base.
    """

    id: str
    footprint: Footprint
    girth: float = 0.0
    stature: float = 0.0


@dataclass(frozen=True)
class Sightline:
    """A line of sight to show: a clear one, or else the line between the centres.

    A blocked one has the ids of its `blockers`, nearest first, and the point where it is first stopped.
    """

    start: Point
    end: Point
    blockers: tuple[str, ...] = ()
    stop: Point | None = None

    @property
    def clear(self) -> bool:
        return not self.blockers


class SightBlockers:
    """All that blocks sight on a table at one instant.

    By its `mode`, sight runs from centre to centre, or from any point of one base to any point of the other.
    With a `relief`, heights count: it runs from top to top, and a trooper is `usual` in height.
    """

    def __init__(
        self,
        blockers: Sequence[Blocker],
        mode: SightMode,
        tolerance: float,
        relief: Relief | None = None,
        usual: float = 0.0,
    ) -> None:
        self.heights = Heights(blockers, relief, usual) if relief else None
        self.blockers = tuple(blockers)
        self.mode = mode
        self.tolerance = tolerance
        self._edges = np.concatenate([NO_EDGES, *(blocker.edges for blocker in blockers)])
        self._owner = np.repeat(np.arange(len(blockers)), [len(blocker.edges) for blocker in blockers])
        self._low, self._high = self._edges.min(axis=1).T.copy(), self._edges.max(axis=1).T.copy()
        self._waivable = {n for n, blocker in enumerate(blockers) if blocker.waivable}
        self._areas = {n for n, blocker in enumerate(blockers) if blocker.shape.area}
        self._by_eye_id: dict[str, list[int]] = {}
        for index in set(range(len(blockers))) - self._waivable:
            if not blockers[index].ground:
                self._by_eye_id.setdefault(blockers[index].id, []).append(index)
        self._answers: dict[Hashable, Flags] = {}

    def plus(self, blockers: Sequence[Blocker]) -> "SightBlockers":
        """These blockers and some more, as a new set."""
        relief, usual = (self.heights.relief, self.heights.usual) if self.heights else (None, 0.0)
        return SightBlockers([*self.blockers, *blockers], self.mode, self.tolerance, relief, usual)

    def stature(self, eye: Eye) -> float:
        """How far the eye's top is above the ground; 0 where heights do not count."""
        return (
            (eye.stature or max(eye.footprint.base.usual_height, self.heights.usual)) if self.heights else 0.0
        )

    def tops(self, eyes: Sequence[Eye]) -> Floats:
        """The height of each eye above the lowest ground."""
        ground = self.heights.relief.levels(_centres(eyes)) if self.heights else np.zeros(len(eyes))
        return ground + [self.stature(eye) for eye in eyes]

    def sees(self, lookers: Sequence[Eye], targets: Sequence[Eye], wanted: Flags | None = None) -> Flags:
        """Whether each looker (the rows) and each target see each other. Pairs not `wanted` are False."""
        seen = np.ones((len(lookers), len(targets)), dtype=bool) if wanted is None else wanted.copy()
        if len(lookers) + len(targets) > _FEW_EYES:
            return self._sees(lookers, targets, seen)
        key = (*lookers, seen.tobytes(), *targets)
        if (answer := self._answers.get(key)) is None:
            if len(self._answers) >= _REMEMBERED:
                self._answers.clear()
            answer = self._answers[key] = self._sees(lookers, targets, seen)
        return answer.copy()

    def _near(self, points: Floats, margin: float = HAIR) -> Flags:
        """Which edges come into the bounding box of `points`."""
        (left, top), (right, bottom) = points.min(axis=0) - margin, points.max(axis=0) + margin
        low, high = self._low, self._high
        return np.asarray((high[0] >= left) & (high[1] >= top) & (low[0] <= right) & (low[1] <= bottom))

    def _sees(self, lookers: Sequence[Eye], targets: Sequence[Eye], seen: Flags) -> Flags:
        """Clears `seen` for the hidden pairs."""
        seen = self._sees_on_the_plan(lookers, targets, seen)
        if not (self.heights and seen.any()):
            return seen
        rows, columns = np.nonzero(seen)
        eyes = [*lookers, *targets]
        ends, lines, counted = self._downwards(eyes, np.column_stack([rows, columns + len(lookers)]))
        doubts = np.flatnonzero(self.heights.in_doubt(lines, counted))
        if len(doubts):
            doubts = doubts[self.heights.clearance(lines.only(doubts), counted.only(doubts)) <= HAIR]
        seen[rows[doubts], columns[doubts]] = False
        if self.mode == "base" and len(doubts):
            hidden = self.heights.surely_hidden(
                lines.only(doubts), _radii(eyes)[ends[doubts]], counted.only(doubts)
            )
            for pair in doubts[~hidden].tolist():
                high, low = (eyes[end] for end in ends[pair])
                found = self._sloping_line(high, low, lines.only([pair]), counted.only([pair]))
                seen[rows[pair], columns[pair]] = found is not None
        return seen

    def _downwards(self, eyes: Sequence[Eye], ends: Indices) -> tuple[Indices, Lines, Counted]:
        """Pairs of eyes with the higher first, the lines between their tops, and what counts against each.

        Whoever looks, a pair is then judged in the same way.
        """
        assert self.heights
        tops, centres, waived = self.tops(eyes), _centres(eyes), self.waivers(eyes)
        ranks = np.argsort(np.lexsort((*centres.T, -tops)))
        ends = np.where((ranks[ends[:, 0]] < ranks[ends[:, 1]])[:, None], ends, ends[:, ::-1])
        lines = Lines(centres[ends[:, 0]], centres[ends[:, 1]], tops[ends])
        margins = _radii(eyes)[ends].max(axis=1) * (self.mode == "base")
        return ends, lines, self.heights.counted(lines, waived[ends[:, 0]] | waived[ends[:, 1]], margins)

    def _sloping_line(self, high: Eye, low: Eye, line: Lines, counted: Counted) -> tuple[Point, Point] | None:
        assert self.heights
        walls = np.asarray(shapely.linestrings(self._edges[counted.blocks[0][self._owner]]))
        first, second = (self._clear_of(eye.footprint, walls) for eye in (high, low))
        return self.heights.rim_line(first, second, line, counted)

    def _sees_on_the_plan(self, lookers: Sequence[Eye], targets: Sequence[Eye], seen: Flags) -> Flags:
        """`_sees`, as if no blocker counted that either eye is above.

        It tries the centre line, then the corridor, then the rims.
        """
        rows, columns = np.nonzero(seen)
        if not len(rows):
            return seen
        starts, ends = _centres(lookers)[rows], _centres(targets)[columns]
        close = self._near(np.concatenate([starts, ends]))
        pair, edge = np.nonzero(touching(starts, ends, self._edges[close]))
        if not len(pair):
            return seen
        owner = self._owner[close][edge]
        involved = set(owner.tolist())
        waived = self._ignored(lookers, involved)[rows[pair], owner]
        waived |= self._ignored(targets, involved)[columns[pair], owner]
        blocked = np.unique(pair[~waived])
        rows, columns = rows[blocked], columns[blocked]
        seen[rows, columns] = False
        if self.mode == "centre" or not len(blocked):
            return seen
        hidden, clear = self._by_the_corridor(lookers, targets, rows, columns)
        seen[rows[clear], columns[clear]] = True
        alike: dict[tuple[str, str], list[tuple[int, int]]] = {}
        for row, column in np.column_stack([rows, columns])[~(hidden | clear)].tolist():
            shapes = lookers[row].footprint.base.shape, targets[column].footprint.base.shape
            alike.setdefault(shapes, []).append((row, column))
        for pairs in alike.values():
            for first in range(0, len(pairs), _BATCH):
                some, others = zip(*pairs[first : first + _BATCH], strict=True)
                found = self._by_the_rim([lookers[n] for n in some], [targets[n] for n in others])
                seen[some, others] = found
        return seen

    def _by_the_corridor(
        self, lookers: Sequence[Eye], targets: Sequence[Eye], rows: Indices, columns: Indices
    ) -> tuple[Flags, Flags]:
        """The pairs that are surely hidden, and those that are surely seen."""
        a, b = self._discs(lookers, rows), self._discs(targets, columns)
        close = self._near(np.concatenate([a.centres, b.centres]), max(a.outer.max(), b.outer.max()) + HAIR)
        involved = set(self._owner[close].tolist())
        blocking = ~(self._ignored(lookers, involved)[rows] | self._ignored(targets, involved)[columns])
        hidden, clear = decide_by_corridor(a, b, self._edges[close], blocking[:, self._owner[close]])
        for area in self._areas & involved if clear.any() else ():
            # A line that meets no edge of an area may lie wholly inside it.
            gaps = shapely.distance(self.blockers[area].shape, shapely.points(a.centres[clear]))
            clear[clear] = ~blocking[clear, area] | (gaps > a.outer[clear])
        return hidden, clear

    def _discs(self, eyes: Sequence[Eye], indices: Indices) -> Discs:
        bases = np.array([(*pose.at, base.inner_radius, base.radius) for _, (base, pose), *_ in eyes])[
            indices
        ]
        # The rim itself may have bitten into a wall.
        return Discs(bases[:, :2], bases[:, 2] - 1.01 * self.tolerance, bases[:, 3])

    def line(self, a: Eye, b: Eye) -> Sightline:
        """The line of sight between two eyes, clear or blocked."""
        start, end = a.footprint.at, b.footprint.at
        if self.heights:
            ends, line, own = self._downwards([a, b], np.array([[0, 1]]))
            if self.heights.in_doubt(line, own)[0]:
                return self._line_among_heights(a, b, line, own, upwards=bool(ends[0, 0]))
        counted = self._counted(a, b)
        edges = self._edges[counted]
        met = touching(np.array([start]), np.array([end]), edges)[0]
        if not met.any():
            return Sightline(start, end)
        if self.mode == "base" and (found := self._rim_line(a, b)):
            return Sightline(*found)
        along = ray_hits(np.array([start]), np.subtract([end], [start]), edges[met])[0]
        owners = self._owner[counted][met][np.argsort(along, kind="stable")]
        # A wall seen exactly end on is touched without being crossed.
        stop = float(along.min()) if along.min() <= 1 else 0.5
        ids = dict.fromkeys(self.blockers[owner].id for owner in owners)
        return Sightline(start, end, tuple(ids), between(start, end, stop))

    def _line_among_heights(
        self, a: Eye, b: Eye, line: Lines, counted: Counted, *, upwards: bool
    ) -> Sightline:
        """`line`, for a pair that the plan does not settle. The `line` between them runs downwards."""
        assert self.heights
        start, end = a.footprint.at, b.footprint.at
        from_a = Lines(line.ends, line.starts, line.heights[:, ::-1]) if upwards else line
        if not (stops := self.heights.stops(from_a, counted)):
            return Sightline(start, end)
        if self.mode == "base" and (
            found := self._sloping_line(*((b, a) if upwards else (a, b)), line, counted)
        ):
            return Sightline(found[upwards], found[not upwards])
        return Sightline(start, end, tuple(dict.fromkeys(blocker.id for _, blocker in stops)), stops[0][0])

    def _ignored(self, eyes: Sequence[Eye], among: Collection[int]) -> Flags:
        """The `waivers`, and the blockers that each eye is above some part of."""
        waived = self.waivers(eyes, among)
        return waived | (self.tops(eyes)[:, None] > self.heights.lowest + HAIR) if self.heights else waived

    def waivers(self, eyes: Sequence[Eye], among: Collection[int] | None = None) -> Flags:
        """Whether each eye (the rows) waives each blocker. Only those numbered in `among` are asked."""
        waived = np.zeros((len(eyes), len(self.blockers)), dtype=bool)
        for row, eye in enumerate(eyes):
            if own := self._by_eye_id.get(eye.id):
                waived[row, own] = True
        for index in self._waivable if among is None else self._waivable.intersection(among):
            blocker = self.blockers[index]
            if blocker.waived_inside:
                waived[:, index] = shapely.intersects_xy(blocker.shape, _centres(eyes))
            elif blocker.waived_within is not None:
                gaps = shapely.distance(blocker.shape, [eye.footprint.core() for eye in eyes])
                grown = [eye.footprint.base.rounding + eye.girth for eye in eyes]
                waived[:, index] = gaps - grown <= blocker.waived_within
        return waived

    def turning_points(self, lookers: Sequence[Eye], mover: Eye, end: Point, step: float) -> Floats:
        """The fractions of a round base's straight move at which the lookers' sight of its centre can change.

        Where sight runs only so deep, they are taken at every `step` too.
        """
        origins, start = _centres(lookers), mover.footprint.at
        close = self._near(np.concatenate([origins, [start, end]]))
        edges = self._edges[close]
        owners = set(self._owner[close].tolist())
        borders = [edges, *(waiving_border(self.blockers[n], mover.footprint.base.radius) for n in owners)]
        corners, steps = edges.reshape(-1, 2), np.zeros(0)
        if self.heights:
            own = [outline_of(tier.body) for owner in owners for tier in self.blockers[owner].tiers]
            corners = np.concatenate([corners, *(outline[:, 0] for outline in own)])
            borders.append(
                self.heights.shadow_borders(origins, self.tops(lookers), self.stature(mover), owners)
            )
            ends = [shapely.LineString([start, end]), shapely.MultiPoint(origins)]
            if any(shapely.intersects(each.shape, ends).any() for each in self.blockers if each.depth):
                steps = np.linspace(0, 1, math.ceil(math.dist(start, end) / step) + 1)
        rays = (corners[None] - origins[:, None]).reshape(-1, 2)
        sources = np.repeat(origins, len(corners), axis=0)
        reach = ray_hits(sources, rays, np.array([[start, end]], dtype=float))[:, 0]
        shading = np.isfinite(reach) & (reach >= 1)
        shadow_edges = sources[shading] + rays[shading] * reach[shading, None]
        shadows = np.hypot(*(shadow_edges - start).T) / math.dist(start, end)
        return np.concatenate([shadows, meetings(start, end, np.concatenate(borders)), steps])

    def _counted(self, a: Eye, b: Eye) -> Flags:
        """Which edges are near the two bases, and belong to a blocker that neither waives."""
        margin = max(a.footprint.base.radius, b.footprint.base.radius) + 2 * CORNER_RADIUS
        close = self._near(_centres([a, b]), margin)
        waived = np.logical_or(*self._ignored([a, b], np.unique(self._owner[close]).tolist()))
        counted: Flags = close & ~waived[self._owner]
        return counted

    def _by_the_rim(self, first: Sequence[Eye], second: Sequence[Eye]) -> Flags:
        """Whether each of `first` sees the one of `second` at the same index, from base to base.

        The bases of each list have one shape.
        """
        a, b = (Rims.of([eye.footprint for eye in eyes], holding=True) for eyes in (first, second))
        margin = max(a.radii.max(), b.radii.max()) + 2 * CORNER_RADIUS
        close = np.flatnonzero(self._near(np.concatenate([a.centres, b.centres]), margin))
        counted = in_the_way(a, b, self._edges[close])
        close, counted = close[counted.any(axis=0)], counted[:, counted.any(axis=0)]
        edges = self._edges[close]
        involved = np.unique(self._owner[close]).tolist()
        blocking = ~(self._ignored(first, involved) | self._ignored(second, involved))
        counted &= blocking[:, self._owner[close]]
        parts = [self.blockers[owner].corners for owner in involved]
        corners = Corners(*map(np.concatenate, zip(*parts, strict=True)))
        counted_corners = blocking[:, np.repeat(involved, [len(part.points) for part in parts])]
        ends = [self._all_clear_of(eyes, edges, counted) for eyes in (first, second)]

        def sees(indices: Indices, holding: bool) -> Flags:
            a, b = (Rims.of([bases[index] for index in indices], holding=holding) for bases in ends)
            pairs, starts = clear_starts(a, b, edges, counted[indices], corners, counted_corners[indices])
            clear = np.ones(len(pairs), dtype=bool)
            for owner in involved:
                # A line that meets no edge of an area may lie wholly inside it.
                if (shape := self.blockers[owner].shape).area:
                    clear &= ~(blocking[indices[pairs], owner] & shapely.intersects_xy(shape, starts))
            return np.bincount(pairs[clear], minlength=len(indices)) > 0

        seen = sees(np.arange(len(first)), False)
        # An oval lies between its two stand-ins, which seldom disagree. The larger may overlap the far base.
        if "oval" in (first[0].footprint.base.shape, second[0].footprint.base.shape) and not seen.all():
            doubts = np.flatnonzero(~seen)
            crowded = np.hypot(*(a.centres - b.centres).T) <= a.radii + b.radii
            for index in doubts[crowded[doubts] | sees(doubts, True)].tolist():
                seen[index] = bool(self._rim_line(first[index], second[index]))
        return seen

    def _all_clear_of(self, eyes: Sequence[Eye], edges: Floats, counted: Flags) -> list[Footprint]:
        """`_clear_of`, for each eye and the edges `counted` against it."""
        bases = [eye.footprint for eye in eyes]
        gaps = gaps_to(edges[:, 0], edges[:, 1], _centres(eyes)).T
        under = counted & (gaps <= _radii(eyes)[:, None] + 2 * CORNER_RADIUS)
        lines = np.asarray(shapely.linestrings(edges))
        for index in np.flatnonzero(under.any(axis=1)).tolist():
            bases[index] = self._clear_of(bases[index], lines[under[index]])
        return bases

    def _rim_line(self, a: Eye, b: Eye) -> tuple[Point, Point] | None:
        """The ends of a clear line from one base to the other, if there is one."""
        counted = self._counted(a, b)
        edges = self._edges[counted]
        lines = np.asarray(shapely.linestrings(edges))
        margin = max(a.footprint.base.radius, b.footprint.base.radius) + 2 * CORNER_RADIUS
        corridor = shapely.dwithin(lines, shapely.LineString([a.footprint.at, b.footprint.at]), margin)
        first, second = (self._clear_of(eye.footprint, lines[corridor]) for eye in (a, b))
        areas = [self.blockers[owner].shape for owner in np.unique(self._owner[counted][corridor])]
        for start, end in clear_lines(first, second, edges[corridor]):
            # Two rims that both overhang the same woods have a line between them that meets no edge.
            if not any(shapely.intersects_xy(area, *start) for area in areas):
                return start, end
        return None

    def _clear_of(self, footprint: Footprint, lines: NDArray[np.object_]) -> Footprint:
        """The base, shrunk by the tolerance if it touches one of the `lines`.

        A base may bite into a wall by the tolerance; that sliver must not see from the far side.
        """
        bitten = shapely.dwithin(lines, footprint.core(), footprint.base.rounding + 2 * CORNER_RADIUS).any()
        return footprint.shrunk(1.01 * self.tolerance) if bitten else footprint


def _centres(eyes: Sequence[Eye]) -> Floats:
    return np.array([eye.footprint.pose[:2] for eye in eyes], dtype=float).reshape(-1, 2)


def _radii(eyes: Sequence[Eye]) -> Floats:
    return np.array([eye.footprint.base.radius for eye in eyes], dtype=float)
