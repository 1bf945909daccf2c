"""A photo of a real table, laid underneath to trace over."""

import math
from functools import partial
from pathlib import Path

from vtt.drawing.labels import Label, label_point
from vtt.drawing.palette import BRASS, WHITE
from vtt.drawing.pen import DASHED, Pen
from vtt.files.drafts import Document
from vtt.files.editing.entries import changed, written
from vtt.files.editing.motions import scaling, sliding, turning
from vtt.files.editing.photos import photo_corners, with_photo, with_photo_carried
from vtt.files.pictures import SUFFIXES
from vtt.files.problems import BadInput
from vtt.geometry.points import Point, between, centre
from vtt.ui.controls import Button
from vtt.ui.editor.asking import Asking
from vtt.ui.editor.bench import Bench
from vtt.ui.editor.handling import Handling
from vtt.ui.editor.selection import Handle, Selection, turn_buttons
from vtt.ui.editor.sheet import Sheet
from vtt.ui.editor.tool import Tool
from vtt.ui.editor.typing_in import typed_number
from vtt.ui.file_dialog import FileDialog
from vtt.wording.language import _
from vtt.wording.numbers import stated


class Photo(Selection):
    def exists(self) -> bool:
        return bool(self.bench.document.get("picture"))

    def covers(self, point: Point) -> bool:
        return True

    def moved(self, start: Point, end: Point) -> Document:
        return with_photo_carried(self.bench.document, sliding(start, end))

    def turned(self, degrees: float) -> Document:
        return with_photo_carried(self.bench.document, turning(self._middle(), degrees))

    def handles(self) -> list[Handle]:
        corners, camera = photo_corners(self.bench.document), self.bench.camera
        handles = [
            Handle(corner, "corner", partial(self._stretched, corners[index - 2], corner))
            for index, corner in enumerate(corners)
        ]
        return [*handles, self.turn_handle(self._middle(), 270, camera.length_of(160))]

    def draw(self, pen: Pen, preview: Document | None) -> None:
        corners = photo_corners(preview or self.bench.document)
        pen.line([*corners, corners[0]], BRASS, 2)
        for start, end in ((0, 2), (1, 3)) if preview else ():
            pen.line([corners[start], corners[end]], BRASS, 1, dash=DASHED)

    def delete(self) -> None:
        self.bench.set([], "picture", None)

    def fill(self, sheet: Sheet) -> None:
        bench = self.bench
        sheet.heading(_("1. Scale"))
        sheet.note(_("Click two points whose real distance you know, such as two corners of your table."))
        scale = partial(bench.send, None if bench.errand else _Scaling(bench))
        sheet.buttons(
            Button(
                "scale",
                _("Scale from two points"),
                scale,
                icon="ruler",
                style="chosen" if bench.errand else "plain",
            )
        )
        sheet.heading(_("2. Line it up"))
        angle = (bench.document["picture"].get("angle", 0) + 180) % 360 - 180
        sheet.number(
            "photo-angle", _("Angle"), round(angle, 2), lambda new: self.turn(new - angle), (-180, 180), 0.5
        )
        sheet.buttons(*turn_buttons(self.turn))
        sheet.buttons(Button("fit-table", _("Fit the table to the photo"), self._fit_table, icon="fit"))
        sheet.heading(_("3. Trace"))
        sheet.note(
            _("Draw the terrain over it. Then play on the photo, or remove it to see the table painted.")
        )
        sheet.buttons(Button("remove-photo", _("Remove the photo"), self.delete, icon="bin"))

    def _middle(self) -> Point:
        return centre(photo_corners(self.bench.document))

    def _stretched(self, fixed: Point, corner: Point, point: Point) -> Document:
        return with_photo_carried(
            self.bench.document, scaling(fixed, max(math.dist(fixed, point) / math.dist(fixed, corner), 0.02))
        )

    def _fit_table(self) -> None:
        xs, ys = zip(*photo_corners(self.bench.document), strict=True)
        document = with_photo_carried(self.bench.document, sliding((min(xs), min(ys)), (0, 0)))
        self.apply(
            changed(
                document,
                ["table"],
                width=written(round(max(xs) - min(xs), 1)),
                height=written(round(max(ys) - min(ys), 1)),
            )
        )


class _Scaling(Tool):
    _first: Point | None = None

    def hint(self) -> str:
        return _("Click the second point.") if self._first else _("Click the first of the two points.")

    def draw(self, pen: Pen) -> None:
        points = [point for point in (self._first, self.bench.pointer) if point]
        if len(points) == 2:
            pen.line(points, BRASS, 2)
            label_point(pen, between(points[0], points[1], 0.5), Label("?"))
        for point in points:
            pen.dot(point, 3, WHITE)

    def click(self, point: Point) -> None:
        if self._first is None:
            self._first = point
        elif math.dist(self._first, point) > self.bench.camera.length_of(10):
            bench, ends = self.bench, (self._first, point)
            words = _(
                "At present they are {length} apart on the table.",
                length=stated(bench.position.setup, round(math.dist(*ends), 1)),
            )
            label = (
                _("Real distance in centimetres")
                if bench.table.unit == "cm"
                else _("Real distance in inches")
            )
            bench.errand = None
            bench.doors.ask(
                Asking(
                    _("How far apart are they really?"),
                    words,
                    label,
                    "",
                    lambda text: _("Scale the photo"),
                    partial(self._scale, *ends),
                    bench.doors.dismiss,
                    lambda text: (
                        "" if (typed_number(text) or 0) > 0 else _("Type a length, such as 30 or 2.5.")
                    ),
                )
            )

    def _scale(self, first: Point, second: Point, text: str) -> None:
        self.bench.doors.dismiss()
        factor = (typed_number(text) or 0) / math.dist(first, second)
        self.bench.change(with_photo_carried(self.bench.document, scaling(first, factor)))


class Photographing(Handling):
    def hint(self) -> str:
        if self.bench.selection:
            return _("Drag the photo to move it, a corner to resize it, or the round handle to turn it.")
        return _("Choose a photo, or drop one on this window.")

    def pick(self, point: Point) -> Selection | None:
        return self.bench.selection

    def fill(self, sheet: Sheet) -> None:
        bench, photo = self.bench, Photo(self.bench)
        bench.selection = photo if photo.exists() else None
        sheet.title(_("Photo"))
        if not bench.selection:
            sheet.note(_("Photograph your table from straight above, lay the photo here, and trace it."))
        label = _("Choose another photo…") if bench.selection else _("Choose a photo…")
        sheet.buttons(
            Button(
                "choose-photo",
                label,
                self._choose,
                icon="folder",
                style="plain" if bench.selection else "brass",
            )
        )
        if bench.selection:
            photo.fill(sheet)

    def _choose(self) -> None:
        doors = self.bench.doors
        doors.ask(FileDialog(_("Choose a photo"), SUFFIXES, partial(lay_photo, self.bench), doors.dismiss))


def lay_photo(bench: Bench, path: Path) -> None:
    bench.doors.dismiss()
    try:
        if bench.change(with_photo(bench.draft, path)):
            bench.select(Photo(bench))
    except BadInput as error:
        bench.doors.tell(_("This picture cannot be used"), str(error))
