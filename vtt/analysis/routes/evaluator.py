"""Looking ahead for a team: the odds of a run, and the shortest and the safest way to make it."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Formation, MoveSegment, Poses, merged, poses_after
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.detours import HarmCounter, detours
from vtt.analysis.routes.hazards import Hazard, hazardous_pieces, hazards_along
from vtt.analysis.routes.lanes import Lane, LaneFinder, Passage
from vtt.analysis.routes.planned_bounds import PlannedBound, spots_along
from vtt.analysis.routes.runs import Run, Turns
from vtt.catalogue import game_of
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation
from vtt.geometry.points import Point, shifted

# One glance works out new fields of fire for about this many figures.
_NEW_FIELDS = 10
_MOST_LANES = 4
_MOST_DETOURS, _MOST_JUDGED = 4, 2
# A way may look this much worse than it turns out.
_ROUGHNESS = 1.25
# The ground is only priced roughly, so lanes are tried with more and more haste.
_HASTES = (0, 0.04, 0.2)


class RouteEvaluator(ABC):
    """Looks ahead for one team, from a view alone. It caches: keep it while the view lasts.

    With `planning`, the team need not be active, and sets off with a fresh activation. T14: its way is
    priced in the `view`, as an order is, and it is fired at in `moving`, where it counts as having moved.
    """

    # What the ground of one bound costs.
    pace = 1.0
    bounds_per_turn = 1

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
        """The run without its odds, quick enough to follow a drag: about where it is exposed, and to whom.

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
        hazards = hazards_along(self.moving, planned_bounds)
        for number, planned in enumerate(planned_bounds, 1):
            fields = self.danger.fields.items() if planned.draws_fire else ()
            seen = planned.rough_exposure(
                {w: f for w, f in fields if tried[w, planned.turn] < self._fire_chances(w, planned.turn)}
            )
            tried.update((watcher, planned.turn) for watcher in seen)
            bounds.append(Bound.of(planned, number, seen, self.danger, hazards=hazards[number - 1]))
        return Run(tuple(bounds), tuple(segments), glance=True)

    def shortest(self, waypoints: Sequence[Point]) -> Run | None:
        """The shortest run that takes the team's middle through each waypoint. None if there is no way."""
        segments: list[MoveSegment] = []
        waypoints = [self._for_guide(waypoint) for waypoint in waypoints]
        for waypoint in waypoints:
            segments = self._formation.onward(segments, self.guide, waypoint)
        if not merged(segments):
            return None
        if found := self._playable(segments, None):
            return found
        # The drag's own search gives up on a way with many crossings.
        lane_finder, segments = (
            self._lane_finder_for(DangerEstimate(self.view, self.team, [], self._harm)),
            [],
        )
        for waypoint in waypoints:
            if (onward := self._by_lane(lane_finder, poses_after(self.start, segments), waypoint)) is None:
                return None
            segments += onward[1]
        return self._playable(segments, None)

    def safest(self, goal: Point, rival: Run | None = None) -> Run | None:
        """The safest run found to `goal`. The `rival` to beat is the shortest, unless it is given."""
        rival = rival or self.shortest([goal])
        if rival is None or not rival.risky:
            return rival
        ends, ways = poses_after(self.start, rival.segments), list[tuple[float, list[MoveSegment]]]()
        for segments in self._proposals(ends):
            if all(segments != other for _, other in ways):
                ways.append((self._estimate(segments), segments))
                if not ways[-1][0]:
                    break
        # The odds are slow, so only the ways that promise most are judged.
        bar, best = self._estimate(rival.segments) * _ROUGHNESS, rival
        promising = (
            segments for estimate, segments in sorted(ways, key=lambda way: way[0]) if estimate <= bar
        )
        judged = filter(None, (self._playable(segments, self.danger) for segments in promising))
        for found in islice(judged, _MOST_JUDGED if self.bounds_per_turn > 1 else 1):
            best = found if found.safer_than(best) else best
            if not best.risky:
                break
        return best

    def _proposals(self, ends: Poses) -> Iterator[list[MoveSegment]]:
        """Moves to `ends` that may be safer: by lanes, and then by detours from the last of them."""
        lane_finder, goal, lane = self._lane_finder, ends[self.guide].at, None
        for haste in _HASTES:
            if found := self._by_lane(lane_finder, self.start, goal, ends, haste):
                lane, segments = found
                yield segments
        if lane and self.bounds_per_turn > 1:
            ranked = detours(self._formation.finder, self.guide, lane, self.pace, self._harm_counter)
            for detour in ranked[:_MOST_DETOURS]:
                if filed := self._along(lane_finder, self.start, detour, ends, set()):
                    yield filed

    def _for_guide(self, point: Point) -> Point:
        """Where the guide stands with the team's middle at `point`; or that, if a wall is between."""
        spot = shifted(self.start[self.guide].at, self.view.centre(self.team), point)
        finder = self._formation.finder
        reachable = finder.solids(self.guide).passes(finder.figures[self.guide].moved_to(point), spot)
        return spot if reachable else point

    def _playable(self, segments: Sequence[MoveSegment], danger: DangerEstimate | None) -> Run | None:
        """The run, if the engine would accept it. With a `danger`, it halts between turns out of sight."""
        turns, playable = self._turns(segments, danger)
        return self._kept(self._judged(tuple(segments), turns, playable)) if playable else None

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

    def _estimate(self, segments: Sequence[MoveSegment]) -> float:
        """The rough harm of a move, which is much quicker to find than its odds."""
        return self._harm_counter.of([spots_along(self._planned_bounds((tuple(segments),)), self.pace)])[0]

    @cached_property
    def _harm_counter(self) -> HarmCounter:
        return HarmCounter(self.danger, self.bounds_per_turn, self._fire_chances)

    def _by_lane(
        self, lane_finder: LaneFinder, start: Poses, goal: Point, shape: Poses | None = None, haste: float = 0
    ) -> tuple[Lane, list[MoveSegment]] | None:
        """A lane to `goal`, and the move along it. Where the whole team cannot pass, another is tried."""
        closed: set[int] = set()
        for tried in range(_MOST_LANES):
            if (
                len(closed) < tried
                or (lane := lane_finder.lane(start[self.guide].at, goal, closed, haste)) is None
            ):
                break
            if segments := self._along(lane_finder, start, lane, shape, closed):
                return lane, segments
        return None

    def _along(
        self, lane_finder: LaneFinder, poses: Poses, lane: Lane, shape: Poses | None, closed: set[int]
    ) -> list[MoveSegment] | None:
        """The team's move along a lane. A passage that it cannot all take is added to the `closed`."""
        segments: list[MoveSegment] = []
        for walk, number in zip(lane.walks, lane.passages, strict=False):
            if (through := self._through_passage(lane_finder, poses, walk, number)) is None:
                closed.add(number)
                return None
            segments, poses = segments + through, poses_after(poses, through)
        hub = lane.walks[-1][-1]
        wishes = shape or {name: pose.moved_to(hub) for name, pose in poses.items()}
        order = sorted(wishes, key=lambda name: (name != self.guide, math.dist(wishes[name].at, hub)))
        ends = lane_finder.huddle({name: wishes[name] for name in order}, hub)
        if not ends:
            return None
        follow = lane_finder.walk_in_file if lane.timed else lane_finder.walk
        last = follow(poses, lane.walks[-1], ends)
        return None if last is None else [*segments, last]

    @cached_property
    def _lane_finder(self) -> LaneFinder:
        return self._lane_finder_for(self.danger)

    def _lane_finder_for(self, danger: DangerEstimate) -> LaneFinder:
        return LaneFinder(self._formation.finder, danger, self.pace, self._passages(), self._doorways())

    def _passages(self) -> Sequence[Passage]:
        """The ways through obstacles that take an action of their own."""
        return ()

    def _doorways(self) -> Sequence[Point]:
        """Places that a search must not miss, however coarse its grid."""
        return ()

    def _through_passage(
        self, lane_finder: LaneFinder, poses: Poses, walk: Sequence[Point], passage: int
    ) -> list[MoveSegment] | None:
        """The walk up to a passage, and the way through it."""
        return None

    @cached_property
    def _formation(self) -> Formation:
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
