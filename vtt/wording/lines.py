"""The lines of the log, and the sentences for the events of the table rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from vtt.wording.language import _, ngettext, spoken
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


def table_sentence(kind: str, values: Mapping[str, Any], words: dict[str, Any], names: Names) -> str:
    match kind:
        case "deployed":
            return _("{unit} deployed", **words)
        case "lost":
            count = len(values["figures"])
            return ngettext("{unit} lost {count} figure", "{unit} lost {count} figures", count, **words)
        case "destroyed" if values["points"]:
            words["side"] = names.side(values["side"])
            return ngettext(
                "{unit} destroyed: {count} point for {side}",
                "{unit} destroyed: {count} points for {side}",
                values["points"],
                **words,
            )
        case "destroyed":
            return _("{unit} destroyed", **words)
        case "objective":
            words["unit"] = names.side(values["side"])
            words["objective"] = objective_name(names, values["objective"])
            return ngettext(
                "{unit} held {objective}: {count} point",
                "{unit} held {objective}: {count} points",
                values["points"],
                **words,
            )
        case "taken-back-by-consent":
            return _("An order was taken back, with the consent of {side}", side=names.side(values["side"]))
        case "branched-by-consent":
            return _("By agreement, play went back to here on a new branch")
        case "branch-resumed":
            return _("By agreement, play came back to this branch")
        case "handed-over":
            first = values["side"] == names.position.setup.sides[0].id
            side = _("Blue") if first else _("Orange")
            return (
                _("A bot now plays {side}", side=side)
                if values["bot"]
                else _("A player now plays {side}", side=side)
            )
        case "solo":
            return _("From here on one player plays both sides, and undo needs no consent")
        case "two-players":
            return _("From here on two players play, and undoing a roll needs consent")
        case "new-dice":
            return _("From here on the dice are new")
        case "forced":
            return _("The next dice or cards were fixed")
    return ""
