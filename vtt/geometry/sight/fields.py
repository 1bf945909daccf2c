"""Fields of view: the ground on which a round base can be seen from one place."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
import shapely

from vtt.geometry.areas import Area, united
from vtt.geometry.bases import Footprint, boxes_meet
from vtt.geometry.edges import NO_EDGES, near
from vtt.geometry.points import Floats, Point
from vtt.geometry.sight.blockers import Blocker, waiving_ground
from vtt.geometry.sight.lines import Eye, SightBlockers
from vtt.geometry.sight.tangents import groups_and_places

# In radians: how far to each side of a corner a ray passes.
_BESIDE = 1e-7
# More than a full turn, in radians: it is added to keep one origin's angles apart from the next one's.
_LAP = 8.0
_AROUND = np.linspace(0.1, math.tau + 0.1, 8, endpoint=False)
# Each further piece that may overlap at one spot doubles the work.
_MOST_WAIVED = 3
RIM_VIEWPOINTS = 8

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
) -> Area:
    """The part of `bounds` where the centre of a base of `target_radius` is seen by one of `eyes`.

    They all waive the same blockers. Under base sight each looks from so many `viewpoints` round its rim.
    """
    if not bounds.rings:
        return bounds
    grow = target_radius if sight.mode == "base" else 0.0
    margin = grow + max(eye.footprint.base.radius for eye in eyes)
    origins = np.concatenate([_viewpoints(sight, eye.footprint, viewpoints) for eye in eyes])
    blockers, patches = _counted(sight, sight.waivers(eyes[:1])[0].tobytes(), target_radius)
    # T6: a target in woods, or beside bocage, is seen as if that one piece were not there.
    patches = [((), bounds), *(patch for patch in patches if boxes_meet(patch[1].box, bounds.box))]
    walls = []
    for waived, ground in patches:
        edges = _cut_edges(blockers, waived)
        corners = np.vstack([ground.box[:2], ground.box[2:], origins])
        walls += [edges[near(edges, corners, margin)]] * len(origins)
    # Rays are at most 45° apart, so the chord between two of this length still clears the bounds.
    far = 1.1 * (math.hypot(*np.ptp(np.vstack([bounds.box[:2], bounds.box[2:], origins]), axis=0)) + margin)
    outlines = iter(_visible_outlines(np.tile(origins, (len(patches), 1)), walls, far))
    seen = [Area.within(islice(outlines, len(origins))).grown(grow) for _ in patches]
    seen_by_waiver = (area & ground for area, (_, ground) in zip(seen[1:], patches[1:], strict=True))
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
