"""Many copies of a prop, placed on the table."""

from dataclasses import dataclass

import numpy as np
import pygame

from vtt.drawing.terrain.countryside.props import VARIANTS, Prop, sprite
from vtt.drawing.terrain.patch import Patch
from vtt.drawing.terrain.regions import SHADOW
from vtt.geometry.points import Floats


@dataclass(frozen=True)
class Stamps:
    """Copies of one prop, each with its place and its size.

    `randoms`, from 0 up to 1, picks each one's variant. Later ones lie on top.
    """

    prop: Prop
    points: Floats
    sizes: Floats
    randoms: Floats

    def shadows(self, length: float) -> "Stamps":
        """A soft shadow for each copy, cast as far as `length` times its size."""
        points = self.points + np.outer(self.sizes * length, SHADOW)
        return Stamps("shade", points, self.sizes * 1.15, self.randoms)

    def draw(self, surface: pygame.Surface, patch: Patch) -> None:
        """Draws the copies that show in a patch."""
        halves = self.sizes[:, None] / 2
        shown = patch.touches(np.hstack([self.points - halves, self.points + halves]), 2 / patch.scale)
        shown &= self.sizes * patch.scale >= 1.5
        sides = np.rint(self.sizes[shown] * patch.scale).astype(int)
        corners = np.rint(self.points[shown] * patch.scale - sides[:, None] / 2) - (patch.left, patch.top)
        variants = (self.randoms[shown] * VARIANTS).astype(int)
        places = zip(variants.tolist(), sides.tolist(), corners.tolist(), strict=True)
        blits = [(sprite(self.prop, variant, side), corner) for variant, side, corner in places]
        surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)
