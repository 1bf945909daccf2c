"""What the player asks of the gun planner, and the layouts that it answers with."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.planning.plans import Plan
from vtt.analysis.routes.runs import Run
from vtt.engine.missions.exits import edge_line
from vtt.engine.position import Position
from vtt.engine.setup import Edge, Setup
from vtt.geometry.points import Point

P = TypeVar("P", bound=Position)

MOST_GUNS = 4
# Of the table's shorter side: how deep the ground is that counts as its edge.
_EDGE_DEPTH = 0.06


class GunChoice(NamedTuple):
    """A gun to place: a `unit` of the stock or, if `own`, one that the side has."""

    unit: str
    own: bool = False


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The `guns` of a `side`, the `zone` in which they may stand, and the `goal` to keep the attacker from.

    With no goal, it is the plan's own route that is defended.
    """

    side: str
    goal: BaseGeometry | None
    zone: BaseGeometry
    guns: tuple[GunChoice, ...]


class Post(NamedTuple):
    """Where one gun stands: a spot, a storey and a facing."""

    at: Point
    level: int
    facing: float


class Layout(NamedTuple):
    """A post for each gun, as a `plan`, with the `run` that is then the attacker's best."""

    posts: tuple[Post, ...]
    plan: Plan
    run: Run | None = None

    @property
    def rank(self) -> tuple[float, float]:
        """What layouts are sorted by: the attacker's chance of arriving, and then its losses."""
        return (round(self.run.arrives, 6), -self.run.losses) if self.run else (2, 0)


def about_objective(setup: Setup, at: Point) -> BaseGeometry:
    """The ground from which an objective is held."""
    return shapely.Point(at).buffer(setup.rules.objective_reach) & setup.table.shape


def along_edge(setup: Setup, edge: Edge) -> BaseGeometry:
    table = setup.table
    return edge_line(table, edge).buffer(_EDGE_DEPTH * min(table.width, table.height)) & table.shape


def own_zone(setup: Setup, side: str) -> BaseGeometry:
    """The side's deployment zone; or its edge, if it has none."""
    ground = setup.side[side].ground
    zone = ground & setup.table.shape if ground.is_valid else shapely.Polygon()
    return zone if 0 < zone.area < setup.table.shape.area * 0.9 else along_edge(setup, setup.side[side].edge)


def own_half(setup: Setup, side: str) -> BaseGeometry:
    table, edge = setup.table, setup.side[side].edge
    depth = (table.width if edge in ("left", "right") else table.height) / 2
    return edge_line(table, edge).buffer(depth, cap_style="square") & table.shape


def lifted(position: P, units: list[str]) -> P:
    """The position with those units taken off the table."""
    kept = {name: pose for name, pose in position.poses.items() if position.figures[name].unit not in units}
    return replace(position, poses=kept, levels={n: up for n, up in position.levels.items() if n in kept})
