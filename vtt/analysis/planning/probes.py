"""Exact answers, by the engine's own tests: who can fire at a base, and what stops the others."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from vtt.engine.fire.aiming import Gun, bearing_on, in_arc, in_range, ranges
from vtt.engine.position import Position
from vtt.engine.settings import LONGEST
from vtt.geometry.sight.lines import Eye, Sightline

Stage = Literal["blocked", "out-of-range", "outside-arc", "clear"]
_STAGES: tuple[Stage, ...] = get_args(Stage)


class Verdict(NamedTuple):
    """Whether a watcher can fire at a target, or what stops it.

    `line` and `distance` are from the watcher's figure that comes nearest to firing.
    """

    kind: Stage
    line: Sightline
    distance: float


def verdict(position: Position, guns: Sequence[Gun], targets: Sequence[Eye]) -> Verdict:
    """How near the guns come to firing at the targets. There must be at least one of each."""
    rules, eyes = position.setup.rules, [gun.eye for gun in guns]
    lookers = list(dict.fromkeys(eyes))
    seen = position.sight_blockers.sees(lookers, targets)[[lookers.index(eye) for eye in eyes]]
    reached = seen & in_range(rules, guns, targets)
    stages = seen.astype(int) + reached + (reached & in_arc(rules, guns, targets))
    lengths = ranges(rules, eyes, targets)
    best = np.where(stages == stages.max(), lengths, np.inf)
    row, column = divmod(int(best.argmin()), len(targets))
    return Verdict(
        _STAGES[stages.max()], position.sight_blockers.line(eyes[row], targets[column]), float(best.min())
    )


def under_fire(position: Position, guns: Sequence[Gun], teams: Iterable[str]) -> list[str]:
    """The figures of those teams that a gun has sight, range and arc to."""
    targets = [eye for team in teams for eye in position.eyes(team)]
    if not guns or not targets:
        return []
    hit = bearing_on(position.setup.rules, position.sight_blockers, guns, targets)
    return [targets[column].id for column in np.flatnonzero(hit.any(axis=0))]


def return_fire_guns(position: Position, eyes: Sequence[Eye], side: str) -> list[Gun]:
    """Guns at `eyes` with the enemy's longest range, whose field is where they can be shot from.

    T4: sight is symmetric. With no enemy gun known, the range is unlimited.
    """
    enemies = position.teams_of(position.setup.opponent(side))
    table = position.setup.table
    reach = max((gun.range for team in enemies for gun in position.guns(team)), default=LONGEST)
    return [Gun(eye, min(reach, table.width + table.height)) for eye in eyes]
