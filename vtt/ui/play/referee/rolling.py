"""An order or an intervention that stops for real dice or for a re-roll, and is then tried again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from vtt.engine.events import Event, uncovers
from vtt.engine.position import Position
from vtt.engine.real_dice import DiceWanted, Handful, RerollOffered, by_hand
from vtt.session.commands import Command, GiveOrder, SuspendOrder
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Moment
from vtt.session.unfinished import UnfinishedOrder


class DiceSoFar(NamedTuple):
    """The real dice given so far: the finished `handfuls`, and the `faces` of the current one.

    `sides` stay as at the first attempt, or the handfuls would go to other rolls.
    The command no longer pauses for a re-roll of the sides that have `hurried` it.
    """

    sides: tuple[str, ...]
    handfuls: tuple[Handful, ...] = ()
    faces: tuple[int, ...] = ()
    hurried: tuple[str, ...] = ()


@dataclass
class PendingRoll:
    """A command that waits for a roll of real dice. An intervention has no `order`.

    It is tried `again` with the `earlier` dice and these `faces`. If it waits for a re-roll, they
    hold the index of the die that is picked, if any.
    """

    seat: HotSeat[Position]
    moment: Moment[Position]
    order: UnfinishedOrder | None
    wanted: DiceWanted
    earlier: DiceSoFar
    again: Callable[[], object]
    faces: list[int]

    @property
    def sealed(self) -> bool:
        """Whether the command has already rolled a die or revealed a secret."""
        thrown = self.wanted.dice.throws != self.moment.game.dice.throws
        return thrown or any(map(uncovers, self.wanted.events))

    @property
    def may_cancel(self) -> bool:
        """Whether it may be given up. Between two players, giving up a sealed one would be a free undo."""
        return self.seat.solo or not self.sealed

    def rolled(self) -> DiceSoFar:
        """The dice so far, with this roll too. The engine rolls the faces that are missing."""
        handful = (*self.faces, *[None] * (self.wanted.count - len(self.faces)))
        return self.earlier._replace(handfuls=(*self.earlier.handfuls, handful), faces=())

    def hurry(self) -> None:
        """Has the command go on with no more pauses, but for the other side's paid re-rolls."""
        game = self.seat.session.game
        sides = [side_rolling(self.seat, self.wanted)] if game.dice.paid_rerolls else game.position.setup.side
        self.earlier = self.earlier._replace(hurried=(*self.earlier.hurried, *sides))

    def autosave(self) -> None:
        """Autosaves the order as far as it has got."""
        if self.order:
            sides, handfuls, faces = self.earlier.sides, self.earlier.handfuls, tuple(self.faces)
            held = replace(self.order, sides=sides, handfuls=handfuls, faces=faces, sealed=self.sealed)
            self.seat.submit(SuspendOrder(held))


def side_rolling(seat: HotSeat[Position], wanted: DiceWanted) -> str:
    """The side whose roll it is."""
    position = seat.session.game.position
    figure = position.figures.get(wanted.by)
    return figure.side if figure else position.owners.get(wanted.by, wanted.by)


def attempt(
    seat: HotSeat[Position], command: Command, again: Callable[[], object], so_far: DiceSoFar
) -> list[Event] | PendingRoll:
    """The events of the command, or the roll that it stops at. Raises `Refusal`."""
    order = UnfinishedOrder(command.order, tuple(command.plan)) if isinstance(command, GiveOrder) else None
    while True:
        try:
            with by_hand(so_far.handfuls, so_far.sides):
                return seat.submit(command)
        except DiceWanted as wanted:
            faces = list(so_far.faces[: wanted.count])
            rolling = PendingRoll(seat, seat.session.now, order, wanted, so_far, again, faces)
            # The secrets may have been put away since, and then to ask would betray the roll.
            known = wanted.secret is None or wanted.secret in seat.sides
            unwanted = side_rolling(seat, wanted) in (*so_far.hurried, *seat.bots)
            if known and not (isinstance(wanted, RerollOffered) and unwanted):
                return rolling
            so_far = rolling.rolled()
