"""Choosing a saved game. Only those in view are read, one at a time and off the window's thread."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from vtt.drawing.canvas import Canvas
from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import BRASS, DISABLED, INK, LINE, PANEL, PINNED, RAISED, SECONDARY, WHITE, mixed
from vtt.drawing.pen import Pen
from vtt.drawing.picture import draw_table
from vtt.drawing.terrain import TerrainPainter
from vtt.drawing.viewport import Viewport
from vtt.files.folders import save_folder
from vtt.files.problems import BadInput
from vtt.files.shelf import all_saves, is_autosave
from vtt.ui.controls import Button, columns, draw_button, draw_choice
from vtt.ui.doors import Doors
from vtt.ui.gui import Action, Gui, Hotspot
from vtt.ui.saving.summaries import Summary, date_of, summarised
from vtt.ui.window import Screen
from vtt.wording.language import _, spoken

_WIDEST, _ROW, _PICTURE = 1500, 162, 201
_FRAME_SECONDS = 0.015
# Markers and flags are drawn at this share of their size on the table.
_MINIATURE = 0.3


class LoadScreen(Screen):
    def __init__(self, doors: Doors, back: Action) -> None:
        self._doors, self._back = doors, back
        paths = all_saves()
        automatic = set(filter(is_autosave, paths))
        self._shelves = {
            "all": paths,
            "named": [path for path in paths if path not in automatic],
            "auto": [path for path in paths if path in automatic],
        }
        self._shelf = "all"
        self._reader = ThreadPoolExecutor(1)
        self._reading: tuple[Path, Future[Summary | BadInput]] | None = None
        self._summaries: dict[Path, Summary | BadInput] = {}
        self._painters: list[TerrainPainter] = []
        self._pictures: dict[Path, Surface] = {}

    def draw(self, gui: Gui, now: float) -> None:
        screen = gui.surface.get_rect()
        room = screen.inflate(min(-gui.px(64), gui.px(_WIDEST) - screen.w), -gui.px(48))
        tabs = Rect(0, 0, gui.px(520), gui.px(38)).move_to(topright=room.topright)
        gui.text(_("Load a game"), (room.left, tabs.centery), 26, bold=True)
        shelves = {"all": _("All saves"), "named": _("Named saves"), "auto": _("Autosaves")}
        draw_choice(gui, tabs, "shelf", shelves, self._shelf, partial(setattr, self, "_shelf"))
        back = Rect(room.left, room.bottom - gui.px(46), gui.px(200), gui.px(46))
        draw_button(gui, back, Button("back", _("Back"), self._back, pygame.K_ESCAPE, "left"))
        hint = _("To open a friend's save, drop its file on this window, or keep it in:")
        left = back.right + gui.px(24)
        gui.text(hint, (left, back.top + gui.px(12)), 13, SECONDARY, width=room.right - left)
        gui.text(str(save_folder()), (left, back.top + gui.px(33)), 13, width=room.right - left)
        self._draw_shelf(gui, Rect(room.left, room.top + gui.px(56), room.w, room.h - gui.px(118)))

    def _draw_shelf(self, gui: Gui, page: Rect) -> None:
        paths, pitch, self.busy = self._shelves[self._shelf], gui.px(_ROW), False
        if not paths:
            gui.text(_("No game is saved here yet."), page.center, 17, SECONDARY, anchor="center")
        cells = columns(gui, page, (1, 1), 12)
        with gui.scrolling(f"saves-{self._shelf}", page, pitch * ((len(paths) + 1) // 2)) as top:
            first, last = (page.top - top) // pitch, (page.bottom - top) // pitch
            for index in range(2 * first, min(2 * last + 2, len(paths))):
                card = cells[index % 2].move_to(top=top + index // 2 * pitch, height=pitch - gui.px(12))
                self._draw_card(gui, card, f"save-{index}", paths[index])

    def _summary(self, path: Path) -> Summary | BadInput | None:
        """A frame does one piece of slow work at most, after which it is `busy`."""
        if path not in self._summaries and not self.busy:
            self.busy = True
            reading, future = self._reading = self._reading or (path, self._reader.submit(summarised, path))
            if wait([future], _FRAME_SECONDS).done:
                self._reading = None
                self._summaries[reading] = future.result()
        return self._summaries.get(path)

    def _draw_card(self, gui: Gui, card: Rect, name: str, path: Path) -> None:
        summary, automatic = self._summary(path), is_autosave(path)
        hovered = gui.add(Hotspot(name, card.copy(), partial(self._doors.open_save, path)))
        gui.plate(
            card, mixed(PANEL if automatic else RAISED, WHITE, 0.06 * hovered), BRASS if hovered else LINE
        )
        picture = Rect(card.left + gui.px(8), card.top + gui.px(8), gui.px(_PICTURE), card.h - gui.px(16))
        gui.surface.fill(INK, picture)
        words = Rect(picture.right + gui.px(16), card.top, card.right - picture.right - gui.px(30), card.h)
        y = card.bottom - gui.px(21)
        icon, kind = ("history", _("Autosave")) if automatic else ("save", _("Saved by name"))
        ink = SECONDARY if automatic else BRASS
        gui.icon(icon, (words.left + gui.px(8), y), 16, ink)
        gui.text(kind, (words.left + gui.px(24), y), 13, ink, bold=True)
        gui.text(date_of(path), (words.right, y), 13, SECONDARY, anchor="midright")
        title = path.name
        if isinstance(summary, Summary):
            title = summary.name or spoken(summary.view.setup.title)
            self._draw_picture(gui, picture, path, summary)
            _draw_summary(gui, words, summary)
        elif summary:
            gui.icon("cross", picture.center, 36, DISABLED)
            gui.paragraph(
                str(summary.problems[0])[:170], (words.left, card.top + gui.px(40)), words.w, 14, PINNED
            )
        gui.text(title, (words.left, card.top + gui.px(22)), 17, bold=True, width=words.w)

    def _draw_picture(self, gui: Gui, rect: Rect, path: Path, summary: Summary) -> None:
        picture, table = self._pictures.get(path), summary.view.setup.table
        if (picture is None or picture.size != rect.size) and not self.busy:
            self.busy = True
            painter = next((painter for painter in self._painters if painter.table == table), None)
            if painter is None:
                self._painters.append(painter := TerrainPainter(table))
            canvas = Canvas(Surface(rect.size), gui.scale * _MINIATURE)
            canvas.surface.fill(INK)
            pen = Pen(canvas, Viewport.fitting((table.width, table.height), (0, 0, *rect.size)))
            if draw_table(pen, summary.view, painter, budget=_FRAME_SECONDS):
                picture = self._pictures[path] = canvas.surface
        if picture and picture.size == rect.size:
            gui.surface.blit(picture, rect)


def _draw_summary(gui: Gui, room: Rect, summary: Summary) -> None:
    view, setup = summary.view, summary.view.setup
    turn = _("Turn {turn} of {turns}", turn=view.turn, turns=setup.turns)
    parts = [spoken(setup.title) if summary.name else "", turn, _("Finished") if view.result else ""]
    gui.text(" · ".join(filter(None, parts)), (room.left, room.top + gui.px(46)), 14, SECONDARY, width=room.w)
    y = room.top + gui.px(74)
    for cell, side in zip(columns(gui, room, (1, 1), 16), setup.side, strict=True):
        livery = livery_of(setup, side)
        gui.badge(livery, (cell.left + gui.px(8), y), 16)
        left, width = cell.left + gui.px(24), cell.w - gui.px(60)
        player = gui.text(summary.players[side], (left, y), 15, livery.text, bold=True, width=width)
        gui.text(str(view.score[side]), (player.right + gui.px(10), y), 17, bold=True)
    if summary.torn:
        torn = _("Cut short: its last order is left out.")
        gui.text(torn, (room.left, room.top + gui.px(101)), 13, PINNED, width=room.w)
    else:
        gui.text(summary.progress, (room.left, room.top + gui.px(101)), 13, SECONDARY, width=room.w)
