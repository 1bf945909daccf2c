"""B7-B9: the places where an obstacle is crossed, and where a team lands beyond one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.events import Refusal
from vtt.engine.movement.paths import bystanders, overlapped, solids_for
from vtt.engine.terrain import Opening, Piece
from vtt.games.action_points.rules.forces import Mobility
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import pack
from vtt.geometry.points import Point, bearing, step

_BESIDE = 0.01


@dataclass(frozen=True)
class Gate:
    """Where a piece is crossed: one opening of it or, with none, its whole length."""

    piece: Piece
    opening: Opening | None = None

    @property
    def shape(self) -> BaseGeometry:
        return self.opening.shape if self.opening else self.piece.outline

    @property
    def rule(self) -> str:
        if self.opening:
            return "B9"
        return "B7" if self.piece.traits.movement == "low" else "B8"

    def cost(self, rules: Rules) -> int:
        return {"B7": rules.cross_cost, "B8": rules.climb_cost, "B9": rules.opening_cost}[self.rule]

    def admits(self, mobility: Mobility) -> bool:
        """Whether figures that move that way may cross it: tracks get over a low obstacle, and no more."""
        return mobility == "foot" or (mobility == "tracked" and self.rule == "B7")

    @property
    def is_climbed(self) -> bool:
        """B8: whether crossing it takes a test of experience."""
        return self.rule == "B8"

    def nearest(self, point: Point) -> Point:
        """The gate's nearest point, kept short of its ends so that there is always something to be beyond."""
        line = self.shape
        margin = min(line.length / 2, 5 * _BESIDE)
        spot = line.interpolate(min(max(line.project(shapely.Point(point)), margin), line.length - margin))
        return (spot.x, spot.y)

    def inward(self, point: Point) -> bool:
        """Which side the point is on: inside an area, or to the right of a line."""
        if self.piece.traits.shape == "area":
            return bool(shapely.contains_xy(self.piece.shape, *point))
        foot = Gate(self.piece).nearest(point)
        return math.cos(math.radians(bearing(foot, point) - self._square(foot))) > 0

    def heading(self, foot: Point, inward: bool) -> float:
        """The facing that leads from a point of the gate into one of its sides."""
        square = self._square(foot)
        return square if self.inward(step(foot, square, _BESIDE)) == inward else (square + 180) % 360

    def _square(self, foot: Point) -> float:
        """The bearing at right angles to the piece's outline at `foot`."""
        line = self.piece.outline
        along = line.project(shapely.Point(foot))
        before, after = line.interpolate(max(along - _BESIDE, 0)), line.interpolate(along + _BESIDE)
        return bearing((before.x, before.y), (after.x, after.y)) + 90


def gates_of(piece: Piece) -> list[Gate]:
    """The piece's gates, openings first. A low obstacle has one, since it is as easily crossed anywhere."""
    if piece.traits.movement == "low":
        return [Gate(piece)]
    openings = [Gate(piece, opening) for opening in piece.openings]
    return [*openings, Gate(piece)] if piece.traits.movement == "high" else openings


class LandingPlaces:
    """Finds where a team's figures land beyond a gate. Those already beyond it stay where they are.

    `feet` holds the point of the gate at which each of the others crosses.
    """

    def __init__(self, position: Skirmish, team: str, gate: Gate) -> None:
        self._position, self._gate = position, gate
        self.figures = position.standing[team]
        nearest_first = sorted(self.figures, key=lambda name: self.figures[name].distance_to(gate.shape))
        sides = {name: gate.inward(self.figures[name].at) for name in nearest_first}
        votes = sum(1 if inward else -1 for inward in sides.values())
        self._from = votes > 0 if votes else sides[nearest_first[0]]
        self._others = bystanders(position, self.figures)
        self._solids = {name: solids_for(position, name, 4 * position.rules.tolerance) for name in sides}
        crossers = [name for name, inward in sides.items() if inward == self._from]
        self.feet = {name: self._foot(name, crossers) for name in crossers}

    def beyond(self, figure: str, spot: Footprint) -> bool:
        """Whether the figure gets there from the gate, passing no other obstacle."""
        foot = self.feet[figure]
        start = Footprint.point(step(foot, self._gate.heading(foot, not self._from), _BESIDE))
        terrain = self._position.movement_terrain(figure).solids
        return self._gate.inward(spot.at) != self._from and terrain.hit(start, spot.at) is None

    def places(self, chosen: Mapping[str, Footprint]) -> dict[str, Footprint] | None:
        """Each figure's place: the one `chosen`, or else the nearest to where it crosses. None if no room."""
        rules = self._position.rules
        staying = {name: base for name, base in self.figures.items() if name not in self.feet}
        wishes = {name: self._ideal_place(name) for name in self.feet if name not in chosen}

        def fits(name: str, spot: Footprint) -> bool:
            free = self._solids[name].fits(spot) and not overlapped(spot, self._others, 0)
            return free and self.beyond(name, spot)

        settled = [*staying.values(), *chosen.values()]
        size = max(base.base.radius for base in self.figures.values())
        search = rules.contact_all + 2 * size
        placed = pack(wishes, fits, search=search, link=rules.coherency, gap=size / 12, settled=settled)
        return None if placed is None else {**staying, **placed, **chosen}

    def _ideal_place(self, figure: str) -> Footprint:
        """The figure's ideal place, just beyond where it crosses."""
        footprint, foot = self.figures[figure], self.feet[figure]
        heading = self._gate.heading(foot, not self._from)
        # How far the base reaches back towards the gate, as it is turned.
        back = step((0, 0), heading + 180, 1)
        reach = float(((footprint.corners() - footprint.at) @ back).max()) + footprint.base.rounding
        return footprint.moved_to(step(foot, heading, reach + 5 * _BESIDE))

    def _foot(self, figure: str, crossers: list[str]) -> Point:
        """Where the figure crosses: straight ahead, or failing that where a comrade does."""
        gate, at = self._gate, self.figures[figure].at
        others = [s for s in self._position.movement_terrain(figure).solids.solids if s.id != gate.piece.id]
        blocker = None
        for comrade in (figure, *crossers):
            foot = gate.nearest(self.figures[comrade].at)
            way = shapely.LineString([at, step(foot, gate.heading(foot, self._from), _BESIDE)])
            blocker = next((solid.id for solid in others if solid.shape.intersects(way)), None)
            if blocker is None:
                return foot
        raise Refusal(gate.rule, "other-obstacle", at, figure=figure, terrain=blocker)
