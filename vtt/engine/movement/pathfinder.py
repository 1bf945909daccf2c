"""Finding legal paths for a team: for the engine's own proposals, and for whoever plans a move."""

import copy
import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Self

import numpy as np

from vtt.engine.movement.paths import bystanders, figures_of, overlapped, solids_for, solids_on_the_way
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, around
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing, centre
from vtt.geometry.routes import Router
from vtt.geometry.sweeps import Solids

_BERTHS = 6
_REVERSING_ANGLE = 45


class Pathfinder:
    """Finds paths that cost up to about `budget`. It caches, so keep it.

    They keep `berth` from enemy bases, and end `clearance` from them.
    """

    def __init__(
        self,
        position: Position,
        teams: str | Sequence[str],
        budget: float,
        berth: float = 0.0,
        clearance: float = 0.0,
    ) -> None:
        self.position = position
        self.figures = figures_of(position, teams)
        self.gap = min(footprint.base.inner_radius for footprint in self.figures.values()) * 0.12
        self._hub = centre(footprint.at for footprint in self.figures.values())
        self._budget = budget
        self._berth = berth
        self._clearance = max(berth, clearance)
        self._solids_at_end: dict[int, Solids] = {}
        self._others = bystanders(position, self.figures)
        self._cells: dict[Footprint, Mapping[str, Footprint]] = {}
        self._solids: dict[int, Solids] = {}
        self._routers: dict[tuple[int, float], Router] = {}

    def starting_at(self, poses: Mapping[str, Pose]) -> Self:
        """A pathfinder for a later stage of the same journey. It shares this one's caches."""
        later = copy.copy(self)
        later.figures = {name: Footprint(base, poses[name]) for name, (base, _) in self.figures.items()}
        return later

    def solids(self, figure: str) -> Solids:
        """What the figure may not pass through."""
        kind = id(self.position.movement_terrain(figure))
        if kind not in self._solids:
            self._solids[kind] = solids_on_the_way(self.position, figure, self._berth)
        return self._solids[kind]

    def _end_solids(self, figure: str) -> Solids:
        """What the figure may not end on."""
        kind = id(self.position.movement_terrain(figure))
        if kind not in self._solids_at_end:
            self._solids_at_end[kind] = solids_for(self.position, figure, self._clearance)
        return self._solids_at_end[kind]

    def router(self, figure: str, radius: float | None = None) -> Router:
        """The router for the figure, as a disc of `radius` or else of its base's radius."""
        movement_terrain = self.position.movement_terrain(figure)
        key = (id(movement_terrain), radius or self.figures[figure].base.radius)
        if key not in self._routers:
            spread = max(math.dist(self._hub, footprint.at) for footprint in self.figures.values())
            span = spread + 1.1 * self._budget / movement_terrain.ground.best_rate
            # A figure that starts in touch with an enemy must be able to leave.
            free = self.solids(figure).fits(self.figures[figure])
            solids = self.solids(figure) if free else solids_on_the_way(self.position, figure)
            self._routers[key] = Router(solids, movement_terrain.ground, key[1], self._hub, span)
        return self._routers[key]

    def path(self, figure: str, start: Pose, end: Point, most: float = math.inf) -> list[Pose] | None:
        """The waypoints after `start`. A base that is not round faces the way it goes, or backs up."""
        base = self.figures[figure].base
        if start.at == end:
            return []
        if base.shape == "round":
            found = self.router(figure).route(start.at, end, most)
            return None if found is None else [start.moved_to(point) for point in found[0]]
        backwards = abs((bearing(start.at, end) - start.facing) % 360 - 180) < _REVERSING_ANGLE
        reverses = backwards and math.dist(start.at, end) <= 2 * base.length
        if reverses and self.solids(figure).passes(Footprint(base, start), end):
            return [start.moved_to(end)]
        # A hull needs its whole length to turn, but only its width to drive straight. The widest berth
        # that finds a way keeps it to the middle of a bridge.
        radii = np.linspace(base.radius, base.inner_radius * 1.05, _BERTHS).tolist()
        routes = (self.router(figure, radius).route(start.at, end, most) for radius in radii)
        for points in chain([[end]], (found[0] for found in routes if found)):
            if poses := self._driven(figure, start, points):
                return poses
        if self.solids(figure).passes(Footprint(base, start), end):
            return [start.moved_to(end)]
        # Alongside a wall there is no room to turn, so it first draws clear.
        clear = start.moved_to(self.router(figure).nearest_free(start.at))
        moves = math.dist(clear.at, start.at) > 1e-6
        if moves and self.solids(figure).passes(Footprint(base, start), clear.at):
            onward = self.path(figure, clear, end, most)
            return None if onward is None else [clear, *onward]
        return None

    def cost(self, figure: str, path: Sequence[Pose]) -> float:
        """What that path costs the figure, from where it starts."""
        return self.position.movement_terrain(figure).ground.track([self.figures[figure].pose, *path]).cost

    def stands(self, figure: str, footprint: Footprint) -> bool:
        """Whether the figure may end there, its own team aside."""
        if overlapped(footprint, self._neighbours(footprint), self.position.setup.rules.tolerance):
            return False
        return self._end_solids(figure).fits(footprint)

    def _neighbours(self, footprint: Footprint) -> Mapping[str, Footprint]:
        """The bystanders near its cell of a grid, which many spots that are tried share."""
        side = max(4 * footprint.base.radius, 1e-3)
        cell = Footprint(
            footprint.base, Pose(footprint.pose.x // side * side, footprint.pose.y // side * side)
        )
        if cell not in self._cells:
            self._cells[cell] = around([cell], self._others, side)
        return self._cells[cell]

    def gather(
        self, wishes: Mapping[str, Point], budget: float, settled: Sequence[Footprint] = ()
    ) -> dict[str, list[Pose]] | None:
        """Paths within `budget` to coherent places as near to `wishes` as can be found."""
        paths: dict[str, list[Pose]] = {}

        def reachable(figure: str, spot: Footprint) -> bool:
            start = self.figures[figure].pose
            path = self.path(figure, start, spot.at, budget) if self.stands(figure, spot) else None
            paths[figure] = path or []
            return path is not None and self.cost(figure, path) <= budget

        link = self.position.setup.rules.coherency
        search = 2 * link + 4 * max(footprint.base.radius for footprint in self.figures.values())
        wanted = {figure: self.figures[figure].moved_to(point) for figure, point in wishes.items()}

        def near_enough(figure: str, centres: Floats) -> Flags:
            footprint = self.figures[figure]
            if footprint.base.shape == "round":
                return self.router(figure).within(footprint.at, centres, budget)
            lengths = np.hypot(*(centres - footprint.at).T)
            return np.asarray(lengths * self.position.movement_terrain(figure).ground.best_rate <= budget)

        placed = pack(
            wanted, reachable, search=search, link=link, gap=self.gap, settled=settled, hopeful=near_enough
        )
        return None if placed is None else paths

    def _driven(self, figure: str, start: Pose, points: Sequence[Point]) -> list[Pose] | None:
        """The poses of a hull that turns to face each point and drives to it. None if it is blocked."""
        base, poses = self.figures[figure].base, [start]
        for point in points:
            turned = Pose(*poses[-1].at, bearing(poses[-1].at, point))
            if not self.solids(figure).passes(Footprint(base, turned), point):
                return None
            poses.append(turned.moved_to(point))
        return poses[1:]
