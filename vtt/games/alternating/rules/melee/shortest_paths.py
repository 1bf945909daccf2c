"""A15, A28: the engine's last resort, the shortest legal moves into a melee and away from one."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from vtt.engine.movement.coherency import links
from vtt.engine.movement.paths import bystanders, figures_of
from vtt.games.alternating.rules.movement.paths import enemy_clearance
from vtt.games.alternating.rules.movement.shortest_way import ShortestWay
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint, distance, nearest_points, within
from vtt.geometry.points import Pose, bearing

Ways = dict[str, list[Pose]]
# Bases, and how far from them a figure must end.
Shunned = tuple[Collection[Footprint], float]


def shortest_charges(
    position: Battle, figure: str, targets: Sequence[str], budget: float
) -> Iterator[list[Pose]]:
    """The shortest paths into engagement: one for each facing that gets there, the most natural first."""
    rules, start, own = position.rules, position.footprints[figure], position.figures[figure]
    reach, centre = budget + rules.engagement + 2 * rules.tolerance, Footprint.point(start.at)
    quarry = figures_of(position, targets)
    marks = [mark for mark in quarry.values() if within(centre, mark, reach + start.base.radius)]
    shunned = [base for name, base in position.enemies_of(own.side).items() if name not in quarry]
    others = bystanders(position, position.standing[own.unit]).values()
    for facing in _facings(start, marks) if marks and position.profile(figure).move else ():
        if any(within(position.base_at(figure, Pose(*start.at, facing)), mark, reach) for mark in marks):
            finder = ShortestWay(position, figure, facing, budget)
            goal = finder.near(marks, rules.engagement + 0.9 * rules.tolerance) & finder.room(others)
            if path := finder.way(goal - finder.near(shunned, rules.engagement + 2 * rules.tolerance)):
                yield path


def _facings(start: Footprint, marks: Sequence[Footprint]) -> list[float]:
    """The facings to try.

    Turning is free, so a base gains by leading with its longest reach: at last, a corner.
    """
    if start.base.shape == "round":
        return [start.pose.facing]
    centre = Footprint.point(start.at)
    ahead = bearing(*nearest_points(centre, min(marks, key=lambda mark: distance(centre, mark))))
    corners = Footprint(start.base, Pose(0, 0, 0)).corners()
    x, y = corners[np.hypot(*corners.T).argmax()].tolist()
    skew = math.degrees(math.atan2(abs(y), abs(x)))
    return list(
        dict.fromkeys(facing % 360 for facing in (ahead, start.pose.facing, ahead - skew, ahead + skew))
    )


def follow_leader(
    position: Battle, lead: str, path: list[Pose], targets: Sequence[str], budget: float
) -> Ways:
    """Paths in which the leader takes `path`, and each of the others goes just far enough to stay linked."""
    own, quarry = position.figures[lead], figures_of(position, targets)
    shunned = [base for name, base in position.enemies_of(own.side).items() if name not in quarry]
    return _in_file(position, lead, {lead: path}, budget, [(shunned, position.rules.engagement)])


def shortest_flight(position: Battle, unit: str, budget: float, charger: str | None) -> Ways:
    """The shortest paths clear of all enemies, and farther from any `charger`.

    The hardest pressed goes first.
    """
    figures, enemies = position.standing[unit], position.enemies_of(position.units[unit].side).values()
    first = min(figures, key=lambda name: min(distance(figures[name], enemy) for enemy in enemies))
    shunned: list[Shunned] = [(enemies, position.rules.engagement)]
    if charger:
        shunned.append((position.standing[charger].values(), position.gap(unit, charger)))
    way_off = enemy_clearance(position) + 2 * position.rules.tolerance if charger else 0
    return _in_file(position, first, {}, budget, shunned, way_off)


def _in_file(
    position: Battle, first: str, ahead: Ways, budget: float, shunned: Sequence[Shunned], way_off: float = 0
) -> Ways:
    """Paths that each end linked to one before, and keep `way_off` from enemies; none if one cannot."""
    rules, ways = position.rules, dict(ahead)
    figures = {first: position.footprints[first], **position.standing[position.figures[first].unit]}
    for name in [first, *(link.figure for link in links(rules, figures))][len(ahead) :]:
        finder = ShortestWay(position, name, position.poses[name].facing, budget)
        settled = [position.base_at(other, path[-1]) for other, path in ways.items()]
        goal = finder.room([*bystanders(position, figures).values(), *settled])
        for bases, gap in shunned:
            goal -= finder.near(bases, gap + 2 * rules.tolerance)
        if settled:
            goal &= finder.near(settled, rules.coherency)
        if (path := finder.way(goal, way_off)) is None:
            return {}
        ways[name] = path
    return ways
