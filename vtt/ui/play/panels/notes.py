"""The entries of a unit's sheet: a title, with its detail beside or under it."""

from typing import NamedTuple

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, SECONDARY
from vtt.ui.widgets.gui import Gui


class Note(NamedTuple):
    """One entry of a unit's sheet."""

    title: str
    detail: str = ""
    icon: str | None = None


def _fits_one_line(gui: Gui, note: Note, width: int) -> bool:
    """Whether a note's detail fits on the line of its title."""
    taken = gui.width_of(note.title, 13) + gui.width_of(note.detail, 12) + gui.px(8 + 18 * bool(note.icon))
    return taken <= width


def note_height(gui: Gui, note: Note, width: int) -> int:
    room = width - gui.px(18) * bool(note.icon)
    below = note.detail and not _fits_one_line(gui, note, width)
    detail = gui.height_of(note.detail, 12, width - gui.px(18)) if below else 0
    return gui.height_of(note.title, 13, room) + detail + gui.px(1)


def draw_note(gui: Gui, row: Rect, note: Note) -> None:
    left, y = row.left + gui.px(18) * bool(note.icon), row.top + gui.px(9)
    if note.icon:
        gui.icon(note.icon, (row.left + gui.px(7), y), 14, BRASS)
    bottom = gui.paragraph(note.title, (left, row.top), row.right - left, 13)
    if note.detail and _fits_one_line(gui, note, row.w):
        gui.text(note.detail, (row.right, y), 12, SECONDARY, anchor="midright")
    elif note.detail:
        gui.paragraph(note.detail, (row.left + gui.px(18), bottom), row.w - gui.px(18), 12, SECONDARY)
