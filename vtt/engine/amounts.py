"""A number that may be dice, such as 2, D3, 2D6 or D3+3."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from vtt.engine.rolls import DiceSum, total_chances
from vtt.engine.special.records import Applied

D6 = 6
MOST_DICE, LARGEST_AMOUNT = 20, 100

_WRITTEN = re.compile(r"(?:(\d{0,4})D([36]))(?:\+(\d{1,4}))?|(\d{1,4})", re.ASCII)


@dataclass(frozen=True)
class Amount:
    """A fixed number, a roll of `dice`, or their sum."""

    plus: int = 0
    dice: int = 0
    sides: Literal[3, 6] = 6

    @classmethod
    def read(cls, text: str) -> "Amount | None":
        """The amount that the text spells, or None."""
        found = _WRITTEN.fullmatch(text.upper().replace(" ", ""))
        if found is None:
            return None
        dice, sides, plus, fixed = found.groups()
        if fixed:
            return cls(int(fixed))
        return cls(int(plus or 0), int(dice or 1), 3 if sides == "3" else 6)

    @classmethod
    def of(cls, written: int | str) -> "Amount":
        """An amount in a special rule, which has been checked already."""
        return cls.read(written) or NONE if isinstance(written, str) else cls(written)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        dice = f"{self.dice if self.dice > 1 else ''}D{self.sides}"
        return f"{dice}+{self.plus}" if self.plus else dice

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2

    def total(self, faces: Sequence[int]) -> int:
        """The amount for these faces of D6s. A D3 is a D6 halved, rounded up."""
        return self.plus + sum(math.ceil(face * self.sides / D6) for face in faces)

    def under(self, effects: Iterable[Applied], floor: int = 0) -> DiceSum:
        """T14: the amount as special rules leave it. They take it no lower than `floor`."""
        amount, effects = self, tuple(effects)
        for applied in effects:
            if "set" in applied.effect:
                amount = Amount.of(applied.effect["set"])
        return DiceSum(
            amount.dice, amount.sides, amount.plus, effects, floor=min(floor, amount.plus + amount.dice)
        )

    def chances(self) -> dict[int, float]:
        """The chance of each total."""
        return {self.plus + total: share for total, share in total_chances(self.dice, self.sides).items()}


NONE, ONE = Amount(0), Amount(1)
