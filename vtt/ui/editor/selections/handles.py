"""Finding and drawing a selection's handles, and the handle and buttons that turn it."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from vtt.drawing.canvas.palette import BRASS, INK, WHITE
from vtt.drawing.table.pen import Pen
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point, bearing, step
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _

TURN_STEP = 15


def turn_handle(
    editor: EditorState, selection: Selection, pivot: Point, facing: float, reach: float
) -> Handle:
    """The handle that turns a selection about `pivot`, by steps while Shift is held.

    It stands a little beyond `reach`, in the direction `facing`.
    """

    def edit(point: Point) -> Document:
        stride = TURN_STEP if editor.shift else 1
        degrees = round((bearing(pivot, point) - facing) / stride) * stride
        return selection.turned(degrees) or editor.document

    return Handle(step(pivot, facing, reach + editor.camera.length_of(28)), "turn", edit)


def turn_buttons(turn: Callable[[float], object]) -> list[Button]:
    """The buttons that turn something one step either way, or a quarter turn."""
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
    """The handle under a point, if there is one."""
    if point is None or not handles:
        return None
    nearest = min(handles, key=lambda handle: math.dist(handle.at, point))
    reach = editor.camera.length_of(12 if nearest.look == "turn" else 9)
    return nearest if math.dist(nearest.at, point) <= reach else None


def draw_handle(pen: Pen, handle: Handle, *, lit: bool) -> None:
    if not pen.frame.collidepoint(pen.pixel(handle.at)):
        return
    if handle.look in ("turn", "new"):
        size = (11 if handle.look == "turn" else 6) + (2 if lit else 0)
        pen.dot(handle.at, size, BRASS if lit or handle.look == "turn" else WHITE)
        pen.canvas.icon("turn" if handle.look == "turn" else "plus", pen.pixel(handle.at), size * 1.5, INK)
    else:
        size = pen.canvas.px(16 if lit or handle.look == "chosen" else 12)
        box = pygame.Rect(0, 0, size, size).move_to(center=pen.pixel(handle.at))
        pen.canvas.plate(box, BRASS if lit or handle.look == "chosen" else WHITE, INK, corner=3, rim=2)
