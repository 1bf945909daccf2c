"""The column of the new-game screen in which the terms of a match are agreed."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.ui.menus.matches import Match
from vtt.ui.widgets.gui import Gui


@dataclass(frozen=True)
class MatchOptions:
    """The room in which a match's options are drawn. `agree` is given the match whenever one changes."""

    gui: Gui
    room: Rect
    match: Match
    agree: Callable[[Match], None]

    def row(self, top: float, height: float = 38) -> Rect:
        """A row of the column, `top` design pixels down."""
        return Rect(self.room.left, self.room.top + self.gui.px(top), self.room.w, self.gui.px(height))

    def note(self, top: float, words: str) -> None:
        """Draws a line of small print."""
        self.gui.paragraph(words, self.row(top).topleft, self.room.w, 13, SECONDARY)

    def set_rules(self, **changes: object) -> None:
        """Changes house-rule settings of the match."""
        self.agree(self.match.with_rules(**changes))
