"""The ground that a blocker with a height or a depth hides from one point."""

import math

import numpy as np
import shapely
from shapely import affinity

from vtt.geometry.areas import Area, united
from vtt.geometry.edges import HAIR, unit_vectors
from vtt.geometry.points import Floats, cross
from vtt.geometry.sight.blockers import Blocker, outline_of
from vtt.geometry.sight.clearance import Lines, Runs

# Of a deep shadow: its rays, and the halvings by which each one's ends are found.
_RAYS, _LENGTHS, _HALVINGS = 120, 24, 8


def shadow(blocker: Blocker, origin: Floats, eye: float, level: float, far: float, *, rim: bool) -> Area:
    """Where the blocker hides the height `level` from an `eye` at the `origin`, out to `far`.

    From the `rim` of a base, not even a line that stays inside an area is clear.
    """
    parts = []
    for top, body in blocker.blocks:
        if top + HAIR < min(eye, level):
            continue
        # A line is at the height of the top when it has gone one part in `scale` of its way.
        scale = (level - eye) / (top - eye) if min(eye, level) < top < max(eye, level) else math.inf
        if top + HAIR >= max(eye, level):
            least, most = 1.0, math.inf
        elif eye > level:
            least, most = 1.0, scale if top > level else 1.0
        else:
            least, most = scale, math.inf
        parts += _swept(outline_of(body), origin, least, most, far)
        if body.area and math.isfinite(least):
            parts.append(Area.of(affinity.scale(body, least, least, origin=tuple(origin.tolist()))))
    hidden = united(parts)
    is_whole = blocker.shape.area or not blocker.blocks[0].body.area
    if is_whole and (rim or not shapely.intersects_xy(blocker.shape, *origin)):
        return hidden
    # Only a line that meets its walls is blocked, and a building has openings.
    return hidden & united(_swept(blocker.edges, origin, 1, math.inf, far))


def _swept(edges: Floats, origin: Floats, least: float, most: float, far: float) -> list[Area]:
    """The ground that edges cover as they are scaled about the origin, from `least` times to `most`."""
    ends = edges - origin
    moments = cross(ends[:, 0], ends[:, 1])
    ends = np.where((moments < 0)[:, None, None], ends[:, ::-1], ends)[np.abs(moments) > HAIR]
    if not len(ends) or least >= most:
        return []
    first, second = ends[:, 0], ends[:, 1]
    lengths = np.hypot(ends[..., 0], ends[..., 1])
    # Where the bisector of its angle meets each edge. From there, neither half is wider than a right angle.
    middle = (first * lengths[:, 1:] + second * lengths[:, :1]) / lengths.sum(axis=1)[:, None]
    halves = np.concatenate([np.stack([first, middle], axis=1), np.stack([middle, second], axis=1)])
    reach = np.maximum(2 * far, least * np.hypot(halves[..., 0], halves[..., 1]).max(axis=1))[:, None, None]
    outer = unit_vectors(halves) * 2 * reach if math.isinf(most) else halves * most
    quads = np.stack([halves[:, 0] * least, outer[:, 0], outer[:, 1], halves[:, 1] * least], axis=1)
    return [Area.within(origin + quads)]


def deep_shadow(blocker: Blocker, origin: Floats, eye: float, level: float, far: float) -> Area:
    """Where a line from the `eye` to the height `level` has run deeper into the blocker than it may.

    It is found along rays, on each of which it is taken to be one stretch.
    """
    corners = blocker.edges[:, 0] - origin
    ahead = math.atan2(*corners.mean(axis=0)[::-1])
    bearings = (np.arctan2(corners[:, 1], corners[:, 0]) - ahead + math.pi) % math.tau - math.pi
    if shapely.intersects_xy(blocker.shape.convex_hull, *origin):
        angles = np.linspace(-math.pi, math.pi, 3 * _RAYS)
    else:
        angles = np.linspace(bearings.min(), bearings.max(), _RAYS)
    rays = np.column_stack([np.cos(ahead + angles), np.sin(ahead + angles)])
    starts, depth = np.tile(origin, (len(rays), 1)), blocker.depth or 0
    runs = Runs(Lines(starts, starts + rays, np.tile([eye, level], (len(rays), 1))), blocker)
    gaps = np.hypot(*corners.T)
    nearest = blocker.shape.distance(shapely.Point(origin)) + depth * (1 - 1e-6)
    tried = np.concatenate(
        [np.linspace(nearest, gaps.max(), _LENGTHS), np.geomspace(gaps.max(), far + gaps.max(), 6)]
    )
    hidden = runs.inside(np.tile(tried, (len(rays), 1))) >= depth
    ends = np.column_stack([hidden.argmax(axis=1), len(tried) - 1 - hidden[:, ::-1].argmax(axis=1)])
    inside, outside = tried[ends], tried[np.add(ends, (-1, 1)).clip(0, len(tried) - 1)]
    for _halving in range(_HALVINGS):
        middle = (inside + outside) / 2
        deep = runs.inside(middle) >= depth
        inside, outside = np.where(deep, middle, inside), np.where(deep, outside, middle)
    near, beyond = rays * inside[:, :1], rays * inside[:, 1:]
    changes = np.flatnonzero(np.diff(hidden.any(axis=1), prepend=False, append=False)).reshape(-1, 2).tolist()
    sectors = (np.concatenate([beyond[first:last], near[first:last][::-1]]) for first, last in changes)
    return Area.within(origin + sector for sector in sectors)
