"""Choosing where to cross: the fewest PA from here to there, by way of obstacles and openings."""

import heapq
import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import shapely

from vtt.engine.events import Refusal
from vtt.engine.routing import Pathfinder
from vtt.geometry.points import Point, step
from vtt.rulesets.action_points.crossing import require_mobility
from vtt.rulesets.action_points.gates import Gate, gates_of
from vtt.rulesets.action_points.skirmish import Skirmish

_MOST_ROUTES = 60
_MOST_CROSSINGS = 3
# Between ways of equal PA: the shorter, the one with no test to fail, the one with fewer crossings.
_PER_LENGTH, _PER_TEST, _PER_CROSSING = 0.001, 0.5, 0.05


@dataclass(frozen=True, eq=False)
class Portal:
    """One place on a gate, crossed one way: a base at `near` is in contact, and lands about `far`."""

    gate: Gate
    near: Point
    far: Point


class Portals:
    """The portals that a team might use in this activation, as one of its figures finds them."""

    def __init__(self, view: Skirmish, team: str, finder: Pathfinder) -> None:
        self._rules = view.rules
        self._figure = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self._finder = finder
        self._rate = view.going(self._figure).ground.best_rate
        self._radius = finder.figures[self._figure].base.radius
        # A goal this near to the landing place needs no move after the crossing.
        self.snap = self._rules.crossing_slack + self._radius
        self._region = lru_cache(maxsize=4096)(finder.router(self._figure).region)
        self._costs: dict[tuple[Point, Point], float] = {}
        hub, span = shapely.Point(view.centre(team)), (view.teams[team].pa + 1) / self._rate
        gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
        usable = [gate for gate in gates if gate.shape.dwithin(hub, span) and _may_cross(view, team, gate)]
        self._portals = [portal for gate in usable for portal in self._along(gate, hub, span)]

    def way(self, start: Point, goal: Point, closed: Collection[Portal] = ()) -> list[Portal] | None:
        """Empty if walking is best; None if there is no way. Routes are only worked out when they lead."""
        order, routes = count(), 0
        heap: list[tuple[float, int, float, tuple[Portal, ...], Portal | None, bool]] = []
        reached = set(closed)

        def expand(spent: float, way: tuple[Portal, ...]) -> None:
            here = way[-1].far if way else start
            heapq.heappush(
                heap, (spent + self._guess(here, goal, bool(way)), next(order), spent, way, None, False)
            )
            for portal in self._portals if len(way) < _MOST_CROSSINGS else ():
                if portal not in reached and self._region(portal.near) == self._region(here):
                    hope = self._guess(here, portal.near, True) + self._onward(portal, goal)
                    heapq.heappush(heap, (spent + hope, next(order), spent, way, portal, False))

        expand(0, ())
        while heap:
            _, _, spent, way, portal, known = heapq.heappop(heap)
            if known and portal is None:
                return list(way)
            if portal in reached:
                continue
            if known and portal:
                reached.add(portal)
                expand(spent + self._toll(portal), (*way, portal))
                continue
            here, there = way[-1].far if way else start, portal.near if portal else goal
            routes += (here, there) not in self._costs
            if routes > _MOST_ROUTES and portal and (here, there) not in self._costs:
                continue
            spent += self._walk(here, there, bool(way or portal))
            if math.isfinite(spent):
                hope = self._onward(portal, goal) if portal else 0
                heapq.heappush(heap, (spent + hope, next(order), spent, way, portal, True))
        return None

    def _toll(self, portal: Portal) -> float:
        return portal.gate.cost(self._rules) + _PER_CROSSING + _PER_TEST * (portal.gate.rule == "B8")

    def _onward(self, portal: Portal, goal: Point) -> float:
        shut_in = self._region(portal.far) != self._region(goal)
        return self._toll(portal) + max(self._guess(portal.far, goal, True), shut_in)

    def _guess(self, start: Point, end: Point, snaps: bool) -> float:
        return self._priced(start, end, math.dist(start, end) * self._rate, snaps)

    def _walk(self, start: Point, end: Point, snaps: bool) -> float:
        if (start, end) not in self._costs:
            found = self._finder.router(self._figure).route(start, end)
            self._costs[start, end] = found[1] if found else math.inf
        return self._priced(start, end, self._costs[start, end], snaps)

    def _priced(self, start: Point, end: Point, cost: float, snaps: bool) -> float:
        if math.isinf(cost):
            return cost
        free = snaps and math.dist(start, end) <= self.snap and cost <= 1
        return (0 if free else math.ceil(cost)) + _PER_LENGTH * cost / self._rate

    def _along(self, gate: Gate, hub: shapely.Point, span: float) -> list[Portal]:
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
