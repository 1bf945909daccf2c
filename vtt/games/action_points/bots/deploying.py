"""T9: where a unit starts the game."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
import shapely

from vtt.bots.bot import Choice, Reason
from vtt.engine.deployment.places import unplaced
from vtt.engine.movement.coherency import incoherence
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Deploy
from vtt.games.action_points.bots.position_value import PostValues
from vtt.games.action_points.bots.posts import clustered, free_spots
from vtt.games.action_points.bots.sight_map import SightMap, sight_map_for
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.bots.weapon_estimates import best_hits
from vtt.games.action_points.rules.camouflage.hiding_places import first_hiding_places, hiding_teams
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.deployment import hides_on_arrival
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Flags, Floats, Indices, Point, Pose, bearing, centre
from vtt.wording.language import N_

# In figures' worth: chance, sight of objectives, camouflage, a leader near his men, and crowding.
_NOISE, _VANTAGE, _AMBUSH, _COMPANY, _CROWDED = 0.35, 0.25, 0.6, 1.2, 1.0
_TRIES = 4


def deployments(view: Skirmish, waiting: tuple[str, ...], rng: Random) -> Iterator[Choice]:
    """Orders to deploy the next unit, best first. The largest units go first, and leaders after them.

    B14: when the next would hide, any unit that may goes instead, or the best place would always be its own.
    """
    unit = min(
        waiting, key=lambda u: (view.units[u].dummy, bool(view.units[u].leader), -len(view.survivors[u]))
    )
    hide = view.units[unit].may_camouflage and _would_hide(view, unit, rng)
    if hide:
        unit = rng.choice([other for other in waiting if view.units[other].may_camouflage])
    reason = Reason(N_("{team}: deploying with an eye to cover and the objectives."), {"team": unit})
    for _try in range(_TRIES):
        then = _deployed(view, unit, rng, hide=hide)
        yield Choice(
            Deploy(unit, {name: then.poses[name] for name in unplaced(view, unit) if name in then.poses}),
            reason,
        )
    yield Choice(Deploy(unit), Reason(N_("{team}: deploying where there is room."), {"team": unit}))


def _would_hide(view: Skirmish, unit: str, rng: Random) -> bool:
    """Whether any of its teams would be camouflaged in the place that suits it best."""
    then = _deployed(view, unit, rng, hide=False)
    return any(hides_on_arrival(then, team) for team in then.teams_in(unit))


def _deployed(view: Skirmish, unit: str, rng: Random, *, hide: bool) -> Skirmish:
    """The view with the unit's teams placed, as far as it finds room for them."""
    teams: dict[str, list[str]] = {}
    for name in unplaced(view, unit):
        teams.setdefault(view.figures[name].team, []).append(name)
    for team, figures in teams.items():
        view = view.placed(_places(view, team, figures, rng, hide=hide))
    return view


def _places(view: Skirmish, team: str, figures: list[str], rng: Random, *, hide: bool) -> dict[str, Pose]:
    """The team's best legal places; empty if it finds none. With `hide`, a marker's if there is cover."""
    if hide and (hidden := _marker_places(view, team, figures, rng)):
        return hidden
    unit, sight_map = view.unit_of(team), sight_map_for(view, figures)
    places = _clusters(view, sight_map, team, figures)
    if not len(places):
        return {}
    values = _post_values(view, sight_map, team, figures, places)
    radius = (unit.leader.radius or view.rules.leader_radius or 1) if unit.leader else None
    worths = _worths(
        values, np.asarray(sight_map.hides[places].all(axis=1) & unit.may_camouflage), radius, rng
    )
    for post in np.argsort(-worths, kind="stable")[: 4 * _TRIES].tolist():
        facing, spots = _facing(values, post), sight_map.graph.spots[places[post]].tolist()
        poses = {name: Pose(x, y, facing) for name, (x, y) in zip(figures, spots, strict=True)}
        found = {name: Footprint(view.figures[name].profile.base, pose) for name, pose in poses.items()}
        fits = all(view.movement_terrain(name).solids.fits(place) for name, place in found.items())
        if fits and not incoherence(view.rules, found):
            return poses
    return {}


def _clusters(view: Skirmish, sight_map: SightMap, team: str, figures: list[str]) -> Indices:
    """Every set of free spots in the side's zone on which those figures could stand together."""
    radius = max(view.figures[name].profile.base.radius for name in figures)
    inner = view.setup.side[view.teams[team].side].ground.buffer(-1.01 * radius)
    free = free_spots(view, sight_map, team) & shapely.contains_xy(inner, sight_map.graph.spots)
    places, roomy = clustered(sight_map, np.flatnonzero(free), free, len(figures))
    return places[roomy]


def _post_values(
    view: Skirmish, sight_map: SightMap, team: str, figures: list[str], places: Indices
) -> PostValues:
    """What the team could expect on each of those sets of spots. If it sees no enemy, it imagines one."""
    side = view.teams[team].side
    estimates = Estimates(view, side)
    estimates.foes = estimates.foes or [estimates.imagined("", _enemy_home(estimates))]
    placed = view.placed(dict.fromkeys(figures, Pose(*sight_map.graph.at(places[0, 0]))))
    return PostValues(estimates, sight_map, Estimates(placed, side).friends[team], places)


def _marker_places(view: Skirmish, team: str, figures: list[str], rng: Random) -> dict[str, Pose]:
    """B14: places under a marker whose spot is chosen for the side's largest team that can hide."""
    for model in hiding_teams(view, view.teams[team].side):
        sight_map = sight_map_for(view, model)
        clusters = _clusters(view, sight_map, team, model)
        if len(clusters := clusters[sight_map.hides[clusters].all(axis=1)]):
            break
    else:
        return {}
    values = _post_values(view, sight_map, team, figures, clusters[:, : len(figures)])
    best_first = np.argsort(-_marker_worths(values.estimates, sight_map, team, clusters, rng), kind="stable")
    spots = [(x, y) for x, y in sight_map.graph.spots[clusters[best_first]].mean(axis=1).tolist()]
    places = first_hiding_places(view, figures, spots, view.setup.side[view.teams[team].side].forward)
    if not places:
        return {}
    marker = centre(place.at for place in places.values())
    post = best_first[min(range(len(spots)), key=lambda rank: math.dist(spots[rank], marker))]
    return poses_of(first_hiding_places(view, figures, [marker], _facing(values, post)) or places)


def _marker_worths(
    estimates: Estimates, sight_map: SightMap, team: str, clusters: Indices, rng: Random
) -> Floats:
    """What each cluster of spots is worth to a marker.

    B14: it is valued for the same imagined team every time, so it says nothing of what is there.
    """
    stand_in = replace(estimates.imagined(team, sight_map.graph.at(clusters[0, 0])), real_chance=1.0)
    return _worths(
        PostValues(estimates, sight_map, stand_in, clusters), np.full(len(clusters), True), None, rng
    )


def _worths(values: PostValues, hidden: Flags, radius: float | None, rng: Random) -> Floats:
    """The worth of starting on each post of `values`. `radius` is that of a leader's command."""
    estimates, sight_map, own, places = values.estimates, values.sight_map, values.own, values.places
    usual = best_hits(estimates.imagined("", own.at).profile.weapons[0])
    firepower = sum(map(best_hits, own.profile.weapons)) / (usual or 1)
    bonus = _VANTAGE * own.size * max(firepower, 0.5) * _vantage(sight_map)[places].mean(axis=1)
    bonus += _AMBUSH * hidden
    bonus += _NOISE * np.random.default_rng(rng.getrandbits(32)).random(len(places))
    for friend in estimates.friends.values():
        gaps = sight_map.graph.gaps(friend.at)[places[:, 0]]
        if radius is None:
            bonus -= _CROWDED * np.exp(-gaps / (3 * sight_map.graph.spacing))
        else:
            bonus += _COMPANY * np.exp(-np.maximum(gaps / radius - 0.5, 0))
    worths: Floats = values.worth(hidden) + bonus * estimates.figure_worth
    return worths


def _facing(values: PostValues, post: int) -> int:
    """The bearing to the team's best target, or else to the distant objective nearest to the enemy."""
    view, home = values.estimates.view, _enemy_home(values.estimates)
    here = values.sight_map.graph.at(values.places[post, 0])
    goals = [
        objective.at
        for objective in view.setup.objectives
        if math.dist(objective.at, here) > 2 * view.rules.objective_reach
    ]
    goal = min(goals, key=lambda at: math.dist(at, home), default=home)
    return round(bearing(here, values.aim_point(post) if values.fire[post] else goal)) % 360


def _enemy_home(estimates: Estimates) -> Point:
    setup = estimates.view.setup
    home = setup.side[setup.opponent(estimates.side)].ground.centroid
    return home.x, home.y


def _vantage(sight_map: SightMap) -> Floats:
    """The share of the objectives that each spot has in sight."""
    setup = sight_map.graph.setup
    seen = [sight_map.sight_of(setup.probe(objective.at)).seen for objective in setup.objectives]
    return np.mean(seen, axis=0) if seen else np.zeros(len(sight_map.graph.spots))
