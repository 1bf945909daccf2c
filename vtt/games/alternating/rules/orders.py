"""The orders that answer a question other than which action to take. An action's own order is in its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vtt.engine.orders import Action, Order, Places, React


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
class Strike(Action):
    """The order to fight. Every figure that can reach `target` strikes at it."""

    do = "strike"
    target: str | None = None


@dataclass(frozen=True)
class Disembark(Action):
    """The order to leave a transport, `at` those places or where the engine finds room."""

    do = "disembark"
    at: Places | None = None


@dataclass(frozen=True)
class ReactAt(React):
    """The order to fire in reaction.

    When several units move as one, `targets` may give each watcher's target.
    """

    targets: Mapping[str, str] | None = None
