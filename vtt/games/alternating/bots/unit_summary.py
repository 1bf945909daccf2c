"""A unit as the bot sizes it up."""

import math
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vtt.games.alternating.bots.spot_grid import Mobility, SpotGrid
from vtt.games.alternating.rules.damage.to_wound import toughness
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.sighting import can_be_screened
from vtt.geometry.points import Floats, Point

# What a wound is taken to be worth in a list with no points.
_POINTS_A_WOUND = 10


def state_of(view: Battle, unit_id: str) -> Hashable:
    """All that a `UnitSummary` is made from, of what changes during a game."""
    source = view.status[unit_id].embarked_in or unit_id
    return (
        tuple(view.survivors[unit_id]),
        tuple(map(view.wounds.get, view.survivors[unit_id])),
        tuple(map(view.poses.get, view.survivors.get(source, ()))),
        _spells_on(view, unit_id),
    )


def _spells_on(view: Battle, unit_id: str) -> tuple[Hashable, ...]:
    laid = (spell for spell in view.spells if spell.target == unit_id and spell.caster in view.survivors)
    return tuple((spell.power.id, *spell.power.modifiers.items()) for spell in laid)


class Standing(NamedTuple):
    """A unit at an objective: its figures there, its gap to holding it, and whether it is its nearest."""

    figures: int
    gap: float
    nearest: bool


class UnitSummary:
    """A unit's place, worth and weapons, in rough numbers.

    Passengers are where their transport is. `spread` is how far its figures stand from its middle. `kinds`
    has a figure of each profile, with their number. `attack_key` and `defence_key` say all that its attacks,
    and those on it, depend on.
    """

    def __init__(self, view: Battle, unit_id: str, grid: SpotGrid) -> None:
        self.id, self._grid, names = unit_id, grid, view.survivors[unit_id]
        self._setup = view.setup
        listed = view.units[unit_id]
        places = view.standing.get(view.status[unit_id].embarked_in or unit_id, {})
        self.points: Floats = np.array([place.at for place in places.values()]).reshape(-1, 2)
        self.place_key = self.points.tobytes(), unit_id, len(names)
        self._gaps: dict[Hashable, float] = {}
        self.count, self.wounds = len(names), sum(map(view.wounds_left, names))
        full = sum(figure.profile.wounds for figure in view.figures.values() if figure.unit == unit_id)
        self.health = self.wounds / full
        self.wound_worth = listed.points / full or _POINTS_A_WOUND
        self.worth, self.kill_points = self.wound_worth * self.wounds, listed.kill_points
        self.move = min(map(view.move_of, names))
        kinds: dict[Hashable, tuple[str, Profile, int]] = {}
        for name in names:
            own = view.profile(name)
            key = own.id, own.bs, own.ws, own.strength, own.attacks
            kinds[key] = name, own, kinds[key][2] + 1 if key in kinds else 1
        spells = _spells_on(view, unit_id)
        self.kinds = {(unit_id, key, spells): kind for key, kind in kinds.items()}
        self.attack_key = repr([(key, kind[2]) for key, kind in self.kinds.items()])
        self.defence_key = repr(
            (unit_id, view.figures[names[-1]].profile.id, toughness(view, unit_id), spells)
        )
        profiles = [profile for _, profile, _ in kinds.values()]
        modes = [m for own in profiles for weapon in own.weapons for m in weapon.modes if m.type != "melee"]
        self.range = max((mode.range for mode in modes), default=0.0)
        self.has_arcs = any(mode.arc is not None for mode in modes)
        self.heavy = any(mode.type == "heavy" for mode in modes)
        self.has_assault_weapons = any(mode.is_assault_or_pistol for mode in modes)
        self.psyker = any(own.psyker for own in profiles)
        self.screened = can_be_screened(view, unit_id)
        self.base = max((own.base for own in profiles), key=lambda base: base.radius)
        self.radius = (self.base.radius + self.base.inner_radius) / 2
        self.spread = self.radius * 1.1 * (math.sqrt(self.count) - 1)
        # A hull needs more than its width to get round a corner.
        width = self.base.inner_radius + 0.4 * (self.base.radius - self.base.inner_radius)
        self.mobility = Mobility(
            listed.type == "infantry", all(own.fly for own in profiles), round(width + 0.01, 2)
        )

    @cached_property
    def middle(self) -> Point:
        """Where its middlemost figure stands."""
        x, y = self.points[((self.points - self.points.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
        return x, y

    @cached_property
    def spot(self) -> int:
        return self._grid.nearest(self.middle)

    @cached_property
    def gaps(self) -> Floats:
        """The gap from each spot to the unit's nearest base."""
        squares = np.min([self._grid.squares(point) for point in self.points], axis=0)
        return np.asarray(np.maximum(np.sqrt(squares) - self.radius, 0))

    @cached_property
    def seen(self) -> Floats:
        """How surely each spot sees it, and is seen by it: from 0 to 1."""
        middle = np.array(self.middle)
        eyes = middle + np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)]) * self.base.inner_radius * 0.6
        if len(self.points) > 1:
            eyes = self.points[[*self.points.argmin(axis=0), *self.points.argmax(axis=0)]]
        spots = [self.spot, *map(self._grid.nearest, eyes)]
        return np.asarray(
            np.minimum(np.sum([self._grid.seen_from(self._setup, s) for s in spots], axis=0) * 0.45, 1)
        )

    @cached_property
    def in_cover(self) -> bool:
        return bool(sum(self._grid.cover[self._grid.nearest(at)] for at in self.points) > 0.8 * self.count)

    @cached_property
    def standings(self) -> list[Standing]:
        """How the unit stands at each objective."""
        goals = np.array([objective.at for objective in self._setup.objectives]).reshape(-1, 2)
        gaps = (
            np.linalg.norm(goals[:, None] - self.points, axis=2)
            - self.radius
            - self._setup.rules.objective_reach
        )
        least = gaps.min(axis=1, initial=math.inf).tolist()
        return [
            Standing(n, gap, gap == min(least))
            for n, gap in zip((gaps <= 0).sum(axis=1).tolist(), least, strict=True)
        ]

    def gap(self, other: "UnitSummary") -> float:
        """The rough gap between the two units' nearest bases."""
        if other.place_key not in self._gaps:
            squares = ((self.points[:, None] - other.points) ** 2).sum(axis=2)
            self._gaps[other.place_key] = max(math.sqrt(squares.min()) - self.radius - other.radius, 0)
        return self._gaps[other.place_key]
