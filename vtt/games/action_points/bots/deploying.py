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
from vtt.games.action_points.bots.position_value import Outlook
from vtt.games.action_points.bots.posts import free_spots, huddled
from vtt.games.action_points.bots.sight_map import SightMap, sight_map_for
from vtt.games.action_points.bots.spot_graph import Indices
from vtt.games.action_points.bots.team_values import Muster, punch
from vtt.games.action_points.rules.camouflage.hiding_places import hide_at_first, hiding_teams
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.deployment import hides_on_arrival
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing, centre
from vtt.wording.language import N_

# In figures' worth.
_WHIM, _VANTAGE, _AMBUSH, _COMPANY, _CROWDED = 0.35, 0.25, 0.6, 1.2, 1.0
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
    places = _huddles(view, sight_map, team, figures)
    if not len(places):
        return {}
    outlook = _outlook(view, sight_map, team, figures, places)
    radius = (unit.leader.radius or view.rules.leader_radius or 1) if unit.leader else None
    worths = _worths(
        outlook, np.asarray(sight_map.hides[places].all(axis=1) & unit.may_camouflage), radius, rng
    )
    for post in np.argsort(-worths, kind="stable")[: 4 * _TRIES].tolist():
        facing, spots = _facing(outlook, post), sight_map.board.spots[places[post]].tolist()
        poses = {name: Pose(x, y, facing) for name, (x, y) in zip(figures, spots, strict=True)}
        found = {name: Footprint(view.figures[name].profile.base, pose) for name, pose in poses.items()}
        fits = all(view.movement_terrain(name).solids.fits(place) for name, place in found.items())
        if fits and not incoherence(view.rules, found):
            return poses
    return {}


def _huddles(view: Skirmish, sight_map: SightMap, team: str, figures: list[str]) -> Indices:
    """Every set of free spots in the side's zone on which those figures could stand together."""
    radius = max(view.figures[name].profile.base.radius for name in figures)
    inner = view.setup.side[view.teams[team].side].ground.buffer(-1.01 * radius)
    free = free_spots(view, sight_map, team) & shapely.contains_xy(inner, sight_map.board.spots)
    places, roomy = huddled(sight_map, np.flatnonzero(free), free, len(figures))
    return places[roomy]


def _outlook(view: Skirmish, sight_map: SightMap, team: str, figures: list[str], places: Indices) -> Outlook:
    """What the team could expect on each of those sets of spots. If it sees no enemy, it imagines one."""
    side = view.teams[team].side
    muster = Muster(view, side)
    muster.foes = muster.foes or [muster.imagined("", _enemy_home(muster))]
    placed = view.placed(dict.fromkeys(figures, Pose(*sight_map.board.at(places[0, 0]))))
    return Outlook(muster, sight_map, Muster(placed, side).friends[team], places)


def _marker_places(view: Skirmish, team: str, figures: list[str], rng: Random) -> dict[str, Pose]:
    """B14: places under a marker whose spot is chosen for the side's largest team that can hide."""
    for model in hiding_teams(view, view.teams[team].side):
        sight_map = sight_map_for(view, model)
        huddles = _huddles(view, sight_map, team, model)
        if len(huddles := huddles[sight_map.hides[huddles].all(axis=1)]):
            break
    else:
        return {}
    outlook = _outlook(view, sight_map, team, figures, huddles[:, : len(figures)])
    best_first = np.argsort(-_marker_worths(outlook.muster, sight_map, team, huddles, rng), kind="stable")
    spots = [(x, y) for x, y in sight_map.board.spots[huddles[best_first]].mean(axis=1).tolist()]
    places = hide_at_first(view, figures, spots, view.setup.side[view.teams[team].side].forward)
    if not places:
        return {}
    marker = centre(place.at for place in places.values())
    post = best_first[min(range(len(spots)), key=lambda rank: math.dist(spots[rank], marker))]
    return poses_of(hide_at_first(view, figures, [marker], _facing(outlook, post)) or places)


def _marker_worths(muster: Muster, sight_map: SightMap, team: str, huddles: Indices, rng: Random) -> Floats:
    """What each cluster of spots is worth to a marker.

    B14: it is valued for the same imagined team every time, so it says nothing of what is there.
    """
    stand_in = replace(muster.imagined(team, sight_map.board.at(huddles[0, 0])), real=1.0)
    return _worths(Outlook(muster, sight_map, stand_in, huddles), np.full(len(huddles), True), None, rng)


def _worths(outlook: Outlook, hidden: Flags, radius: float | None, rng: Random) -> Floats:
    """What it is worth to start on each of the outlook's posts. `radius` is that of a leader's command."""
    muster, sight_map, own, places = outlook.muster, outlook.sight_map, outlook.own, outlook.places
    firepower = sum(map(punch, own.troop.arms)) / (punch(muster.imagined("", own.at).troop.arms[0]) or 1)
    liking = _VANTAGE * own.size * max(firepower, 0.5) * _vantage(sight_map)[places].mean(axis=1)
    liking += _AMBUSH * hidden
    liking += _WHIM * np.random.default_rng(rng.getrandbits(32)).random(len(places))
    for friend in muster.friends.values():
        gaps = sight_map.board.gaps(friend.at)[places[:, 0]]
        if radius is None:
            liking -= _CROWDED * np.exp(-gaps / (3 * sight_map.board.spacing))
        else:
            liking += _COMPANY * np.exp(-np.maximum(gaps / radius - 0.5, 0))
    worths: Floats = outlook.standing(hidden) + liking * muster.figure
    return worths


def _facing(outlook: Outlook, post: int) -> int:
    """The bearing to the team's best target, or else to the distant objective nearest to the enemy."""
    view, home = outlook.muster.view, _enemy_home(outlook.muster)
    here = outlook.sight_map.board.at(outlook.places[post, 0])
    goals = [
        objective.at
        for objective in view.setup.objectives
        if math.dist(objective.at, here) > 2 * view.rules.objective_reach
    ]
    goal = min(goals, key=lambda at: math.dist(at, home), default=home)
    return round(bearing(here, outlook.aim_point(post) if outlook.fire[post] else goal)) % 360


def _enemy_home(muster: Muster) -> Point:
    setup = muster.view.setup
    home = setup.side[setup.opponent(muster.side)].ground.centroid
    return home.x, home.y


def _vantage(sight_map: SightMap) -> Floats:
    """The share of the objectives that each spot has in sight."""
    setup = sight_map.board.setup
    seen = [sight_map.sight(setup.probe(objective.at)).seen for objective in setup.objectives]
    return np.mean(seen, axis=0) if seen else np.zeros(len(sight_map.board.spots))
