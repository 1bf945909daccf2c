"""The bases and markers of a view."""

from collections.abc import Collection

import numpy as np
import shapely

from vtt.drawing.table import tokens
from vtt.drawing.table.heights import draw_storey
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.sprites import sprites_of
from vtt.drawing.table.unit_colours import draw_unit_rings
from vtt.engine.position import Position
from vtt.engine.terrain import ROOFED
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose


def marker_footprints(view: Position) -> dict[str, Footprint]:
    """The footprint of each marker that the view shows in place of figures."""
    return markings_of(view).markers()


def faces_a_way(view: Position, figure: str) -> bool:
    """Whether a figure's facing matters, and so is shown."""
    return markings_of(view).faces_a_way(figure)


def glyph_of(view: Position, figure: str) -> str:
    """The name of the emblem on a figure's base."""
    return markings_of(view).glyph(figure)


def occupied_buildings(view: Position, others: Collection[Footprint] = ()) -> frozenset[str]:
    """The ids of the buildings that hold a figure, a marker or one of `others`.

    They are drawn without their roofs.
    """
    buildings = [piece for piece in view.setup.table.pieces if piece.traits.look in ROOFED]
    bases = (*view.footprints.values(), *marker_footprints(view).values(), *others) if buildings else ()
    xs, ys = np.array([base.pose[:2] for base in bases]).reshape(-1, 2).T
    return frozenset(piece.id for piece in buildings if shapely.intersects_xy(piece.shape, xs, ys).any())


def draw_base(pen: Pen, view: Position, figure: str, pose: Pose, style: tokens.Style = "solid") -> None:
    """Draws one figure's base at any pose, if that is in sight."""
    bounds = pen.bounds(Footprint(view.figures[figure].profile.base, pose))
    if bounds.inflate(20, 20).colliderect(pen.frame):
        pen.canvas.put(
            markings_of(view).sprite(figure, pose.facing, pen.viewport.zoom, style), pen.pixel(pose.at)
        )
        pen.barred.append(bounds)


def draw_troops(pen: Pen, view: Position, lit: Collection[str] = (), *, under: bool = True) -> None:
    """Draws the view's bases and markers. The teams or figures named in `lit` have a halo.

    Without `under`, what the game draws under them is there already.
    """
    markings, sprites = markings_of(view), sprites_of(view)
    if under:
        markings.draw_under(pen)
    draw_unit_rings(pen, view)
    pen.canvas.surface.fblits(sprites.blits(pen, lit))
    pen.figures = list(sprites.figures(pen).values())
    pen.barred += pen.figures
    markings.draw_markers(pen, sprites.figures(pen))
    for name, place in sprites.figures(pen).items() if view.levels else ():
        if level := view.level(name):
            draw_storey(pen, place, level)
