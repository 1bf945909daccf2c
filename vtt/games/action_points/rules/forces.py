"""What the two sides bring: weapons, profiles, units and teams."""

from dataclasses import dataclass, field
from typing import Literal

from vtt.engine import position
from vtt.engine.setup import Text
from vtt.geometry.points import Point

Experience = Literal["green", "trained", "veteran"]
Doctrine = Literal["rigid", "flexible"]
Mobility = Literal["foot", "tracked", "wheeled"]
State = Literal["steady", "pinned", "demoralised", "routed"]

STATES: tuple[State, ...] = ("steady", "pinned", "demoralised", "routed")


@dataclass(frozen=True, kw_only=True)
class Weapon:
    id: str
    # Weapons are keys, and a name in two languages has no hash.
    name: Text = field(hash=False)
    range: float
    rate: int
    accuracy: int
    penetration: int = 0
    arc: float | None = None

    def pierces(self, armour: int) -> bool:
        """B11: whether its hits can hurt a figure with that armour."""
        return self.penetration >= armour


@dataclass(frozen=True, kw_only=True)
class Profile(position.Profile):
    weapons: tuple[Weapon, ...] = ()
    mobility: Mobility = "foot"
    armour: int = 0


@dataclass(frozen=True, kw_only=True)
class Figure(position.Figure):
    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Leader:
    radius: float | None = None
    aptitude: int = 0


@dataclass(frozen=True, kw_only=True)
class Unit(position.Unit):
    """A value left at None comes from the rules in force."""

    experience: Experience = "trained"
    morale: int | None = None
    pa: int | None = None
    doctrine: Doctrine = "rigid"
    leader: Leader | None = None
    may_camouflage: bool = False


@dataclass(frozen=True, kw_only=True)
class Team:
    """B4. `granted`, `fired` and `moved` last for an activation; `tries` at opportunity fire, a turn."""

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


@dataclass(frozen=True)
class Marker:
    """B14: all that the opponent knows of a camouflaged team."""

    side: str
    at: Point
