"""Every moment of a game, as a tree: its branches, and the notes on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, NamedTuple

from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.session.plans import Planned

# What led to a moment. Play `begin`s with the first die or card; a referee or new `rules` change the table.
Cause = Literal["start", "begin", "order", "forced", "referee", "rules"]


@dataclass(frozen=True, eq=False, repr=False)
class Moment(Generic[P]):
    """A point to come back to. It is `sealed` if getting here rolled a die or showed a secret.

    `side` gave the order. `recall` gives its game, so that a save need only read those that are looked at.
    A save does not keep the `order`.
    """

    number: int
    parent: "Moment[P] | None"
    cause: Cause
    recall: Callable[[], Game[P]]
    events: tuple[Event, ...] = ()
    side: str | None = None
    plan: tuple[Planned, ...] = ()
    sealed: bool = False
    order: Order | None = None

    @cached_property
    def game(self) -> Game[P]:
        return self.recall()

    def path(self) -> "list[Moment[P]]":
        """From the start to itself."""
        moments = [self]
        while moments[-1].parent:
            moments.append(moments[-1].parent)
        return moments[::-1]


class Remark(NamedTuple):
    """A line of the log that no undo removes. It follows the moment at `depth` on its branch."""

    depth: int
    event: Event


@dataclass(eq=False)
class Branch(Generic[P]):
    """It is played from `now`. The moments from there to its `tip` were undone, and can be redone."""

    name: str
    now: Moment[P]
    tip: Moment[P]
    remarks: tuple[Remark, ...] = ()

    def log(self, moment: Moment[P] | None = None) -> tuple[Event, ...]:
        """Up to `moment`, or else to now."""
        remarks: dict[int, list[Event]] = {}
        for depth, event in self.remarks:
            remarks.setdefault(depth, []).append(event)
        path = enumerate((moment or self.now).path())
        return tuple(event for depth, step in path for event in (*step.events, *remarks.get(depth, ())))

    def go_back(self, moment: Moment[P], remark: Event | None = None) -> None:
        depth = len(moment.path()) - 1
        earlier = [Remark(min(at, depth), event) for at, event in self.remarks]
        self.now, self.remarks = moment, (*earlier, *([Remark(depth, remark)] if remark else ()))

    def ahead(self) -> list[Moment[P]]:
        """Those that were undone, the next first."""
        path = self.tip.path()
        return path[path.index(self.now) + 1 :]


@dataclass(eq=False)
class Journal(Generic[P]):
    """`notes` are by the number of their moment. `count` numbers have been given out."""

    branches: list[Branch[P]]
    branch: Branch[P]
    count: int = 1
    notes: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game[P]) -> "Journal[P]":
        start = Moment(0, None, "start", lambda: game)
        main = Branch("", start, start)
        return cls([main], main)

    def add(
        self,
        cause: Cause,
        game: Game[P],
        events: Sequence[Event],
        side: str | None = None,
        plan: Sequence[Planned] = (),
        sealed: bool = False,
        order: Order | None = None,
    ) -> None:
        """It takes the place of what was undone. If that has notes, it is kept as a branch."""
        branch = self.branch
        if noted := [moment for moment in branch.ahead() if moment.number in self.notes]:
            elsewhere = {
                moment for other in self.branches if other is not branch for moment in other.tip.path()
            }
            if not elsewhere.issuperset(noted):
                self.branches.append(Branch("", branch.tip, branch.tip))
        moment = Moment(
            self.count, branch.now, cause, lambda: game, tuple(events), side, tuple(plan), sealed, order
        )
        if "game" in vars(branch.now) and branch.now.game.position is not game.position:
            branch.now.game.position.forget()
        branch.now = branch.tip = moment
        self.count += 1

    @property
    def unplayed(self) -> bool:
        """Whether the branch in play still stands where it left an older one."""
        branch, older = self.branch, self.branches[: self.branches.index(self.branch)]
        return branch.now is branch.tip and any(branch.tip in other.tip.path() for other in older)

    def moments(self) -> list[Moment[P]]:
        """Those of all the branches, each after its parent."""
        found = {moment for branch in self.branches for moment in branch.tip.path()}
        return sorted(found, key=lambda moment: moment.number)
