"""The parts of a save. The state in it is the engine's own records: see `states`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Len

from vtt.analysis.planning.plans import MOST_PLANS, Plan
from vtt.bots.bot import BotName
from vtt.engine.events import Event
from vtt.geometry.points import Pose
from vtt.session.answers import StandingOrder
from vtt.session.journal import Cause

FORMAT = 2
# The first key of every save, by which it is recognised.
MARK = "sandtable"

RemarkForm = tuple[int | None, Event]


@dataclass(frozen=True, kw_only=True)
class PlannedForm:
    """One step of a plan, as a save holds it. `do` names the order, and `order` holds its values."""

    do: str
    order: dict[str, Any]
    start: Mapping[str, Pose]
    waived: tuple[str, ...] = ()
    settles: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One moment. `changes` is the patch from its parent's state."""

    number: int
    parent: int
    cause: Cause
    changes: list[list[Any]]
    events: tuple[Event, ...] = ()
    side: str | None = None
    plan: tuple[PlannedForm, ...] = ()
    sealed: bool = False


@dataclass(frozen=True, kw_only=True)
class BranchForm:
    """A branch. Its first `shared` remarks are those of the branch listed before it, and `remarks` follow.

    A remark with no depth has that of the next. Each undo moves a run of them, and so changes only its last.
    """

    name: str
    now: int
    tip: int
    remarks: tuple[RemarkForm, ...] = ()
    shared: int = 0


@dataclass(frozen=True, kw_only=True)
class UnfinishedForm:
    """An order that waits for real dice. A null among the `handfuls` is a die left to the engine."""

    do: str
    order: dict[str, Any]
    plan: tuple[PlannedForm, ...] = ()
    sides: tuple[str, ...] = ()
    handfuls: tuple[tuple[int | None, ...], ...] = ()
    faces: tuple[int, ...] = ()
    sealed: bool = False


@dataclass(frozen=True, kw_only=True)
class Seating:
    """All that is kept beside the journal. `branch` is the place in `branches` of the one being played."""

    branches: tuple[BranchForm, ...]
    branch: int
    notes: tuple[tuple[int, str], ...] = ()
    players: Mapping[str, str] = field(default_factory=dict)
    bots: Mapping[str, BotName] = field(default_factory=dict)
    solo: bool = False
    open_table: bool = False
    asks_minor: tuple[str, ...] = ()
    automatic: tuple[tuple[str, str], ...] = ()
    team_orders: Mapping[str, StandingOrder] = field(default_factory=dict)
    side_orders: Mapping[str, StandingOrder] = field(default_factory=dict)
    deploys_itself: tuple[str, ...] = ()
    next_seed: int | None = None
    unfinished: UnfinishedForm | None = None
    plans: Mapping[str, Annotated[tuple[Plan, ...], Len(0, MOST_PLANS)]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class StateForm:
    """A game's whole state: its position, its stack of frames and its dice."""

    position: dict[str, Any]
    stack: list[dict[str, Any]]
    dice: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class SaveForm:
    """A whole save.

    `game` is the same in every save of one game. `release` wrote it. `start` is the state of moment 0.
    An `autosave` has more lines after it.
    """

    sandtable: Literal["save"]
    format: int
    release: str = ""
    name: str
    game: str
    ruleset: str
    start: StateForm
    journal: tuple[Entry, ...]
    seating: Seating
    autosave: bool = False
    checksum: str
