"""By how much lines in space clear a blocker that has a height or a depth."""

from typing import NamedTuple

import numpy as np
import shapely

from vtt.geometry.edges import HAIR, touching
from vtt.geometry.points import Flags, Floats, Indices, cross, dot
from vtt.geometry.sight.blockers import Blocker, outline_of
from vtt.geometry.sight.relief import Tier


class Lines(NamedTuple):
    """Straight lines in space: their ends on the plan, and their heights by (line, end)."""

    starts: Floats
    ends: Floats
    heights: Floats

    def only(self, rows: Indices | Flags | list[int]) -> "Lines":
        return Lines(self.starts[rows], self.ends[rows], self.heights[rows])

    def under(self, top: float) -> tuple[Floats, Floats]:
        """The fractions between which each line is no higher than `top`. They are equal if it never is."""
        first, last = self.heights.T
        with np.errstate(divide="ignore", invalid="ignore"):
            level = np.nan_to_num((top - first) / (last - first)).clip(0, 1)
        return np.where(first <= top, 0, level), np.where(last <= top, 1, level)


def height_over(lines: Lines, blocker: Blocker) -> Floats:
    """How far each line is above the blocker where it is least so; infinite if it does not cross it."""
    least = np.full(len(lines.starts), np.inf)
    for tier in blocker.blocks:
        rows, fractions = fractions_across(lines, tier)
        first, last = lines.heights[rows].T
        np.minimum.at(least, rows, first + fractions * (last - first) - tier.top)
    return least


def fractions_across(lines: Lines, tier: Tier) -> tuple[Indices, Floats]:
    """Where lines meet the outline of a tier, or end over it: the line, and the fraction of it."""
    edges, along = outline_of(tier.body), lines.ends - lines.starts
    rows, columns = np.nonzero(touching(lines.starts, lines.ends, edges))
    way, wall = along[rows], edges[columns, 1] - edges[columns, 0]
    offset, slant = edges[columns, 0] - lines.starts[rows], cross(way, wall)
    if (end_on := np.abs(slant) <= HAIR).any():
        squared = np.maximum(dot(way, way), HAIR)
        crossing = cross(offset, wall) / np.where(end_on, 1, slant)
        both = [np.where(end_on, dot(end, way) / squared, crossing) for end in (offset, offset + wall)]
        found = [(rows, fractions.clip(0, 1)) for fractions in both]
    else:
        found = [(rows, (cross(offset, wall) / slant).clip(0, 1))]
    for fraction, points in enumerate((lines.starts, lines.ends) if tier.body.area else ()):
        inside = np.flatnonzero(shapely.intersects_xy(tier.body, points))
        found.append((inside, np.full(len(inside), float(fraction))))
    return np.concatenate([rows for rows, _ in found]), np.concatenate([own for _, own in found])


def run_inside(lines: Lines, blocker: Blocker) -> Floats:
    """How far each line runs inside the blocker and no higher than it, measured on the plan."""
    return Runs(lines, blocker).inside(np.ones((len(lines.starts), 1)))[:, 0]


class Runs:
    """Where some lines, made endless, go in and out of a blocker's tiers."""

    def __init__(self, lines: Lines, blocker: Blocker) -> None:
        along, parts = lines.ends - lines.starts, []
        self._lengths = np.hypot(*along.T)
        for top, body in blocker.blocks:
            edges = outline_of(body)
            p, q = (edges[None, :, end] - lines.starts[:, None] for end in (0, 1))
            p_left, q_left = cross(along[:, None], p) > 0, cross(along[:, None], q) > 0
            rows, columns = np.nonzero(p_left != q_left)
            p, q = p[rows, columns], q[rows, columns]
            met = cross(p, q - p) / cross(along[rows], q - p)
            parts.append(
                (rows, met, np.where(p_left[rows, columns], 1, -1), *(b[rows] for b in lines.under(top)))
            )
        self._rows, *borders = map(np.concatenate, zip(*parts, strict=True))
        self._met, self._signs, self._low, self._high = (each[:, None] for each in borders)

    def inside(self, scales: Floats) -> Floats:
        """`run_inside`, by (line, scale), of each line made so many times as long, to the same height."""
        low, high = self._low * scales[self._rows], self._high * scales[self._rows]
        shares = np.zeros(scales.shape)
        # An endless line starts outside, so each border lets it in or out for the rest of the way.
        np.add.at(shares, self._rows, self._signs * (high - self._met.clip(low, high)))
        return np.asarray(shares * self._lengths[:, None])
