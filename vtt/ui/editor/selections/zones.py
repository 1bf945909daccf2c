"""A selected deployment zone, and drawing one."""

from collections.abc import Sequence

import shapely

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import Pen
from vtt.files.editing.entries import changed, points_of, rounded_point
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, shifted
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.objectives import objective_at
from vtt.ui.editor.selections.outlines import OutlineSelection
from vtt.ui.editor.selections.selection import Handle
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.outline import OutlineTool
from vtt.wording.language import _


class ZoneSelection(OutlineSelection):
    """The selected deployment zone of a side."""

    def __init__(self, editor: EditorState, side_index: int) -> None:
        super().__init__(editor)
        self.side_index = side_index

    def exists(self) -> bool:
        self.corner = None
        return True

    def corners(self) -> list[Point]:
        return list(self.editor.position.setup.sides[self.side_index].zone)

    def with_corners(self, *stages: Sequence[Point]) -> Document:
        after: Document = changed(
            self.editor.written_out,
            ["sides", self.side_index],
            zone=[rounded_point(point) for point in stages[-1]],
        )
        return after

    def covers(self, point: Point) -> bool:
        inside = shapely.intersects_xy(self.editor.position.setup.sides[self.side_index].ground, *point)
        return bool(inside) and not objective_at(self.editor, point)

    def moved(self, start: Point, end: Point) -> Document:
        start, end = self.editor.rounded(start), self.editor.rounded(end)
        return self.with_corners([shifted(corner, start, end) for corner in self.corners()])

    def handles(self) -> list[Handle]:
        return self.corner_handles()

    def problem_with(self, document: Document) -> str:
        ground = shapely.Polygon(document["sides"][self.side_index]["zone"])
        if not ground.is_valid:
            return _(
                "The outline of “{name}” crosses itself, or encloses nothing.", name=_("Deployment zone")
            )
        if not ground.intersection(self.editor.table.shape).area:
            return _("This deployment zone is off the table.")
        return ""

    def draw(self, pen: Pen, preview: Document | None) -> None:
        corners = points_of(preview["sides"][self.side_index], "zone") if preview else self.corners()
        pen.line([*corners, corners[0]], BRASS, 2)

    def delete(self) -> None:
        """Removes the chosen corner, or else gives the side its default zone."""
        if self.corner is None:
            self.editor.set(["sides", self.side_index], "zone", None)
        else:
            self.remove_corner(self.corner)

    def fill(self, layout: RowLayout) -> None:
        layout.title(_("Deployment zone"))
        self.fill_corners(layout)


class ZoneTool(OutlineTool):
    """The temporary tool that draws a side's deployment zone."""

    def __init__(self, editor: EditorState, side_index: int) -> None:
        super().__init__(editor)
        self.zone = ZoneSelection(editor, side_index)

    def accept(self, corners: list[Point]) -> bool:
        if accepted := self.editor.apply(self.zone, self.zone.with_corners(corners)):
            self.editor.select(self.zone)
        return accepted
