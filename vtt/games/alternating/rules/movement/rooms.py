"""A25: the parts of buildings that a base cannot get to through a door or a breach."""

import shapely

from vtt.engine.position import MovementTerrain
from vtt.engine.terrain import Table
from vtt.geometry.bases import Footprint
from vtt.geometry.sweeps import Solid, Solids


class Rooms:
    """The closed rooms of a table, for each width of base.

    A room is the ground where the base's centre could stand inside, under the id of its building.
    The same question gets the same object, since a `Pathfinder` tells terrains apart by identity.
    """

    def __init__(self, table: Table, tolerance: float) -> None:
        self._buildings = [piece for piece in table.pieces if piece.traits.movement == "walled"]
        self._size, self._tolerance = (table.width, table.height), tolerance
        self.none = self._solids([])
        self._closed: dict[tuple[float, bool], Solids] = {}
        self._subsets: dict[tuple[Solids, tuple[int, ...]], Solids] = {}
        self._movement_terrains: dict[tuple[Solids, Solids], MovementTerrain] = {}

    def closed_to(self, radius: float, *, infantry: bool) -> Solids:
        """The rooms closed to a base that is twice `radius` wide at its narrowest."""
        if (radius, infantry) not in self._closed:
            self._closed[radius, infantry] = self._solids(self._find(radius, infantry))
        return self._closed[radius, infantry]

    def without(self, rooms: Solids, place: Footprint) -> Solids:
        """The rooms, less any that the base stands in."""
        if not rooms.hit(place):
            return rooms
        kept = tuple(n for n, room in enumerate(rooms.solids) if not self._solids([room]).hit(place))
        if (rooms, kept) not in self._subsets:
            self._subsets[rooms, kept] = self._solids([rooms.solids[n] for n in kept])
        return self._subsets[rooms, kept]

    def barring(self, terrain: MovementTerrain, rooms: Solids) -> MovementTerrain:
        """A flyer's terrain, with the rooms among what it may not land on."""
        key = terrain.solids, rooms
        if key not in self._movement_terrains:
            self._movement_terrains[key] = terrain._replace(solids=terrain.solids.plus(rooms.solids))
        return self._movement_terrains[key]

    def _find(self, radius: float, infantry: bool) -> list[Solid]:
        """The closed rooms: the parts wholly indoors, once walls grown by the radius cut up the ground."""
        buildings = [piece for piece in self._buildings if not (infantry and piece.traits.infantry_pass)]
        if not buildings:
            return []
        walls = shapely.union_all([piece.barrier.buffer(radius - self._tolerance) for piece in buildings])
        indoors = shapely.union_all([piece.shape for piece in buildings])
        ground = indoors.envelope.buffer(2 * radius) - walls
        rooms = []
        for part in shapely.get_parts(ground):
            if indoors.covers(part):
                inside = part.representative_point()
                holders = [piece for piece in buildings if piece.shape.intersects(inside)]
                rooms.append(Solid(min(holders, key=lambda piece: piece.shape.area).id, part))
        return rooms

    def _solids(self, rooms: list[Solid]) -> Solids:
        return Solids(rooms, self._size, self._tolerance)
