"""A side panel that scrolls, with the one value being typed in it and its open list."""

from collections.abc import Callable

from pygame import Rect

from vtt.ui.editor.rows import RowLayout
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.number_fields import ValueFields


class ScrollingPanel:
    """A scrolling column of rows.

    `refuse` is told why a typed value was refused. The screen must draw the `dropdown`'s list last.
    """

    def __init__(self, refuse: Callable[[str], object] = lambda why: None) -> None:
        self.typing = ValueFields(refuse)
        self.dropdown = Dropdown()
        self.busy = False
        self._heights: dict[str, int] = {}

    def draw(self, gui: Gui, room: Rect, page: str, fill: Callable[[RowLayout], object], now: float) -> None:
        """Draws the rows that `fill` adds. Each `page` keeps its own scroll position.

        A page's height is known only once it is drawn, so the panel stays `busy` for another frame when that
        changes.
        """
        before = self._heights.get(page, 0)
        with gui.scrolling(page, room, before) as top:
            layout = RowLayout(gui, room.move_to(top=top), self.typing, self.dropdown, now)
            fill(layout)
        self._heights[page] = layout.top - top
        self.busy = self._heights[page] != before or self.typing.name is not None
