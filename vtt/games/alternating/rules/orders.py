"""The orders that answer a question other than which action to take. An action's own order is in its file."""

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
class Strike(Action):
    """Every figure that can reach `target` strikes at it."""

    do = "strike"
    target: str | None = None


@dataclass(frozen=True)
class Disembark(Action):
    do = "disembark"
    at: Places | None = None


@dataclass(frozen=True)
class ReactAt(React):
    """When several units move as one, `targets` may say which of them a watcher fires at."""

    targets: Mapping[str, str] | None = None
