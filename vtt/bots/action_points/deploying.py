"""T9: where a unit starts the game."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from vtt.bots.action_points.lie import Lie, lie_for
from vtt.bots.action_points.outlook import Outlook
from vtt.bots.action_points.posts import free_spots, huddled
from vtt.bots.action_points.troops import Muster, punch
from vtt.bots.bot import Choice, Reason
from vtt.engine.coherency import incoherence
from vtt.engine.deployment import unplaced
from vtt.engine.orders import Deploy
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats, Pose, bearing
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.wording.language import N_

# In figures' worth.
_WHIM, _VANTAGE, _AMBUSH, _COMPANY, _CROWDED = 0.35, 0.25, 0.6, 1.2, 1.0
_TRIES = 4


def deployments(view: Skirmish, waiting: tuple[str, ...], rng: Random) -> Iterator[Choice]:
    """The largest units choose first, and a leader joins them afterwards."""
    unit = min(
        waiting, key=lambda u: (view.units[u].dummy, bool(view.units[u].leader), -len(view.survivors[u]))
    )
    reason = Reason(N_("{team}: deploying with an eye to cover and the objectives."), {"team": unit})
    teams: dict[str, list[str]] = {}
    for name in unplaced(view, unit):
        teams.setdefault(view.figures[name].team, []).append(name)
    for _try in range(_TRIES):
        then = view
        for team, figures in teams.items():
            then = then.placed(_places(then, team, figures, rng))
        yield Choice(
            Deploy(unit, {name: then.poses[name] for name in unplaced(view, unit) if name in then.poses}),
            reason,
        )
    yield Choice(Deploy(unit), Reason(N_("{team}: deploying where there is room."), {"team": unit}))


def _places(view: Skirmish, team: str, figures: list[str], rng: Random) -> dict[str, Pose]:
    """Empty if it finds none."""
    setup, unit, lie = view.setup, view.unit_of(team), lie_for(view, figures)
    board, zone = lie.board, setup.side[unit.side].ground
    bases = [view.figures[name].profile.base for name in figures]
    inner = zone.buffer(-1.01 * max(base.radius for base in bases))
    free = free_spots(view, lie, team) & shapely.contains_xy(inner, board.spots)
    places, roomy = huddled(lie, np.flatnonzero(free), free, len(figures))
    if not len(places := places[roomy]):
        return {}
    muster = Muster(view, unit.side)
    home = setup.side[setup.opponent(unit.side)].ground.centroid
    muster.foes = muster.foes or [muster.imagined("", (home.x, home.y))]
    own = Muster(view.placed(dict.fromkeys(figures, Pose(*board.at(places[0, 0])))), unit.side).friends[team]
    outlook = Outlook(muster, lie, own, places)
    hidden = np.asarray(lie.hides[places].all(axis=1) & unit.may_camouflage | unit.dummy)
    firepower = sum(map(punch, own.troop.arms)) / (punch(muster.imagined("", own.at).troop.arms[0]) or 1)
    liking = _VANTAGE * own.size * max(firepower, 0.5) * _vantage(lie)[places].mean(axis=1)
    liking += _AMBUSH * (lie.hides[places].all(axis=1) & hidden) * (1 + 20 * unit.dummy)
    liking += _WHIM * np.random.default_rng(rng.getrandbits(32)).random(len(places))
    if unit.dummy:
        liking -= outlook.stakes.way_left(places)
    if unit.leader:
        radius = unit.leader.radius or view.rules.leader_radius or 1
        for friend in muster.friends.values():
            liking += _COMPANY * np.exp(-np.maximum(board.gaps(friend.at)[places[:, 0]] / radius - 0.5, 0))
    else:
        for friend in muster.friends.values():
            liking -= _CROWDED * np.exp(-board.gaps(friend.at)[places[:, 0]] / (3 * board.spacing))
    worths = outlook.standing(hidden) + liking * muster.figure
    for post in np.argsort(-worths, kind="stable")[: 4 * _TRIES].tolist():
        spots = [board.at(spot) for spot in places[post].tolist()]
        goals = [
            objective.at
            for objective in setup.objectives
            if math.dist(objective.at, spots[0]) > 2 * view.rules.objective_reach
        ]
        goal = min(goals, key=lambda at: math.dist(at, (home.x, home.y)), default=(home.x, home.y))
        facing = round(bearing(spots[0], outlook.aim_point(post) if outlook.fire[post] else goal)) % 360
        found = {
            n: Footprint(base, Pose(*at, facing)) for n, base, at in zip(figures, bases, spots, strict=True)
        }
        fits = all(view.going(name).solids.fits(place) for name, place in found.items())
        if fits and not incoherence(view.rules, found):
            return {name: place.pose for name, place in found.items()}
    return {}


def _vantage(lie: Lie) -> Floats:
    """The share of the objectives that each spot has in sight."""
    setup = lie.board.setup
    seen = [lie.sight(setup.probe(objective.at)).seen for objective in setup.objectives]
    return np.mean(seen, axis=0) if seen else np.zeros(len(lie.board.spots))
