"""T13: a line of sight seen from the side."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.position import Position
from vtt.geometry.sight.lines import Eye, Sightline


class Block(NamedTuple):
    """Something that stands from `start` to `end` of the way along the line, up to `top`."""

    start: float
    end: float
    top: float
    id: str = ""


class Standing(NamedTuple):
    """One end of the line: the height of its feet, and of its top."""

    feet: float
    top: float


class SideView(NamedTuple):
    """The `ground` under a line of that `length`, the `pieces` on it that can block, and its two `ends`.

    A blocked line has the distance of its `stop`, and the ids of what `cuts` it.
    """

    length: float
    ground: list[Block]
    pieces: list[Block]
    ends: tuple[Standing, Standing]
    stop: float | None
    cuts: tuple[str, ...]


def side_view(position: Position, a: Eye, b: Eye, line: Sightline) -> SideView | None:
    """The side view of the `line` between two eyes. None on a flat table, or if it has no length."""
    sight, way = position.sight_blockers, shapely.LineString([line.start, line.end])
    if sight.heights is None or not way.length:
        return None

    def standing(eye: Eye, top: float) -> Standing:
        figure = position.figures.get(eye.id)
        own = (
            figure.profile.height_in(position.setup.table.unit)
            if figure
            else min(sight.stature(eye), sight.stature(eye._replace(stature=0)))
        )
        return Standing(top - own, top)

    ground = [
        Block(*span, level) for level, body in sight.heights.relief.terraces for span in _spans(way, body)
    ]
    pieces = [
        Block(*span, top, blocker.id)
        for blocker in sight.blockers
        if not blocker.ground and blocker.id not in (a.id, b.id)
        for top, body in blocker.blocks
        for span in _spans(way, blocker.shape if _looks_out(blocker.shape, body, line) else body)
    ]
    first, second = map(standing, (a, b), sight.tops([a, b]).tolist())
    stop = math.dist(line.start, line.stop) if line.stop else None
    return SideView(way.length, ground, pieces, (first, second), stop, line.blockers)


def _looks_out(walls: BaseGeometry, body: BaseGeometry, line: Sightline) -> bool:
    """Whether the line begins or ends in a building, of which only the walls are then in its way."""
    return (
        not walls.area
        and bool(body.area)
        and any(shapely.intersects_xy(body, *end) for end in (line.start, line.end))
    )


def _spans(way: shapely.LineString, shape: BaseGeometry) -> Iterator[tuple[float, float]]:
    """The stretches of a line that are on a shape, as distances along it."""
    for part in shapely.get_parts(way & shape):
        if not part.is_empty:
            along = shapely.line_locate_point(way, np.asarray(shapely.points(shapely.get_coordinates(part))))
            yield float(along.min()), float(along.max())
