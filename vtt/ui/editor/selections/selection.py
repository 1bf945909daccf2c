"""Something on the table that is selected, and the handles by which it is changed."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import pygame

from vtt.drawing.canvas.palette import BRASS, INK, WHITE
from vtt.drawing.table.pen import Pen
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, bearing, step
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.state import EditorState
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _

TURN_STEP = 15
Edit = Callable[[Point], Document]


class Handle(NamedTuple):
    """`edit` gives the document with it dragged to a point. A right click does `remove`."""

    at: Point
    look: Literal["corner", "chosen", "new", "turn"]
    edit: Edit
    click: Action | None = None
    remove: Action | None = None


class Selection:
    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def exists(self) -> bool:
        raise NotImplementedError

    def covers(self, point: Point) -> bool:
        """Whether a drag from there moves it."""
        raise NotImplementedError

    def moved(self, start: Point, end: Point) -> Document:
        raise NotImplementedError

    def draw(self, pen: Pen, preview: Document | None) -> None:
        """As it is in `preview`, during a drag."""
        raise NotImplementedError

    def fill(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def handles(self) -> list[Handle]:
        return []

    def flaw(self, document: Document) -> str:
        """Why it cannot be as it is in `document`, if it cannot."""
        return ""

    def turned(self, degrees: float) -> Document:
        return self.editor.document

    def copy(self) -> None:
        """What has no use for a copy does nothing."""

    def apply(self, document: Document) -> bool:
        self.editor.notice = self.flaw(document)
        return not self.editor.notice and self.editor.change(document)

    def turn(self, degrees: float) -> None:
        self.apply(self.turned(degrees))

    def turn_handle(self, pivot: Point, facing: float, reach: float) -> Handle:
        """With Shift it turns by steps."""

        def edit(point: Point) -> Document:
            stride = TURN_STEP if self.editor.shift else 1
            return self.turned(round((bearing(pivot, point) - facing) / stride) * stride)

        return Handle(step(pivot, facing, reach + self.editor.camera.length_of(28)), "turn", edit)

    def delete_button(self) -> Button:
        return Button("delete", _("Delete"), self.delete, icon="bin", tip=Tip(_("Key: Delete")))

    def copy_button(self) -> Button:
        return Button("copy", _("Copy"), self.copy, pygame.K_c, "duplicate")


def turn_buttons(turn: Callable[[float], object]) -> list[Button]:
    return [
        Button(
            "turn-left",
            f"{TURN_STEP}°",
            partial(turn, -TURN_STEP),
            None,
            "undo",
            tip=Tip(_("Turn left. Key: Shift+R")),
        ),
        Button(
            "turn-right",
            f"{TURN_STEP}°",
            partial(turn, TURN_STEP),
            None,
            "redo",
            tip=Tip(_("Turn right. Key: R")),
        ),
        Button("turn-quarter", "90°", partial(turn, 90), None, "turn"),
    ]


def handle_at(editor: EditorState, handles: Sequence[Handle], point: Point | None) -> Handle | None:
    if point is None or not handles:
        return None
    nearest = min(handles, key=lambda handle: math.dist(handle.at, point))
    return (
        nearest
        if math.dist(nearest.at, point) <= editor.camera.length_of(12 if nearest.look == "turn" else 9)
        else None
    )


def draw_handle(pen: Pen, handle: Handle, *, lit: bool) -> None:
    if not pen.frame.collidepoint(pen.pixel(handle.at)):
        return
    if handle.look in ("turn", "new"):
        size = (11 if handle.look == "turn" else 6) + 2 * lit
        pen.dot(handle.at, size, BRASS if lit or handle.look == "turn" else WHITE)
        pen.canvas.icon("turn" if handle.look == "turn" else "plus", pen.pixel(handle.at), size * 1.5, INK)
    else:
        size = pen.canvas.px(16 if lit or handle.look == "chosen" else 12)
        box = pygame.Rect(0, 0, size, size).move_to(center=pen.pixel(handle.at))
        pen.canvas.plate(box, BRASS if lit or handle.look == "chosen" else WHITE, INK, corner=3, rim=2)
