"""The painted tiles that are kept, and scaled copies of them for those that are not painted yet."""

import math
from collections import OrderedDict
from dataclasses import dataclass, replace

import pygame

from vtt.drawing.terrain.patch import Patch
from vtt.geometry.points import Floats, Point

SIDE = 192
# At most about 95 MB, and far less where tiles have no walls.
CAPACITY = 320
REMEMBERED_SCALES = 4


@dataclass
class Tile:
    """The two painted layers of one patch, and the ids of the buildings in it.

    `upper` is cropped to `upper_rect`, and shows the buildings in `roofless` without their roofs. A `stale`
    one shows the table as it was before an edit.
    """

    lower: pygame.Surface
    buildings: frozenset[str]
    roofless: frozenset[str] = frozenset()
    upper: pygame.Surface | None = None
    upper_rect: pygame.Rect | None = None
    stale: bool = False


class Tiles:
    """The cache of one table's tiles, at all scales. The least recently used go first."""

    def __init__(self, size: Point) -> None:
        self._size = size
        self._tiles: OrderedDict[Patch, Tile] = OrderedDict()
        self._finished: list[float] = []

    def inherit(self, earlier: "Tiles", changed: Floats, reach: int) -> None:
        """Takes over the tiles from before an edit.

        Those within `reach` pixels of one of the `changed` boxes are stale.
        """
        self._finished = list(earlier._finished)
        for patch, tile in earlier._tiles.items():
            self._tiles[patch] = replace(
                tile, stale=tile.stale or bool(patch.touches(changed, reach / patch.scale).any())
            )

    def extent(self, scale: float) -> pygame.Rect:
        """The whole table in pixels, at a scale."""
        return pygame.Rect(0, 0, round(self._size[0] * scale), round(self._size[1] * scale))

    def patches(self, scale: float, rect: pygame.Rect) -> list[Patch]:
        """The places of the tiles that `rect` touches."""
        extent = self.extent(scale)
        if not (rect := rect.clip(extent)):
            return []
        return [
            Patch(scale, left, top, min(SIDE, extent.width - left), min(SIDE, extent.height - top))
            for top in range(rect.top // SIDE * SIDE, rect.bottom, SIDE)
            for left in range(rect.left // SIDE * SIDE, rect.right, SIDE)
        ]

    def get(self, patch: Patch) -> Tile | None:
        if patch in self._tiles:
            self._tiles.move_to_end(patch)
        return self._tiles.get(patch)

    def put(self, patch: Patch, tile: Tile) -> None:
        self._tiles[patch] = tile

    def trim(self, in_view: int) -> None:
        """Drops the tiles over the capacity.

        A view with more tiles than that keeps them all, or it would never be finished.
        """
        while len(self._tiles) > max(CAPACITY, in_view):
            self._tiles.popitem(last=False)

    def note_finished(self, scale: float) -> None:
        """Records that a view was fully painted at a scale.

        The latest few scales and the widest view are the ones that copies are made from.
        """
        scales = [*(each for each in self._finished if each != scale), scale]
        self._finished = list(dict.fromkeys([min(scales), *scales[-REMEMBERED_SCALES:]]))

    def stand_in(self, patch: Patch, colour: tuple[int, int, int]) -> Tile:
        """A rough tile for a patch that is not painted yet, stretched from tiles at another scale.

        It is plain `colour` wherever nothing has been painted.
        """
        tile = Tile(pygame.Surface(patch.rect.size, depth=32), frozenset())
        tile.lower.fill(colour)
        for source in self._best_sources(patch):
            if (old := self.get(source)) is None:
                continue
            _copy(old.lower, source.rect, source.scale, tile.lower, patch)
            if old.upper and old.upper_rect:
                if tile.upper is None:
                    tile.upper = pygame.Surface(patch.rect.size, pygame.SRCALPHA)
                    tile.upper_rect = patch.rect
                _copy(old.upper, old.upper_rect, source.scale, tile.upper, patch)
        return tile

    def _best_sources(self, patch: Patch) -> list[Patch]:
        """The patches to stretch a stand-in from: at the scale with most of them, and then the nearest."""
        best: list[Patch] = []
        most = 0.0
        for scale in sorted(self._finished, key=lambda scale: abs(math.log(scale / patch.scale))):
            sources = self.patches(scale, _covering(patch.rect, scale / patch.scale))
            share = sum(source in self._tiles for source in sources) / max(len(sources), 1)
            if share > most:
                best, most = sources, share
            if share == 1:
                break
        return best


def _covering(rect: pygame.Rect, ratio: float) -> pygame.Rect:
    """The rectangle of whole pixels that covers `rect` scaled by `ratio`."""
    left, top = math.floor(rect.left * ratio), math.floor(rect.top * ratio)
    return pygame.Rect(left, top, math.ceil(rect.right * ratio) - left, math.ceil(rect.bottom * ratio) - top)


def _copy(image: pygame.Surface, at: pygame.Rect, scale: float, target: pygame.Surface, patch: Patch) -> None:
    """Stretches onto `target` the part of `image` that is in `patch`.

    The image lies `at` a place at `scale`.
    """
    if part := _covering(patch.rect, scale / patch.scale).clip(at):
        place = _covering(part, patch.scale / scale)
        copy = pygame.transform.scale(image.subsurface(part.move(-at.left, -at.top)), place.size)
        flags = pygame.BLEND_RGBA_MAX if target.get_masks()[3] else 0
        target.blit(copy, place.move(-patch.left, -patch.top), special_flags=flags)
