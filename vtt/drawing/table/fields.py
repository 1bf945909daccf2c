"""Fields of fire, laid on the ground: under walls and roofs, but over the floors that they reach."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import field_of_fire
from vtt.analysis.planning.fields_of_fire import Coverage
from vtt.drawing.canvas.palette import Colour, rgb
from vtt.drawing.table.hedges import hedges_of
from vtt.drawing.table.heights import draw_heights
from vtt.drawing.table.pen import Dash, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES, ROOFED, Table

_WALL_MILLIMETRES = 4
# A building loses its roof when more than this share of its floor is hatched.
_WORTH_A_ROOF = 0.3
# What a pale field lays over the terrain, and how thickly.
PALE, PALE_OPACITY = rgb("#DDE0D0"), 0.3


class OverlayStyle(NamedTuple):
    """How one kind of ground is shown: its tint, the colour of its `rim`, and any hatching."""

    colour: Colour
    opacity: float
    rim: Colour
    hatch: Colour | None = None
    crossed: bool = False
    dash: Dash | None = None


StyledGround = Sequence[tuple[BaseGeometry, OverlayStyle]]

SINGLE = OverlayStyle(rgb("#FFC53D"), 0.38, rgb("#7A4E06"), rgb("#7A4E06"))
CROSSFIRE = OverlayStyle(rgb("#E8532E"), 0.42, rgb("#7E1E12"), rgb("#7E1E12"), crossed=True)
VANTAGE = OverlayStyle(rgb("#9B6BDF"), 0.42, rgb("#3E1A73"), rgb("#3E1A73"))


class GroundOverlay:
    """Tinted ground to lay on the terrain, such as a field of fire.

    One that is `pale` first lightens the terrain, like a printed map. `buildings` are those whose roofs come
    off to show it.
    """

    def __init__(self, table: Table, styled: StyledGround, *, pale: bool = False) -> None:
        self._table, self._outdoors, self._pale = table, styled, pale
        wall = _WALL_MILLIMETRES / MILLIMETRES[table.unit]
        self._floors = {p.id: p.shape.buffer(-wall) for p in table.pieces if p.traits.look in ROOFED}
        self._indoors = {
            name: [(ground & floor, style) for ground, style in styled]
            for name, floor in self._floors.items()
        }
        # A sliver through a window is not worth a roof, until somebody is to stand under it.
        self.buildings = frozenset(
            name
            for name, floor in self._floors.items()
            if sum(ground.area for ground, style in self._indoors[name] if style.hatch)
            > _WORTH_A_ROOF * floor.area
        )

    @property
    def ground(self) -> BaseGeometry:
        """All the ground that it tints."""
        return shapely.union_all([ground for ground, _ in self._outdoors])

    def draw_outdoors(self, pen: Pen) -> None:
        self._draw_on(pen, self._table.shape, self._outdoors)

    def draw_indoors(self, pen: Pen, roofless: frozenset[str]) -> None:
        """Draws it on the floors of the buildings that have no roof."""
        for name in sorted(roofless):
            self._draw_on(pen, self._floors[name], self._indoors[name])

    def _draw_on(self, pen: Pen, floor: BaseGeometry, styled: StyledGround) -> None:
        """Draws the tints of one `floor`: the whole table, or a building's."""
        if self._pale:
            pen.tint(floor, PALE, PALE_OPACITY)
        for ground, style in styled:
            pen.tint(ground, style.colour, style.opacity, style.hatch, crossed=style.crossed)
            pen.outline(ground, style.rim, 1, casing=None, dash=style.dash)


def team_field(view: Position, team: str, *, rough: bool = False) -> GroundOverlay:
    """A team's field of fire, in its side's colours.

    Where some weapons have an arc, only their ground is hatched, so that the arc still shows.
    """
    colours = side_colours_of(view.setup, view.first_figure(team).side)
    ground, arcs = (field_of_fire(view, team, arcs_only=only, rough=rough) for only in (False, True))
    if arcs.rings:
        hatched, plain = arcs.shape, ground.without(arcs).shape
    else:
        hatched, plain = ground.shape, shapely.Polygon()
    faint = OverlayStyle(colours.field, 0.14, colours.text, dash=None if rough else (3, 4))
    return GroundOverlay(
        view.setup.table,
        [(plain, faint), (hatched, OverlayStyle(colours.field, 0.27, colours.text, colours.hatch))],
    )


def coverage_field(table: Table, coverage: Coverage) -> GroundOverlay:
    """A side's coverage: one tint where a single watcher can fire, and another for crossfire."""
    return GroundOverlay(table, [(coverage.single, SINGLE), (coverage.crossfire, CROSSFIRE)], pale=True)


def draw_ground(
    pen: Pen,
    painter: TerrainPainter,
    roofless: frozenset[str],
    field: GroundOverlay | None,
    budget: float | None,
) -> bool:
    """Draws the terrain, with any `field` under its walls.

    Returns whether the terrain was finished within `budget` seconds.
    """
    surface = pen.canvas.surface
    pen.spare(hedges_of(painter.table, pen.viewport))
    if field is None:
        finished = painter.draw(surface, pen.viewport, roofless, budget=budget)
    else:
        roofless |= field.buildings
        between = partial(field.draw_outdoors, pen)
        finished = painter.draw(surface, pen.viewport, roofless, between=between, budget=budget)
        field.draw_indoors(pen, roofless)
    draw_heights(pen, painter.table)
    return finished
