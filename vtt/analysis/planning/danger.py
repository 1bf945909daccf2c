"""The losses that a team can expect from one round of reactions, at every spot of the table."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from vtt.analysis.planning.fields_of_fire import WatcherField
from vtt.analysis.planning.fire_model import FireModel, Threat, fire_model_of
from vtt.analysis.planning.zones import Zones
from vtt.engine.fire.cover import cover_levels
from vtt.engine.position import Position
from vtt.engine.setup import Setup
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation
from vtt.engine.terrain import COVERS
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Flags, Floats, Indices, Pose

_CELLS = 60_000


class _Fire(NamedTuple):
    """One watcher's fire over the table. `cells` gives each cell its place among the `volleys`.

    A volley lists the places of its attacks among the `attacks`, which are all different. Each is given with
    the number of the case that it is made in.
    """

    attacks: list[tuple[int, Any]]
    volleys: list[tuple[int, ...]]
    cells: Indices


class _Cases(NamedTuple):
    """T14: one watcher's threats, in each of the cases that special rules tell apart.

    `cells` gives each cell's zone, unless there is only one. `limits` cut the length of a shot into spans.
    `table` gives the case by (zone, span), and each case has its `threats` and the watcher's nerve.
    """

    cells: bytes
    limits: list[float]
    table: list[list[int]]
    threats: list[list[Threat]]
    nerves: list[float]

    def of(self, cells: Indices, lengths: Floats) -> Indices:
        """The case of each shot, of those lengths at those cells."""
        zones = np.frombuffer(self.cells, dtype=np.intp)[cells] if self.cells else 0
        found: Indices = np.asarray(self.table)[zones, np.searchsorted(self.limits, lengths)]
        return found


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
        self._parts: dict[str, tuple[WatcherField, _Cases, _Fire]] = {}
        self._near_cover: dict[float, Flags] = {}

    def redrawn(
        self, position: Position, fields: Mapping[str, WatcherField], runner: str, target: Base
    ) -> Iterator[str]:
        """Brings `losses`, by (column, row), up to date. It yields after each watcher that took work.

        T14: the watchers are prepared, and the runner has moved.
        """
        teams = {
            name: position.figures[next(iter(field.by_figure)).id].team for name, field in fields.items()
        }
        position = fire_model_of(position).prepared(list(teams.values()))
        position, fires = foreseen(position, "move", Situation(runner)), []
        zones = Zones(position, runner, target, self.centres)
        for name, field in fields.items():
            cases, models = self._cases(position, zones, field, teams[name], runner)
            kept = self._parts.get(name)
            if kept is None or kept[0] is not field or kept[1] != cases:
                self._parts[name] = (field, cases, self._part(position.setup, field, cases, target))
                yield name
            fire = self._parts[name][2]
            fires.append(
                (fire, [models[case].harm(attack, runner) for case, attack in fire.attacks], cases.nerves)
            )
        losses = fire_model_of(position).losses(runner)
        self.losses = _losses(losses, fires, len(self.centres)).reshape(self.shape)

    def _cases(
        self, position: Position, zones: Zones, field: WatcherField, team: str, runner: str
    ) -> tuple[_Cases, list[FireModel[Any]]]:
        """Asks the rules once for each zone of the watcher's field and each span of a shot's length.

        Those that get the same answer are one case. Each case's fire model is returned too.
        """
        models, numbers, cells = [fire_model_of(position)], zones.facing(team), b""
        limits = zones.shot_limits(models[0].guns(team)) if position.has_special_rules else []
        if numbers is not None:
            ground = field.ground.shape
            shapely.prepare(ground)
            seen = np.flatnonzero(shapely.contains_xy(ground, self.centres))
            own = np.zeros(len(self.centres), dtype=np.intp)
            kept, own[seen] = np.unique(numbers[seen], return_inverse=True)
            members = (seen[own[seen] == zone] for zone in range(len(kept)))
            models = [
                fire_model_of(zones.standing_at(_innermost(self.shape, each))) for each in members
            ] or models
            cells = own.tobytes()
        answers: list[tuple[list[Threat], float]] = []
        asked, table = [], []
        for model in models:
            table.append(list[int]())
            for distance in [*limits, limits[-1] + 1] if limits else [None]:
                threats = [t for t in model.threats(team, runner, distance) if t.gun.eye in field.by_figure]
                if (answer := (threats, model.nerve(team))) not in answers:
                    answers.append(answer)
                    asked.append(model)
                table[-1].append(answers.index(answer))
        threats_by_case, nerves = map(list, zip(*answers, strict=True))
        return _Cases(cells, limits, table, threats_by_case, nerves), asked

    def at(self, x: float, y: float) -> float:
        """The expected losses at a point; 0 off the table."""
        columns, rows = self.shape
        column, row = int(columns * (x / self.table.width)), int(rows * (y / self.table.height))
        inside = 0 <= x < self.table.width and 0 <= y < self.table.height
        return float(self.losses[column, row]) if inside else 0.0

    def _part(self, setup: Setup, field: WatcherField, cases: _Cases, target: Base) -> _Fire:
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
            numbers = cases.of(cells, lengths)
            for number, threats in enumerate(cases.threats):
                if own := [threat for threat in threats if threat.gun.eye == eye]:
                    alike = numbers == number if len(cases.threats) > 1 else slice(None)
                    shots = (cells[alike], lengths[alike], aside[alike], cover[cells[alike]])
                    fire = _with_figure(fire, number, own, *shots)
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


def _innermost(shape: tuple[int, int], cells: Indices) -> int:
    """One of the cells that has most neighbours among them, and so is safely inside their zone."""
    inside = np.zeros(shape, dtype=int)
    inside.flat[cells] = 1
    neighbours = sum(np.roll(inside, step, axis) for step in (-1, 1) for axis in (0, 1))
    return int(cells[np.ravel(neighbours)[cells].argmax()])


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


def _with_figure(
    fire: _Fire,
    number: int,
    threats: Sequence[Threat],
    cells: Indices,
    lengths: Floats,
    aside: Floats,
    covers: Indices,
) -> _Fire:
    """The `fire`, and one figure's at those `cells`, which are so far away and `aside` of its facing."""
    bands = [(lengths > threat.close).astype(int) for threat in threats]
    dealt = [
        np.asarray(threat.losses)[band, covers]
        * ((lengths <= threat.gun.range) & (aside <= (threat.gun.arc or 360) / 2))
        for threat, band in zip(threats, bands, strict=True)
    ]
    for threat, band, fires in zip(threats, bands, _chosen(threats, dealt), strict=True):
        fire = _with_gun(fire, number, threat, cells[fires], band[fires], covers[fires])
    return fire


def _with_gun(
    fire: _Fire, number: int, threat: Threat, cells: Indices, bands: Indices, covers: Indices
) -> _Fire:
    """The `fire`, and one more gun that fires at those `cells`, in the case of that `number`."""
    attacks, volleys, numbers = list(fire.attacks), list(fire.volleys), fire.cells.copy()
    shape = (len(volleys), 2, len(COVERS))
    cases = np.ravel_multi_index((numbers[cells], bands, covers), shape)
    for case in np.unique(cases):
        earlier, band, cover = map(int, np.unravel_index(case, shape))
        if (attack := (number, threat.attacks[band][cover])) not in attacks:
            attacks.append(attack)
        if (volley := tuple(sorted([*volleys[earlier], attacks.index(attack)]))) not in volleys:
            volleys.append(volley)
        numbers[cells[cases == case]] = volleys.index(volley)
    return _Fire(attacks, volleys, numbers)


def _losses(
    losses: Floats, fires: Sequence[tuple[_Fire, Sequence[Floats], Sequence[float]]], cells: int
) -> Floats:
    """The expected losses in each cell. A figure falls only once, so the watchers' means cannot be added.

    Cells that have met the same volleys so far form a group, with one row of chances of each amount of harm.
    `losses` are those at each amount. A fire comes with its attacks' harm and its cases' nerve.
    """
    chances, groups = np.eye(len(losses))[:1], np.zeros(cells, dtype=np.intp)
    for fire, harms, nerves in fires:
        pairs, groups = np.unique(groups * len(fire.volleys) + fire.cells, return_inverse=True)
        earlier, volleys = np.divmod(pairs, len(fire.volleys))
        chances = chances[earlier]
        for number, volley in enumerate(fire.volleys):
            before = after = chances[volleys == number]
            for attack in volley:
                after = after @ harms[attack]
            nerve = nerves[fire.attacks[volley[0]][0]] if volley else 0
            chances[volleys == number] = nerve * after + (1 - nerve) * before
    return np.asarray(chances @ losses)[groups]
