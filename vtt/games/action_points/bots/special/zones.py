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
from vtt.games.action_points.bots.special.circumstances import givers, memo_of
from vtt.games.action_points.bots.special.deed_values import deeds_worth
from vtt.games.action_points.bots.special.prospects import Prospects
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Flags, Floats

# So many sets of zones are tried, those with the best posts. Any other is taken to be like the nearest.
_TRIED = 3


def after_moving(view: Skirmish, team: str) -> Skirmish:
    """The view once the team has the marks and the tokens of a move, without leaving its place."""
    return foreseen(view.with_team(team, moved=True), "move", Situation(team))


class Zones:
    """The areas in which special rules treat a team otherwise: auras, its own too, and some ground."""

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
        zones = [(other, inside[posts.places].any(axis=1)) for other, inside in self._zones()]
        zones = [(other, inside) for other, inside in zones if inside.any() and not inside.all()]
        elsewhere = np.zeros(len(worths), dtype=bool)
        if zones:
            table = np.array([inside for _, inside in zones]).T
            ranked = 1 + np.argsort(-(otherwise - 1e3 * ~posts.roomy)[1:], kind="stable")
            _, firsts = np.unique(np.packbits(table[ranked], axis=1), axis=0, return_index=True)
            # The best post that keeps the team in its present zones is always among them.
            staying = ranked[(table[ranked] == table[0]).all(axis=1)][:1].tolist()
            tried = list(dict.fromkeys([*staying, *ranked[np.sort(firsts)][:_TRIED].tolist()]))
            others = [team, *(other for other, _ in zones if other)]
            found = np.array([prospects.of_position(self._placed(moved, posts, p), others) for p in tried])
            worths = found[(table[:, None] != table[tried]).sum(axis=2).argmin(axis=1)]
            elsewhere = (table != table[0]).any(axis=1)
        return (worths + deeds) * (posts.pa > 0), elsewhere

    def _placed(self, moved: Skirmish, posts: Posts, post: int) -> Skirmish:
        places = zip(moved.standing[self._team].items(), posts.places[post].tolist(), strict=True)
        return moved.placed({name: base.pose.moved_to(self._graph.at(spot)) for (name, base), spot in places})

    def _zones(self) -> Iterator[tuple[str, Flags]]:
        """The spots of each zone, with the other team that it makes a difference to, if any."""
        view, team, memo = self._view, self._team, memo_of(self._view)
        side, bearing = view.teams[team].side, memo.bearing(view, team)
        others = [other for other in view.standing if other != team]
        for number, aura in enumerate(memo.auras):
            if "within" not in (group := aura.effect.get("for", {})):
                continue
            sources = [source for source in givers(view, number) if source != team]
            gives = number in bearing.auras
            if not (gives and is_among(view, side, team, group) and not group.get("others")):
                reaching = [s for s in sources if is_among(view, view.teams[s].side, team, group)]
                yield "", self._near(reaching, group["within"])
            for other in others if gives else ():
                if is_among(view, side, other, group) and (other not in sources or group.get("others")):
                    yield other, self._near([other], group["within"])
        for key, wanted, _ in bearing.asked:
            if key == "near":
                yield "", self._near([o for o in others if is_among(view, side, o, wanted)], wanted["within"])
            elif (spots := self._ground(key, wanted)) is not None:
                yield "", spots
        for (kind, name), effect in memo.of_terrain:
            pieces = [p for p in view.setup.table.pieces if name == (p.kind if kind == "kinds" else p.id)]
            yield "", self._within(pieces, effect.get("for", {}).get("within", 0))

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
