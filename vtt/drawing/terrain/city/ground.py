"""The flat ground of the city: ash over concrete, and a wash of colour for each kind of area."""

from collections.abc import Mapping

import numpy as np

from vtt.drawing.terrain.city.road_markings import paint_dashes
from vtt.drawing.terrain.countryside.ground import (
    AreaPainter,
    band_at,
    blend,
    furrows,
    inside,
    ragged_depth,
    tones,
)
from vtt.drawing.terrain.layout import REACH, Bridge, GroundArea, main_direction
from vtt.drawing.terrain.noise import hashed, noise
from vtt.drawing.terrain.patch import Patch, Raster, ramp
from vtt.drawing.terrain.regions import Depths
from vtt.engine.terrain import Look

ASH = ("#52514F", "#6B6964")
SOOT = "#15181B"


def ash(patch: Patch) -> Raster:
    """The colours of the city's open ground in a patch."""
    pixels = tones(*ASH, noise(patch, 51, (170, 0.6), (47, 0.33), (11, 0.2)))
    drift = noise(patch, 52, (190, 0.7), (41, 0.35))
    blend(pixels, "#6B6255", ramp(drift, 0.1, 0.9) * 0.5)
    # Old paving shows where the ash is thin. It lies askew, so that nobody measures by it.
    randoms, joints = _slabs(patch, 0.12, 58, 37, 50)
    pixels *= 1 + ((randoms - 0.5) * 0.11 - joints * 0.2) * ramp(drift, 0.1, -0.4)
    return pixels


def _slabs(patch: Patch, angle: float, length: float, width: float, seed: int) -> tuple[Raster, Raster]:
    """A grid of paving: for each pixel, its slab's random number from 0 up to 1, and how much is joint."""
    along, across = patch.turned(angle)
    columns, rows = np.floor(along / length), np.floor(across / width)
    x, y = along - columns * length, across - rows * width
    gap = np.minimum(np.minimum(x, length - x), np.minimum(y, width - y))
    joints = ramp(gap, max(0.9, 1 / patch.scale), 0) * patch.legibility(min(length, width) / 4)
    return hashed(columns.astype(np.int64), rows.astype(np.int64), seed), joints


def _plaza(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    randoms, joints = _slabs(patch, main_direction(area.shape), 21, 21, 53)
    drift = noise(patch, 54, (60, 0.7), (13, 0.35))
    paving = tones("#726F66", "#858176", randoms * 1.5 - 0.7 + drift * 0.5)
    blend(paving, "#4F4C48", (randoms < 0.05) * np.float32(0.65))
    blend(paving, "#383736", joints * 0.55)
    blend(paving, "#8F8A7D", ramp(depth, 4.5, 3.5) * 0.8)
    blend(pixels, SOOT, band_at(depth, -0.5, 2) * 0.4)
    blend(pixels, paving, inside(depth, patch) * (1 - ramp(drift, 0.3, 0.9) * 0.6))


def _avenue(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    wear = noise(patch, 55, (70, 0.55), (15, 0.4), (3.5, 0.3))
    paint = ramp(wear, 0.55, -0.25)
    tar = tones("#33363A", "#414448", wear)
    blend(tar, "#5A5852", ramp(depth + wear * 14, 17, 0) * 0.55)
    blend(tar, "#857B50", band_at(depth, 11, max(1.3, 1 / patch.scale)) * paint * 0.7)
    paint_dashes(tar, patch, area, paint * 0.6)
    blend(tar, SOOT, band_at(depth, 4.4, 1.8) * 0.55)
    blend(tar, "#84827B", ramp(depth, 3.8, 2.8) * (0.55 + paint * 0.45))
    blend(pixels, tar, inside(depth, patch))


def paint_bridge(pixels: Raster, bridge: Bridge, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth() + 0.8
    randoms, joints = _slabs(patch, bridge.angle, 12, 42, 56)
    deck = tones("#50565A", "#646A6C", randoms * 2 - 1)
    blend(deck, SOOT, joints * 0.6)
    blend(deck, "#7A6150", ramp(depth, 4, 3))
    blend(pixels, SOOT, ramp(depth, -7, 0) * (0.3 - depths.lighting() * 0.25))
    blend(pixels, deck, inside(depth, patch))


def _dunes(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 3)
    across = patch.turned(main_direction(area.shape) + 0.5)[1] + noise(patch, 57, (42, 9), (13, 1.6))
    blend(pixels, tones("#6F6857", "#817966", furrows(patch, across, 13) * 0.8), ramp(depth, -3, 3) * 0.92)


def _decking(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth, angle = depths.patch, depths.depth(), main_direction(area.shape)
    randoms, joints = _slabs(patch, angle, 48, 30, 58)
    swing: Raster = furrows(patch, patch.turned(angle)[0], 6) * 0.8
    swing += randoms - 0.5
    sheets = tones("#485155", "#596367", swing)
    blend(sheets, "#685040", ramp(noise(patch, 59, (30, 0.6), (6, 0.4)) + randoms, 0.6, 1.3) * 0.6)
    blend(sheets, SOOT, np.maximum(joints, ramp(depth, 2, 1), dtype=np.float32) * np.float32(0.5))
    blend(pixels, sheets, inside(depth, patch))


def _broken(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 2.5)
    earth = tones("#3B352F", "#544B40", noise(patch, 60, (26, 0.55), (8, 0.5), (2.8, 0.5)))
    blend(earth, SOOT, ramp(depth, 3.5, 0) * 0.4)
    blend(pixels, earth, inside(depth, patch))


def _thicket(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.2)
    mould = tones("#30282F", "#483942", noise(patch, 61, (24, 0.6), (5, 0.5)))
    blend(mould, "#1F1A20", ramp(depth, 3.2, 1) * 0.75)
    # The pale crust is what shows where the thicket really ends.
    blend(pixels, "#8C7F82", ramp(depth, -6, 0) * 0.5)
    blend(pixels, mould, inside(depth, patch))


def _sludge(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.8)
    swirl = noise(patch, 62, (44, 0.8), (15, 0.35))
    blend(pixels, "#74744C", ramp(depth + swirl * 3, -8, -3) * 0.55)
    blend(pixels, "#22261A", ramp(depth, -3.2, -0.5) * 0.85)
    sludge = tones("#364633", "#56643E", ramp(depth, 26, -2) * 1.3 - 0.6 + swirl * 0.6)
    scum = band_at(swirl, 0.25, 0.08) + band_at(swirl, -0.3, 0.06)
    blend(sludge, "#929E5E", scum * (0.3 * patch.legibility(3)) + band_at(depth, 1.6, 1.6) * 0.45)
    blend(pixels, sludge, inside(depth, patch))


def _rubble(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 2.2)
    dust = tones("#403E3B", "#666259", noise(patch, 63, (18, 0.5), (4, 0.6)))
    dust *= 1 + ramp(depth, 24, 4) * depths.lighting() * 0.3
    blend(pixels, "#8B867A", ramp(depth, -9, 0) * 0.5)
    blend(pixels, dust, inside(depth, patch))


def _crater(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.8)
    inward = depth / min(area.radius, REACH * 0.95)
    clods = noise(patch, 64, (9, 0.5), (3.2, 0.55))
    blend(pixels, "#262524", ramp(depth + clods * 5, -7, 1) * 0.6)
    earth = tones("#635C53", "#7B7367", clods)
    blend(earth, "#27262A", ramp(inward + clods * 0.08, 0.2, 0.95) * 0.9)
    slope = band_at(inward, 0.08, 0.17) * 0.8 - band_at(inward, 0.45, 0.3) * 1.25
    blend(pixels, earth * (1 + slope * depths.lighting() * 0.42), inside(depth, patch, 0.6))


def _machinery(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth, lighting = depths.patch, depths.depth(), depths.lighting()
    randoms, joints = _slabs(patch, main_direction(area.shape), 26, 15, 65)
    iron = tones("#45352D", "#6B4B39", randoms * 1.6 - 0.8 + noise(patch, 66, (9, 0.5)))
    blend(iron, SOOT, joints * 0.7)
    blend(iron, "#76543F", ramp(depth, 5.5, 4.5))
    iron *= 1 + ramp(depth, 5.5, 4.5) * lighting * 0.36
    blend(iron, SOOT, np.maximum(ramp(depth, 1.8, 0.8), band_at(depth, 5.5, 1.5) * 0.7) * 0.9)
    # It is solid, so it casts a shadow as a wall does.
    blend(pixels, SOOT, ramp(depth, -12, -3) * np.clip(0.12 - lighting * 0.5, 0, 1))
    blend(pixels, iron, inside(depth, patch))


def _slag(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.5)
    swing = noise(patch, 67, (30, 0.35), (7, 0.35), (2.8, 0.4))
    swing += ramp(depth, 0, 44) * 1.5 - 0.8
    blend(pixels, tones("#564C47", "#72675E", swing), inside(depth, patch, 0.8))


def shade_mound(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    """Lights and shades a hill, as slag tipped in terraces.

    It comes after the areas, so that roads climb them too.
    """
    patch, depth, lighting = depths.patch, ragged_depth(depths, 2.4), depths.lighting()
    run = min(area.radius * 0.7, REACH * 0.85)
    banks = sum(band_at(depth, run * share, run * 0.17) for share in (0.1, 0.48, 0.86))
    blend(pixels, "#B0A08C", banks * np.maximum(lighting, 0) * 0.42)
    foot = ramp(depth, -9, 0) * (depth < 0) * 0.7
    blend(pixels, SOOT, (banks + foot) * np.maximum(0.3 - lighting, 0) * 0.42)
    blend(pixels, "#2A2421", band_at(depth, 0, max(1.4, 1.2 / patch.scale)) * 0.5)


AREA_PAINTERS: Mapping[Look, AreaPainter] = {
    "hill": _slag,
    "wheat": _dunes,
    "plough": _decking,
    "yard": _plaza,
    "rough": _broken,
    "woods": _thicket,
    "water": _sludge,
    "rubble": _rubble,
    "crater": _crater,
    "rock": _machinery,
    "road": _avenue,
}
