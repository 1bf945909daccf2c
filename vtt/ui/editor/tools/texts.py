"""A scenario's own words, and what is said of it."""

from vtt.engine.position import Position
from vtt.engine.setup import Setup, Text
from vtt.wording.language import _, language
from vtt.wording.numbers import decimal, shown_unit, with_unit


def sides_text(setup: Setup, first: float, second: float) -> str:
    """Two lengths as "120 × 80 cm", in the unit on display."""
    unit, times = shown_unit(setup.table.unit)
    return with_unit(unit, " × ".join(decimal(side * times, "0.##") for side in (first, second)))


def size_text(setup: Setup) -> str:
    """The table's size, such as "120 × 80 cm"."""
    return sides_text(setup, setup.table.width, setup.table.height)


def reworded(text: Text | None, words: str) -> Text | None:
    """A text with `words` as its wording in the language in use, or None if there are no words.

    Its wordings in other languages stay.
    """
    if not words:
        return None
    return words if text is None or isinstance(text, str) else {**text, language(): words}


def lacks_units(position: Position) -> str:
    """Why the scenario cannot be played if a side has no unit, and otherwise ""."""
    if len({unit.side for unit in position.units.values() if not unit.dummy}) == 2:
        return ""
    return _("A game needs units on both sides. Add them in the editor, with its Units tool.")
