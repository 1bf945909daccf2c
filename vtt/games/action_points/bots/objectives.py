"""T10: what one team can do for the score, this turn and later, given where everybody else is."""

import math
from functools import lru_cache

import numpy as np

from vtt.bots.missions import Purpose, errands, stakes
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats, Indices, Point

# A turn's points count for this share of those of the turn before.
_DISCOUNT = 0.85
# The lead in figures at which an objective is fairly safe: for the end of this turn, and for later.
_LEAD_NOW, _LEAD_LATER = 1.0, 3.0
# Holders fall, so each figure is worth this share of an objective even where it is not needed yet.
_RESERVE = 0.08


def _swing(lead: Floats, more: Floats | float, safe: float) -> Floats:
    """What `more` figures do to the grip on an objective, which runs from -1, surely the enemy's, to 1."""
    after = lead + more
    swing: Floats = after / np.hypot(after, safe) - lead / np.hypot(lead, safe)
    return swing


@lru_cache(maxsize=256)
def _present(flags: tuple[Point, ...], reach: float, bases: tuple[Footprint, ...]) -> Floats:
    """How many of the bases are within reach of each flag. Most teams stand still between two decisions."""
    return np.array(
        [sum(math.dist(flag, base.at) <= reach + base.base.inner_radius for base in bases) for flag in flags]
    )


class ObjectiveValues:
    """What the objectives are worth to the team `own`. Each array has a row for each objective."""

    def __init__(self, estimates: Estimates, graph: SpotGraph, own: TeamEstimate) -> None:
        self._estimates, self._graph, self._own = estimates, graph, own
        objectives, self._reach = estimates.view.setup.objectives, estimates.rules.objective_reach
        self._flags = tuple(objective.at for objective in objectives)
        self._due, self._points = np.reshape([stakes(estimates.view, o) for o in objectives], (-1, 2)).T
        radius = min(base.base.inner_radius for base in own.profile.bases)
        shape = (len(objectives), len(graph.spots))
        self._inside = np.reshape([graph.gaps(o.at) <= self._reach + radius for o in objectives], shape)
        self._ways = np.reshape([graph.towards(o.at, self._reach + radius) for o in objectives], shape)
        self._horizon = sum(_DISCOUNT**turn for turn in range(1, min(estimates.turns_left, 12) + 1))
        view = estimates.view
        friends = [
            team
            for team in estimates.friends.values()
            if team.name == own.name or not view.unit_of(team.name).dummy
        ]
        threat = sum((self._claim(foe) for foe in estimates.foes), np.zeros(len(objectives)))
        held = sum((self.present(foe) for foe in estimates.foes if not foe.hidden), np.zeros(len(objectives)))
        others = [self.present(team) for team in friends if team.name != own.name and not team.hidden]
        self._lead = sum(others, -held - 0.2 * np.maximum(threat - held, 0))
        self._prizes = self._left_to(own, friends, -threat)

    def present(self, team: TeamEstimate) -> Floats:
        """How many of the team's figures are at each objective. T14: by what each counts for."""
        return _present(self._flags, self._reach, team.profile.bases) * team.grip

    def counts(self, places: Indices) -> Floats:
        """(objective, post): how many figures are at the objective, for a team on each row of `places`."""
        counts: Floats = self._inside[:, places].sum(axis=2)
        return counts * self._own.grip

    def now(self, counts: Floats) -> Floats:
        """What figures that are there, and not camouflaged, add to this turn's score."""
        lead = self._lead[:, None]
        return np.asarray(self._due @ _swing(lead, counts, _LEAD_NOW))

    def later(self, places: Indices) -> Floats:
        """What the best objective still promises to a team on each row of `places`."""
        turns = self._ways[:, places].mean(axis=2) / (self._own.pa * self._own.pace)
        later: Floats = (self._prizes[:, None] * self._turns_held(turns)).max(axis=0, initial=0)
        return later

    def errands(self, places: Indices) -> dict[Purpose, Floats]:
        """T15: what each of the team's errands promises to it on each row of `places`."""
        view, own = self._estimates.view, self._own
        return {
            errand.purpose: errand.worth(
                self._graph.towards(errand.at, errand.reach)[places].mean(axis=1) / (own.pa * own.pace),
                self._estimates.turns_left,
            )
            for errand in (errands(view, own.name) if own.name in view.standing else ())
        }

    def bounty(self, foe: TeamEstimate) -> float:
        """What it is worth, over and above itself, to clear the foe off the objectives."""
        lead = self._lead + self.present(self._own)
        return float(self._points @ _swing(lead, self.present(foe), _LEAD_LATER))

    def _turns_held(self, turns: Floats) -> Floats:
        """The turns of scoring, discounted, that are left to a team that arrives in so many `turns`."""
        in_time = np.clip(self._estimates.turns_left + 0.5 - turns, 0, 1)
        turns_held: Floats = self._horizon * np.exp(-turns / max(self._horizon, 1)) * in_time
        return turns_held

    def _turns(self, team: TeamEstimate) -> Floats:
        """The turns that the team needs to reach each objective."""
        turns: Floats = self._ways[:, self._graph.nearest(team.at)] / (team.pa * team.pace)
        return np.where(self.present(team) > 0, 0, turns) if not team.hidden else turns

    def _claim(self, foe: TeamEstimate) -> Floats:
        """The foe's figures, shared among the objectives that it may go for."""
        pulls = np.abs(self._points) * np.exp(-2 * self._turns(foe))
        claim: Floats = foe.size * foe.real_chance * pulls / (pulls.sum() + 0.3)
        return claim

    def _left_to(self, own: TeamEstimate, friends: list[TeamEstimate], lead: Floats) -> Floats:
        """What `own` would add at each objective, once the friends who are nearer have chosen theirs."""
        turns = {team.name: self._turns(team) for team in friends}
        for team in sorted(friends, key=lambda team: (turns[team.name].min(initial=np.inf), -team.size)):
            if team.name == own.name or not len(lead):
                break
            prizes = self._points * _swing(lead, team.size, _LEAD_LATER)
            lead[(prizes * self._turns_held(turns[team.name])).argmax()] += team.size
        size = own.size * own.grip
        return np.asarray(self._points * (_swing(lead, size, _LEAD_LATER) + _RESERVE * min(size, 6)))
