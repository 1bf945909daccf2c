"""The losses that a team can expect from one round of reactions, at every spot of the table."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from vtt.analysis.planning.fields_of_fire import WatcherField
from vtt.analysis.planning.fire_model import FireModel, Threat, fire_model_of
from vtt.engine.fire.cover import cover_levels
from vtt.engine.position import Position
from vtt.engine.setup import Setup
from vtt.engine.terrain import COVERS
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Flags, Floats, Indices, Pose

_CELLS = 60_000


class _Fire(NamedTuple):
    """One watcher's fire over the table. `cells` gives each cell its place among the `volleys`.

    A volley lists the places of its attacks among the `attacks`, which are all different.
    """

    attacks: list[Any]
    volleys: list[tuple[int, ...]]
    cells: Indices


class DangerMap:
    """A grid of expected losses over one table.

    Keep it: a watcher's part is worked out again only when its field has changed.
    """

    def __init__(self, setup: Setup) -> None:
        table = self.table = setup.table
        side = math.sqrt(table.width * table.height / _CELLS)
        self.shape = (math.ceil(table.width / side), math.ceil(table.height / side))
        cells = np.indices(self.shape).reshape(2, -1).T + 0.5
        self.centres: Floats = cells * (table.width, table.height) / self.shape
        self.losses: Floats = np.zeros(self.shape)
        self._parts: dict[str, tuple[WatcherField, list[Threat], _Fire]] = {}
        self._near_cover: dict[float, Flags] = {}

    def redrawn(
        self, position: Position, fields: Mapping[str, WatcherField], runner: str, target: Base
    ) -> Iterator[str]:
        """Brings `losses`, by (column, row), up to date. It yields after each watcher that took work."""
        fire_model, fires = fire_model_of(position), []
        for name, field in fields.items():
            team = position.figures[next(iter(field.by_figure)).id].team
            threats = [
                threat for threat in fire_model.threats(team, runner) if threat.gun.eye in field.by_figure
            ]
            kept = self._parts.get(name)
            if kept is None or kept[0] is not field or kept[1] != threats:
                self._parts[name] = (field, threats, self._part(position.setup, field, threats, target))
                yield name
            fires.append((team, self._parts[name][2]))
        self.losses = _losses(fire_model, fires, runner, len(self.centres)).reshape(self.shape)

    def at(self, x: float, y: float) -> float:
        """The expected losses at a point; 0 off the table."""
        columns, rows = self.shape
        column, row = int(columns * (x / self.table.width)), int(rows * (y / self.table.height))
        inside = 0 <= x < self.table.width and 0 <= y < self.table.height
        return float(self.losses[column, row]) if inside else 0.0

    def _part(self, setup: Setup, field: WatcherField, threats: list[Threat], target: Base) -> _Fire:
        """One watcher's fire at each cell."""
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
        fire = _Fire([], [()], np.zeros(len(self.centres), dtype=np.intp))
        for eye, seen in zip(eyes, bears, strict=True):
            cells = np.flatnonzero(seen)
            offsets = self.centres[cells] - eye.footprint.at
            lengths = np.hypot(*offsets.T)
            if setup.rules.sight == "base":
                gaps = shapely.distance(eye.footprint.core(), shapely.points(self.centres[cells]))
                lengths = gaps - eye.footprint.base.rounding - target.radius
            bearings = np.degrees(np.arctan2(offsets[:, 1], offsets[:, 0]))
            aside = np.abs((bearings - eye.footprint.pose.facing + 180) % 360 - 180)
            own = [threat for threat in threats if threat.gun.eye == eye]
            bands = [(lengths > threat.close).astype(int) for threat in own]
            dealt = [
                np.asarray(threat.losses)[band, cover[cells]]
                * ((lengths <= threat.gun.range) & (aside <= (threat.gun.arc or 360) / 2))
                for threat, band in zip(own, bands, strict=True)
            ]
            for threat, band, fires in zip(own, bands, _chosen(own, dealt), strict=True):
                fire = _with_gun(fire, threat, cells[fires], band[fires], cover[cells[fires]])
        return fire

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


def _chosen(threats: Sequence[Threat], dealt: Sequence[Floats]) -> list[Flags]:
    """Where one figure fires each of its guns: the best of each slot, in the hand that deals most."""
    hands: dict[str, dict[int, list[int]]] = {}
    for index, threat in enumerate(threats):
        hands.setdefault(threat.hand, {}).setdefault(threat.slot, []).append(index)
    totals = [
        sum(np.max([dealt[index] for index in slot], axis=0) for slot in slots.values())
        for slots in hands.values()
    ]
    chosen = {}
    for hand, slots in enumerate(hands.values()):
        in_hand = np.argmax(totals, axis=0) == hand
        for slot in slots.values():
            best = np.argmax([dealt[index] for index in slot], axis=0)
            for rank, index in enumerate(slot):
                chosen[index] = in_hand & (best == rank) & (dealt[index] > 0)
    return [chosen[index] for index in range(len(threats))]


def _with_gun(fire: _Fire, threat: Threat, cells: Indices, bands: Indices, covers: Indices) -> _Fire:
    """The `fire`, and one more gun that fires at those `cells`."""
    attacks, volleys, numbers = list(fire.attacks), list(fire.volleys), fire.cells.copy()
    shape = (len(volleys), 2, len(COVERS))
    cases = np.ravel_multi_index((numbers[cells], bands, covers), shape)
    for case in np.unique(cases):
        earlier, band, cover = map(int, np.unravel_index(case, shape))
        if (attack := threat.attacks[band][cover]) not in attacks:
            attacks.append(attack)
        if (volley := tuple(sorted([*volleys[earlier], attacks.index(attack)]))) not in volleys:
            volleys.append(volley)
        numbers[cells[cases == case]] = volleys.index(volley)
    return _Fire(attacks, volleys, numbers)


def _losses(
    fire_model: FireModel[Any], fires: Sequence[tuple[str, _Fire]], runner: str, cells: int
) -> Floats:
    """The expected losses in each cell. A figure falls only once, so the watchers' means cannot be added.

    Cells that have met the same volleys so far form a group, with one row of chances of each amount of harm.
    """
    losses = fire_model.losses(runner)
    chances, groups = np.eye(len(losses))[:1], np.zeros(cells, dtype=np.intp)
    for team, fire in fires:
        harms, nerve = [fire_model.harm(attack, runner) for attack in fire.attacks], fire_model.nerve(team)
        pairs, groups = np.unique(groups * len(fire.volleys) + fire.cells, return_inverse=True)
        earlier, volleys = np.divmod(pairs, len(fire.volleys))
        chances = chances[earlier]
        for number, volley in enumerate(fire.volleys):
            before = after = chances[volleys == number]
            for attack in volley:
                after = after @ harms[attack]
            chances[volleys == number] = nerve * after + (1 - nerve) * before
    return np.asarray(chances @ losses)[groups]
