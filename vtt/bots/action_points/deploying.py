"""T9: where a unit starts the game."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
import shapely

from vtt.bots.action_points.board import Indices
from vtt.bots.action_points.lie import Lie, lie_for
from vtt.bots.action_points.outlook import Outlook
from vtt.bots.action_points.posts import free_spots, huddled
from vtt.bots.action_points.troops import Muster, punch
from vtt.bots.bot import Choice, Reason
from vtt.engine.coherency import incoherence
from vtt.engine.deployment import unplaced
from vtt.engine.orders import Deploy
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing
from vtt.rulesets.action_points.camouflage import uncovered
from vtt.rulesets.action_points.deploying import hides_on_arrival
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.wording.language import N_

# In figures' worth.
_WHIM, _VANTAGE, _AMBUSH, _COMPANY, _CROWDED = 0.35, 0.25, 0.6, 1.2, 1.0
_TRIES = 4


def deployments(view: Skirmish, waiting: tuple[str, ...], rng: Random) -> Iterator[Choice]:
    """The largest units choose first, and a leader joins them afterwards.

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
    """Empty if it finds none. With `hide`, they are those of a marker if there is cover for one."""
    unit, lie = view.unit_of(team), lie_for(view, figures)
    bases = [view.figures[name].profile.base for name in figures]
    inner = view.setup.side[unit.side].ground.buffer(-1.01 * max(base.radius for base in bases))
    free = free_spots(view, lie, team) & shapely.contains_xy(inner, lie.board.spots)
    places, roomy = huddled(lie, np.flatnonzero(free), free, len(figures))
    if not len(places := places[roomy]):
        return {}
    muster = Muster(view, unit.side)
    muster.foes = muster.foes or [muster.imagined("", _enemy_home(muster))]
    placed = view.placed(dict.fromkeys(figures, Pose(*lie.board.at(places[0, 0]))))
    own = Muster(placed, unit.side).friends[team]
    hidden = np.asarray(lie.hides[places].all(axis=1) & unit.may_camouflage)
    hide = hide and bool(hidden.any())
    if hide:
        huddles = _hiding_places(view, lie, unit.side, free, len(figures))
        outlook = Outlook(muster, lie, own, huddles[:, : len(figures)])
        worths = _marker_worths(muster, lie, team, huddles, rng)
        spots = _centred(lie.board.spots[huddles], len(figures))
    else:
        outlook = Outlook(muster, lie, own, places)
        radius = (unit.leader.radius or view.rules.leader_radius or 1) if unit.leader else None
        worths = _worths(outlook, hidden, radius, rng)
        spots = lie.board.spots[places]
    for post in np.argsort(-worths, kind="stable")[: 4 * _TRIES].tolist():
        facing = _facing(outlook, post)
        poses = {name: Pose(x, y, facing) for name, (x, y) in zip(figures, spots[post].tolist(), strict=True)}
        found = {name: Footprint(base, poses[name]) for name, base in zip(figures, bases, strict=True)}
        fits = all(view.going(name).solids.fits(place) for name, place in found.items())
        if fits and not incoherence(view.rules, found) and not (hide and uncovered(view.placed(poses), team)):
            return poses
    return {}


def _hiding_places(view: Skirmish, lie: Lie, side: str, free: Flags, least: int) -> Indices:
    """B14: the huddles in cover for the largest of the side's teams that has any, down to `least` figures.

    A marker in a corner too tight for a squad would be known for a lone figure or a dummy.
    """
    teams = Counter(
        figure.team
        for figure in view.figures.values()
        if figure.side == side and view.units[figure.unit].may_camouflage
    )
    for size in sorted({least, *(size for size in teams.values() if size > least)}, reverse=True):
        huddles, roomy = huddled(lie, np.flatnonzero(free), free, size)
        huddles = huddles[roomy & lie.hides[huddles].all(axis=1)]
        if len(huddles):
            break
    return huddles


def _centred(huddles: Floats, count: int) -> Floats:
    """The first `count` points of each huddle, shifted so that their marker is at its middle."""
    points = huddles[:, :count]
    centred: Floats = points - points.mean(axis=1, keepdims=True) + huddles.mean(axis=1, keepdims=True)
    return centred


def _marker_worths(muster: Muster, lie: Lie, team: str, huddles: Indices, rng: Random) -> Floats:
    """B14: every marker's place is chosen for the same imagined team, so it says nothing of what is there."""
    stand_in = replace(muster.imagined(team, lie.board.at(huddles[0, 0])), real=1.0)
    return _worths(Outlook(muster, lie, stand_in, huddles), np.full(len(huddles), True), None, rng)


def _worths(outlook: Outlook, hidden: Flags, radius: float | None, rng: Random) -> Floats:
    """What it is worth to start on each of the outlook's posts. `radius` is that of a leader's command."""
    muster, lie, own, places = outlook.muster, outlook.lie, outlook.own, outlook.places
    firepower = sum(map(punch, own.troop.arms)) / (punch(muster.imagined("", own.at).troop.arms[0]) or 1)
    liking = _VANTAGE * own.size * max(firepower, 0.5) * _vantage(lie)[places].mean(axis=1)
    liking += _AMBUSH * hidden
    liking += _WHIM * np.random.default_rng(rng.getrandbits(32)).random(len(places))
    for friend in muster.friends.values():
        gaps = lie.board.gaps(friend.at)[places[:, 0]]
        if radius is None:
            liking -= _CROWDED * np.exp(-gaps / (3 * lie.board.spacing))
        else:
            liking += _COMPANY * np.exp(-np.maximum(gaps / radius - 0.5, 0))
    worths: Floats = outlook.standing(hidden) + liking * muster.figure
    return worths


def _facing(outlook: Outlook, post: int) -> int:
    """Towards its best target, or else the distant objective that is nearest to the enemy."""
    view, home = outlook.muster.view, _enemy_home(outlook.muster)
    here = outlook.lie.board.at(outlook.places[post, 0])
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


def _vantage(lie: Lie) -> Floats:
    """The share of the objectives that each spot has in sight."""
    setup = lie.board.setup
    seen = [lie.sight(setup.probe(objective.at)).seen for objective in setup.objectives]
    return np.mean(seen, axis=0) if seen else np.zeros(len(lie.board.spots))
