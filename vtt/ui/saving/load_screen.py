"""Choosing a saved game to open, to delete or to bring back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.files.saves.folder import SUFFIX, all_saves, is_autosave, newest_first
from vtt.files.text.problems import BadInput
from vtt.files.user.bins import bin_of, erase, move_to_bin, restore_from_bin
from vtt.files.user.folders import autosave_folder, save_folder
from vtt.ui.saving.cards import SaveCards
from vtt.ui.saving.dates import date_of
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice
from vtt.ui.widgets.delete_dialog import ask_to_delete
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, ngettext

_WIDEST, _ROW = 1500, 162


class LoadScreen(Screen):
    """The saves as cards, in tabs: all of them, the named ones, the autosaves and the bin."""

    def __init__(self, navigation: Navigation, back: Action) -> None:
        self._navigation, self._back = navigation, back
        self._cards, self._tab = SaveCards(), "all"
        self._list()

    def _list(self) -> None:
        paths = all_saves()
        automatic = set(filter(is_autosave, paths))
        self._paths_by_tab = {
            "all": paths,
            "named": [path for path in paths if path not in automatic],
            "auto": [path for path in paths if path in automatic],
            "bin": newest_first(bin_of(save_folder()), bin_of(autosave_folder())),
        }

    def draw(self, gui: Gui, now: float) -> None:
        screen = gui.surface.get_rect()
        room = screen.inflate(min(-gui.px(64), gui.px(_WIDEST) - screen.w), -gui.px(48))
        tabs = Rect(0, 0, gui.px(660), gui.px(38)).move_to(topright=room.topright)
        gui.text(_("Load a game"), (room.left, tabs.centery), 26, bold=True)
        labels = {"all": _("All saves"), "named": _("Named saves"), "auto": _("Autosaves")}
        labels["bin"] = _("Bin ({count})", count=len(self._paths_by_tab["bin"]))
        draw_choice(gui, tabs, "shelf", labels, self._tab, partial(setattr, self, "_tab"))
        self._draw_foot(gui, Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46)))
        self._cards.busy = False
        self._draw_cards(gui, Rect(room.left, room.top + gui.px(56), room.w, room.h - gui.px(118)))
        self.busy = self._cards.busy

    def _draw_foot(self, gui: Gui, row: Rect) -> None:
        back, last = row.move_to(w=gui.px(200)), row.move_to(w=gui.px(260), right=row.right)
        draw_button(gui, back, Button("back", _("Back"), self._back, pygame.K_ESCAPE, "left"))
        if self._tab == "bin":
            empty = self._ask_to_empty if self._paths_by_tab["bin"] else None
            draw_button(gui, last, Button("empty-bin", _("Empty the bin…"), empty, icon="bin"))
            return
        draw_button(gui, last, Button("open-file", _("Open a file…"), self._browse, icon="folder"))
        hint = _("To open a friend's save, drop its file on this window, or keep it in:")
        left, width = back.right + gui.px(24), last.left - back.right - gui.px(40)
        gui.text(hint, (left, row.top + gui.px(12)), 13, SECONDARY, width=width)
        gui.text(str(save_folder()), (left, row.top + gui.px(33)), 13, width=width)

    def _draw_cards(self, gui: Gui, page: Rect) -> None:
        paths, pitch = self._paths_by_tab[self._tab], gui.px(_ROW)
        if not paths:
            words = _("The bin is empty.") if self._tab == "bin" else _("No game is saved here yet.")
            gui.text(words, page.center, 17, SECONDARY, anchor="center")
        cells = columns(gui, page, (1, 1), 12)
        with gui.scrolling(f"saves-{self._tab}", page, pitch * ((len(paths) + 1) // 2)) as top:
            first, last = (page.top - top) // pitch, (page.bottom - top) // pitch
            for index in range(2 * first, min(2 * last + 2, len(paths))):
                card = cells[index % 2].move_to(top=top + index // 2 * pitch, height=pitch - gui.px(12))
                self._draw_card(gui, card, index, paths[index])

    def _draw_card(self, gui: Gui, card: Rect, index: int, path: Path) -> None:
        hovered = gui.add(Hotspot(f"save-{index}", card.copy(), partial(self._navigation.open_save, path)))
        self._cards.draw(gui, card, path, hovered)
        if self._tab == "bin":
            name, icon, act, tip = "restore", "undo", self._restore, _("Put it back among the saves")
        else:
            name, icon, act, tip = "delete", "bin", self._ask_to_delete, _("Delete this save…")
        corner = Rect(card.right - gui.px(42), card.top + gui.px(6), gui.px(36), gui.px(32))
        draw_button(gui, corner, Button(f"{name}-{index}", "", partial(act, path), icon=icon, tip=Tip(tip)))

    def _browse(self) -> None:
        self._navigation.ask(
            FileDialog(_("Load a game"), [SUFFIX], self._navigation.open_save, self._navigation.dismiss)
        )

    def _move(self, move: Callable[[Path], object], *paths: Path) -> None:
        """Applies `move` to each file, and lists the saves again. Raises `BadInput`."""
        try:
            for path in paths:
                self._cards.forget(path)
                move(path)
        finally:
            self._list()

    def _ask_to_delete(self, path: Path) -> None:
        title = _("Delete “{name}”?", name=self._cards.title(path))
        words = _(
            "This save, of {date}, goes in the bin. You can bring it back from there.", date=date_of(path)
        )
        ask_to_delete(self._navigation, title, words, partial(self._move, move_to_bin, path))

    def _restore(self, path: Path) -> None:
        try:
            self._move(restore_from_bin, path)
        except BadInput as error:
            self._navigation.tell(_("This file cannot be brought back"), str(error))

    def _ask_to_empty(self) -> None:
        paths = self._paths_by_tab["bin"]
        words = ngettext(
            "{count} save will be erased for good.", "{count} saves will be erased for good.", len(paths)
        )
        ask_to_delete(self._navigation, _("Empty the bin?"), words, partial(self._move, erase, *paths))
