"""A scenario's own words, and what is said of it."""

from vtt.engine.position import Position
from vtt.engine.setup import Setup, Text
from vtt.wording.language import _, language
from vtt.wording.numbers import decimal, stated


def size_text(setup: Setup) -> str:
    return f"{decimal(setup.table.width, '0.##')} × {stated(setup, setup.table.height)}"


def reworded(text: Text | None, words: str) -> Text | None:
    """In the language in use: any other wordings stay. With no words there is no text."""
    if not words:
        return None
    return words if text is None or isinstance(text, str) else {**text, language(): words}


def lacks_units(position: Position) -> str:
    """Why it cannot be played, if a side has nobody."""
    if len({unit.side for unit in position.units.values() if not unit.dummy}) == 2:
        return ""
    return _("A game needs units on both sides. Add them in the editor, with its Units tool.")
