"""T3 after a move: a team that losses have broken must close up as well as it can."""

import math
from collections.abc import Mapping

from vtt.engine.movement.coherency import coherency_shortfall, incoherence
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.storeys import require_linked
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, between, centre


def require_regrouped(
    position: Position, team: str, after: Mapping[str, Footprint], budget: float, berth: float = 0.0
) -> None:
    """Raises `Refusal` unless the team ends coherent or, if it cannot, closer together than it was.

    `budget` is what the move pays for, and `berth` how far from enemies it must keep.
    """
    rules = position.setup.rules
    refusal = incoherence(rules, after)
    if refusal is None:
        if position.levels:
            require_linked(position, position, after)
        return
    before = coherency_shortfall(rules, position.standing[team])
    if not before:
        position.forbid(refusal)
    elif coherency_shortfall(rules, after) >= before - rules.tolerance:
        position.forbid(incoherence(rules, after, "no-nearer"))
    elif budget and _can_regroup(position, team, budget, berth):
        position.forbid(incoherence(rules, after, "must-regroup"))


def _can_regroup(position: Position, team: str, budget: float, berth: float) -> bool:
    finder = Pathfinder(position, team, budget, berth + 4 * position.setup.rules.tolerance)
    places = [footprint.at for footprint in finder.figures.values()]
    ends = max(((a, b) for a in places for b in places), key=lambda pair: math.dist(*pair))
    return any(_gathers_at(finder, hub, budget) for hub in (between(*ends, 0.5), centre(places)))


def _gathers_at(finder: Pathfinder, hub: Point, budget: float) -> bool:
    wishes = {}
    for name, footprint in sorted(finder.figures.items(), key=lambda item: -math.dist(item[1].at, hub)):
        reach = budget / finder.position.movement_terrain(name).ground.rate
        wishes[name] = between(footprint.at, hub, min(reach / max(math.dist(footprint.at, hub), 1e-9), 1))
    return finder.gather(wishes, budget) is not None
