"""Sight among heights against a brute force in space, which shares no code with the engine's.

For the figures in the manual: `python -m tests.engine.heights_check TABLES PAIRS`.
"""

import math
import random
import sys
from collections import Counter
from itertools import pairwise

import shapely
from shapely import affinity

from tests.builders import position, unit
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye

SIZE = 50
BASES = [Base.round(2.5), Base.round(2.5), Base.round(5), Base("oval", 6, 3), Base("rectangle", 6, 3)]


def _blob(rng, radius, at=None):
    x, y = at or (rng.uniform(5, SIZE - 5), rng.uniform(5, SIZE - 5))
    count = rng.randint(4, 9)
    spokes = [(math.tau * n / count, radius * rng.uniform(0.5, 1)) for n in range(count)]
    return [[x + reach * math.cos(angle), y + reach * math.sin(angle)] for angle, reach in spokes]


def random_terrain(rng):
    """Stacked hills, walls, woods, smoke and a house, most of them with heights."""

    def height():
        return {"height": rng.choice([2, 4, 6, 9, 14])} if rng.random() < 0.85 else {}

    top = (rng.uniform(10, 40), rng.uniform(10, 40))
    terrain = [
        {"kind": "hill", "points": _blob(rng, 16, top), "elevation": rng.choice([2, 4])},
        {"kind": "hill", "points": _blob(rng, 8, top), "elevation": 8},
        {"kind": "woods", "points": _blob(rng, 9), **height(), **rng.choice([{}, {"sight_depth": 4}])},
        {"kind": rng.choice(["smoke", "rock"]), "points": _blob(rng, 4), **height()},
    ]
    for kind in ("high-wall", "high-wall", "bocage"):
        terrain.append({"kind": kind, "points": _blob(rng, 9)[:3], **height()})
    x, y = rng.uniform(2, 38), rng.uniform(2, 38)
    windows = [[[x + 3, y], [x + 6, y]], [[x, y + 2], [x, y + 5]], [[x + 10, y + 3], [x + 10, y + 6]]]
    house = {"kind": "building", "points": [[x, y], [x + 10, y], [x + 10, y + 8], [x, y + 8]], "storeys": 3}
    return [*terrain, {**house, **height(), "openings": [{"kind": "window", "points": w} for w in windows]}]


def random_position(rng, sight):
    table = {"width": SIZE, "height": SIZE}
    return position(
        [unit("a", None)], [unit("b", None)], random_terrain(rng), table=table, rules={"sight": sight}
    )


def random_eye(rng, view):
    walls = [piece.outline for piece in view.setup.table.pieces if piece.is_obstacle]
    while True:
        base = Footprint(
            rng.choice(BASES), Pose(rng.uniform(0, SIZE), rng.uniform(0, SIZE), rng.uniform(0, 360))
        )
        if not shapely.dwithin(walls, base.outline(), 0.01).any():
            return Eye("", base, stature=rng.choice([3, 3, 3.8, 10.5, 18]))


def _ground(table, point):
    return max((p.traits.elevation for p in table.pieces if p.shape.intersects(point)), default=0)


def _stretches(table, way, shape):
    """The parts of the way that are on the shape, each on level ground, as (from, to, ground)."""
    contours = [way & piece.outline for piece in table.pieces if piece.traits.elevation]
    cuts = [way.project(shapely.Point(at)) for at in shapely.get_coordinates(contours)]
    for part in shapely.get_parts(way & shape):
        if ends := [way.project(shapely.Point(at)) for at in shapely.get_coordinates(part)]:
            inner = sorted(cut for cut in cuts if min(ends) < cut < max(ends))
            for low, high in pairwise([min(ends), *inner, max(ends)]):
                yield low, high, _ground(table, way.interpolate((low + high) / 2))


def is_clear(view, a, b, start, end):
    """T4, T6, T13: whether the line from the top of `a` at `start` to the top of `b` at `end` is clear."""
    table, way = view.setup.table, shapely.LineString([start, end])
    first, last = (_ground(table, shapely.Point(eye.footprint.at)) + eye.stature for eye in (a, b))

    def height(along):
        return first + (last - first) * along / way.length

    for piece in (piece for piece in table.pieces if way.intersects(piece.shape)):
        traits = piece.traits
        if traits.elevation:
            if any(
                min(height(low), height(high)) <= traits.elevation
                for low, high, _ in _stretches(table, way, piece.shape)
            ):
                return False
            continue
        parts = [
            (low, high, ground + (traits.height or 1e9))
            for low, high, ground in _stretches(table, way, piece.shape)
        ]
        inside = any(piece.shape.intersects(shapely.Point(eye.footprint.at)) for eye in (a, b))
        if (
            traits.sight == "unless-near"
            and min(eye.footprint.distance_to(piece.shape) for eye in (a, b)) <= 2.5
        ):
            continue
        if traits.sight == "unless-inside" and inside:
            steps = (
                (low + (high - low) * (n + 0.5) / 200, (high - low) / 200, top)
                for low, high, top in parts
                for n in range(200)
            )
            if sum(step for along, step, top in steps if height(along) <= top) >= (traits.sight_depth or 1e9):
                return False
            continue
        # Two figures whose centres are in one cloud see each other.
        within = (start, end) == (a.footprint.at, b.footprint.at) and not way.intersects(piece.outline)
        meets = way.intersects(piece.walls) if piece.is_obstacle else not within
        if meets and any(min(height(low), height(high)) <= top for low, high, top in parts):
            return False
    return True


def _spots(eye, rng, count):
    """The centre of a base, and points just inside its rim."""
    rim = affinity.scale(eye.footprint.outline(), 0.995, 0.995).exterior
    turn = rng.random()
    return [
        eye.footprint.at,
        *(rim.interpolate((n + turn) / count, normalized=True).coords[0] for n in range(count)),
    ]


def verdicts(seed, sight, pairs, rim=8):
    """For each random pair on one table: "seen" or "hidden" if both agree, and otherwise what is wrong."""
    rng = random.Random(seed)
    view = random_position(rng, sight)
    blockers = view.sight_blockers
    for _pair in range(pairs):
        a, b = random_eye(rng, view), random_eye(rng, view)
        if a.footprint.outline().intersects(b.footprint.outline()):
            continue
        seen, line = bool(blockers.sees([a], [b])[0, 0]), blockers.line(a, b)
        if seen != blockers.sees([b], [a])[0, 0] or seen != line.clear:
            yield "one-sided"
        elif seen:
            on_bases = all(
                eye.footprint.outline().dwithin(shapely.Point(at), 0.01)
                for eye, at in ((a, line.start), (b, line.end))
            )
            yield "seen" if on_bases and is_clear(view, a, b, line.start, line.end) else "false line"
        else:
            count = rim if sight == "base" else 0
            ends = _spots(b, rng, count)
            found = any(is_clear(view, a, b, start, end) for start in _spots(a, rng, count) for end in ends)
            yield "missed line" if found else "hidden"


if __name__ == "__main__":
    tables, pairs = map(int, sys.argv[1:])
    for sight in ("centre", "base"):
        print(sight, dict(Counter(v for seed in range(tables) for v in verdicts(seed, sight, pairs, rim=12))))
