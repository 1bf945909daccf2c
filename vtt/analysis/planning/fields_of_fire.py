"""The fields of fire of many watchers at once, and the ground where they cross."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure
from vtt.analysis.planning.fire_model import FireModel, fire_model_of
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Position
from vtt.geometry.areas import Area, overlap_of, united
from vtt.geometry.bases import Base
from vtt.geometry.sight.lines import Eye


class WatcherField(NamedTuple):
    """One watcher's field of fire, and each figure's part in it. `inputs` are what it depends on."""

    ground: Area
    by_figure: Mapping[Eye, Area]
    inputs: object
    rough: bool


class Coverage(NamedTuple):
    """The ground under the fire of exactly one watcher, and of several."""

    single: BaseGeometry
    crossfire: BaseGeometry


_NO_COVERAGE = Coverage(shapely.Polygon(), shapely.Polygon())


def watchers_of(position: Position, side: str) -> dict[str, list[Gun]]:
    """The side's teams that have anything to fire in reaction, once they are prepared to."""
    fire_model = prepared_side(position, side)
    return {team: guns for team in position.teams_of(side) if (guns := fire_model.guns(team))}


def prepared_side(position: Position, side: str) -> FireModel[Any]:
    """T14: the fire model once the side's teams have done whatever their rules ask before they may react."""
    return fire_model_of(fire_model_of(position).prepared(position.teams_of(side)))


class FieldsOfFire:
    """The fields of fire of many watchers, and their `coverage`.

    Keep it: a field is worked out again only when its guns, or what blocks sight, have changed.
    """

    def __init__(self) -> None:
        self.fields: dict[str, WatcherField] = {}
        self.coverage = _NO_COVERAGE
        self._kept: dict[str, WatcherField] = {}

    def update(
        self,
        position: Position,
        watchers: Mapping[str, Sequence[Gun]],
        target: Base,
        *,
        budget: float = math.inf,
        rough: bool = False,
    ) -> bool:
        """Brings the fields up to date, and says whether they are final.

        Each is found roughly at once, and refined within `budget` seconds.
        """
        setup, deadline = position.setup, time.perf_counter() + budget
        hulls = tuple(
            (blocker.shape, blocker.tiers)
            for blocker in position.sight_blockers.blockers[len(setup.sight_blockers.blockers) :]
        )

        def work_out(name: str, roughly: bool) -> None:
            guns = tuple(watchers[name])
            parts = fields_by_figure(position, guns, target, rough=roughly)
            self._kept[name] = WatcherField(united(parts.values()), parts, inputs[name], roughly)

        inputs = {n: (tuple(guns), target, hulls, setup.table, setup.rules) for n, guns in watchers.items()}
        for name in watchers:
            if name not in self._kept or self._kept[name].inputs != inputs[name]:
                work_out(name, budget < math.inf or rough)
        for name in () if rough else watchers:
            if self._kept[name].rough and time.perf_counter() < deadline:
                work_out(name, False)
        final = not any(self._kept[name].rough for name in watchers)
        fields = {name: self._kept[name] for name in watchers}
        # Half refined, it would look no better.
        stale = {name: field.inputs for name, field in self.fields.items()} != inputs
        if stale or (final and any(self.fields[name] is not field for name, field in fields.items())):
            self.fields, grounds = fields, [field.ground for field in fields.values()]
            crossfire = overlap_of(grounds)
            self.coverage = Coverage(united(grounds).without(crossfire).shape, crossfire.shape)
        return final
