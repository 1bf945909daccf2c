"""Where a team stops for the turn, on a walk that is too long for one. It only proposes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from vtt.analysis.formation import MoveSegment, Poses, poses_after
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, within
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Pose
from vtt.geometry.tracks import Track

Cost = Callable[[str, Track], float]

_TURNOFFS = 24
# Of a turn's budget: a halt that gains less leads nowhere.
_LEAST_GAIN = 0.1


class Halt(NamedTuple):
    """A walk cut in two: the `part` up to the halt, and the `rest`."""

    part: MoveSegment
    rest: MoveSegment


class _Way:
    """One figure's way, and the places on it within its budget, from which it can step aside."""

    def __init__(self, track: Track, cost: Callable[[Track], float], budget: float, pace: float) -> None:
        self.track, self.budget = track, budget
        share = min(budget / max(cost(track), 1e-9), pace, 1) * (1 - 1e-6)
        self.shares = np.linspace(0, share, _TURNOFFS)
        self.points = np.array([track.at(share).at for share in self.shares.tolist()])

    def turnoffs(self, centres: Floats) -> tuple[Floats, Floats]:
        """For each centre, the share at which the way comes nearest, and how near."""
        gaps = np.linalg.norm(centres[:, None] - self.points, axis=2)
        return self.shares[gaps.argmin(axis=1)], gaps.min(axis=1)

    def before(self, share: float) -> list[Pose]:
        track = self.track
        passed = [pose for pose, at in zip(track.poses[1:], track.shares[1:], strict=True) if at < share]
        return [*passed, track.at(share)]

    def after(self, share: float) -> list[Pose]:
        return [pose for pose, at in zip(self.track.poses, self.track.shares, strict=True) if at > share]


def halt_on(
    finder: Pathfinder,
    starts: Poses,
    segment: MoveSegment,
    budgets: Mapping[str, float],
    cost: Cost,
    danger: DangerEstimate | None,
) -> Halt | None:
    """A legal halt within the `budgets`, or None if none gains ground.

    Each figure keeps to its own way, and steps aside for room: out of sight, if the way is.
    """
    view, ways = finder.position, _ways(finder, starts, segment, budgets, cost, in_step=bool(danger))
    paths: dict[str, tuple[list[Pose], list[Pose]]] = {}

    def prefilter(hiding: bool, name: str, centres: Floats) -> Flags:
        way = ways[name]
        shares, gaps = way.turnoffs(centres)
        able: Flags = (
            shares * way.track.cost + gaps * view.movement_terrain(name).ground.rates(centres) <= way.budget
        )
        return able & danger.safe(centres) if danger and hiding and name in hidden else able

    def fits(hiding: bool, name: str, spot: Footprint) -> bool:
        way, solids, at = ways[name], finder.solids(name), np.array([spot.at])
        if not prefilter(hiding, name, at)[0]:
            return False
        share = float(way.turnoffs(at)[0][0])
        part, rest = way.before(share), way.after(share)
        turnoff = part[-1]
        aside = Footprint(spot.base, turnoff)
        if not (finder.stands(name, aside.moved_to(spot.at)) and solids.passes(aside, spot.at)):
            return False
        part.append(turnoff.moved_to(spot.at))
        if cost(name, view.movement_terrain(name).ground.track([starts[name], *part])) > way.budget:
            return False
        # It goes straight on from there, unless that would take it through a wall or into sight.
        onward = bool(rest) and solids.passes(Footprint(spot.base, part[-1]), rest[0].at)
        if onward and danger and name in hidden:
            onward = not danger.grazes(at, np.array([rest[0].at]))[0]
        paths[name] = part, rest if onward else [turnoff, *rest]
        return True

    hidden = {name for name, way in ways.items() if danger and danger.safe(way.points[-1:])[0]}
    wishes = {
        name: Footprint(finder.figures[name].base, way.track.at(float(way.shares[-1])))
        for name, way in ways.items()
    }
    link = view.setup.rules.coherency
    search = 2 * link + 6 * max(wish.base.radius for wish in wishes.values())

    def huddled(hiding: bool) -> bool:
        able, near = partial(fits, hiding), partial(prefilter, hiding)
        return bool(pack(wishes, able, search=search, link=link, gap=finder.gap, hopeful=near))

    def in_file() -> bool:
        """Halts them one behind another, for where there is no room to step aside."""
        placed: list[Footprint] = []
        for name, way in ways.items():
            for share in np.linspace(way.shares[-1], 0, 4 * _TURNOFFS).tolist():
                spot = Footprint(wishes[name].base, way.track.at(share))
                linked = not placed or any(within(spot, other, link) for other in placed)
                if (
                    linked
                    and not any(within(spot, o, finder.gap) for o in placed)
                    and finder.stands(name, spot)
                ):
                    paths[name] = way.before(share), way.after(share)
                    placed.append(spot)
                    break
        return len(placed) == len(ways)

    def left(poses: Poses, walk: MoveSegment) -> float:
        return sum(track.cost for track in tracks_of(view, poses, walk.paths).values())

    for attempt in (partial(huddled, True), in_file, partial(huddled, False)):
        if attempt():
            halt = Halt(*(MoveSegment({name: paths[name][half] for name in starts}) for half in (0, 1)))
            gain = left(starts, segment) - left(poses_after(starts, [halt.part]), halt.rest)
            if gain > min(budgets.values()) * _LEAST_GAIN:
                return halt
    return None


def pause_on(
    finder: Pathfinder, starts: Poses, segment: MoveSegment, budgets: Mapping[str, float], cost: Cost
) -> Halt:
    """A halt wherever the `budgets` run out, whether or not the figures could stand there."""
    ways = _ways(finder, starts, segment, budgets, cost).items()
    return Halt(
        MoveSegment({name: way.before(float(way.shares[-1])) for name, way in ways}),
        MoveSegment({name: way.after(float(way.shares[-1])) for name, way in ways}),
    )


def tracks_of(view: Position, starts: Poses, paths: Mapping[str, Sequence[Pose]]) -> dict[str, Track]:
    """Each figure's track along its path. T2: a base turns on the spot before each stretch."""
    tracks = {}
    for name, start in starts.items():
        poses = [start]
        for pose in paths.get(name, ()):
            turned = pose.moved_to(poses[-1].at)
            poses += [pose] if turned in (poses[-1], pose) else [turned, pose]
        tracks[name] = view.movement_terrain(name).ground.track(poses)
    return tracks


def _ways(
    finder: Pathfinder,
    starts: Poses,
    segment: MoveSegment,
    budgets: Mapping[str, float],
    cost: Cost,
    *,
    in_step: bool = False,
) -> dict[str, _Way]:
    """Each figure's way. The one with farthest to go is first and sets the pace; others can stop sooner."""
    tracks = tracks_of(finder.position, starts, segment.paths)
    shares = {name: budgets[name] / max(cost(name, track), 1e-9) for name, track in tracks.items()}
    # Those ahead keep their lead, unless they are the faster kind, or are closed up and must keep in step.
    pace = min(shares.values()) if in_step or len(set(budgets.values())) > 1 else 1
    return {
        name: _Way(tracks[name], partial(cost, name), budgets[name], pace)
        for name in sorted(tracks, key=shares.__getitem__)
    }
