"""What a wall, a hedge or a building does to the ground: bare earth at its foot, and a shadow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.terrain.countryside.ground import blend
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.noise import noise
from vtt.drawing.terrain.patch import Patch, Raster, ramp
from vtt.drawing.terrain.regions import SHADOW, Region, segments
from vtt.engine.terrain import Look
from vtt.geometry.points import Point

BLUR = 3.2


@dataclass(frozen=True)
class Style:
    """A theme's footings: how wide each kind of structure is, and how long its shadow.

    `bank` colours the ground under bocage, and `dust` that by a wall.
    """

    half_widths: Mapping[Look, float]
    shadows: Mapping[Look, float]
    bank: str
    dust: str


def shadow_sweep(lines: BaseGeometry, length: float) -> BaseGeometry:
    """The ground that `lines` pass over when they are moved by `length`, the way that shadows fall."""
    ends = segments(lines)
    corners = np.concatenate([ends, ends + np.multiply(SHADOW, length)], axis=1)
    return shapely.union_all(
        shapely.buffer(shapely.convex_hull(shapely.multipoints(corners)), 0.01, quad_segs=1)
    )


class Footing:
    """The bare earth and the shadow at the foot of one structure."""

    def __init__(self, structure: Structure, size: Point, style: Style) -> None:
        self._style = style
        look = structure.look
        roofed = not structure.floor.is_empty
        walls = structure.outline if roofed else structure.walls
        half_width = style.half_widths.get(look, 2.6)
        self._bank = look == "bocage"
        self._earth = self._shadow = None
        if walls.length > 0.1:
            foot = walls.buffer(half_width, quad_segs=2, cap_style="flat")
            self._shadow = Region(foot | shadow_sweep(foot.boundary, style.shadows[look]), 2 * BLUR, size)
            if look in ("building", "bunker", "bocage", "ruin-wall"):
                self._earth = Region(walls.buffer(9.5, quad_segs=3, cap_style="flat"), 12, size)

    def paint_earth(self, pixels: Raster, patch: Patch) -> None:
        """Paints the bare earth."""
        if self._earth and (depths := self._earth.depths(patch, 8)):
            part = pixels[:, *patch.place_of(depths.patch)]
            depth = depths.depth() + noise(depths.patch, 30, (9, 1.6), (2.5, 0.9))
            if self._bank:
                blend(part, self._style.bank, ramp(depth, -2.5, -0.5) * 0.9)
            else:
                blend(part, self._style.dust, ramp(depth, -4, 3) * 0.55)

    def darken(self, darkness: Raster, patch: Patch) -> None:
        """Adds the shadow to `darkness`, which runs from 0 to 1."""
        blur = min(max(BLUR, 0.7 / patch.scale), 2 * BLUR)
        if self._shadow and (depths := self._shadow.depths(patch, blur)):
            part = darkness[patch.place_of(depths.patch)]
            np.maximum(part, ramp(depths.depth(), -blur, blur), out=part)


def cast_shadows(pixels: Raster, patch: Patch, footings: Iterable[Footing]) -> None:
    """Paints the footings' shadows. They are joined first, so that two are no darker than one."""
    darkness = np.zeros(pixels.shape[1:], np.float32)
    for footing in footings:
        footing.darken(darkness, patch)
    if darkness.any():
        blend(pixels, "#101C1C", darkness * 0.44)
