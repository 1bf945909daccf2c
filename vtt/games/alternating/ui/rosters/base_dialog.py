"""Correcting a base: a common size, or one that is typed."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, PINNED, SECONDARY
from vtt.games.alternating.files.rosters.bases import COMMON, LARGEST, SMALLEST, Size
from vtt.games.alternating.files.rosters.records import ImportedFigures
from vtt.games.alternating.ui.rosters.cards import draw_base
from vtt.geometry.bases import Shape
from vtt.ui.widgets.controls import (
    Button,
    Style,
    columns,
    draw_button,
    draw_buttons,
    draw_choice,
    draw_heading,
    draw_switch,
)
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.number_fields import typed_number
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields, is_enter_or_escape
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal

_WIDTH, _HEIGHT, _TILE = 800, 500, 84
_SHAPES: dict[Shape, str] = {"round": N_("Round"), "oval": N_("Oval"), "rectangle": N_("Hull")}


def _millimetres(text: str) -> float | None:
    """The typed size, or None if it is not a number within bounds."""
    number = typed_number(text, "mm") or 0
    return round(number, 1) if SMALLEST <= number <= LARGEST else None


class BaseDialog(Screen):
    """The dialog that corrects a figure's base.

    `alike` are the unit's other figures on that base. `correct` is given None to go back to the guess.
    """

    def __init__(
        self,
        recruit: ImportedFigures,
        size: Size,
        alike: Sequence[ImportedFigures],
        correct: Callable[[Sequence[ImportedFigures], Size | None], object],
        close: Action,
    ) -> None:
        self._recruit, self._size, self._alike = recruit, size, alike
        self._correct, self._close = correct, close
        self._also_alike, self._error = True, ""
        self._reset_fields(size.shape, focus=False)

    def _reset_fields(self, shape: Shape, *, focus: bool = True) -> None:
        """Resets the fields for typing a size of that shape."""
        self._shape = shape
        sides = [self._size.length] if shape == "round" else [self._size.length, self._size.width]
        self._fields = TextFields([decimal(side, "0.#") for side in sides], 8, focus=focus)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return not is_enter_or_escape(event) and self._fields.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        title = _("Base of {name}, in millimetres", name=self._recruit.model[1][:36])
        room = open_dialog(gui, title, _WIDTH, _HEIGHT + 32 * bool(self._alike))
        y = room.top
        if self._alike:
            label = _("Also for the unit’s other figures on the same base")
            toggle = partial(setattr, self, "_also_alike", not self._also_alike)
            draw_switch(
                gui,
                Rect(room.left, y - gui.px(4), room.w, gui.px(28)),
                "together",
                label,
                self._also_alike,
                toggle,
            )
            y += gui.px(32)
        for shape, sizes in COMMON.items():
            draw_heading(gui, _(_SHAPES[shape]), (room.left, y + gui.px(8)))
            row = Rect(room.left, y + gui.px(20), room.w, gui.px(_TILE))
            for cell, size in zip(columns(gui, row, [1] * len(sizes), 6), sizes, strict=True):
                self._draw_tile(gui, cell, size)
            y = row.bottom + gui.px(12)
        self._draw_typing(gui, Rect(room.left, y + gui.px(20), room.w, gui.px(38)), now)
        foot = foot_of(gui, room)
        note = self._error or _("Your choice is remembered for the next rosters with this figure.")
        gui.text(
            note, (room.left, foot.top - gui.px(22)), 13, PINNED if self._error else SECONDARY, width=room.w
        )
        guess = _("Back to the guess: {size}", size=self._recruit.guess.text)
        buttons = [
            Button("cancel", _("Cancel"), self._close, pygame.K_ESCAPE),
            Button("guess", guess, partial(self._choose, None)),
            Button("typed", _("Use the typed size"), self._choose_typed, pygame.K_RETURN, style="brass"),
        ]
        draw_buttons(gui, foot, buttons)
        self.busy = self._fields.focused

    def _draw_tile(self, gui: Gui, cell: Rect, size: Size) -> None:
        sides = [decimal(side, "0.#") for side in dict.fromkeys((size.length, size.width))]
        name = f"{size.shape}-{size.length:g}"
        style: Style = "chosen" if size == self._size else "plain"
        draw_button(gui, cell, Button(name, "", partial(self._choose, size), style=style))
        # Not to scale, or the smallest would be dots.
        draw_base(
            gui,
            size,
            (cell.centerx, cell.top + gui.px(32)),
            3.9 * size.length**0.5 * (1 if size.shape == "round" else 1.3),
        )
        gui.text(" × ".join(sides), (cell.centerx, cell.bottom - gui.px(13)), 14, bold=True, anchor="center")
        if size == self._size:
            gui.icon("check", (cell.right - gui.px(11), cell.top + gui.px(11)), 13, BRASS)

    def _draw_typing(self, gui: Gui, row: Rect, now: float) -> None:
        draw_heading(gui, _("Another size"), (row.left, row.top - gui.px(12)))
        shapes, *cells = columns(gui, row, (3, 2.2, 2.2), 18)
        draw_choice(
            gui,
            shapes,
            "shape",
            {key: _(name) for key, name in _SHAPES.items()},
            self._shape,
            self._reset_fields,
        )
        labels = [_("Diameter")] if len(self._fields.texts) == 1 else [_("Length"), _("Width")]
        boxes = [cell.move_to(width=cell.w // 2, right=cell.right) for cell in cells[: len(labels)]]
        for number, (label, box) in enumerate(zip(labels, boxes, strict=True)):
            gui.text(label, (box.left - gui.px(10), box.centery), 14, anchor="midright")
            gui.add(Hotspot(f"side-{number}", box.copy()))
        self._fields.draw(gui, boxes, now)

    def _choose_typed(self) -> None:
        sides = [side for text in self._fields.texts if (side := _millimetres(text))]
        if len(sides) == len(self._fields.texts):
            self._choose(Size(self._shape, sides[0], sides[-1]))
        else:
            self._error = _("Give a size from {least} to {most} mm.", least=SMALLEST, most=LARGEST)

    def _choose(self, size: Size | None) -> None:
        self._close()
        self._correct([self._recruit, *(self._alike if self._also_alike else ())], size)
