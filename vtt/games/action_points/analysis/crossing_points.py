"""Choosing where to cross: the fewest PA from here to there, by way of obstacles and openings."""

import heapq
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

import shapely

from vtt.engine.events import Refusal
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.games.action_points.rules.movement.crossing import require_mobility
from vtt.games.action_points.rules.movement.gates import Gate, gates_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Point, step

# How many walks to a crossing point one search may price, and how many crossings a way may have.
_MOST_ROUTES = 60
_MOST_CROSSINGS = 3
# Between ways of equal PA: the shorter, the one with no test to fail, the one with fewer crossings.
_PER_LENGTH, _PER_TEST, _PER_CROSSING = 0.005, 0.5, 0.04


@dataclass(frozen=True, eq=False)
class Portal:
    """A place to cross a gate, in one direction: a base at `near` is in contact, and lands about `far`."""

    gate: Gate
    near: Point
    far: Point


class _Lead(NamedTuple):
    """An entry in the search's queue: the crossings made so far, and a walk from `here` that is next.

    The walk leads to `portal`, or to the goal if that is None. `here` is None once the walk is priced.
    """

    spent: float
    way: tuple[Portal, ...]
    here: Point | None
    portal: Portal | None


class Portals:
    """The crossing points that a team might use in this activation, found for its largest base."""

    def __init__(self, view: Skirmish, team: str, finder: Pathfinder) -> None:
        self._rules = view.rules
        self._figure = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self._finder = finder
        self._pa = view.teams[team].pa
        self._rate = view.movement_terrain(self._figure).ground.best_rate
        self._radius = finder.figures[self._figure].base.radius
        # A goal this near to the landing place needs no move after the crossing.
        self.snap = self._rules.crossing_slack + self._radius
        self._region = lru_cache(maxsize=4096)(finder.router(self._figure).region)
        self._costs: dict[tuple[Point, Point], float] = {}
        hub, span = shapely.Point(view.centre(team)), (view.teams[team].pa + 1) / self._rate
        gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
        usable = [gate for gate in gates if gate.shape.dwithin(hub, span) and _may_cross(view, team, gate)]
        self.every = [portal for gate in usable for portal in self._along(gate, hub, span)]

    def way(
        self, team: Sequence[Point], goal: Point, closed: Collection[Portal] = (), keen: bool = False
    ) -> list[Portal] | None:
        """The crossings on the cheapest way to `goal`, for the figure at the first point of `team`.

        It is empty if walking is best, and None if there is no way. It uses none that is `closed`. At equal
        PA it avoids a climb, unless `keen`. Pricing a walk is slow, so this is an A* search that prices one
        only when its estimate comes up.
        """
        # The search is made for the largest base, which may not fit where a smaller one does.
        goal, *starts = map(self._finder.router(self._figure).nearest_free, (goal, *team))
        order, routes, reached = count(), 0, set(closed)
        heap: list[tuple[float, int, _Lead]] = []

        def expand(spent: float, way: tuple[Portal, ...]) -> None:
            origins = [way[-1].far] if way else starts
            hope = self._guess(origins[0], goal, bool(way))
            heapq.heappush(heap, (spent + hope, next(order), _Lead(spent, way, origins[0], None)))
            for portal in self.every if len(way) < _MOST_CROSSINGS else ():
                # B7: it takes only the nearest figure to make contact.
                here = min(origins, key=partial(math.dist, portal.near))
                if portal not in reached and self._region(portal.near) == self._region(here):
                    hope = self._guess(here, portal.near, True) + self._onward(portal, goal, keen)
                    heapq.heappush(heap, (spent + hope, next(order), _Lead(spent, way, here, portal)))

        expand(0, ())
        while heap:
            spent, way, here, portal = heapq.heappop(heap)[2]
            if portal in reached:
                continue
            if here is None and portal is None:
                return list(way)
            if here is None and portal:
                reached.add(portal)
                expand(spent + self._toll(portal, keen), (*way, portal))
            elif here and (portal is None or (routes := routes + 1) <= _MOST_ROUTES):
                spent += self._walk(here, portal.near if portal else goal, bool(way or portal))
                hope = self._onward(portal, goal, keen) if portal else 0
                if math.isfinite(spent):
                    heapq.heappush(heap, (spent + hope, next(order), _Lead(spent, way, None, portal)))
        return None

    def landings(self, team: Sequence[Point]) -> list[tuple[Point, float]]:
        """Where one crossing can put the team, and the PA spent by then."""
        found = []
        for portal in self.every:
            here = min(team, key=partial(math.dist, portal.near))
            toll = portal.gate.cost(self._rules)
            if self._guess(here, portal.near, True) + toll < self._pa + 1:
                found.append((portal.far, self._walk(here, portal.near, True) // 1 + toll))
        return [(far, spent) for far, spent in found if spent <= self._pa]

    def _toll(self, portal: Portal, keen: bool) -> float:
        """A crossing's PA, plus the fractions that break ties against it."""
        return (
            portal.gate.cost(self._rules)
            + _PER_CROSSING
            + _PER_TEST * (portal.gate.rule == "B8" and not keen)
        )

    def _onward(self, portal: Portal, goal: Point, keen: bool) -> float:
        """An optimistic cost for making a crossing and going on to `goal`."""
        shut_in = self._region(portal.far) != self._region(goal)
        return self._toll(portal, keen) + max(self._guess(portal.far, goal, True), shut_in)

    def _guess(self, start: Point, end: Point, snaps: bool) -> float:
        """The cost of a walk, if it were straight and over the best ground."""
        return self._priced(start, end, math.dist(start, end) * self._rate, snaps)

    def _walk(self, start: Point, end: Point, snaps: bool) -> float:
        """The cost of a walk by its real route; infinite if there is none."""
        if (start, end) not in self._costs:
            found = self._finder.router(self._figure).route(start, end)
            self._costs[start, end] = found[1] if found else math.inf
        return self._priced(start, end, self._costs[start, end], snaps)

    def _priced(self, start: Point, end: Point, cost: float, snaps: bool) -> float:
        """A walk's `cost` as whole PA, plus a fraction for its length that breaks ties.

        If it `snaps`, to or from a crossing, a very short walk takes no PA.
        """
        if math.isinf(cost):
            return cost
        free = snaps and math.dist(start, end) <= self.snap and cost <= 1
        return (0 if free else math.ceil(cost)) + min(_PER_LENGTH * cost / self._rate, 0.45)

    def _along(self, gate: Gate, hub: shapely.Point, span: float) -> list[Portal]:
        """The crossing points of one gate, both ways, within `span` of `hub` and where the base fits."""
        parts = 1 if gate.opening else math.ceil(gate.shape.length / (3 * self._radius))
        spots = [gate.shape.interpolate((part + 0.5) / parts, normalized=True) for part in range(parts)]
        figure, portals = self._finder.figures[self._figure], []
        clearance = self._radius + min(self._rules.contact / 2, self._radius / 8)
        for x, y in ((spot.x, spot.y) for spot in spots if spot.dwithin(hub, span)):
            ends = [step((x, y), gate.heading((x, y), inward), clearance) for inward in (True, False)]
            if all(self._finder.solids(self._figure).fits(figure.moved_to(end)) for end in ends):
                ways = (Portal(gate, near, far) for near, far in (ends, ends[::-1]))
                portals += [
                    way for way in ways if self._finder.stands(self._figure, figure.moved_to(way.near))
                ]
        return portals


def _may_cross(view: Skirmish, team: str, gate: Gate) -> bool:
    try:
        require_mobility(view, team, gate)
    except Refusal:
        return False
    return True
