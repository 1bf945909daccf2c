"""A photo of a real table, laid underneath to trace over."""

import math
from functools import partial
from pathlib import Path

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.entries import changed, written
from vtt.files.editing.photos import photo_corners, with_photo, with_photo_carried
from vtt.files.editing.transforms import scaling, sliding, turning
from vtt.files.maps.pictures import SUFFIXES
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import BadInput
from vtt.geometry.points import Point, centre
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.handles import turn_buttons, turn_handle
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import Handling
from vtt.ui.editor.tools.photo_fitting import Scaling, Straightening
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.table_settings import fill_size
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Action
from vtt.wording.language import _


class Photo(Selection):
    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def exists(self) -> bool:
        return bool(self.editor.document.get("picture"))

    def covers(self, point: Point) -> bool:
        return True

    def moved(self, start: Point, end: Point) -> Document:
        return with_photo_carried(self.editor.document, sliding(start, end))

    def turned(self, degrees: float) -> Document:
        return with_photo_carried(self.editor.document, turning(self._middle(), degrees))

    def handles(self) -> list[Handle]:
        corners, camera = photo_corners(self.editor.document), self.editor.camera
        handles = [
            Handle(corner, "corner", partial(self._stretched, corners[index - 2], corner))
            for index, corner in enumerate(corners)
        ]
        return [*handles, turn_handle(self.editor, self, self._middle(), 270, camera.length_of(160))]

    def draw(self, pen: Pen, preview: Document | None) -> None:
        corners = photo_corners(preview or self.editor.document)
        pen.line([*corners, corners[0]], BRASS, 2)
        for start, end in ((0, 2), (1, 3)) if preview else ():
            pen.line([corners[start], corners[end]], BRASS, 1, dash=DASHED)

    def delete(self) -> None:
        self.editor.set([], "picture", None)

    def fill(self, sheet: Sheet) -> None:
        editor = self.editor
        sheet.heading(_("1. Fit it to the table"))
        sheet.note(_("Give your table’s real size, then click its corners: the photo is straightened."))
        fill_size(sheet, editor)
        sheet.buttons(self._errand("straighten", _("Click the four corners"), "fit", Straightening))
        sheet.buttons(self._errand("scale", _("Scale from two points"), "ruler", Scaling))
        if editor.errand:
            editor.errand.fill(sheet)
        sheet.heading(_("2. Line it up"))
        angle = (editor.document["picture"].get("angle", 0) + 180) % 360 - 180
        sheet.number(
            "photo-angle", _("Angle"), round(angle, 2), lambda new: editor.turn(new - angle), (-180, 180), 0.5
        )
        sheet.buttons(*turn_buttons(editor.turn))
        sheet.buttons(Button("fit-table", _("Fit the table to the photo"), self._fit_table, icon="fit"))

    def _errand(self, name: str, label: str, icon: str, kind: type[PlacingTool]) -> Button:
        running = isinstance(self.editor.errand, kind)
        send = partial(self.editor.send, None if running else kind(self.editor))
        return Button(name, label, send, icon=icon, style="chosen" if running else "plain")

    def _middle(self) -> Point:
        return centre(photo_corners(self.editor.document))

    def _stretched(self, fixed: Point, corner: Point, point: Point) -> Document:
        return with_photo_carried(
            self.editor.document,
            scaling(fixed, max(math.dist(fixed, point) / math.dist(fixed, corner), 0.02)),
        )

    def _fit_table(self) -> None:
        xs, ys = zip(*photo_corners(self.editor.document), strict=True)
        document = with_photo_carried(self.editor.document, sliding((min(xs), min(ys)), (0, 0)))
        self.editor.apply(
            self,
            changed(
                document,
                ["table"],
                width=written(round(max(xs) - min(xs), 1)),
                height=written(round(max(ys) - min(ys), 1)),
            ),
        )


class Photographing(Handling):
    def __init__(self, editor: EditorState, trace: Action) -> None:
        super().__init__(editor)
        self._trace = trace

    def hint(self) -> str:
        if self.editor.selection:
            return _("Drag the photo to move it, a corner to resize it, or the round handle to turn it.")
        return _("Choose a photo, or drop one on this window.")

    def pick(self, point: Point) -> Selection | None:
        return self.editor.selection

    def fill(self, sheet: Sheet) -> None:
        editor, photo = self.editor, Photo(self.editor)
        editor.selection = photo if photo.exists() else None
        sheet.title(_("Photo"))
        if not editor.selection:
            sheet.note(
                _("Photograph your table with its four corners in view, lay the photo here, and trace it.")
            )
        label = _("Choose another photo…") if editor.selection else _("Choose a photo…")
        sheet.buttons(
            Button(
                "choose-photo",
                label,
                self._choose,
                icon="folder",
                style="plain" if editor.selection else "brass",
            )
        )
        if editor.selection:
            photo.fill(sheet)
            sheet.heading(_("3. Trace"))
            sheet.note(_("Only what you draw over it stops sight and movement."))
            sheet.buttons(Button("trace", _("Draw terrain"), self._trace, icon="pencil", style="brass"))
            sheet.buttons(Button("remove-photo", _("Remove the photo"), photo.delete, icon="bin"))

    def _choose(self) -> None:
        navigation = self.editor.navigation
        navigation.ask(
            FileDialog(_("Choose a photo"), SUFFIXES, partial(lay_photo, self.editor), navigation.dismiss)
        )


def lay_photo(editor: EditorState, path: Path) -> None:
    editor.navigation.dismiss()
    try:
        if editor.change(with_photo(editor.draft, path)):
            editor.select(Photo(editor))
    except BadInput as error:
        editor.navigation.tell(_("This picture cannot be used"), str(error))
