"""T14: the terrain whose rules harm a team that enters it, or help it."""

import math
from typing import NamedTuple

import numpy as np

from vtt.engine.special.bearers import index_of
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.occasions import entering, listens
from vtt.engine.special.records import conditions_in
from vtt.engine.terrain import Piece
from vtt.games.action_points.bots.posts import WALKED, Reach
from vtt.games.action_points.bots.special.deed_values import PA_SHARE
from vtt.games.action_points.bots.special.detours import Toll, detour_graph, ground_of, touches
from vtt.games.action_points.bots.special.memo import memo_of
from vtt.games.action_points.bots.special.prospects import Prospects
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.geometry.points import Flags, Floats

# In PA: the least toll that is worth a detour, and the longest detour.
_LEAST_TOLL, _MOST_TOLL = 0.5, 8.0

# B22: in figures' worth, what a side loses by showing its own hidden piece.
_SECRET = 2.0


class _Kind(NamedTuple):
    """Pieces that the rules treat alike, and what it is `worth` to the team to enter one."""

    pieces: tuple[Piece, ...]
    worth: float


class Hazards:
    """The pieces that matter to a team on the move. `graph` is the one given, with its ways round them."""

    def __init__(self, prospects: Prospects, team: str, graph: SpotGraph) -> None:
        self._view, self._team, self._plain = prospects.view, team, graph
        pa_worth = PA_SHARE * prospects.estimates.team(team).worth
        self._kinds = [kind for kind in _kinds(prospects, team) if abs(kind.worth) > pa_worth / 10]
        # Rounded to a power of two, so that the same graph serves for a while.
        tolls = tuple(
            Toll(pieces, min(2 ** round(math.log2(-worth / pa_worth)), _MOST_TOLL))
            for pieces, worth in self._kinds
            if -worth >= _LEAST_TOLL * pa_worth
        )
        self.graph: SpotGraph = detour_graph(graph, tolls) if tolls else graph
        self._met: list[Flags] = []

    def on_the_way(self, reach: Reach) -> Floats:
        """What the pieces that the team would enter on its way to each post are worth to it."""
        posts, graph, worths = reach.posts, self._plain, np.zeros(len(reach.posts.pa))
        walked, bases = posts.gates == WALKED, self._view.standing[self._team].values()
        for kind in self._kinds:
            ground, met = ground_of(graph, kind.pieces), np.zeros(len(worths), dtype=bool)
            for rank, (walk, base) in enumerate(zip(reach.walks, bases, strict=True)):
                spots = np.flatnonzero(walk.costs <= posts.pa.max() * reach.pace)
                before, steps = walk.before[spots], np.zeros(len(graph.spots))
                starts = np.where((before == spots)[:, None], base.at, graph.spots[before])
                steps[spots] = touches(ground, starts, graph.spots[spots])
                met |= walk.total(steps)[np.where(walked, posts.places[:, rank], posts.gates)] > 0
            if (beyond := np.flatnonzero(~walked)).size:
                met[beyond] |= touches(
                    ground, graph.spots[posts.gates[beyond]], graph.spots[posts.hubs[beyond]]
                )
            self._met.append(met & (posts.pa > 0))
            worths += kind.worth * self._met[-1]
        return worths

    def to_avoid(self, post: int) -> list[Piece]:
        """The harmful pieces that the way to the post was taken to keep out of."""
        kinds = zip(self._kinds, self._met, strict=True)
        return [piece for kind, met in kinds if kind.worth < 0 and not met[post] for piece in kind.pieces]

    def on_a_line(self, end: tuple[float, float]) -> float:
        """What the pieces on the straight line from the team to `end` are worth to it."""
        line = np.array([self._view.centre(self._team)]), np.array([end])
        return sum(
            worth for pieces, worth in self._kinds if touches(ground_of(self._plain, pieces), *line)[0]
        )


def _kinds(prospects: Prospects, team: str) -> list[_Kind]:
    """The pieces that the team is not in yet, by kind. One that a rule names is a kind of its own."""
    view = prospects.view
    if not listens(view, "enter"):
        return []

    def named() -> set[str]:
        by_bearer = index_of(view).own["on", "enter", False]
        asked = (c for entries in by_bearer.values() for e in entries for c in conditions_in(e.effect))
        return {name for kind, name in by_bearer if kind == "pieces"} | {c.get("terrain", "") for c in asked}

    names, under = memo_of(view).kept("entered", named), {piece.id for piece in pieces_under(view, team)}
    alike: dict[tuple[str, str], list[Piece]] = {}
    for piece in view.setup.table.pieces:
        if piece.id not in under and not piece.dummy:
            alike.setdefault((piece.kind, piece.id if piece.id in names else ""), []).append(piece)
    # Kinds that set off the same effects are tried once, and avoided together.
    kinds: dict[tuple[object, ...], _Kind] = {}
    for pieces in alike.values():
        if frames := entering(view, team, pieces[:1]):
            key = tuple((frame.rule, outcome.number) for frame in frames for outcome in frame.outcomes)
            known = kinds.get(key) or _Kind((), prospects.of_consequences(frames))
            kinds[key] = _Kind((*known.pieces, *pieces), known.worth)
    return [
        kind._replace(worth=kind.worth - _SECRET * prospects.estimates.figure_worth)
        if any(piece.hidden for piece in kind.pieces)
        else kind
        for kind in kinds.values()
    ]
