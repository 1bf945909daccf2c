"""Drawing an outline: corner by corner, or in one drag."""

import math

from vtt.drawing.canvas.palette import BRASS, WHITE
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.transforms import rectangle
from vtt.geometry.points import Point, bearing, step
from vtt.ui.editor.selections.handles import TURN_STEP
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.texts import sides_text
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _
from vtt.wording.numbers import stated_length

_SAME_CORNER = 8


class OutlineTool(PlacingTool):
    """The base of the tools that draw an outline. `corners` has those that were clicked so far."""

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self.corners: list[Point] = []
        self._drag: tuple[Point, Point] | None = None

    @property
    def half_done(self) -> bool:
        return bool(self.corners)

    def closed(self) -> bool:
        """Whether the outline is an area, and not a line."""
        return True

    def dragged_corners(self, start: Point, end: Point) -> list[Point]:
        """The corners of the shape that one drag makes."""
        return rectangle(start, end) if self.closed() else [start, end]

    def draw_shape(self, pen: Pen, corners: list[Point]) -> None:
        pen.line([*corners, corners[0]], BRASS, 2, dash=DASHED)

    def accept(self, corners: list[Point]) -> bool:
        """Puts a finished outline in the document. Returns False if it is refused."""
        raise NotImplementedError

    def hint(self) -> str:
        if self.corners:
            return _("Click the next corner. Click the last one again, or press Enter, to finish.")
        if self.closed():
            return _("Drag out the whole shape, or click its corners one by one.")
        return _("Drag a straight stretch, or click along its course. Shift keeps to steps of 15°.")

    def buttons(self) -> list[Button]:
        """The Finish and Cancel buttons."""
        enough = self._has_enough_corners()
        return [
            Button("finish", _("Finish"), self.finish if enough else None, icon="check", style="brass"),
            Button("give-up", _("Cancel"), self.cancel if self.corners else None, icon="cross"),
        ]

    def draw(self, pen: Pen) -> None:
        pointer, setup = self.editor.pointer, self.editor.position.setup
        if self._drag:
            self.draw_shape(pen, self.dragged_corners(*self._drag))
            (ax, ay), (bx, by) = self._drag
            length = stated_length(setup, round(math.dist(*self._drag), 1))
            words = (
                sides_text(setup, round(abs(bx - ax), 1), round(abs(by - ay), 1)) if self.closed() else length
            )
            label_point(pen, (bx, by), Label(words))
            return
        corners = list(self.corners)
        if pointer and (aim := self._next_corner(pointer)) not in corners[-1:]:
            corners.append(aim)
        if len(corners) > 1:
            self.draw_shape(pen, corners)
        for corner in corners:
            pen.dot(corner, 4, WHITE)
        if pointer and len(corners) > 1:
            label_point(pen, corners[-1], Label(stated_length(setup, round(math.dist(*corners[-2:]), 1))))

    def grab(self, point: Point) -> bool:
        if not self.corners:
            self._drag = (self._next_corner(point),) * 2
        return True

    def drag(self, point: Point) -> None:
        if self._drag:
            self._drag = self._drag[0], self._next_corner(point, None if self.closed() else self._drag[0])

    def drop(self) -> None:
        stroke, self._drag = self._drag, None
        if stroke and math.dist(*stroke) > self.editor.camera.length_of(2 * _SAME_CORNER):
            self.accept(self.dragged_corners(*stroke))
        # A hand that slips during a click still means a corner.
        elif point := stroke[0] if stroke else self.editor.pointer:
            self.click(point)

    def click(self, point: Point) -> None:
        aim, near = self._next_corner(point), self.editor.camera.length_of(_SAME_CORNER)
        if self.corners and (aim == self.corners[-1] or math.dist(point, self.corners[-1]) <= near):
            self.finish()
        elif len(self.corners) > 2 and (aim == self.corners[0] or math.dist(point, self.corners[0]) <= near):
            self._end(self.corners if self.closed() else [*self.corners, self.corners[0]])
        else:
            self.corners.append(aim)

    def right_click(self, point: Point) -> None:
        if self.corners:
            self.finish()
        else:
            super().right_click(point)

    def finish(self) -> None:
        if self._has_enough_corners():
            self._end(self.corners)
        elif self.corners:
            self.editor.notice = _("It needs another corner.")

    def cancel(self) -> bool:
        begun = bool(self.corners or self._drag)
        self.corners, self._drag = [], None
        return begun

    def take_back(self) -> bool:
        return bool(self.corners and self.corners.pop())

    def _has_enough_corners(self) -> bool:
        return len(self.corners) >= (3 if self.closed() else 2)

    def _end(self, corners: list[Point]) -> None:
        """Offers the outline to `accept`. One that is refused stays, so that corners can be taken back."""
        if self.accept(corners):
            self.corners = []

    def _next_corner(self, point: Point, last: Point | None = None) -> Point:
        """Where a corner would go: snapped to a wall, or with Shift at a round angle from the `last`."""
        last = last or next(reversed(self.corners), None)
        if last and self.editor.shift:
            return step(
                last, round(bearing(last, point) / TURN_STEP) * TURN_STEP, round(math.dist(last, point), 1)
            )
        return self.editor.snapped(point, also=self.corners[:1] if len(self.corners) > 2 else ())
