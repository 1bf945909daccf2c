"""A short cut that settles sight between most pairs of bases, and leaves the rest to `rims`.

Seen from one centre towards the other, a wall that comes into the corridor between the bases must be passed
on the side that it does not come from. So a line must go under some points and over others.
"""

from typing import NamedTuple

import numpy as np

from vtt.geometry.edges import HAIR, touching_each
from vtt.geometry.points import Flags, Floats, Indices
from vtt.geometry.sight.tangents import groups_and_places

# A gap narrower than this is left to the exact method.
_NARROWEST = 1e-4
# The curve of a hull has so many corners that the exact method is the quicker.
_MOST_COUPLES = 40_000


class Discs(NamedTuple):
    """The bases at one end of each pair, as the radii of a disc within each and of a disc round it."""

    centres: Floats
    inner: Floats
    outer: Floats


class _Posts(NamedTuple):
    """Points that lines pass on one side, in order of their pair."""

    pair: Indices
    x: Floats
    y: Floats


def decide_by_corridor(a: Discs, b: Discs, edges: Floats, counted: Flags) -> tuple[Flags, Flags]:
    """Which pairs of bases are surely hidden from each other, and which surely see each other.

    `counted` says, by pair and edge, which edges block. A pair may be in neither.
    """
    count = len(a.centres)
    along = b.centres - a.centres
    length = np.maximum(np.hypot(*along.T), HAIR)
    cos, sin = along.T / length
    width = np.maximum(a.outer, b.outer) + HAIR
    across = np.column_stack([-sin, cos])
    sides = across @ edges.transpose(1, 2, 0) - (across * a.centres).sum(axis=1)[:, None]
    pair, edge = np.nonzero(
        counted & (np.minimum(*sides) <= width[:, None]) & (np.maximum(*sides) >= -width[:, None])
    )
    offsets = edges[edge] - a.centres[pair, None]
    x = offsets[..., 0].T * cos[pair] + offsets[..., 1].T * sin[pair]
    y = sides[:, pair, edge]

    x, y, owner, wall = _edges_between(x, y, pair, a.outer[pair], (length - b.outer)[pair])
    high, low = (np.bincount(wall, (side * y > width[owner]).any(axis=0))[wall] > 0 for side in (1, -1))
    hidden = np.bincount(owner[high & low], minlength=count) > 0
    # A slanting line meets a disc a little beyond the end of its diameter.
    slack = length / np.sqrt(np.maximum(length**2 - (a.outer + b.outer) ** 2, HAIR**2))
    posts = []
    open_ = np.flatnonzero(~hidden)
    for side, own in ((1, high), (-1, low)):
        end, entry = np.nonzero(own & ~hidden[owner] & (side * y <= width[owner]))
        rims = [side * (disc.outer * slack)[open_] for disc in (a, b)]
        whose = np.concatenate([owner[entry], open_, open_])
        xs, ys = (
            np.concatenate([x[end, entry], np.zeros(len(open_)), length[open_]]),
            np.concatenate([y[end, entry], *rims]),
        )
        order = np.argsort(whose, kind="stable")
        posts.append(_Posts(whose[order], xs[order], ys[order]))

    seen = np.zeros(count, dtype=bool)
    if (lines := _lines_between(*posts, count=count)) is None:
        return hidden, seen
    shut, slope, floor, ceiling = lines
    hidden[open_[shut]] = True
    floor = np.maximum(floor, np.maximum(-a.inner[open_], -b.inner[open_] - slope * length[open_]))
    ceiling = np.minimum(ceiling, np.minimum(a.inner[open_], b.inner[open_] - slope * length[open_]))
    seen[open_] = ~shut & (ceiling - floor > _NARROWEST)
    # Nothing is taken on trust: walls beside a base, or wholly within the corridor, have not counted so far.
    starts, ends = a.centres.copy(), b.centres.copy()
    starts[open_] += across[open_] * ((floor + ceiling) / 2)[:, None]
    ends[open_] += across[open_] * ((floor + ceiling) / 2 + slope * length[open_])[:, None]
    pair, edge = pair[seen[pair]], edge[seen[pair]]
    seen[pair[touching_each(starts[pair], ends[pair], edges[edge])]] = False
    return hidden, seen


def _edges_between(
    x: Floats, y: Floats, pair: Indices, near: Floats, far: Floats
) -> tuple[Floats, Floats, Indices, Indices]:
    """Edges cut to the stretch between the bases: their x, their y, their pair and their wall's number.

    `x` and `y` are by (end, edge). Edges that join make one wall.
    """
    kept = (np.maximum(*x) > near) & (np.minimum(*x) < far) & (near < far)
    x, y, pair = x[:, kept], y[:, kept], pair[kept]
    cut = np.clip(x, near[kept], far[kept])
    y = y + (cut - x) * (y[1] - y[0]) / np.where(x[1] == x[0], 1, x[1] - x[0])
    apart = np.ones(len(pair), dtype=bool)
    apart[1:] = (pair[1:] != pair[:-1]) | (np.hypot(cut[0, 1:] - cut[1, :-1], y[0, 1:] - y[1, :-1]) > HAIR)
    return cut, y, pair, np.cumsum(apart) - 1


def _lines_between(
    above: _Posts, below: _Posts, *, count: int
) -> tuple[Flags, Floats, Floats, Floats] | None:
    """For each pair that has posts, a line that passes under those `above` and over those `below`.

    It gives whether there is none; or else the slope of one, and how low and how high it may start. None if
    there are no posts, or too many.
    """
    belows = np.bincount(below.pair, minlength=count)
    if not 0 < belows[above.pair].sum() <= _MOST_COUPLES:
        return None
    upper, rank = groups_and_places(belows[above.pair])
    whose = above.pair[upper]
    lower = (np.cumsum(belows) - belows)[whose] + rank
    run = above.x[upper] - below.x[lower]
    slopes = (above.y[upper] - below.y[lower]) / np.where(run == 0, HAIR, run)
    pairs = np.flatnonzero(belows)
    firsts = np.searchsorted(whose, pairs)
    least = np.maximum.reduceat(np.where(run < 0, slopes, -1 / HAIR), firsts)
    # Posts abreast, like the two sides of a mere point, say nothing of the slope unless they overlap.
    most = np.minimum.reduceat(np.where((run > 0) | ((run == 0) & (slopes < 0)), slopes, 1 / HAIR), firsts)
    slope = np.zeros(count)
    slope[pairs] = (least + most) / 2
    floor, ceiling = (
        extreme.reduceat(posts.y - slope[posts.pair] * posts.x, np.searchsorted(posts.pair, pairs))
        for extreme, posts in ((np.maximum, below), (np.minimum, above))
    )
    return least > most + HAIR, slope[pairs], floor, ceiling
