"""Where a view's figures are on the screen, and their sprites: kept from one frame to the next."""

from collections.abc import Collection

import numpy as np
from pygame import Rect, Surface

from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.engine.figure_index import IdentityCache
from vtt.engine.position import Position

# A halo or a wound counter reaches this many pixels past its base.
_FRINGE = 16


class Sprites:
    """The sprites of one view's figures, and their places, cached for the last viewport."""

    def __init__(self, view: Position) -> None:
        self._view, self._markings = view, markings_of(view)
        self._names = list(view.footprints)
        self._boxes = np.array([base.bounds() for base in view.footprints.values()]).reshape(-1, 4)
        self._placed_for: object = None
        self._figures: dict[str, Rect] = {}
        self._teams: dict[str, list[Rect]] = {}
        self._zoom = 0.0
        self._sprites: dict[tuple[str, bool], Surface] = {}
        self._blits_for: object = None
        self._blits: list[tuple[Surface, Rect]] = []

    def figures(self, pen: Pen) -> dict[str, Rect]:
        """The bounding box, in pixels, of each figure that is in sight."""
        self._place(pen)
        return self._figures

    def teams(self, pen: Pen) -> dict[str, list[Rect]]:
        """The bounding boxes of the figures in sight, by team."""
        self._place(pen)
        return self._teams

    def _place(self, pen: Pen) -> None:
        viewport, room = pen.viewport, pen.frame.inflate(2 * _FRINGE, 2 * _FRINGE)
        if self._placed_for != (viewport, room):
            low, high = (corner * viewport.zoom + viewport.origin for corner in np.hsplit(self._boxes, 2))
            shown = np.flatnonzero(((high >= room.topleft) & (low <= room.bottomright)).all(axis=1))
            rects = map(Rect, np.hstack([low, high - low])[shown].tolist())
            figures = {self._names[index]: rect for index, rect in zip(shown.tolist(), rects, strict=True)}
            teams: dict[str, list[Rect]] = {}
            for name, rect in figures.items():
                teams.setdefault(self._view.figures[name].team, []).append(rect)
            self._figures, self._teams = figures, teams
            self._placed_for = viewport, room

    def blits(self, pen: Pen, lit: Collection[str]) -> list[tuple[Surface, Rect]]:
        """The sprite and the place of each figure in sight. `lit` names teams or figures that have a halo."""
        viewport, figures = pen.viewport, self.figures(pen)
        if self._blits_for != (key := (viewport, pen.frame, set(lit))):
            if self._zoom != viewport.zoom:
                self._zoom = viewport.zoom
                self._sprites.clear()
            blits = []
            for name in figures:
                pose = self._view.poses[name]
                is_lit = name in lit or self._view.figures[name].team in lit
                if (sprite := self._sprites.get((name, is_lit))) is None:
                    sprite = self._markings.sprite(
                        name, pose.facing, viewport.zoom, "lit" if is_lit else "solid"
                    )
                    self._sprites[name, is_lit] = sprite
                x, y = viewport.pixel(pose.at)
                blits.append((sprite, sprite.get_rect(center=(round(x), round(y)))))
            self._blits, self._blits_for = blits, key
        return self._blits


_KEPT = IdentityCache[Sprites](4)


def sprites_of(view: Position) -> Sprites:
    """The cached sprites of a view."""
    return _KEPT.get(view, None, lambda: Sprites(view))
