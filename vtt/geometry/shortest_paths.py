"""Shortest paths over a graph of numbered nodes, in bulk."""

from collections.abc import Callable

import numpy as np

from vtt.geometry.edges import HAIR
from vtt.geometry.points import Floats, Indices

# For some nodes, two arrays of shape (node, step): where each step leads, and its price.
# A step that cannot be taken, or that only pads a row, has an infinite price.
Steps = Callable[[Indices], tuple[Indices, Floats]]


def least_costs(
    starts: Floats,
    steps: Steps,
    *,
    limits: Floats | float | None = None,
    previous: Indices | None = None,
    keep_tiny_savings: bool = False,
) -> Floats:
    """The least cost of getting to each node. `starts` is the cost of starting at each: infinite for most.

    A path into a node counts only if it costs less than the node's limit. `previous` is filled in with
    the node before each: of equal paths, the one with the fewest steps, and then the lowest number.
    A saving under `HAIR` is rounding noise, and never spreads. Whether its own node keeps it decides ties.
    """
    costs, front = starts.copy(), np.flatnonzero(np.isfinite(starts))
    # Bellman-Ford, a whole front at a time: only the nodes that have just got cheaper step again.
    while len(front):
        tails = front
        heads, prices = steps(tails)
        totals, offers = costs[tails, None] + prices, costs.copy()
        np.minimum.at(offers, heads.ravel(), totals.ravel())
        if limits is not None:
            offers = np.where(offers < limits, offers, costs)
        cheaper = offers < costs - HAIR
        front = np.flatnonzero(cheaper)
        if previous is not None:
            rows, columns = np.nonzero(totals == np.where(cheaper, offers, np.nan)[heads])
            previous[front] = len(costs)
            np.minimum.at(previous, heads[rows, columns], tails[rows])
        if keep_tiny_savings:
            costs = offers
        else:
            costs[front] = offers[front]
    return costs


def path_to(node: int, previous: Indices) -> list[int]:
    """The nodes from a start to `node`, given the one before each: -1 for a start."""
    path = []
    while node >= 0:
        path.append(node)
        node = int(previous[node])
    return path[::-1]
