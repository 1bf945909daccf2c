"""Looking ahead for a team: the odds of a run, and the shortest and the safest way to make it."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Formation, MoveSegment, Poses, merged, poses_after
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.hazards import Hazard, hazardous_pieces, hazards_along
from vtt.analysis.routes.planned_bounds import PlannedBound
from vtt.analysis.routes.runs import Run, Turns
from vtt.analysis.routes.scout import Manner, Scout
from vtt.analysis.routes.search import Tries
from vtt.analysis.routes.step_graph import Passage
from vtt.analysis.stepwise import Steps, finished
from vtt.catalogue import game_of
from vtt.engine.fire.exposure import Span
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation
from vtt.geometry.points import Point, shifted

# One glance works out new fields of fire for about this many figures, and the harm at so many places.
_NEW_FIELDS, _NEW_HARMS = 10, 1
# The search only estimates, so it proposes a way in each of these manners, and the exact odds choose.
# None stands for a rehearsal of the ways so far.
_MANNERS = (
    Manner(False),
    Manner(True),
    Manner(True, thin=True),
    None,
    Manner(False, 1.12),
    Manner(True, 1.12),
)
# In rounds of the search: the work after which no more ways are proposed, and what a bound's odds count as.
_MOST_WORK, _WORK_PER_BOUND, _REHEARSAL = 210, 4, 15


class RouteEvaluator(ABC):
    """Looks ahead for one team, from a view alone. It caches: keep it while the view lasts.

    With `planning`, the team need not be active, and sets off with a fresh activation. T14: its way is
    priced in the `view`, as an order is, and it is fired at in `moving`, where it counts as having moved.
    """

    # What the ground of one bound costs.
    pace = 1.0
    bounds_per_turn, bounds_spent = 1, 0
    # Whether a watcher that has fired can do so again in a later turn.
    rearms = True
    # About what one expected loss is worth, on the scale of `_harm`.
    harm_per_loss = 1.0
    # The share of the bounds of a turn at which a fresh watcher may fire.
    rate_of_fire = 1.0

    def __init__(self, view: Position, team: str, watchers: Collection[str] | None, planning: bool) -> None:
        self.view, self.team, self.planning = view, team, planning
        self.start = poses_of(view.standing[team])
        self.guide = min(self.start, key=lambda name: math.dist(self.start[name].at, view.centre(team)))
        self.moving = foreseen(view, "move", Situation(team))
        fire_model = fire_model_of(self.moving)
        self._volleys_left = cache(fire_model.volleys_left)
        counted = [foe for foe in counted_foes(view, team, watchers) if fire_model.guns(foe)]
        self.watchers = [foe for foe in counted if self._fire_chances(foe, 0) or self._fire_chances(foe, 1)]
        self.danger = DangerEstimate(
            self.moving, team, self.watchers, self._harm, list(self._hazardous_ground())
        )
        self._runs: list[Run] = []
        self._rough_harms: dict[str, dict[Point, float]] = {}
        self._asked, self._cell = 0, view.setup.rules.coherency or 1

    def _hazardous_ground(self) -> Iterator[tuple[BaseGeometry, float]]:
        """T14: the shapes that the team is not yet in and would be harmed by, with about how much."""
        for piece, hazards in hazardous_pieces(self.moving, self.team):
            if piece not in pieces_under(self.view, self.team):
                yield piece.shape, self._hazard_harm(hazards)

    def run(self, segments: Sequence[MoveSegment]) -> Run:
        """The run that those segments make, with its odds."""
        found = next((run for run in self._runs if run.segments == tuple(segments)), None)
        return found or self._kept(self._judged(tuple(segments), *self._turns(segments, None)))

    def glance(self, segments: Sequence[MoveSegment]) -> Run:
        """The run with rough odds, quick enough to follow a drag: about where it is exposed, and to whom.

        A field of fire is slow to work out, so each glance takes in only a few more.
        """
        planned_bounds, bounds, tried = (
            self._planned_bounds((tuple(segments),)),
            [],
            Counter[tuple[str, int]](),
        )
        figures = 0
        for watcher in (watcher for watcher in self.watchers if watcher not in self.danger.fields):
            if figures < _NEW_FIELDS and any(
                planned.in_reach(self.view, self.danger.guns(watcher)) for planned in planned_bounds
            ):
                self.danger.field(watcher)
                figures += len(self.view.standing[watcher])
        hazards, harm, self._asked = hazards_along(self.moving, planned_bounds), 0.0, 0
        for number, planned in enumerate(planned_bounds, 1):
            fields = self.danger.fields.items() if planned.draws_fire else ()
            seen = planned.rough_exposure(
                {w: f for w, f in fields if tried[w, planned.turn] < self._fire_chances(w, planned.turn)}
            )
            tried.update((watcher, planned.turn) for watcher in seen)
            bounds.append(Bound.of(planned, number, seen, self.danger, hazards=hazards[number - 1]))
            harm += sum(self._rough_harm(watcher, planned, spans[0]) for watcher, spans in seen.items())
        losses = min(harm / self.harm_per_loss, len(self.start))
        return Run(tuple(bounds), tuple(segments), math.exp(-harm), losses, glance=True)

    def _rough_harm(self, watcher: str, planned: PlannedBound, span: Span) -> float:
        """A watcher's harm where a span begins. A glance asks about few new places, and recalls the rest."""
        share = span[0] + 0.1 * (span[1] - span[0])
        x, y = planned.centre_line.middle.at(share).at
        known = self._rough_harms.setdefault(watcher, {})
        if (cell := (x // self._cell, y // self._cell)) not in known and self._asked < _NEW_HARMS:
            self._asked += 1
            places = planned.places(np.array([share, sum(span) / 2])).reshape(-1, 2)
            known[cell] = float(self.danger.from_watcher(watcher, places).harm.max())
        return known.get(cell, next(reversed(known.values()), 0))

    def shortest(self, waypoints: Sequence[Point]) -> Run | None:
        """The shortest run that takes the team's middle through each waypoint. None if there is no way.

        A waypoint given twice is a halt, and three times a wait for the next turn. A route that has halts, or
        begins at the team's own middle, is followed closed up from point to point, as the safest is.
        """
        halts = any(a == b for a, b in pairwise(waypoints[:-1])) or Scout.begins_here(self.start, waypoints)
        if halts and (found := self._filed(Scout(self, self.danger), waypoints)):
            return found
        segments: list[MoveSegment] = []
        for waypoint in waypoints:
            segments = self.formation.onward(segments, self.guide, self._for_guide(waypoint))
        if not merged(segments):
            return None
        if found := self._playable(segments, None, waypoints):
            return found
        # The drag's own search gives up on a way with many crossings.
        scout, segments = Scout(self, DangerEstimate(self.view, self.team, [], self._harm)), []
        for waypoint in waypoints:
            onward = finished(scout.proposal(poses_after(self.start, segments), waypoint, Manner(True)))
            if not onward.segments:
                return None
            segments += onward.segments
        return self._playable(segments, None, waypoints)

    def safest(self, goal: Point, rival: Run | None = None) -> Run | None:
        """The safest run found to `goal`. The `rival` to beat is the shortest, unless it is given."""
        rival = rival or self.shortest([goal])
        return rival and finished(self.searching(goal, rival))

    def searching(self, goal: Point, rival: Run) -> Steps[Run]:
        """`safest`, in steps between which a frame may be drawn. In play it ends where the `rival` does."""
        best, tried, scout = rival, list[list[Point]](), Scout(self, self.danger)
        ends = None if self.planning else poses_after(self.start, rival.segments)
        # A goal with no room for the team is where the rival ends.
        end, judged = rival.bounds[-1].path[-1], 0.0
        goal = goal if scout.filing.reaches(goal, goal) else end
        miss = max(math.dist(end, goal), scout.near_enough)
        for manner in _MANNERS:
            if not best.risky or (
                manner and not manner.thin and scout.rounds + _WORK_PER_BOUND * judged > _MOST_WORK
            ):
                continue
            if manner:
                waypoints, segments = yield from scout.proposal(self.start, goal, manner, ends)
            else:
                drawn = [point for bound in rival.bounds for point in bound.path[1:]]
                waypoints, segments = yield from scout.rehearsed(goal, [*tried, drawn], ends)
                judged += _REHEARSAL
            if segments and waypoints not in tried:
                tried.append(waypoints)
                yield
                found = self._playable(segments, self.danger, waypoints)
                judged += sum(bound.risky + 0.5 for bound in found.bounds) if found else 0
                if found and found.safer_than(best) and math.dist(found.bounds[-1].path[-1], goal) <= miss:
                    best = found
        return best

    def _filed(self, scout: Scout, waypoints: Sequence[Point]) -> Run | None:
        segments = scout.filed(self.start, waypoints, None, set())
        return self._playable(segments, self.danger, waypoints) if segments else None

    def _for_guide(self, point: Point) -> Point:
        """Where the guide stands with the team's middle at `point`; or that, if a wall is between."""
        spot = shifted(self.start[self.guide].at, self.view.centre(self.team), point)
        finder = self.formation.finder
        reachable = finder.solids(self.guide).passes(finder.figures[self.guide].moved_to(point), spot)
        return spot if reachable else point

    def _playable(
        self, segments: Sequence[MoveSegment], danger: DangerEstimate | None, waypoints: Sequence[Point]
    ) -> Run | None:
        """The run, if the engine would accept it. With a `danger`, it halts between turns out of sight."""
        turns, playable = self._turns(segments, danger)
        if not (playable and merged(segments)):
            return None
        return self._kept(replace(self._judged(tuple(segments), turns, playable), waypoints=tuple(waypoints)))

    def _kept(self, run: Run) -> Run:
        """The run with its `spent` bounds filled in. The last few are cached."""
        run = replace(run, spent=tuple(self._spent(run)))
        self._runs = [run, *self._runs[:7]]
        return run

    def _spent(self, run: Run) -> Iterator[int]:
        """The numbers of the bounds that cross the field of a watcher with no fire left."""
        tried = Counter[tuple[str, int]]()
        for bound in run.bounds:
            spent = (
                w for (w, turn), n in tried.items() if turn == bound.turn and n >= self._fire_chances(w, turn)
            )
            if any(
                self.danger.field(watcher).intersects(shapely.LineString(bound.path)) for watcher in spent
            ):
                yield bound.number
            tried.update((watcher, bound.turn) for watcher in bound.watchers)

    def tries(self, danger: DangerEstimate) -> Tries:
        """How often each watcher may fire. A hazard is met once, however long the team is in it."""
        hazards = len(danger.shapes()) - len(danger.watchers)
        first, later = (
            np.array(
                [*(self._fire_chances(watcher, turn) for watcher in danger.watchers), *[1 - turn] * hazards]
            )
            for turn in (0, 1)
        )
        return Tries(first.astype(float), later * float(self.rearms), self.bounds_per_turn, self.bounds_spent)

    def passages(self) -> Sequence[Passage]:
        """The ways through obstacles that take an action of their own."""
        return ()

    def doorways(self) -> list[Point]:
        """Places that a search must not miss, however coarse its grid."""
        return []

    def crossing(self, poses: Poses, passage: int) -> list[MoveSegment] | None:
        """The way through a passage from about its near end; None if the team cannot all take it."""
        return None

    @cached_property
    def formation(self) -> Formation:
        return self._unlimited_formation()

    @abstractmethod
    def _unlimited_formation(self) -> Formation:
        """A formation for the team that can go anywhere on the table."""

    @abstractmethod
    def _fire_chances(self, watcher: str, turn: int) -> float:
        """How many chances to fire the watcher may take in that turn."""

    @abstractmethod
    def _harm(self, watcher: str, at: Point) -> float:
        """About what one chance to fire is worth to the watcher, from 0 up, with the team there."""

    @abstractmethod
    def _hazard_harm(self, hazards: Sequence[Hazard]) -> float:
        """About what those hazards are worth, on the scale of `_harm`."""

    @abstractmethod
    def _turns(self, segments: Sequence[MoveSegment], danger: DangerEstimate | None) -> tuple[Turns, bool]:
        """What each activation plays, and whether the engine would accept it all."""

    @abstractmethod
    def _planned_bounds(self, turns: Turns) -> list[PlannedBound]:
        """The turns, cut into bounds."""

    @abstractmethod
    def _judged(self, segments: tuple[MoveSegment, ...], turns: Turns, playable: bool) -> Run:
        """The run, with its exact odds."""


def counted_foes(view: Position, team: str, watchers: Collection[str] | None) -> list[str]:
    """The team's enemies on the table, or those of them that are among the `watchers`."""
    foes = view.teams_of(view.setup.opponent(view.first_figure(team).side))
    return [foe for foe in foes if watchers is None or foe in watchers]


def route_evaluator_for(
    view: Position, team: str, *, watchers: Collection[str] | None = None, planning: bool = False
) -> RouteEvaluator:
    """The evaluator of the view's game, for one team. `watchers` limits the enemy teams that are counted."""
    return game_of(view).route_evaluator()(view, team, watchers, planning)


def planning_evaluator(view: Position, team: str, watchers: Collection[str]) -> RouteEvaluator:
    """The planner's evaluator: the team sets off afresh, and all those `watchers` are ready to fire."""
    return route_evaluator_for(fire_model_of(view).on_watch(watchers), team, watchers=watchers, planning=True)
