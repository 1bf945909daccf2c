"""T14: what a team gains or loses under special rules by moving, and by where it stops."""

from collections.abc import Iterator

import numpy as np
import shapely

from vtt.bots.trials import trial_of
from vtt.engine.special.conditions import is_among
from vtt.engine.special.occasions import consequences, foreseen
from vtt.engine.special.records import Situation
from vtt.engine.terrain import Piece
from vtt.games.action_points.bots.posts import Posts
from vtt.games.action_points.bots.sight_map import SightMap
from vtt.games.action_points.bots.special.auras import aura_worths
from vtt.games.action_points.bots.special.circumstances import (
    Circumstances,
    circumstances,
    share_circumstances,
)
from vtt.games.action_points.bots.special.deed_values import deeds_worth
from vtt.games.action_points.bots.special.memo import Shelf, memo_of
from vtt.games.action_points.bots.special.prospects import Prospects
from vtt.games.action_points.bots.special.sway import gist_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Flags, Floats

# So many sets of zones are tried, those with the best posts. Any other is taken to be like the nearest.
_TRIED = 2


def after_moving(view: Skirmish, team: str) -> Skirmish:
    """The view once the team has the marks and the tokens of a move, without leaving its place."""
    after = foreseen(view.with_team(team, moved=True), "move", Situation(team))
    share_circumstances(view, after)
    return after


class Zones:
    """The areas in which special rules treat a team otherwise: auras, and some kinds of ground."""

    def __init__(self, prospects: Prospects, team: str, sight_map: SightMap) -> None:
        self._prospects, self._view, self._team, self._map = prospects, prospects.view, team, sight_map
        self._graph = sight_map.graph

    def worths(self, posts: Posts, otherwise: Floats, moved: Skirmish) -> tuple[Floats, Flags]:
        """What each post gains under special rules, and whether it is in other zones than the team is.

        `otherwise` is what each is worth apart from that, and `moved` the view `after_moving`.
        """
        view, team, prospects = self._view, self._team, self._prospects
        frames = consequences(view, "move", [Situation(team)])
        deeds = deeds_worth(prospects.estimates, trial_of(view, frames).deeds) if frames else 0
        worths = np.full(len(posts.pa), prospects.of_position(moved, [team]))
        zones = [inside[posts.places].any(axis=1) for inside in self._zones()]
        elsewhere = np.zeros(len(worths), dtype=bool)
        if zones := [inside for inside in zones if inside.any() and not inside.all()]:
            table = np.array(zones).T
            ranked = 1 + np.argsort(-(otherwise - 1e3 * ~posts.roomy)[1:], kind="stable")
            _, firsts = np.unique(np.packbits(table, axis=1)[ranked], axis=0, return_index=True)
            others = [post for post in ranked[np.sort(firsts)].tolist() if (table[post] != table[0]).any()]
            tried = [0, *others[:_TRIED]]
            found = [prospects.of_position(self._placed(moved, posts, post), [team]) for post in tried[1:]]
            worths = np.array([worths[0], *found])[
                (table[:, None] != table[tried]).sum(axis=2).argmin(axis=1)
            ]
            elsewhere = (table != table[0]).any(axis=1)
        auras = aura_worths(prospects.estimates, team, self._graph, posts)
        return (worths + deeds) * (posts.pa > 0) + auras, elsewhere | (auras > 0)

    def _placed(self, moved: Skirmish, posts: Posts, post: int) -> Skirmish:
        places = zip(moved.standing[self._team].items(), posts.places[post].tolist(), strict=True)
        return moved.placed({name: base.pose.moved_to(self._graph.at(spot)) for (name, base), spot in places})

    def _zones(self) -> Iterator[Flags]:
        """The spots of each zone other than an aura."""
        view, team, memo = self._view, self._team, memo_of(self._view)
        side, own = view.teams[team].side, circumstances(view, team)
        for key, wanted, *_ in memo.bearing(view, team).asked:
            if key == "near":
                others = [
                    other for other in view.standing if other != team and is_among(view, side, other, wanted)
                ]
                yield self._near(others, wanted["within"])
            elif key == "cover" and not _heeds_cover(memo.lasting, own):
                continue
            elif (spots := self._ground(key, wanted)) is not None:
                yield spots
        for (kind, name), effect in memo.of_terrain:
            pieces = [p for p in view.setup.table.pieces if name == (p.kind if kind == "kinds" else p.id)]
            yield self._within(pieces, effect.get("for", {}).get("within", 0))

    def _near(self, teams: list[str], reach: float) -> Flags:
        near = np.zeros(len(self._graph.spots), dtype=bool)
        for team in teams:
            for base in self._view.standing[team].values():
                near |= self._graph.gaps(base.at) <= reach + base.base.inner_radius + self._graph.radius
        return near

    def _within(self, pieces: list[Piece], reach: float) -> Flags:
        graph = self._graph

        def work() -> tuple[Flags, list[Piece]]:
            ground = shapely.union_all([piece.shape for piece in pieces]).buffer(reach + graph.radius)
            # The pieces are kept, since the key holds their ids.
            return np.asarray(shapely.intersects_xy(ground, graph.spots)), pieces

        return memo_of(self._view).kept((graph, reach, *map(id, pieces)), work)[0]

    def _ground(self, key: str, wanted: object) -> Flags | None:
        """The spots on which a condition about the ground holds. None if it is about something else."""
        setup, graph = self._view.setup, self._graph
        match key:
            case "cover":
                return self._map.hides
            case "terrain":
                return self._within([p for p in setup.table.pieces if wanted in (p.kind, p.id)], 0)
            case "hill":
                return self._within([p for p in setup.table.pieces if p.traits.look == "hill"], 0)
            case "at_objective" if setup.objectives:
                gaps = np.min([graph.gaps(objective.at) for objective in setup.objectives], axis=0)
                return np.asarray(gaps <= setup.rules.objective_reach + graph.radius)
            case "in_enemy_zone":
                zone = setup.side[setup.opponent(self._view.teams[self._team].side)].ground
                return np.asarray(shapely.intersects_xy(zone, graph.spots))
        return None


def _heeds_cover(shelf: Shelf, team: Circumstances) -> bool:
    """Whether its own cover matters to the team when it is not being fired at, which its danger counts."""

    def work() -> bool:
        gists = (gist_of(shelf, effect) for effect in team.effects)
        clauses = (clause for gist in gists if gist.role != "defence" for clause in gist.clauses)
        return any(clause.key == "cover" and not clause.of_other for clause in clauses)

    return shelf.kept((_heeds_cover, team), work)
