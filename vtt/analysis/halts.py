"""Where a team stops for the turn, on a walk that is too long for one. It only proposes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from vtt.analysis.formation import Leap, Poses
from vtt.analysis.peril import Peril
from vtt.engine.routing import Pathfinder
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Pose
from vtt.geometry.tracks import Track

Cost = Callable[[str, Track], float]

_TURNOFFS = 24


class Halt(NamedTuple):
    """The walk up to it, and the `rest`."""

    part: Leap
    rest: Leap


class _Way:
    """One figure's way, and the places on it within its budget, from which it can step aside."""

    def __init__(self, track: Track, cost: Callable[[Track], float], budget: float, pace: float) -> None:
        self.track, self.budget = track, budget
        share = min(budget / max(cost(track), 1e-9), pace, 1) * (1 - 1e-6)
        self.shares = np.linspace(0, share, _TURNOFFS)
        self.points = np.array([track.at(share).at for share in self.shares.tolist()])

    def turnoffs(self, centres: Floats) -> tuple[Floats, Floats]:
        """For each, the share at which the way comes nearest, and how near."""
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
    leap: Leap,
    budgets: Mapping[str, float],
    cost: Cost,
    peril: Peril | None,
) -> Halt | None:
    """Each figure keeps to its own way, and steps aside for room: out of sight, if the way is."""
    view, ways = finder.position, _ways(finder, starts, leap, budgets, cost)
    paths: dict[str, tuple[list[Pose], list[Pose]]] = {}

    def hopeful(shy: bool, name: str, centres: Floats) -> Flags:
        way = ways[name]
        shares, gaps = way.turnoffs(centres)
        able: Flags = shares * way.track.cost + gaps * view.going(name).ground.rates(centres) <= way.budget
        return able & peril.safe(centres) if peril and shy and name in hidden else able

    def fits(shy: bool, name: str, spot: Footprint) -> bool:
        way, solids, at = ways[name], finder.solids(name), np.array([spot.at])
        if not (hopeful(shy, name, at)[0] and finder.stands(name, spot)):
            return False
        share = float(way.turnoffs(at)[0][0])
        part, rest = way.before(share), way.after(share)
        turnoff = part[-1]
        if not solids.passes(Footprint(spot.base, turnoff), spot.at):
            return False
        part.append(turnoff.moved_to(spot.at))
        if cost(name, view.going(name).ground.track([starts[name], *part])) > way.budget:
            return False
        # It goes straight on from there, unless that would take it through a wall or into sight.
        onward = bool(rest) and solids.passes(Footprint(spot.base, part[-1]), rest[0].at)
        if onward and peril and name in hidden:
            onward = not peril.grazes(at, np.array([rest[0].at]))[0]
        paths[name] = part, rest if onward else [turnoff, *rest]
        return True

    hidden = {name for name, way in ways.items() if peril and peril.safe(way.points[-1:])[0]}
    wishes = {
        name: Footprint(finder.figures[name].base, way.track.at(float(way.shares[-1])))
        for name, way in ways.items()
    }
    link = view.setup.rules.coherency
    search = 2 * link + 6 * max(wish.base.radius for wish in wishes.values())
    for shy in (True, False) if hidden else (False,):
        able, near = partial(fits, shy), partial(hopeful, shy)
        if pack(wishes, able, search=search, link=link, gap=finder.gap, hopeful=near):
            return Halt(*(Leap({name: paths[name][half] for name in starts}) for half in (0, 1)))
    return None


def pause_on(finder: Pathfinder, starts: Poses, leap: Leap, budgets: Mapping[str, float], cost: Cost) -> Halt:
    """Where the figures have got to, whether or not they could stand there."""
    ways = _ways(finder, starts, leap, budgets, cost).items()
    return Halt(
        Leap({name: way.before(float(way.shares[-1])) for name, way in ways}),
        Leap({name: way.after(float(way.shares[-1])) for name, way in ways}),
    )


def tracks_of(finder: Pathfinder, starts: Poses, paths: Mapping[str, Sequence[Pose]]) -> dict[str, Track]:
    going = finder.position.going
    return {name: going(name).ground.track([at, *paths.get(name, ())]) for name, at in starts.items()}


def _ways(
    finder: Pathfinder, starts: Poses, leap: Leap, budgets: Mapping[str, float], cost: Cost
) -> dict[str, _Way]:
    """The one with farthest to go comes first, and sets the pace: the others can always stop sooner."""
    tracks = tracks_of(finder, starts, leap.paths)
    shares = {name: budgets[name] / max(cost(name, track), 1e-9) for name, track in tracks.items()}
    # Those ahead keep their lead, unless they are the faster kind.
    pace = min(shares.values()) if len(set(budgets.values())) > 1 else 1
    return {
        name: _Way(tracks[name], partial(cost, name), budgets[name], pace)
        for name in sorted(tracks, key=shares.__getitem__)
    }
