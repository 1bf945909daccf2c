"""Terrain as thin lines and hatches, which leave a picture in view. Their sizes are in pixels."""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import INK, Colour, rgb
from vtt.drawing.terrain.backdrop import draw_picture
from vtt.drawing.terrain.edits import boxes_round, changed_items
from vtt.drawing.terrain.patch import Patch, Raster
from vtt.drawing.terrain.polygons import ColouredPolygons, Shapes
from vtt.drawing.terrain.regions import segments
from vtt.drawing.terrain.themes import THEMES
from vtt.engine.terrain import MILLIMETRES, Look, Piece, Table
from vtt.geometry.points import Floats

OVERSAMPLING = 3
# No line is drawn further than this from its place.
REACH = 6
_OPACITY = 225
_CASING = 0.9


class Stroke(NamedTuple):
    """How a line is drawn. `dash` is the length of a dash, and the distance from one's start to the next."""

    colour: Colour
    width: float
    dash: tuple[float, float] | None = None


class Hatch(NamedTuple):
    """Lines at each of `angles`, `pitch` apart. `share` of their length is drawn."""

    colour: Colour
    angles: tuple[float, ...]
    pitch: float
    share: float = 1.0


_STONE, _LEAF, _DOOR, _GLASS = rgb("#FFFFFF"), rgb("#9BE870"), rgb("#FFD04A"), rgb("#6FDCFF")
WALLS: Mapping[Look, tuple[Stroke, ...]] = {
    "high-wall": (Stroke(_STONE, 2.2),),
    "building": (Stroke(rgb("#FFD9C2"), 2.8),),
    "ruin-wall": (Stroke(_STONE, 2.2, (8, 13)),),
    "low-wall": (Stroke(_STONE, 1.1), Stroke(_STONE, 6, (1.2, 9))),
    "bunker": (Stroke(rgb("#D5DADF"), 4.2),),
    "wire": (Stroke(rgb("#D5DADF"), 1), Stroke(rgb("#D5DADF"), 7, (1, 5))),
    "hedge": (Stroke(_LEAF, 2.8, (2.8, 7)),),
    "bocage": (Stroke(_LEAF, 1.8), Stroke(_LEAF, 5.5, (5.5, 12))),
}
OPENINGS: Mapping[str, tuple[Stroke, ...]] = {
    "door": (Stroke(_DOOR, 5),),
    "window": (Stroke(_GLASS, 5), Stroke(INK, 2)),
    "breach": (Stroke(rgb("#FF8F7A"), 5, (1.6, 5)),),
}
HATCHES: Mapping[Look, Hatch] = {
    "road": Hatch(rgb("#F3E3BC"), (), 1),
    "rough": Hatch(rgb("#E3C58A"), (135,), 12, 0.4),
    "water": Hatch(_GLASS, (0,), 7),
    "crater": Hatch(rgb("#F0A878"), (0,), 8, 0.18),
    "rubble": Hatch(rgb("#E0DCD4"), (45, 135), 12, 0.35),
    "woods": Hatch(_LEAF, (135,), 9),
    "hill": Hatch(rgb("#F2E58A"), (45,), 18),
    "rock": Hatch(_STONE, (45, 135), 7),
    "wheat": Hatch(_DOOR, (90,), 12, 0.5),
    "plough": Hatch(rgb("#D9A273"), (90,), 9),
    "yard": Hatch(rgb("#D5DADF"), (0, 90), 20),
    "building": Hatch(rgb("#FFD9C2"), (45,), 11),
    "bunker": Hatch(rgb("#D5DADF"), (45, 135), 9),
    "trench": Hatch(rgb("#C9A66B"), (0, 90), 6),
    "foxhole": Hatch(rgb("#C9A66B"), (45,), 5),
    "minefield": Hatch(rgb("#FF8F7A"), (0,), 10, 0.25),
}


class LineArt:
    """Paints a table's terrain as lines and hatches, in the same two layers as `Scenery`."""

    def __init__(self, table: Table) -> None:
        self._pieces, self._picture, self._unit = table.pieces, table.picture, MILLIMETRES[table.unit]
        self._bare = THEMES[table.theme].unpainted
        self._boxes = self._boxes_of(list(table.pieces))

    def changes_from(self, earlier: "LineArt") -> Floats:
        """Boxes, further than `REACH` from which the two paint alike."""
        return self._boxes_of(changed_items(earlier._pieces, self._pieces))

    def buildings(self, patch: Patch) -> frozenset[str]:
        """The buildings that have a roof to take off: none."""
        return frozenset()

    def lower(self, patch: Patch) -> pygame.Surface:
        """The lower layer of a patch: the picture, and the hatches of areas."""
        surface = pygame.Surface(patch.rect.size, depth=32)
        surface.fill(self._bare)
        if self._picture:
            draw_picture(surface, patch, self._picture, self._unit)
        pixels = pygame.surfarray.pixels3d(surface)
        ruled = cache(partial(_hatch_cover, patch))
        for piece in self._near(patch):
            hatch = HATCHES.get(piece.traits.look) if piece.traits.shape == "area" else None
            if hatch and (part := patch.cropped(np.multiply(piece.shape.bounds, self._unit).tolist(), 0)):
                shapely.prepare(piece.shape)
                inside = shapely.contains_xy(piece.shape, part.xs[:, None] / self._unit, part.ys / self._unit)
                rows, columns = patch.place_of(part)
                # The shadow keeps a pale hatch legible on a pale picture.
                shadow, lines = (ruled(hatch, shift)[rows, columns].T[inside, None] for shift in (1.2, 0))
                under = pixels[columns, rows]
                shaded = under[inside] * (1 - 0.3 * shadow)
                under[inside] = shaded + (np.array(hatch.colour) - shaded) * (0.1 + 0.45 * lines)
        return surface

    def upper(self, patch: Patch, roofless: frozenset[str]) -> pygame.Surface | None:
        """The upper layer of a patch: outlines, walls and openings, premultiplied.

        None where there are none.
        """
        pieces = self._near(patch)
        if not pieces:
            return None
        edges, walls, openings, screens = [], [], [], []
        for piece in pieces:
            if (look := piece.traits.look) in WALLS and piece.traits.movement == "clear":
                # It stops no move, like the leaf of a shut door, which must show on its doorway.
                screens += [(piece.walls, stroke) for stroke in WALLS[look]]
            elif look in WALLS:
                walls += [(piece.walls, stroke) for stroke in WALLS[look]]
            else:
                edges.append((piece.walls, Stroke(HATCHES[look].colour, 1.2)))
            openings += [(each.shape, stroke) for each in piece.openings for stroke in OPENINGS[each.kind]]
        painting = ColouredPolygons()
        for layer in (edges, walls, openings, screens):
            drawn = [(self._dashes(lines, stroke, patch), stroke) for lines, stroke in layer]
            # Every casing goes first, so that walls join cleanly.
            for dashes, stroke in drawn:
                painting.add_each(*_bars(dashes, stroke._replace(colour=INK), _CASING, patch))
            for dashes, stroke in drawn:
                painting.add_each(*_bars(dashes, stroke, 0, patch))
        large = Patch(patch.scale * OVERSAMPLING, *(side * OVERSAMPLING for side in patch.rect))
        sheet = pygame.Surface(large.rect.size, pygame.SRCALPHA)
        painting.paint(sheet, large)
        sheet = pygame.transform.smoothscale(sheet, patch.rect.size)
        sheet.fill((_OPACITY,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return sheet

    def _boxes_of(self, pieces: list[Piece]) -> Floats:
        return boxes_round([piece.shape for piece in pieces], 0) * self._unit

    def _near(self, patch: Patch) -> list[Piece]:
        return [self._pieces[i] for i in np.flatnonzero(patch.touches(self._boxes, REACH / patch.scale))]

    def _dashes(self, lines: BaseGeometry, stroke: Stroke, patch: Patch) -> Floats:
        """The straight parts to draw near `patch`, as (part, end, axis), in millimetres."""
        parts = segments(lines) * self._unit
        lengths = np.hypot(*(parts[:, 1] - parts[:, 0]).T)
        near = patch.touches(np.hstack([parts.min(axis=1), parts.max(axis=1)]), REACH / patch.scale)
        if stroke.dash is None:
            return parts[near]
        drawn, period = (length / patch.scale for length in stroke.dash)
        # The pattern runs on round corners, since a curve is made of very short parts.
        begun = (lengths.cumsum() - lengths)[near] % period
        parts, lengths = parts[near], lengths[near]
        counts = np.ceil((lengths + begun) / period).astype(int)
        part = np.repeat(np.arange(len(parts)), counts)
        ranks = np.arange(len(part)) - (counts.cumsum() - counts)[part]
        firsts = ranks * period - begun[part]
        shares = np.clip(np.stack([firsts, firsts + drawn], axis=1) / lengths[part, None], 0, 1)
        starts, ends = parts[part, :1], parts[part, 1:]
        every: Floats = (starts + shares[:, :, None] * (ends - starts))[shares[:, 1] - shares[:, 0] > 1e-9]
        return every[patch.touches(np.hstack([every.min(axis=1), every.max(axis=1)]), REACH / patch.scale)]


def _bars(parts: Floats, stroke: Stroke, casing: float, patch: Patch) -> tuple[Shapes, Floats]:
    """A rectangle along each part, and its colour."""
    along = parts[:, 1] - parts[:, 0]
    along /= np.hypot(*along.T)[:, None] * patch.scale
    # A thin unbroken line overshoots a little, to fill its corners.
    past = along * (casing + (stroke.width / 3 if stroke.dash is None and stroke.width < 3 else 0))
    aside = along[:, ::-1] * (-1, 1) * (stroke.width / 2 + casing)
    start, end = parts[:, 0] - past, parts[:, 1] + past
    corners = np.stack([start + aside, end + aside, end - aside, start - aside], axis=1)
    return np.asarray(shapely.polygons(corners)), np.tile(
        np.array(stroke.colour, np.float64), (len(parts), 1)
    )


def _hatch_cover(patch: Patch, hatch: Hatch, shift: float) -> Raster:
    """How much of each pixel a hatch's lines cover, when they are moved aside by `shift`."""
    cover = np.zeros((patch.height, patch.width), np.float32)
    for angle in hatch.angles:
        along, across = (each * patch.scale for each in patch.turned(np.radians(angle)))
        line = np.clip(1.1 - np.abs((across - shift) % hatch.pitch - hatch.pitch / 2), 0, 1)
        cover = np.maximum(cover, line * (along % hatch.pitch <= hatch.share * hatch.pitch))
    return cover
