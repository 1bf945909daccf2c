"""Puts the table on a surface, a tile at a time."""

import math
import time
from collections.abc import Callable
from collections.abc import Set as AbstractSet
from copy import copy
from dataclasses import replace

import pygame

from vtt.drawing.canvas.snapshots import Snapshot
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.terrain.edits import EVERYWHERE
from vtt.drawing.terrain.line_art import REACH, LineArt
from vtt.drawing.terrain.patch import Patch
from vtt.drawing.terrain.scenery import Scenery
from vtt.drawing.terrain.smoke import Smoke
from vtt.drawing.terrain.themes import THEMES
from vtt.drawing.terrain.tiles import Tile, Tiles
from vtt.engine.terrain import MILLIMETRES, Table
from vtt.geometry.points import Floats

_USUAL_PIXELS = 1_400_000
# Terrain of more points is drawn in lines and hatches, since painting it would take minutes.
MOST_POINTS_PAINTED = 20_000


def _is_intricate(table: Table) -> bool:
    """Whether a table's terrain has too many points to paint."""
    return sum(len(piece.points) for piece in table.pieces) > MOST_POINTS_PAINTED


def _painted(table: Table) -> Table:
    """The table with only what goes into its tiles, which outlast a viewer and so hold no secret."""
    if not any(piece.side or piece.traits.look == "smoke" for piece in table.pieces):
        return table
    lasting = (piece for piece in table.pieces if piece.traits.look != "smoke" and not piece.hidden)
    return replace(table, pieces=tuple(piece.as_seen for piece in lasting))


def _scenery_of(table: Table) -> LineArt | Scenery:
    return LineArt(table) if table.picture or _is_intricate(table) else Scenery(table)


class TerrainPainter:
    """Draws a table's terrain, from tiles that it paints as they are needed.

    Keep one for as long as its table lasts: it holds what it has painted.
    """

    def __init__(self, table: Table, after: "TerrainPainter | None" = None) -> None:
        """`after` painted the table before an edit. Only what may have changed is painted again."""
        self._take_up(table, after)

    def _take_up(self, table: Table, after: "TerrainPainter | None") -> None:
        self.table, self._ground, self._smoke = table, _painted(table), Smoke(table)
        self._unit = MILLIMETRES[table.unit]
        self._scenery = _scenery_of(self._ground)
        self._tiles = Tiles((table.width * self._unit, table.height * self._unit))
        self._overview: Snapshot | None = None
        self._stand_ins: dict[Patch, Tile] = {}
        if after:
            self._tiles.inherit(after._tiles, self._changes_from(after), REACH)

    def follow(self, table: Table) -> None:
        """Goes on with the table as it is at another moment of its game. Smoke repaints nothing."""
        if table is self.table:
            return
        if _painted(table) == self._ground:
            self.table, self._smoke = table, Smoke(table)
        else:
            self._take_up(table, copy(self))

    def _changes_from(self, earlier: "TerrainPainter") -> Floats:
        """The boxes in which this table may look different from the earlier one."""
        if replace(self.table, pieces=()) == replace(earlier.table, pieces=()):
            match self._scenery, earlier._scenery:
                case Scenery() as new, Scenery() as old:
                    return new.changes_from(old)
                case LineArt() as traced, LineArt() as before:
                    return traced.changes_from(before)
        return EVERYWHERE

    def draw(
        self,
        surface: pygame.Surface,
        viewport: Viewport,
        roofless: AbstractSet[str] = frozenset(),
        *,
        between: Callable[[], object] | None = None,
        budget: float | None = None,
    ) -> bool:
        """Draws the terrain, and returns whether the picture is final.

        If it is not, draw again. `between` is called once, over ground, hedges and woods and under walls and
        buildings. No new tile is begun after `budget` seconds, except the first, so every call makes
        progress. With a `budget` below 0, not even the first is.
        """
        scale = viewport.zoom / self._unit
        x, y = (math.floor(side + 0.5) for side in viewport.origin)
        view = surface.get_clip().move(-x, -y)
        patches = self._tiles.patches(scale, view)
        final = self._paint(patches, view, roofless, budget)
        unpainted = THEMES[self.table.theme].unpainted
        missing = (patch for patch in patches if self._tiles.get(patch) is None)
        self._stand_ins = {p: self._stand_ins.get(p) or self._tiles.stand_in(p, unpainted) for p in missing}
        tiles = [self._tiles.get(patch) or self._stand_ins[patch] for patch in patches]

        for patch, tile in zip(patches, tiles, strict=True):
            surface.blit(tile.lower, (patch.left + x, patch.top + y))
        if between is not None:
            between()
        for tile in tiles:
            if tile.upper and tile.upper_rect:
                surface.blit(tile.upper, tile.upper_rect.move(x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

        for layer, part in self._smoke.layers(patches):
            surface.blit(layer, part.rect.move(x, y))
        if final and patches:
            self._tiles.note_finished(scale)
            if self._overview is None and view.contains(self._tiles.extent(scale)):
                self._overview = Snapshot(
                    self._joined(patches, tiles, scale), Viewport(viewport.zoom, (0, 0))
                )
        for patch in patches:
            # Tiles that were only copied from must not outlast those in view.
            self._tiles.get(patch)
        self._tiles.trim(len(patches))
        return final

    def sketch(self, surface: pygame.Surface, viewport: Viewport) -> None:
        """Draws the terrain at once and roughly, by stretching a picture of the whole table.

        It draws nothing until the whole table has been painted once.
        """
        if self._overview:
            self._overview.draw(surface, viewport)

    def _joined(self, patches: list[Patch], tiles: list[Tile], scale: float) -> pygame.Surface:
        """The tiles of the whole table, as one picture."""
        whole = pygame.Surface(self._tiles.extent(scale).size)
        for patch, tile in zip(patches, tiles, strict=True):
            whole.blit(tile.lower, patch.rect)
            # A roof that is off could give a secret away.
            if tile.upper and tile.upper_rect and not tile.roofless:
                whole.blit(tile.upper, tile.upper_rect, special_flags=pygame.BLEND_PREMULTIPLIED)
        return whole

    def _paint(
        self, patches: list[Patch], view: pygame.Rect, roofless: AbstractSet[str], budget: float | None
    ) -> bool:
        """Paints the tiles that are missing or out of date, middle first. Returns whether all are done."""
        # On a 4K screen the rest of the frame is slower too, and would leave painting too small a share.
        stretch = max(view.w * view.h / _USUAL_PIXELS, 1)
        deadline = math.inf if budget is None else time.perf_counter() + budget * stretch
        due = [
            (patch, tile)
            for patch in patches
            if (tile := self._tiles.get(patch)) is None
            or tile.stale
            or tile.roofless != tile.buildings & roofless
        ]
        due.sort(key=lambda job: math.dist(job[0].rect.center, view.center))
        may_skip_first = budget is not None and budget < 0
        for index, (patch, tile) in enumerate(due):
            if (index > 0 or may_skip_first) and time.perf_counter() >= deadline:
                return False
            if tile is None or tile.stale:
                tile = Tile(self._scenery.lower(patch), self._scenery.buildings(patch))
            tile.roofless = tile.buildings & roofless
            tile.upper = tile.upper_rect = None
            upper = self._scenery.upper(patch, tile.roofless)
            if upper and (used := upper.get_bounding_rect()):
                tile.upper, tile.upper_rect = upper.subsurface(used).copy(), used.move(patch.left, patch.top)
            self._tiles.put(patch, tile)
        return True
