"""Choosing a file to open."""

import math
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, PINNED, RAISED, SECONDARY, TEXT, mixed
from vtt.files.text.problems import BadInput
from vtt.files.user.browsing import Entry, last_folder, listing, remember_folder, typed_path, usual_places
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons, draw_switch
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields, is_enter_or_escape
from vtt.wording.language import _
from vtt.wording.numbers import decimal

_WIDTH, _HEIGHT, _PLACES, _ROW = 900, 560, 200, 34
_LONGEST_PATH = 1000


def _legible(name: object) -> str:
    """A file's name with anything that is not valid text replaced."""
    return str(name).encode(errors="replace").decode()


def _size_text(size: int) -> str:
    if size < 10**6:
        return _("{size} kB", size=math.ceil(size / 1000))
    return _("{size} MB", size=decimal(size / 10**6))


class FileDialog(Screen):
    """The dialog that browses folders for a file with one of the `suffixes`, which have their dot.

    It calls `close`, and then `chosen` unless it was cancelled.
    """

    takes_files = True

    def __init__(
        self, title: str, suffixes: Sequence[str], chosen: Callable[[Path], object], close: Action
    ) -> None:
        self._title, self._suffixes, self._chosen, self._close = title, suffixes, chosen, close
        self._places = usual_places()
        self._every_file = False
        self._now = 0.0
        self._entered_at = self._picked_at = -DOUBLE_CLICK_SECONDS
        self._show_folder(last_folder())

    def _show_folder(self, folder: Path) -> None:
        """Lists a folder."""
        self._folder, self._error = folder, ""
        self._picked: Path | None = None
        self._scroll: int | None = 0
        self._set_path_field(folder)
        try:
            self._entries = listing(folder, () if self._every_file else self._suffixes)
        except BadInput as error:
            self._entries, self._error = [], str(error)

    def _set_path_field(self, path: Path) -> None:
        """Writes a path in the text field."""
        self._field = TextFields([_legible(path)], _LONGEST_PATH)
        self._untouched = self._field.texts[0]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        self._now = now
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))
            return True
        return not is_enter_or_escape(event) and self._field.handle(event)

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        if event.type != pygame.KEYDOWN:
            return
        paths = [entry.path for entry in self._entries]
        if event.key == pygame.K_BACKSPACE:
            self._show_folder(self._folder.parent)
        elif paths and (step := {pygame.K_UP: -1, pygame.K_DOWN: 1}.get(event.key)):
            index = paths.index(self._picked) + step if self._picked in paths else 0
            self._picked = paths[min(max(index, 0), len(paths) - 1)]
            self._scroll = index - 5

    @property
    def _target(self) -> Path | None:
        """What “Open” would open."""
        text = self._field.texts[0]
        return typed_path(text, self._folder) if text.strip() and text != self._untouched else self._picked

    def _click(self, entry: Entry) -> None:
        # The second half of a double click on a folder must not fall on what is in it.
        if self._now - self._entered_at < DOUBLE_CLICK_SECONDS:
            return
        if entry.size is None:
            self._entered_at = self._now
            self._show_folder(entry.path)
        elif entry.path == self._picked and self._now - self._picked_at < DOUBLE_CLICK_SECONDS:
            self._open(entry.path)
        else:
            self._picked, self._picked_at, self._error = entry.path, self._now, ""
            self._set_path_field(self._folder)

    def _open(self, path: Path) -> None:
        """Goes into a folder, or chooses a file."""
        if os.path.isdir(path):
            self._show_folder(path)
        elif os.path.isfile(path):
            remember_folder(path.parent)
            self._leave()
            self._chosen(path)
        else:
            self._error = _("There is no file or folder “{name}”.", name=_legible(path.name)[:60])

    def _leave(self) -> None:
        self._field.blur()
        self._close()

    def _toggle_every_file(self) -> None:
        self._every_file = not self._every_file
        self._show_folder(self._folder)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, self._title, _WIDTH, _HEIGHT)
        foot, gap, left = foot_of(gui, room), gui.px(10), room.left + gui.px(_PLACES + 16)
        self._draw_places(gui, Rect(room.topleft, (gui.px(_PLACES), foot.top - room.top - gap)))
        up, parent = Rect(left, room.top, gui.px(40), gui.px(40)), self._folder.parent
        climb = partial(self._show_folder, parent) if parent != self._folder else None
        draw_button(gui, up, Button("parent-folder", "", climb, icon="left", tip=Tip(_("Parent folder"))))
        field = Rect(up.right + gap, up.top, room.right - up.right - gap, up.h)
        self._field.draw(gui, [field], now)
        gui.add(Hotspot("path", field.copy()))
        page = Rect(left, up.bottom + gap, room.right - left, foot.top - up.bottom - gap - gui.px(44))
        self._draw_entries(gui, page)
        note = self._error or _("You can also drop a file on this window.")
        ink = PINNED if self._error else SECONDARY
        gui.text(note, (left, page.bottom + gui.px(20)), 14, ink, width=page.w)
        switch = Rect(left, foot.top, gui.px(280), foot.h)
        draw_switch(
            gui, switch, "every-file", _("Show every file"), self._every_file, self._toggle_every_file
        )
        target = self._target
        opening = partial(self._open, target) if target else None
        tip = None if target else Tip(_("Choose a file first."))
        buttons = [
            Button("close", _("Cancel"), self._leave, pygame.K_ESCAPE),
            Button("open-file", _("Open"), opening, pygame.K_RETURN, style="brass", tip=tip),
        ]
        draw_buttons(gui, foot.move_to(width=gui.px(340), right=foot.right), buttons)
        gui.list_key(key_name(pygame.K_BACKSPACE), _("Parent folder"))
        gui.list_key(_("Up, Down"), _("Choose a file"))
        self.busy = self._field.focused

    def _draw_places(self, gui: Gui, column: Rect) -> None:
        pitch = gui.px(46)
        with gui.scrolling("places", column, pitch * len(self._places)) as top:
            for index, (path, name) in enumerate(self._places.items()):
                go, here = partial(self._show_folder, path), path == self._folder
                button = Button(
                    f"place-{index}", name, go, icon="folder", style="chosen" if here else "plain"
                )
                draw_button(gui, Rect(column.left, top + index * pitch, column.w, gui.px(40)), button, 14)

    def _draw_entries(self, gui: Gui, page: Rect) -> None:
        gui.plate(page, INK, LINE)
        if not self._entries and not self._error:
            kinds = _("No file here ends in {suffixes}.", suffixes=", ".join(self._suffixes))
            words = kinds if self._suffixes and not self._every_file else _("This folder is empty.")
            gui.text(words, page.center, 15, SECONDARY, anchor="center", width=page.w - gui.px(20))
        rows, pitch = page.inflate(-gui.px(24), -gui.px(12)).move(-gui.px(6), 0), gui.px(_ROW)
        if self._scroll is not None:
            gui.scroll_to("files", self._scroll * pitch)
            self._scroll = None
        with gui.scrolling("files", rows, pitch * len(self._entries)) as top:
            first = (rows.top - top) // pitch
            for index, entry in enumerate(self._entries[first : first + rows.h // pitch + 2], first):
                self._draw_entry(gui, Rect(rows.left, top + index * pitch, rows.w, pitch), entry)

    def _draw_entry(self, gui: Gui, row: Rect, entry: Entry) -> None:
        name, picked = _legible(entry.path.name), entry.path == self._picked
        hovered = gui.add(Hotspot(f"file-{name}", row.copy(), partial(self._click, entry)))
        if picked or hovered:
            gui.plate(row, mixed(RAISED, BRASS, 0.24 if picked else 0), BRASS if picked else None, corner=5)
        icon, ink = ("folder", BRASS) if entry.size is None else ("card", SECONDARY)
        left = gui.icon(icon, (row.left + gui.px(20), row.centery), 18, ink).right + gui.px(10)
        gui.text(name, (left, row.centery), 15, TEXT, bold=picked, width=row.right - left - gui.px(96))
        if entry.size is not None:
            at = (row.right - gui.px(12), row.centery)
            gui.text(_size_text(entry.size), at, 13, SECONDARY, anchor="midright")
