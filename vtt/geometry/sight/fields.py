"""Fields of view: the ground on which a round base can be seen from one place."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, islice

import numpy as np
import shapely

from vtt.geometry.areas import Area, united
from vtt.geometry.bases import Base, Box, Footprint, boxes_meet
from vtt.geometry.edges import HAIR, NO_EDGES, near
from vtt.geometry.points import Flags, Floats, Point, Pose
from vtt.geometry.sight.blockers import Blocker, waiving_ground
from vtt.geometry.sight.dead_ground import deep_shadow, shadow
from vtt.geometry.sight.lines import Eye, SightBlockers
from vtt.geometry.sight.relief import Relief
from vtt.geometry.sight.tangents import groups_and_places

# In radians: how far to each side of a corner a ray passes.
_BESIDE = 1e-7
# More than a full turn, in radians: it is added to keep one origin's angles apart from the next one's.
_LAP = 8.0
_AROUND = np.linspace(0.1, math.tau + 0.1, 8, endpoint=False)
# Each further piece that may overlap at one spot doubles the work.
_MOST_WAIVED = 3
RIM_VIEWPOINTS = 8
_SLIVER = 1e-4

# Some blockers, and the ground on which a target waives them all.
WaivingGround = tuple[tuple[Blocker, ...], Area]


def fan(
    origin: Point, radius: float, facing: float = 0.0, arc: float | None = None, *, stride: float = 1
) -> Floats:
    """The outline of a disc, or of its slice of `arc` about `facing`, in steps of `stride`: all degrees."""
    spread = 360.0 if arc is None else min(arc, 360.0)
    angles = np.radians(np.linspace(facing - spread / 2, facing + spread / 2, math.ceil(spread / stride) + 1))
    rim = np.add(origin, radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    return rim[:-1] if spread == 360 else np.vstack([[origin], rim])


def field_of_view(
    sight: SightBlockers,
    eyes: Sequence[Eye],
    bounds: Area,
    target_radius: float,
    viewpoints: int = RIM_VIEWPOINTS,
    stature: float = 0.0,
) -> Area:
    """The part of `bounds` where the centre of a base of `target_radius` is seen by one of `eyes`.

    They all waive the same blockers, and are as high. Under base sight each looks from so many `viewpoints`
    round its rim. The target has that `stature`, or the usual one.
    """
    if not bounds.rings:
        return bounds
    origins = np.concatenate([_viewpoints(sight, eye.footprint, viewpoints) for eye in eyes])
    margin = max(eye.footprint.base.radius for eye in eyes)
    waived = sight.waivers(eyes[:1])[0]
    if not sight.heights:
        return _field(sight, origins, margin, waived, bounds, target_radius)
    stature = sight.stature(Eye("", Footprint(Base.round(2 * target_radius), Pose(0, 0)), stature=stature))
    top, fields = float(sight.tops(eyes[:1])[0]), []
    for level, ground in _terraces(sight.heights.relief):
        if (own := bounds & ground).rings:
            slope = _Slope(sight, top, level + stature, waived)
            fields.append(_field(sight, origins, margin, waived | slope.below, own, target_radius, slope))
    return united(fields)


@lru_cache(maxsize=8)
def _terraces(relief: Relief) -> list[tuple[float, Area]]:
    return [(level, Area.of(ground)) for level, ground in relief.terraces]


class _Slope:
    """T13: the lines from an `eye` at one height to a `level` at another.

    They pass over the blockers that are `below`. The `partial` ones hide only the ground near them, or far.
    """

    def __init__(self, sight: SightBlockers, eye: float, level: float, waived: Flags) -> None:
        assert sight.heights
        self._eye, self._level, self._rim = eye, level, sight.mode == "base"
        self.below: Flags = sight.heights.highest + HAIR < min(eye, level)
        partial = (sight.heights.lowest + HAIR < max(eye, level)) & ~self.below & ~waived
        self.partial = tuple(compress(sight.blockers, partial))
        tall = compress(sight.blockers, ~(self.below | partial | waived))
        self._areas = [blocker for blocker in tall if self._rim and blocker.shape.area]
        self._deep = [blocker for blocker in compress(sight.blockers, waived & ~self.below) if blocker.depth]
        self._shadow = cache(self._shadow_of)

    def _shadow_of(self, blocker: Blocker, origin: Point, far: float, deep: bool) -> Area:
        view = (blocker, np.array(origin), self._eye, self._level, far)
        return deep_shadow(*view) if deep else shadow(*view, rim=self._rim)

    def hidden(self, origin: Point, box: Box, waived: tuple[Blocker, ...], far: float) -> Area:
        """What is hidden from the origin in a `box`, where the target has `waived` some blockers."""
        # A base may overhang the foot of a hill, but does not see from inside it.
        over = (blocker for blocker in self._areas if shapely.intersects_xy(blocker.shape, *origin))
        shading = [(blocker, False) for blocker in (*self.partial, *over) if blocker not in waived]
        shading += [(blocker, True) for blocker in (*self._deep, *waived) if blocker.depth]
        between = shapely.MultiPoint(
            [origin, box[:2], box[2:], (box[0], box[3]), (box[2], box[1])]
        ).convex_hull
        shadows = (self._shadow(b, origin, far, deep) for b, deep in shading if between.intersects(b.shape))
        return Area([ring for area in shadows for ring in area.rings])


def _field(
    sight: SightBlockers,
    origins: Floats,
    margin: float,
    waivers: Flags,
    bounds: Area,
    target_radius: float,
    slope: _Slope | None = None,
) -> Area:
    """`field_of_view` on level ground, from the `origins`, which are up to `margin` from a base's centre."""
    grow = target_radius if sight.mode == "base" else 0.0
    margin += grow
    blockers, patches = _counted(sight, waivers.tobytes(), target_radius)
    # T6: a target in woods, or beside bocage, is seen as if that one piece were not there.
    patches = [((), bounds), *(patch for patch in patches if boxes_meet(patch[1].box, bounds.box))]
    walls = []
    for waived, ground in patches:
        edges = _cut_edges(blockers, (*waived, *slope.partial) if slope else waived)
        corners = np.vstack([ground.box[:2], ground.box[2:], origins])
        walls += [edges[near(edges, corners, margin)]] * len(origins)
    # Rays are at most 45° apart, so the chord between two of this length still clears the bounds.
    far = 1.1 * (math.hypot(*np.ptp(np.vstack([bounds.box[:2], bounds.box[2:], origins]), axis=0)) + margin)
    outlines = iter(_visible_outlines(np.tile(origins, (len(patches), 1)), walls, far))
    seen = []
    for waived, ground in patches:
        own = islice(outlines, len(origins))
        if slope:
            left, top, right, bottom = ground.box
            box = (left - grow, top - grow, right + grow, bottom + grow)
            views = zip(map(tuple, origins.tolist()), own, strict=True)
            area = united(
                Area.within([outline]) - slope.hidden(at, box, waived, far) for at, outline in views
            )
            # The shadows of two edges of one wall meet only to rounding.
            seen.append(area.grown(-_SLIVER).grown(grow + _SLIVER))
        else:
            seen.append(Area.within(own).grown(grow))
    seen_by_waiver = [area & ground for area, (_, ground) in zip(seen[1:], patches[1:], strict=True)]
    return united([seen[0], *seen_by_waiver]) & bounds


@lru_cache(maxsize=64)
def _counted(
    sight: SightBlockers, waivers: bytes, target_radius: float
) -> tuple[tuple[Blocker, ...], list[WaivingGround]]:
    """The blockers that a looker does not waive, and the ground on which a target would waive some."""
    blockers = tuple(blocker for blocker, waived in zip(sight.blockers, waivers, strict=True) if not waived)
    patches = _patches(tuple(blocker for blocker in sight.blockers if blocker.waivable), target_radius)
    counted = set(blockers)
    return blockers, [patch for patch in patches if counted.issuperset(patch[0])]


@lru_cache(maxsize=8)
def _patches(waivable: tuple[Blocker, ...], target_radius: float) -> list[WaivingGround]:
    """The ground on which a target waives each blocker, and each set of them that overlap."""
    patches: list[WaivingGround] = []
    for blocker in waivable:
        ground = Area.of(waiving_ground(blocker, target_radius) or shapely.Polygon())
        near_by = (
            patch
            for patch in patches
            if len(patch[0]) < _MOST_WAIVED and boxes_meet(patch[1].box, ground.box)
        )
        shared = [((*waived, blocker), patch & ground) for waived, patch in near_by]
        patches += (patch for patch in [((blocker,), ground), *shared] if patch[1].rings)
    return patches


@lru_cache(maxsize=256)
def _cut_edges(blockers: tuple[Blocker, ...], waived: tuple[Blocker, ...]) -> Floats:
    """The edges of the blockers that are not waived, cut wherever they cross, since that makes a corner."""
    edges = np.concatenate([NO_EDGES, *(blocker.edges for blocker in blockers if blocker not in waived)])
    if not len(edges):
        return edges
    lines = shapely.get_parts(shapely.node(shapely.MultiLineString(edges.tolist())))
    points, owners = shapely.get_coordinates(lines, return_index=True)
    noded: Floats = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    return noded


def _viewpoints(sight: SightBlockers, footprint: Footprint, count: int) -> Floats:
    """The points that a base looks from: its centre, or about `count` of them just inside its rim."""
    if sight.mode == "centre" or count == 1:
        return np.array([footprint.at])
    inner = footprint.shrunk(2 * sight.tolerance)
    if footprint.base.shape == "round":
        return fan(footprint.at, inner.base.radius, 180, stride=360 / count)
    if footprint.base.shape == "rectangle":
        return shapely.get_coordinates(inner.core().segmentize(inner.core().length / count * 1.5))[:-1]
    ring = shapely.LineString(shapely.get_coordinates(inner.outline()))
    return shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))


def _visible_outlines(origins: Floats, edges: Sequence[Floats], far: float) -> list[Floats]:
    """The outline of what each origin sees past its own edges, out to `far`.

    A ray passes each side of every corner.
    """
    source = np.repeat(np.arange(len(origins)), [len(own) for own in edges])
    (ax, ay), (bx, by) = (np.concatenate(edges) - origins[source, None]).transpose(1, 2, 0)
    moment, a, b = ax * by - ay * bx, np.arctan2(ay, ax), np.arctan2(by, bx)
    towards = np.where(moment < 0, [b, a], [a, b]) % math.tau
    # All the origins' rays are in one sorted row, each origin's on a lap of its own.
    laps = _LAP * np.arange(len(origins) + 1)
    beside = np.concatenate([towards - _BESIDE, towards + _BESIDE]) % math.tau + laps[source]
    angles = np.unique(np.concatenate([beside.ravel(), np.add.outer(laps[:-1], _AROUND).ravel()]))
    starts = np.searchsorted(angles, laps)
    rays = np.diff(starts)
    turned = angles - np.repeat(laps[:-1], rays)
    cos, sin = np.cos(turned), np.sin(turned)
    # Each edge is tried only against the run of rays between its two ends.
    first, last = np.searchsorted(angles, towards + laps[source]) - starts[source]
    counts = np.where((towards[1] - towards[0]) % math.tau <= math.pi, (last - first) % rays[source], 0)
    edge, rank = groups_and_places(counts)
    ray = (first[edge] + rank) % rays[source][edge] + starts[source][edge]
    with np.errstate(divide="ignore", invalid="ignore"):
        hits = np.abs(moment[edge] / (cos[ray] * (by - ay)[edge] - sin[ray] * (bx - ax)[edge]))
    reach = np.full(len(angles), far)
    np.fmin.at(reach, ray, hits)
    # Most rays end along a wall that their neighbours have already drawn.
    walls = -1 - np.arange(len(angles))
    nearest = hits == reach[ray]
    walls[ray[nearest]] = edge[nearest]
    kept = np.ones(len(angles), dtype=bool)
    kept[1:-1] = (walls[1:-1] != walls[:-2]) | (walls[1:-1] != walls[2:])
    tips = np.column_stack([cos * reach, sin * reach])[kept]
    outlines = np.split(tips, np.cumsum(kept)[starts[1:-1] - 1])
    return [origin + outline for origin, outline in zip(origins, outlines, strict=True)]
