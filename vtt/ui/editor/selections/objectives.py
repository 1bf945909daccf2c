"""A selected objective, and putting one down."""

import math
from functools import partial

import shapely

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.entries import appended, changed, removed, spot
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, shifted
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.texts import reworded
from vtt.wording.language import _, spoken


def objective_at(editor: EditorState, point: Point) -> "Objective | None":
    reach, objectives = editor.camera.length_of(16), editor.position.setup.objectives
    return next(
        (Objective(editor, rank) for rank, o in enumerate(objectives) if math.dist(o.at, point) <= reach),
        None,
    )


def _draw_reach(pen: Pen, editor: EditorState, at: Point) -> None:
    pen.outline(shapely.Point(at).buffer(editor.position.setup.rules.objective_reach), BRASS, 2, dash=DASHED)
    pen.outline(shapely.Point(at).buffer(editor.camera.length_of(19)), BRASS, 2)


class Objective(Selection):
    def __init__(self, editor: EditorState, rank: int) -> None:
        self.editor = editor
        self._rank = rank

    def exists(self) -> bool:
        return self._rank < len(self.editor.position.setup.objectives)

    def covers(self, point: Point) -> bool:
        return math.dist(self._at(), point) <= self.editor.camera.length_of(16)

    def moved(self, start: Point, end: Point) -> Document:
        at = spot(self.editor.rounded(shifted(self._at(), start, end)))
        after: Document = changed(self.editor.document, ["objectives", self._rank], at=at)
        return after

    def draw(self, pen: Pen, preview: Document | None) -> None:
        _draw_reach(pen, self.editor, self._at(preview))

    def delete(self) -> None:
        self.editor.change(removed(self.editor.document, ["objectives"], [self._rank]))
        self.editor.select(None)

    def fill(self, sheet: Sheet) -> None:
        objective = self.editor.position.setup.objectives[self._rank]
        put = partial(self.editor.set, ["objectives", self._rank])
        sheet.title(_("Objective {number}", number=self._rank + 1))
        sheet.entry(
            "objective-name",
            _("Name"),
            spoken(objective.name),
            lambda name: put("name", reworded(objective.name, name)),
        )
        sheet.number(
            "objective-points",
            _("Points a turn"),
            objective.points,
            partial(put, "points"),
            (0, 1000),
            whole=True,
        )
        sheet.buttons(self.delete_button())

    def _at(self, document: Document | None = None) -> Point:
        x, y = (document or self.editor.document)["objectives"][self._rank]["at"]
        return (x, y)


class Marking(PlacingTool):
    def hint(self) -> str:
        return _("Click where the objective goes.")

    def draw(self, pen: Pen) -> None:
        if self.editor.pointer:
            _draw_reach(pen, self.editor, self.editor.pointer)

    def click(self, point: Point) -> None:
        editor = self.editor
        if not shapely.intersects_xy(editor.table.shape, *point):
            editor.notice = _("This objective is off the table.")
        elif editor.change(appended(editor.document, ["objectives"], {"at": spot(editor.rounded(point))})):
            editor.select(Objective(editor, len(editor.position.setup.objectives) - 1))
