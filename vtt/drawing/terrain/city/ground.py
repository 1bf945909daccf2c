"""The flat ground of the city: ash over concrete, and a wash of colour for each kind of area."""

from collections.abc import Mapping

import numpy as np

from vtt.drawing.terrain.city.markings import paint_dashes
from vtt.drawing.terrain.countryside.ground import Wash, band_at, furrows, inside, lay, ragged, tones
from vtt.drawing.terrain.layout import REACH, Area, Bridge, grain
from vtt.drawing.terrain.noise import hashed, noise
from vtt.drawing.terrain.patch import Patch, Plane, ramp
from vtt.drawing.terrain.regions import Depths
from vtt.engine.terrain import Look

ASH = ("#52514F", "#6B6964")
SOOT = "#15181B"


def ash(patch: Patch) -> Plane:
    """The colours of the city's open ground in a patch."""
    pixels = tones(*ASH, noise(patch, 51, (170, 0.6), (47, 0.33), (11, 0.2)))
    drift = noise(patch, 52, (190, 0.7), (41, 0.35))
    lay(pixels, "#6B6255", ramp(drift, 0.1, 0.9) * 0.5)
    # Old paving shows where the ash is thin. It lies askew, so that nobody measures by it.
    luck, joints = _slabs(patch, 0.12, 58, 37, 50)
    pixels *= 1 + ((luck - 0.5) * 0.11 - joints * 0.2) * ramp(drift, 0.1, -0.4)
    return pixels


def _slabs(patch: Patch, angle: float, length: float, width: float, seed: int) -> tuple[Plane, Plane]:
    """A grid of paving: for each pixel, its slab's random number from 0 up to 1, and how much is joint."""
    along, across = patch.turned(angle)
    columns, rows = np.floor(along / length), np.floor(across / width)
    x, y = along - columns * length, across - rows * width
    gap = np.minimum(np.minimum(x, length - x), np.minimum(y, width - y))
    joints = ramp(gap, max(0.9, 1 / patch.scale), 0) * patch.legibility(min(length, width) / 4)
    return hashed(columns.astype(np.int64), rows.astype(np.int64), seed), joints


def _plaza(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    luck, joints = _slabs(patch, grain(area.shape), 21, 21, 53)
    drift = noise(patch, 54, (60, 0.7), (13, 0.35))
    paving = tones("#726F66", "#858176", luck * 1.5 - 0.7 + drift * 0.5)
    lay(paving, "#4F4C48", (luck < 0.05) * np.float32(0.65))
    lay(paving, "#383736", joints * 0.55)
    lay(paving, "#8F8A7D", ramp(depth, 4.5, 3.5) * 0.8)
    lay(pixels, SOOT, band_at(depth, -0.5, 2) * 0.4)
    lay(pixels, paving, inside(depth, patch) * (1 - ramp(drift, 0.3, 0.9) * 0.6))


def _avenue(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth()
    wear = noise(patch, 55, (70, 0.55), (15, 0.4), (3.5, 0.3))
    paint = ramp(wear, 0.55, -0.25)
    tar = tones("#33363A", "#414448", wear)
    lay(tar, "#5A5852", ramp(depth + wear * 14, 17, 0) * 0.55)
    lay(tar, "#857B50", band_at(depth, 11, max(1.3, 1 / patch.scale)) * paint * 0.7)
    paint_dashes(tar, patch, area, paint * 0.6)
    lay(tar, SOOT, band_at(depth, 4.4, 1.8) * 0.55)
    lay(tar, "#84827B", ramp(depth, 3.8, 2.8) * (0.55 + paint * 0.45))
    lay(pixels, tar, inside(depth, patch))


def lay_bridge(pixels: Plane, bridge: Bridge, depths: Depths) -> None:
    patch, depth = depths.patch, depths.depth() + 0.8
    luck, joints = _slabs(patch, bridge.angle, 12, 42, 56)
    deck = tones("#50565A", "#646A6C", luck * 2 - 1)
    lay(deck, SOOT, joints * 0.6)
    lay(deck, "#7A6150", ramp(depth, 4, 3))
    lay(pixels, SOOT, ramp(depth, -7, 0) * (0.3 - depths.facing() * 0.25))
    lay(pixels, deck, inside(depth, patch))


def _dunes(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 3)
    across = patch.turned(grain(area.shape) + 0.5)[1] + noise(patch, 57, (42, 9), (13, 1.6))
    lay(pixels, tones("#6F6857", "#817966", furrows(patch, across, 13) * 0.8), ramp(depth, -3, 3) * 0.92)


def _decking(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth, angle = depths.patch, depths.depth(), grain(area.shape)
    luck, joints = _slabs(patch, angle, 48, 30, 58)
    swing: Plane = furrows(patch, patch.turned(angle)[0], 6) * 0.8
    swing += luck - 0.5
    sheets = tones("#485155", "#596367", swing)
    lay(sheets, "#685040", ramp(noise(patch, 59, (30, 0.6), (6, 0.4)) + luck, 0.6, 1.3) * 0.6)
    lay(sheets, SOOT, np.maximum(joints, ramp(depth, 2, 1), dtype=np.float32) * np.float32(0.5))
    lay(pixels, sheets, inside(depth, patch))


def _broken(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 2.5)
    earth = tones("#3B352F", "#544B40", noise(patch, 60, (26, 0.55), (8, 0.5), (2.8, 0.5)))
    lay(earth, SOOT, ramp(depth, 3.5, 0) * 0.4)
    lay(pixels, earth, inside(depth, patch))


def _thicket(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 1.2)
    mould = tones("#30282F", "#483942", noise(patch, 61, (24, 0.6), (5, 0.5)))
    lay(mould, "#1F1A20", ramp(depth, 3.2, 1) * 0.75)
    # The pale crust is what shows where the thicket really ends.
    lay(pixels, "#8C7F82", ramp(depth, -6, 0) * 0.5)
    lay(pixels, mould, inside(depth, patch))


def _sludge(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 1.8)
    swirl = noise(patch, 62, (44, 0.8), (15, 0.35))
    lay(pixels, "#74744C", ramp(depth + swirl * 3, -8, -3) * 0.55)
    lay(pixels, "#22261A", ramp(depth, -3.2, -0.5) * 0.85)
    sludge = tones("#364633", "#56643E", ramp(depth, 26, -2) * 1.3 - 0.6 + swirl * 0.6)
    scum = band_at(swirl, 0.25, 0.08) + band_at(swirl, -0.3, 0.06)
    lay(sludge, "#929E5E", scum * (0.3 * patch.legibility(3)) + band_at(depth, 1.6, 1.6) * 0.45)
    lay(pixels, sludge, inside(depth, patch))


def _rubble(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 2.2)
    dust = tones("#403E3B", "#666259", noise(patch, 63, (18, 0.5), (4, 0.6)))
    dust *= 1 + ramp(depth, 24, 4) * depths.facing() * 0.3
    lay(pixels, "#8B867A", ramp(depth, -9, 0) * 0.5)
    lay(pixels, dust, inside(depth, patch))


def _crater(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 1.8)
    inward = depth / min(area.radius, REACH * 0.95)
    clods = noise(patch, 64, (9, 0.5), (3.2, 0.55))
    lay(pixels, "#262524", ramp(depth + clods * 5, -7, 1) * 0.6)
    earth = tones("#635C53", "#7B7367", clods)
    lay(earth, "#27262A", ramp(inward + clods * 0.08, 0.2, 0.95) * 0.9)
    slope = band_at(inward, 0.08, 0.17) * 0.8 - band_at(inward, 0.45, 0.3) * 1.25
    lay(pixels, earth * (1 + slope * depths.facing() * 0.42), inside(depth, patch, 0.6))


def _machinery(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth, facing = depths.patch, depths.depth(), depths.facing()
    luck, joints = _slabs(patch, grain(area.shape), 26, 15, 65)
    iron = tones("#45352D", "#6B4B39", luck * 1.6 - 0.8 + noise(patch, 66, (9, 0.5)))
    lay(iron, SOOT, joints * 0.7)
    lay(iron, "#76543F", ramp(depth, 5.5, 4.5))
    iron *= 1 + ramp(depth, 5.5, 4.5) * facing * 0.36
    lay(iron, SOOT, np.maximum(ramp(depth, 1.8, 0.8), band_at(depth, 5.5, 1.5) * 0.7) * 0.9)
    # It is solid, so it casts a shadow as a wall does.
    lay(pixels, SOOT, ramp(depth, -12, -3) * np.clip(0.12 - facing * 0.5, 0, 1))
    lay(pixels, iron, inside(depth, patch))


def _slag(pixels: Plane, area: Area, depths: Depths) -> None:
    patch, depth = depths.patch, ragged(depths, 1.5)
    swing = noise(patch, 67, (30, 0.35), (7, 0.35), (2.8, 0.4))
    swing += ramp(depth, 0, 44) * 1.5 - 0.8
    lay(pixels, tones("#564C47", "#72675E", swing), inside(depth, patch, 0.8))


def raise_mound(pixels: Plane, area: Area, depths: Depths) -> None:
    """Lights and shades a hill, as slag tipped in terraces.

    It comes after the washes, so that roads climb them too.
    """
    patch, depth, facing = depths.patch, ragged(depths, 2.4), depths.facing()
    run = min(area.radius * 0.7, REACH * 0.85)
    banks = sum(band_at(depth, run * share, run * 0.17) for share in (0.1, 0.48, 0.86))
    lay(pixels, "#B0A08C", banks * np.maximum(facing, 0) * 0.42)
    foot = ramp(depth, -9, 0) * (depth < 0) * 0.7
    lay(pixels, SOOT, (banks + foot) * np.maximum(0.3 - facing, 0) * 0.42)
    lay(pixels, "#2A2421", band_at(depth, 0, max(1.4, 1.2 / patch.scale)) * 0.5)


WASHES: Mapping[Look, Wash] = {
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
