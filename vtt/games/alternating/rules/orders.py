"""The orders that answer a question other than which action to take. An action's own order is in its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vtt.engine.orders import Action, Order, React


@dataclass(frozen=True)
class Activate(Order):
    """The order to activate these units together."""

    do = "activate"
    units: Sequence[str]


@dataclass(frozen=True)
class Pass(Order):
    """The order to activate nothing more this turn."""

    do = "pass"


@dataclass(frozen=True)
class Aim:
    """One weapon, or one of its modes, at one target: fired by `figures`, or else by all who can."""

    weapon: str
    target: str
    figures: Sequence[str] | None = None


@dataclass(frozen=True)
class Blow:
    """A29: so many of one figure's `attacks`, with one weapon at one target."""

    figure: str
    weapon: str
    target: str
    attacks: int


@dataclass(frozen=True)
class Strike(Action):
    """The order to fight. Every figure that can reach `target` strikes at it.

    Once its unit has piled in, it may divide attacks into `blows`. The rest go where they hurt most.
    """

    do = "strike"
    target: str | None = None
    blows: Sequence[Blow] = ()


@dataclass(frozen=True)
class ReactAt(React):
    """The order to fire in reaction.

    When several units move as one, `targets` may give each watcher's target. A watcher that is not in
    `fire` uses its best weapons.
    """

    targets: Mapping[str, str] | None = None
    fire: Mapping[str, Sequence[Aim]] | None = None
