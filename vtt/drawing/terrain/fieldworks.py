"""What soldiers dig and lay, alike in every theme: trenches, foxholes, mines, wire and bunkers."""

import math
from collections.abc import Mapping
from random import Random

import numpy as np
import shapely
from shapely import affinity

from vtt.drawing.canvas.palette import WHITE, mixed, rgb
from vtt.drawing.canvas.shapes import polygons, rim
from vtt.drawing.terrain.countryside.ground import AreaPainter, band_at, blend, inside, ragged_depth, tones
from vtt.drawing.terrain.countryside.walls import JOINT, band, stones_along
from vtt.drawing.terrain.layout import GroundArea, Structure, main_direction
from vtt.drawing.terrain.noise import hashed, noise
from vtt.drawing.terrain.patch import Raster, ramp
from vtt.drawing.terrain.polygons import ColouredPolygons
from vtt.drawing.terrain.regions import SHADOW, Depths
from vtt.engine.terrain import Look

BUNKER_HALF_WIDTH = 4.2
CONCRETE, STEEL, STAKE = rgb("#86867E"), rgb("#D9DDE0"), rgb("#6B4E31")
_MINE_PITCH, _COIL_RADIUS = 24.0, 5.5


def _dig(pixels: Raster, depths: Depths, floor: Raster) -> None:
    """Paints a hole with that `floor`: spoil round it, a course of sandbags, and a side in shadow."""
    patch, depth, lighting = depths.patch, ragged_depth(depths, 0.7), depths.lighting()
    clods = noise(patch, 80, (7, 0.5), (2.6, 0.5), (1.1, 0.5))
    blend(pixels, tones("#726651", "#95876B", clods), ramp(depth + clods * 4, -10, -4) * 0.85)
    bags = tones("#8E8160", "#D0C398", noise(patch, 81, (4.5, 1.0)) * 0.9 + lighting * 0.3)
    blend(pixels, "#3A3123", band_at(depth, -2.2, 4.6) * 0.75)
    blend(pixels, bags, ramp(np.abs(depth + 2.2), 2.4, 1.6))
    blend(floor, "#17140F", ramp(depth, 9, 0) * np.clip(0.4 + lighting * 0.45, 0, 1))
    blend(pixels, floor, inside(depth, patch))


def _trench(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    floor = tones("#443B2F", "#5A4F3F", noise(patch, 82, (16, 0.5), (3, 0.5)))
    along = patch.turned(main_direction(area.shape))[0]
    plank = np.floor(along / 4.5).astype(np.int64)
    boards = tones("#6F6049", "#8C7B5F", hashed(plank, plank, 83) * 1.6 - 0.8)
    blend(boards, "#2F261A", band_at(along % 4.5, 0, 1.3) * (0.8 * patch.legibility(2)))
    edge = min(area.radius * 0.5, 9)
    blend(floor, boards, ramp(depth, edge - 0.6, edge + 0.6) * 0.9)
    _dig(pixels, depths, floor)


def _foxhole(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    floor = tones("#40382E", "#5E5241", noise(depths.patch, 84, (12, 0.5), (2.6, 0.6)))
    _dig(pixels, depths, floor)


def _minefield(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    along, across = patch.turned(main_direction(area.shape))
    row = np.floor(across / _MINE_PITCH)
    x, y = (each % _MINE_PITCH - _MINE_PITCH / 2 for each in (along + row * _MINE_PITCH / 2, across))
    away, sown = np.asarray(np.hypot(x, y), np.float32), ramp(depth, 4, 7)
    blend(pixels, "#85764F", inside(depth, patch) * (0.3 + noise(patch, 85, (9, 0.2), (2.5, 0.12))))
    blend(pixels, "#54452E", ramp(away + noise(patch, 86, (2, 1.2)), 7, 4) * sown * 0.7)
    blend(pixels, "#23271F", inside(3.8 - away, patch) * sown)
    blend(pixels, "#8B9280", inside(1.5 - away, patch) * sown)
    # Red and white tape marks where it ends.
    red = ramp(np.sin((along + across) * (math.tau / 22)), -0.2, 0.2)
    blend(pixels, "#1B1B18", band_at(depth, 0.4, max(3.4, 2 / patch.scale)) * 0.5)
    blend(pixels, tones("#F2EEE2", "#C8352B", red * 2 - 1), inside(1.4 - np.abs(depth - 0.4), patch))


AREA_PAINTERS: Mapping[Look, AreaPainter] = {"trench": _trench, "foxhole": _foxhole, "minefield": _minefield}


def wire(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a coil of barbed wire, on stakes."""
    rng, pitch = Random(structure.seed), 5.0 if fine else 8.5
    middles = stones_along(structure.walls, rng, pitch * 0.8, pitch * 1.2).mean(axis=1)
    loops = [shapely.Point(at).buffer(_COIL_RADIUS * rng.uniform(0.85, 1.1), quad_segs=4) for at in middles]
    gauge = 0.55 if fine else 1.1
    for colour, width, shift in ((JOINT, gauge * 2, 0.5), (STEEL, gauge, 0)):
        for loop in loops:
            painting.add(affinity.translate(rim(loop, width), shift, shift), colour)
    painting.add(band(structure.walls, gauge * 0.6), mixed(STEEL, JOINT, 0.5))
    for stake in map(shapely.Point, shapely.get_coordinates(structure.walls.segmentize(36))):
        painting.add(stake.buffer(2.6, quad_segs=2), JOINT)
        painting.add(stake.buffer(1.8, quad_segs=2), STAKE)


def bunker_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a thick wall of poured concrete."""
    painting.add(band(structure.walls, BUNKER_HALF_WIDTH + 0.7), JOINT)
    wall = band(structure.walls, BUNKER_HALF_WIDTH)
    painting.add(wall, mixed(CONCRETE, JOINT, 0.4))
    painting.add(
        wall & affinity.translate(wall, -SHADOW[0] * 1.4, -SHADOW[1] * 1.4), mixed(CONCRETE, JOINT, 0.1)
    )


def add_bunker_top(painting: ColouredPolygons, structure: Structure, roofless: bool) -> None:
    """Adds a bunker's bare floor if it is `roofless`, or else its slab, blotched with paint."""
    painting.add(structure.floor, mixed(CONCRETE, JOINT, 0.55 if roofless else 0.3))
    rng = Random(structure.seed)
    for slab in () if roofless else polygons(structure.floor.buffer(-BUNKER_HALF_WIDTH - 3).buffer(1.5)):
        painting.add(affinity.translate(slab, 1.2, 1.4), mixed(CONCRETE, JOINT, 0.65))
        painting.add(affinity.translate(slab, -0.8, -0.9), mixed(CONCRETE, WHITE, 0.4))
        painting.add(slab, CONCRETE)
        left, top, right, bottom = slab.bounds
        for index in range(min(round(slab.area / 420), 60)):
            x, y = rng.uniform(left, right), rng.uniform(top, bottom)
            streak = shapely.LineString([(x, y), (x + rng.uniform(4, 16), y - rng.uniform(4, 14))])
            paint = mixed(CONCRETE, rgb(("#55613F", "#74603F")[index % 2]), 0.6)
            painting.add(streak.buffer(rng.uniform(2.5, 5.5), quad_segs=3) & slab, paint)
        vent = slab.representative_point()
        painting.add(vent.buffer(4.4) & slab, JOINT)
        painting.add(vent.buffer(3.2) & slab, mixed(STEEL, JOINT, 0.55))
