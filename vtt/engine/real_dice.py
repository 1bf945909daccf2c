"""Dice rolled by hand. An order stops at the first roll with no faces, and is played again once it has them.

The faces are lent for one attempt and are no part of the game, so a script is never asked for any.
The pause to roll one die again works in the same way.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vtt.engine.dice import Dice
from vtt.engine.events import Event
from vtt.engine.setup import Text

# The answer to one request. The engine rolls the dice that are None.
Handful = Sequence[int | None]
# Where a face came from, in a game that uses real dice.
Source = Literal["hand", "computer", "fixed"]


@dataclass(frozen=True)
class Target:
    """What one die must roll: `needs` or more, or with `low` that or less. It `shakes` up to that face.

    Dice that give an `amount`, such as D3+1, have nothing to reach: any face will do.
    """

    needs: int = 1
    low: bool = False
    weapon: Text | None = None
    shakes: int | None = None
    amount: str = ""

    def is_met_by(self, face: int) -> bool:
        """Whether that face has any effect."""
        return face <= max(self.needs, self.shakes or 0) if self.low else face >= self.needs


@dataclass(eq=False)
class DiceWanted(Exception):
    """Stops an order to ask the players for a roll.

    `by` is the unit or the side that rolls. `events` and `dice` are as the order has left them so far.
    """

    purpose: str
    count: int
    sides: int
    by: str
    events: Sequence[Event]
    dice: Dice
    # The side that alone may know of this roll.
    secret: str | None = None
    # For the first dice, or all of them, where the rule has a number to reach.
    targets: Sequence[Target] = ()


class ShownDie(NamedTuple):
    """A die that has been rolled. It is `fresh` unless it is itself a re-roll."""

    face: int
    fresh: bool


@dataclass(eq=False)
class RerollOffered(DiceWanted):
    """Stops an order after a roll, for the players to roll one of the dice `shown` again.

    It wants no faces. The handful that answers it holds that die's index, or is empty.
    """

    shown: Sequence[ShownDie] = ()


class ManualDice:
    """The faces typed in for one attempt at an order.

    They include the secret rolls of `sides`. To ask for any other secret roll would betray it.
    """

    def __init__(self, handfuls: Sequence[Handful], sides: Collection[str]) -> None:
        self.sides = sides
        self._handfuls = list(handfuls)
        # Asked for ahead of need, by purpose.
        self.spare: dict[str, list[int | None]] = {}

    def take(self, count: int, wanted: DiceWanted) -> list[int | None]:
        """The next `count` faces. Raises `wanted` if they have not been typed in yet."""
        spare = self.spare.setdefault(wanted.purpose, [])
        if len(spare) < count:
            if not self._handfuls:
                wanted.count -= len(spare)
                raise wanted
            spare += self._handfuls.pop(0)
        taken = spare[:count]
        del spare[:count]
        return taken

    def pick(self, offer: RerollOffered) -> int | None:
        """The index of the die to roll again, if any. Raises `offer` if it has not been answered yet."""
        if not self._handfuls:
            raise offer
        answer = self._handfuls.pop(0)
        return next((index for index, die in enumerate(offer.shown) if die.fresh and index in answer), None)


MANUAL_DICE: ContextVar[ManualDice | None] = ContextVar("manual_dice", default=None)


@contextmanager
def by_hand(handfuls: Sequence[Handful], sides: Collection[str]) -> Iterator[None]:
    """A context in which a game with real dice takes the `handfuls` in turn, then raises `DiceWanted`."""
    token = MANUAL_DICE.set(ManualDice(handfuls, sides))
    try:
        yield
    finally:
        MANUAL_DICE.reset(token)
