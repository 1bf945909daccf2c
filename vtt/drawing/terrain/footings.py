"""What a wall, a hedge or a building does to the ground: bare earth at its foot, and a shadow."""

from collections.abc import Iterable, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.terrain.ground import lay
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.noise import noise
from vtt.drawing.terrain.patch import Patch, Plane, ramp
from vtt.drawing.terrain.regions import SHADOW, Region, segments
from vtt.engine.terrain import Look
from vtt.geometry.points import Point

SHADOW_LENGTHS: Mapping[Look, float] = {
    "hedge": 4, "low-wall": 3.2, "bocage": 9, "ruin-wall": 8, "high-wall": 10, "building": 14,
}  # fmt: skip
HALF_WIDTHS: Mapping[Look, float] = {"hedge": 4.5, "bocage": 7}
BLUR = 3.2


def swept(lines: BaseGeometry, length: float) -> BaseGeometry:
    """The ground that `lines` pass over on their way along their shadow."""
    ends = segments(lines)
    corners = np.concatenate([ends, ends + np.multiply(SHADOW, length)], axis=1)
    return shapely.union_all(
        shapely.buffer(shapely.convex_hull(shapely.multipoints(corners)), 0.01, quad_segs=1)
    )


class Footing:
    def __init__(self, structure: Structure, size: Point) -> None:
        look, roofed = structure.look, not structure.floor.is_empty
        walls = structure.outline if roofed else structure.walls
        half_width = HALF_WIDTHS.get(look, 2.6)
        self._bank = look == "bocage"
        self._earth = self._shadow = None
        if walls.length > 0.1:
            foot = walls.buffer(half_width, quad_segs=2, cap_style="flat")
            self._shadow = Region(foot | swept(foot.boundary, SHADOW_LENGTHS[look]), 2 * BLUR, size)
            if look in ("building", "bocage", "ruin-wall"):
                self._earth = Region(walls.buffer(9.5, quad_segs=3, cap_style="flat"), 12, size)

    def wear(self, pixels: Plane, patch: Patch) -> None:
        if self._earth and (depths := self._earth.depths(patch, 8)):
            part = pixels[:, *patch.place_of(depths.patch)]
            depth = depths.depth() + noise(depths.patch, 30, (9, 1.6), (2.5, 0.9))
            if self._bank:
                lay(part, "#6C6244", ramp(depth, -2.5, -0.5) * 0.9)
            else:
                lay(part, "#9E9571", ramp(depth, -4, 3) * 0.55)

    def darken(self, darkness: Plane, patch: Patch) -> None:
        blur = min(max(BLUR, 0.7 / patch.scale), 2 * BLUR)
        if self._shadow and (depths := self._shadow.depths(patch, blur)):
            part = darkness[patch.place_of(depths.patch)]
            np.maximum(part, ramp(depths.depth(), -blur, blur), out=part)


def cast_shadows(pixels: Plane, patch: Patch, footings: Iterable[Footing]) -> None:
    """Shadows are joined before they are laid, so that two are no darker than one."""
    darkness = np.zeros(pixels.shape[1:], np.float32)
    for footing in footings:
        footing.darken(darkness, patch)
    if darkness.any():
        lay(pixels, "#101C1C", darkness * 0.44)
