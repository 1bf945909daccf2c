"""The lines of the log, and their dice."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from vtt.wording.language import _, spoken
from vtt.wording.names import Names

# More dice than this are not taken in at a glance.
_HANDFUL = 12


class Heap(NamedTuple):
    """Like dice, shown as one."""

    face: int
    tells: bool
    label: str = ""


@dataclass(frozen=True)
class Throw:
    """Dice thrown together. `telling` marks those that passed or had an effect."""

    faces: tuple[int, ...]
    telling: tuple[bool, ...]
    sides: int
    verdict: str
    working: str = ""

    @property
    def heaps(self) -> list[Heap]:
        """Each die by itself; or, beyond a handful, each face with its count, those that tell first."""
        dice = list(zip(self.faces, self.telling, strict=True))
        if len(dice) <= _HANDFUL:
            return [Heap(face, tells) for face, tells in dice]
        heaps = (Heap(face, tells, f"×{count}") for (face, tells), count in Counter(dice).items())
        return sorted(heaps, key=lambda heap: (not heap.tells, -heap.face))


@dataclass(frozen=True)
class Line:
    """With no `text`, its dice belong to the line before. A `heading` parts the log.

    A `recurring` line comes at each step of one deed: the log keeps one, and the table has no caption for it.
    """

    text: str
    side: str | None = None
    subject: str = ""
    throws: tuple[Throw, ...] = ()
    heading: bool = False
    recurring: bool = False


def result_text(winner: str | None, names: Names) -> str:
    return _("Victory for {side}", side=names.side(winner)) if winner else _("A draw")


def objective_name(names: Names, number: int) -> str:
    return spoken(names.position.setup.objectives[number - 1].name) or _("Objective {number}", number=number)
