"""Posts: the places that a team could reach with its PA, and where each figure would stand on them."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vtt.games.action_points.bots.sight_map import SightMap
from vtt.games.action_points.bots.spot_graph import SpotGraph, Walk
from vtt.games.action_points.bots.team_values import TeamEstimate
from vtt.games.action_points.rules.movement.crossing import contact_fault
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Flags, Indices, Point

WALKED = -1
# In PA: what it takes to form up again after a crossing.
_FORMING = 0.2


@dataclass(frozen=True)
class Posts:
    """The posts that a team can reach, a row for each; the first is where it stands.

    A post gathers on the spot `hubs`, with a figure on each of `places`. It costs `pa`, and is walked to or
    else lies beyond the gate at the spot `gates`. Without room for all, its places repeat.
    """

    hubs: Indices
    places: Indices
    pa: Indices
    gates: Indices
    roomy: Flags


def free_spots(view: Skirmish, sight_map: SightMap, team: str) -> Flags:
    """The spots on which one of the team's figures would touch no other team, and crowd no marker."""
    graph, side = sight_map.graph, view.teams[team].side
    taken = [(b.at, b.base.radius) for name, b in view.footprints.items() if view.figures[name].team != team]
    taken += [(marker.at, graph.radius) for marker in view.markers.values() if marker.side != side]
    free = np.ones(len(graph.spots), dtype=bool)
    free[[spot for at, radius in taken for spot in _crowded(graph, at, radius)]] = False
    return free


@lru_cache(maxsize=1024)
def _crowded(graph: SpotGraph, at: Point, radius: float) -> list[int]:
    """The spots that a base leaves no room on."""
    squares = (graph.spots[:, 0] - at[0]) ** 2 + (graph.spots[:, 1] - at[1]) ** 2
    spots: list[int] = np.flatnonzero(squares <= (radius + 1.05 * graph.radius) ** 2).tolist()
    return spots


def clustered(sight_map: SightMap, hubs: Indices, free: Flags, size: int) -> tuple[Indices, Flags]:
    """The `size` best free spots about each hub, and whether there were that many."""
    choices = sight_map.clusters[hubs]
    choices = np.pad(choices, ((0, 0), (0, size)), constant_values=-1) if size > choices.shape[1] else choices
    good = free[choices] & (choices >= 0)
    rows, columns = np.arange(len(hubs))[:, None], np.argsort(~good, axis=1, kind="stable")[:, :size]
    good = good[rows, columns]
    return np.where(good, choices[rows, columns], hubs[:, None]), np.asarray(good.all(axis=1))


class Reach:
    """Finds the `posts` that a team can reach with `pa`, and keeps each figure's `walks` to them.

    The walks are over `graph`, and are priced for a team whose `pace` is 1.
    """

    def __init__(
        self, view: Skirmish, sight_map: SightMap, own: TeamEstimate, pa: int, graph: SpotGraph
    ) -> None:
        team, self.pace, self._own, self._graph = own.name, own.pace, own, graph
        self._view, self._sight_map, self._team, self._pa = view, sight_map, team, pa
        bases = list(view.standing[team].values())
        self.walks = [graph.walk(base.at, base.base.inner_radius) for base in bases]
        self.free = free_spots(view, sight_map, team)
        self._costs = np.array([walk.costs for walk in self.walks]) / self.pace
        middle = view.centre(team)
        self.guide: Walk = self.walks[min(range(len(bases)), key=lambda n: math.dist(bases[n].at, middle))]
        here = np.array([[graph.nearest(base.at) for base in bases]])
        stay = Posts(here[:, 0], here, np.array([0]), np.array([WALKED]), np.array([True]))
        if (own.rules.fire_forbids_move and view.teams[team].fired) or "move" in own.forbidden:
            self.posts = stay
            return
        walked = self._walked()
        parts = (stay, walked) if "cross" in own.forbidden else (stay, walked, self._crossed(walked))
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        self.posts = Posts(*map(np.concatenate, columns))

    def _walked(self) -> Posts:
        """The posts within a walk."""
        hubs = np.flatnonzero(self.free & (self._costs.min(axis=0) <= self._pa))
        places, roomy = clustered(self._sight_map, hubs, self.free, len(self.walks))
        # The figure with farthest to go takes the nearest place.
        rows = np.arange(len(hubs))[:, None]
        places = places[rows, np.argsort(self._costs.mean(axis=0)[places], axis=1, kind="stable")]
        last_first = np.argsort(-self._costs[:, hubs].T, axis=1, kind="stable")
        places = places[rows, np.argsort(last_first, axis=1)]
        costs = self._costs[np.arange(len(self.walks)), places].max(axis=1)
        pa = np.maximum(np.ceil(costs), self._view.rules.least_move_cost)
        kept = pa <= self._pa
        return Posts(
            hubs[kept], places[kept], pa[kept].astype(np.intp), np.full(kept.sum(), WALKED), roomy[kept]
        )

    def _crossed(self, walked: Posts) -> Posts:
        """The posts that one crossing brings within reach, or makes cheaper."""
        graph, least = self._graph, self._view.rules.least_move_cost
        on_foot = np.full(len(graph.spots), np.inf)
        on_foot[walked.hubs] = walked.pa
        spent = on_foot.copy()
        spent[self.in_contact()] = 0
        usual = self._own.rules is self._view.rules
        spent += graph.crossing_costs if usual else graph.crossing_costs_under(self._own.rules)
        gates = np.flatnonzero((spent <= self._pa) & self.free[graph.beyond])
        costs = np.full((len(gates) + 1, len(graph.spots)), np.inf)
        for row, gate in zip(costs, gates.tolist(), strict=False):
            landing = int(graph.beyond[gate])
            if spent[gate] + least <= self._pa:
                onward = graph.walk(graph.at(landing), graph.radius).costs / self.pace
                row[:] = (
                    spent[gate] + np.maximum(np.ceil(onward + _FORMING), least) + np.minimum(onward, 9) / 100
                )
            row[landing] = spent[gate]
        pa = np.floor(costs.min(axis=0))
        hubs = np.flatnonzero(self.free & (pa <= self._pa) & (pa < on_foot))
        places, roomy = clustered(self._sight_map, hubs, self.free, len(self.walks))
        return Posts(hubs, places, pa[hubs].astype(np.intp), gates[costs[:, hubs].argmin(axis=0)], roomy)

    def in_contact(self) -> list[int]:
        """B7: the spots beside the team from which it could cross without moving."""
        graph, view = self._sight_map.graph, self._view
        step = graph.spacing * graph.movement_terrain.ground.rate
        close = np.flatnonzero(np.isfinite(graph.crossing_costs) & (self._costs.min(axis=0) <= step)).tolist()
        return [spot for spot in close if contact_fault(view, self._team, graph.gates[spot]) is None]
