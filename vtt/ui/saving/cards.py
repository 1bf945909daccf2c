"""A save as a card. Only those that are drawn are read, one at a time and off the window's thread."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from pygame import Rect, Surface

from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    INK,
    LINE,
    PANEL,
    PINNED,
    RAISED,
    SECONDARY,
    WHITE,
    mixed,
)
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.picture import draw_table
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.terrain import TerrainPainter
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import autosave_folder
from vtt.ui.saving.dates import date_of
from vtt.ui.saving.summaries import SaveSummary, summary_of
from vtt.ui.widgets.controls import columns
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _, localised

_PICTURE = 201
_FRAME_SECONDS = 0.015
# Markers and flags are drawn at this share of their size on the table.
_MINIATURE = 0.3


class SaveCards:
    """Draws the load screen's cards, and caches their summaries and pictures.

    `busy` is set once a frame has done its one piece of slow work.
    """

    def __init__(self) -> None:
        self.busy = False
        self._reader = ThreadPoolExecutor(1)
        self._reading: tuple[Path, Future[SaveSummary | BadInput]] | None = None
        self._summaries: dict[Path, SaveSummary | BadInput] = {}
        self._painters: list[TerrainPainter] = []
        self._pictures: dict[Path, Surface] = {}

    def forget(self, path: Path) -> None:
        """Stops reading, and drops what is cached of a file that is about to be moved.

        Another file may take its name, and Windows moves none that is being read.
        """
        if self._reading:
            wait([self._reading[1]])
        self._reading = None
        self._summaries.pop(path, None)
        self._pictures.pop(path, None)

    def title(self, path: Path) -> str:
        """The save's name, or else its scenario's title; or the file's name, if it is not read."""
        summary = self._summaries.get(path)
        if not isinstance(summary, SaveSummary):
            return path.name
        return summary.name or localised(summary.view.setup.title)

    def _summary(self, path: Path) -> SaveSummary | BadInput | None:
        """The save's summary or its error, or None while it is still to be read."""
        if path not in self._summaries and not self.busy:
            self.busy = True
            if self._reading is None:
                self._reading = (path, self._reader.submit(summary_of, path))
            reading, future = self._reading
            if wait([future], _FRAME_SECONDS).done:
                self._reading = None
                self._summaries[reading] = future.result()
        return self._summaries.get(path)

    def draw(self, gui: Gui, card: Rect, path: Path, hovered: bool) -> None:
        """Draws one save's card, leaving its top right corner for a button."""
        summary, automatic = self._summary(path), path.is_relative_to(autosave_folder())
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
        if isinstance(summary, SaveSummary):
            self._draw_picture(gui, picture, path, summary)
            _draw_summary(gui, words, summary)
        elif summary:
            gui.icon("cross", picture.center, 36, DISABLED)
            gui.paragraph(
                str(summary.problems[0])[:170], (words.left, card.top + gui.px(40)), words.w, 14, PINNED
            )
        gui.text(
            self.title(path), (words.left, card.top + gui.px(22)), 17, bold=True, width=words.w - gui.px(36)
        )

    def _draw_picture(self, gui: Gui, rect: Rect, path: Path, summary: SaveSummary) -> None:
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


def _draw_summary(gui: Gui, room: Rect, summary: SaveSummary) -> None:
    view, setup = summary.view, summary.view.setup
    turn = _("Turn {turn} of {turns}", turn=view.turn, turns=max(setup.turns, view.turn))
    parts = [localised(setup.title) if summary.name else "", turn, _("Finished") if view.result else ""]
    gui.text(" · ".join(filter(None, parts)), (room.left, room.top + gui.px(46)), 14, SECONDARY, width=room.w)
    y = room.top + gui.px(74)
    for cell, side in zip(columns(gui, room, (1, 1), 16), setup.side, strict=True):
        colours = side_colours_of(setup, side)
        gui.badge(colours, (cell.left + gui.px(8), y), 16)
        left, width = cell.left + gui.px(24), cell.w - gui.px(60)
        player = gui.text(summary.players[side], (left, y), 15, colours.text, bold=True, width=width)
        gui.text(str(view.score[side]), (player.right + gui.px(10), y), 17, bold=True)
    if summary.damage:
        words = _("Damaged: its last orders are missing.")
        gui.text(words, (room.left, room.top + gui.px(101)), 13, PINNED, width=room.w)
    else:
        gui.text(summary.progress, (room.left, room.top + gui.px(101)), 13, SECONDARY, width=room.w)
