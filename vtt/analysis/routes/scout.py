"""Ways for one team to a goal: searched for as waypoints, and then turned into its moves."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import MoveSegment, Poses
from vtt.analysis.routes.danger_estimate import DangerEstimate, Fire
from vtt.analysis.routes.following import Follower, Mover
from vtt.analysis.routes.rehearsal import Rehearsal
from vtt.analysis.routes.search import Leg, WaySearch
from vtt.analysis.routes.step_graph import Going, StepGraph
from vtt.analysis.stepwise import Steps
from vtt.geometry.points import Floats, Point, centre

# How many passages may prove too narrow for the whole team before the search gives up.
_MOST_CLOSED = 3
# A file is strung out along its way, and so takes up only this much of a huddle's width.
_IN_FILE = 0.7
_DECIMALS = 3


class Manner(NamedTuple):
    """How a team keeps together, `in_file` or abreast, and a factor on the price of its ground.

    One that is `thin` takes no more room than one figure, and looks only for a way that is all out of sight.
    """

    in_file: bool
    caution: float = 1
    thin: bool = False


class Proposal(NamedTuple):
    """A way's `waypoints`, with each halt given twice, and its `segments`: none if no way was found."""

    waypoints: list[Point]
    segments: list[MoveSegment]


class Scout:
    """Proposes ways for an evaluator's team that keep out of some `danger`. It caches, so keep it."""

    def __init__(self, evaluator: Mover, danger: DangerEstimate) -> None:
        self._evaluator, self._danger = evaluator, danger
        self._follower = Follower(evaluator, danger)
        self.filing, self._passages = self._follower.filing, self._follower.passages
        self.near_enough = self._follower.near_enough
        self._graphs: dict[tuple[Point, Point], tuple[StepGraph, Going]] = {}
        self._abreast: dict[tuple[Point, Point], Going] = {}
        # How much searching it has done.
        self.rounds = 0
        self._rehearsal: Rehearsal | None = None
        self._closed: set[int] = set()

    def proposal(
        self, poses: Poses, goal: Point, manner: Manner, ends: Poses | None = None
    ) -> Steps[Proposal]:
        """The way from `poses` to `goal`, and to the places `ends` if they are given."""
        evaluator, danger, middle = self._evaluator, self._danger, centre(p.at for p in poses.values())
        start = min((pose.at for pose in poses.values()), key=lambda at: math.dist(at, middle))
        # A team that is strung round a corner has its middle in the wall.
        start = middle if self.filing.reaches(start, middle) else start
        graph, going = yield from self._going(poses, start, goal, manner.in_file)
        if manner.thin:
            going = self._graphs[start, goal][1]
            exposed = going.passing.harm.sum(axis=1)[graph.heads] + going.grazing.harm.sum(axis=1)
            if graph.costs_to(np.array([graph.spot(1)]), exposed, np.zeros(len(self._passages)))[
                graph.spot(0)
            ]:
                return Proposal([], [])
        going = going._replace(bounds=going.bounds * manner.caution)
        standing = Fire(*np.max(danger.at(np.array([p.at for p in poses.values()])), axis=1, keepdims=True))
        # A team that lands this near needs no move after the crossing.
        landings = [
            2 * n + 1 for n, p in enumerate(self._passages) if math.dist(p.far, goal) < self.near_enough
        ]
        for _ in range(_MOST_CLOSED + 1):
            search = WaySearch(graph, going, evaluator.tries(danger))
            legs = yield from search.way(
                np.array([graph.spot(0)]), standing, [graph.spot(1), *landings], self._closed
            )
            self.rounds += search.rounds
            waypoints = _rounded([middle] * (1 + manner.in_file) + self._waypoints(graph, legs)[:-1])
            closed = len(self._closed)
            yield
            if legs and (segments := self._follower.moves(poses, waypoints, ends, self._closed)):
                return Proposal(waypoints, segments)
            if closed == len(self._closed):
                break
        return Proposal([], [])

    def rehearsed(self, goal: Point, seeds: Sequence[Sequence[Point]], ends: Poses | None) -> Steps[Proposal]:
        """The best way abreast that small changes make of the `seeds`, after a `proposal` to that goal."""
        poses, (graph, _) = self._evaluator.start, next(iter(self._graphs.values()))
        start, table = centre(pose.at for pose in poses.values()), self._evaluator.formation.view.setup.table
        if self._rehearsal is None:
            points = np.array([start, goal, *(point for seed in seeds for point in seed)])
            margin = max(graph.pace / graph.ground.rate, 0.3 * math.dist(start, goal))
            box = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
            offsets, tries = (
                np.array(list(self.filing.closed_up(poses).values())),
                self._evaluator.tries(self._danger),
            )
            box, awkward = box.clip(0, (table.width, table.height)), self._evaluator.awkward_ground()
            self._rehearsal = Rehearsal(graph, self._danger, tries, offsets, box, awkward)
        waypoints = _rounded([start, *(yield from self._rehearsal.best(start, goal, seeds))])
        return Proposal(waypoints, self._follower.moves(poses, waypoints, ends, set()) or [])

    def best_ends(self, start: BaseGeometry, goal: BaseGeometry) -> Steps[tuple[Point, Point] | None]:
        """The two ends of the safest way from anywhere in `start` to anywhere in `goal`, if there is one."""
        first, last = (ground.representative_point() for ground in (start, goal))
        graph, going = yield from self._going(
            self._evaluator.start, (first.x, first.y), (last.x, last.y), False
        )
        starts, ends = (graph.nodes_in(ground, spot) for spot, ground in enumerate((start, goal)))
        starts = np.setdiff1d(starts, ends)
        search = WaySearch(graph, going, self._evaluator.tries(self._danger))
        legs = yield from search.way(starts, going.standing.at(starts), ends.tolist())
        if not legs:
            return None
        walk, passage, _ = legs[-1]
        (x, y), (u, v) = graph.nodes[
            [legs[0].walk[0], walk[-1] if passage is None else 2 * passage + 1]
        ].tolist()
        return (x, y), (u, v)

    def _going(
        self, poses: Poses, start: Point, goal: Point, in_file: bool
    ) -> Steps[tuple[StepGraph, Going]]:
        """The graph whose first two spots are `start` and `goal`, and what the team meets on it."""
        evaluator, danger = self._evaluator, self._danger
        if (start, goal) not in self._graphs:
            for watcher in danger.watchers:
                yield
                danger.field(watcher)
            yield
            spots = [start, goal, *evaluator.doorways()]
            graph = StepGraph(evaluator.formation.finder, evaluator.pace, self._passages, spots)
            yield
            self._graphs[start, goal] = graph, (yield from Going.alone(graph, danger))
        graph, alone = self._graphs[start, goal]
        yield
        if in_file or len(poses) == 1:
            return graph, alone.in_file(graph, self.filing.spread * _IN_FILE)
        if (start, goal) not in self._abreast:
            self._abreast[start, goal] = alone.abreast(
                graph, danger, _outermost(self.filing.closed_up(poses))
            )
        return graph, self._abreast[start, goal]

    def _waypoints(self, graph: StepGraph, legs: Sequence[Leg]) -> list[Point]:
        points: list[Point] = []
        for walk, passage, waits in legs:
            points += points[-1:] * waits
            way = graph.straightened(graph.nodes[walk], self._danger) if len(walk) > 1 else []
            points += [*way[1:], *way[-1:]]
            if passage is not None:
                near, far, *_ = self._passages[passage]
                points += [far, far] if way else [near, far, far]
        return points


def _rounded(points: Sequence[Point]) -> list[Point]:
    return [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in points]


def _outermost(offsets: Mapping[str, Point]) -> Floats:
    """The few offsets that reach farthest in each direction."""
    every, angles = np.array(list(offsets.values())), np.linspace(0, math.tau, 6, endpoint=False)
    return np.asarray(every[np.unique((every @ [np.cos(angles), np.sin(angles)]).argmax(axis=0))])
