"""The tool that selects anything on the table."""

import shapely

from vtt.drawing.canvas.palette import BRASS, WHITE
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.transforms import rectangle
from vtt.geometry.points import Point
from vtt.ui.editor.problems import fill_faults
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.objectives import objective_at
from vtt.ui.editor.selections.openings import opening_at
from vtt.ui.editor.selections.pieces import Pieces, piece_at
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import figure_at, troops_at
from vtt.ui.editor.tools.dragging import Handling
from vtt.ui.editor.tools.units import click_figure
from vtt.wording.language import _


class Selecting(Handling):
    _box: tuple[Point, Point] | None = None

    def hint(self) -> str:
        return _("Click to select, drag to move. Shift selects several pieces, by clicks or in a box.")

    def pick(self, point: Point) -> Selection | None:
        rank = piece_at(self.editor, point)
        return self._over_terrain(point) or (None if rank is None else Pieces(self.editor, [rank]))

    def _over_terrain(self, point: Point) -> Selection | None:
        return (
            troops_at(self.editor, point)
            or objective_at(self.editor, point)
            or opening_at(self.editor, point)
        )

    def fill(self, sheet: Sheet) -> None:
        if self.editor.selection:
            self.editor.selection.fill(sheet)
            return
        sheet.title(_("Nothing is selected"))
        sheet.note(_("Click anything on the table to change it. The tools on the left add to it."))
        fill_faults(sheet, self.editor)

    def grab(self, point: Point) -> bool:
        editor, on_handle = self.editor, self.handle_at(point)
        if editor.shift and not on_handle:
            self._box = (point, point)
            return True
        # A figure that stands in a selected wood is what the hand means.
        if (
            isinstance(editor.selection, Pieces)
            and not on_handle
            and (figure_at(editor, point) or objective_at(editor, point))
        ):
            editor.select(None)
        return super().grab(point)

    def drag(self, point: Point) -> None:
        super().drag(point)
        self._box = self._box and (self._box[0], point)

    def drop(self) -> None:
        if self._box:
            box = shapely.MultiPoint(self._box).envelope
            self._select(
                {
                    *self._ranks(),
                    *(rank for rank, shape in enumerate(self.editor.survey.shapes) if box.covers(shape)),
                }
            )
        super().drop()

    def cancel(self) -> bool:
        box, self._box = self._box, None
        return super().cancel() or box is not None

    def click(self, point: Point) -> None:
        if self.editor.shift:
            self._select(
                self._ranks() ^ {rank for rank in [piece_at(self.editor, point)] if rank is not None}
            )
        elif not click_figure(self.editor, point):
            super().click(point)

    def draw(self, pen: Pen) -> None:
        point = self.editor.pointer
        if self._box:
            pen.line([*rectangle(*self._box), self._box[0]], BRASS, 1, dash=DASHED)
        elif (
            point
            and not (self._edit or self._over_terrain(point))
            and (rank := piece_at(self.editor, point)) is not None
        ):
            pen.outline(self.editor.survey.shapes[rank], WHITE, 1)
        super().draw(pen)

    def _ranks(self) -> set[int]:
        return set(self.editor.selection.ranks) if isinstance(self.editor.selection, Pieces) else set()

    def _select(self, ranks: set[int]) -> None:
        self.editor.select(Pieces(self.editor, ranks) if ranks else None)
