"""Exact answers, by the engine's own tests: who can fire at a base, and what stops the others."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from vtt.analysis.coverage import is_barred
from vtt.analysis.planning.fields_of_fire import prepared_side
from vtt.analysis.planning.fire_effects import PROHIBITIONS, fire_effects
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.engine.fire.aiming import Gun, bearing_on, in_arc, in_range, ranges
from vtt.engine.position import Position
from vtt.engine.settings import LONGEST
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation, subject_of
from vtt.geometry.points import Flags
from vtt.geometry.sight.lines import Eye, Sightline

Stage = Literal["blocked", "out-of-range", "outside-arc", "forbidden", "clear"]
_STAGES: tuple[Stage, ...] = get_args(Stage)


class Verdict(NamedTuple):
    """Whether a watcher can fire at a target, or what stops it.

    `line` and `distance` are from the `eye` of the watcher's figure that comes nearest to firing.
    """

    kind: Stage
    line: Sightline
    distance: float
    eye: Eye


def verdict(position: Position, guns: Sequence[Gun], targets: Sequence[Eye]) -> Verdict:
    """How near the guns come to firing at the targets. There must be at least one of each."""
    rules, eyes = position.setup.rules, [gun.eye for gun in guns]
    lookers = list(dict.fromkeys(eyes))
    seen = position.sight_blockers.sees(lookers, targets)[[lookers.index(eye) for eye in eyes]]
    reached = seen & in_range(rules, guns, targets)
    bears = reached & in_arc(rules, guns, targets)
    stages = seen.astype(int) + reached + bears + (bears & _allowed(position, guns, targets))
    lengths = ranges(rules, eyes, targets)
    best = np.where(stages == stages.max(), lengths, np.inf)
    row, column = divmod(int(best.argmin()), len(targets))
    return Verdict(
        _STAGES[stages.max()],
        position.sight_blockers.line(eyes[row], targets[column]),
        float(best.min()),
        eyes[row],
    )


def _allowed(position: Position, guns: Sequence[Gun], targets: Sequence[Eye]) -> Flags:
    """T14: whether special rules let each gun react to each target: a figure, or else a base with no id."""
    allowed = np.ones((len(guns), len(targets)), dtype=bool)
    if not position.has_special_rules:
        return allowed
    teams = [position.figures[eye.id].team if eye.id else "" for eye in targets]
    ready = prepared_side(position, position.figures[guns[0].eye.id].side).position
    if not any(subject_of(effect) in PROHIBITIONS for effect in fire_effects(ready)):
        return allowed
    moved = fire_model_of(foreseen(ready, "move", *map(Situation, filter(None, dict.fromkeys(teams)))))
    for row, gun in zip(allowed, guns, strict=True):
        known = {team: moved.may_react_to(gun, team) for team in filter(None, set(teams))}
        spots = ~is_barred(position, gun, targets)
        row[:] = [known.get(team, spot) for team, spot in zip(teams, spots, strict=True)]
    return allowed


def under_fire(position: Position, guns: Sequence[Gun], teams: Iterable[str]) -> list[str]:
    """The figures of those teams that a gun has sight, range and arc to."""
    targets = [eye for team in teams for eye in position.eyes(team)]
    if not guns or not targets:
        return []
    hit = bearing_on(position.setup.rules, position.sight_blockers, guns, targets)
    hit &= _allowed(position, guns, targets)
    return [targets[column].id for column in np.flatnonzero(hit.any(axis=0))]


def return_fire_guns(position: Position, eyes: Sequence[Eye], side: str) -> list[Gun]:
    """Guns at `eyes` with the enemy's longest range, whose field is where they can be shot from.

    T4: sight is symmetric. With no enemy gun known, the range is unlimited. T14: guns that need no sight
    are counted apart, with their own longest range.
    """
    enemies = position.teams_of(position.setup.opponent(side))
    table = position.setup.table
    fire_model = prepared_side(position, position.setup.opponent(side))
    guns = [gun for team in enemies for gun in fire_model.guns(team, reaction=False)]
    reaches = {gun.blind: gun.range for gun in sorted(guns, key=lambda gun: gun.range)} or {False: LONGEST}
    return [
        Gun(eye, min(reach, table.width + table.height), blind=blind)
        for blind, reach in reaches.items()
        for eye in eyes
    ]
