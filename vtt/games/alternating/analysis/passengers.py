"""A18: passengers at firing points, whom the planner counts with their transport.

No rule puts a passenger on alert. The planner does, for the shot that it takes in its own go each turn.
"""

from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import shots_on_alert
from vtt.games.alternating.rules.shooting.sighting import off_limits
from vtt.games.alternating.rules.shooting.volley import Shot, best_shots, possible_shots, ranged_weapons


def with_ports_manned(position: Battle, hulls: list[str]) -> Battle:
    """The position with the passengers of those units on alert, where they have firing points."""
    for hull in hulls:
        transport = position.units[hull].transport
        for unit in position.passengers(hull) if transport and transport.firing_points else ():
            position = position if position.status[unit].alert else position.with_status(unit, alert=True)
    return position


def at_ports(position: Battle, hull: str) -> list[str]:
    """The passengers on alert who take the unit's firing points: those whose weapons reach farthest."""
    reach: dict[str, float] = {}
    transport = position.units[hull].transport
    for unit in position.passengers(hull) if transport else ():
        for figure, _, mode in ranged_weapons(position, unit, "alert") if position.status[unit].alert else ():
            reach[figure] = max(mode.range, reach.get(figure, 0))
    return sorted(reach, key=reach.__getitem__, reverse=True)[: transport.firing_points if transport else 0]


def volleys_on_alert(position: Battle, watcher: str, target: str) -> list[list[Shot]]:
    """The watcher's shots at the target, and those of each unit `at_ports` in it. None is empty."""
    volleys, figures = [shots_on_alert(position, watcher, target)], at_ports(position, watcher)
    for unit in dict.fromkeys(position.figures[name].unit for name in figures):
        shots = [shot for shot in possible_shots(position, unit, target, "alert") if shot.figure in figures]
        if shots and not off_limits(position, unit, target):
            volleys.append(best_shots(position, shots, "alert"))
    return list(filter(None, volleys))
