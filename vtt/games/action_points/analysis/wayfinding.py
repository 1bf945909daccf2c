"""Turning "take them there" into a journey. It only proposes: the engine judges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Formation, MoveSegment, Poses, merged, poses_after
from vtt.analysis.stepwise import Steps, finished
from vtt.engine.events import Refusal
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.games.action_points.analysis.crossing_points import CrossingPoint, CrossingPoints
from vtt.games.action_points.analysis.journeys import Hop, Journey, journey, stage_of
from vtt.games.action_points.rules.movement.crossing import contact_fault, gate_in_contact, judge_crossing
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import pa_budget
from vtt.geometry.points import Point, Pose

# In PA: a drag that overshoots the last one by less than this is drawn in to fit.
_OVERSHOOT_MARGIN = 0.25
# How many crossing points may prove impassable for the whole team before the search gives up.
_MOST_CLOSED = 4


class Wayfinder(Formation):
    """Plans the walks and crossings of one team in one position.

    It caches, so keep it for as long as the position lasts.
    """

    view: Skirmish

    def __init__(self, view: Skirmish, team: str) -> None:
        self.team, self.pa = team, pa_budget(view, team)
        super().__init__(Pathfinder(view, team, self.pa + 1, berth=8 * view.rules.tolerance))
        self.crossing_points = CrossingPoints(view, team, self.finder)
        self._judged: tuple[Sequence[MoveSegment], Journey] | None = None
        self._passages: dict[tuple[CrossingPoint, tuple[Pose, ...]], list[MoveSegment] | None] = {}

    def journey(self, segments: Sequence[MoveSegment]) -> Journey:
        """The `segments`, priced and judged. The last answer is cached."""
        if self._judged is None or self._judged[0] != segments:
            self._judged = segments, journey(self.view, self.team, segments)
        return self._judged[1]

    def reach(self, figure: str) -> list[BaseGeometry]:
        """Where the figure can walk with 1 PA, with 2, and so on."""
        router = self.finder.router(figure, self.finder.figures[figure].base.inner_radius)
        return router.reach(self.start[figure].at, list(range(1, self.pa + 1)))

    def reach_beyond(self, figure: str) -> BaseGeometry:
        """Roughly the ground that one crossing and then a straight walk can take the figure to."""
        landings = self.crossing_points.landings([pose.at for pose in self.start.values()])
        # Even with no PA left, a team lands a little way beyond.
        spare = self.crossing_points.snap * self.view.movement_terrain(figure).ground.rate
        sources = [(np.array(far), min(spent, self.pa - spare)) for far, spent in landings]
        router = self.finder.router(figure, self.finder.figures[figure].base.inner_radius)
        return router.straight_reach(sources, [self.pa])[0]

    def onward(self, segments: Sequence[MoveSegment], guide: str, goal: Point) -> list[MoveSegment]:
        """`segments`, and then those that take the team on in formation, until `guide` is at `goal`."""
        return finished(self.seeking(segments, guide, goal))

    def seeking(self, segments: Sequence[MoveSegment], guide: str, goal: Point) -> Steps[list[MoveSegment]]:
        poses = poses_after(self.start, segments)
        goal = self._free_spot(guide, goal)
        apart = self._each_its_way(poses, self.start, guide, goal, self.start)
        walk = self._together(poses, apart)
        yield
        ways = [(yield from self._by_crossings(poses, guide, goal)), [walk]]
        yield
        best, found = self._best([[*segments, *way] for way in ways if way])
        # The search prices one figure's way, and the whole team may need a PA more: a climb may then save it.
        if found.cost == self.pa + 1:
            climbing = yield from self._by_crossings(poses, guide, goal, favour_climbs=True)
            yield
            best, found = self._best([best, [*segments, *climbing]]) if climbing else (best, found)
        if found.cost > self.pa and walk is not apart:
            yield
            # It parts only to get there at all. If even that is just too far, it stops short, together.
            parting = journey(self.view, self.team, [*segments, apart])
            if parting.refusal is None:
                return [*segments, apart]
            if self._just_too_far(parting) and (shorter := self.shortened([*segments, walk])):
                return shorter
        if self._just_too_far(found):
            yield
            return self.shortened(best) or best
        return best

    def _just_too_far(self, found: Journey) -> bool:
        """Whether the journey ends in a walk that overshoots the team's PA by very little."""
        if found.cost <= self.pa:
            return False
        last = found.stages[-1]
        return not last.gate and found.cost - last.cost + last.dearest.cost < self.pa + _OVERSHOOT_MARGIN

    def shortened(self, segments: Sequence[MoveSegment]) -> list[MoveSegment] | None:
        """As much of the journey as the team can pay for."""
        kept: list[MoveSegment] = []
        left = self.pa
        for segment in merged(segments):
            poses = poses_after(self.start, kept)
            stage = stage_of(self.view, self.team, poses, segment)
            if stage.cost > left:
                if left and segment.walked:
                    kept += self._part_of_walk(poses, segment, left)
                break
            kept, left = [*kept, segment], left - stage.cost
        return kept if kept and self.journey(kept).refusal is None else None

    def _part_of_walk(self, poses: Poses, segment: MoveSegment, budget: int) -> list[MoveSegment]:
        """The start of a walk, as far as `budget` PA pay for; empty if no legal one is found."""
        stage = stage_of(self.view, self.team, poses, segment)
        share = budget / stage.dearest.cost * (1 - 1e-6)
        paths = {
            name: [
                *(pose for pose, at in zip(t.poses[1:], t.shares[1:], strict=True) if at < share),
                t.at(share),
            ]
            for name, t in stage.tracks.items()
            if t.length
        }
        then = self.view.placed(poses).with_team(self.team, pa=budget)
        if journey(then, self.team, [MoveSegment(paths)]).refusal is None:
            return [MoveSegment(paths)]
        wishes = {name: track.at(share).at for name, track in stage.tracks.items()}
        gathered = self.finder.starting_at(poses).gather(wishes, budget)
        return [MoveSegment(gathered)] if gathered else []

    def _best(self, ways: Sequence[list[MoveSegment]]) -> tuple[list[MoveSegment], Journey]:
        """The cheapest way that only PA could forbid, and its journey; or else the cheapest of all.

        Judging is slow, so it stops at the first.
        """
        ways = sorted(ways, key=self._cost)
        for way in ways:
            if not self._is_illegal(found := self.journey(way)):
                return way, found
        return ways[0], self.journey(ways[0])

    def _cost(self, segments: Sequence[MoveSegment]) -> int:
        """The PA that the leaps cost, legal or not."""
        joined = merged(segments)
        starts = (poses_after(self.start, joined[:index]) for index in range(len(joined)))
        return sum(
            stage_of(self.view, self.team, start, segment).cost
            for start, segment in zip(starts, joined, strict=True)
        )

    def _is_illegal(self, found: Journey) -> bool:
        """Whether something other than a lack of PA forbids the journey."""
        if found.refusal is None or found.refusal.code not in ("too-far", "way-too-dear"):
            return found.refusal is not None
        # The stages after one that is too dear were not judged.
        return any(
            self.finder.solids(name).hit(self._footprint(name, a), b.at)
            for stage in found.stages[1:]
            if stage.gate is None
            for name, track in stage.tracks.items()
            for a, b in pairwise(track.poses)
        )

    def _by_crossings(
        self, start: Poses, guide: str, goal: Point, favour_climbs: bool = False
    ) -> Steps[list[MoveSegment]]:
        """The leaps to `goal` by way of crossings; empty if walking is best or there is no way.

        Where the whole team cannot pass, another place is tried.
        """
        team = [start[name].at for name in (guide, *start)]
        closed = list[CrossingPoint]()
        while len(closed) < _MOST_CLOSED and (
            crossings := (yield from self.crossing_points.searching(team, goal, closed, favour_climbs))
        ):
            segments, poses = list[MoveSegment](), start
            for crossing in crossings:
                key = (crossing, tuple(poses.values()))
                if key not in self._passages:
                    yield
                    self._passages[key] = self.passage(poses, crossing)
                if (passage := self._passages[key]) is None:
                    closed.append(crossing)
                    break
                segments, poses = segments + passage, poses_after(poses, passage)
            else:
                if min(math.dist(goal, pose.at) for pose in poses.values()) > self.crossing_points.snap:
                    yield
                    segments.append(self._walk(poses, self.start, guide, goal, self.start))
                return segments
        return []

    def passage(self, poses: Poses, crossing: CrossingPoint) -> list[MoveSegment] | None:
        """The walk into contact, if one is needed, and the crossing; None if the team cannot cross."""
        for approach in self._approaches(poses, crossing):
            then = self.view.placed(poses_after(poses, approach)).with_team(self.team, pa=99)
            try:
                if contact_fault(then, self.team, crossing.gate) is None:
                    landed = judge_crossing(then, self.team, crossing.gate.piece.id, None).poses
                    gate = gate_in_contact(then, self.team, crossing.gate.piece)
                    return [*approach, Hop({name: [pose] for name, pose in landed.items()}, gate)]
            except Refusal:
                continue
        return None

    def _approaches(self, poses: Poses, crossing: CrossingPoint) -> Iterator[list[MoveSegment]]:
        """Ways into contact with the gate, cheapest first.

        The first is not to move. In the others one figure goes up to the gate, and the rest close up behind
        it.
        """
        yield []
        finder = self.finder.starting_at(poses)
        paths = {name: finder.path(name, pose, crossing.near) for name, pose in poses.items()}
        tracks = {
            name: self.view.movement_terrain(name).ground.track([poses[name], *path])
            for name, path in paths.items()
            if path is not None
        }
        if len(tracks) < len(poses):
            return
        lead, *rest = sorted(tracks, key=lambda name: tracks[name].cost)
        spot = self._footprint(lead, tracks[lead].at(1))
        # A smaller or a longer base than the one that the crossing point was made for must still touch.
        spot = spot.moved_to(finder.solids(lead).last_clear(spot, crossing.far))
        path = [*(paths[lead] or ()), spot.pose]
        if not finder.stands(lead, spot):
            return
        least = max(math.ceil(finder.cost(lead, path)), 1)
        for budget in (least, least + 1):
            wishes = {
                name: tracks[name].at(min(budget / max(tracks[name].cost, 1e-9), 1)).at for name in rest
            }
            if (followers := finder.gather(wishes, budget, [spot])) is not None:
                yield [MoveSegment({lead: path, **followers})]
