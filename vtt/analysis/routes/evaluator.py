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
from vtt.analysis.routes.following import Follower, begins_here
from vtt.analysis.routes.hazards import Hazard, hazardous_pieces, hazards_along
from vtt.analysis.routes.planned_bounds import PlannedBound
from vtt.analysis.routes.rough_harms import RoughHarms
from vtt.analysis.routes.runs import Run, Turns
from vtt.analysis.routes.scout import Manner, Proposal, Scout
from vtt.analysis.routes.search import Tries
from vtt.analysis.routes.step_graph import Passage
from vtt.analysis.stepwise import Steps, finished
from vtt.catalogue import game_of
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation
from vtt.geometry.points import Point, shifted

# One glance works out new fields of fire for about this many figures.
_NEW_FIELDS = 10
# The search only estimates, so it proposes a way in several manners, and the exact odds choose.
_FIRST_MANNERS = (Manner(False), Manner(True), Manner(True, thin=True))
_LATER_MANNERS = (Manner(False, 1.12),)
# In rounds of the search: the work after which no more manners are tried, and what judging a bound adds.
_MOST_WORK, _PER_BOUND, _PER_WATCHER = 150, 2, 2.5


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
        self._rough = RoughHarms(self.danger, view.setup.rules.coherency or 1)

    def _hazardous_ground(self) -> Iterator[tuple[BaseGeometry, float]]:
        """T14: the shapes that the team is not yet in and would be harmed by, with about how much."""
        for piece, hazards in hazardous_pieces(self.moving, self.team):
            if piece not in pieces_under(self.view, self.team):
                yield piece.shape, self._hazard_harm(hazards)

    def run(self, segments: Sequence[MoveSegment]) -> Run:
        """The run that those segments make, with its odds."""
        found = next((run for run in self._runs if run.segments == tuple(segments)), None)
        return found or self._kept(finished(self._judged(tuple(segments), *self._turns(segments, None))))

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
        hazards, harm = hazards_along(self.moving, planned_bounds), 0.0
        self._rough.may_ask = True
        for number, planned in enumerate(planned_bounds, 1):
            fields = self.danger.fields.items() if planned.draws_fire else ()
            seen = planned.rough_exposure(
                {w: f for w, f in fields if tried[w, planned.turn] < self._fire_chances(w, planned.turn)}
            )
            tried.update((watcher, planned.turn) for watcher in seen)
            bounds.append(Bound.of(planned, number, seen, self.danger, hazards=hazards[number - 1]))
            harm += sum(self._rough.harm(watcher, planned, spans[0]) for watcher, spans in seen.items())
        losses = min(harm / self.harm_per_loss, len(self.start))
        return Run(tuple(bounds), tuple(segments), math.exp(-harm), losses, glance=True)

    def shortest(self, waypoints: Sequence[Point]) -> Run | None:
        """The shortest run that takes the team's middle through each waypoint. None if there is no way.

        A waypoint given twice is a halt, and three times a wait for the next turn. A route that has halts, or
        begins at the team's own middle, is followed closed up from point to point, as the safest is.
        """
        return finished(self.following(waypoints))

    def following(self, waypoints: Sequence[Point]) -> Steps[Run | None]:
        """`shortest`, in steps between which a frame may be drawn."""
        if any(a == b for a, b in pairwise(waypoints[:-1])) or begins_here(self.start, waypoints):
            moves = Follower(self, self.danger).moves(self.start, waypoints, None, set())
            if found := (yield from self._playable(moves or [], self.danger, waypoints)):
                return found
        segments: list[MoveSegment] = []
        for waypoint in waypoints:
            segments = yield from self.formation.seeking(segments, self.guide, self._for_guide(waypoint))
        if not merged(segments):
            return None
        if found := (yield from self._playable(segments, None, waypoints)):
            return found
        # The drag's own search gives up on a way with many crossings.
        scout, segments = Scout(self, DangerEstimate(self.view, self.team, [], self._harm)), []
        for waypoint in waypoints:
            onward = yield from scout.proposal(poses_after(self.start, segments), waypoint, Manner(True))
            if not onward.segments:
                return None
            segments += onward.segments
        return (yield from self._playable(segments, None, waypoints))

    def safest(self, goal: Point, rival: Run | None = None) -> Run | None:
        """The safest run found to `goal`. The `rival` to beat is the shortest, unless it is given."""
        rival = rival or self.shortest([goal])
        return rival and finished(self.searching(goal, rival))

    def searching(self, goal: Point, rival: Run) -> Steps[Run]:
        """`safest`, in steps between which a frame may be drawn. In play it ends where the `rival` does."""
        scout, end = Scout(self, self.danger), rival.bounds[-1].path[-1]
        ends = None if self.planning else poses_after(self.start, rival.segments)
        # A goal with no room for the team is where the rival ends.
        goal = goal if scout.filing.reaches(goal, goal) else end
        best, tried, work = rival, list[list[Point]](), 0.0

        def proposals() -> Iterator[Steps[Proposal]]:
            for manner in _FIRST_MANNERS:
                if manner.thin or scout.rounds + work < _MOST_WORK:
                    yield scout.proposal(self.start, goal, manner, ends)
            yield scout.rehearsed(
                goal, [*tried, [at for bound in rival.bounds for at in bound.path[1:]]], ends
            )
            if scout.rounds + work < _MOST_WORK:
                yield scout.rehearsed(goal, [], ends)
            for manner in _LATER_MANNERS:
                if scout.rounds + work < _MOST_WORK:
                    yield scout.proposal(self.start, goal, manner, ends)

        for steps in proposals():
            if not best.risky:
                break
            waypoints, segments = yield from steps
            if not segments or waypoints in tried:
                continue
            tried.append(waypoints)
            if found := (yield from self._playable(segments, self.danger, waypoints)):
                work += sum(_PER_BOUND + _PER_WATCHER * len(bound.watchers) for bound in found.bounds)
                there = math.dist(found.bounds[-1].path[-1], goal) <= max(
                    math.dist(end, goal), scout.near_enough
                )
                best = found if there and found.safer_than(best) else best
        return best

    def _for_guide(self, point: Point) -> Point:
        """Where the guide stands with the team's middle at `point`; or that, if a wall is between."""
        spot = shifted(self.start[self.guide].at, self.view.centre(self.team), point)
        finder = self.formation.finder
        reachable = finder.solids(self.guide).passes(finder.figures[self.guide].moved_to(point), spot)
        return spot if reachable else point

    def _playable(
        self, segments: Sequence[MoveSegment], danger: DangerEstimate | None, waypoints: Sequence[Point]
    ) -> Steps[Run | None]:
        """The run, if the engine would accept it. With a `danger`, it halts between turns out of sight."""
        yield
        turns, playable = self._turns(segments, danger)
        if not (playable and merged(segments)):
            return None
        run = yield from self._judged(tuple(segments), turns, playable)
        return self._kept(replace(run, waypoints=tuple(waypoints)))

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

    def awkward_ground(self) -> BaseGeometry:
        """Where a figure's centre may pass, but does not stop."""
        return shapely.Polygon()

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
    def _judged(self, segments: tuple[MoveSegment, ...], turns: Turns, playable: bool) -> Steps[Run]:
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
