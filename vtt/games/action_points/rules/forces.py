"""What the two sides bring: weapons, profiles, units and teams."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from vtt.engine import position
from vtt.engine.setup import Text
from vtt.engine.special.records import searchable
from vtt.geometry.points import Point

Experience = Literal["green", "trained", "veteran"]
Doctrine = Literal["rigid", "flexible"]
Mobility = Literal["foot", "tracked", "wheeled"]
State = Literal["steady", "pinned", "demoralised", "routed"]

STATES: tuple[State, ...] = ("steady", "pinned", "demoralised", "routed")


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A weapon's statistics: it rolls `rate` dice against `accuracy`, within its `arc` if it has one.

    B21: each figure may fire it so many `uses` in a game, or with 0 at will.
    """

    id: str
    # Weapons are keys, and a name in two languages has no hash.
    name: Text = field(hash=False)
    range: float
    rate: int
    accuracy: int
    penetration: int = 0
    arc: float | None = None
    uses: int = 0

    def pierces(self, armour: int) -> bool:
        """B11: whether its hits can hurt a figure with that armour."""
        return self.penetration >= armour


@dataclass(frozen=True, kw_only=True)
class Profile(position.Profile):
    """A kind of figure, with its weapons, mobility and armour."""

    weapons: tuple[Weapon, ...] = ()
    mobility: Mobility = "foot"
    armour: int = 0

    @cached_property
    def has_limited_weapons(self) -> bool:
        return any(weapon.uses for weapon in self.weapons)

    @property
    def weapon_names(self) -> Mapping[str, str]:
        return {weapon.id: searchable(weapon.name) for weapon in self.weapons}


@dataclass(frozen=True, kw_only=True)
class Figure(position.Figure):
    """A figure with this game's kind of profile."""

    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Leader:
    """B5, B17: a leader's command `radius`, and the `aptitude` that he adds to morale within it."""

    radius: float | None = None
    aptitude: int = 0


@dataclass(frozen=True, kw_only=True)
class Unit(position.Unit):
    """The teams on one card, of which it has `cards`. A value of None comes from the rules in force."""

    experience: Experience = "trained"
    morale: int | None = None
    pa: int | None = None
    doctrine: Doctrine = "rigid"
    leader: Leader | None = None
    may_camouflage: bool = False
    cards: int = 1


@dataclass(frozen=True, kw_only=True)
class Team:
    """B4: figures that move, fire and test together.

    `granted`, `fired` and `moved` last for an activation; `tries` at opportunity fire, for a turn.
    """

    id: str
    unit: str
    side: str
    name: Text = ""
    state: State = "steady"
    marker: str | None = None
    pa: int = 0
    granted: int = 0
    fired: bool = False
    moved: bool = False
    tries: int = 0
    # B19: the transport that it rides in, while it is off the table.
    embarked_in: str | None = None


@dataclass(frozen=True)
class Marker:
    """B14: all that the opponent knows of a camouflaged team. T13: it lies on the storey `level`."""

    side: str
    at: Point
    level: int = 0
