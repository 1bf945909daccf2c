"""Fields of view: the ground on which a round base can be seen from one place."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of, ray_hits
from vtt.geometry.points import Floats, Point
from vtt.geometry.sight import Eye, Screen, waiving_ground

_BESIDE = 1e-7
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
    waived = screen.waivers([eye])[0]
    blockers = [
        b for b, skip in zip(screen.blockers, waived, strict=True) if not skip and b.shape.intersects(bounds)
    ]
    grounds = [waiving_ground(blocker, target_radius) for blocker in blockers]
    # Walls that cross make corners of their own, which the union adds.
    solid = [
        shapely.MultiLineString(b.edges.tolist())
        for b, ground in zip(blockers, grounds, strict=True)
        if ground is None
    ]
    walls = edges_of(shapely.union_all(solid))
    left, top, right, bottom = bounds.bounds
    far = 2 * (math.hypot(right - left, bottom - top) + eye.footprint.base.radius)
    views = []
    for origin in _viewpoints(screen, eye.footprint, viewpoints):
        view = _star(origin, walls, far)
        for blocker, ground in zip(blockers, grounds, strict=True):
            if ground is not None and view.intersects(blocker.shape):
                view = view.intersection(_star(origin, blocker.edges, far).union(ground))
        views.append(view)
    seen = shapely.union_all(views)
    if screen.mode == "base":
        seen = seen.simplify(screen.tolerance).buffer(target_radius, quad_segs=4)
    return seen.intersection(bounds)


def _viewpoints(screen: Screen, footprint: Footprint, count: int) -> list[Point]:
    if screen.mode == "centre":
        return [footprint.at]
    rim = footprint.shrunk(2 * screen.tolerance).outline().boundary
    points = [rim.interpolate(n / count, normalized=True) for n in range(count)]
    return [(point.x, point.y) for point in points]


def _star(origin: Point, edges: Floats, far: float) -> BaseGeometry:
    """What is lit from `origin`: a ray passes just on either side of every corner."""
    corners = edges.reshape(-1, 2) - origin
    towards = np.arctan2(corners[:, 1], corners[:, 0])
    around = np.linspace(0, math.tau, 8, endpoint=False)
    angles = np.unique(np.concatenate([towards - _BESIDE, towards + _BESIDE, around]) % math.tau)
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    reach = ray_hits(np.array([origin], dtype=float), rays, edges).min(axis=1, initial=far)
    # Most rays end along a wall that their neighbours have already drawn.
    star = shapely.Polygon(origin + rays * reach[:, None]).simplify(_BESIDE, preserve_topology=False)
    return star if star.is_valid else shapely.make_valid(star, method="structure")
