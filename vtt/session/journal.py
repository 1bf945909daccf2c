"""Every moment of a game, as a tree: its branches, and the notes on it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, NamedTuple

from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.session.plans import PlannedOrder

# What led to a moment. Play `begin`s with the first die or card; a referee or new `rules` change the table.
Cause = Literal["start", "begin", "order", "forced", "referee", "rules"]


@dataclass(frozen=True, eq=False, repr=False)
class Moment(Generic[P]):
    """One state of a game that play can come back to, and the events that led to it.

    It is `sealed` if getting here rolled a die or showed a secret. `side` gave the `order`, which a save does
    not keep. `recall` gives its game, so that a save need only read those that are looked at.
    """

    number: int
    parent: "Moment[P] | None"
    cause: Cause
    recall: Callable[[], Game[P]]
    events: tuple[Event, ...] = ()
    side: str | None = None
    plan: tuple[PlannedOrder, ...] = ()
    sealed: bool = False
    order: Order | None = None
    # How many moments come before it, and whether play has begun by it.
    depth: int = field(init=False, default=0)
    begun: bool = field(init=False, default=False)
    # An earlier moment. These jumps reach any ancestor in a logarithmic number of steps (a skew-binary list).
    _jump: "Moment[P] | None" = field(init=False, default=None)

    def __post_init__(self) -> None:
        parent = self.parent
        if parent is None:
            return
        near = parent._jump
        far = near._jump if near else None
        even = near and far and parent.depth - near.depth == near.depth - far.depth
        object.__setattr__(self, "_jump", far if even else parent)
        object.__setattr__(self, "depth", parent.depth + 1)
        object.__setattr__(self, "begun", parent.begun or self.cause == "begin")

    @cached_property
    def game(self) -> Game[P]:
        """The game at this moment, read when it is first wanted."""
        return self.recall()

    def path(self, depth: int = 0) -> "list[Moment[P]]":
        """The moments from the start, or from that depth, to itself."""
        moments = []
        moment: Moment[P] | None = self
        while moment and moment.depth >= depth:
            moments.append(moment)
            moment = moment.parent
        return moments[::-1]

    def ancestor(self, depth: int) -> "Moment[P]":
        """The moment at that depth on its path; itself, if it is no deeper."""
        moment = self
        while moment.depth > depth and moment.parent and moment._jump:
            moment = moment._jump if moment._jump.depth >= depth else moment.parent
        return moment

    def leads_to(self, other: "Moment[P]") -> bool:
        """Whether it is on the path of `other`, which counts its own."""
        return other.ancestor(self.depth) is self


class Remark(NamedTuple):
    """A line of the log that no undo removes. It follows the moment at `depth` on its branch."""

    depth: int
    event: Event


@dataclass(eq=False)
class Branch(Generic[P]):
    """One line of play through the journal, which stands at `now`.

    The moments from there to its `tip` were undone, and can be redone.
    """

    name: str
    now: Moment[P]
    tip: Moment[P]
    remarks: tuple[Remark, ...] = ()

    def go_back(self, moment: Moment[P], remark: Event | None = None) -> None:
        """Makes that moment the present, and adds any `remark` there. Later remarks move back to it."""
        self.now, depth = moment, moment.depth
        # Remarks are in order of depth, so only the last ones can lie beyond the moment.
        kept = bisect_right(self.remarks, depth, key=lambda earlier: earlier.depth)
        moved = [Remark(depth, later.event) for later in self.remarks[kept:]]
        if remark:
            moved.append(Remark(depth, remark))
        if moved:
            self.remarks = (*self.remarks[:kept], *moved)

    def next(self) -> Moment[P] | None:
        """The moment that a redo goes to."""
        return None if self.now is self.tip else self.tip.ancestor(self.now.depth + 1)

    def ahead(self) -> list[Moment[P]]:
        """The moments that were undone, in the order that they would be redone."""
        return self.tip.path(self.now.depth + 1)


@dataclass(eq=False)
class Journal(Generic[P]):
    """The whole history of a game: its `branches`, the `branch` being played, and the players' `notes`.

    Notes are by the number of their moment. `count` numbers have been given out.
    """

    branches: list[Branch[P]]
    branch: Branch[P]
    count: int = 1
    notes: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game[P]) -> "Journal[P]":
        """A new journal that starts at this game."""
        start = Moment(0, None, "start", lambda: game)
        main = Branch("", start, start)
        return cls([main], main)

    def add(
        self,
        cause: Cause,
        game: Game[P],
        events: Sequence[Event],
        side: str | None = None,
        plan: Sequence[PlannedOrder] = (),
        sealed: bool = False,
        order: Order | None = None,
    ) -> None:
        """Adds a moment after the present one, and makes it the present.

        It takes the place of what was undone. If that has notes, it is kept as a branch.
        """
        branch = self.branch
        if noted := [moment for moment in branch.ahead() if moment.number in self.notes]:
            others = [other for other in self.branches if other is not branch]
            if not any(noted[-1].leads_to(other.tip) for other in others):
                self.branches.append(Branch("", branch.tip, branch.tip))
        moment = Moment(
            self.count, branch.now, cause, lambda: game, tuple(events), side, tuple(plan), sealed, order
        )
        if "game" in vars(branch.now) and branch.now.game.position is not game.position:
            branch.now.game.position.drop_caches()
        branch.now = branch.tip = moment
        self.count += 1

    @property
    def unplayed(self) -> bool:
        """Whether the branch in play still stands where it left an older one."""
        branch, older = self.branch, self.branches[: self.branches.index(self.branch)]
        return branch.now is branch.tip and any(branch.tip.leads_to(other.tip) for other in older)

    def moments(self, since: int = 0) -> list[Moment[P]]:
        """The moments of all the branches, from the number `since` on, each after its parent."""
        found: dict[int, Moment[P]] = {}
        for branch in self.branches:
            moment: Moment[P] | None = branch.tip
            while moment and moment.number >= since and moment.number not in found:
                found[moment.number] = moment
                moment = moment.parent
        return [found[number] for number in sorted(found)]
