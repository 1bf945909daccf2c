"""T10, T15: what a mission makes worth doing, in victory points, as the bots of both games weigh it."""

import math
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.ops import nearest_points

from vtt.engine.missions.exits import edge_line
from vtt.engine.missions.victory import destroyed_units, raiders
from vtt.engine.position import Position
from vtt.engine.setup import TOWARDS, Objective
from vtt.engine.special.bearers import members, unit_of
from vtt.engine.special.conditions import side_of
from vtt.geometry.points import Floats, Point, centre, step
from vtt.wording.language import N_

Purpose = Literal["exit", "guard", "raid"]

REASONS = {
    "exit": N_("{team}: making for the exit."),
    "guard": N_("{team}: barring the way to the exit."),
    "raid": N_("{team}: making for the enemy’s zone."),
}
LEAVING = N_("{team}: leaving by the exit.")
# An edge is walked to as the rim of a circle of this radius.
_FAR = 1e5
# The share of an exit's points that a turn's walk towards it is worth, and the turns that luck may save.
_HASTE, _LUCK = 0.6, 2.0
# What each turn to wait or to walk adds to the divisor of a raid's points.
_DELAY = 0.4
# A guard stands this share of the way from the exit to the enemy, and is worth this share of its points.
_GUARD_AT, _GUARD = 0.4, 0.3
# Places are rounded to this share of the table's width, so that one field serves for many positions.
_GRAIN = 1 / 12


class Errand(NamedTuple):
    """Ground that is no objective, and yet is worth `points` to a team that gets within `reach` of `at`."""

    purpose: Purpose
    at: Point
    reach: float
    points: float

    def worth(self, turns: Floats, turns_left: int) -> Floats:
        """What it promises to a team that ends this activation so many `turns` away."""
        turns = np.minimum(turns, 99)
        if self.purpose == "guard":
            return np.asarray(self.points * np.exp(-turns) * min(turns_left + 0.5, 1))
        if self.purpose == "exit":
            spare = np.maximum(min(turns_left, 6) + _LUCK - turns, 0)
            return np.asarray(self.points * _HASTE * spare * min(turns_left, 1))
        # There is no hurry until the last turns.
        in_time = np.maximum(np.clip((turns_left - turns) / 1.5 + 0.6, 0, 1), turns == 0)
        return np.asarray(self.points * in_time / (1 + _DELAY * (turns + turns_left)))


def stakes(view: Position, objective: Objective) -> tuple[float, float]:
    """What winning the objective is worth at the end of this turn, and for each later one.

    One that scores for one side only is worth half to both, since to lose it gives the other nothing.
    """
    points = objective.points * (0.5 if objective.side else 1)
    if objective.at_end:
        return points * (view.turn >= view.setup.turns), points / 2
    return points, points


def stakes_of_a_turn(view: Position) -> float:
    """The points that objectives and exits put at stake, shared among the turns."""
    setup = view.setup
    exits = (setup.side[unit.side].exit for unit in view.units.values() if not unit.dummy)
    leaving = sum(way.points for way in exits if way) / setup.turns / 2
    return leaving + sum(max(stakes(view, objective)[1], 0) for objective in setup.objectives)


def kill_points(view: Position, unit: str) -> float:
    """What the unit's loss costs its side: its own points, a commander's bonus, and its hope of an exit."""
    record, mission = view.units[unit], view.setup.mission
    way = view.setup.side[record.side].exit
    extra = mission.commander * record.commander + (way.points / 2 if way else 0)
    return record.kill_points + extra * (not record.dummy)


def first_kill_points(view: Position) -> int:
    """What the next unit destroyed scores besides, if it would be the first."""
    points = view.setup.mission.first_kill
    return points if points and not destroyed_units(view) else 0


def exit_points(view: Position, team: str) -> float:
    """The team's share of what its unit scores by leaving, with that of its passengers."""
    way, unit = view.setup.side[side_of(view, team)].exit, unit_of(view, team)
    if way is None or view.units[unit].dummy:
        return 0
    own = way.points * len(members(view, team)) / len(view.survivors[unit])
    return own + sum(exit_points(view, rider) for rider in view.passengers(unit))


def errands(view: Position, team: str) -> list[Errand]:
    """What the mission asks of the team, apart from objectives and kills."""
    setup, side = view.setup, side_of(view, team)
    own, enemy, found = setup.side[side], setup.side[setup.opponent(side)], []
    if own.exit and (points := exit_points(view, team)) > 0:
        middle = edge_line(setup.table, own.exit.edge).centroid
        found.append(Errand("exit", step((middle.x, middle.y), TOWARDS[own.exit.edge], _FAR), _FAR, points))
    runners = [view.centre(other) for other in view.teams_of(enemy.id)] if enemy.exit else []
    if enemy.exit and enemy.exit.points > 0 and runners:
        line = edge_line(setup.table, enemy.exit.edge)
        foremost = sorted(runners, key=lambda at: line.distance(shapely.Point(at)))[:2]
        foot, runner = nearest_points(line, shapely.Point(centre(foremost)))
        at = step((foot.x, foot.y), TOWARDS[enemy.exit.edge], -_GUARD_AT * foot.distance(runner))
        reach = 2 * _GRAIN * setup.table.width
        found.append(Errand("guard", _rounded(view, at), reach, _GUARD * enemy.exit.points))
    if setup.mission.enemy_zone > 0 and not set(raiders(view, side)) - {team}:
        found += _raid(view, team, enemy.ground & setup.table.shape)
    return found


def _raid(view: Position, team: str, zone: shapely.Geometry) -> list[Errand]:
    """The errand into the enemy's zone, which is for the two teams that are nearest to it."""
    friends = view.teams_of(side_of(view, team))
    gaps = {other: shapely.distance(zone, shapely.Point(view.centre(other))) for other in friends}
    depth = _GRAIN * view.setup.table.width / 4
    core = shapely.buffer(zone, -2 * depth)
    if team not in sorted(gaps, key=gaps.__getitem__)[:2] or core.is_empty:
        return []
    door = nearest_points(core, shapely.Point(_rounded(view, view.centre(team))))[0]
    return [Errand("raid", (door.x, door.y), 1.5 * depth, view.setup.mission.enemy_zone)]


def _rounded(view: Position, at: Point) -> Point:
    grain = _GRAIN * view.setup.table.width
    return (math.floor(at[0] / grain) + 0.5) * grain, (math.floor(at[1] / grain) + 0.5) * grain
