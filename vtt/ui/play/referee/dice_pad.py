"""Big dice to click, or keys to press, for giving the faces of a roll."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, SECONDARY, SIDE_COLOURS, SideColours
from vtt.drawing.icons.dice import rolled_die
from vtt.ui.widgets.controls import Button, columns, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _

HEIGHT = 176
_TRAY, _GAP = 92, 4


def _keys(face: int) -> tuple[int, ...]:
    return ord(str(face % 10)), getattr(pygame, f"K_KP{face % 10}")


def draw_pad(
    gui: Gui,
    room: Rect,
    faces: list[int],
    sides: int,
    count: int,
    *,
    slots: bool = True,
    colours: SideColours = SIDE_COLOURS[0],
    changed: Action = lambda: None,
) -> None:
    """Draws a pad that edits `faces` in place, up to `count`. With `slots`, missing dice are outlined."""

    def edit(*added: int) -> None:
        faces[:] = [*faces, *added][:count] if added else faces[:-1]
        changed()

    tray = Rect(room.topleft, (room.w - gui.px(56), gui.px(_TRAY)))
    gui.plate(tray, INK, LINE)
    _draw_tray(
        gui, tray.inflate(-gui.px(12), -gui.px(8)), faces, sides, count if slots else len(faces), colours
    )
    rub = edit if faces else None
    draw_button(
        gui,
        Rect(tray.right + gui.px(8), tray.top, gui.px(48), tray.h),
        Button("rub-out", "", rub, pygame.K_BACKSPACE, "left", tip=Tip(_("Rub out the last die"))),
    )
    gui.list_key(f"1–{sides % 10}", _("Give a die that face"))
    row = Rect(room.left, tray.bottom + gui.px(12), room.w, gui.px(HEIGHT - _TRAY - 12))
    for face, cell in enumerate(columns(gui, row, [1] * sides, 6), 1):
        add = partial(edit, face) if len(faces) < count else None
        draw_button(gui, cell, Button(f"face-{face}", "", add))
        gui.add(
            Hotspot(
                f"face-{face}",
                cell.copy(),
                add,
                _keys(face),
                Tip(_("Key: {key}", key=0)) if face == 10 else None,
            )
        )
        sprite = rolled_die(face, sides, min(cell.size) - gui.px(14), colours if add else None)
        gui.surface.blit(sprite, sprite.get_rect(center=cell.center))


def _draw_tray(gui: Gui, tray: Rect, faces: list[int], sides: int, count: int, colours: SideColours) -> None:
    step = next((s for s in range(gui.px(52), 8, -1) if (tray.w // s) * (tray.h // s) >= count), 8)
    across, size = tray.w // step, step - min(gui.px(_GAP), step // 6)
    top = tray.centery - step * -(-count // across) // 2
    for index in range(count):
        cell = Rect(tray.left + index % across * step, top + index // across * step, size, size)
        if index < len(faces):
            sprite = rolled_die(faces[index], sides, size, colours)
            gui.surface.blit(sprite, sprite.get_rect(center=cell.center))
        else:
            gui.plate(cell, INK, BRASS if index == len(faces) else SECONDARY, corner=5)
