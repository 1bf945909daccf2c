"""What every part of the editor works on: the draft, the view of it, and what is in hand."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES, Table
from vtt.files.editing.entries import Entry, changed
from vtt.files.editing.pieces import kind_entries, kinds_of, sample_table, shape_of
from vtt.files.editing.snapping import Gap, Magnets
from vtt.files.editing.units import spelt_out
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.tables import Findings
from vtt.files.text.problems import BadInput, Keys
from vtt.geometry.points import Point
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.tools.tool import Tool
from vtt.ui.play.table.camera import Camera
from vtt.ui.shell.navigation import Navigation

_PULL_PIXELS = 11


class Survey:
    """What is worked out from the terrain, for as long as that stays as it is."""

    def __init__(self, draft: Draft) -> None:
        self.table, self._tolerance = draft.position.setup.table, draft.position.setup.rules.tolerance
        self.kind_entries = kind_entries(draft)
        self.kinds = kinds_of(self.kind_entries)
        self.shapes = [shape_of(piece, self.kinds) for piece in draft.document.get("terrain", [])]
        self.magnets = Magnets(self.table)

    @cached_property
    def gaps(self) -> list[Gap]:
        return self.magnets.gaps(self._tolerance)

    def flaw(self, pieces: Sequence[Entry]) -> str:
        """Why they could not stand on the table, if they could not."""
        findings = Findings()
        try:
            sample_table(self.table, self.kind_entries, pieces, findings)
        except BadInput as error:
            findings.problems += error.problems
        return findings.problems[0].cause if findings.problems else ""


class EditorState:
    """An `errand`, such as putting a unit down, takes the pointer from the tool until it is over.

    `notice` says why the last edit was refused.
    """

    def __init__(self, navigation: Navigation, draft: Draft) -> None:
        self.navigation, self.draft = navigation, draft
        self.selection: Selection | None = None
        self.errand: Tool | None = None
        self.notice = ""
        self.snaps = True
        self.keeps_right_angles = True
        self.shift = False
        self.pointer: Point | None = None
        self.pulled_to: Point | None = None
        self._survey = Survey(draft)
        self._camera, self._size = Camera(self.table, centred=True), (self.table.width, self.table.height)
        self._spelt: tuple[Document | None, Document] = (None, {})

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
    def survey(self) -> Survey:
        if self._survey.table is not self.table:
            self._survey = Survey(self.draft)
        return self._survey

    @property
    def camera(self) -> Camera:
        if self._size != (size := (self.table.width, self.table.height)):
            self._size = size
            self._camera.resize(self.table)
            self._camera.fit()
        return self._camera

    @property
    def spelt(self) -> Document:
        """The document to start from for an edit of a side or a unit."""
        if self._spelt[0] is not self.document:
            self._spelt = self.document, spelt_out(self.draft)
        return self._spelt[1]

    def millimetres(self, length: float) -> float:
        return length / MILLIMETRES[self.table.unit]

    def change(self, document: Document) -> bool:
        try:
            self.draft.change(document)
        except BadInput as error:
            self.notice = error.problems[0].cause
            return False
        self.forget_what_is_gone()
        return True

    def apply(self, selection: Selection, document: Document) -> bool:
        self.notice = selection.flaw(document)
        return not self.notice and self.change(document)

    def turn(self, degrees: float) -> None:
        if self.errand and self.errand.turn(degrees):
            return
        if self.selection:
            self.apply(self.selection, self.selection.turned(degrees) or self.document)

    def set(self, keys: Keys, key: str, value: Any) -> None:
        self.change(
            changed(self.spelt if keys and keys[0] == "sides" else self.document, keys, **{key: value})
        )

    def travel(self, *, back: bool) -> None:
        try:
            (self.draft.undo if back else self.draft.redo)()
        except BadInput as error:
            self.notice = error.problems[0].cause
        self.errand = None
        self.forget_what_is_gone()

    def forget_what_is_gone(self) -> None:
        if self.selection and not self.selection.exists():
            self.select(None)

    def select(self, selection: Selection | None) -> None:
        self.selection, self.errand = selection, None

    def send(self, errand: Tool | None) -> None:
        self.errand = errand

    def pull(self, point: Point, ignoring: Collection[str] = (), also: Sequence[Point] = ()) -> Point | None:
        reach = self.camera.length_of(_PULL_PIXELS)
        return self.survey.magnets.pull(point, reach, ignoring, also) if self.snaps else None

    def snapped(self, point: Point, ignoring: Collection[str] = (), also: Sequence[Point] = ()) -> Point:
        self.pulled_to = self.pull(point, ignoring, also)
        return self.pulled_to or self.rounded(point)

    def rounded(self, point: Point) -> Point:
        """To no more digits than the pointer can tell."""
        digits = 1 if self.camera.length_of(2) > 0.1 else 2
        return (round(point[0], digits), round(point[1], digits))
