"""A field of fire, laid on the ground: under walls and roofs, but over the floors that it reaches."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import field_of_fire
from vtt.drawing.palette import Livery
from vtt.drawing.pen import Pen
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES

_WALL_MILLIMETRES = 4
_WORTH_A_ROOF = 0.3


class Field:
    """Where some weapons have an arc, only their ground is hatched, so that the arc still shows."""

    def __init__(self, view: Position, teams: Iterable[str], livery: Livery) -> None:
        teams, table = list(teams), view.setup.table
        self.ground = shapely.union_all([field_of_fire(view, team) for team in teams])
        arcs = field_of_fire(view, teams[0], arcs_only=True) if len(teams) == 1 else self.ground
        self._livery = livery
        self._outdoors = (self.ground, shapely.Polygon()) if arcs.is_empty else (arcs, self.ground - arcs)
        wall = _WALL_MILLIMETRES / MILLIMETRES[table.unit]
        floors = {p.id: p.shape.buffer(-wall) for p in table.pieces if p.traits.look == "building"}
        self._indoors = {
            name: (self._outdoors[0] & floor, self._outdoors[1] & floor) for name, floor in floors.items()
        }
        # A sliver through a window is not worth a roof, until somebody is to stand under it.
        self.buildings = frozenset(
            name for name in floors if self._indoors[name][0].area > _WORTH_A_ROOF * floors[name].area
        )

    def draw_outdoors(self, pen: Pen) -> None:
        self._draw(pen, *self._outdoors)

    def draw_indoors(self, pen: Pen, roofless: frozenset[str]) -> None:
        for name in sorted(roofless):
            self._draw(pen, *self._indoors[name])

    def _draw(self, pen: Pen, hatched: BaseGeometry, plain: BaseGeometry) -> None:
        pen.tint(plain, self._livery.field, 0.14)
        pen.outline(plain, self._livery.text, 1, casing=None, dash=(3, 4))
        pen.tint(hatched, self._livery.field, 0.27, self._livery.hatch)
        pen.outline(hatched, self._livery.text, 1, casing=None)


def draw_ground(
    pen: Pen, painter: TerrainPainter, roofless: frozenset[str], field: Field | None, budget: float | None
) -> bool:
    """Returns whether the terrain was finished within `budget` seconds."""
    surface = pen.canvas.surface
    if field is None:
        return painter.draw(surface, pen.viewport, roofless, budget=budget)
    roofless |= field.buildings
    finished = painter.draw(
        surface, pen.viewport, roofless, between=lambda: field.draw_outdoors(pen), budget=budget
    )
    field.draw_indoors(pen, roofless)
    return finished
