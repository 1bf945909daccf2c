"""Little pictures of terrain, for the palettes, and its outline while it is carried."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import shapely
from pygame import Rect, Surface

from vtt.drawing.canvas.palette import BRASS, EXPOSED, LINE, RAISED, SECONDARY, WHITE, Colour, mixed, rgb
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.terrain import Table
from vtt.files.editing.entries import Entry, points_of
from vtt.files.editing.pieces import Kinds, carried, sample_table, shape_of
from vtt.files.editing.transforms import sliding
from vtt.files.scenarios.tables import ProblemCollector
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import TerrainCache
from vtt.ui.widgets.controls import columns
from vtt.ui.widgets.gui import Action, Hotspot, Tip

OPENING_INKS: Mapping[str, Colour] = {"door": rgb("#D9822B"), "window": rgb("#9AD5F5"), "breach": WHITE}


def draw_outlines(
    pen: Pen, pieces: Sequence[Entry], kinds: Kinds, *, carried: bool, faulty: bool = False
) -> None:
    """Outlines pieces of terrain. Those that are `carried` are also tinted, and show their openings."""
    ink = EXPOSED if faulty else BRASS
    for piece in pieces:
        shape = shape_of(piece, kinds)
        if carried and shape.area:
            pen.tint(shape, ink, 0.35, WHITE if faulty else None)
        pen.outline(shape, ink, 2 if shape.area else 3)
        for opening in piece.get("openings", []) if carried else ():
            pen.line(points_of(opening), OPENING_INKS[opening["kind"]], 5)


class Thumbnails:
    """The tiles of the terrain palettes. It paints one new picture a frame, and is `busy` meanwhile."""

    def __init__(self) -> None:
        self._pictures: dict[object, Surface] = {}
        self.busy = False

    def tiles(self, layout: RowLayout, count: int, across: int, height: float) -> list[Rect]:
        """Takes the room for `count` tiles, `across` to a row."""
        rows = (
            columns(layout.gui, layout.row(height, 6), [1] * across, 6)
            for _row in range(math.ceil(count / across))
        )
        return [cell for row in rows for cell in row][:count]

    def draw(
        self,
        layout: RowLayout,
        rect: Rect,
        name: str,
        label: str,
        terrain_cache: TerrainCache,
        pieces: Sequence[Entry],
        click: Action,
        *,
        chosen: bool,
        tip: Tip | None = None,
    ) -> None:
        """Draws one clickable tile: a picture of the pieces, over a label."""
        gui = layout.gui
        hovered = gui.add(Hotspot(name, rect.copy(), click, tip=tip))
        if chosen:
            gui.plate(rect, mixed(RAISED, BRASS, 0.24), BRASS, rim=2)
        else:
            gui.plate(rect, mixed(RAISED, WHITE, 0.1 if hovered else 0), LINE, rim=1)
        frame = Rect(rect.left + gui.px(4), rect.top + gui.px(4), rect.w - gui.px(8), rect.h - gui.px(26))
        key = (
            name,
            frame.size,
            terrain_cache.table.theme,
            *(terrain_cache.kinds.get(piece["kind"]) for piece in pieces),
        )
        if key not in self._pictures and not self.busy and frame.colliderect(gui.surface.get_clip()):
            self._pictures[key] = _painted(
                _thumbnail_table(terrain_cache, pieces, frame.w / frame.h), frame.size
            )
            self.busy = True
        if key in self._pictures:
            gui.surface.blit(self._pictures[key], frame)
        foot = (rect.centerx, rect.bottom - gui.px(12))
        gui.text(
            label,
            foot,
            12,
            WHITE if chosen else SECONDARY,
            bold=chosen,
            anchor="center",
            width=rect.w - gui.px(4),
        )


def _thumbnail_table(terrain_cache: TerrainCache, pieces: Sequence[Entry], aspect: float) -> Table:
    """A table just large enough for the pieces, with them in its middle."""
    left, top, right, bottom = shapely.total_bounds(
        [shape_of(piece, terrain_cache.kinds) for piece in pieces]
    ).tolist()
    width = max(right - left, (bottom - top) * aspect, 1) * 1.2
    slide = sliding(((left + right) / 2, (top + bottom) / 2), (width / 2, width / aspect / 2))
    like = replace(terrain_cache.table, width=width, height=max(width / aspect, 1))
    return sample_table(
        like, terrain_cache.kind_entries, [carried(piece, slide) for piece in pieces], ProblemCollector()
    )


@lru_cache(maxsize=128)
def _painted(table: Table, size: tuple[int, int]) -> Surface:
    picture = Surface(size)
    TerrainPainter(table).draw(picture, Viewport(size[0] / table.width, (0, 0)))
    return picture
