"""T15: leaving the table by a side's exit."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.events import Refusal
from vtt.engine.missions.victory import score_exit
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.position import Position
from vtt.engine.setup import TOWARDS, Edge, Exit
from vtt.engine.special.bearers import members
from vtt.engine.steps import Play
from vtt.engine.terrain import Table
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, step

# So many of the nearest figures are tried, each straight at the edge and at these widths of a base aside.
_LEADS, _ASIDE = 3, (0, 1, -1, 2, -2, 4, -4, 7, -7)


class WayOut(NamedTuple):
    """The `path` that takes one `figure` to the edge, and its `cost`."""

    cost: float
    figure: str
    path: list[Pose]


def edge_line(table: Table, edge: Edge) -> BaseGeometry:
    x, y = table.width, table.height
    ends = {
        "left": ((0, 0), (0, y)),
        "right": ((x, 0), (x, y)),
        "top": ((0, 0), (x, 0)),
        "bottom": ((0, y), (x, y)),
    }
    return shapely.LineString(ends[edge])


def exit_of(position: Position, team: str) -> Exit:
    """The exit of the team's side. Raises `Refusal` if it has none."""
    if (found := position.setup.side[position.owners[team]].exit) is None:
        raise Refusal("T15", "no-exit")
    return found


def way_out(position: Position, team: str, budget_of: Callable[[str], float]) -> WayOut:
    """The cheapest way to the exit for a figure of the team, within its budget. Raises `Refusal`."""
    edge, bases = exit_of(position, team).edge, position.standing[team]
    line, tolerance = edge_line(position.setup.table, edge), position.setup.rules.tolerance
    gaps = {name: base.distance_to(line) for name, base in bases.items()}
    found = []
    for name in sorted(gaps, key=gaps.__getitem__)[:_LEADS]:
        rate, budget = position.movement_terrain(name).ground.best_rate, budget_of(name)
        if not budget or (gaps[name] - tolerance) * rate > budget:
            continue
        finder, budget = Pathfinder(position, team, budget), budget + 2 * tolerance * rate
        for end in _doorsteps(bases[name], line, edge, tolerance):
            path = finder.path(name, bases[name].pose, end, budget)
            if path is not None and (cost := finder.cost(name, path)) <= budget:
                if path and not finder.stands(name, Footprint(bases[name].base, path[-1])):
                    continue
                found.append(WayOut(cost, name, path))
                break
    if not found:
        refusal = Refusal("T15", "far-from-exit", unit=team, distance=min(gaps.values()))
        position.forbid(refusal)
        return WayOut(0, next(iter(bases)), [])
    return min(found)


def _doorsteps(base: Footprint, line: BaseGeometry, edge: Edge, tolerance: float) -> Iterator[Point]:
    """The spots on which the base would touch the edge, the nearest first. A hull drives up to it."""
    ahead = line.distance(shapely.Point(base.at)) - base.base.length / 2 - tolerance / 2
    for widths in _ASIDE:
        straight = step(base.at, TOWARDS[edge], ahead) if ahead > 0 else base.at
        yield step(straight, TOWARDS[edge] + 90, widths * base.base.width) if widths else straight


def leave(play: Play[Any], team: str) -> None:
    """Takes the team out of the game with its passengers, and scores each unit that is then gone."""
    for own in (team, *play.position.passengers(team)):
        position = play.position
        figures = members(position, own)
        play.update(
            poses={name: pose for name, pose in position.poses.items() if name not in figures},
            withdrawn=(*position.withdrawn, *figures),
            exited=(*position.exited, *figures),
        )
        play.tell("exited", unit=own)
        if (unit := position.figures[figures[0]].unit) not in play.position.survivors:
            score_exit(play, unit)
