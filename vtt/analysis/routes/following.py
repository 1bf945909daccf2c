"""A route's waypoints, turned into the moves of a team that has closed up. It only proposes."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Protocol

from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Dash, Formation, MoveSegment, Pause, Poses, poses_after
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.filing import Filing
from vtt.analysis.routes.search import Tries
from vtt.analysis.routes.step_graph import Passage
from vtt.geometry.points import Point, Pose, centre, shifted

# A waypoint that has been rounded is still within this of its place.
_SAME = 0.01


class Mover(Protocol):
    """What a follower and a scout ask of a `RouteEvaluator`."""

    pace: float
    start: dict[str, Pose]

    @property
    def formation(self) -> Formation: ...

    def tries(self, danger: DangerEstimate) -> Tries: ...

    def passages(self) -> Sequence[Passage]: ...

    def awkward_ground(self) -> BaseGeometry: ...

    def doorways(self) -> list[Point]: ...

    def crossing(self, poses: Poses, passage: int) -> list[MoveSegment] | None: ...


def begins_here(poses: Poses, waypoints: Sequence[Point]) -> bool:
    """Whether the first waypoint is the team's own middle."""
    return math.dist(waypoints[0], centre(pose.at for pose in poses.values())) < _SAME


class Follower:
    """Plans the moves by which an evaluator's team follows waypoints, and halts out of some `danger`."""

    def __init__(self, evaluator: Mover, danger: DangerEstimate) -> None:
        self._evaluator, self.passages = evaluator, evaluator.passages()
        self.filing = Filing(evaluator.formation.finder, danger, evaluator.pace)
        # A team that ends within about a base's width of its goal has got there.
        self.near_enough = 1.8 * self.filing.radius

    def moves(
        self, poses: Poses, waypoints: Sequence[Point], ends: Poses | None, closed: set[int]
    ) -> list[MoveSegment] | None:
        """The team's moves by those waypoints, to the places `ends` if they are given.

        It goes in file if they begin with a halt where it stands, and otherwise abreast. A passage that it
        cannot all take is added to the `closed`.
        """
        stops = [(point, len(list(same))) for point, same in groupby(waypoints)]
        segments, lane = list[MoveSegment](), [centre(pose.at for pose in poses.values())]
        offsets = self.filing.closed_up(poses)
        in_file = begins_here(poses, waypoints) and stops.pop(0)[1] > 1
        # A way that ends near enough to its goal is asked for no more.
        if (
            len(stops) > 1
            and math.dist(stops[-2][0], stops[-1][0]) < self.near_enough
            and self._passage(stops[-2][0], stops[-1][0]) is None
        ):
            del stops[-1]
        while stops:
            point, times = stops.pop(0)
            passage = self._passage(point, stops[0][0]) if stops else None
            lane.append(point)
            if stops and times == 1 and passage is None:
                continue
            if passage is not None:
                moves = self._through(poses, lane, passage, None if in_file else offsets)
                if moves is None or not self._lands(poses_after(poses, moves), passage):
                    closed.add(passage)
                    return None
                moves[-1:-1] = [Pause({})] * (times > 2)
                point, times = stops.pop(0)
            else:
                wishes = {name: poses[name].moved_to(shifted(offsets[name], (0, 0), point)) for name in poses}
                places = self.filing.huddle(
                    ends if ends and not stops else wishes, point, math.inf if stops else self.near_enough
                )
                follow = self.filing.walk if in_file else partial(self.filing.abreast, offsets=offsets)
                if places is None or (walk := follow(poses, lane, ends=places)) is None:
                    return None
                walk = self.filing.trimmed(poses, lane, walk, None if stops else self.near_enough)
                moves = [Dash(walk.paths) if stops else walk]
            moves += [Pause({})] * (times > 2 and bool(stops))
            segments, poses, lane = segments + moves, poses_after(poses, moves), [point]
        return segments

    def _lands(self, poses: Poses, passage: int) -> bool:
        """Whether the team has come out by that passage, and not by another of the same piece."""
        far = self.passages[passage].far
        return any(
            math.dist(far, p.at) < 3 * self.near_enough and self.filing.reaches(far, p.at)
            for p in poses.values()
        )

    def _passage(self, near: Point, far: Point) -> int | None:
        """The number of the passage between two points, if there is one."""
        gaps = (math.dist(near, passage.near) + math.dist(far, passage.far) for passage in self.passages)
        return next((number for number, gap in enumerate(gaps) if gap < _SAME), None)

    def _through(
        self, poses: Poses, lane: Sequence[Point], passage: int, offsets: Mapping[str, Point] | None
    ) -> list[MoveSegment] | None:
        """The walk up to a passage, abreast if there are `offsets`, and the way through it."""
        crossing = self._evaluator.crossing
        straight_on = len(lane) == 2 and (offsets or math.dist(*lane) <= self.filing.spread + _SAME)
        if straight_on and (found := crossing(poses, passage)):
            return found
        # The first of a huddle stands on its hub, and so in contact.
        order = sorted(poses, key=lambda name: math.dist(poses[name].at, lane[-1]))
        places = self.filing.huddle({name: poses[name].moved_to(lane[-1]) for name in order}, lane[-1])
        if places is None or (approach := self.filing.walk(poses, lane, places)) is None:
            return None
        found = crossing(poses_after(poses, [approach]), passage)
        return None if found is None else [approach, *found]
