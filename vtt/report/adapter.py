"""What the story and the report must know of a game's events. As it stands, it knows nothing."""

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
    """An event of the kind `activation` opens one, and names its side.

    The rolls whose purpose is `better_low` are lucky with a low face.
    """

    activation: ClassVar[str] = ""
    better_low: ClassVar[frozenset[str]] = frozenset()

    def chosen(self, activation: Event) -> bool:
        """Whether a player's order opened it, so that it starts at the choice, one order earlier."""
        return False

    def conceals(self, view: Position, side: str) -> bool:
        """Whether the side may have figures that the view leaves out."""
        return False

    def trials(self, roll: Event) -> list[Trial]:
        """Empty for a roll that gives an amount, and is neither passed nor failed."""
        return []


def report_adapter_of(position: Position) -> ReportAdapter:
    """The adapter of the position's game."""
    return game_of(position).report_adapter()
