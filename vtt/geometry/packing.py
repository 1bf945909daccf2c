"""Placing bases as near as room allows to where they are wanted. The search is deterministic."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from vtt.geometry.bases import Footprint, distance, within
from vtt.geometry.points import Flags, Floats, Point

_MOST_RINGS = 28
_BATCHES = (1, 100, 500, None)


def pack(
    wishes: Mapping[str, Footprint],
    fits: Callable[[str, Footprint], bool],
    *,
    search: float,
    link: float,
    gap: float,
    settled: Sequence[Footprint] = (),
    hopeful: Callable[[str, Floats], Flags] | None = None,
) -> dict[str, Footprint] | None:
    """Places each base in turn within `search` of its wish; None if one has no room.

    Each `fits`, keeps `gap` from the others, and is within `link` of one placed or `settled` before it.
    `hopeful` rules out many centres at once, so that a search that fails does not try them one by one.
    """
    placed: dict[str, Footprint] = {}
    for name, wish in wishes.items():
        others = [*settled, *placed.values()]
        offsets = _rings(max(wish.base.inner_radius / 2, search / _MOST_RINGS), search)
        for x, y in _spots(wish, offsets, others, gap, link, partial(hopeful, name) if hopeful else None):
            spot = wish.moved_to((x, y))
            linked = not others or any(within(spot, other, link) for other in others)
            if linked and not any(within(spot, other, gap * 0.99) for other in others) and fits(name, spot):
                placed[name] = spot
                break
        else:
            return None
    return placed


def _spots(
    wish: Footprint,
    offsets: Floats,
    others: Sequence[Footprint],
    gap: float,
    link: float,
    hopeful: Callable[[Floats], Flags] | None,
) -> Iterator[Point]:
    """The centres worth trying, nearest first. They come in batches, since the first is usually free."""
    least = [other.base.inner_radius + wish.base.inner_radius + gap for other in others]
    if all(math.dist(wish.at, other.at) >= room for other, room in zip(others, least, strict=True)):
        yield wish.at
    most = [other.base.radius + wish.base.radius + link for other in others]
    xs, ys = np.array([other.at for other in others]).reshape(-1, 2).T
    for first, last in pairwise(_BATCHES):
        spots = wish.at + offsets[first:last]
        if others:
            apart = np.sqrt((spots[:, :1] - xs) ** 2 + (spots[:, 1:] - ys) ** 2)
            spots = spots[(apart >= least).all(axis=1) & (apart <= most).any(axis=1)]
        yield from (spots[hopeful(spots)] if hopeful and len(spots) else spots).tolist()


def _rings(stride: float, radius: float) -> Floats:
    """Offsets on circles `stride` apart, out to `radius`, nearest first."""
    return stride * _unit_rings(math.ceil(radius / stride))


@cache
def _unit_rings(count: int) -> Floats:
    """The origin, and then points about 1 apart on circles of radius 1 to `count`."""
    rings = [np.zeros((1, 2))]
    for ring in range(1, count + 1):
        angles = np.linspace(0, math.tau, 4 * math.ceil(1.5 * ring), endpoint=False)
        rings.append(ring * np.column_stack([np.cos(angles), np.sin(angles)]))
    return np.concatenate(rings)


def spanning_links(footprints: Mapping[str, Footprint]) -> list[tuple[str, str, float]]:
    """The shortest links that join all the bases into one group, each with its length."""
    names = list(footprints)
    nearest = {name: (distance(footprints[names[0]], footprints[name]), names[0]) for name in names[1:]}
    links = []
    while nearest:
        name = min(nearest, key=lambda candidate: nearest[candidate][0])
        length, joined = nearest.pop(name)
        links.append((joined, name, length))
        for other, known in nearest.items():
            if (gap := distance(footprints[name], footprints[other])) < known[0]:
                nearest[other] = (gap, name)
    return links
