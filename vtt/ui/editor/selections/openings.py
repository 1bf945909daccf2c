"""Doors, windows and breaches: a selected one, and the tool that makes them."""

import math
from collections.abc import Mapping
from functools import partial

import shapely

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import Pen
from vtt.files.editing.entries import Entry, appended, points_of, removed, replaced
from vtt.files.editing.openings import (
    NARROWEST,
    Wall,
    foot_on,
    middle_of,
    nearest_wall,
    opening_between,
    opening_on,
    walls_of,
    width_of,
)
from vtt.files.editing.pieces import id_of, is_closed
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import Keys
from vtt.geometry.points import Point, shifted
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.thumbnails import OPENING_INKS
from vtt.wording.language import _
from vtt.wording.numbers import stated
from vtt.wording.terms import capital, term

# A door lets the usual base of each game through.
USUAL_WIDTHS: Mapping[str, Mapping[str, float]] = {
    "cm": {"door": 3, "window": 2, "breach": 4},
    "in": {"door": 2, "window": 1, "breach": 3},
}


def opening_kinds() -> dict[str, str]:
    return {kind: capital(term(kind)) for kind in OPENING_INKS}


def _walls(editor: EditorState, rank: int) -> list[Wall]:
    piece = editor.document["terrain"][rank]
    built = editor.table.piece.get(id_of(editor.document, rank))
    if built and piece.get("width"):
        return walls_of(built.points, closed=True)
    return walls_of(points_of(piece), is_closed(piece, editor.survey.kinds))


def _near(editor: EditorState, point: Point, pixels: float) -> list[int]:
    shapes = editor.survey.shapes
    return (
        list(
            shapely.dwithin(shapes, shapely.Point(point), editor.camera.length_of(pixels))
            .nonzero()[0]
            .tolist()
        )
        if shapes
        else []
    )


def wall_at(editor: EditorState, point: Point) -> tuple[int, Wall] | None:
    """With the rank of its piece."""
    built = {rank: editor.table.piece.get(id_of(editor.document, rank)) for rank in _near(editor, point, 16)}
    walls = [
        (rank, nearest_wall(_walls(editor, rank), point))
        for rank, piece in built.items()
        if piece and piece.is_obstacle
    ]
    gaps = {pair: math.dist(point, foot_on(pair[1], point)) for pair in walls}
    return min(
        (pair for pair in walls if gaps[pair] <= editor.camera.length_of(16)),
        key=gaps.__getitem__,
        default=None,
    )


def opening_at(editor: EditorState, point: Point) -> "Opening | None":
    for rank in _near(editor, point, 6):
        for index, opening in enumerate(editor.document["terrain"][rank].get("openings", [])):
            start, end = points_of(opening)
            if math.dist(point, foot_on((start, end), point)) <= editor.camera.length_of(6):
                return Opening(editor, rank, index)
    return None


def draw_opening(pen: Pen, editor: EditorState, opening: Entry, *, measured: bool) -> None:
    pen.line(points_of(opening), OPENING_INKS[opening["kind"]], 6, casing=BRASS)
    if measured:
        width = stated(editor.position.setup, round(width_of(opening), 1))
        label_point(pen, middle_of(opening), Label(f"{capital(term(opening['kind']))} · {width}"))


class Opening(Selection):
    def __init__(self, editor: EditorState, rank: int, index: int) -> None:
        self.editor = editor
        self._rank, self._index = rank, index
        self._keys: Keys = ["terrain", rank, "openings"]

    def exists(self) -> bool:
        terrain = self.editor.document.get("terrain", [])
        return self._rank < len(terrain) and self._index < len(terrain[self._rank].get("openings", []))

    def covers(self, point: Point) -> bool:
        other = opening_at(self.editor, point)
        return other is not None and (other._rank, other._index) == (self._rank, self._index)

    def moved(self, start: Point, end: Point) -> Document:
        opening = self._entry()
        middle = shifted(middle_of(opening), start, end)
        return self._with(opening_on(self._wall(middle), opening["kind"], middle, width_of(opening)))

    def handles(self) -> list[Handle]:
        ends = points_of(self._entry())
        return [Handle(end, "corner", partial(self._stretched, other)) for end, other in (ends, ends[::-1])]

    def draw(self, pen: Pen, preview: Document | None) -> None:
        draw_opening(pen, self.editor, self._entry(preview), measured=bool(preview))

    def delete(self) -> None:
        self.editor.change(removed(self.editor.document, self._keys, [self._index]))
        self.editor.select(None)

    def fill(self, sheet: Sheet) -> None:
        opening, wall = self._entry(), self._wall()
        sheet.title(capital(term(opening["kind"])))
        sheet.note(_("Drag it along its walls, or drag an end to widen it."))
        sheet.choice(
            "change",
            opening_kinds(),
            opening["kind"],
            lambda kind: self.editor.apply(self, self._with({**opening, "kind": kind})),
        )
        resized = partial(opening_on, wall, opening["kind"], middle_of(opening))
        limits = (NARROWEST, max(round(math.dist(*wall), 2), NARROWEST))
        sheet.length(
            "opening-width",
            _("Width"),
            round(width_of(opening), 2),
            lambda width: self.editor.apply(self, self._with(resized(width))),
            limits,
            self.editor.table.unit,
        )
        sheet.buttons(self.delete_button())

    def _entry(self, document: Document | None = None) -> Entry:
        entry: Entry = (document or self.editor.document)["terrain"][self._rank]["openings"][self._index]
        return entry

    def _wall(self, near: Point | None = None) -> Wall:
        return nearest_wall(_walls(self.editor, self._rank), near or middle_of(self._entry()))

    def _with(self, opening: Entry) -> Document:
        after: Document = replaced(self.editor.document, [*self._keys, self._index], opening)
        return after

    def _stretched(self, fixed: Point, point: Point) -> Document:
        return self._with(
            opening_between(self._wall(), self._entry()["kind"], fixed, self.editor.rounded(point))
        )


def pierce(editor: EditorState, rank: int, opening: Entry) -> None:
    if editor.change(appended(editor.document, ["terrain", rank, "openings"], opening)):
        editor.select(Opening(editor, rank, len(editor.document["terrain"][rank]["openings"]) - 1))
