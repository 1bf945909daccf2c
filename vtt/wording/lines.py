"""The lines of the log, and their dice."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from vtt.wording.language import _, localised
from vtt.wording.names import Names

# More dice than this are not taken in at a glance.
_HANDFUL = 12


class DieGroup(NamedTuple):
    """One die as the log shows it, or several with the same face: `label` then gives their count."""

    face: int
    tells: bool
    label: str = ""
    discarded: bool = False


@dataclass(frozen=True)
class Throw:
    """Dice thrown together, with their `verdict` and the `working` of the score that they needed.

    `effective` marks those that passed or had an effect. Any that are marked `discarded` were re-rolled or
    dropped, and are shown struck out. `weapon` names what they are rolled for, if the verdict does not.
    """

    faces: tuple[int, ...]
    effective: tuple[bool, ...]
    sides: int
    verdict: str
    working: str = ""
    discarded: tuple[bool, ...] = ()
    weapon: str = ""

    @property
    def heaps(self) -> list[DieGroup]:
        """The dice to show: each by itself or, beyond a handful, each face with its count.

        Grouped, the effective ones come first, and the discarded ones last.
        """
        marks = zip(self.faces, self.effective, self.discarded or [False] * len(self.faces), strict=True)
        dice = [DieGroup(face, tells and not gone, "", gone) for face, tells, gone in marks]
        if len(dice) <= _HANDFUL:
            return dice
        heaps = (die._replace(label=f"×{count}") for die, count in Counter(dice).items())
        return sorted(heaps, key=lambda heap: (heap.discarded, not heap.tells, -heap.face))


@dataclass(frozen=True)
class Line:
    """One line of the log, with its dice. `subject` names who acts, and `side` is theirs.

    With no `text`, its dice belong to the line before. A `heading` parts the log. A `recurring` line comes at
    each step of one deed: the log keeps one, and the table has no caption for it.
    """

    text: str
    side: str | None = None
    subject: str = ""
    throws: tuple[Throw, ...] = ()
    heading: bool = False
    recurring: bool = False


def result_text(winner: str | None, names: Names) -> str:
    """The result of a game, as in "Victory for Blue" or "A draw"."""
    return _("Victory for {side}", side=names.side(winner)) if winner else _("A draw")


def objective_name(names: Names, number: int) -> str:
    """An objective's own name, or else "Objective 2". `number` counts from 1."""
    return localised(names.position.setup.objectives[number - 1].name) or _(
        "Objective {number}", number=number
    )
