"""Where a view's figures are on the screen, and their sprites: kept from one frame to the next."""

from collections.abc import Collection

import numpy as np
from pygame import Rect, Surface

from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.engine.lineup import IdentityCache
from vtt.engine.position import Position

# A halo or a wound counter reaches this many pixels past its base.
_FRINGE = 16


class Sprites:
    """The sprites of one view's figures, and their places, cached for the last viewport."""

    def __init__(self, view: Position) -> None:
        self._view, self._look = view, markings_of(view)
        self._names = list(view.footprints)
        self._boxes = np.array([base.bounds() for base in view.footprints.values()]).reshape(-1, 4)
        self._places: tuple[object, dict[str, Rect], dict[str, list[Rect]]] = (None, {}, {})
        self._sprites: tuple[float, dict[tuple[str, bool], Surface]] = (0, {})
        self._laid: tuple[object, list[tuple[Surface, Rect]]] = (None, [])

    def figures(self, pen: Pen) -> dict[str, Rect]:
        """The bounding box, in pixels, of each figure that is in sight."""
        return self._placed(pen)[0]

    def teams(self, pen: Pen) -> dict[str, list[Rect]]:
        """The bounding boxes of the figures in sight, by team."""
        return self._placed(pen)[1]

    def _placed(self, pen: Pen) -> tuple[dict[str, Rect], dict[str, list[Rect]]]:
        viewport, room = pen.viewport, pen.frame.inflate(2 * _FRINGE, 2 * _FRINGE)
        if self._places[0] != (viewport, room):
            low, high = (corner * viewport.zoom + viewport.origin for corner in np.hsplit(self._boxes, 2))
            shown = np.flatnonzero(((high >= room.topleft) & (low <= room.bottomright)).all(axis=1))
            rects = map(Rect, np.hstack([low, high - low])[shown].tolist())
            figures = {self._names[index]: rect for index, rect in zip(shown.tolist(), rects, strict=True)}
            teams: dict[str, list[Rect]] = {}
            for name, rect in figures.items():
                teams.setdefault(self._view.figures[name].team, []).append(rect)
            self._places = (viewport, room), figures, teams
        return self._places[1:]

    def laid(self, pen: Pen, lit: Collection[str]) -> list[tuple[Surface, Rect]]:
        """The sprite and the place of each figure in sight. `lit` names teams or figures that have a halo."""
        viewport, figures = pen.viewport, self.figures(pen)
        if self._laid[0] != (premises := (viewport, pen.frame, set(lit))):
            if self._sprites[0] != viewport.zoom:
                self._sprites = (viewport.zoom, {})
            laid = []
            for name in figures:
                pose, shines = self._view.poses[name], name in lit or self._view.figures[name].team in lit
                if (sprite := self._sprites[1].get((name, shines))) is None:
                    sprite = self._look.sprite(name, pose.facing, viewport.zoom, "lit" if shines else "solid")
                    self._sprites[1][name, shines] = sprite
                x, y = viewport.pixel(pose.at)
                laid.append((sprite, sprite.get_rect(center=(round(x), round(y)))))
            self._laid = premises, laid
        return self._laid[1]


_KEPT = IdentityCache[Sprites](4)


def sprites_of(view: Position) -> Sprites:
    """The cached sprites of a view."""
    return _KEPT.get(view, None, lambda: Sprites(view))
