"""Where a unit's figures stand, and all that follows from that alone."""

import math
from collections.abc import Hashable
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from vtt.games.alternating.bots.ground.scenery import Scenery
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.points import Floats, Point

_NUMBERS = count()


def place_key(view: Battle, unit_id: str) -> Hashable:
    """All that a `Whereabouts` is made from, but for the scenery."""
    carrier = view.status[unit_id].embarked_in
    poses = tuple(map(view.poses.get, view.survivors.get(carrier or unit_id, ())))
    return (
        tuple(view.survivors[unit_id]),
        carrier,
        poses,
        tuple(map(view.level, view.survivors[unit_id])) if view.levels else (),
    )


class Standing(NamedTuple):
    """A unit at an objective: its figures there, its gap to holding it, and whether it is its nearest."""

    figures: int
    gap: float
    nearest: bool


class Whereabouts:
    """A unit's place. Passengers are where their transport is.

    No two have the same `number`. `facts` keeps what special rules have found out about it.
    """

    def __init__(self, view: Battle, unit_id: str, scenery: Scenery) -> None:
        self.unit, self.number, self.facts = unit_id, next(_NUMBERS), dict[Hashable, Any]()
        self._scenery, self._grid, self._setup = scenery, scenery.grid, view.setup
        places = view.standing.get(view.status[unit_id].embarked_in or unit_id, {})
        self.points: Floats = np.array([place.at for place in places.values()]).reshape(-1, 2)
        profiles = [view.figures[name].profile for name in view.survivors[unit_id]]
        self.count, self.level = len(profiles), max(map(view.level, places), default=0) if view.levels else 0
        self.base = max({own.id: own.base for own in profiles}.values(), key=lambda base: base.radius)
        self.radius = (self.base.radius + self.base.inner_radius) / 2
        self._gaps: dict[int, float] = {}

    @cached_property
    def middle(self) -> Point:
        """Where its middlemost figure stands."""
        x, y = self.points[((self.points - self.points.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
        return x, y

    @cached_property
    def spot(self) -> int:
        return self._grid.nearest(self.middle)

    @cached_property
    def gaps(self) -> Floats:
        """The gap from each spot to the unit's nearest base."""
        squares = np.min([self._grid.squares(point) for point in self.points], axis=0)
        return np.asarray(np.maximum(np.sqrt(squares) - self.radius, 0))

    @cached_property
    def seen(self) -> Floats:
        """How surely each spot sees it, and is seen by it: from 0 to 1."""
        middle = np.array(self.middle)
        eyes = middle + np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)]) * self.base.inner_radius * 0.6
        if len(self.points) > 1:
            eyes = self.points[[*self.points.argmin(axis=0), *self.points.argmax(axis=0)]]
        spots = [self.spot, *map(self._grid.nearest, eyes)]
        return np.asarray(
            np.minimum(np.sum([self._scenery.seen_from(s, self.level) for s in spots], axis=0) * 0.45, 1)
        )

    @cached_property
    def in_cover(self) -> bool:
        return bool(sum(self._scenery.cover[self._grid.nearest(at)] for at in self.points) > 0.8 * self.count)

    @cached_property
    def standings(self) -> list[Standing]:
        """How the unit stands at each objective."""
        goals = np.array([objective.at for objective in self._setup.objectives]).reshape(-1, 2)
        gaps = (
            np.linalg.norm(goals[:, None] - self.points, axis=2)
            - self.radius
            - self._setup.rules.objective_reach
        )
        least = gaps.min(axis=1, initial=math.inf).tolist()
        return [
            Standing(n, gap, gap == min(least))
            for n, gap in zip((gaps <= 0).sum(axis=1).tolist(), least, strict=True)
        ]

    def gap(self, other: "Whereabouts") -> float:
        """The rough gap between the two units' nearest bases."""
        if other.number not in self._gaps:
            squares = ((self.points[:, None] - other.points) ** 2).sum(axis=2)
            self._gaps[other.number] = max(math.sqrt(squares.min()) - self.radius - other.radius, 0)
        return self._gaps[other.number]

    def is_within(self, view: Battle, other: "Whereabouts", limit: float) -> bool:
        """T1: whether the two units are within `limit` of each other, exactly."""
        if (found := self.facts.get((other.number, limit))) is None:
            found = self.facts[other.number, limit] = view.within(self.unit, other.unit, limit)
        return bool(found)
