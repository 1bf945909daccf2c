"""A graph of short steps over all the ground that a round base can stand on."""

import heapq
import math
from collections.abc import Sequence

import numpy as np
import shapely

from vtt.geometry.points import Floats, Indices, Point
from vtt.geometry.routes import Router

_MOST_CELLS = 2600
# In cells. It gives the grid steps in sixteen directions.
_REACH = 2.3


class Lattice:
    """A graph for path searches: places where the router's base fits, and clear steps between near ones.

    Its `nodes` are the `spots`, in their order, then corners and narrows, then a grid of side `cell`.
    """

    def __init__(self, router: Router, size: Point, spots: Sequence[Point]) -> None:
        self.cell = math.sqrt(size[0] * size[1] / _MOST_CELLS)
        axes = (np.arange(self.cell / 2, length, self.cell) for length in size)
        grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        grid = grid[router.inside(grid)]
        off_grid = np.concatenate(
            [
                np.array(spots, dtype=float).reshape(-1, 2),
                router.corners[0],
                _in_narrows(router, size, self.cell),
            ]
        )
        self.nodes: Floats = np.concatenate([off_grid, grid[router.clear(grid, grid)]])
        points = np.asarray(shapely.points(self.nodes))
        first, second = shapely.STRtree(points).query(points, "dwithin", _REACH * self.cell)
        # Two cells straight on are two steps.
        doubled = np.isclose(np.hypot(*(self.nodes[first] - self.nodes[second]).T), 2 * self.cell)
        first, second = (ends[(first < second) & ~doubled] for ends in (first, second))
        clear = router.clear(self.nodes[first], self.nodes[second])
        # Each step is listed one way only.
        self.steps: tuple[Indices, Indices] = first[clear], second[clear]


def _in_narrows(router: Router, size: Point, cell: float) -> Floats:
    """Places along the lanes that a grid of that `cell` might miss."""
    free = router.free((0, 0, *size)).simplify(cell / 50)
    roomy = free.buffer(-cell / 2, quad_segs=1).buffer(cell, quad_segs=1)
    lanes = [part for part in shapely.get_parts(free.boundary - roomy) if part.length > cell / 2]
    spots = shapely.get_coordinates(shapely.segmentize(lanes, cell))
    spots = spots[np.unique(spots // cell, axis=0, return_index=True)[1]]
    return np.asarray(spots[router.clear(spots, spots)])


def cheapest_path(
    tails: Indices, heads: Indices, costs: Floats, starts: dict[int, float], ends: dict[int, float]
) -> list[int] | None:
    """The nodes of the cheapest path along one-way steps, each from its tail to its head; None if none.

    `starts` and `ends` give the cost of setting out from a node, and of finishing at one. It is Dijkstra's
    search, which stops at the goal: on very uneven costs, `least_costs` takes three times as long.
    """
    order = np.argsort(tails, kind="stable")
    count = max([int(heads.max(initial=0)), int(tails.max(initial=0)), *starts]) + 1
    firsts = np.searchsorted(tails[order], np.arange(count + 1)).tolist()
    onward, prices = heads[order].tolist(), costs[order].tolist()
    spent, previous = [starts.get(node, math.inf) for node in range(count)], [-1] * count
    heap = sorted((cost, node) for node, cost in starts.items())
    best, last = math.inf, -1
    while heap and heap[0][0] < best:
        cost, node = heapq.heappop(heap)
        if cost > spent[node]:
            continue
        if node in ends and cost + ends[node] < best:
            best, last = cost + ends[node], node
        for step in range(firsts[node], firsts[node + 1]):
            if (total := cost + prices[step]) < spent[head := onward[step]]:
                spent[head], previous[head] = total, node
                heapq.heappush(heap, (total, head))
    way = []
    while last >= 0:
        way.append(last)
        last = previous[last]
    return way[::-1] or None
