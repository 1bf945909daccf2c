"""T14: the flight of a lone figure that must move so far, or may turn only before it moves."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from vtt.engine.events import Refusal
from vtt.engine.movement.paths import pose_at
from vtt.engine.orders import Place
from vtt.engine.special.lookup import effects_on, number_of, number_under
from vtt.engine.special.records import Situation, naming
from vtt.engine.steps import Play
from vtt.games.alternating.rules.damage.losses import ApplyDamage
from vtt.games.alternating.rules.movement.paths import judge_paths, require_clear_paths, start_move
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import move_under_fire
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing, step

_FREE = 180
# In degrees: what rounding may add to a turn; and the step between the headings that the engine tries.
_SLACK, _STEP = 0.5, 15


class FlightLimits(NamedTuple):
    """The `least` that a move may be, and the `pivot` before a straight move; None if it may wind."""

    least: float = 0
    pivot: float | None = None


def flight_limits(position: Battle, unit: str) -> FlightLimits:
    """The limits on the unit's next move. A sprint goes straight on, for any distance."""
    figures, situation = position.standing.get(unit, {}), Situation(unit)
    if not position.has_special_rules or len(figures) != 1:
        return FlightLimits()
    turns = effects_on(position, "characteristic", "pivot", situation)
    pivot = number_under(position.vocabulary, "pivot", turns, _FREE) if turns else None
    if position.deeds(unit).sprint is not None:
        return FlightLimits(0, None if pivot is None else 0)
    least = number_of(position, "least_move", situation, 0.0)
    return FlightLimits(min(least, position.move_of(next(iter(figures)))), pivot)


def _turn(facing: float, heading: float) -> float:
    return abs((heading - facing + 180) % 360 - 180)


def flown_path(position: Battle, figure: str, path: Sequence[Place]) -> Sequence[Place]:
    """The path as the figure flies it: facing its way, if it must go straight. Raises `Refusal`."""
    unit, start = position.figures[figure].unit, position.poses[figure]
    least, pivot = flight_limits(position, unit)
    if not least and pivot is None:
        return path
    points = [start.at, *(pose_at(place, 0).at for place in path)]
    end, tolerance = points[-1], position.rules.tolerance
    length = math.dist(start.at, end)
    if length + tolerance < least:
        position.forbid(Refusal("T14", "flies-too-short", end, unit=unit, distance=length, limit=least))
    if pivot is None:
        return path
    heading = bearing(start.at, end) if length > tolerance else start.facing
    if sum(starmap(math.dist, pairwise(points))) > length + tolerance:
        position.forbid(Refusal("T14", "flies-straight", end, unit=unit))
        return path
    # A sprint follows the facing, which a drag can only come near.
    if _turn(start.facing, heading) > (pivot or _STEP / 3) + _SLACK:
        position.forbid(Refusal("T14", "turns-too-far", end, unit=unit, count=round(pivot)))
    return [Pose(*start.at, heading), Pose(*end, heading)]


def within_limits(position: Battle, unit: str, points: Floats) -> Flags:
    """Which of the points the unit's limits let it end its move on."""
    least, pivot = flight_limits(position, unit)
    start = next(iter(position.standing[unit].values())).pose
    offsets = points - start.at
    turns = np.abs((np.degrees(np.arctan2(offsets[:, 1], offsets[:, 0])) - start.facing + 180) % 360 - 180)
    return np.asarray((np.hypot(*offsets.T) >= least) & (turns <= (_FREE if pivot is None else pivot)))


def owing_a_flight(position: Battle, units: Iterable[str]) -> str | None:
    """The first of the units that has yet to make its least move this turn. An engaged one need not."""
    for unit in units if position.has_special_rules else ():
        owes = not (position.has_done(unit, "moved") or position.status[unit].travelled)
        if owes and flight_limits(position, unit).least and not position.engaged(unit):
            return unit
    return None


def fly_on(play: Play[Battle], unit: str) -> None:
    """Makes the least move that the unit owes, towards the middle of the table. With no room, it is lost."""
    position, named = (
        play.position,
        naming(effects_on(play.position, "characteristic", "least_move", Situation(unit))),
    )
    ((figure, base),) = position.standing[unit].items()
    play.tell("rule-acts", unit=unit, **named)
    for end in _ends(position, unit, figure):
        heading = bearing(base.at, end)
        paths = {figure: [Pose(*base.at, heading), Pose(*end, heading)]}
        try:
            tracks = judge_paths(position, [unit], paths, position.move_of, "A25")
            require_clear_paths(position, tracks)
        except Refusal:
            continue
        start_move(play, tracks, "move")
        move_under_fire(play, tracks)
        return
    play.then(ApplyDamage(unit, (figure,), {}, "no-room"))


def _ends(position: Battle, unit: str, figure: str) -> list[Point]:
    """The places on which a flight could end, from the nearest to the middle of the table."""
    (least, pivot), start, table = flight_limits(position, unit), position.poses[figure], position.setup.table
    most = _FREE if pivot is None else pivot
    headings = start.facing + np.linspace(-most, most, 2 * math.ceil(most / _STEP) + 1)
    lengths = np.linspace(least, position.move_of(figure), 6)
    ends = [step(start.at, float(heading), float(length)) for heading in headings for length in lengths]
    inside = [(x, y) for x, y in ends if 0 < x < table.width and 0 < y < table.height]
    return sorted(inside, key=partial(math.dist, (table.width / 2, table.height / 2)))
