"""Placing bases as near as room allows to where they are wanted. The search is deterministic."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from vtt.geometry.bases import Footprint, distance, within
from vtt.geometry.points import Flags, Floats

_MOST_RINGS = 28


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
        spots = np.add(wish.at, _rings(max(wish.base.inner_radius / 2, search / _MOST_RINGS), search))
        if others:
            apart = np.linalg.norm(spots[:, None] - np.array([other.at for other in others]), axis=2)
            least = [other.base.inner_radius + wish.base.inner_radius + gap for other in others]
            most = [other.base.radius + wish.base.radius + link for other in others]
            spots = spots[(apart >= least).all(axis=1) & (apart <= most).any(axis=1)]
        for x, y in (spots[hopeful(name, spots)] if hopeful else spots).tolist():
            spot = wish.moved_to((x, y))
            linked = not others or any(within(spot, other, link) for other in others)
            if linked and not any(within(spot, other, gap * 0.99) for other in others) and fits(name, spot):
                placed[name] = spot
                break
        else:
            return None
    return placed


@lru_cache(maxsize=64)
def _rings(stride: float, radius: float) -> Floats:
    """Offsets on ever wider circles, nearest first."""
    rings = [np.zeros((1, 2))]
    for ring in range(1, math.ceil(radius / stride) + 1):
        angles = np.linspace(0, math.tau, 4 * math.ceil(1.5 * ring), endpoint=False)
        rings.append(ring * stride * np.column_stack([np.cos(angles), np.sin(angles)]))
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
