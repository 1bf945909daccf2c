"""The short steps by which a team can cross a table, each with its price and the fire that it draws."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.routes.danger_estimate import DangerEstimate, Fire
from vtt.analysis.stepwise import Steps
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.geometry.lattice import Lattice, cheapest_path
from vtt.geometry.points import Flags, Floats, Indices, Point

# In cells: how far a straightened way may stray from the steps, where it is under fire.
_STRAY = 0.75
_MOST_BENDS = 30
# How much dearer the ground is where a whole team must close in to pass.
_SQUEEZE = 0.35
# What is left of the length of a way of steps, once it is straightened.
_STRAIGHTENED = 0.98


class Passage(NamedTuple):
    """A way through an obstacle that is an action of its own. It takes `bounds`, and has a `chance`."""

    near: Point
    far: Point
    bounds: int
    chance: float = 1


class StepGraph:
    """Where the widest figure of a team can walk. The team pays `pace` for the ground of one bound.

    Passage `n` goes from node `2n` to node `2n + 1`, and the `spots` are the nodes after those. The steps are
    sorted by their `tails`.
    """

    def __init__(
        self, finder: Pathfinder, pace: float, passages: Sequence[Passage], spots: Sequence[Point]
    ) -> None:
        widest = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self.router, self.ground = finder.router(widest), finder.position.movement_terrain(widest).ground
        self.pace, self.passages, table = pace, passages, finder.position.setup.table
        ends = [end for passage in passages for end in passage[:2]]
        lattice = Lattice(self.router, (table.width, table.height), [*ends, *map(self._free_spot, spots)])
        self.nodes, self.cell, (first, second) = lattice.nodes, lattice.cell, lattice.steps
        order = np.argsort(np.concatenate([first, second]), kind="stable")
        self.tails, self.heads = (
            np.concatenate([first, second])[order],
            np.concatenate([second, first])[order],
        )
        self._firsts = np.searchsorted(self.tails, np.arange(len(self.nodes) + 1))
        rates = self.ground.rates(self.nodes)
        self.lengths: Floats = _STRAIGHTENED * np.hypot(*(self.nodes[self.tails] - self.nodes[self.heads]).T)
        self.bounds: Floats = self.lengths * (rates[self.tails] + rates[self.heads]) / 2 / pace

    def _free_spot(self, point: Point) -> Point:
        """The point, or the nearest one at which the base fits."""
        spot = np.array([point])
        free = self.router.inside(spot)[0] and self.router.clear(spot, spot)[0]
        return point if free else self.router.nearest_free(point)

    def spot(self, number: int) -> int:
        """The node of one of the `spots`."""
        return 2 * len(self.passages) + number

    def nodes_in(self, ground: BaseGeometry, spot: int) -> Indices:
        """The nodes on some ground, and that of the spot which stands for it."""
        return np.union1d([self.spot(spot)], np.flatnonzero(shapely.intersects_xy(ground, self.nodes)))

    def steps_from(self, nodes: Indices) -> tuple[Indices, Indices]:
        """Every step from those nodes: the place of its tail among them, and its own number."""
        firsts, counts = self._firsts[nodes], self._firsts[nodes + 1] - self._firsts[nodes]
        rows = np.repeat(np.arange(len(nodes)), counts)
        return rows, np.arange(len(rows)) + (firsts - counts.cumsum() + counts)[rows]

    def costs_to(self, ends: Indices, prices: Floats, tolls: Floats) -> Floats:
        """The least cost from each node to one of the `ends`. A step costs the same both ways."""
        costs, near = np.full(len(self.nodes), math.inf), 2 * np.arange(len(self.passages))
        costs[ends], front = 0, ends
        while len(front):
            (rows, steps), offers = self.steps_from(front), costs.copy()
            np.minimum.at(offers, self.heads[steps], costs[front[rows]] + prices[steps])
            offers[near] = np.minimum(offers[near], costs[near + 1] + tolls)
            # A tiny saving is not worth spreading over the table.
            front, costs = np.flatnonzero(offers < costs * 0.99), offers
        return costs

    def most_beside(self, values: Floats, on_steps: Floats, reach: float) -> Floats:
        """For each node, the most of some values within `reach` of it by steps, and so not through a wall."""
        rounds = math.ceil(reach / (2.3 * self.cell))
        near = np.flatnonzero(self.lengths * rounds <= reach + 0.3 * self.cell)
        tails, starts = np.unique(self.tails[near], return_index=True)
        for _ in range(rounds if len(near) else 0):
            beside = np.maximum.reduceat(np.maximum(values[self.heads[near]], on_steps[near]), starts)
            values = values.copy()
            values[tails] = np.maximum(values[tails], beside)
        return values

    def straightened(self, walk: Floats, danger: DangerEstimate) -> list[Point]:
        """The walk with every bend left out that saves neither ground nor fire."""
        first, second = np.triu_indices(len(walk), 1)
        first, second = (ends[second - first <= _MOST_BENDS] for ends in (first, second))
        kept = (second == first + 1) | self.router.clear(walk[first], walk[second])
        first, second = first[kept], second[kept]
        single, crosses = second == first + 1, danger.crossed(walk[first], walk[second])
        so_far = np.vstack([np.zeros(crosses.shape[1]), crosses[single].cumsum(axis=0)])
        crossed: Flags = so_far[second] > so_far[first]
        allowed = np.asarray(~(crosses & ~crossed).any(axis=1))
        exposed = np.flatnonzero(allowed & crossed.any(axis=1) & ~single)
        lines = shapely.linestrings(np.stack([walk[first[exposed]], walk[second[exposed]] + 1e-9], axis=1))
        between = (first[exposed, None] < np.arange(len(walk))) & (
            np.arange(len(walk)) < second[exposed, None]
        )
        strays = shapely.distance(np.asarray(lines).reshape(-1, 1), shapely.points(walk)) * between
        allowed[exposed] = strays.max(axis=1, initial=0) <= _STRAY * self.cell
        prices = self.ground.prices(walk[first], walk[second]) + 0.002 * self.pace
        way = cheapest_path(first[allowed], second[allowed], prices[allowed], {0: 0.0}, {len(walk) - 1: 0.0})
        return [(x, y) for x, y in walk[way or [0]].tolist()]


class Going(NamedTuple):
    """What a team meets on a `StepGraph`, in one way of keeping together.

    It draws the fire `passing` a node, `standing` at it as a bound ends, and `grazing` on a step whose ends
    are both out of sight. A step takes so many `bounds`, and `slack` of a bound goes on setting off.
    """

    passing: Fire
    standing: Fire
    grazing: Fire
    bounds: Floats
    slack: float = 0

    @classmethod
    def alone(cls, graph: StepGraph, danger: DangerEstimate) -> Steps[Self]:
        """That of a single figure."""
        at = danger.at(graph.nodes)
        grazing = Fire(*np.zeros((2, len(graph.tails), at.harm.shape[1]), dtype=np.float32))
        for column, shape in enumerate(danger.shapes()):
            yield
            # Only a step that starts near the border of a field can graze it.
            seen, border = at.guns[:, column] > 0, shapely.get_coordinates(shape.segmentize(graph.cell))
            unseen = ~(seen[graph.tails] | seen[graph.heads])
            steps = np.flatnonzero(unseen & _near(graph, border)[graph.tails])
            ends = np.stack([graph.nodes[graph.tails[steps]], graph.nodes[graph.heads[steps]] + 1e-9], axis=1)
            # Rounding can leave a sliver of no width, in which nobody is ever seen.
            solid = shape.buffer(-1e-4, join_style="bevel")
            shapely.prepare(solid)
            steps = steps[shapely.intersects(solid, shapely.linestrings(ends))]
            grazing.guns[steps, column] = 0.5
            grazing.harm[steps, column] = np.median(at.harm[seen, column]) if seen.any() else 0.1
        return cls(at, at, grazing, graph.bounds)

    def in_file(self, graph: StepGraph, spread: float) -> Self:
        """That of a team which goes in file, and stands within `spread` of its middle."""
        pairs = zip(self.passing, self.grazing, strict=True)
        standing = Fire(*(graph.most_beside(*pair, spread) for pair in pairs))
        return self._replace(standing=standing, slack=min(0.5 * spread * graph.ground.rate / graph.pace, 0.3))

    def abreast(self, graph: StepGraph, danger: DangerEstimate, offsets: Floats) -> Self:
        """That of a team which keeps those `offsets` from its middle, and closes in beside a wall.

        T7: it has only the cover that all its figures in sight have.
        """
        middles = np.tile(graph.nodes, (len(offsets), 1))
        places = middles + offsets.repeat(len(graph.nodes), axis=0)
        free = graph.router.inside(places) & graph.router.clear(middles, places)
        places = np.where(free[:, None], places, middles)
        fire = Fire(*(part.reshape(len(offsets), len(graph.nodes), -1).max(0) for part in danger.at(places)))
        # Figures land side by side beyond an obstacle, and so all have the cover of the first.
        landed = np.arange(1, graph.spot(0), 2)
        fire.harm[landed] = np.where(
            self.passing.harm[landed] > 0, self.passing.harm[landed], fire.harm[landed]
        )
        # At a goal that is out of sight, they find places that are.
        for part in fire:
            part[graph.spot(1)] *= self.passing.guns[graph.spot(1)] > 0
        # The dearest path sets the price, but it is seldom one figure that meets all the worst ground.
        rates = graph.ground.rates(places).reshape(len(offsets), -1)
        squeezed = 1 - free.reshape(len(offsets), -1).mean(axis=0)
        rates = (rates.max(axis=0) + rates.mean(axis=0)) / 2 * (1 + _SQUEEZE * squeezed)
        bounds = graph.lengths * (rates[graph.tails] + rates[graph.heads]) / 2 / graph.pace
        # B7: it takes only the nearest figure to make contact with an obstacle.
        to_passage = (graph.heads < graph.spot(0)) & (graph.heads % 2 == 0)
        saved = 1.25 * np.hypot(*offsets.T).max() * graph.ground.rate / graph.pace * to_passage
        # Those who find no room beside a halt stand before and behind it.
        wide, tight = self.in_file(graph, np.hypot(*offsets.T).max()).standing, squeezed > 0.3
        tight[[*landed, graph.spot(1)]] = False
        standing = Fire(
            *(np.where(tight[:, None], np.maximum(*pair), pair[0]) for pair in zip(fire, wide, strict=True))
        )
        return self._replace(passing=fire, standing=standing, bounds=np.maximum(bounds - saved, 0.01))


def _near(graph: StepGraph, points: Floats) -> Flags:
    """Whether each node is within about two cells of one of the points."""
    cells = (graph.nodes // graph.cell).astype(int)
    marked = np.zeros(cells.max(axis=0) + 5, dtype=bool)
    spots = (points // graph.cell).astype(int).clip(0, cells.max(axis=0))
    for across in range(5):
        for down in range(5):
            marked[spots[:, 0] + across, spots[:, 1] + down] = True
    return np.asarray(marked[cells[:, 0] + 2, cells[:, 1] + 2])
