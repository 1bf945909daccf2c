"""The tag that says whose rule it is."""

from collections.abc import Sequence

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, SECONDARY, SIDE_COLOURS
from vtt.ui.widgets.controls import draw_tag
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _
from vtt.wording.rulebook.settings import MARKS, MEANINGS
from vtt.wording.rulebook.special import OWN_MARK, OWN_MEANING, OWN_WORD

WIDTH = 112

_INKS = {"text": GOOD, "reading": SIDE_COLOURS[0].text, "added": SECONDARY, OWN_MARK: BRASS}
_WORDS, _MEANINGS = {**MARKS, OWN_MARK: OWN_WORD}, {**MEANINGS, OWN_MARK: OWN_MEANING}


def draw_legend(gui: Gui, room: Rect, shown: Sequence[str]) -> None:
    """Draws each of the tags that are `shown`, with its meaning."""
    step = room.h / len(shown)
    for index, mark in enumerate(shown):
        y = round(room.top + (index + 0.5) * step)
        draw_mark(gui, room.left, y, mark)
        gui.text(_(_MEANINGS[mark]), (room.left + gui.px(WIDTH + 14), y), 14, SECONDARY)


def draw_mark(gui: Gui, left: int, middle: int, mark: str) -> None:
    """Draws one tag, with its meaning as a tip."""
    rect = Rect(0, 0, gui.px(WIDTH), gui.px(20)).move_to(midleft=(left, middle))
    draw_tag(gui, rect, _(_WORDS[mark]), _INKS[mark])
    gui.add(Hotspot(f"mark-{left}-{middle}", rect, tip=Tip(_(_MEANINGS[mark]))))
