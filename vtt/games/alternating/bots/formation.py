"""Places for a unit's figures round a site, in close order."""

import math

import numpy as np
import shapely

from vtt.games.alternating.bots.ground.barriers import Barriers
from vtt.games.alternating.bots.ground.spot_grid import SpotGrid
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.movement.reserves import closed_floor
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.points import Flags, Floats

# Between bases, in inches.
_ELBOW_ROOM = 0.3


def free_slots(view: Battle, grid: SpotGrid, unit: UnitSummary, site: Floats, *barriers: Barriers) -> Floats:
    """A honeycomb of free places, nearest to the site first. Nobody stands astride a wall."""
    radius = unit.base.radius
    pitch = 2 * radius + min(_ELBOW_ROOM, view.rules.coherency / 2)
    rings = math.ceil(math.sqrt(unit.count)) + 2
    across, along = np.mgrid[-rings : rings + 1, -rings : rings + 1].reshape(2, -1)
    offsets = np.column_stack([across + along % 2 / 2, along * math.sqrt(3) / 2]) * pitch
    slots = site + offsets[np.argsort(np.hypot(*offsets.T), kind="stable")]
    free = (np.minimum(slots, grid.size - slots) >= radius).all(axis=1)
    for barrier in (*barriers, Barriers.of(grid.walls[False])):
        free &= barrier.around(slots, radius).room(slots) >= radius + 0.02
    if unit.mobility.flies:
        free &= [grid.room[False][grid.nearest(slot)] > 0 for slot in slots]
    free &= may_land(view, unit, slots)
    return np.asarray(slots[free][: 3 * unit.count + 20])


def may_land(view: Battle, unit: UnitSummary, points: Floats) -> Flags:
    """A25: whether each point is outside the rooms that are closed to the unit's flyers."""
    return np.asarray(~shapely.contains_xy(closed_floor(view, unit.id), points))


def assign_slots(view: Battle, unit: UnitSummary, slots: Floats, drawbacks: Floats) -> list[int] | None:
    """T3: a slot for each figure, linked to one before it. `drawbacks` is (figure, slot), infinite if barred.

    The figure that is worst off chooses first, so that the others wait for it.
    """
    smallest = min(profile.base.inner_radius for _, profile, _ in unit.kinds.values())
    links = np.hypot(*(slots[:, None] - slots).transpose(2, 0, 1)) <= view.rules.coherency + 2 * smallest
    waiting = np.lexsort((-drawbacks.min(axis=1), np.isfinite(drawbacks).sum(axis=1))).tolist()
    taken, free, linked = dict[int, int](), np.ones(len(slots), dtype=bool), np.zeros(len(slots), dtype=bool)
    while waiting:
        options = np.where(free & linked if taken else free, drawbacks[waiting], np.inf)
        able = np.flatnonzero(np.isfinite(options).any(axis=1))
        if not len(able):
            return None
        taken[waiting.pop(able[0])] = slot = int(options[able[0]].argmin())
        free[slot] = False
        linked |= links[slot]
    return [taken[figure] for figure in range(len(drawbacks))]
