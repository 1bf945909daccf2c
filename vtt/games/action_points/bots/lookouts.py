"""T13: what a team gains by being upstairs."""

import numpy as np
import shapely

from vtt.games.action_points.bots.position_value import PostValues
from vtt.games.action_points.bots.team_values import TeamProfile
from vtt.geometry.points import Floats

# The share of its PA that a team is expected to spend firing from a lookout, and an enemy at it.
_OWN_FIRE, _ENEMY_FIRE = 0.8, 0.15
# Of a lookout's gain, what draws a team into the building: the climb is still to pay.
_DRAW = 0.6
# How many places in one building are tried. Sight from each is slow.
_TRIED = 3


def lookout_worth(values: PostValues, profile: TeamProfile) -> float:
    """What standing as in `profile` is worth: the ground round an enemy that it covers, less its risk."""
    estimates, own, sight_map = values.estimates, values.own, values.sight_map
    graph, best, risk = sight_map.graph, 0.0, 0.0
    stride = estimates.rules.speeds.foot.clear
    for foe in values.foes:
        hits = sight_map.threat(profile, foe.profile.armour).turned
        about = graph.gaps(foe.at) <= foe.pa * stride
        best = max(
            best, foe.real_chance * float(estimates.harm(foe, hits[about]).mean()) if about.any() else 0
        )
        back = sight_map.hits_on(profile, foe.profile.weapons)[graph.nearest(foe.at)]
        risk += foe.real_chance * foe.pa / (1 + foe.state) * float(estimates.harm(own, back))
    return min(estimates.turns_left + 0.5, 2) * (_OWN_FIRE * own.pa * best - _ENEMY_FIRE * risk)


def lookout_gain(values: PostValues, profile: TeamProfile) -> float:
    """What `profile` gains by its storey, over the ground floor."""
    return lookout_worth(values, profile) - lookout_worth(values, profile._replace(level=0))


def lookout_draws(values: PostValues) -> Floats:
    """What each post is worth for the storeys above it."""
    setup, graph, own = values.estimates.view.setup, values.sight_map.graph, values.own
    draws, hubs = np.zeros(len(values.places)), graph.spots[values.places[:, 0]]
    for piece in setup.table.pieces if own.on_foot else ():
        if piece.traits.storeys > 1 and (inside := shapely.contains_xy(piece.floor, hubs)).any():
            posts = np.flatnonzero(inside)
            gaps = np.hypot(*(hubs[posts] - piece.floor.centroid.coords[0]).T)
            for post in posts[gaps.argsort(kind="stable")[:_TRIED]].tolist():
                bases = tuple(graph.probe(graph.at(spot)) for spot in values.places[post].tolist())
                there = own.profile._replace(bases=bases, level=piece.traits.storeys - 1)
                draws[post] = _DRAW * max(lookout_gain(values, there), 0)
    return draws
