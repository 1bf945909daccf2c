"""The fields of fire of many watchers at once, and the ground where they cross."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure, joined
from vtt.engine.aiming import Gun
from vtt.engine.position import Position
from vtt.geometry.bases import Base
from vtt.geometry.fields import area_of
from vtt.geometry.sight import Eye


class Watched(NamedTuple):
    """One watcher's `ground`, and each of its figures' part in it."""

    ground: BaseGeometry
    by_figure: Mapping[Eye, BaseGeometry]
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
        # The coverage of the first field, of the first two, and so on. The latest to change comes last.
        self._layers: list[tuple[Watched, Coverage]] = []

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
        exact = setup.rules.sight == "centre"

        def surveyed(name: str, roughly: bool) -> None:
            guns = tuple(watchers[name])
            parts = fields_by_figure(position, guns, target, rough=roughly)
            self._kept.pop(name, None)
            self._kept[name] = Watched(joined(parts.values()), parts, premises[name], roughly and not exact)

        premises = {n: (tuple(guns), target, hulls, setup.table, setup.rules) for n, guns in watchers.items()}
        for name in watchers:
            if name not in self._kept or self._kept[name].premises != premises[name]:
                surveyed(name, budget < math.inf or rough)
        for name in () if rough else watchers:
            if self._kept[name].rough and time.perf_counter() < deadline:
                surveyed(name, False)
        final = not any(self._kept[name].rough for name in watchers)
        # Half refined, it would look no better, and crossing the fields takes as long as refining one.
        if final or {n: field.premises for n, field in self.fields.items()} != premises:
            self.fields = {name: field for name, field in self._kept.items() if name in watchers}
            self._cross()
        return final

    def _cross(self) -> None:
        for index, field in enumerate(self.fields.values()):
            if index >= len(self._layers) or self._layers[index][0] is not field:
                below = self._layers[index - 1][1] if index else NOTHING
                self._layers[index:] = [(field, _overlaid(below, field.ground))]
        del self._layers[len(self.fields) :]
        self.coverage = self._layers[-1][1] if self._layers else NOTHING


def _overlaid(below: Coverage, ground: BaseGeometry) -> Coverage:
    crossfire = area_of(below.crossfire | area_of(below.single & ground))
    return Coverage(area_of(area_of(below.single | ground) - crossfire), crossfire)
