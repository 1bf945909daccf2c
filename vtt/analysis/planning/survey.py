"""The fields of fire of many watchers at once, and the ground where they cross."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Position
from vtt.geometry.areas import Area, overlap_of, united
from vtt.geometry.bases import Base
from vtt.geometry.sight.lines import Eye


class Watched(NamedTuple):
    """One watcher's `ground`, and each of its figures' part in it."""

    ground: Area
    by_figure: Mapping[Eye, Area]
    premises: object
    rough: bool


class Coverage(NamedTuple):
    """The ground under the fire of exactly one watcher, and of several."""

    single: BaseGeometry
    crossfire: BaseGeometry


NOTHING = Coverage(shapely.Polygon(), shapely.Polygon())


def watchers_of(position: Position, side: str) -> dict[str, list[Gun]]:
    """The side's teams that have anything to fire."""
    return {team: guns for team in position.teams_of(side) if (guns := position.guns(team))}


class Survey:
    """Keep it: a field is worked out again only when its guns, or what blocks sight, have changed."""

    def __init__(self) -> None:
        self.fields: dict[str, Watched] = {}
        self.coverage = NOTHING
        self._kept: dict[str, Watched] = {}

    def update(
        self,
        position: Position,
        watchers: Mapping[str, Sequence[Gun]],
        target: Base,
        *,
        budget: float = math.inf,
        rough: bool = False,
    ) -> bool:
        """Returns whether it is final. Each field is found roughly at once, and refined within `budget`."""
        setup, deadline = position.setup, time.perf_counter() + budget
        hulls = tuple(blocker.shape for blocker in position.screen.blockers[len(setup.screen.blockers) :])

        def surveyed(name: str, roughly: bool) -> None:
            guns = tuple(watchers[name])
            parts = fields_by_figure(position, guns, target, rough=roughly)
            self._kept[name] = Watched(united(parts.values()), parts, premises[name], roughly)

        premises = {n: (tuple(guns), target, hulls, setup.table, setup.rules) for n, guns in watchers.items()}
        for name in watchers:
            if name not in self._kept or self._kept[name].premises != premises[name]:
                surveyed(name, budget < math.inf or rough)
        for name in () if rough else watchers:
            if self._kept[name].rough and time.perf_counter() < deadline:
                surveyed(name, False)
        final = not any(self._kept[name].rough for name in watchers)
        fields = {name: self._kept[name] for name in watchers}
        # Half refined, it would look no better.
        stale = {name: field.premises for name, field in self.fields.items()} != premises
        if stale or (final and any(self.fields[name] is not field for name, field in fields.items())):
            self.fields, grounds = fields, [field.ground for field in fields.values()]
            crossfire = overlap_of(grounds)
            self.coverage = Coverage(united(grounds).without(crossfire).shape, crossfire.shape)
        return final
