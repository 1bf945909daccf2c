"""T8: when, during a move, a watcher can fire."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from vtt.engine.fire.aiming import Gun, bearing_on
from vtt.engine.fire.sampling import counts_at, tested_shares
from vtt.engine.position import Position
from vtt.engine.settings import LONGEST
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import circle_meetings, meetings
from vtt.geometry.points import Floats, Point, step
from vtt.geometry.sight.lines import Eye
from vtt.geometry.tracks import Track

Span = tuple[float, float]


class Exposure:
    """How many of a watcher's figures can fire at each share of a move, over `span`.

    A share is a fraction of the move, from 0 to 1.
    """

    def __init__(
        self, position: Position, guns: Sequence[Gun], tracks: Mapping[str, Track], span: Span
    ) -> None:
        self._rules = position.setup.rules
        if self._rules.sight == "base":
            self._tested = tested_shares(self._rules, list(tracks.values()), *span)
            self._cuts = np.concatenate([span[:1], (self._tested[:-1] + self._tested[1:]) / 2, span[1:]])
            self._counts = counts_at(position, guns, tracks, self._tested)
            return
        self._blockers = position.sight_blockers_without(tracks)
        self._guns = guns
        self._longest = max(track.length for track in tracks.values())
        self._origins = np.array([gun.eye.footprint.at for gun in guns])
        pieces = [self._follow(position.eye(name), tracks[name], span) for name in tracks]
        bearings = bearing_on(self._rules, self._blockers, guns, [eye for _, eyes in pieces for eye in eyes])
        self._cuts = _instants([cuts for cuts, _ in pieces], span)
        middles = (self._cuts[:-1] + self._cuts[1:]) / 2
        able = np.zeros((len(guns), len(middles)), dtype=bool)
        first = 0
        for cuts, eyes in pieces:
            able |= bearings[:, first + np.clip(np.searchsorted(cuts, middles) - 1, 0, len(cuts) - 2)]
            first += len(eyes)
        owners = np.array([gun.eye.id for gun in guns])
        self._counts = np.sum([able[owners == owner].any(axis=0) for owner in set(owners)], axis=0)

    def moment(self, allowed: Callable[[float], bool] = lambda _: True) -> float | None:
        """The earliest share at which the most figures can fire, among those `allowed`."""
        for index in np.argsort(-self._counts, kind="stable").tolist():
            if not self._counts[index]:
                break
            for share in self._shares_to_try(index):
                if allowed(share):
                    return float(share)
        return None

    def spans(self) -> list[Span]:
        """The stretches of the move in which any figure can fire."""
        changes = np.flatnonzero(np.diff(np.concatenate([[0], self._counts > 0, [0]])))
        return [(low, high) for low, high in self._cuts[changes].reshape(-1, 2).tolist()]

    def _shares_to_try(self, index: int) -> list[float]:
        """The shares worth trying in one interval between cuts, the earliest first."""
        if self._rules.sight == "base":
            return [self._tested[index]]
        low, high = self._cuts[index : index + 2].tolist()
        # On the cut itself the line still grazes its blocker.
        inside = low + min((high - low) / 2, self._rules.tolerance / max(self._longest, 1e-9))
        later = np.arange(inside, high, self._rules.sight_step / max(self._longest, 1e-9)).tolist()
        # The middle is where the count was taken, so for a base that is not round it may be all that shows.
        return sorted([*later, (low + high) / 2])

    def _follow(self, mover: Eye, track: Track, span: Span) -> tuple[Floats, list[Eye]]:
        """The shares at which anything can change for one figure, and where it is between them."""

        def at(share: float) -> Eye:
            return Eye(mover.id, Footprint(mover.footprint.base, track.at(share)), 0.0, mover.stature)

        shares = [np.array(span)]
        for low, high in track.stretches(*span):
            shares.append(low + (high - low) * self._turning_points(at(low), track.at(high).at))
        cuts = _instants(shares, span)
        return cuts, [at(share) for share in ((cuts[:-1] + cuts[1:]) / 2).tolist()]

    def _turning_points(self, mover: Eye, end: Point) -> Floats:
        """The fractions of a straight stretch at which sight, range or arc may change."""
        start, base = mover.footprint.at, mover.footprint.base
        if start == end:
            return np.zeros(1)
        limits = np.array([min(gun.range, 4 * LONGEST) + self._rules.tolerance for gun in self._guns])
        arcs = [
            (
                gun.eye.footprint.at,
                step(gun.eye.footprint.at, gun.eye.footprint.pose.facing + half, gun.range),
            )
            for gun in self._guns
            if gun.arc is not None
            for half in (-gun.arc / 2, gun.arc / 2)
        ]
        found = [
            np.zeros(1),
            self._blockers.turning_points(
                [gun.eye for gun in self._guns], mover, end, self._rules.sight_step
            ),
            circle_meetings(start, end, self._origins, limits),
        ]
        if arcs:
            found.append(meetings(start, end, np.array(arcs)))
        if base.shape != "round":
            found.append(np.linspace(0, 1, math.ceil(math.dist(start, end) / self._rules.sight_step) + 1))
        return np.concatenate(found)


def _instants(shares: Sequence[Floats], span: Span) -> Floats:
    """The distinct shares, from one end of `span` to the other."""
    cuts = np.unique(np.clip(np.concatenate(shares), *span))
    # Rounding splits one instant into several, and between them a joint would seem to be open.
    distinct = cuts[:-1][np.diff(cuts) > 1e-10]
    return np.concatenate([[span[0]], distinct[1:], [span[1]]])
