"""A table's pieces as the painter needs them: in millimetres, and in the order in which they are laid."""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import polygons, scaled
from vtt.drawing.terrain.regions import Region, segments
from vtt.engine.terrain import MILLIMETRES, ROOFED, Look, Opening, Piece, Table
from vtt.geometry.points import Point

# From the bottom up.
GROUNDS: tuple[Look, ...] = (
    "hill", "wheat", "plough", "yard", "rough", "woods", "water", "rubble", "crater", "rock", "road",
    "minefield", "foxhole", "trench",
)  # fmt: skip
# Pieces of these kinds run into one another without a seam.
MERGING: tuple[Look, ...] = ("yard", "rough", "woods", "water", "rubble", "road", "trench")
# How wide ground is painted when its piece is only a line.
STRIP_WIDTH = 12.0
# How far in from an area's outline depths are measured.
REACH = 48.0
# An outline of more corners loses detail under this size, which is slow to paint and too small to see.
_MANY_CORNERS, _DETAIL = 100, 0.4


@dataclass(frozen=True, eq=False)
class GroundArea:
    """One connected stretch of one kind of ground, such as a field or a road."""

    look: Look
    shape: shapely.Polygon
    region: Region
    seed: int

    @cached_property
    def radius(self) -> float:
        """The radius of the largest circle that fits in it, and at least 1."""
        return max(float(shapely.maximum_inscribed_circle(self.shape, 1.0).length), 1.0)


@dataclass(frozen=True, eq=False)
class Structure:
    """A wall, a hedge or a building. `walls` leaves out the openings; only a building has a `floor`."""

    id: str
    look: Look
    outline: BaseGeometry
    walls: BaseGeometry
    floor: BaseGeometry
    openings: tuple[Opening, ...]
    seed: int


@dataclass(frozen=True, eq=False)
class Bridge:
    """Where a road crosses water. `angle` is the road's direction, in radians."""

    region: Region
    angle: float


def main_direction(shape: BaseGeometry) -> float:
    """The direction of the longest straight part of a line or an outline, in radians."""
    sides = np.diff(segments(shape.boundary if shape.area else shape), axis=1)[:, 0]
    run, rise = sides[np.argmax(np.hypot(*sides.T))]
    return math.atan2(rise, run)


class Layout:
    """A table's areas, structures and bridges."""

    def __init__(self, table: Table) -> None:
        self._unit = MILLIMETRES[table.unit]
        self.size: Point = (table.width * self._unit, table.height * self._unit)
        self.areas = [area for look in GROUNDS for area in self._areas(table, look)]
        self.structures = [self._structure(p) for p in table.pieces if p.traits.look not in GROUNDS]
        self.bridges = self._bridges()

    def _bridges(self) -> list[Bridge]:
        roads, water = (
            shapely.MultiPolygon([area.shape for area in self.areas if area.look == look])
            for look in ("road", "water")
        )
        ponds = shapely.STRtree(polygons(water))
        verges = shapely.STRtree([r.boundary for r in polygons(roads)])
        bridges = []
        for deck in polygons(roads & water.buffer(7, quad_segs=2)):
            # A road that only skirts the bank has no bridge.
            if (deck & _meeting(ponds, deck)).area > deck.area * 0.4:
                sides = _meeting(verges, deck.buffer(0.1)) & deck.buffer(0.1)
                bridges.append(
                    Bridge(Region(deck, 12, self.size), main_direction(sides if sides.length > 1 else deck))
                )
        return bridges

    def _areas(self, table: Table, look: Look) -> list[GroundArea]:
        pieces = sorted((p for p in table.pieces if p.traits.look == look), key=lambda p: p.traits.elevation)
        shapes = [(self._ground(piece), _seed(piece)) for piece in pieces]
        if look in MERGING:
            # Growing and shrinking closes the hairline between two pieces that meet only to rounding.
            whole = shapely.union_all([shape.buffer(0.05, join_style="mitre") for shape, _ in shapes])
            shapes = [(whole.buffer(-0.05, join_style="mitre"), GROUNDS.index(look))]
        parts = ((part, seed) for shape, seed in shapes for part in polygons(shape))
        return [GroundArea(look, part, Region(part, REACH, self.size), seed) for part, seed in parts]

    def _ground(self, piece: Piece) -> BaseGeometry:
        """The ground that a piece covers. A line becomes a strip."""
        shape = _smoothed(scaled(piece.shape, self._unit))
        if piece.traits.shape == "line":
            return shape.buffer(STRIP_WIDTH / 2)
        return shapely.MultiPolygon(polygons(shapely.make_valid(shape)))

    def _structure(self, piece: Piece) -> Structure:
        unit, look = self._unit, piece.traits.look
        roofed = look in ROOFED and piece.traits.shape == "area"
        openings = []
        for opening in piece.openings:
            (ax, ay), (bx, by) = opening.points
            if (ax, ay) != (bx, by):
                openings.append(Opening(opening.kind, ((ax * unit, ay * unit), (bx * unit, by * unit))))
        return Structure(
            piece.id,
            look,
            _smoothed(scaled(piece.outline, unit)),
            _smoothed(shapely.line_merge(scaled(piece.walls, unit))),
            self._ground(piece) if roofed else shapely.Polygon(),
            tuple(openings),
            _seed(piece),
        )


def _smoothed(shape: BaseGeometry) -> BaseGeometry:
    """The shape, simplified if it has very many corners."""
    return shape.simplify(_DETAIL) if shapely.get_num_coordinates(shape) > _MANY_CORNERS else shape


def _meeting(shapes: shapely.STRtree, other: BaseGeometry) -> BaseGeometry:
    """The union of the shapes whose bounds meet those of `other`."""
    return shapely.union_all(shapes.geometries[shapes.query(other)])


def _seed(piece: Piece) -> int:
    # hash() of a string differs from one process to the next.
    return zlib.crc32(piece.id.encode())
