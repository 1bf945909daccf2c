"""Bringing a photo to the table by clicks on it: its four corners, or two points a known way apart."""

import math
from functools import lru_cache

import pygame
from PIL import Image

from vtt.drawing.canvas.palette import BRASS, INK
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import Pen
from vtt.engine.terrain import Picture, Table
from vtt.files.editing.photos import share_of, with_photo_carried, with_photo_straightened
from vtt.files.editing.transforms import scaling
from vtt.files.maps.pictures import pixels_of
from vtt.files.text.problems import BadInput
from vtt.geometry.points import Point, between
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.widgets.number_fields import typed_number
from vtt.wording.language import _
from vtt.wording.numbers import stated_length

_OVERHANG_PIXELS, _OVERHANG_OPACITY = 1400, 115


class _PhotoPointsTool(PlacingTool):
    """The base of the temporary tools that gather `wanted` clicked `points` on the photo."""

    wanted: int

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self.points: list[Point] = []

    @property
    def half_done(self) -> bool:
        return bool(self.points)

    def take_back(self) -> bool:
        return bool(self.points and self.points.pop())

    def click(self, point: Point) -> None:
        apart = all(math.dist(point, other) > self.editor.camera.length_of(10) for other in self.points)
        if apart and len(self.points) < self.wanted:
            self.points.append(point)

    def draw(self, pen: Pen) -> None:
        pointer = self.editor.pointer if len(self.points) < self.wanted else None
        line = [*self.points, pointer] if pointer else self.points
        if len(line) > 1:
            pen.line(line, BRASS, 2)
        for number, point in enumerate(self.points, 1):
            pen.dot(point, 9, BRASS)
            pen.canvas.text(str(number), pen.pixel(point), 13, INK, bold=True, anchor="center")


class StraightenTool(_PhotoPointsTool):
    """Straightens the photo, once the table's four corners are clicked on it."""

    wanted = 4

    def hint(self) -> str:
        if self.points:
            return _("Click corner {number} of 4, going round your table.", number=len(self.points) + 1)
        return _("In the photo, click the corner of your table that is to be its top left.")

    def click(self, point: Point) -> None:
        super().click(point)
        editor = self.editor
        if len(self.points) == self.wanted and editor.table.picture:
            try:
                editor.change(with_photo_straightened(editor.draft, editor.table.picture, self.points))
                editor.temporary_tool = None
            except BadInput as error:
                editor.notice = error.problems[0].cause
                self.points = []


class ScaleTool(_PhotoPointsTool):
    """Scales the photo from two points and their real distance.

    The distance is asked in the side panel, so that nothing covers the points.
    """

    wanted = 2
    _asked = False

    def hint(self) -> str:
        if len(self.points) == self.wanted:
            return _("Type their real distance, and press Enter.")
        return _("Click the second point.") if self.points else _("Click the first of the two points.")

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if len(self.points) == self.wanted:
            first, second = self.points
            length = stated_length(self.editor.position.setup, round(math.dist(first, second), 1))
            label_point(pen, between(first, second, 0.5), Label(_("Now {length}", length=length)))

    def fill(self, layout: RowLayout) -> None:
        asked = self._asked
        self._asked = len(self.points) == self.wanted
        if self._asked:
            in_cm = self.editor.table.unit == "cm"
            label = _("Real distance in centimetres") if in_cm else _("Real distance in inches")
            layout.note(label)
            layout.question("distance", _("Distance"), self._scale, focus=not asked)

    def _scale(self, text: str) -> None:
        editor = self.editor
        length = typed_number(text, editor.table.unit) or 0
        if length <= 0:
            editor.notice = _("Type a length, such as 30 or 2.5.")
            self._asked = False
        elif editor.temporary_tool is self and len(self.points) == self.wanted:
            motion = scaling(self.points[0], length / math.dist(*self.points))
            if editor.change(with_photo_carried(editor.document, motion)):
                editor.temporary_tool = None


def draw_overhang(pen: Pen, table: Table) -> None:
    """Draws the part of the photo that lies off the table, dimmed."""
    if table.picture:
        frame = (pen.frame.x, pen.frame.y, pen.frame.w, pen.frame.h)
        layer = _overhang(table.picture, (table.width, table.height), pen.viewport, frame)
        pen.canvas.surface.blit(layer, pen.frame)


@lru_cache(maxsize=1)
def _overhang(
    picture: Picture, size: Point, viewport: Viewport, frame: tuple[int, int, int, int]
) -> pygame.Surface:
    small = _dimmed(picture.content)
    left, top, width, height = frame
    (x, y), (right_x, right_y), (down_x, down_y) = (
        (u * small.width, v * small.height)
        for u, v in (
            share_of(picture, viewport.point((left + i, top + j))) for i, j in ((0, 0), (1, 0), (0, 1))
        )
    )
    terms = (right_x - x, down_x - x, x, right_y - y, down_y - y, y)
    part = small.transform((width, height), Image.Transform.AFFINE, terms)
    layer = pygame.image.frombytes(part.tobytes(), part.size, "RGBA")
    on_table = pygame.Rect(viewport.origin, (size[0] * viewport.zoom, size[1] * viewport.zoom))
    layer.fill((0, 0, 0, 0), on_table.move(-left, -top).clip(layer.get_rect()))
    return layer


@lru_cache(maxsize=1)
def _dimmed(content: str) -> Image.Image:
    small = pixels_of(content).copy()
    small.thumbnail((_OVERHANG_PIXELS, _OVERHANG_PIXELS))
    small.putalpha(_OVERHANG_OPACITY)
    return small
