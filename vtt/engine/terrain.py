"""The table and what stands on it (T6). Kinds are data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Point
from vtt.geometry.sight.relief import Relief, Tier

LengthUnit = Literal["cm", "in"]
Movement = Literal["clear", "road", "difficult", "impassable", "low", "high", "walled"]
Screening = Literal["none", "blocks", "unless-inside", "unless-near"]
Cover = Literal["none", "light", "dense"]
# It only picks the art.
Theme = Literal["countryside", "city"]
Look = Literal[
    "road", "rough", "water", "crater", "rubble", "woods", "hill", "rock", "wheat", "plough", "yard",
    "hedge", "low-wall", "bocage", "ruin-wall", "high-wall", "building", "smoke",
    "wire", "trench", "foxhole", "bunker", "minefield",
]  # fmt: skip

MILLIMETRES: Mapping[LengthUnit, float] = {"cm": 10.0, "in": 25.4}
# The looks that have a roof.
ROOFED: tuple[Look, ...] = ("building", "bunker")
MOST_STOREYS = 10
COVERS: tuple[Cover, ...] = ("none", "light", "dense")


@dataclass(frozen=True)
class TerrainKind:
    """What a kind of terrain does to movement, sight and cover.

    `low` and `high` are obstacles; `walled` is entered by openings alone. `look` only picks the art.
    T13: with no `height` it blocks at any height. `storeys` counts the ground floor.
    """

    shape: Literal["area", "line"]
    look: Look
    movement: Movement = "clear"
    sight: Screening = "none"
    cover: Cover = "none"
    # T6: in a game where obstacles are not climbed, infantry still go through this one.
    infantry_pass: bool = False
    height: float | None = None
    elevation: float = 0
    storeys: int = 1
    sight_depth: float | None = None

    @property
    def has_heights(self) -> bool:
        return (self.height, self.elevation, self.storeys, self.sight_depth) != (None, 0, 1, None)

    @property
    def screening(self) -> Screening:
        """T13: its `sight`, except that a hill with an elevation hides only what that does."""
        return (
            "none" if self.elevation and (self.look, self.sight) == ("hill", "unless-inside") else self.sight
        )

    @property
    def is_plain(self) -> bool:
        """B22: whether it leaves movement, sight and cover alone, and so can be a secret."""
        return (self.movement, self.sight, self.cover) == ("clear", "none", "none") and not self.has_heights


KINDS: Mapping[str, TerrainKind] = {
    "road": TerrainKind("area", "road", "road"),
    "rough": TerrainKind("area", "rough", "difficult"),
    "water": TerrainKind("area", "water", "impassable"),
    "crater": TerrainKind("area", "crater", "difficult", cover="light"),
    "rubble": TerrainKind("area", "rubble", "difficult", cover="dense"),
    "woods": TerrainKind("area", "woods", "difficult", "unless-inside", "light"),
    "hill": TerrainKind("area", "hill", sight="unless-inside"),
    "rock": TerrainKind("area", "rock", "impassable", "blocks"),
    "hedge": TerrainKind("line", "hedge", "low", cover="light"),
    "low-wall": TerrainKind("line", "low-wall", "low", cover="dense"),
    "bocage": TerrainKind("line", "bocage", "high", "unless-near", "light"),
    "ruin-wall": TerrainKind("line", "ruin-wall", "high", "blocks", infantry_pass=True),
    "high-wall": TerrainKind("line", "high-wall", "high", "blocks"),
    "building": TerrainKind("area", "building", "walled", "blocks", "dense"),
    "wheat": TerrainKind("area", "wheat"),
    "plough": TerrainKind("area", "plough"),
    "yard": TerrainKind("area", "yard"),
    "smoke": TerrainKind("area", "smoke", sight="blocks"),
    "wire": TerrainKind("line", "wire", "low"),
    "trench": TerrainKind("area", "trench", "difficult", cover="dense"),
    "foxhole": TerrainKind("area", "foxhole", cover="dense"),
    "bunker": TerrainKind("area", "bunker", "walled", "blocks", "dense"),
    "minefield": TerrainKind("area", "minefield"),
}


@dataclass(frozen=True)
class Opening:
    """A door, a window or a breach: a stretch of a piece's outline."""

    kind: Literal["door", "window", "breach"]
    points: tuple[Point, Point]

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.LineString(self.points)


@dataclass(frozen=True)
class Piece:
    """One piece of terrain. `traits` are those of its `kind`, with the piece's own changes.

    B22: only the `side` that laid it knows of a `hidden` one, or that one is a `dummy` with no rules.
    """

    id: str
    kind: str
    traits: TerrainKind
    points: tuple[Point, ...]
    openings: tuple[Opening, ...] = ()
    side: str = ""
    hidden: bool = False
    dummy: bool = False

    @cached_property
    def as_seen(self) -> "Piece":
        """The piece as the other side sees it, or as both do once it is found."""
        return replace(self, side="", hidden=False, dummy=False)

    @cached_property
    def shape(self) -> BaseGeometry:
        if self.traits.shape == "line":
            return shapely.LineString(self.points)
        return shapely.Polygon(self.points)

    @cached_property
    def outline(self) -> BaseGeometry:
        return self.shape if self.traits.shape == "line" else self.shape.boundary

    @cached_property
    def floor(self) -> BaseGeometry:
        """T13: the plan of its upper storeys. Those of a wall fill the corner that it makes."""
        return self.shape.convex_hull if self.traits.shape == "line" else self.shape

    @property
    def is_obstacle(self) -> bool:
        """Whether its outline stands in the way, rather than its ground."""
        return self.traits.movement in ("low", "high", "walled")

    @cached_property
    def walls(self) -> BaseGeometry:
        """The outline less its openings."""
        return self._without(self.openings)

    @cached_property
    def barrier(self) -> BaseGeometry:
        """The outline less the openings that a base can go through."""
        return self._without([opening for opening in self.openings if opening.kind != "window"])

    def _without(self, openings: Sequence[Opening]) -> BaseGeometry:
        if not openings:
            return self.outline
        # Openings lie on the outline only to rounding, so each is cut out as a thin strip.
        gaps = [opening.shape.buffer(1e-4, cap_style="flat") for opening in openings]
        return self.outline.difference(shapely.union_all(gaps))


@dataclass(frozen=True)
class Picture:
    """A map or a photo, which no rule reads. It is turned by `angle` about `at`, its top left corner.

    `content` is its file in base64, as a save holds it.
    """

    content: str = field(repr=False)
    at: Point
    width: float
    height: float
    angle: float = 0.0


@dataclass(frozen=True)
class Table:
    """The playing surface and its terrain. `wind` is the heading along which smoke drifts."""

    width: float
    height: float
    unit: LengthUnit
    pieces: tuple[Piece, ...] = ()
    theme: Theme = "countryside"
    picture: Picture | None = None
    wind: float = 0.0

    @cached_property
    def piece(self) -> Mapping[str, Piece]:
        """The pieces, by id."""
        return {piece.id: piece for piece in self.pieces}

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.box(0, 0, self.width, self.height)

    @cached_property
    def has_heights(self) -> bool:
        """T13: whether any piece has a height, an elevation, storeys or a depth of sight."""
        return any(piece.traits.has_heights for piece in self.pieces)

    @cached_property
    def relief(self) -> Relief:
        return Relief([Tier(p.traits.elevation, p.shape) for p in self.pieces if p.traits.elevation])

    @cached_property
    def floors(self) -> tuple[BaseGeometry, ...]:
        """T13: the plan of each storey above the ground, the lowest first."""
        tallest = max((piece.traits.storeys for piece in self.pieces), default=1)
        floors = tuple(
            shapely.union_all([piece.floor for piece in self.pieces if piece.traits.storeys > level])
            for level in range(1, tallest)
        )
        shapely.prepare(floors)
        return floors

    @cached_property
    def roads(self) -> BaseGeometry:
        return shapely.union_all([piece.shape for piece in self.pieces if piece.traits.movement == "road"])

    @cached_property
    def extent(self) -> Mapping[str, BaseGeometry]:
        """Where each piece has its effect. T6: a road clears the bad ground that it runs through."""
        return {
            piece.id: piece.shape.difference(self.roads)
            if piece.traits.movement in ("difficult", "impassable") and piece.shape.intersects(self.roads)
            else piece.shape
            for piece in self.pieces
        }

    @cached_property
    def index(self) -> shapely.STRtree:
        """A spatial index of where each of `pieces` has its effect."""
        return shapely.STRtree(list(self.extent.values()))

    @cached_property
    def covering(self) -> tuple[Piece, ...]:
        """The pieces that give cover."""
        return tuple(piece for piece in self.pieces if piece.traits.cover != "none")

    @cached_property
    def cover_index(self) -> shapely.STRtree:
        """A spatial index of `covering`."""
        return shapely.STRtree([piece.shape for piece in self.covering])
