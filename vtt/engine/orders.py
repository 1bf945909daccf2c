"""The orders that both games share. `do` is an order's name in the protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from annotated_types import Len

# x and y, then perhaps a facing.
Place = Annotated[Sequence[float], Len(2, 3)]
Places = Mapping[str, Place]
Paths = Mapping[str, Annotated[Sequence[Place], Len(0, 200)]]


@dataclass(frozen=True)
class Order:
    """A player's answer to a decision."""

    do: ClassVar[str]


@dataclass(frozen=True)
class Default(Order):
    """The pending decision's always-legal answer."""

    do = "default"


@dataclass(frozen=True)
class Deploy(Order):
    """Puts a unit on the table. The engine chooses the unit, or the places, if they are left out."""

    do = "deploy"
    unit: str | None = None
    at: Places | None = None


@dataclass(frozen=True, kw_only=True)
class Action(Order):
    """An order for an active team or unit. `unit` may be left out when only one is active."""

    unit: str | None = None


@dataclass(frozen=True)
class Move(Action):
    """Moves each figure along its waypoints."""

    do = "move"
    paths: Paths


@dataclass(frozen=True)
class Climb(Action):
    """Goes up or down to the storey `level`, where 0 is the ground."""

    do = "climb"
    level: int


@dataclass(frozen=True)
class Shoot(Action):
    """Fires at the team or unit `target`. B21: `weapons` may name a figure's weapon, or "" for none."""

    do = "shoot"
    target: str
    weapons: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Arrive(Action):
    """Comes onto the table, `at` those places or where the engine finds room."""

    do = "arrive"
    at: Places | None = None


@dataclass(frozen=True)
class Leave(Action):
    """Leaves the table by the side's exit."""

    do = "exit"


@dataclass(frozen=True)
class Embark(Action):
    """Gets into the transport `target`."""

    do = "embark"
    target: str


@dataclass(frozen=True)
class Disembark(Action):
    """Leaves a transport, `at` those places or where the engine finds room."""

    do = "disembark"
    at: Places | None = None


@dataclass(frozen=True)
class End(Action):
    """Ends the activation."""

    do = "end"


@dataclass(frozen=True)
class React(Order):
    """Names those that react to an enemy's action; with none, it declines."""

    do = "react"
    units: Sequence[str]


@dataclass(frozen=True)
class Remove(Order):
    """The owner's choice of casualties."""

    do = "remove"
    figures: Sequence[str]
