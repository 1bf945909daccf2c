"""A side panel that scrolls, with the one value being typed in it and its open list."""

from collections.abc import Callable

from pygame import Rect

from vtt.ui.editor.rows import Sheet
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.number_fields import Typing


class Panel:
    """`refuse` is told why what was typed is no good. Its screen draws the `dropdown`'s list last."""

    def __init__(self, refuse: Callable[[str], object] = lambda why: None) -> None:
        self.typing, self.dropdown = Typing(refuse), Dropdown()
        self.busy = False
        self._heights: dict[str, int] = {}

    def draw(self, gui: Gui, room: Rect, page: str, fill: Callable[[Sheet], object], now: float) -> None:
        """A page's height is known only once it is drawn, so one that has changed is drawn again."""
        before = self._heights.get(page, 0)
        with gui.scrolling(page, room, before) as top:
            sheet = Sheet(gui, room.move_to(top=top), self.typing, self.dropdown, now)
            fill(sheet)
        self._heights[page] = sheet.top - top
        self.busy = self._heights[page] != before or self.typing.name is not None
