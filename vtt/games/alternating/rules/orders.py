"""The orders of the alternating game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vtt.engine.orders import Action, Order, Places, React


@dataclass(frozen=True)
class Activate(Order):
    do = "activate"
    units: Sequence[str]


@dataclass(frozen=True)
class Pass(Order):
    do = "pass"


@dataclass(frozen=True)
class Aim:
    """One weapon, or one of its modes, at one target: fired by `figures`, or else by all who can."""

    weapon: str
    target: str
    figures: Sequence[str] | None = None


@dataclass(frozen=True)
class Shoot(Action):
    """At one `target` with the best weapons, or as `fire` declares."""

    do = "shoot"
    target: str | None = None
    fire: Sequence[Aim] = ()


@dataclass(frozen=True)
class Sprint(Action):
    do = "sprint"


@dataclass(frozen=True)
class Charge(Action):
    do = "charge"
    target: str | None = None
    targets: Sequence[str] = ()


@dataclass(frozen=True)
class Strike(Action):
    """Every figure that can reach `target` strikes at it."""

    do = "strike"
    target: str | None = None


@dataclass(frozen=True)
class Alert(Action):
    do = "alert"


@dataclass(frozen=True)
class Coordinate(Action):
    do = "coordinate"


@dataclass(frozen=True)
class Flee(Action):
    do = "flee"


@dataclass(frozen=True)
class Cast(Action):
    do = "cast"
    power: str
    target: str | None = None


@dataclass(frozen=True)
class Deny(Order):
    """With no `unit`, the power is let through."""

    do = "deny"
    unit: str | None = None


@dataclass(frozen=True)
class Arrive(Action):
    do = "arrive"
    at: Places | None = None


@dataclass(frozen=True)
class Disembark(Action):
    do = "disembark"
    at: Places | None = None


@dataclass(frozen=True)
class Embark(Action):
    do = "embark"
    target: str


@dataclass(frozen=True)
class ReactAt(React):
    """When several units move as one, `targets` may say which of them a watcher fires at."""

    targets: Mapping[str, str] | None = None
