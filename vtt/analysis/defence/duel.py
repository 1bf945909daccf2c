"""Guns against routes: each new layout answers all the routes so far, and each new route the last layout."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vtt.analysis.defence.attack import Attack, Way
from vtt.analysis.defence.briefs import Post
from vtt.analysis.defence.sites import Armament, Sites
from vtt.geometry.points import Flags, Floats, Indices, Point

# How much more the attacker's best routes count than its others, for each unit of harm that they save.
_FOCUS = 7.0
_MOST_HARM = 8.0


class Trial(NamedTuple):
    """A layout, as each gun's site and facing's number, with the attacker's best `way` and its `harm`."""

    picks: tuple[tuple[int, int], ...]
    way: Way
    harm: float


class Duel:
    """The search over layouts. Guns stand at least `apart`."""

    def __init__(self, attack: Attack, sites: Sites, guns: Sequence[Armament], apart: float) -> None:
        self._attack, self.sites, self._guns, self._apart = attack, sites, guns, apart
        self._chance = np.random.default_rng(0)
        self._ways: list[Way] = []
        self._fixed: Floats = np.zeros(0, dtype=np.float32)
        # For each kind of gun: by (way, site, facing), the share of a way's weight that is left past it.
        self._passing = {gun.weapons: np.ones((0, 0, len(gun.facings)), dtype=np.float32) for gun in guns}
        self._room: list[list[bool]] = [[] for _ in guns]
        self.trials: dict[tuple[tuple[int, int], ...], Trial] = {}

    def add_spots(self, spots: Sequence[Point]) -> None:
        """Adds the sites of those spots, where any gun fits."""
        sites, known = self.sites, len(self.sites.levels)
        sites.add([at for at in spots if any(sites.holds(gun, at) for gun in self._guns)])
        new = np.arange(known, len(sites.levels))
        for gun, room in zip(self._guns, self._room, strict=True):
            room += [sites.holds(gun, *sites.post(site, 0)[:2]) for site in new.tolist()]
        for kind, gun in {gun.weapons: gun for gun in self._guns}.items():
            more = np.ones((len(self._ways), len(new), len(gun.facings)), dtype=np.float32)
            for row, way in enumerate(self._ways):
                more[row] = self._past(gun, new, way)
            self._passing[kind] = np.concatenate([self._passing[kind], more], axis=1)

    def add_way(self, way: Way) -> None:
        every = np.arange(len(self.sites.levels))
        self._ways.append(way)
        self._fixed = np.append(self._fixed, way.harm(self._attack.fixed[:, way.nodes]).sum())
        for kind, gun in {gun.weapons: gun for gun in self._guns}.items():
            self._passing[kind] = np.concatenate([self._passing[kind], self._past(gun, every, way)[None]])

    def _past(self, gun: Armament, sites: Indices, way: Way) -> Floats:
        harm = way.harm(self.sites.harms(gun, sites, way.nodes, gun.facings))
        return np.asarray(np.exp(-_FOCUS * np.minimum(harm, _MOST_HARM)), dtype=np.float32)

    def play(self, shunned: Flags | None = None) -> Trial | None:
        """Tries one more layout, on no `shunned` site, and learns the answer to it. None if none fits."""
        allowed = [
            np.array(room, dtype=bool) & (True if shunned is None else ~shunned) for room in self._room
        ]
        best = sorted(self.trials.values(), key=lambda trial: -trial.harm)
        first = next(
            (t.picks for t in best if all(a[s] for a, (s, _) in zip(allowed, t.picks, strict=True))), None
        )
        found = [self._improved(start, allowed) for start in (first, None)]
        fresh = [each for each in found if each and each[1] not in self.trials] or list(filter(None, found))
        return self.tried(min(fresh)[1]) if fresh else None

    def tried(self, picks: tuple[tuple[int, int], ...]) -> Trial:
        """The layout's trial, whose way every later layout must answer too."""
        if picks not in self.trials:
            self.trials[picks] = self.answered(picks)
            self.add_way(self.trials[picks].way)
        return self.trials[picks]

    def answered(self, picks: tuple[tuple[int, int], ...]) -> Trial:
        """The layout with the attacker's answer to it."""
        every = np.arange(len(self._attack.nodes))
        harms = np.array(
            [
                self.sites.harms(gun, np.array([site]), every, gun.facings[[facing]])[0, 0]
                for gun, (site, facing) in zip(self._guns, picks, strict=True)
            ]
        )
        way = self._attack.best_way(harms)
        assert way is not None
        return Trial(picks, way, float(way.harm(np.vstack([harms, self._attack.fixed])[:, way.nodes]).sum()))

    def _improved(
        self, start: Sequence[tuple[int, int]] | None, allowed: Sequence[Flags]
    ) -> tuple[float, tuple[tuple[int, int], ...]] | None:
        """Moves one gun at a time to its best post. Gives what the ways then weigh, and the layout."""
        count, least = len(self._guns), math.inf
        picks: dict[int, tuple[int, int]] = dict(enumerate(start or ()))
        if start is None and count > 1 and allowed[slot := int(self._chance.integers(count))].any():
            site = int(self._chance.choice(np.flatnonzero(allowed[slot])))
            picks[slot] = site, int(self._left(slot, {})[site].argmin())
        for slot in [*sorted(range(count), key=picks.__contains__), *range(count)][: count * min(count, 2)]:
            left = self._left(slot, picks)
            others = self.sites.spots[[site for other, (site, _) in picks.items() if other != slot]]
            crowded = (np.linalg.norm(self.sites.spots[:, None] - others, axis=2) < self._apart).any(axis=1)
            left[~allowed[slot] | crowded] = math.inf
            if not left.size or math.isinf(least := float(left.min())):
                return None
            picks[slot] = divmod(int(left.argmin()), left.shape[1])
        return least, tuple(picks[slot] for slot in range(count))

    def _left(self, slot: int, picks: dict[int, tuple[int, int]]) -> Floats:
        """By (site, facing) of one gun: what all the ways weigh, with the other guns at their `picks`."""
        weights = np.exp(-_FOCUS * self._fixed.astype(float))
        for other, (site, facing) in picks.items():
            if other != slot:
                weights = weights * self._passing[self._guns[other].weapons][:, site, facing]
        passing, scale = self._passing[self._guns[slot].weapons], weights.max()
        left = (weights / scale).astype(np.float32) @ passing.reshape(len(passing), -1)
        return np.asarray(left.reshape(passing.shape[1:]) * np.float64(scale))

    def posts(self, trial: Trial) -> tuple[Post, ...]:
        """The trial's posts. A gun that fires all round faces the attacker's start."""
        start, posts = self._attack.nodes[trial.way.nodes[0]], []
        for gun, (site, facing) in zip(self._guns, trial.picks, strict=True):
            x, y = (start - self.sites.spots[site]).tolist()
            heading = (
                gun.facings[facing] if len(gun.facings) > 1 else round(math.degrees(math.atan2(y, x))) % 360
            )
            posts.append(self.sites.post(site, float(heading)))
        return tuple(posts)

    def worth(self, slot: int, trial: Trial) -> Floats:
        """For each site: how much one gun adds there to the trial's others, from 0 to 1 at the best."""
        gains = -np.log(self._left(slot, dict(enumerate(trial.picks))).min(axis=1) + 1e-300)
        gains = np.where(self._room[slot], gains - gains.min(), 0)
        return np.asarray(gains / max(gains.max(), 1e-9))
