"""Fields of view: the ground on which a round base can be seen from one place."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import NO_EDGES, near
from vtt.geometry.points import Floats, Point, cross
from vtt.geometry.sight import Blocker, Eye, Screen, waiving_ground

_BESIDE = 1e-7
# Of the target's radius: what an outline may lose before it is grown by that radius.
_COARSENESS = 0.02
# Each further piece that may overlap at one spot doubles the work.
_MOST_VEILS = 3
RIM_VIEWPOINTS = 8


def fan(origin: Point, radius: float, facing: float = 0.0, arc: float | None = None) -> BaseGeometry:
    """A disc, or its slice of `arc` degrees about `facing`."""
    spread = 360.0 if arc is None else min(arc, 360.0)
    angles = np.radians(np.linspace(facing - spread / 2, facing + spread / 2, math.ceil(spread) + 1))
    rim = np.add(origin, radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    return shapely.Polygon(rim[:-1] if spread == 360 else np.vstack([[origin], rim]))


def field_of_view(
    screen: Screen, eye: Eye, bounds: BaseGeometry, target_radius: float, viewpoints: int = RIM_VIEWPOINTS
) -> BaseGeometry:
    """The part of `bounds` where the centre of a base of `target_radius` is seen.

    Under base sight it is looked at from so many `viewpoints` round the rim.
    """
    if bounds.is_empty:
        return bounds
    grow = target_radius if screen.mode == "base" else 0.0
    corners = np.array([*np.reshape(bounds.bounds, (2, 2)), eye.footprint.at])
    margin = grow + eye.footprint.base.radius
    blockers = [b for b, waived in zip(screen.blockers, screen.waivers([eye])[0], strict=True) if not waived]
    veils = {b: ground for b in blockers if (ground := waiving_ground(b, target_radius)) is not None}
    origins = _viewpoints(screen, eye.footprint, viewpoints)
    # Rays are at most 45° apart, so the chord between two of this length still clears the bounds.
    far = 1.1 * (math.hypot(*np.abs(corners - eye.footprint.at).max(axis=0)) + margin)

    def seen_past(waived: Sequence[Blocker], within: BaseGeometry) -> BaseGeometry:
        edges = _noded(tuple(blocker for blocker in blockers if blocker not in waived))
        box = np.array([*np.reshape(within.bounds, (2, 2)), eye.footprint.at])
        edges = edges[near(edges, box, margin)]
        stars = [_star(origin, edges, far) for origin in origins]
        seen = shapely.union_all(stars) if stars[1:] else stars[0]
        if grow:
            seen = shapely.buffer(
                seen.simplify(grow * _COARSENESS, preserve_topology=False), grow, quad_segs=3
            )
        return seen.intersection(within)

    # T6: a target in woods, or beside bocage, is seen as if that one piece were not there.
    parts = [seen_past((), bounds)]
    parts += [seen_past(waived, patch) for waived, patch in _patches(veils, bounds)]
    return area_of(shapely.union_all(parts) if parts[1:] else parts[0])


def _patches(
    veils: dict[Blocker, BaseGeometry], bounds: BaseGeometry
) -> list[tuple[list[Blocker], BaseGeometry]]:
    """The ground on which a target waives each blocker, and each set of them that overlap."""
    patches: list[tuple[list[Blocker], BaseGeometry]] = []
    for blocker, ground in veils.items():
        for waived, patch in [([], bounds), *patches]:
            if (
                len(waived) < _MOST_VEILS
                and patch.intersects(ground)
                and (shared := area_of(patch & ground)).area
            ):
                patches.append(([*waived, blocker], shared))
    return patches


def area_of(shape: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that two areas which only touch leave behind."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    return shapely.union_all([part for part in shapely.get_parts(shape) if part.area] or [shapely.Polygon()])


@lru_cache(maxsize=256)
def _noded(blockers: tuple[Blocker, ...]) -> Floats:
    """Walls that cross make corners of their own, which the union adds."""
    edges = np.concatenate([NO_EDGES, *(blocker.edges for blocker in blockers)])
    if not len(edges):
        return edges
    lines = shapely.get_parts(shapely.node(shapely.MultiLineString(edges.tolist())))
    points, owners = shapely.get_coordinates(lines, return_index=True)
    noded: Floats = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    return noded


def _viewpoints(screen: Screen, footprint: Footprint, count: int) -> list[Point]:
    if screen.mode == "centre" or count == 1:
        return [footprint.at]
    inner = footprint.shrunk(2 * screen.tolerance)
    if footprint.base.shape == "rectangle":
        rim = shapely.get_coordinates(inner.core().segmentize(inner.core().length / count * 1.5))[:-1]
    else:
        ring = shapely.LineString(shapely.get_coordinates(inner.outline()))
        rim = shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))
    return [(x, y) for x, y in rim.tolist()]


def _star(origin: Point, edges: Floats, far: float) -> BaseGeometry:
    """What is lit from `origin`: a ray passes just on either side of every corner."""
    ends = edges - origin
    turned = cross(ends[:, 0], ends[:, 1]) < 0
    ends[turned] = ends[turned, ::-1]
    towards = np.arctan2(ends[..., 1], ends[..., 0]) % math.tau
    around = np.linspace(0.1, math.tau + 0.1, 8, endpoint=False)
    angles = np.unique(
        np.concatenate([towards.ravel() - _BESIDE, towards.ravel() + _BESIDE, around]) % math.tau
    )
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    # Each edge is tried only against the run of rays between its two ends.
    first, last = np.searchsorted(angles, towards).T
    counts = np.where((towards[:, 1] - towards[:, 0]) % math.tau <= math.pi, (last - first) % len(angles), 0)
    edge = np.repeat(np.arange(len(ends)), counts)
    ray = (np.arange(len(edge)) - np.repeat(np.cumsum(counts) - counts - first, counts)) % len(angles)
    along = (ends[:, 1] - ends[:, 0])[edge]
    with np.errstate(divide="ignore", invalid="ignore"):
        hits = np.abs(cross(ends[edge, 0], along) / cross(rays[ray], along))
    reach = np.full(len(angles), far)
    np.fmin.at(reach, ray, hits)
    # Most rays end along a wall that their neighbours have already drawn.
    star = shapely.Polygon(origin + rays * reach[:, None]).simplify(_BESIDE, preserve_topology=False)
    return star if star.is_valid else shapely.make_valid(star, method="structure")
