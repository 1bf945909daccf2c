"""The figures of a team that go the same side of every obstacle, and the way of their middle."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import shapely

from vtt.engine.figure_index import IdentityCache
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats, Point, Pose, centre
from vtt.geometry.tracks import Track

Paths = Mapping[str, Sequence[Pose]]

# How far the middle is drawn towards the figure nearest to it, until it cuts no corner of a wall.
_PULLS = (0, 0.35, 0.7, 1)
_REMEMBERED = 32


def on_opposite_sides(view: Position, figure: str, way: Sequence[Point], other: Sequence[Point]) -> bool:
    """Whether the two ways go round opposite sides of something."""
    if len(way) + len(other) < 4:
        return False
    loop = [*way, *reversed(other)]
    xs, ys = zip(*loop, strict=True)
    if not (inside := view.movement_terrain(figure).solids.inside((min(xs), min(ys), max(xs), max(ys)))):
        return False
    between = shapely.make_valid(shapely.polygons(loop))
    return any(between.covers(solid.shape) for solid in inside)


def parties_of(view: Position, ways: Mapping[str, Sequence[Point]]) -> list[list[str]]:
    """The figures in groups that go the same side of every obstacle, the largest first."""
    parties: list[list[str]] = []
    for name, way in ways.items():
        if party := next((p for p in parties if not on_opposite_sides(view, name, way, ways[p[0]])), None):
            party.append(name)
        else:
            parties.append([name])
    return sorted(parties, key=len, reverse=True)


def kept_together(finder: Pathfinder, starts: Mapping[str, Pose], paths: Paths) -> Paths:
    """Paths to the same places, all by the side that is cheapest for the slowest; or else `paths`."""
    view = finder.position

    def way(name: str, path: Sequence[Pose]) -> list[Point]:
        return [pose.at for pose in (starts[name], *path)]

    def cost(name: str, path: Sequence[Pose]) -> float:
        return view.movement_terrain(name).ground.track([starts[name], *path]).cost

    def following(name: str, lead: Sequence[Point]) -> Sequence[Pose] | None:
        """The figure's path on the leader's side: by one of its bends, or failing that by them all."""
        if not on_opposite_sides(view, name, way(name, paths[name]), lead):
            return paths[name]
        bends = lead[1:-1] or [centre(lead)]
        tries = (
            _path_via(finder, name, starts[name], [*via, paths[name][-1].at]) for via in (*zip(bends), bends)
        )
        alike = [path for path in tries if path and not on_opposite_sides(view, name, way(name, path), lead)]
        return min(alike, key=partial(cost, name), default=None)

    ways = {name: way(name, path) for name, path in paths.items() if path}
    parties, sides = parties_of(view, ways), []
    for leader, *_rest in parties if len(parties) > 1 else ():
        side = {name: path for name in ways if (path := following(name, ways[leader]))}
        if len(side) == len(ways):
            sides.append(side)
    return min(sides, key=lambda side: max(cost(*item) for item in side.items()), default=paths)


def _path_via(finder: Pathfinder, figure: str, start: Pose, points: Sequence[Point]) -> list[Pose] | None:
    """The figure's path by all those points, if there is one."""
    poses = [start]
    for point in points:
        if (path := finder.path(figure, poses[-1], point)) is None:
            return None
        poses += path
    return poses[1:]


def places_at(tracks: Mapping[str, Track], shares: Floats) -> Floats:
    """The places along the tracks, by (figure, share, axis)."""
    return np.array(
        [
            [np.interp(shares, track.shares, [pose[axis] for pose in track.poses]) for axis in (0, 1)]
            for track in tracks.values()
        ]
    ).transpose(0, 2, 1)


class CentreLine:
    """One line for those who move: the `middle` of their largest party. The `strays` go another way."""

    def __init__(self, view: Position, tracks: Mapping[str, Track], *, walked: bool = True) -> None:
        # Of a group, it follows the team with farthest to go.
        team = view.figures[max(tracks, key=lambda name: tracks[name].cost)].team
        own = {name: track for name, track in tracks.items() if view.figures[name].team == team}
        party = parties_of(view, {n: track.points(0, 1) for n, track in own.items()})[0] if walked else [*own]
        self.strays = [name for name in tracks if name not in party]
        shares = np.unique([0, 1, *(share for name in party for share in tracks[name].shares)])
        places = places_at({name: tracks[name] for name in party}, shares)
        middle, figure = places.mean(axis=0), party[0]
        nearest = places[np.linalg.norm(places - middle, axis=2).sum(axis=1).argmin()]
        # One stage must begin where the last one ended, whoever strays.
        ends = places_at(own, np.array([0.0, 1.0])).mean(axis=0)
        solids, radius = view.movement_terrain(figure).solids, view.figures[figure].profile.base.inner_radius
        for pull in _PULLS:
            line = middle + pull * (nearest - middle)
            line[[0, -1]] = ends
            # The steps by which figures fall in and make room would show as hooks.
            kept = _bends(line, shares, radius * (0.7 if len(party) > 1 and pull < 1 else 0.01))
            points = [(x, y) for x, y in line[kept].tolist()]
            if not walked or not any(solids.hit(Footprint.point(a), b) for a, b in pairwise(points)):
                break
        poses = tuple(Pose(*point, 0) for point in points)
        self.middle = Track(poses, tuple(shares[kept].tolist()), max(track.cost for track in tracks.values()))


def centre_line_of(view: Position, tracks: Mapping[str, Track], *, walked: bool = True) -> CentreLine:
    """The `CentreLine` of some tracks. A drag asks for the same one in frame after frame, so it is cached."""
    known, key = _LINES.get(view, None, dict), (walked, *tracks.items())
    if (found := known.get(key)) is None:
        if len(known) >= _REMEMBERED:
            known.clear()
        found = known[key] = CentreLine(view, tracks, walked=walked)
    return found


_LINES = IdentityCache[dict[Hashable, CentreLine]](2)


def _bends(line: Floats, shares: Floats, slack: float) -> list[int]:
    """The points to keep, so that at no share is the line out by more than `slack`."""
    kept = [0, len(line) - 1]
    while True:
        plain = np.column_stack([np.interp(shares, shares[kept], axis) for axis in line[kept].T])
        errors = np.linalg.norm(plain - line, axis=1)
        if errors.max() <= slack:
            return kept
        kept = sorted([*kept, int(errors.argmax())])
