"""The flat ground: grass, and a wash of colour for each kind of area."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from vtt.drawing.canvas.palette import rgb
from vtt.drawing.terrain.layout import REACH, Bridge, GroundArea, main_direction
from vtt.drawing.terrain.noise import hashed, noise, streaks
from vtt.drawing.terrain.patch import Patch, Raster, ramp
from vtt.drawing.terrain.regions import Depths
from vtt.engine.terrain import Look

# How far an area may stain the grass outside it.
STAIN = 12.0
GRASS = ("#5F7546", "#8B985A")

# Paints an area onto the pixels of the patch that its depths cover.
AreaPainter = Callable[[Raster, GroundArea, Depths], None]


def _colour(code: str) -> Raster:
    return np.array(rgb(code), np.float32)[:, None, None]


def tones(dark: str, light: str, swing: Raster) -> Raster:
    """A colour for each pixel: `dark` where `swing` is -1, and `light` where it is 1."""
    low, high = _colour(dark), _colour(light)
    return (low + high) / 2 + (high - low) / 2 * swing


def blend(pixels: Raster, paint: Raster | str, cover: Raster) -> None:
    """Blends `paint` into `pixels`, by a `cover` from 0 to 1 for each.

    `pixels` has a raster for each of red, green and blue.
    """
    pixels += ((_colour(paint) if isinstance(paint, str) else paint) - pixels) * cover


def grass(patch: Patch) -> Raster:
    """The colours of the countryside's open ground in a patch."""
    pixels = tones(*GRASS, noise(patch, 1, (115, 0.55), (37, 0.33), (12, 0.2), (4.3, 0.13)))
    blend(pixels, "#999760", ramp(noise(patch, 2, (83, 0.7), (23, 0.3), (6, 0.15)), 0.3, 0.95) * 0.45)
    return pixels


def roughen(pixels: Raster, patch: Patch) -> None:
    """Adds a fine grain, like the flock and sand that a modeller glues over everything."""
    pixels *= 1 + noise(patch, 3, (1.5, 0.036), (0.7, 0.04), (0.33, 0.035))


def ragged_depth(depths: Depths, by: float) -> Raster:
    """The depth at each pixel, with noise that makes the outline wander by about `by`."""
    return depths.depth() + noise(depths.patch, 4, (13, by * 0.6), (4, by * 0.4), (1.4, by * 0.25))


def inside(depth: Raster, patch: Patch, softness: float = 0.3) -> Raster:
    """1 for the pixels inside an outline and 0 outside, with an edge that is at least a pixel soft."""
    softness = max(softness, 0.7 / patch.scale)
    return ramp(depth, -softness, softness)


def band_at(depth: Raster, middle: float, width: float) -> Raster:
    """1 where the depth is `middle`, fading to 0 at `width` to either side."""
    return ramp(np.abs(depth - middle), width, 0)


def furrows(patch: Patch, across: Raster, period: float) -> Raster:
    """A wave from -1 to 1 that repeats every `period` along `across`. It fades when too fine to show."""
    return np.asarray(np.sin(across * (math.tau / period)) * patch.legibility(period / 3), np.float32)


def _wheat(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.6)
    along, across = patch.turned(main_direction(area.shape))
    swing = noise(patch, 5, (60, 0.6), (17, 0.3), (2.2, 0.35)) + furrows(patch, across, 5.5) * 0.55
    swing += streaks(across, along, 2.6, 0.55, 5) * (0.6 * patch.legibility(0.8))
    blend(pixels, "#4F5A33", band_at(depth, 0, 3) * 0.3)
    blend(pixels, tones("#9C935B", "#B9AC70", swing - ramp(depth, 7, 0)), inside(depth, patch, 0.6))


def _plough(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.6)
    across = patch.turned(main_direction(area.shape))[1] + noise(patch, 6, (30, 0.8), (3, 0.45))
    ridges = furrows(patch, across, 7) * 0.95 + furrows(patch, across + 0.8, 3.5) * 0.25
    swing = noise(patch, 7, (55, 0.5), (14, 0.25), (1.7, 0.45))
    swing += ridges * ramp(depth, 1, 7)
    blend(pixels, "#77704A", ramp(depth, -5, 0) * 0.4)
    blend(pixels, tones("#78654A", "#937D5A", swing), inside(depth, patch, 0.7))


def _yard(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 3)
    earth = tones("#918963", "#ABA07C", noise(patch, 8, (45, 0.6), (12, 0.35), (3, 0.25), (1.1, 0.4)))
    weeds = ramp(noise(patch, 9, (28, 0.6), (7, 0.35), (2, 0.3)), 0.3, 0.9)
    blend(pixels, earth, ramp(depth, -2.5, 2.5) * (0.96 - weeds * 0.45))


def _road(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.1)
    # Ruts keep their distance from the verge, so they follow any bend and turn off at junctions.
    lane = depths.depth() + noise(patch, 10, (40, 1.6), (9, 0.4))
    wear = 0.75 + noise(patch, 11, (33, 0.45), (6, 0.2))
    ruts = (band_at(lane, 10, 3.6) + band_at(lane, 23, 3.4) * 0.75 - band_at(lane, 15.5, 3) * 0.35) * wear
    swing = noise(patch, 12, (50, 0.45), (11, 0.25), (2.6, 0.25), (1.0, 0.4)) + 0.3
    swing -= ruts * (1.6 * patch.legibility(4)) + ramp(depth, 4, 0) * 0.8
    blend(pixels, "#8C8A5C", ramp(depth, -7, 0) * 0.35)
    blend(pixels, "#3E4630", band_at(depth, -0.3, 1.8) * 0.3)
    blend(pixels, tones("#ADA080", "#C6BA9A", swing), inside(depth, patch))


def _rough(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.5)
    heath = tones("#625F3E", "#8D8356", noise(patch, 13, (26, 0.55), (8, 0.5), (2.8, 0.5), (1.2, 0.4)))
    blend(heath, "#55653C", ramp(noise(patch, 14, (15, 0.7), (4, 0.4)), 0.1, 0.6) * 0.7)
    blend(heath, "#4A472E", ramp(depth, 3.5, 0) * 0.5)
    blend(pixels, heath, inside(depth, patch))


def _woods(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 0.9)
    litter = tones("#374A2D", "#535F39", noise(patch, 15, (20, 0.6), (5, 0.45), (1.5, 0.6)))
    blend(litter, "#27361F", ramp(depth, 2.6, 0.8) * 0.75)
    # A pale verge against the dark floor is what shows where the woods really end.
    blend(pixels, "#A9B070", ramp(depth, -4.5, 0) * 0.4)
    blend(pixels, litter, inside(depth, patch))


def _water(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 0.9)
    blend(pixels, "#968C66", ramp(depth + noise(patch, 16, (16, 1.8)), -5.5, -2.5) * 0.8)
    blend(pixels, "#524E38", ramp(depth, -2.4, 0) * 0.75)
    deep = ramp(depth + noise(patch, 17, (30, 5)), -4, 26)
    water = tones("#41626C", "#6E8E85", 1 - 2 * deep)
    across = patch.turned(0.0)[1] + noise(patch, 18, (13, 3.2), (5, 0.9))
    crests = ramp(furrows(patch, across, 5.5), 0.55, 1) * ramp(noise(patch, 19, (19, 0.7), (6, 0.5)), 0, 0.7)
    blend(water, "#B7D3D2", crests * 0.26 + band_at(depth, 1.1, 1.0) * 0.3)
    blend(water, "#1D3640", ramp(depth, 7, 1) * ramp(depths.lighting(), 0, 1) * 0.42)
    blend(pixels, water, inside(depth, patch))


def paint_bridge(pixels: Raster, bridge: Bridge, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth() + 0.8
    along, across = patch.turned(bridge.angle)
    plank = np.floor(along / 5).astype(np.int64)
    swing: Raster = hashed(plank, plank, 24) * 1.6 - 0.8
    swing += streaks(across, along, 14, 0.6, 24) * (0.35 * patch.legibility(0.8))
    deck = tones("#86735A", "#A89474", swing)
    blend(deck, "#3D3226", band_at(along % 5, 0, 1.1) * (0.7 * patch.legibility(2)))
    blend(deck, "#4A3C2C", ramp(depth, 1.8, 1.0) * 0.8)
    blend(pixels, "#101C1C", ramp(depth, -7, 0) * (0.25 - depths.lighting() * 0.22))
    blend(pixels, deck, inside(depth, patch))


def _rubble(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.6)
    dust = tones("#6A645A", "#999080", noise(patch, 20, (18, 0.5), (4, 0.45), (1.4, 0.7)))
    blend(dust, "#8F6A55", ramp(noise(patch, 21, (21, 0.8), (5, 0.3)), 0.1, 0.8) * 0.5)
    blend(pixels, "#A39C86", ramp(depth, -6, 0) * 0.4)
    blend(pixels, dust, inside(depth, patch))


def _crater(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 1.3)
    radius = min(area.radius, REACH * 0.85)
    inward = depth / radius
    clods = noise(patch, 22, (7, 0.5), (2.6, 0.5), (1.1, 0.5))
    blend(pixels, "#6F6345", ramp(depth + clods * 5, -6.5, 1) * 0.65)
    earth = tones("#77664A", "#978360", clods)
    blend(earth, "#40362A", ramp(inward, 0.28, 0.85) * 0.85)
    slope = band_at(inward, 0.12, 0.2) * 0.75 - band_at(inward, 0.48, 0.3) * 1.25
    blend(pixels, earth * (1 + slope * depths.lighting() * 0.36), inside(depth, patch, 0.6))


def _rock(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    patch, depth = depths.patch, ragged_depth(depths, 0.7)
    stone = tones("#565750", "#75756B", noise(patch, 23, (14, 0.6), (4, 0.5), (1.3, 0.5)))
    stone *= 1 + ramp(depth, 6, 2) * depths.lighting() * 0.35
    blend(stone, "#2B2E2B", ramp(depth, 1.4, 0.3) * 0.7)
    blend(pixels, "#8D8B72", ramp(depth, -5, 0) * 0.4)
    blend(pixels, stone, inside(depth, patch))


def _hill(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    blend(pixels, "#A7AC69", ramp(depths.depth(), -2, 36) * 0.48)


def shade_hill(pixels: Raster, area: GroundArea, depths: Depths) -> None:
    """Lights and shades a hill. It comes after the areas, so that fields and roads climb the slope too."""
    patch, depth, lighting = depths.patch, ragged_depth(depths, 0.7), depths.lighting()
    run = min(area.radius * 0.6, REACH * 0.75)
    slope = inside(depth, patch, 0.8) * ramp(depth, run * 1.1, run * 0.35)
    light = lighting + noise(patch, 25, (22, 0.3), (6, 0.18))
    blend(pixels, "#D2CF94", slope * np.maximum(light, 0) * 0.36)
    blend(
        pixels,
        "#22301F",
        (slope + ramp(depth, -10, 0) * (depth < 0) * 0.8) * np.maximum(0.15 - light, 0) * 0.4,
    )
    width = max(1.1, 1 / patch.scale)
    blend(pixels, "#3F4428", band_at(depth, 0, width * 1.2) * 0.42)
    contours = band_at(depth, run * 0.48, width) + band_at(depth, run * 0.96, width)
    blend(pixels, "#565634", contours * (0.24 * patch.legibility(4)))


AREA_PAINTERS: Mapping[Look, AreaPainter] = {
    "hill": _hill,
    "wheat": _wheat,
    "plough": _plough,
    "yard": _yard,
    "rough": _rough,
    "woods": _woods,
    "water": _water,
    "rubble": _rubble,
    "crater": _crater,
    "rock": _rock,
    "road": _road,
}
