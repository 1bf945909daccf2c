"""The bar to scrub: turns above, each side's activations in its own lane, and marks below."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import (
    BRASS,
    GOOD,
    INK,
    LINE,
    PANEL,
    PAPER,
    PINNED,
    SECONDARY,
    TEXT,
    Colour,
    mixed,
)
from vtt.drawing.table.side_colours import side_colours_of
from vtt.geometry.points import Point
from vtt.report.story import branch_name, turn_name
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _
from vtt.wording.log import log_line
from vtt.wording.names import Names

HEIGHT = 74
_LEGEND = 118
_TIP_LETTERS = 400


class Mark(NamedTuple):
    """A note, a referee's change or a fork, at one stop."""

    stop: int
    kind: str
    words: str


class ScrubBar:
    """The bar, laid out for one frame."""

    def __init__(self, gui: Gui, room: Rect, playhead: Playhead) -> None:
        self._gui, self._playhead, self._story = gui, playhead, playhead.story
        self._room = room
        left = room.left + gui.px(_LEGEND)
        self._track = Rect(left, room.top + gui.px(22), room.right - left - gui.px(8), gui.px(30))

    def _x(self, index: float) -> int:
        return round(self._track.left + self._track.w * index / max(self._story.last, 1))

    def _scrub(self, pixel: Point) -> None:
        self._playhead.go(round((pixel[0] - self._track.left) / self._track.w * self._story.last))

    def draw(self) -> None:
        gui, track, story = self._gui, self._track, self._story
        grip = Rect(track.left, self._room.top, track.w, track.bottom - self._room.top)
        gui.add(Hotspot("scrub", grip.inflate(gui.px(16), 0), drag=self._scrub))
        gui.plate(track.inflate(gui.px(4), 0), INK, LINE, corner=4)
        self._draw_lanes()
        if story.now < story.last:
            undone = Rect(self._x(story.now), track.top, track.right - self._x(story.now), track.h)
            gui.shade(undone, PANEL, 0.65)
            if gui.width_of(_("Undone"), 12, True) + gui.px(12) < undone.w:
                gui.text(_("Undone"), undone.center, 12, TEXT, bold=True, anchor="center")
        self._draw_turns()
        self._draw_marks()
        x = self._x(self._playhead.index)
        gui.plate(Rect(0, 0, gui.px(8), track.h + gui.px(10)).move_to(center=(x, track.centery)), BRASS, INK)

    def _draw_lanes(self) -> None:
        gui, track, story = self._gui, self._track, self._story
        setup, lanes = story.names.position.setup, {}
        for row, side in enumerate(setup.side):
            lane = Rect(track.left, track.top + gui.px(3 + 13 * row), track.w, gui.px(11))
            lanes[side], colours, left = lane, side_colours_of(setup, side), self._room.left
            middle = track.centery + gui.px(18 * row - 9)
            gui.badge(colours, (left + gui.px(6), middle), 12)
            at, width = (left + gui.px(17), middle), gui.px(_LEGEND - 26)
            name = story.names.side(side)
            # A player whose name would be cut goes by the side's colour.
            name = name if gui.width_of(name, 11, True) <= width else Names(story.names.position).side(side)
            gui.text(name, at, 12, colours.text, bold=True, width=width)
        for start, end in pairwise(sorted({*story.activations, *story.turns.values(), story.last})):
            if acting := story.activations.get(start):
                left, right = self._x(start), self._x(end)
                block = lanes[acting].move_to(left=left, w=max(right - left - 1, 1))
                gui.surface.fill(side_colours_of(setup, acting).base, block)

    def _draw_turns(self) -> None:
        gui, track, story = self._gui, self._track, self._story
        starts = [*{0: 0, **story.turns}.items(), (0, story.last)]
        for (turn, start), (_following, end) in pairwise(starts):
            left, current = self._x(start), turn == story.stops[self._playhead.index].turn
            if turn:
                gui.surface.fill(SECONDARY, Rect(left - 1, track.top - gui.px(17), 1, track.h + gui.px(17)))
            room = self._x(end) - left - gui.px(8)
            for words in (turn_name(turn), str(turn or "")):
                if gui.width_of(words, 12, True) <= room:
                    at = (left + gui.px(5), track.top - gui.px(11))
                    gui.text(words, at, 12, BRASS if current else SECONDARY, bold=True)
                    break

    def _marks(self) -> list[Mark]:
        story, journal = self._story, self._playhead.journal
        marks = []
        for index, stop in enumerate(story.stops):
            lines = filter(None, (log_line(event, story.names) for event in stop.rulings))
            marks += [Mark(index, "referee", line.text) for line in lines]
            if journal.notes and (note := story.note(index)):
                marks.append(Mark(index, "note", note))
        for other in journal.branches:
            if other is not story.branch:
                words = _("“{name}” parts from this branch here.", name=branch_name(journal, other))
                marks.append(Mark(story.fork(other), "fork", words))
        return sorted(marks, key=lambda mark: mark.stop)

    def _draw_marks(self) -> None:
        """Draws the marks. Those of one kind that would overlap share a sign, which goes to each in turn."""
        gui, size = self._gui, self._gui.px(17)
        signs: list[tuple[Rect, list[Mark]]] = []
        for mark in self._marks():
            cell = Rect(0, self._track.bottom + gui.px(5), size, size).move_to(centerx=self._x(mark.stop))
            crowd = [sign for sign in signs if sign[0].right > cell.left]
            if alike := next((marks for _cell, marks in crowd if marks[0].kind == mark.kind), None):
                alike.append(mark)
            else:
                signs.append((cell.move_to(left=crowd[-1][0].right) if crowd else cell, [mark]))
        right = self._room.right + gui.px(12)
        for cell, marks in reversed(signs):
            cell.right = min(cell.right, right)
            right, first = cell.left, marks[0]
            onward = next((mark.stop for mark in marks if mark.stop > self._playhead.index), first.stop)
            tip = Tip("\n".join(mark.words for mark in marks)[:_TIP_LETTERS])
            gui.add(
                Hotspot(f"mark-{first.kind}-{first.stop}", cell, partial(self._playhead.go, onward), tip=tip)
            )
            _draw_sign(gui, first.kind, cell.center)


def _draw_sign(gui: Gui, kind: str, at: Point) -> None:
    """Draws a sheet of paper for a note, a warning for the referee, or a fork for a branch."""
    if kind == "referee":
        gui.icon("warning", at, 16, PINNED)
    elif kind == "note":
        sheet = Rect(0, 0, gui.px(12), gui.px(14)).move_to(center=at)
        gui.plate(sheet, PAPER, corner=2)
        for down in (4, 7, 10):
            rule = Rect(sheet.left + gui.px(3), sheet.top + gui.px(down), gui.px(6), max(gui.px(1), 1))
            gui.surface.fill(mixed(PAPER, INK, 0.7), rule)
    else:
        _draw_fork(gui, at, GOOD)


def _draw_fork(gui: Gui, at: Point, ink: Colour) -> None:
    x, y, reach = *at, gui.px(5)
    for end in ((x, y - reach), (x - reach, y + reach), (x + reach, y + reach)):
        pygame.draw.aaline(gui.surface, ink, (x, y), end, max(gui.px(2), 1))
        pygame.draw.aacircle(gui.surface, ink, end, gui.px(2))
