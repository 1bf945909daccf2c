"""The players' choices at the muster. They are kept as a list, so that a split can be unmade."""

from contextlib import suppress
from typing import NamedTuple

from vtt.engine.events import Refusal
from vtt.engine.offers import refusal_of
from vtt.games.alternating.rules.forces import Reserve
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn import muster


class Split(NamedTuple):
    unit: str


class Post(NamedTuple):
    unit: str
    reserve: Reserve | None = None
    aboard: str | None = None


class Draft:
    """`listed` is the position as the scenario gives it, and `position` as it would start."""

    def __init__(self, listed: Battle) -> None:
        self.listed = listed
        self._waived = listed.rules.allow_oversize
        self._choices: list[Split | Post] = []
        self._replay()

    @property
    def faults(self) -> list[Refusal]:
        return muster.list_faults(self.position)

    @property
    def waived(self) -> bool:
        return self._waived

    def toggle_waiver(self) -> None:
        self._waived = not self._waived
        self._replay()

    def choose(self, choice: Split | Post) -> None:
        self._choices.append(choice)
        self._replay()

    def refusal(self, post: Post) -> Refusal | None:
        return refusal_of(lambda: muster.posted(self.position, *post))

    def must_split(self, whole: str) -> bool:
        """Whether the cap leaves the owner of a listed unit no choice."""
        return whole not in muster.divided(self.listed).units

    def rejoin(self, whole: str) -> None:
        """It goes back to the place that it had before the split."""
        gone = {part.id for part in self.position.units.values() if part.origin == whole}
        self._choices = [c for c in self._choices if c != Split(whole) and c.unit not in gone]
        self._replay()

    def _replay(self) -> None:
        position = muster.divided(self.listed)
        for choice in self._choices:
            if isinstance(choice, Split):
                position = muster.halved(position, choice.unit)
                continue
            # A unit that is whole again may have taken back the seats.
            with suppress(Refusal):
                position = muster.posted(position, *choice)
        self.position = muster.waived(position, self._waived)
