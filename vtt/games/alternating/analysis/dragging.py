"""Dragging units that have a Move: a drag that goes too far is drawn in to fit. It only proposes."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Formation, MoveSegment, Poses, merged, poses_after
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import overlapped
from vtt.games.alternating.rules.movement.paths import cost_of
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, shifted
from vtt.geometry.tracks import Track

# How much of its Move the guide uses, when the others cannot keep up with it.
_PACES = (1, 0.9, 0.75, 0.5)
_STOPS = 24


class OffWallPathfinder(Pathfinder):
    """A pathfinder that never stops astride a ruined wall: infantry may, but a player does not mean it."""

    position: Battle
    # Where the others of a group have already stopped.
    taken: Mapping[str, Footprint] = MappingProxyType({})

    def stands(self, figure: str, footprint: Footprint) -> bool:
        walls = self.position.setup.movement_terrains[False, False].solids
        return (
            super().stands(figure, footprint)
            and walls.fits(footprint)
            and not overlapped(footprint, self.taken, 0)
        )


class LimitedFormation(Formation):
    """A dragged formation whose figures keep within their Move.

    The units that are `held` do not follow a drag. Each keeps the paths that it has there, or stays.
    """

    view: Battle

    def __init__(
        self,
        view: Battle,
        units: Sequence[str],
        allowance: Callable[[str], float],
        berth: float,
        clearance: float,
    ) -> None:
        self.allowance = {name: allowance(name) for unit in units for name in view.standing[unit]}
        # What a referee has waived no longer holds a drag back.
        self._extra = view.setup.table.width + view.setup.table.height if "beyond-move" in view.waived else 0
        if "too-near" in view.waived:
            berth = clearance = 8 * view.rules.tolerance
        budget = max(self.allowance.values()) + 4 + min(self._extra, 18)
        self._off_walls = OffWallPathfinder(view, units, budget, berth, clearance)
        super().__init__(self._off_walls)
        self.held: dict[str, Mapping[str, Sequence[Pose]]] = {}

    def staying(self) -> list[str]:
        """The held units that do not move at all."""
        return [unit for unit, paths in self.held.items() if not paths]

    def movers(self) -> Collection[str]:
        staying = self.staying()
        return [name for name in self.start if self.view.figures[name].unit not in staying]

    def without(self, segments: Sequence[MoveSegment], units: Collection[str]) -> list[MoveSegment]:
        """The same plan, with these units standing still."""
        figures = self.view.figures
        return [
            MoveSegment(
                {name: path for name, path in segment.paths.items() if figures[name].unit not in units}
            )
            for segment in segments
        ]

    def joined_by(self, segments: Sequence[MoveSegment], unit: str) -> list[MoveSegment]:
        """The same plan, with a unit that stood still keeping its place beside the nearest figure to move."""
        figures, ends = list(self.view.standing[unit]), poses_after(self.start, segments)
        here = self.start[figures[0]].at
        moved = [name for name, pose in ends.items() if pose.at != self.start[name].at]
        if not moved:
            return list(segments)
        nearest = min(moved, key=lambda name: math.dist(self.start[name].at, here))
        return self.adjusted(
            segments, figures, figures[0], shifted(here, self.start[nearest].at, ends[nearest].at)
        )

    def reach(self, figure: str) -> BaseGeometry:
        radius = self.finder.figures[figure].base.inner_radius
        router = self.finder.router(figure, radius)
        reach = router.reach(self.start[figure].at, [self.allowance[figure]])[0]
        terrain = self.view.movement_terrain(figure)
        if not terrain.flies:
            return reach
        # A25: a flyer passes over what it may not land on.
        near = terrain.solids.meeting(reach.bounds, radius)
        return reach - shapely.union_all([solid.shape.buffer(radius) for solid in near])

    def onward(self, segments: Sequence[MoveSegment], guide: str, goal: Point) -> list[MoveSegment]:
        unit = self.view.figures[guide].unit
        units = [unit] if unit in self.held else [other for other in self.teams if other not in self.held]
        figures = [name for name in self.start if self.view.figures[name].unit in units]
        kept = {
            name: path for paths in self.held.values() for name, path in paths.items() if name not in figures
        }
        return self._fitted(segments, {} if segments else kept, self.start, figures, guide, goal)

    def adjusted(
        self, segments: Sequence[MoveSegment], figures: Collection[str], guide: str, goal: Point
    ) -> list[MoveSegment]:
        *before, last = segments or [MoveSegment({})]
        return self._fitted(before, last.paths, poses_after(self.start, segments), figures, guide, goal)

    def _fitted(
        self,
        before: Sequence[MoveSegment],
        kept: Mapping[str, Sequence[Pose]],
        shape: Poses,
        figures: Collection[str],
        guide: str,
        goal: Point,
    ) -> list[MoveSegment]:
        """The plan in which `figures` go on after `before`, in `shape`, as far towards `goal` as all can."""
        poses, gone = poses_after(self.start, before), next(iter(merged(before)), MoveSegment({})).paths
        left = {
            name: self.allowance[name] + self._extra - self._cost(name, self.start[name], gone.get(name, ()))
            for name in figures
        }
        ends = poses_after(poses, [MoveSegment(kept)])
        shape = {name: shape[name] if name in figures else pose for name, pose in ends.items()}
        goal = self._free_spot(guide, goal)
        way = self._track(
            guide, poses[guide], self._walk(poses, {guide: shape[guide]}, guide, goal, [guide]).paths[guide]
        )
        paths: Mapping[str, Sequence[Pose]] = {}
        for pace in _PACES:
            share = min(max(min(left.values()), 0) * pace / max(way.cost, 1e-9), 1)
            paths = self._walk(
                poses, shape, guide, goal if share == pace == 1 else way.at(share).at, figures
            ).paths
            stops = {**ends, **poses_after({}, [MoveSegment(paths)])}
            if (fitting := self._within(poses, stops, paths, left)) is not None:
                paths = fitting
                break
        return [*before, MoveSegment({**kept, **paths})]

    def _within(
        self, poses: Poses, ends: Poses, paths: Mapping[str, Sequence[Pose]], left: Mapping[str, float]
    ) -> dict[str, Sequence[Pose]] | None:
        """The paths, cut short for those with too far to go or no room there. None if one cannot stop."""
        late = [
            name
            for name, path in paths.items()
            if self._cost(name, poses[name], path) > left[name] + 1e-6
            or (path and not self.finder.stands(name, self._footprint(name, path[-1])))
        ]
        fitting = {name: path for name, path in paths.items() if name not in late}
        settled = {name: self._footprint(name, pose) for name, pose in ends.items() if name not in late}
        finder = self._off_walls.starting_at(poses)
        for name in late:
            track, unit = self._track(name, poses[name], paths[name]), self.view.figures[name].unit
            share, finder.taken = min(max(left[name], 0) / max(track.cost, 1e-9) * 0.999, 1), settled
            if finder.figures[name].base.shape != "round":
                # A hull faces the way it came, so it can only stop short on that way.
                stops = (share * part / _STOPS for part in range(_STOPS, 0, -1))
                share = next((s for s in stops if finder.stands(name, self._footprint(name, track.at(s)))), 0)
                passed = [
                    pose for pose, at in zip(track.poses[1:], track.shares[1:], strict=True) if at < share
                ]
                fitting[name] = [*passed, track.at(share)] if share else []
                settled[name] = self._footprint(name, track.at(share) if share else poses[name])
                continue
            wish = track.at(share).at
            own = [place for other, place in settled.items() if self.view.figures[other].unit == unit]
            if (found := finder.gather({name: wish}, left[name], own)) is None:
                return None
            fitting |= found
            settled[name] = self._footprint(name, poses_after(poses, [MoveSegment(found)])[name])
        return fitting

    def _track(self, figure: str, start: Pose, path: Sequence[Pose]) -> Track:
        return self.view.movement_terrain(figure).ground.track([start, *path])

    def _cost(self, figure: str, start: Pose, path: Sequence[Pose]) -> float:
        return cost_of(self.view, figure, self._track(figure, start, path))
