"""The tool that selects anything on the table."""

import shapely

from vtt.drawing.canvas.palette import BRASS, WHITE
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.transforms import rectangle
from vtt.geometry.points import Point
from vtt.ui.editor.problems import fill_problems
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.objectives import objective_at
from vtt.ui.editor.selections.openings import opening_at
from vtt.ui.editor.selections.pieces import TerrainSelection, piece_at
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import figure_at, unit_at
from vtt.ui.editor.tools.dragging import DraggingTool
from vtt.ui.editor.tools.units import click_figure
from vtt.wording.language import _


class EditorSelectTool(DraggingTool):
    """The Select tool. With nothing selected, its panel lists the draft's problems."""

    _box: tuple[Point, Point] | None = None

    def hint(self) -> str:
        return _("Click to select, drag to move. Shift selects several pieces, by clicks or in a box.")

    def pick(self, point: Point) -> Selection | None:
        index = piece_at(self.editor, point)
        return self._over_terrain(point) or (
            None if index is None else TerrainSelection(self.editor, [index])
        )

    def _over_terrain(self, point: Point) -> Selection | None:
        """The unit, objective or opening under a point, which a click prefers to terrain."""
        return (
            unit_at(self.editor, point) or objective_at(self.editor, point) or opening_at(self.editor, point)
        )

    def fill(self, layout: RowLayout) -> None:
        if self.editor.selection:
            self.editor.selection.fill(layout)
            return
        layout.title(_("Nothing is selected"))
        layout.note(_("Click anything on the table to change it. The tools on the left add to it."))
        fill_problems(layout, self.editor)

    def grab(self, point: Point) -> bool:
        editor, on_handle = self.editor, self.handle_at(point)
        if editor.shift and not on_handle:
            self._box = (point, point)
            return True
        # A figure that stands in a selected wood is what the player means.
        if (
            isinstance(editor.selection, TerrainSelection)
            and not on_handle
            and (figure_at(editor, point) or objective_at(editor, point))
        ):
            editor.select(None)
        return super().grab(point)

    def drag(self, point: Point) -> None:
        super().drag(point)
        if self._box:
            self._box = (self._box[0], point)

    def drop(self) -> None:
        if self._box:
            box = shapely.MultiPoint(self._box).envelope
            self._select(
                {
                    *self._indexes(),
                    *(
                        index
                        for index, shape in enumerate(self.editor.terrain_cache.shapes)
                        if box.covers(shape)
                    ),
                }
            )
        super().drop()

    def cancel(self) -> bool:
        begun = self._box is not None
        self._box = None
        return super().cancel() or begun

    def click(self, point: Point) -> None:
        if self.editor.shift:
            index = piece_at(self.editor, point)
            self._select(self._indexes() if index is None else self._indexes() ^ {index})
        elif not click_figure(self.editor, point):
            super().click(point)

    def draw(self, pen: Pen) -> None:
        point = self.editor.pointer
        if self._box:
            pen.line([*rectangle(*self._box), self._box[0]], BRASS, 1, dash=DASHED)
        elif (
            point
            and not (self._edit or self._over_terrain(point))
            and (index := piece_at(self.editor, point)) is not None
        ):
            pen.outline(self.editor.terrain_cache.shapes[index], WHITE, 1)
        super().draw(pen)

    def _indexes(self) -> set[int]:
        return (
            set(self.editor.selection.indexes)
            if isinstance(self.editor.selection, TerrainSelection)
            else set()
        )

    def _select(self, indexes: set[int]) -> None:
        self.editor.select(TerrainSelection(self.editor, indexes) if indexes else None)
