"""What the timeline and the battle report must know of a game's events."""

from typing import ClassVar, NamedTuple

from vtt.catalogue import game_of
from vtt.engine.events import Event
from vtt.engine.position import Position


class Trial(NamedTuple):
    """So many `tests` that each had this `chance`, and how many of them passed."""

    tests: int
    chance: float
    passes: int


class ReportAdapter:
    """A game's answers about its events. This base class gives the answers of a game with none.

    An event of the kind `activation` opens an activation, and names its side. The rolls whose purpose is in
    `better_low` are lucky with a low face.
    """

    activation: ClassVar[str] = ""
    better_low: ClassVar[frozenset[str]] = frozenset()

    def chosen(self, activation: Event) -> bool:
        """Whether a player's order opened the activation, which then starts one order earlier."""
        return False

    def conceals(self, view: Position, side: str) -> bool:
        """Whether the side may have figures that the view leaves out."""
        return False

    def trials(self, roll: Event) -> list[Trial]:
        """The tests in a roll. There are none in one that gives an amount, and neither passes nor fails."""
        return []


def report_adapter_of(position: Position) -> ReportAdapter:
    """The adapter of the position's game."""
    return game_of(position).report_adapter()
