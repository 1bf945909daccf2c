"""What the timeline and the battle report must know of a game's events."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from vtt.catalogue import game_of
from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.engine.rolls import Die, DieTest


class Trial(NamedTuple):
    """So many `tests` that each had this `chance`, and how many of them passed."""

    tests: int
    chance: float
    passes: int


def trial_of_test(die: Die, test: Mapping[str, Any]) -> Trial:
    """A test on each of some dice, from its part of a roll event. T14: an extra hit is not a pass.

    A die that a rule had rolled again is one test, at the `chance` that the re-roll gave it.
    """
    plain = DieTest(die, test["needs"])
    gone = test.get("discarded", ())
    faces = [face for index, face in enumerate(test["dice"]) if index not in gone]
    return Trial(len(faces), test.get("chance", plain.chance), sum(map(plain.passes, faces)))


def trial_of_rule(die: Die, roll: Mapping[str, Any]) -> Trial:
    """T14: the die of a rule's condition. One that acts only on the worst faces is passed by missing them."""
    least, most = roll["faces"]
    faces = [face for face in range(1, die.sides + 1) if least <= face <= most]
    best, worst = (1, die.sides) if die.roll_under else (die.sides, 1)
    chance, dice, shown = len(faces) / die.sides, len(roll["dice"]), sum(f in faces for f in roll["dice"])
    missed = worst in faces and best not in faces
    return Trial(dice, 1 - chance, dice - shown) if missed else Trial(dice, chance, shown)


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
