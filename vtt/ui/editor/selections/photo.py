"""A photo of a real table, laid underneath to trace over."""

import math
from functools import partial
from pathlib import Path

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import DASHED, Pen
from vtt.files.editing.entries import changed, rounded_number
from vtt.files.editing.photos import photo_corners, with_photo, with_photo_carried
from vtt.files.editing.transforms import scaling, sliding, turning
from vtt.files.maps.pictures import SUFFIXES
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import BadInput
from vtt.geometry.points import Point, centre
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.handles import turn_buttons, turn_handle
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.dragging import DraggingTool
from vtt.ui.editor.tools.photo_fitting import ScaleTool, StraightenTool
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.table_settings import fill_size
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Action
from vtt.wording.language import _


class PhotoSelection(Selection):
    """The photo under the table, which is selected for as long as the Photo tool is in use."""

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

    def fill(self, layout: RowLayout) -> None:
        editor = self.editor
        layout.heading(_("1. Fit it to the table"))
        layout.note(_("Give your table’s real size, then click its corners: the photo is straightened."))
        fill_size(layout, editor)
        layout.buttons(self._tool_button("straighten", _("Click the four corners"), "fit", StraightenTool))
        layout.buttons(self._tool_button("scale", _("Scale from two points"), "ruler", ScaleTool))
        if editor.temporary_tool:
            editor.temporary_tool.fill(layout)
        layout.heading(_("2. Line it up"))
        angle = (editor.document["picture"].get("angle", 0) + 180) % 360 - 180
        layout.number(
            "photo-angle", _("Angle"), round(angle, 2), lambda new: editor.turn(new - angle), (-180, 180), 0.5
        )
        layout.buttons(*turn_buttons(editor.turn))
        layout.buttons(Button("fit-table", _("Fit the table to the photo"), self._fit_table, icon="fit"))

    def _tool_button(self, name: str, label: str, icon: str, kind: type[PlacingTool]) -> Button:
        """A button that starts a temporary tool, or ends it if it is running."""
        running = isinstance(self.editor.temporary_tool, kind)
        toggle = partial(self.editor.set_temporary_tool, None if running else kind(self.editor))
        return Button(name, label, toggle, icon=icon, style="chosen" if running else "plain")

    def _middle(self) -> Point:
        return centre(photo_corners(self.editor.document))

    def _stretched(self, fixed: Point, corner: Point, point: Point) -> Document:
        return with_photo_carried(
            self.editor.document,
            scaling(fixed, max(math.dist(fixed, point) / math.dist(fixed, corner), 0.02)),
        )

    def _fit_table(self) -> None:
        """Gives the table the photo's size, and moves the photo onto it."""
        xs, ys = zip(*photo_corners(self.editor.document), strict=True)
        document = with_photo_carried(self.editor.document, sliding((min(xs), min(ys)), (0, 0)))
        self.editor.apply(
            self,
            changed(
                document,
                ["table"],
                width=rounded_number(round(max(xs) - min(xs), 1)),
                height=rounded_number(round(max(ys) - min(ys), 1)),
            ),
        )


class PhotoTool(DraggingTool):
    """The Photo tool: choosing a photo, and lining it up. `trace` changes to the Draw tool."""

    def __init__(self, editor: EditorState, trace: Action) -> None:
        super().__init__(editor)
        self._trace = trace

    def hint(self) -> str:
        if self.editor.selection:
            return _("Drag the photo to move it, a corner to resize it, or the round handle to turn it.")
        return _("Choose a photo, or drop one on this window.")

    def pick(self, point: Point) -> Selection | None:
        return self.editor.selection

    def fill(self, layout: RowLayout) -> None:
        editor, photo = self.editor, PhotoSelection(self.editor)
        editor.selection = photo if photo.exists() else None
        layout.title(_("Photo"))
        if not editor.selection:
            layout.note(
                _("Photograph your table with its four corners in view, lay the photo here, and trace it.")
            )
        label = _("Choose another photo…") if editor.selection else _("Choose a photo…")
        layout.buttons(
            Button(
                "choose-photo",
                label,
                self._choose,
                icon="folder",
                style="plain" if editor.selection else "brass",
            )
        )
        if editor.selection:
            photo.fill(layout)
            layout.heading(_("3. Trace"))
            layout.note(_("Only what you draw over it stops sight and movement."))
            layout.buttons(Button("trace", _("Draw terrain"), self._trace, icon="pencil", style="brass"))
            layout.buttons(Button("remove-photo", _("Remove the photo"), photo.delete, icon="bin"))

    def _choose(self) -> None:
        navigation = self.editor.navigation
        navigation.ask(
            FileDialog(_("Choose a photo"), SUFFIXES, partial(lay_photo, self.editor), navigation.dismiss)
        )


def lay_photo(editor: EditorState, path: Path) -> None:
    """Lays the picture of a file under the table and selects it, or tells why it cannot be used."""
    editor.navigation.dismiss()
    try:
        if editor.change(with_photo(editor.draft, path)):
            editor.select(PhotoSelection(editor))
    except BadInput as error:
        editor.navigation.tell(_("This picture cannot be used"), str(error))
