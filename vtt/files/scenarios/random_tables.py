"""A random table from a seed. It is the same after a half turn, so neither side has the better ground."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.catalogue import GAMES
from vtt.engine.terrain import KINDS, LengthUnit
from vtt.files.documents.forms import FORMAT
from vtt.files.scenarios.ready_pieces import ReadyPiece, ready_pieces
from vtt.geometry.points import Point, bearing, step
from vtt.wording.language import _

Terrain = list[dict[str, Any]]

# More would only slow the game on a table too large to cross.
_MOST_PAIRS = 150
_TRIES = 80


class Scale(NamedTuple):
    """The sizes by which a random table is laid out, in the table's unit.

    `gap` is the least between pieces, and `lane` the width kept clear along a road.
    `plot` is the ground for each piece. `winding` is how far a road strays, as a share of its length.
    """

    gap: float
    road: float
    lane: float
    plot: float
    winding: float


SCALES: Mapping[LengthUnit, Scale] = {
    "cm": Scale(gap=4, road=6, lane=9, plot=400, winding=0.05),
    "in": Scale(gap=2.2, road=5, lane=6, plot=110, winding=0),
}


def random_table(ruleset: str, width: float, height: float, seed: int) -> dict[str, Any]:
    """The document of a whole scenario with random terrain and no units. One seed gives one table."""
    generator = _TableGenerator(ruleset, width, height, seed)
    generator.lay_roads()
    objectives = generator.choose_objectives()
    generator.scatter_pieces()
    zones = (generator.zone, [generator.opposite(corner) for corner in generator.zone])
    edges = ("left", "right") if generator.lengthways else ("top", "bottom")
    return {
        "format": FORMAT,
        "ruleset": ruleset,
        "title": _("Random table {seed}", seed=str(seed)),
        "table": {"width": width, "height": height},
        "terrain": generator.terrain,
        "objectives": [{"at": list(at)} for at in objectives],
        "sides": [
            {"id": name, "edge": edge, "zone": [list(corner) for corner in zone]}
            for name, edge, zone in zip(("blue", "red"), edges, zones, strict=True)
        ],
    }


def _rounded(point: Point) -> Point:
    return (round(point[0], 3) + 0.0, round(point[1], 3) + 0.0)


class _Placement(NamedTuple):
    """Where a ready piece goes: it is mirrored if `flip` is -1, then enlarged, turned and moved."""

    at: Point
    angle: float
    flip: int = 1
    size: float = 1

    def points(self, points: Iterable[Point]) -> list[Point]:
        (left, top), turn = self.at, math.radians(self.angle)
        cos, sin = self.size * math.cos(turn), self.size * math.sin(turn)
        return [
            (left + self.flip * x * cos - y * sin, top + self.flip * x * sin + y * cos) for x, y in points
        ]

    def moved(self, part: dict[str, Any]) -> dict[str, Any]:
        """A piece of terrain or an opening, put in this place."""
        openings = {"openings": list(map(self.moved, part["openings"]))} if "openings" in part else {}
        return {
            **part,
            "points": [list(_rounded(point)) for point in self.points(part["points"])],
            **openings,
        }


def _gives_cover(piece: ReadyPiece) -> bool:
    return any(part.get("cover", KINDS[part["kind"]].cover) != "none" for part in piece.terrain)


def _blocks_sight(piece: ReadyPiece) -> bool:
    return any(KINDS[part["kind"]].sight != "none" for part in piece.terrain)


def _is_walked_over(piece: ReadyPiece) -> bool:
    return all(
        part.get("movement", KINDS[part["kind"]].movement) in ("clear", "difficult") for part in piece.terrain
    )


class _TableGenerator:
    """Lays out one random table: its roads, then its objectives, then its pieces.

    Obstacles keep a gap from each other and from the edges, so they cannot shut anything in.
    """

    def __init__(self, ruleset: str, width: float, height: float, seed: int) -> None:
        self._random = rng = random.Random(f"{ruleset} {seed}")
        self._scale = SCALES[GAMES[ruleset].ruleset().unit]
        self._size, self._middle = (width, height), _rounded((width / 2, height / 2))
        self._table = shapely.box(0, 0, width, height)
        self._inside = self._table.buffer(-self._scale.gap)
        self._ready = [piece for piece in ready_pieces(ruleset) if piece.siting != "none"]
        self._roads: list[shapely.LineString] = []
        self._lanes: BaseGeometry = shapely.Polygon()
        self._spots = shapely.MultiPoint()
        self._middles = [self._middle]
        self._crowded_out: set[str] = set()
        self._taken: list[BaseGeometry] = []
        self._road_angle = rng.uniform(-16, 16) if self._scale.winding or rng.random() < 0.5 else 0
        self.terrain: Terrain = []
        # Across a long table, the zones would be too shallow to hold cover.
        self.lengthways = width >= height if min(width, height) < 20 * self._scale.gap else rng.random() < 0.5
        least = 2.5 * self._scale.gap
        right, bottom = (min(max(side / 5, least), side / 3) for side in self._size)
        right, bottom = _rounded((right, height) if self.lengthways else (width, bottom))
        self.zone: list[Point] = [(0, 0), (right, 0), (right, bottom), (0, bottom)]

    def opposite(self, point: Point) -> Point:
        """Where a point comes to after a half turn of the table."""
        return _rounded((self._size[0] - point[0], self._size[1] - point[1]))

    def lay_roads(self) -> None:
        """Adds a road from zone to zone. A table with room enough may have another across it."""
        along, across = self._size if self.lengthways else self._size[::-1]
        heading = 0 if self.lengthways else 90
        self._road_angle *= min(across / along, 1)
        self._lay_road(heading + self._road_angle, along, across)
        if min(self._size) > 7 * self._scale.lane and self._random.random() < 0.55:
            self._road_angle *= min(along / across, 1)
            self._lay_road(heading + 90 + self._road_angle, across, along)
        self._lanes = shapely.union_all([road.buffer(self._scale.lane / 2) for road in self._roads])
        shapely.prepare(self._lanes)

    def _lay_road(self, heading: float, length: float, room: float) -> None:
        sway = self._random.uniform(-1, 1) * self._scale.winding * min(length, 1.5 * room)
        reach = length * 0.54 + self._scale.road
        bends = 12 if sway else 1
        shares = [index / bends for index in range(1, bends + 1)]
        half = [
            _rounded(
                step(step(self._middle, heading, share * reach), heading + 90, sway * math.sin(share * 4))
            )
            for share in shares
        ]
        points = [*map(self.opposite, reversed(half)), *half]
        self._roads.append(shapely.LineString(points))
        self.terrain.append({"kind": "road", "width": self._scale.road, "points": list(map(list, points))})

    def choose_objectives(self) -> list[Point]:
        """The objectives' places: the middle, and pairs on the flanks between the zones."""
        spots = [self._middle]
        roomy = min(self._size) > 18 * self._scale.gap and self._random.random() < 0.6
        for low, high in ((0.32, 0.37), (0.6, 0.66)) if roomy else ((0.4, 0.6),):
            shares = self._random.uniform(low, high), self._random.uniform(0.14, 0.26)
            across, down = shares if self.lengthways else shares[::-1]
            spot = _rounded((round(across * self._size[0], 1), round(down * self._size[1], 1)))
            spots += [spot, self.opposite(spot)]
        self._spots = shapely.MultiPoint(spots)
        return spots

    def scatter_pieces(self) -> None:
        """Adds the ready pieces, in pairs.

        First comes cover in the zones, and something to hide behind between them.
        """
        rng, zone = self._random, shapely.Polygon(self.zone)
        between = self._table - zone - affinity.rotate(zone, 180, self._middle)
        pairs = min(round(self._table.area / self._scale.plot / 2), _MOST_PAIRS)
        for wanted, ground in ((_gives_cover, zone), (_blocks_sight, between)):
            pieces = [piece for piece in self._ready if wanted(piece)]
            for piece in rng.sample(pieces, len(pieces)):
                if self._place(piece, ground):
                    break
        # From a village to a wilderness.
        built = rng.uniform(0.15, 0.45)
        shares = {"roadside": built, "aligned": 0.3, "wild": 0.7 - built}
        packs = {
            siting: self._dealt([each for each in self._ready if each.siting == siting]) for siting in shares
        }
        for siting in [*shares, *rng.choices(list(shares), list(shares.values()), k=max(pairs - 3, 1))]:
            for _try in range(4):
                if self._place(next(packs[siting])):
                    break

    def _dealt(self, pieces: list[ReadyPiece]) -> Iterator[ReadyPiece]:
        """The pieces without end, as from a pack of cards: none comes twice before the others have come."""
        while True:
            yield from self._random.sample(pieces, len(pieces))

    def _place(self, piece: ReadyPiece, zone: BaseGeometry | None = None) -> bool:
        """Adds a piece and its twin if there is room, and returns whether it did.

        With a `zone`, its middle must be there.
        """
        if piece.id in self._crowded_out:
            return False
        # Ground that is walked over shuts nothing in, so it may come nearer, and run off the table.
        loose = _is_walked_over(piece)
        gap = self._scale.gap / (2 if loose else 1)
        half_turn = _Placement(self._size, 180)
        taken = shapely.STRtree(self._taken)
        outline = shapely.MultiPoint(
            [point for part in piece.terrain for point in part["points"]]
        ).convex_hull
        corners, front = shapely.get_coordinates(outline).tolist(), outline.bounds[3]
        for attempt in range(_TRIES):
            roadside = piece.siting == "roadside" and not zone and attempt < _TRIES * 0.75
            place = self._by_a_road(front, attempt / _TRIES) if roadside else self._anywhere(piece, zone)
            hull = shapely.Polygon(points := place.points(corners))
            if self._lanes.intersects(hull) or not self._inside.contains(hull.centroid if loose else hull):
                continue
            if self._spots.dwithin(hull, self._scale.gap / 2) or taken.query(hull, "dwithin", gap).size:
                continue
            if not hull.dwithin(twin := shapely.Polygon(half_turn.points(points)), gap):
                terrain = list(map(place.moved, piece.terrain))
                self.terrain += [*terrain, *map(half_turn.moved, terrain)]
                self._taken += [hull, twin]
                self._middles += [place.at, self.opposite(place.at)]
                return True
        if not zone:
            self._crowded_out.add(piece.id)
        return False

    def _by_a_road(self, front: float, spread: float) -> _Placement:
        """A random place that faces a road. It is near the middle at first, so that houses make a village."""
        rng, road = self._random, self._random.choice(self._roads)
        along = road.length * (0.5 + rng.uniform(0, 0.15 + spread / 2.2))
        here, ahead = shapely.get_coordinates(
            shapely.line_interpolate_point(road, [along - 1, along])
        ).tolist()
        angle = bearing(here, ahead) + rng.choice((0, 180))
        back = front + self._scale.lane / 2 + self._scale.gap * rng.uniform(0.05, 0.3)
        return _Placement(step(here, angle - 90, back), angle, rng.choice((1, -1)))

    def _anywhere(self, piece: ReadyPiece, zone: BaseGeometry | None) -> _Placement:
        """A random place within the bounds of `zone`, or of the table."""
        rng, wild = self._random, piece.siting == "wild"
        left, top, right, bottom = zone.bounds if zone else (0, 0, *self._size)
        # Of a few spots, the emptiest, so that no quarter of the table stays bare.
        spots = [(rng.uniform(left, right), rng.uniform(top, bottom)) for _each in range(3)]
        at = max(spots, key=lambda spot: min(math.dist(spot, middle) for middle in self._middles))
        angle = rng.uniform(0, 360) if wild else self._road_angle + 90 * rng.randrange(4)
        return _Placement(at, angle, rng.choice((1, -1)), rng.uniform(0.85, 1.25) if wild else 1)
