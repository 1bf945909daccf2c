"""The ground that guns can fire on."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

import numpy as np

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.engine.fire.aiming import Gun, bearing_on, in_arc, in_range
from vtt.engine.position import Position
from vtt.geometry.areas import Area, united
from vtt.geometry.bases import Base, Footprint, distances
from vtt.geometry.points import Flags, Point
from vtt.geometry.sight.fields import RIM_VIEWPOINTS, fan, field_of_view
from vtt.geometry.sight.lines import Eye, SightBlockers

_VIEWPOINTS_PER_TEAM, _ROUGH_FIGURES, _ROUGH_DEGREES = 32, 4, 5
_FEWEST_VIEWPOINTS, _MOST_VIEWPOINTS = 4, 2 * RIM_VIEWPOINTS


def teams_bearing_on(position: Position, side: str, at: Point) -> list[str]:
    """Those with sight, range and arc to a trooper's base there."""
    target = [Eye("", position.setup.probe(at))]
    fire_model = fire_model_of(position)
    return [
        team
        for team in position.teams_of(side)
        if bearing_under_rules(position, fire_model.guns(team, reaction=False), target).any()
    ]


def bearing_under_rules(position: Position, guns: Sequence[Gun], targets: Sequence[Eye]) -> Flags:
    """Whether each gun bears on each target, even if it is `blind`, and outside what is `barred` to it."""
    rules = position.setup.rules
    bears = bearing_on(rules, position.sight_blockers, guns, targets)
    for row, gun in zip(bears, guns, strict=True):
        if gun.blind:
            row |= (in_range(rules, [gun], targets) & in_arc(rules, [gun], targets))[0]
        if gun.barred:
            row &= ~is_barred(position, gun, targets)
    return bears


def is_barred(position: Position, gun: Gun, targets: Sequence[Eye]) -> Flags:
    """T14: whether each target is at a distance from the gun's team at which it may not fire."""
    gaps = distances(_team_of(position, gun), [eye.footprint for eye in targets]).min(axis=0)
    gaps, barred = gaps - position.setup.rules.tolerance, np.zeros(len(targets), dtype=bool)
    for low, high in gun.barred:
        barred |= (low < gaps) & (gaps <= high)
    return barred


def _team_of(position: Position, gun: Gun) -> list[Footprint]:
    return list(position.standing[position.figures[gun.eye.id].team].values())


def _barred_ground(position: Position, gun: Gun, target: Base) -> Area:
    """T14: where the centre of `target` is at a distance at which the gun may not fire."""
    table = position.setup.table

    def within(length: float) -> Area:
        reach = min(length, table.width + table.height) + target.radius
        bases = _team_of(position, gun) if length >= 0 else ()
        return united(Area.of(base.core().buffer(base.base.rounding + reach, quad_segs=32)) for base in bases)

    return united(within(high).without(within(low)) for low, high in gun.barred)


def trooper(position: Position) -> Base:
    """The base of an ordinary figure on foot."""
    return position.setup.probe((0, 0)).base


def reach_of(position: Position, gun: Gun, target: Base, *, rough: bool = False) -> Area:
    """T4, T5: where the centre of the round base `target` is within the gun's range and arc."""
    base, pose = gun.eye.footprint
    centred, farthest = position.setup.rules.sight == "centre", gun.range + target.radius
    radius = gun.range if centred else farthest + base.radius
    sector = Area.within([fan(pose.at, radius, pose.facing, gun.arc, stride=_ROUGH_DEGREES if rough else 1)])
    if gun.barred:
        sector = sector.without(_barred_ground(position, gun, target))
    if centred or base.shape == "round":
        return sector
    return sector & Area.of(gun.eye.footprint.core().buffer(farthest, quad_segs=32))


def fields_by_figure(
    position: Position, guns: Sequence[Gun], target: Base, *, rough: bool = False, stature: float = 0
) -> dict[Eye, Area]:
    """Where each figure can fire at the centre of `target`, which has that `stature` or the usual one.

    Figures that are armed alike share one `rough` field, which may be a little out.
    """
    arms: dict[Eye, list[Gun]] = {}
    for gun in (gun for gun in guns if not gun.blind):
        if not any(o.eye == gun.eye and o.arc is None and o.range > gun.range and not o.barred for o in guns):
            arms.setdefault(gun.eye, []).append(gun)
    # In a squad, what one figure's few viewpoints miss is mostly seen by the next.
    shared = min(max(_VIEWPOINTS_PER_TEAM // max(len(arms), 1), _FEWEST_VIEWPOINTS), _MOST_VIEWPOINTS)
    few = 1 if len(arms) > 2 else _FEWEST_VIEWPOINTS
    viewpoints = few if rough else shared
    table, fields = _table_area(position.setup.table.shape), dict[Eye, Area]()
    for eyes in _alike(position.sight_blockers, arms) if rough else ([eye] for eye in arms):
        lookers = _outermost(eyes)
        reach = united(reach_of(position, gun, target, rough=rough) for eye in lookers for gun in arms[eye])
        field = field_of_view(
            position.sight_blockers, lookers, reach & table, target.radius, viewpoints, stature
        )
        fields |= dict.fromkeys(eyes, field)
    for gun in (gun for gun in guns if gun.blind):
        reach = reach_of(position, gun, target, rough=rough) & table
        fields[gun.eye] = united([fields.get(gun.eye, Area()), reach])
    return fields


_table_area = lru_cache(maxsize=4)(Area.of)


def _alike(blockers: SightBlockers, arms: Mapping[Eye, Sequence[Gun]]) -> Iterable[list[Eye]]:
    """The figures in groups that can share a field. One whose gun has an arc is alone."""
    groups: dict[object, list[Eye]] = {}
    eyes = list(arms)
    for (eye, guns), waivers, top in zip(
        arms.items(), blockers.waivers(eyes), blockers.tops(eyes), strict=True
    ):
        all_round = all(gun.arc is None and not gun.barred for gun in guns)
        groups.setdefault((guns[0].range, waivers.tobytes(), top) if all_round else eye, []).append(eye)
    return groups.values()


def _outermost(eyes: list[Eye]) -> list[Eye]:
    """The few figures at the edges of a group, which see nearly all that those between them do."""
    if len(eyes) <= _ROUGH_FIGURES:
        return eyes
    keys = (attrgetter("footprint.pose.x"), attrgetter("footprint.pose.y"))
    return list(dict.fromkeys(end(eyes, key=key) for key in keys for end in (min, max)))


def field_of_fire(
    position: Position, team: str, *, arcs_only: bool = False, rough: bool = False, reaction: bool = False
) -> Area:
    """Where the centre of a trooper's base can be fired at, in the team's own action or else in `reaction`.

    It may be for the weapons that have an arc alone.
    """
    guns = fire_model_of(position).guns(team, reaction=reaction)
    guns = [gun for gun in guns if gun.arc is not None or not arcs_only]
    return united(fields_by_figure(position, guns, trooper(position), rough=rough).values())
