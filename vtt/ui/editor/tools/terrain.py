"""Drawing terrain of any kind."""

from functools import partial
from typing import Literal

from vtt.drawing.table.pen import Pen
from vtt.files.editing.entries import Entry, spot
from vtt.files.editing.pieces import with_pieces
from vtt.files.editing.transforms import oval, rectangle
from vtt.files.scenarios.random_tables import SCALES
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.pieces import traits_text
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.thumbnails import Gallery, draw_outlines
from vtt.ui.editor.tools.outline import Tracing
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _
from vtt.wording.terms import capital, term

Manner = Literal["box", "oval", "strip"]

_STRIPS = ("road", "water")
_BOXES = ("building", "wheat", "plough", "yard")


class Drawing(Tracing):
    def __init__(self, editor: EditorState, gallery: Gallery) -> None:
        super().__init__(editor)
        self._gallery = gallery
        self._kind = "building"
        self._manner: Manner = "box"
        self._width: float = SCALES[editor.table.unit].road

    def closed(self) -> bool:
        return self._is_area() and self._manner != "strip"

    def boxed(self, start: Point, end: Point) -> list[Point]:
        return oval(start, end) if self.closed() and self._manner == "oval" else super().boxed(start, end)

    def draw_shape(self, pen: Pen, corners: list[Point]) -> None:
        draw_outlines(pen, [self._entry(corners)], self.editor.survey.kinds, carried=True)

    def accept(self, corners: list[Point]) -> bool:
        editor, piece = self.editor, self._entry(corners)
        editor.notice = editor.survey.flaw([{"id": term(self._kind), **piece}])
        return not editor.notice and editor.change(with_pieces(editor.document, [piece]))

    def fill(self, sheet: Sheet) -> None:
        survey = self.editor.survey
        sheet.title(_("Draw terrain"))
        # What is built comes before the ground.
        kinds = sorted(
            survey.kinds,
            key=lambda name: (survey.kinds[name].movement != "walled", survey.kinds[name].shape != "line"),
        )
        for name, rect in zip(kinds, self._gallery.tiles(sheet, len(kinds), 3, 62), strict=True):
            self._gallery.draw(
                sheet,
                rect,
                f"kind-{name}",
                capital(term(name)),
                survey,
                [self._sample(name)],
                partial(self._choose, name),
                chosen=name == self._kind,
                tip=Tip(traits_text(self.editor, survey.kinds[name])),
            )
        sheet.top += sheet.gui.px(4)
        if self._is_area():
            manners: dict[Manner, str] = {"box": _("Rectangle"), "oval": _("Oval"), "strip": _("Strip")}
            if survey.kinds[self._kind].movement == "walled":
                del manners["strip"]
            sheet.choice("manner", manners, self._manner, partial(setattr, self, "_manner"))
            if self._manner == "strip":
                widen, unit = partial(setattr, self, "_width"), self.editor.table.unit
                sheet.length("strip-width", _("Width"), self._width, widen, (0.5, 100), unit)
        if self.corners:
            sheet.buttons(*self.buttons())
        sheet.heading(term(self._kind))
        sheet.note(traits_text(self.editor, survey.kinds[self._kind]))

    def _is_area(self) -> bool:
        return self.editor.survey.kinds[self._kind].shape == "area"

    def _choose(self, kind: str) -> None:
        look = self.editor.survey.kinds[kind].look
        self._kind, self._manner = kind, "strip" if look in _STRIPS else "box" if look in _BOXES else "oval"

    def _entry(self, corners: list[Point]) -> Entry:
        strip = {"width": self._width} if self._is_area() and not self.closed() else {}
        return {"kind": self._kind, **strip, "points": [spot(corner) for corner in corners]}

    def _sample(self, name: str) -> Entry:
        kind, size = self.editor.survey.kinds[name], self.editor.millimetres(130)
        if kind.shape == "line":
            return {"kind": name, "points": [spot((0, size / 8)), spot((size * 0.7, 0))]}
        corners = (rectangle if kind.look in (*_BOXES, "road") else oval)((0, 0), (size, size * 0.45))
        return {"kind": name, "points": [spot(corner) for corner in corners]}
