"""One branch of a game as a row of stops, holding only what the screen may show. It runs no rule."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.report.adapter import report_adapter_of
from vtt.session.commands import SetNote
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Branch, Journal, Moment
from vtt.wording.language import _
from vtt.wording.lines import Line
from vtt.wording.log import log_line
from vtt.wording.names import Names
from vtt.wording.phrasebook import names_for

StepSize = Literal["order", "activation", "turn"]

_RULINGS = ("referee-", "rules-changed", "forced")


@dataclass
class Stop:
    """One step of a story: an order, or several where counting them would betray a secret.

    It shows the table at `moment`. `turn` is 0 during the deployment.
    """

    moment: Moment[Position]
    moments: list[Moment[Position]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    turn: int = 0

    @cached_property
    def rulings(self) -> list[Event]:
        """What a referee did, fixed dice and changes of rules included."""
        return [event for event in self.events if event.kind.startswith(_RULINGS)]


def branch_name(journal: Journal[Position], branch: Branch[Position]) -> str:
    """What a branch is called: its given name, or else "Main line" or "Branch 2"."""
    index = journal.branches.index(branch)
    if branch.name:
        return branch.name
    return _("Branch {number}", number=index + 1) if index else _("Main line")


def turn_name(turn: int) -> str:
    """The name of a turn, as in "Turn 3". Turn 0 is the deployment."""
    return _("Turn {turn}", turn=turn) if turn else _("Deployment")


class Story:
    """One branch of a game as a list of stops, for the timeline and the battle report.

    It runs to the branch's tip, so the stops after `now` are orders that were undone. `turns` gives the stop
    where each turn opens, and `activations` the side of each stop that opens one. Where a player picks the
    unit, that is the stop before the pick.
    """

    def __init__(self, seat: HotSeat[Position], branch: Branch[Position]) -> None:
        position = seat.session.game.position
        self.seat, self.branch = seat, branch
        self.adapter = report_adapter_of(position)
        # The game being played decides: a finished branch must not give away the secrets of one that is not.
        self.sides = frozenset(position.setup.side) if position.result else seat.sides
        self.keeps_secrets = self.sides != frozenset(position.setup.side)
        self.stops: list[Stop] = []
        self.turns: dict[int, int] = {}
        self.activations: dict[int, str] = {}
        self._make_stops()
        self.stop_of = {moment: index for index, stop in enumerate(self.stops) for moment in stop.moments}
        self.now = self.stop_of[branch.now]
        self.last = len(self.stops) - 1

    def _make_stops(self) -> None:
        """Groups the branch's moments into `stops`, and fills `turns` and `activations`."""
        remarks: dict[int, list[Event]] = {}
        for depth, event in self.branch.remarks:
            remarks.setdefault(depth, []).extend(filter(None, [event.known(self.sides)]))
        path = self.branch.tip.path()
        # Nobody can play on from before the first die or card.
        begin = next((depth for depth, moment in enumerate(path) if moment.cause == "begin"), 0)
        sides = self.seat.view.setup.sides
        secret_sides = {side.id for side in sides if side.deploys_in_secret} - self.sides
        # The kind of the last event, if the screen's sides saw only a stand-in for it.
        masked_kind = ""
        turn = 0
        for depth, moment in enumerate(path):
            visible = [
                (seen, seen is not event) for event in moment.events if (seen := event.known(self.sides))
            ]
            # How many orders placed or moved a side's markers says what is under them.
            goes_on = False
            if visible and masked_kind != self.adapter.activation:
                first, stands_in = visible[0]
                goes_on = stands_in and first.kind == masked_kind
            # So would the steps of a deployment that was made behind the curtain.
            behind_curtain = not turn and moment.side in secret_sides and moment.side == path[depth - 1].side
            merged = self.keeps_secrets and (not visible or goes_on or behind_curtain)
            if not self.stops or (depth > begin and not merged):
                self.stops.append(Stop(moment))
            stop, index = self.stops[-1], len(self.stops) - 1
            if visible or depth == begin or moment is self.branch.now:
                stop.moment = moment
            for event, stands_in in visible:
                masked_kind = event.kind if stands_in else ""
                if event.kind == "turn":
                    turn = event.values["turn"]
                    self.turns[turn] = index
                elif event.kind == self.adapter.activation:
                    opens_at = index - 1 if self.adapter.chosen(event) else index
                    self.activations[max(opens_at, 0)] = event.values["side"]
            stop.moments.append(moment)
            stop.events += [*(event for event, _stands_in in visible), *remarks.get(depth, ())]
            stop.turn = turn

    @cached_property
    def names(self) -> Names:
        return names_for(self.branch.tip.game.position, self.seat.players)

    def view(self, index: int) -> Position:
        """The position at a stop, as the screen may show it.

        Raises `BadInput` if that moment of a save is damaged.
        """
        return self.stops[index].moment.game.position.known(self.sides)

    def events(self, after: int, until: int) -> list[Event]:
        """The events of the stops that follow `after`, up to and including `until`."""
        return [event for stop in self.stops[after + 1 : until + 1] for event in stop.events]

    @cached_property
    def lines(self) -> list[list[Line]]:
        """The log of each stop."""
        logs: list[list[Line]] = []
        previous = None
        for stop in self.stops:
            logs.append([])
            for line in filter(None, (log_line(event, self.names) for event in stop.events)):
                if not (line.recurring and line == previous):
                    logs[-1].append(line)
                previous = line
        return logs

    def step(self, index: int, stride: StepSize, direction: int) -> int:
        """The next stop in that `direction` (1 or -1) where an order, an activation or a turn opens.

        With none, it is the end.
        """
        if stride == "order":
            return min(max(index + direction, 0), self.last)
        marks = sorted({0, self.last, *self.turns.values(), *(self.activations if stride != "turn" else ())})
        place = bisect_right(marks, index) if direction > 0 else bisect_left(marks, index) - 1
        return marks[min(max(place, 0), len(marks) - 1)]

    def note(self, index: int) -> str:
        """The players' notes on a stop, joined. Empty if there is none."""
        notes = self.seat.session.journal.notes
        return " · ".join(notes[m.number] for m in self.stops[index].moments if m.number in notes)

    def annotate(self, index: int, note: str) -> None:
        """Sets the note of a stop, in place of every note that it had."""
        session, stop = self.seat.session, self.stops[index]
        for moment in stop.moments:
            if moment is not stop.moment and moment.number in session.journal.notes:
                self.seat.submit(SetNote(moment, ""))
        self.seat.submit(SetNote(stop.moment, note))

    def fork(self, other: Branch[Position]) -> int:
        """The last stop that the story shares with another branch."""
        moment = other.tip
        while moment not in self.stop_of and moment.parent:
            moment = moment.parent
        return self.stop_of[moment]

    def place(self, index: int) -> str:
        """Where a stop is in the game, as in "Turn 2, order 14"."""
        return _("{turn}, order {number}", turn=turn_name(self.stops[index].turn), number=index)
