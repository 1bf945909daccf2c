"""The attacker's best way past some fire, by a quick estimate. It only proposes."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.routes.evaluator import RouteEvaluator
from vtt.analysis.routes.step_graph import StepGraph
from vtt.geometry.lattice import cheapest_path
from vtt.geometry.points import Floats, Indices

# In bounds: what the first step into a field costs, since fire comes by the bound. And what a bound costs.
_ENTRY, _TIME = 0.8, 0.002


class Way(NamedTuple):
    """The `nodes` that a way goes by, and the `bounds` of exposure that each stands for."""

    nodes: Indices
    bounds: Floats

    def harm(self, harms: Floats) -> Floats:
        """Its harm from each of some guns, given theirs at its nodes along the last axis."""
        rises = np.diff(harms, prepend=np.float32(0)).clip(0).sum(axis=-1)
        return np.asarray(harms @ self.bounds + _ENTRY * rises)


class Attack:
    """The ways of an evaluator's team from anywhere in `start` to the `goal`, within any `corridor`."""

    def __init__(
        self,
        evaluator: RouteEvaluator,
        start: BaseGeometry,
        goal: BaseGeometry,
        corridor: BaseGeometry | None,
    ) -> None:
        spots = [(point.x, point.y) for point in (start.representative_point(), goal.representative_point())]
        passages = evaluator.passages()
        graph = StepGraph(evaluator.formation.finder, evaluator.pace, passages, spots + evaluator.doorways())
        self.nodes, near = graph.nodes, 2 * np.arange(len(passages))
        self._starts, self._ends = (
            {*graph.nodes_in(each, n).tolist()} for n, each in enumerate((start, goal))
        )
        self._starts -= self._ends
        tails, heads = np.concatenate([graph.tails, near]), np.concatenate([graph.heads, near + 1])
        # The walk up to a passage wastes part of a bound.
        bounds = np.concatenate([graph.bounds, np.full(len(near), 1.5)])
        kept = shapely.intersects_xy(corridor, self.nodes[heads]) if corridor else slice(None)
        order = np.argsort(tails[kept], kind="stable")
        self._tails, self._heads, self._bounds = (column[kept][order] for column in (tails, heads, bounds))
        self._rate = evaluator.rate_of_fire
        # By (watcher, node): the fire of those who stay where they are.
        self.fixed: Floats = evaluator.danger.at(self.nodes).harm.T

    def best_way(self, harms: Floats) -> Way | None:
        """The way of least harm, with more guns whose harm is given by (gun, node). None if there is none."""
        harms, tails, heads = np.concatenate([self.fixed, harms]), self._tails, self._heads
        total = harms.sum(axis=0)
        costs = self._bounds * (self._rate * (total[tails] + total[heads]) / 2 + _TIME)
        for own in harms:
            costs += _ENTRY * (own[heads] - own[tails]).clip(0)
        starts = {node: _ENTRY * float(total[node]) for node in self._starts}
        if (found := cheapest_path(tails, heads, costs, starts, dict.fromkeys(self._ends, 0.0))) is None:
            return None
        nodes = np.array(found)
        firsts = np.searchsorted(tails, nodes[:-1]).tolist()
        steps = [
            first + int(np.argmax(heads[first:] == head))
            for first, head in zip(firsts, found[1:], strict=True)
        ]
        halves = self._bounds[steps] * self._rate / 2
        return Way(nodes, (np.append(halves, 0) + np.append(0, halves)).astype(np.float32))
