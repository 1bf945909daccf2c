import math

import numpy as np
import pytest

from vtt.geometry.lattice import cheapest_path
from vtt.geometry.shortest_paths import least_costs, path_to

INF = math.inf


def steps_of(prices):
    return lambda nodes: (np.tile(np.arange(len(prices)), (len(nodes), 1)), prices[nodes])


def graph(count, *steps):
    prices = np.full((count, count), INF)
    for tail, head, price in steps:
        prices[tail, head] = price
    return steps_of(prices)


def from_first(count):
    return np.array([0, *[INF] * (count - 1)])


@pytest.mark.parametrize("seed", range(10))
def test_it_finds_the_same_paths_as_dijkstra(seed):
    chance = np.random.default_rng(seed)
    prices = np.where(chance.random((30, 30)) < 0.08, chance.random((30, 30)), INF)
    tails, heads = np.nonzero(np.isfinite(prices))
    previous = np.full(30, -1)
    costs = least_costs(from_first(30), steps_of(prices), previous=previous)
    for node in range(30):
        path = path_to(node, previous) if math.isfinite(costs[node]) else None
        assert path == cheapest_path(tails, heads, prices[tails, heads], {0: 0.0}, {node: 0.0})


def test_a_path_goes_round_a_node_whose_limit_it_breaks():
    steps = graph(4, (0, 1, 1), (1, 3, 1), (0, 2, 2), (2, 3, 2))
    assert least_costs(from_first(4), steps, limits=np.array([9, 1, 9, 9])).tolist() == [0, INF, 2, 4]
    assert least_costs(from_first(4), steps, limits=1.5).tolist() == [0, 1, INF, INF]


def test_of_equal_paths_it_takes_the_fewest_steps_and_then_the_lowest_node():
    steps = graph(5, (0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (3, 4, 1), (0, 4, 3))
    previous = np.full(5, -1)
    least_costs(from_first(5), steps, previous=previous)
    assert (path_to(3, previous), path_to(4, previous)) == ([0, 1, 3], [0, 4])


def test_a_tiny_saving_is_kept_only_on_request_and_never_spreads():
    steps = graph(4, (0, 2, 2), (0, 1, 1), (1, 2, 1 - 1e-12), (2, 3, 1))
    assert least_costs(from_first(4), steps).tolist() == [0, 1, 2, 3]
    kept = least_costs(from_first(4), steps, keep_tiny_savings=True)
    assert kept[2] < 2
    assert kept[3] == 3
