"""A list of many choices under headings, laid out in columns over the screen."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, RAISED, SECONDARY, TEXT, WHITE, mixed
from vtt.ui.widgets.controls import Button, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot

# Headings, which may be empty, each with its choices.
Groups = Sequence[tuple[str, Sequence[Button]]]

_ROW, _MARGIN, _GAP, _NARROWEST, _WIDEST, _USUAL_ROWS = 31, 12, 10, 190, 440, 13


def draw_menu_button(gui: Gui, rect: Rect, name: str, label: str, click: Action) -> None:
    """Draws the button that shows a choice, and opens its menu."""
    hovered = gui.add(Hotspot(name, rect.copy(), click))
    gui.plate(rect, mixed(RAISED, WHITE, 0.1 if hovered else 0), LINE)
    gui.text(label, (rect.left + gui.px(11), rect.centery), 14, bold=True, width=rect.w - gui.px(38))
    x, y, half = rect.right - gui.px(15), rect.centery, gui.px(5)
    arrow = [(x - half, y - half // 2), (x + half, y - half // 2), (x, y + half // 2 + 1)]
    pygame.draw.polygon(gui.surface, SECONDARY, arrow)


class Menu:
    """The one menu that a screen has open, if any. A choice may open another in its place."""

    def __init__(self) -> None:
        self._open: tuple[Rect, str, Groups] | None = None

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def open(self, anchor: Rect, title: str, groups: Groups) -> None:
        """Opens beside `anchor`. Groups with no choice are left out."""
        self._open = anchor.copy(), title, [group for group in groups if group[1]]

    def draw(self, gui: Gui) -> None:
        """Draws the open menu, if there is one, and disables all else. The screen calls this last."""
        if self._open is None:
            return
        anchor, title, groups = self._open
        screen, step, margin = gui.surface.get_rect(), gui.px(_ROW), gui.px(_MARGIN)
        gui.hotspots.clear()
        gui.add(Hotspot("menu-close", screen.copy(), self._choose, (pygame.K_ESCAPE,)))
        room, head = screen.inflate(-4 * margin, -4 * margin), gui.px(32) * bool(title)
        rows = _USUAL_ROWS
        while True:
            cells = _columns(groups, rows)
            widths = [self._width(gui, column) for column in cells]
            if sum(widths) <= room.w or len(cells) == 1:
                break
            rows += 1
        widths[-1] += max(gui.width_of(title, 15, True) + gui.px(30) - sum(widths), 0)
        height = step * max(map(len, cells))
        body = Rect(
            anchor.left, anchor.bottom + gui.px(18), sum(widths) - gui.px(_GAP), min(height + head, room.h)
        )
        if anchor.centerx > screen.centerx:
            body.right = anchor.right
        if body.bottom > room.bottom and anchor.top - gui.px(18) - body.h >= room.top:
            body.bottom = anchor.top - gui.px(18)
        body.clamp_ip(room)
        gui.plate(body.inflate(2 * margin, 2 * margin), INK, BRASS, corner=9)
        gui.block(body.inflate(2 * margin, 2 * margin))
        gui.text(title, (body.left + gui.px(10), body.top + gui.px(12)), 15, BRASS, bold=True)
        view = Rect(body.left, body.top + head, body.w, body.h - head)
        with gui.scrolling("menu", view, height, showing=self._open) as top:
            left = body.left
            for column, width in zip(cells, widths, strict=True):
                for index, cell in enumerate(column):
                    self._draw_cell(gui, Rect(left, top + index * step, width - gui.px(_GAP), step - 2), cell)
                left += width

    @staticmethod
    def _width(gui: Gui, column: Sequence[str | Button]) -> int:
        needs = (
            gui.width_of(cell.upper(), 12, True) if isinstance(cell, str) else gui.width_of(cell.label, 14)
            for cell in column
        )
        return min(max(max(needs, default=0) + gui.px(24), gui.px(_NARROWEST)), gui.px(_WIDEST)) + gui.px(
            _GAP
        )

    def _draw_cell(self, gui: Gui, row: Rect, cell: str | Button) -> None:
        at, width = (row.left + gui.px(10), row.centery), row.w - gui.px(16)
        if isinstance(cell, str):
            draw_heading(gui, cell, (at[0], at[1] + gui.px(3)), width)
            return
        hovered = gui.add(Hotspot(cell.id, row.copy(), partial(self._choose, cell.click), tip=cell.tip))
        fill = mixed(RAISED, BRASS, 0.24) if cell.style == "chosen" else RAISED
        gui.plate(
            row, mixed(fill, WHITE, 0.14 * hovered), BRASS if cell.style == "chosen" else None, corner=5
        )
        gui.text(cell.label, at, 14, BRASS if cell.style == "brass" else TEXT, width=width)

    def _choose(self, click: Action | None = None) -> None:
        self._open = None
        if click:
            click()


def _columns(groups: Groups, rows: int) -> list[list[str | Button]]:
    """The headings and the choices, in columns of at most so many rows. Only a long group is split."""
    columns: list[list[str | Button]] = [[]]
    for heading, choices in groups:
        head: list[str | Button] = [heading] if heading else []
        each = math.ceil(len(choices) / math.ceil(len(choices) / (rows - len(head))))
        for start in range(0, len(choices), each):
            cells = [*([""] * len(head) if start else head), *choices[start : start + each]]
            if columns[-1] and (start or len(columns[-1]) + len(cells) > rows):
                columns.append([])
            columns[-1] += cells
    return columns
