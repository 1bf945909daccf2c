"""Fields of fire, laid on the ground: under walls and roofs, but over the floors that they reach."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import field_of_fire
from vtt.analysis.planning.survey import Coverage
from vtt.drawing.canvas.palette import Colour, rgb
from vtt.drawing.table.pen import Dash, Pen
from vtt.drawing.table.side_colours import livery_of
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES, Table

_WALL_MILLIMETRES = 4
# A building loses its roof when more than this share of its floor is hatched.
_WORTH_A_ROOF = 0.3
# What a pale field lays over the terrain, and how thickly.
PALLOR, PALLOR_OPACITY = rgb("#DDE0D0"), 0.3


class Wash(NamedTuple):
    """How one kind of ground is shown: its tint, the colour of its `rim`, and any hatching."""

    colour: Colour
    opacity: float
    rim: Colour
    hatch: Colour | None = None
    crossed: bool = False
    dash: Dash | None = None


Washes = Sequence[tuple[BaseGeometry, Wash]]

SINGLE = Wash(rgb("#FFC53D"), 0.38, rgb("#7A4E06"), rgb("#7A4E06"))
CROSSFIRE = Wash(rgb("#E8532E"), 0.42, rgb("#7E1E12"), rgb("#7E1E12"), crossed=True)
VANTAGE = Wash(rgb("#9B6BDF"), 0.42, rgb("#3E1A73"), rgb("#3E1A73"))


class Field:
    """Tinted ground to lay on the terrain, such as a field of fire.

    One that is `pale` first lightens the terrain, like a printed map. `buildings` are those whose roofs come
    off to show it.
    """

    def __init__(self, table: Table, washes: Washes, *, pale: bool = False) -> None:
        self._table, self._outdoors, self._pale = table, washes, pale
        wall = _WALL_MILLIMETRES / MILLIMETRES[table.unit]
        self._floors = {p.id: p.shape.buffer(-wall) for p in table.pieces if p.traits.look == "building"}
        self._indoors = {
            name: [(ground & floor, wash) for ground, wash in washes] for name, floor in self._floors.items()
        }
        # A sliver through a window is not worth a roof, until somebody is to stand under it.
        self.buildings = frozenset(
            name
            for name, floor in self._floors.items()
            if sum(ground.area for ground, wash in self._indoors[name] if wash.hatch)
            > _WORTH_A_ROOF * floor.area
        )

    @property
    def ground(self) -> BaseGeometry:
        """All the ground that it tints."""
        return shapely.union_all([ground for ground, _ in self._outdoors])

    def draw_outdoors(self, pen: Pen) -> None:
        self._lay(pen, self._table.shape, self._outdoors)

    def draw_indoors(self, pen: Pen, roofless: frozenset[str]) -> None:
        """Draws it on the floors of the buildings that have no roof."""
        for name in sorted(roofless):
            self._lay(pen, self._floors[name], self._indoors[name])

    def _lay(self, pen: Pen, floor: BaseGeometry, washes: Washes) -> None:
        """Draws the washes of one `floor`: the whole table, or a building's."""
        if self._pale:
            pen.tint(floor, PALLOR, PALLOR_OPACITY)
        for ground, wash in washes:
            pen.tint(ground, wash.colour, wash.opacity, wash.hatch, crossed=wash.crossed)
            pen.outline(ground, wash.rim, 1, casing=None, dash=wash.dash)


def team_field(view: Position, team: str, *, rough: bool = False) -> Field:
    """A team's field of fire, in its side's colours.

    Where some weapons have an arc, only their ground is hatched, so that the arc still shows.
    """
    colours = livery_of(view.setup, view.first_figure(team).side)
    ground, arcs = (field_of_fire(view, team, arcs_only=only, rough=rough) for only in (False, True))
    hatched, plain = (arcs.shape, ground.without(arcs).shape) if arcs.rings else (ground.shape, arcs.shape)
    faint = Wash(colours.field, 0.14, colours.text, dash=None if rough else (3, 4))
    return Field(
        view.setup.table, [(plain, faint), (hatched, Wash(colours.field, 0.27, colours.text, colours.hatch))]
    )


def coverage_field(table: Table, coverage: Coverage) -> Field:
    """A side's coverage: one tint where a single watcher can fire, and another for crossfire."""
    return Field(table, [(coverage.single, SINGLE), (coverage.crossfire, CROSSFIRE)], pale=True)


def draw_ground(
    pen: Pen, painter: TerrainPainter, roofless: frozenset[str], field: Field | None, budget: float | None
) -> bool:
    """Draws the terrain, with any `field` under its walls.

    Returns whether the terrain was finished within `budget` seconds.
    """
    surface = pen.canvas.surface
    if field is None:
        return painter.draw(surface, pen.viewport, roofless, budget=budget)
    roofless |= field.buildings
    finished = painter.draw(
        surface, pen.viewport, roofless, between=lambda: field.draw_outdoors(pen), budget=budget
    )
    field.draw_indoors(pen, roofless)
    return finished
