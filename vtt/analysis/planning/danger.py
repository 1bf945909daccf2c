"""The losses that a team can expect from one round of reactions, at every spot of the table."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import shapely

from vtt.analysis.planning.games import gunnery_of
from vtt.analysis.planning.gunnery import Threat
from vtt.analysis.planning.survey import Watched
from vtt.engine.cover import cover_levels
from vtt.engine.position import Position
from vtt.engine.setup import Setup
from vtt.engine.terrain import COVERS
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Flags, Floats, Pose

_CELLS = 60_000


class DangerMap:
    """Cells of one table. Keep it: a watcher's part is worked out again only when its field has changed."""

    def __init__(self, setup: Setup) -> None:
        table = self.table = setup.table
        side = math.sqrt(table.width * table.height / _CELLS)
        self.shape = (math.ceil(table.width / side), math.ceil(table.height / side))
        cells = np.indices(self.shape).reshape(2, -1).T + 0.5
        self.centres: Floats = cells * (table.width, table.height) / self.shape
        self.losses: Floats = np.zeros(self.shape)
        self._parts: dict[str, tuple[Watched, list[Threat], Floats]] = {}
        self._near_cover: dict[float, Flags] = {}

    def redrawn(
        self, position: Position, fields: Mapping[str, Watched], runner: str, target: Base
    ) -> Iterator[str]:
        """Yields after each watcher that took work. At its end, `losses` by (column, row) are up to date."""
        gunnery = gunnery_of(position)
        for name, field in fields.items():
            team = position.figures[next(iter(field.by_figure)).id].team
            threats = [
                threat for threat in gunnery.threats(team, runner) if threat.gun.eye in field.by_figure
            ]
            kept = self._parts.get(name)
            if kept is None or kept[0] is not field or kept[1] != threats:
                self._parts[name] = (field, threats, self._part(position.setup, field, threats, target))
                yield name
        parts = (self._parts[name][2] for name in fields)
        self.losses = sum(parts, np.zeros(len(self.centres))).reshape(self.shape)

    def at(self, x: float, y: float) -> float:
        column, row = (
            int(n * share)
            for n, share in zip(self.shape, (x / self.table.width, y / self.table.height), strict=True)
        )
        inside = 0 <= x < self.table.width and 0 <= y < self.table.height
        return float(self.losses[column, row]) if inside else 0.0

    def _part(self, setup: Setup, field: Watched, threats: list[Threat], target: Base) -> Floats:
        eyes = list(field.by_figure)
        grounds = [field.by_figure[eye].shape for eye in eyes]
        shapely.prepare(grounds)
        bears = np.array([shapely.contains_xy(ground, self.centres) for ground in grounds])
        # T7: the target has only the cover that it has against every figure that fires.
        cover = np.zeros(len(self.centres), dtype=int)
        cells = np.flatnonzero(bears.any(axis=0) & self._sheltering(setup, target))
        bases = [Footprint(target, Pose(x, y)) for x, y in self.centres[cells].tolist()]
        levels = cover_levels(setup, [eye.footprint.at for eye in eyes], bases)
        cover[cells] = np.where(bears[:, cells], levels, len(COVERS)).min(axis=0, initial=len(COVERS))
        total = np.zeros(len(self.centres))
        for eye, seen in zip(eyes, bears, strict=True):
            cells = np.flatnonzero(seen)
            offsets = self.centres[cells] - eye.footprint.at
            lengths = np.hypot(*offsets.T)
            if setup.rules.sight == "base":
                gaps = shapely.distance(eye.footprint.core(), shapely.points(self.centres[cells]))
                lengths = gaps - eye.footprint.base.rounding - target.radius
            aside = np.abs(
                (np.degrees(np.arctan2(offsets[:, 1], offsets[:, 0])) - eye.footprint.pose.facing + 180) % 360
                - 180
            )
            hands: dict[str, dict[int, Floats]] = {}
            for gun, close, losses, hand, slot in (threat for threat in threats if threat.gun.eye == eye):
                dealt = np.asarray(losses)[(lengths > close).astype(int), cover[cells]]
                dealt = dealt * ((lengths <= gun.range) & (aside <= (gun.arc or 360) / 2))
                slots = hands.setdefault(hand, {})
                slots[slot] = np.maximum(slots.get(slot, 0), dealt)
            if hands:
                total[cells] += np.max(
                    [np.sum(list(slots.values()), axis=0) for slots in hands.values()], axis=0
                )
        return total

    def _sheltering(self, setup: Setup, target: Base) -> Flags:
        """The cells that are worth asking about their cover."""
        reach = setup.rules.cover_reach + setup.rules.tolerance + target.radius
        if reach not in self._near_cover:
            shapes = [
                p.shape.buffer(1.05 * reach) if p.traits.shape == "line" else p.shape
                for p in setup.table.covering
            ]
            ground = shapely.union_all([shapely.Polygon(), *shapes])
            shapely.prepare(ground)
            self._near_cover[reach] = shapely.intersects_xy(ground, self.centres)
        return self._near_cover[reach]
