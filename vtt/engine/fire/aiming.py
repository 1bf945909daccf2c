"""T4, T5: sight, range and arc from a weapon to a base."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from vtt.engine.settings import TableRules
from vtt.geometry.bases import distances
from vtt.geometry.points import Flags, Floats
from vtt.geometry.sight.lines import Eye, SightBlockers


class Gun(NamedTuple):
    """One weapon in one figure's hands.

    T14, for drawing its field: one that is `blind` needs no sight, and it may not fire at a target whose
    distance from its team is in one of the `barred` spans.
    """

    eye: Eye
    range: float
    arc: float | None = None
    blind: bool = False
    barred: tuple[tuple[float, float], ...] = ()


def ranges(rules: TableRules, lookers: Sequence[Eye], targets: Sequence[Eye]) -> Floats:
    """T4: the range, by (looker, target): between centres under centre sight, else between bases."""
    if rules.sight == "base":
        return distances([eye.footprint for eye in lookers], [eye.footprint for eye in targets])
    offsets = _offsets(lookers, targets)
    return np.hypot(offsets[..., 0], offsets[..., 1])


def range_between(rules: TableRules, centres: Floats, radii: float) -> Floats:
    """`ranges` for round bases in bulk, given the distances between their centres and their two radii."""
    return np.maximum(centres - radii, 0) if rules.sight == "base" else centres


def in_range(rules: TableRules, guns: Sequence[Gun], targets: Sequence[Eye]) -> Flags:
    """Whether the target is within range, by (gun, target)."""
    limits = np.array([gun.range for gun in guns])[:, None] + rules.tolerance
    return np.asarray(ranges(rules, [gun.eye for gun in guns], targets) <= limits)


def in_arc(rules: TableRules, guns: Sequence[Gun], targets: Sequence[Eye]) -> Flags:
    """T5: whether the target's centre is in the arc, give or take the tolerance, by (gun, target)."""
    if all(gun.arc is None for gun in guns):
        return np.ones((len(guns), len(targets)), dtype=bool)
    offsets = _offsets([gun.eye for gun in guns], targets)
    facings = np.array([gun.eye.footprint.pose.facing for gun in guns])[:, None]
    halves = np.array([180 if gun.arc is None else gun.arc / 2 for gun in guns])[:, None]
    aside = np.abs((np.degrees(np.arctan2(offsets[..., 1], offsets[..., 0])) - facings + 180) % 360 - 180)
    inside: Flags = np.radians(aside - halves) * np.hypot(offsets[..., 0], offsets[..., 1]) <= rules.tolerance
    return inside


def with_waivers(gun: Gun, waived: Collection[str]) -> Gun:
    """The gun without the limits that a referee has waived."""
    reach = math.inf if "out-of-range" in waived else gun.range
    return Gun(gun.eye, reach, None if "outside-arc" in waived else gun.arc)


def sees(
    blockers: SightBlockers, lookers: Sequence[Eye], targets: Sequence[Eye], waived: Collection[str]
) -> Flags:
    """Whether there is a line of sight, by (looker, target). There always is if sight is waived."""
    if "no-sight" in waived:
        return np.ones((len(lookers), len(targets)), dtype=bool)
    return blockers.sees(lookers, targets)


def bearing_on(
    rules: TableRules,
    blockers: SightBlockers,
    guns: Sequence[Gun],
    targets: Sequence[Eye],
    waived: Collection[str] = (),
) -> Flags:
    """Whether the gun has sight, range and arc, by (gun, target)."""
    wanted = in_range(rules, guns, targets) & in_arc(rules, guns, targets)
    return wanted if "no-sight" in waived else blockers.sees([gun.eye for gun in guns], targets, wanted)


def _offsets(lookers: Sequence[Eye], targets: Sequence[Eye]) -> Floats:
    starts, ends = (
        np.array([eye.footprint.at for eye in eyes]).reshape(-1, 2) for eyes in (lookers, targets)
    )
    offsets: Floats = ends[None] - starts[:, None]
    return offsets
