"""Dragging figures about in their formation. It only proposes: the engine judges."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from vtt.analysis.routes.parties import kept_together
from vtt.analysis.stepwise import Steps
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import bystanders, overlapped, poses_of
from vtt.geometry.bases import Footprint, within
from vtt.geometry.contact import OverlapSolver
from vtt.geometry.packing import pack, spanning_links
from vtt.geometry.points import Point, Pose, bearing, centre, shifted, step
from vtt.geometry.sweeps import Solid

Poses = Mapping[str, Pose]

_UNLINKED = 1e6


@dataclass(frozen=True)
class MoveSegment:
    """One segment of a move: each figure's waypoints. If it is not `walked`, only where each lands."""

    walked: ClassVar[bool] = True
    paths: Mapping[str, Sequence[Pose]]


class Dash(MoveSegment):
    """A walk that ends in a halt: whatever follows is another order."""


class Pause(MoveSegment):
    """A wait for the next activation. It has no paths."""

    walked = False


def poses_after(start: Poses, segments: Sequence[MoveSegment]) -> dict[str, Pose]:
    """Where the figures stand after those segments."""
    poses = dict(start)
    for segment in segments:
        poses |= {name: path[-1] for name, path in segment.paths.items() if path}
    return poses


def merged(segments: Sequence[MoveSegment]) -> list[MoveSegment]:
    """The segments, with walks that have no halt between them joined into one, and empty ones dropped."""
    joined: list[MoveSegment] = []
    for segment in segments:
        if joined and segment.walked and joined[-1].walked and not isinstance(joined[-1], Dash):
            last = joined.pop().paths
            segment = type(segment)(
                {
                    name: [*last.get(name, ()), *segment.paths.get(name, ())]
                    for name in {**last, **segment.paths}
                }
            )
        if any(segment.paths.values()) or isinstance(segment, Pause):
            joined.append(segment)
    return joined


class Formation:
    """Plans moves for the figures of `finder`, of one team or several. It caches, so keep it."""

    def __init__(self, finder: Pathfinder) -> None:
        self.finder, self.view = finder, finder.position
        self.start = poses_of(finder.figures)
        self.teams = list(dict.fromkeys(self.view.figures[name].team for name in self.start))
        friends = [Solid.base(*item) for item in bystanders(self.view, self.start).items()]
        self._solver = OverlapSolver(finder.solids(next(iter(self.start))).plus(friends), finder.gap * 0.6)

    def movers(self) -> Collection[str]:
        """The figures that take part in the move."""
        return self.start

    def seeking(self, segments: Sequence[MoveSegment], guide: str, goal: Point) -> Steps[list[MoveSegment]]:
        """`onward`, in steps between which a frame may be drawn."""
        yield from ()
        return self.onward(segments, guide, goal)

    def onward(self, segments: Sequence[MoveSegment], guide: str, goal: Point) -> list[MoveSegment]:
        """The move with one more walk: all in their formation, with the figure `guide` to `goal`."""
        poses, goal = poses_after(self.start, segments), self._free_spot(guide, goal)
        return [*segments, self._walk(poses, self.start, guide, goal, self.start)]

    def adjusted(
        self, segments: Sequence[MoveSegment], figures: Collection[str], guide: str, goal: Point
    ) -> list[MoveSegment]:
        """The move with new last places for `figures` alone, with `guide` at `goal`."""
        *before, last = segments or [MoveSegment({})]
        ends = poses_after(self.start, segments)
        goal = self._free_spot(guide, goal)
        if not last.walked:
            places = self._settled(ends, guide, goal, figures)
            changes: Mapping[str, Sequence[Pose]] = {name: [pose] for name, pose in places.items()}
        else:
            changes = self._walk(poses_after(self.start, before), ends, guide, goal, figures).paths
        return [*before, replace(last, paths={**last.paths, **changes})]

    def faced(self, segments: Sequence[MoveSegment], facings: Mapping[str, float]) -> list[MoveSegment]:
        """The move with the figures turning on the spot at its end."""
        *before, last = segments or [MoveSegment({})]
        ends, paths = poses_after(self.start, segments), dict(last.paths)
        for name, facing in facings.items():
            way = [poses_after(self.start, before)[name], *paths.get(name, ())]
            turned_already = not last.walked or (len(way) > 1 and way[-1].at == way[-2].at)
            paths[name] = [*way[1 : -1 if turned_already else None], Pose(*ends[name].at, facing % 360)]
        return [*before, replace(last, paths=paths)]

    def wheeled(self, segments: Sequence[MoveSegment], angle: float) -> list[MoveSegment]:
        """The move with its last formation turned about its middle, and each figure with it."""
        *before, last = segments
        places = poses_after(self.start, segments)
        ends = {name: places[name] for name in self.movers()}
        hub = centre(pose.at for pose in ends.values())
        if len(ends) > 1 and last.walked:
            shape = {
                name: pose.moved_to(step(hub, bearing(hub, pose.at) + angle, math.dist(hub, pose.at)))
                for name, pose in ends.items()
            }
            guide = min(ends, key=lambda name: math.dist(ends[name].at, hub))
            goal = self.finder.solids(guide).last_clear(self._footprint(guide, ends[guide]), shape[guide].at)
            segments = [
                *before,
                self._walk(poses_after(self.start, before), places | shape, guide, goal, ends),
            ]
        return self.faced(segments, {name: pose.facing + angle for name, pose in ends.items()})

    def _footprint(self, figure: str, pose: Pose) -> Footprint:
        return Footprint(self.finder.figures[figure].base, pose)

    def _free_spot(self, figure: str, point: Point) -> Point:
        footprint = self.finder.figures[figure]
        if self.finder.solids(figure).fits(footprint.moved_to(point)):
            return point
        return self.finder.router(figure, footprint.base.inner_radius).nearest_free(point)

    def _walk(
        self, poses: Poses, shape: Poses, guide: str, goal: Point, figures: Collection[str]
    ) -> MoveSegment:
        return self._together(poses, self._each_its_way(poses, shape, guide, goal, figures))

    def _together(self, poses: Poses, segment: MoveSegment) -> MoveSegment:
        """The walk with each team on one side of every obstacle, if it can be. Else the same `segment`."""
        paths = dict(segment.paths)
        for team in self.teams:
            own = {name: path for name, path in paths.items() if self.view.figures[name].team == team}
            paths |= kept_together(self.finder, poses, own)
        return segment if paths == segment.paths else MoveSegment(paths)

    def _each_its_way(
        self, poses: Poses, shape: Poses, guide: str, goal: Point, figures: Collection[str]
    ) -> MoveSegment:
        """A walk in which each figure finds its own way.

        A figure with no way round goes straight, so that the engine can say what stops it.
        """
        if len(figures) == 1 and self.finder.figures[guide].base.shape != "round":
            return MoveSegment({guide: self._drive(guide, poses[guide], goal)})
        places = self._settled(shape, guide, goal, figures)
        paths = {name: self.finder.path(name, poses[name], place.at) for name, place in places.items()}
        return MoveSegment(
            {n: [poses[n].moved_to(places[n].at)] if path is None else path for n, path in paths.items()}
        )

    def _drive(self, figure: str, start: Pose, goal: Point) -> list[Pose]:
        """A hull's path to `goal`, or near it: whether a hull fits depends on the way it comes."""
        base = self.finder.figures[figure].base
        roomy = self.finder.router(figure).nearest_free(goal)
        back = bearing(goal, start.at)
        for end in (goal, *(step(goal, back, base.radius * n / 4) for n in (1, 2, 3)), roomy):
            path = self.finder.path(figure, start, end)
            if path and self.finder.stands(figure, Footprint(base, path[-1])):
                return path
        return [Pose(*goal, bearing(start.at, goal))]

    def _settled(self, shape: Poses, guide: str, goal: Point, figures: Collection[str]) -> dict[str, Pose]:
        """Places for `figures` in `shape` about `goal`, all on its side of any wall. The others stay put."""
        finder, rules = self.finder, self.view.setup.rules
        wishes = {
            name: self._footprint(name, shape[name]).moved_to(shifted(shape[name].at, shape[guide].at, goal))
            for name in (guide, *figures)
        }
        wishes = {
            name: wishes[name] for name in (guide, *(joined for _, joined, _ in spanning_links(wishes)))
        }
        staying = {name: self._footprint(name, pose) for name, pose in shape.items() if name not in wishes}

        def fits(name: str, spot: Footprint) -> bool:
            walled_off = self.view.movement_terrain(name).solids.hit(Footprint.point(goal), spot.at)
            return not walled_off and finder.stands(name, spot) and not overlapped(spot, staying, 0)

        if not all(fits(name, wish) for name, wish in wishes.items()):
            wishes = self._solver.ease(wishes, goal)
        search = rules.coherency + max(
            math.dist(goal, wish.at) + 3 * wish.base.radius for wish in wishes.values()
        )
        team_of, placed = {name: self.view.figures[name].team for name in shape}, dict[str, Footprint]()
        # Each team keeps its own coherency. A lone figure comes last, and stays with those it was beside.
        for team in sorted(
            dict.fromkeys(team_of[name] for name in wishes),
            key=lambda t: list(team_of.values()).count(t) == 1,
        ):
            own = {name: wish for name, wish in wishes.items() if team_of[name] == team}
            link = _UNLINKED if any(team_of[name] == team for name in staying) else rules.coherency
            hosts = [
                place
                for name, place in placed.items()
                if len(own) == 1 and any(within(wishes[name], wish, link) for wish in own.values())
            ]
            found = pack(own, fits, search=search, link=link, gap=finder.gap / 4, settled=hosts) or own
            placed |= found
            staying |= found
        return poses_of(placed)
