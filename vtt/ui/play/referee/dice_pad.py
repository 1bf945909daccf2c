"""Big dice to click, or keys to press, for giving the faces of a roll or picking one of them."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, SECONDARY, SIDE_COLOURS, SideColours
from vtt.drawing.icons.dice import rolled_die
from vtt.engine.real_dice import RerollOffered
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


def draw_to_pick(
    gui: Gui, tray: Rect, offer: RerollOffered, colours: SideColours, pick: Callable[[int], object]
) -> None:
    """Draws the dice of a roll, with the failures greyed. A click picks one, unless it is a re-roll."""
    gui.plate(tray, INK, LINE)
    cells = _cells(gui, tray.inflate(-gui.px(24), -gui.px(16)), len(offer.shown), 72)
    for index, (cell, (face, fresh)) in enumerate(zip(cells, offer.shown, strict=True)):
        tip = None if fresh else Tip(_("A die is re-rolled once at most."))
        if (
            gui.add(Hotspot(f"die-{index}", cell.copy(), partial(pick, index) if fresh else None, tip=tip))
            and fresh
        ):
            gui.plate(cell.inflate(gui.px(4), gui.px(4)), INK, BRASS, rim=2)
        lit = all(target.is_met_by(face) for target in offer.targets)
        sprite = rolled_die(face, offer.sides, cell.w - cell.w // 8, colours if lit else None)
        gui.surface.blit(sprite, sprite.get_rect(center=cell.center))
        if not fresh:
            gui.shade(cell, INK, 0.4)
            gui.icon("reroll", cell.move(-gui.px(6), gui.px(6)).topright, 18, BRASS)


def _cells(gui: Gui, tray: Rect, count: int, largest: float) -> list[Rect]:
    """A square for each of so many dice, as large as the tray allows."""
    step = next((s for s in range(gui.px(largest), 8, -1) if (tray.w // s) * (tray.h // s) >= count), 8)
    across, size = tray.w // step, step - min(gui.px(_GAP), step // 6)
    top = tray.centery - step * -(-count // across) // 2
    return [Rect(tray.left + n % across * step, top + n // across * step, size, size) for n in range(count)]


def _draw_tray(gui: Gui, tray: Rect, faces: list[int], sides: int, count: int, colours: SideColours) -> None:
    for index, cell in enumerate(_cells(gui, tray, count, 52)):
        if index < len(faces):
            sprite = rolled_die(faces[index], sides, cell.w, colours)
            gui.surface.blit(sprite, sprite.get_rect(center=cell.center))
        else:
            gui.plate(cell, INK, BRASS if index == len(faces) else SECONDARY, corner=5)
