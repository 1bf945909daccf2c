"""The players' choices at the muster. They are kept as a list, so that a split can be undone."""

from contextlib import suppress
from typing import NamedTuple

from vtt.engine.events import Refusal
from vtt.engine.offers import refusal_of
from vtt.games.alternating.rules.forces import Reserve
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn import muster


class Split(NamedTuple):
    """The choice to split a unit in two."""

    unit: str


class Placement(NamedTuple):
    """The choice of where a unit starts: in reserve, aboard a transport, or else deployed."""

    unit: str
    reserve: Reserve | None = None
    aboard: str | None = None


class MusterDraft:
    """The muster as it stands.

    `listed` is the position as the scenario gives it, and `position` as it would start.
    """

    def __init__(self, listed: Battle) -> None:
        self.listed = listed
        self._waived = listed.rules.allow_oversize
        self._choices: list[Split | Placement] = []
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

    def choose(self, choice: Split | Placement) -> None:
        self._choices.append(choice)
        self._replay()

    def refusal(self, placement: Placement) -> Refusal | None:
        """Why the unit cannot start there, or None if it can."""
        return refusal_of(lambda: muster.with_starting_place(self.position, *placement))

    def must_split(self, whole: str) -> bool:
        """Whether the cap leaves the owner of a listed unit no choice."""
        return whole not in muster.divided(self.listed).units

    def rejoin(self, whole: str) -> None:
        """Undoes a split. The unit goes back to the place that it had before it."""
        gone = {part.id for part in self.position.units.values() if part.origin == whole}
        self._choices = [c for c in self._choices if c != Split(whole) and c.unit not in gone]
        self._replay()

    def _replay(self) -> None:
        """Works out `position` again from the choices."""
        position = muster.divided(self.listed)
        for choice in self._choices:
            if isinstance(choice, Split):
                position = muster.halved(position, choice.unit)
                continue
            # A unit that is whole again may have taken back the seats.
            with suppress(Refusal):
                position = muster.with_starting_place(position, *choice)
        self.position = muster.with_oversize_allowed(position, self._waived)
