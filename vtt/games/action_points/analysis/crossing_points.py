"""Choosing where to cross: the fewest PA from here to there, by way of obstacles and openings."""

import heapq
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import count
from typing import NamedTuple

import shapely

from vtt.analysis.stepwise import Steps
from vtt.engine.events import Refusal
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.special.lookup import require_allowed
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
class CrossingPoint:
    """A place to cross a gate, in one direction: a base at `near` is in contact, and lands about `far`."""

    gate: Gate
    near: Point
    far: Point


class _Candidate(NamedTuple):
    """An entry in the search's queue: the crossings made so far, and a walk from `here` that is next.

    The walk leads to `crossing`, or to the goal if that is None. `here` is None once the walk is priced.
    """

    spent: float
    way: tuple[CrossingPoint, ...]
    here: Point | None
    crossing: CrossingPoint | None


class CrossingPoints:
    """The crossing points that a team might use in this activation, found for its largest base."""

    def __init__(self, view: Skirmish, team: str, finder: Pathfinder) -> None:
        self._rules = view.rules_of(team)
        self._figure = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self._finder = finder
        self._pa = view.teams[team].pa
        self._rate = view.movement_terrain(self._figure).ground.best_rate
        self._radius = finder.figures[self._figure].base.radius
        # A goal this near to the landing place needs no move after the crossing.
        self.snap = self._rules.crossing_slack + self._radius
        self._region = lru_cache(maxsize=4096)(finder.router(self._figure).region)
        self._approaches = lru_cache(maxsize=512)(self._approaches_from)
        self._costs: dict[tuple[Point, Point], float] = {}
        hub = shapely.Point(view.centre(team))
        span = (view.teams[team].pa + 1) / self._rate
        gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
        usable = [gate for gate in gates if gate.shape.dwithin(hub, span) and _may_cross(view, team, gate)]
        self.points = [crossing for gate in usable for crossing in self._along(gate, hub, span)]

    def searching(
        self,
        team: Sequence[Point],
        goal: Point,
        closed: Collection[CrossingPoint] = (),
        favour_climbs: bool = False,
    ) -> Steps[list[CrossingPoint]]:
        """The crossings on the cheapest way to `goal`, for the figure at the first point of `team`.

        It is empty if walking is best, or if there is no way. It uses none that is `closed`. At equal
        PA it avoids a climb, unless `favour_climbs`. Pricing a walk is slow, so this is an A* search that
        prices one only when its estimate comes up.
        """
        # The search is made for the largest base, which may not fit where a smaller one does.
        goal, *starts = map(self._finder.router(self._figure).nearest_free, (goal, *team))
        order = count()
        routes = 0
        reached = set(closed)
        heap: list[tuple[float, int, _Candidate]] = []

        onward = cache(lambda crossing: self._onward_cost(crossing, goal, favour_climbs))

        def push(candidate: _Candidate, estimate: float) -> None:
            heapq.heappush(heap, (candidate.spent + estimate, next(order), candidate))

        def expand(spent: float, way: tuple[CrossingPoint, ...]) -> None:
            origins = [way[-1].far] if way else starts
            estimate = self._straight_cost(origins[0], goal, bool(way))
            push(_Candidate(spent, way, origins[0], None), estimate)
            if len(way) >= _MOST_CROSSINGS:
                return
            for crossing, here, estimate in self._approaches(tuple(origins)):
                if crossing not in reached:
                    push(_Candidate(spent, way, here, crossing), estimate + onward(crossing))

        expand(0, ())
        while heap:
            spent, way, here, crossing = heapq.heappop(heap)[2]
            if crossing in reached:
                continue
            if here is None and crossing is None:
                return list(way)
            if here is None and crossing:
                reached.add(crossing)
                expand(spent + self._crossing_cost(crossing, favour_climbs), (*way, crossing))
            elif here:
                if crossing:
                    routes += 1
                    if routes > _MOST_ROUTES:
                        continue
                yield
                spent += self._walk_cost(here, crossing.near if crossing else goal, bool(way or crossing))
                estimate = onward(crossing) if crossing else 0
                if math.isfinite(spent):
                    push(_Candidate(spent, way, None, crossing), estimate)
        return []

    def _approaches_from(self, origins: tuple[Point, ...]) -> list[tuple[CrossingPoint, Point, float]]:
        """The crossing points that can be walked to, each with the nearest origin and an optimistic cost."""
        found = []
        for crossing in self.points:
            # B7: it takes only the nearest figure to make contact.
            here = min(origins, key=partial(math.dist, crossing.near))
            if self._region(crossing.near) == self._region(here):
                found.append((crossing, here, self._straight_cost(here, crossing.near, True)))
        return found

    def landings(self, team: Sequence[Point]) -> list[tuple[Point, float]]:
        """Where one crossing can put the team, and the PA spent by then."""
        found = []
        for crossing in self.points:
            here = min(team, key=partial(math.dist, crossing.near))
            crossing_cost = crossing.gate.cost(self._rules)
            if self._straight_cost(here, crossing.near, True) + crossing_cost < self._pa + 1:
                found.append((crossing.far, self._walk_cost(here, crossing.near, True) // 1 + crossing_cost))
        return [(far, spent) for far, spent in found if spent <= self._pa]

    def _crossing_cost(self, crossing: CrossingPoint, favour_climbs: bool) -> float:
        """A crossing's PA, plus the fractions that break ties against it."""
        cost = crossing.gate.cost(self._rules) + _PER_CROSSING
        return cost + _PER_TEST if crossing.gate.is_climbed and not favour_climbs else cost

    def _onward_cost(self, crossing: CrossingPoint, goal: Point, favour_climbs: bool) -> float:
        """An optimistic cost for making a crossing and going on to `goal`."""
        # A goal in another region takes one more crossing.
        least = 0 if self._region(crossing.far) == self._region(goal) else 1
        return self._crossing_cost(crossing, favour_climbs) + max(
            self._straight_cost(crossing.far, goal, True), least
        )

    def _straight_cost(self, start: Point, end: Point, snaps: bool) -> float:
        """The cost of a walk, if it were straight and over the best ground."""
        return self._in_pa(start, end, math.dist(start, end) * self._rate, snaps)

    def _walk_cost(self, start: Point, end: Point, snaps: bool) -> float:
        """The cost of a walk by its real route; infinite if there is none."""
        if (start, end) not in self._costs:
            found = self._finder.router(self._figure).route(start, end)
            self._costs[start, end] = found[1] if found else math.inf
        return self._in_pa(start, end, self._costs[start, end], snaps)

    def _in_pa(self, start: Point, end: Point, cost: float, snaps: bool) -> float:
        """A walk's `cost` as whole PA, plus a fraction for its length that breaks ties.

        If it `snaps`, to or from a crossing, a very short walk takes no PA.
        """
        if math.isinf(cost):
            return cost
        free = snaps and math.dist(start, end) <= self.snap and cost <= 1
        return (0 if free else math.ceil(cost)) + min(_PER_LENGTH * cost / self._rate, 0.45)

    def _along(self, gate: Gate, hub: shapely.Point, span: float) -> list[CrossingPoint]:
        """The crossing points of one gate, both ways, within `span` of `hub` and where the base fits."""
        parts = 1 if gate.opening else math.ceil(gate.shape.length / (3 * self._radius))
        spots = [gate.shape.interpolate((part + 0.5) / parts, normalized=True) for part in range(parts)]
        figure = self._finder.figures[self._figure]
        crossings = []
        clearance = self._radius + min(self._rules.contact / 2, self._radius / 8)
        for x, y in ((spot.x, spot.y) for spot in spots if spot.dwithin(hub, span)):
            ends = [step((x, y), gate.heading((x, y), inward), clearance) for inward in (True, False)]
            if all(self._finder.solids(self._figure).fits(figure.moved_to(end)) for end in ends):
                ways = (CrossingPoint(gate, near, far) for near, far in (ends, ends[::-1]))
                crossings += [
                    way for way in ways if self._finder.stands(self._figure, figure.moved_to(way.near))
                ]
        return crossings


def _may_cross(view: Skirmish, team: str, gate: Gate) -> bool:
    try:
        require_allowed(view, team, "cross")
        require_mobility(view, team, gate)
    except Refusal:
        return False
    return True
