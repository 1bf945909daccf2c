"""From a chosen post to the first order that takes a team there."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.orders import Action, Move
from vtt.engine.special.occasions import pieces_entered
from vtt.engine.terrain import Piece
from vtt.games.action_points.bots.posts import WALKED, Reach, clustered
from vtt.games.action_points.bots.sight_map import SightMap
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, centre, shifted, step

# In centimetres.
_SAME_PLACE = 0.05


class MoveProposer:
    """Proposes the orders that take a team to a post, likeliest first. The engine judges them.

    T14: no move enters one of the `avoided` pieces.
    """

    def __init__(
        self, view: Skirmish, sight_map: SightMap, team: str, reach: Reach, avoided: Sequence[Piece] = ()
    ) -> None:
        self._avoided = avoided
        self._view, self._sight_map, self._team, self._reach = view, sight_map, team, reach
        self._graph: SpotGraph = sight_map.graph
        self._figures = view.standing[team]
        self._finder = Pathfinder(view, team, view.teams[team].pa, berth=8 * view.rules.tolerance)

    def orders(self, post: int, facing: Point, *, thorough: bool) -> Iterator[Action]:
        """Candidates for the first order towards the post. `thorough` also asks the slow pathfinder."""
        posts = self._reach.posts
        gate = int(posts.gates[post])
        if gate == WALKED:
            yield from self._moves(post, facing, None, thorough)
        elif gate in self._reach.in_contact():
            yield from self._crossings(gate, facing)
        else:
            (approach,) = np.flatnonzero((posts.hubs == gate) & (posts.gates == WALKED) & (posts.pa > 0))
            yield from self._moves(int(approach), facing, gate, thorough)

    def turn(self, facing: Point) -> Move:
        """A turn on the spot, towards `facing`."""
        paths = {name: [(*base.at, bearing(base.at, facing))] for name, base in self._figures.items()}
        return Move(paths, unit=self._team)

    def straight_at(self, goal: Point) -> Iterator[Move]:
        """A move at `goal` with all its PA, for a table whose spots are more than a move apart."""
        here, pa = self._view.centre(self._team), self._view.teams[self._team].pa
        length = min(pa * self._reach.pace / self._graph.movement_terrain.ground.rate, math.dist(here, goal))
        yield from self._gathered(step(here, bearing(here, goal), 0.98 * length), pa)

    def _crossings(self, gate: int, facing: Point) -> Iterator[Cross]:
        graph, piece = self._graph, self._graph.gates[gate].piece.id
        (places,), (roomy,) = clustered(
            self._sight_map, graph.beyond[[gate]], self._reach.free, len(self._figures)
        )
        if roomy:
            left, at = [graph.at(spot) for spot in places.tolist()], {}
            for name, base in sorted(
                self._figures.items(), key=lambda f: -math.dist(f[1].at, graph.at(gate))
            ):
                left.sort(key=lambda place: math.dist(place, base.at))
                at[name] = _faced(base.pose.moved_to(left.pop(0)), facing)
            yield Cross(piece, at, unit=self._team)
        yield Cross(piece, unit=self._team)

    def _moves(self, post: int, facing: Point, gate: int | None, thorough: bool) -> Iterator[Move]:
        posts, graph = self._reach.posts, self._graph
        pa, places = int(posts.pa[post]), posts.places[post].tolist()
        if posts.roomy[post]:
            paths = {}
            for rank, (name, base) in enumerate(self._figures.items()):
                way = [graph.at(spot) for spot in self._reach.walks[rank].way_to(places[rank])]
                if places[rank] == gate:
                    way[-1] = self._touching(name, [base.at, *way], graph.at(int(graph.beyond[gate])))
                if (path := self._path(name, way, pa, thorough)) is None:
                    break
                faced = _faced(path[-1], facing)
                free = gate is None or base.base.shape == "round"
                may_turn = free and self._finder.stands(name, base._replace(pose=faced))
                paths[name] = [*path, faced] if may_turn else path
            else:
                yield from [Move(paths, unit=self._team)] * self._gains_ground(paths)
        # A lone figure has other posts to try, and the search for a hull takes seconds.
        if thorough and len(places) > 1:
            yield from self._gathered(centre(graph.at(spot) for spot in places), pa)

    def _gathered(self, middle: Point, pa: int) -> Iterator[Move]:
        """The pathfinder's move of the team, in its formation, to about `middle`."""
        here = self._view.centre(self._team)
        wishes = {name: shifted(base.at, here, middle) for name, base in self._figures.items()}
        paths = self._finder.gather(wishes, pa)
        if paths and self._gains_ground(paths) and all(self._keeps_out(*item) for item in paths.items()):
            yield Move(paths, unit=self._team)

    def _gains_ground(self, paths: Mapping[str, Sequence[Pose]]) -> bool:
        """Whether the figures do more than change places with each other."""
        starts, ends = [base.at for base in self._figures.values()], [p[-1] for p in paths.values() if p]
        return len(starts) == 1 or any(
            min(math.dist(end.at, at) for at in starts) > _SAME_PLACE for end in ends
        )

    def _touching(self, name: str, way: list[Point], beyond: Point) -> Point:
        """B7: where a base that the spot was not made for touches the gate."""
        base, solids = self._figures[name], self._view.movement_terrain(name).solids
        if base.base.shape == "round":
            fits = base.base.radius == self._graph.radius
            return way[-1] if fits else solids.last_clear(base.moved_to(way[-1]), beyond)
        return solids.last_clear(Footprint(base.base, Pose(*way[-2], bearing(way[-2], beyond))), beyond)

    def _path(self, name: str, way: list[Point], pa: int, thorough: bool) -> list[Pose] | None:
        """A figure's path within `pa`: straight, or else from spot to spot. A hull faces where it drives."""
        base, solids = self._figures[name], self._finder.solids(name)
        for points in [way[-1:], way][: len(way)]:
            steps = [(start, end) for start, end in pairwise([base.at, *points]) if start != end]
            turns = base.base.shape != "round"
            path = [Pose(*end, bearing(start, end) if turns else base.pose.facing) for start, end in steps]
            clear = all(
                solids.passes(Footprint(base.base, pose.moved_to(start)), end)
                for (start, end), pose in zip(steps, path, strict=True)
            )
            if clear and self._finder.cost(name, path) <= pa and self._keeps_out(name, path):
                return path or [base.pose]
        found = self._finder.path(name, base.pose, way[-1], pa) if thorough else None
        return (
            found if found and self._finder.cost(name, found) <= pa and self._keeps_out(name, found) else None
        )

    def _keeps_out(self, name: str, path: Sequence[Pose]) -> bool:
        if not self._avoided:
            return True
        way = [self._figures[name].at, *(pose.at for pose in path)]
        return not any(
            piece in self._avoided for piece in pieces_entered(self._view, self._figures, {name: way})
        )


def _faced(pose: Pose, facing: Point) -> Pose:
    return Pose(*pose.at, round(bearing(pose.at, facing)) % 360)
