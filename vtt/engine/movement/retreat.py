"""T12: a forced move, which goes straight and stops at its last legal position."""

import math

import numpy as np

from vtt.engine.movement.coherency import coherency_shortfall
from vtt.engine.movement.paths import bystanders, overlapped
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.points import step
from vtt.geometry.sweeps import Solid

_TRIES = 100


def retreat(
    position: Position, team: str, heading: float, budget: float, enemies: list[Solid]
) -> dict[str, Footprint]:
    """Where a forced move leaves the team. It stops short rather than end on a friend or come apart."""
    rules, figures = position.setup.rules, position.standing[team]
    farthest = {}
    for name, footprint in figures.items():
        solids, ground, _ = position.movement_terrain(name)
        far = footprint.pose.moved_to(step(footprint.at, heading, budget / ground.best_rate))
        track = ground.track([footprint.pose, far])
        end = solids.plus(enemies).last_clear(footprint, track.at(min(budget / track.cost, 1)).at)
        farthest[name] = math.dist(footprint.at, end)
    others, allowed = bystanders(position, figures), coherency_shortfall(rules, figures) + rules.tolerance
    lengths = {*farthest.values(), *np.linspace(0, max(farthest.values()), _TRIES).tolist()}
    for length in sorted(lengths, reverse=True):
        places: dict[str, Footprint] = {}
        for name, footprint in figures.items():
            place = footprint.moved_to(step(footprint.at, heading, min(length, farthest[name])))
            if overlapped(place, others | places, rules.tolerance):
                break
            places[name] = place
        if len(places) == len(figures) and coherency_shortfall(rules, places) <= allowed:
            return places
    return dict(figures)
