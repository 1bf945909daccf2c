"""A selected door, window or breach, and finding and adding one."""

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
    middle_of,
    nearest_point_on,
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
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.thumbnails import OPENING_INKS
from vtt.wording.language import _
from vtt.wording.numbers import stated_length
from vtt.wording.terms import capitalised, term

# A door lets the usual base of each game through.
USUAL_WIDTHS: Mapping[str, Mapping[str, float]] = {
    "cm": {"door": 3, "window": 2, "breach": 4},
    "in": {"door": 2, "window": 1, "breach": 3},
}


def opening_kinds() -> dict[str, str]:
    """The translated name of each kind of opening."""
    return {kind: capitalised(term(kind)) for kind in OPENING_INKS}


def _walls(editor: EditorState, piece_index: int) -> list[Wall]:
    piece = editor.document["terrain"][piece_index]
    built = editor.table.piece.get(id_of(editor.document, piece_index))
    if built and piece.get("width"):
        return walls_of(built.points, closed=True)
    return walls_of(points_of(piece), is_closed(piece, editor.terrain_cache.kinds))


def _pieces_near(editor: EditorState, point: Point, pixels: float) -> list[int]:
    """The indexes of the pieces within so many pixels of a point."""
    shapes = editor.terrain_cache.shapes
    if not shapes:
        return []
    near = shapely.dwithin(shapes, shapely.Point(point), editor.camera.length_of(pixels))
    return list(near.nonzero()[0].tolist())


def wall_at(editor: EditorState, point: Point) -> tuple[int, Wall] | None:
    """The wall under a point, after the index of its piece."""
    built = {
        piece_index: editor.table.piece.get(id_of(editor.document, piece_index))
        for piece_index in _pieces_near(editor, point, 16)
    }
    walls = [
        (piece_index, nearest_wall(_walls(editor, piece_index), point))
        for piece_index, piece in built.items()
        if piece and piece.is_obstacle
    ]
    distances = {pair: math.dist(point, nearest_point_on(pair[1], point)) for pair in walls}
    return min(
        (pair for pair in walls if distances[pair] <= editor.camera.length_of(16)),
        key=distances.__getitem__,
        default=None,
    )


def opening_at(editor: EditorState, point: Point) -> "OpeningSelection | None":
    for piece_index in _pieces_near(editor, point, 6):
        for opening_index, opening in enumerate(editor.document["terrain"][piece_index].get("openings", [])):
            start, end = points_of(opening)
            if math.dist(point, nearest_point_on((start, end), point)) <= editor.camera.length_of(6):
                return OpeningSelection(editor, piece_index, opening_index)
    return None


def draw_opening(pen: Pen, editor: EditorState, opening: Entry, *, measured: bool) -> None:
    """Highlights an opening. If `measured`, it is labelled with its width."""
    pen.line(points_of(opening), OPENING_INKS[opening["kind"]], 6, casing=BRASS)
    if measured:
        width = stated_length(editor.position.setup, round(width_of(opening), 1))
        label_point(pen, middle_of(opening), Label(f"{capitalised(term(opening['kind']))} · {width}"))


class OpeningSelection(Selection):
    """A selected door, window or breach."""

    def __init__(self, editor: EditorState, piece_index: int, opening_index: int) -> None:
        self.editor = editor
        self._piece_index, self._opening_index = piece_index, opening_index
        self._keys: Keys = ["terrain", piece_index, "openings"]

    def exists(self) -> bool:
        terrain = self.editor.document.get("terrain", [])
        return self._piece_index < len(terrain) and self._opening_index < len(
            terrain[self._piece_index].get("openings", [])
        )

    def covers(self, point: Point) -> bool:
        other = opening_at(self.editor, point)
        return other is not None and (other._piece_index, other._opening_index) == (
            self._piece_index,
            self._opening_index,
        )

    def moved(self, start: Point, end: Point) -> Document:
        opening = self._entry()
        middle = shifted(middle_of(opening), start, end)
        return self._replaced_by(opening_on(self._wall(middle), opening["kind"], middle, width_of(opening)))

    def handles(self) -> list[Handle]:
        ends = points_of(self._entry())
        return [Handle(end, "corner", partial(self._stretched, other)) for end, other in (ends, ends[::-1])]

    def draw(self, pen: Pen, preview: Document | None) -> None:
        draw_opening(pen, self.editor, self._entry(preview), measured=bool(preview))

    def delete(self) -> None:
        self.editor.change(removed(self.editor.document, self._keys, [self._opening_index]))
        self.editor.select(None)

    def fill(self, layout: RowLayout) -> None:
        opening, wall = self._entry(), self._wall()
        layout.title(capitalised(term(opening["kind"])))
        layout.note(_("Drag it along its walls, or drag an end to widen it."))
        layout.choice(
            "change",
            opening_kinds(),
            opening["kind"],
            lambda kind: self.editor.apply(self, self._replaced_by({**opening, "kind": kind})),
        )
        resized = partial(opening_on, wall, opening["kind"], middle_of(opening))
        limits = (NARROWEST, max(round(math.dist(*wall), 2), NARROWEST))
        layout.length(
            "opening-width",
            _("Width"),
            round(width_of(opening), 2),
            lambda width: self.editor.apply(self, self._replaced_by(resized(width))),
            limits,
            self.editor.table.unit,
        )
        layout.buttons(self.delete_button())

    def _entry(self, document: Document | None = None) -> Entry:
        entry: Entry = (document or self.editor.document)["terrain"][self._piece_index]["openings"][
            self._opening_index
        ]
        return entry

    def _wall(self, near: Point | None = None) -> Wall:
        return nearest_wall(_walls(self.editor, self._piece_index), near or middle_of(self._entry()))

    def _replaced_by(self, opening: Entry) -> Document:
        """The document with this opening replaced."""
        after: Document = replaced(self.editor.document, [*self._keys, self._opening_index], opening)
        return after

    def _stretched(self, fixed: Point, point: Point) -> Document:
        """The document with one end of this opening `fixed`, and the other dragged to `point`."""
        return self._replaced_by(
            opening_between(self._wall(), self._entry()["kind"], fixed, self.editor.rounded(point))
        )


def add_opening(editor: EditorState, piece_index: int, opening: Entry) -> None:
    """Adds an opening to a piece, and selects it."""
    if editor.change(appended(editor.document, ["terrain", piece_index, "openings"], opening)):
        editor.select(
            OpeningSelection(
                editor, piece_index, len(editor.document["terrain"][piece_index]["openings"]) - 1
            )
        )
