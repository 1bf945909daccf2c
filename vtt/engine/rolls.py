"""Tests on dice. The same record is rolled by the rules, and gives its chance to the odds and the bots."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

_NO_LIMIT = 1000


class Die(NamedTuple):
    """How a game reads a die: as passing on its target or more, or with `roll_under` on its target or less.

    The target is held between `lowest` and `highest`, so that some faces always pass or always fail.
    """

    sides: int
    roll_under: bool = False
    lowest: int = -_NO_LIMIT
    highest: int = _NO_LIMIT


@dataclass(frozen=True)
class DieTest:
    """The same test on each of `dice` dice. The `modifiers`, named by their causes, are added to the die."""

    die: Die
    score: int
    modifiers: Mapping[str, int] = field(default_factory=dict)
    dice: int = 1
    weapon: str | None = None

    @property
    def needs(self) -> int:
        """The worst face that passes."""
        return max(min(self.score - sum(self.modifiers.values()), self.die.highest), self.die.lowest)

    def passes(self, face: int) -> bool:
        return face <= self.needs if self.die.roll_under else face >= self.needs

    @property
    def chance(self) -> float:
        """The chance that one die passes."""
        sides = self.die.sides
        faces = self.needs if self.die.roll_under else sides + 1 - self.needs
        return min(max(faces, 0), sides) / sides

    @property
    def expected_passes(self) -> float:
        return self.dice * self.chance

    def modified(self, modifiers: Mapping[str, int]) -> "DieTest":
        """The test with more modifiers. One of the same cause is replaced."""
        return DieTest(self.die, self.score, {**self.modifiers, **modifiers}, self.dice, self.weapon)


@dataclass(frozen=True)
class TotalTest:
    """One test on the sum of `dice` dice and a `modifier`."""

    die: Die
    dice: int
    score: int
    modifier: int = 0

    def missed_by(self, total: int) -> int:
        """By how much that total of the dice fails; 0 if it passes."""
        above = total + self.modifier - self.score
        return max(above if self.die.roll_under else -above, 0)

    def passes(self, total: int) -> bool:
        return not self.missed_by(total)

    @property
    def totals(self) -> Mapping[int, float]:
        """The chance of each total of the dice."""
        return total_chances(self.dice, self.die.sides)

    @property
    def chance(self) -> float:
        return sum(share for total, share in self.totals.items() if self.passes(total))


@cache
def total_chances(dice: int, sides: int) -> Mapping[int, float]:
    """The chance of each sum of so many dice."""
    chances = {0: 1.0}
    for _ in range(dice):
        after = defaultdict[int, float](float)
        for total, share in chances.items():
            for face in range(1, sides + 1):
                after[total + face] += share / sides
        chances = dict(after)
    return chances
