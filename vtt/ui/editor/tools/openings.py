"""The tool that makes doors, windows and breaches."""

from functools import partial

from vtt.drawing.table.pen import Pen
from vtt.files.editing.entries import Entry
from vtt.files.editing.openings import NARROWEST, Wall, opening_between, opening_on
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.openings import (
    USUAL_WIDTHS,
    add_opening,
    draw_opening,
    opening_at,
    opening_kinds,
    wall_at,
)
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import DraggingTool
from vtt.wording.language import _


class OpeningTool(DraggingTool):
    """The Doors tool: a click on a wall makes an opening, and a drag along it sets the width."""

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self._kind = "door"
        self._widths = dict(USUAL_WIDTHS[editor.table.unit])
        # Where a drag along a wall began: the index of the piece, its wall and the point.
        self._begun: tuple[int, Wall, Point] | None = None
        self._stretched: Entry | None = None

    def hint(self) -> str:
        return _("Click a wall to open it, or drag along the wall for another width.")

    def pick(self, point: Point) -> Selection | None:
        return opening_at(self.editor, point)

    def fill(self, layout: RowLayout) -> None:
        layout.title(_("New opening"))
        layout.choice("opening", opening_kinds(), self._kind, partial(setattr, self, "_kind"))
        widen = partial(self._widths.__setitem__, self._kind)
        layout.length(
            "new-width", _("Width"), self._widths[self._kind], widen, (NARROWEST, 100), self.editor.table.unit
        )
        layout.note(
            _("Figures see through all three, and walk through a door or a breach that their base fits.")
        )
        if self.editor.selection:
            layout.row(8)
            self.editor.selection.fill(layout)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self._stretched:
            draw_opening(pen, self.editor, self._stretched, measured=True)
        elif not self._edit and self.editor.pointer and (new := self._new_at(self.editor.pointer)):
            draw_opening(pen, self.editor, new[1], measured=True)

    def grab(self, point: Point) -> bool:
        if super().grab(point):
            return True
        wall = wall_at(self.editor, point)
        self._begun = (*wall, point) if wall else None
        return wall is not None

    def drag(self, point: Point) -> None:
        super().drag(point)
        if self._begun:
            _index, wall, start = self._begun
            self._stretched = opening_between(wall, self._kind, start, point)

    def drop(self) -> None:
        if self._begun and self._stretched:
            add_opening(self.editor, self._begun[0], self._stretched)
        super().drop()

    def cancel(self) -> bool:
        begun = self._begun is not None
        self._begun = self._stretched = None
        return super().cancel() or begun

    def click(self, point: Point) -> None:
        if new := self._new_at(point):
            add_opening(self.editor, *new)
        else:
            super().click(point)

    def _new_at(self, point: Point) -> tuple[int, Entry] | None:
        """The opening that a click there would make, after the index of its piece."""
        if self.handle_at(point) or self.pick(point) or not (wall := wall_at(self.editor, point)):
            return None
        return wall[0], opening_on(wall[1], self._kind, self.editor.rounded(point), self._widths[self._kind])
