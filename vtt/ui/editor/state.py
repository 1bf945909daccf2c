"""What every part of the editor works on: the draft, the camera, the selection and snapping."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES, Table
from vtt.files.editing.entries import Entry, changed
from vtt.files.editing.pieces import kind_entries, kinds_of, sample_table, shape_of
from vtt.files.editing.snapping import Gap, WallSnapper
from vtt.files.editing.units import with_sides_written_out
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, Keys
from vtt.geometry.points import Point
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.tools.tool import EditorTool
from vtt.ui.play.table.camera import Camera
from vtt.ui.shell.navigation import Navigation
from vtt.wording.language import localised

_SNAP_PIXELS = 11


class TerrainCache:
    """The kinds, shapes and snapping points of a draft's terrain, kept until the terrain changes.

    `shapes` has one for each entry of the document's terrain, even for a faulty one.
    """

    def __init__(self, draft: Draft) -> None:
        self.table, self.own_kinds = draft.position.setup.table, draft.document.get("kinds")
        self._tolerance = draft.position.setup.rules.tolerance
        self.kind_entries = kind_entries(draft)
        self.kinds = kinds_of(self.kind_entries)
        self.shapes = [shape_of(piece, self.kinds) for piece in draft.document.get("terrain", [])]
        self.snap_points = WallSnapper(self.table)

    @cached_property
    def gaps(self) -> list[Gap]:
        """The hairline gaps between walls."""
        return self.snap_points.gaps(self._tolerance)

    def problem_with(self, pieces: Sequence[Entry]) -> str:
        """Why these pieces could not stand on the table, or "" if they could."""
        findings = ProblemCollector()
        try:
            sample_table(self.table, self.kind_entries, pieces, findings)
        except BadInput as error:
            findings.problems += error.problems
        return findings.problems[0].cause if findings.problems else ""


class EditorState:
    """The draft being edited and what is selected in it. Every edit goes through here.

    A `temporary_tool`, such as the one that puts a unit down, takes the mouse from the strip's tool until its
    job is done. `notice` says why the last edit was refused.
    """

    def __init__(self, navigation: Navigation, draft: Draft) -> None:
        self.navigation, self.draft = navigation, draft
        self.selection: Selection | None = None
        self.temporary_tool: EditorTool | None = None
        self.notice = ""
        self.snaps = True
        self.keeps_right_angles = True
        self.shift = False
        # Where the mouse is on the table, if it is; and the point that the drag has snapped to.
        self.pointer: Point | None = None
        self.snapped_to: Point | None = None
        self._terrain_cache = TerrainCache(draft)
        self._camera = Camera(self.table)
        self._size = (self.table.width, self.table.height)
        self._written_out: tuple[Document | None, Document] = (None, {})

    @property
    def document(self) -> Document:
        return self.draft.document

    @property
    def position(self) -> Position:
        return self.draft.position

    @property
    def table(self) -> Table:
        return self.position.setup.table

    @property
    def terrain_cache(self) -> TerrainCache:
        cache = self._terrain_cache
        if cache.table is not self.table or cache.own_kinds != self.document.get("kinds"):
            self._terrain_cache = TerrainCache(self.draft)
        return self._terrain_cache

    @property
    def camera(self) -> Camera:
        """The view of the table, which is fitted again whenever the table's size changes."""
        if self._size != (size := (self.table.width, self.table.height)):
            self._size = size
            self._camera.resize(self.table)
            self._camera.fit()
        return self._camera

    @property
    def written_out(self) -> Document:
        """The document with both sides and their units written out, from which edits of those start."""
        if self._written_out[0] is not self.document:
            self._written_out = self.document, with_sides_written_out(self.draft)
        return self._written_out[1]

    def from_millimetres(self, length: float) -> float:
        """A length in millimetres, converted to the table's unit."""
        return length / MILLIMETRES[self.table.unit]

    def change(self, document: Document) -> bool:
        """Makes `document` the draft's, as one step to undo. Returns False, with a notice, if refused."""
        try:
            self.draft.change(document)
        except BadInput as error:
            self.notice = error.problems[0].cause
            return False
        self._drop_stale_selection()
        return True

    def apply(self, selection: Selection, document: Document) -> bool:
        """Changes the document, unless the selection has a problem in it. Returns whether it did."""
        self.notice = selection.problem_with(document)
        return not self.notice and self.change(document)

    def turn(self, degrees: float) -> None:
        """Turns what the temporary tool carries, or else the selection."""
        if self.temporary_tool and self.temporary_tool.turn(degrees):
            return
        if self.selection:
            self.apply(self.selection, self.selection.turned(degrees) or self.document)

    def set(self, keys: Keys, key: str, value: Any) -> None:
        """Sets one `key` of the table that `keys` lead to in the document. None removes it."""
        self.change(
            changed(self.written_out if keys and keys[0] == "sides" else self.document, keys, **{key: value})
        )

    def undo(self) -> None:
        self._step_history(self.draft.undo)

    def redo(self) -> None:
        self._step_history(self.draft.redo)

    def _step_history(self, step: Callable[[], object]) -> None:
        try:
            step()
        except BadInput as error:
            self.notice = error.problems[0].cause
        self.temporary_tool = None
        self._drop_stale_selection()

    def _drop_stale_selection(self) -> None:
        if self.selection and not self.selection.exists():
            self.select(None)

    def select(self, selection: Selection | None) -> None:
        """Selects something, or nothing, and ends any temporary tool."""
        self.selection, self.temporary_tool = selection, None

    def set_temporary_tool(self, temporary_tool: EditorTool | None) -> None:
        self.temporary_tool = temporary_tool

    def snap_target(
        self, point: Point, ignoring: Collection[str] = (), also: Sequence[Point] = ()
    ) -> Point | None:
        """The nearby wall end, corner or wall that a point snaps to, if snapping is on.

        `ignoring` has the ids of pieces to pass over, and `also` has other points to snap to.
        """
        reach = self.camera.length_of(_SNAP_PIXELS)
        return self.terrain_cache.snap_points.pull(point, reach, ignoring, also) if self.snaps else None

    def snapped(self, point: Point, ignoring: Collection[str] = (), also: Sequence[Point] = ()) -> Point:
        """The point snapped to a wall, which is then ringed on the table; or else rounded."""
        self.snapped_to = self.snap_target(point, ignoring, also)
        return self.snapped_to or self.rounded(point)

    def rounded(self, point: Point) -> Point:
        """The point with no more digits than the mouse can tell at this zoom."""
        digits = 1 if self.camera.length_of(2) > 0.1 else 2
        return (round(point[0], digits), round(point[1], digits))


def side_names(editor: EditorState) -> dict[str, str]:
    """The names of the draft's two sides, by id."""
    return {side.id: localised(side.name) for side in editor.position.setup.sides}
