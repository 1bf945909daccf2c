"""A selected objective, and putting one down."""

import math
from functools import partial

import shapely

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.entries import appended, changed, removed, rounded_point
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, shifted
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.state import EditorState, side_names
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.texts import reworded
from vtt.wording.language import _, localised


def objective_at(editor: EditorState, point: Point) -> "ObjectiveSelection | None":
    reach, objectives = editor.camera.length_of(16), editor.position.setup.objectives
    return next(
        (
            ObjectiveSelection(editor, index)
            for index, o in enumerate(objectives)
            if math.dist(o.at, point) <= reach
        ),
        None,
    )


def _draw_reach(pen: Pen, editor: EditorState, at: Point) -> None:
    """Rings an objective, and the distance from which it is held."""
    pen.outline(shapely.Point(at).buffer(editor.position.setup.rules.objective_reach), BRASS, 2, dash=DASHED)
    pen.outline(shapely.Point(at).buffer(editor.camera.length_of(19)), BRASS, 2)


class ObjectiveSelection(Selection):
    """A selected objective."""

    def __init__(self, editor: EditorState, index: int) -> None:
        self.editor = editor
        self._index = index

    def exists(self) -> bool:
        return self._index < len(self.editor.position.setup.objectives)

    def covers(self, point: Point) -> bool:
        return math.dist(self._at(), point) <= self.editor.camera.length_of(16)

    def moved(self, start: Point, end: Point) -> Document:
        at = rounded_point(self.editor.rounded(shifted(self._at(), start, end)))
        after: Document = changed(self.editor.document, ["objectives", self._index], at=at)
        return after

    def draw(self, pen: Pen, preview: Document | None) -> None:
        _draw_reach(pen, self.editor, self._at(preview))

    def delete(self) -> None:
        self.editor.change(removed(self.editor.document, ["objectives"], [self._index]))
        self.editor.select(None)

    def fill(self, layout: RowLayout) -> None:
        objective = self.editor.position.setup.objectives[self._index]
        put = partial(self.editor.set, ["objectives", self._index])
        layout.title(_("Objective {number}", number=self._index + 1))
        layout.entry(
            "objective-name",
            _("Name"),
            localised(objective.name),
            lambda name: put("name", reworded(objective.name, name)),
        )
        layout.number(
            "objective-points",
            _("Points") if objective.at_end else _("Points a turn"),
            objective.points,
            partial(put, "points"),
            (0, 1000),
            whole=True,
        )
        sides = {"": _("Either side"), **side_names(self.editor)}
        layout.pick(
            "objective-side", _("Scores for"), sides, objective.side, lambda side: put("side", side or None)
        )
        label = _("Only at the end of the game")
        layout.switch("objective-at-end", label, objective.at_end, lambda on: put("at_end", on or None))
        layout.buttons(self.delete_button())

    def _at(self, document: Document | None = None) -> Point:
        x, y = (document or self.editor.document)["objectives"][self._index]["at"]
        return (x, y)


class ObjectiveTool(PlacingTool):
    """The temporary tool that puts down one objective."""

    def hint(self) -> str:
        return _("Click where the objective goes.")

    def draw(self, pen: Pen) -> None:
        if self.editor.pointer:
            _draw_reach(pen, self.editor, self.editor.pointer)

    def click(self, point: Point) -> None:
        editor = self.editor
        if not shapely.intersects_xy(editor.table.shape, *point):
            editor.notice = _("This objective is off the table.")
        elif editor.change(
            appended(editor.document, ["objectives"], {"at": rounded_point(editor.rounded(point))})
        ):
            editor.select(ObjectiveSelection(editor, len(editor.position.setup.objectives) - 1))
