"""The walls and bases near a unit, as edges, for trying many straight lines at once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import gaps_to, near
from vtt.geometry.points import Flags, Floats

_MOST_CORNERS = 16


class Barriers(NamedTuple):
    """Edges that a base must keep off, each grown by its rounding."""

    edges: Floats
    roundings: Floats

    @classmethod
    def of(cls, walls: Floats, bases: Iterable[Footprint] = (), padding: float = 0.0) -> "Barriers":
        """The barriers made by the walls, and by the bases grown by `padding`."""
        edges, roundings = walls.tolist(), [0.0] * len(walls)
        for base in bases:
            if base.base.shape == "round":
                edges.append((base.at, base.at))
                roundings.append(base.base.radius + padding)
                continue
            corners = base.corners()
            corners = corners[:: max(len(corners) // _MOST_CORNERS, 1)].tolist()
            edges += zip(corners, corners[1:] + corners[:1], strict=True)
            roundings += [padding + 0.02 * base.base.radius] * len(corners)
            # So that nobody stands inside it.
            edges.append((base.at, base.at))
            roundings.append(base.base.inner_radius + padding)
        return cls(np.array(edges, dtype=float).reshape(-1, 2, 2), np.array(roundings))

    def around(self, points: Floats, margin: float) -> "Barriers":
        """Those that may come within `margin` of the points."""
        close = near(self.edges, points, margin + self.roundings.max(initial=0))
        return Barriers(self.edges[close], self.roundings[close])

    def gaps(self, points: Floats) -> Floats:
        """(point, edge): the gap between them."""
        return np.asarray(gaps_to(self.edges[:, 0], self.edges[:, 1], points).T - self.roundings)

    def room(self, points: Floats) -> Floats:
        """The gap from each point to the nearest barrier."""
        return np.asarray(self.gaps(points).min(axis=1, initial=np.inf))

    def clear(self, starts: Floats, ends: Floats, radius: float) -> Flags:
        """(start, end): whether a disc can go straight. One too near an edge may draw away."""
        if not len(self.edges):
            return np.ones((len(starts), len(ends)), dtype=bool)
        needed = np.minimum(self.gaps(starts) - 1e-6, radius)[:, None]
        clear = self.gaps(ends)[None] >= needed
        dx, dy = (ends[None, :, axis, None] - starts[:, None, axis, None] for axis in (0, 1))
        squares, limits = np.maximum(dx * dx + dy * dy, 1e-12), (needed + self.roundings) ** 2
        sides = []
        for tip in (self.edges[:, 0], self.edges[:, 1]):
            x, y = (tip[:, axis] - starts[:, None, axis, None] for axis in (0, 1))
            share = np.clip((x * dx + y * dy) / squares, 0, 1)
            clear &= (x - share * dx) ** 2 + (y - share * dy) ** 2 >= limits
            sides.append(x * dy - y * dx > 0)
        (px, py), (wx, wy) = self.edges[:, 0].T, (self.edges[:, 1] - self.edges[:, 0]).T
        before, after = (wx * (at[:, 1:] - py) - wy * (at[:, :1] - px) > 0 for at in (starts, ends))
        clear &= (sides[0] == sides[1]) | (before[:, None] == after[None])
        return np.asarray(clear.all(axis=2))
