"""A rectangle of the picture, and where its pixels lie on the table."""

import math
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from vtt.geometry.points import Flags, Floats

Box = tuple[float, float, float, float]
# One value for each pixel of a patch, by row and then column.
Raster = NDArray[np.float32]


@dataclass(frozen=True)
class Patch:
    """A rectangle of pixels, counted from the table's corner, at `scale` pixels to the millimetre."""

    scale: float
    left: int
    top: int
    width: int
    height: int

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect(self.left, self.top, self.width, self.height)

    @property
    def xs(self) -> Floats:
        """The x on the table of the middle of each column of pixels."""
        return (np.arange(self.width, dtype=np.float64) + self.left + 0.5) / self.scale

    @property
    def ys(self) -> Floats:
        """The y on the table of the middle of each row of pixels."""
        return (np.arange(self.height, dtype=np.float64) + self.top + 0.5) / self.scale

    def box(self, margin: float = 0.0) -> Box:
        """The part of the table that it shows, grown by `margin`."""
        left, top = self.left / self.scale - margin, self.top / self.scale - margin
        right, bottom = (self.left + self.width) / self.scale, (self.top + self.height) / self.scale
        return (left, top, right + margin, bottom + margin)

    def touches(self, boxes: Floats, margin: float = 0.0) -> Flags:
        """Whether each box on the table comes within `margin` of the patch."""
        left, top, right, bottom = self.box(margin)
        return (boxes[:, 0] <= right) & (boxes[:, 2] >= left) & (boxes[:, 1] <= bottom) & (boxes[:, 3] >= top)

    def cropped(self, box: Box, margin: float) -> "Patch | None":
        """The part of the patch within `margin` of a box on the table; None if there is none."""
        left, top = (math.floor((side - margin) * self.scale) for side in box[:2])
        right, bottom = (math.ceil((side + margin) * self.scale) for side in box[2:])
        rect = self.rect.clip(left, top, right - left, bottom - top)
        return Patch(self.scale, *rect) if rect else None

    def place_of(self, part: "Patch") -> tuple[slice, slice]:
        """The rows and columns that `part` takes up."""
        top, left = part.top - self.top, part.left - self.left
        return slice(top, top + part.height), slice(left, left + part.width)

    def turned(self, angle: float) -> tuple[Raster, Raster]:
        """Each pixel's position along and across the direction `angle`, in radians."""
        xs, ys = self.xs.astype(np.float32), self.ys.astype(np.float32)[:, None]
        cos, sin = np.float32(math.cos(angle)), np.float32(math.sin(angle))
        return xs * cos + ys * sin, ys * cos - xs * sin

    def legibility(self, size: float) -> float:
        """How strongly to draw detail of that size: from 0, where it would only flicker, to 1."""
        return min(max(size * self.scale - 0.7, 0.0), 1.0)


def resampled(nodes: Raster, columns: Floats, rows: Floats, *, eased: bool = False) -> Raster:
    """`nodes`, interpolated at every pair of a fractional column and row."""
    for axis, places in ((1, columns), (0, rows)):
        index = places.astype(np.intp)
        share = (places - index).astype(np.float32)
        if eased:
            share = share * share * (3 - 2 * share)
        before, after = nodes.take(index, axis), nodes.take(index + 1, axis)
        nodes = before + (after - before) * (share if axis else share[:, None])
    return nodes


def ramp(values: Raster, start: float, end: float) -> Raster:
    """A smooth step over the values: 0 at `start`, easing to 1 at `end`."""
    share = np.clip((values - np.float32(start)) * np.float32(1 / (end - start)), 0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)
