"""The log, with every die and modifier. Only the lines in sight are drawn."""

from bisect import bisect_right
from dataclasses import dataclass, field

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, SECONDARY, TEXT
from vtt.drawing.icons.dice import rolled_die
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.events import Event
from vtt.session.sequences import shared_start
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import draw_heading
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _, language
from vtt.wording.lines import Line, Throw
from vtt.wording.log import log_line

_INDENT, _DIE, _STRIDE, _GAP, _LABEL, _FADE = 18, 25, 27, 4, 11, 6


@dataclass
class _Layout:
    """The lines for some `events`, the top of each, and how many lines come before each event."""

    events: tuple[Event, ...] = ()
    lines: list[Line] = field(default_factory=list)
    tops: list[int] = field(default_factory=lambda: [0])
    lines_before: list[int] = field(default_factory=lambda: [0])

    def keep(self, events: int) -> None:
        """Drops the lines of all but the first so many events."""
        lines = self.lines_before[events]
        del self.lines[lines:], self.tops[lines + 1 :], self.lines_before[events + 1 :]


class LogPanel:
    """The scrolling log. It lays out each event once."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._laid_out_for: object = None
        # By the sides whose secrets they show, so that a peek or a hand-over does not word it all again.
        self._layouts: dict[frozenset[str], _Layout] = {}

    def draw(self, gui: Gui, room: Rect) -> None:
        if room.h < gui.px(48):
            return
        draw_heading(gui, _("Log"), (room.left, room.top + gui.px(10)))
        gui.text(_("Newest last"), (room.right, room.top + gui.px(10)), 12, SECONDARY, anchor="midright")
        page = Rect(room.left, room.top + gui.px(24), room.w, room.h - gui.px(24))
        layout = self._catch_up(gui, page.w)
        lines, tops = layout.lines, layout.tops
        with gui.scrolling("log", page, tops[-1], follows=True) as top:
            for index in range(max(bisect_right(tops, page.top - top) - 1, 0), len(lines)):
                if top + tops[index] > page.bottom:
                    break
                self._draw_line(gui, Rect(page.left, top + tops[index], page.w, 0), lines[index])
            if top < page.top:
                # A line that is cut by the top edge fades out, and so says that there is more above.
                for step in range(_FADE):
                    band = Rect(page.left, page.top + step * gui.px(3), page.w, gui.px(3))
                    gui.shade(band, PANEL, 1 - step / _FADE)

    def _catch_up(self, gui: Gui, width: int) -> _Layout:
        """The layout, brought up to date with the events shown so far."""
        seat, animated = self._table.seat, self._table.playback.current
        events = seat.session.log[: animated.log_length - self._table.playback.tumbling if animated else None]
        look = (language(), gui.scale, width, seat.player_names)
        if look != self._laid_out_for:
            self._laid_out_for, self._layouts = look, {}
        layout = self._layouts.setdefault(seat.sides, _Layout())
        if events is layout.events:
            return layout
        done = shared_start(layout.events, events)
        layout.keep(done)
        for event in events[done:]:
            known = event.known(seat.sides)
            line = log_line(known, seat.names) if known else None
            if line and not (line.recurring and layout.lines[-1:] == [line]):
                layout.lines.append(line)
                layout.tops.append(layout.tops[-1] + self._height(gui, line, width))
            layout.lines_before.append(len(layout.lines))
        layout.events = events
        return layout

    def _height(self, gui: Gui, line: Line, width: int) -> int:
        width -= gui.px(_INDENT)
        if line.heading:
            return gui.px(28)
        words = gui.height_of(line.text, 14, width) if line.text else 0
        return words + sum(_ThrowLayout(gui, throw, width).height for throw in line.throws) + gui.px(_GAP)

    def _draw_line(self, gui: Gui, room: Rect, line: Line) -> None:
        if line.heading:
            title = gui.text(
                line.text, (room.left, room.top + gui.px(13)), 14, BRASS, bold=True, width=room.w
            )
            gui.surface.fill(
                LINE, Rect(title.right + gui.px(8), title.centery, max(room.w - title.w - gui.px(8), 0), 1)
            )
            return
        colours = side_colours_of(self._table.seat.view.setup, line.side or "")
        left, width, y = room.left + gui.px(_INDENT), room.w - gui.px(_INDENT), room.top
        if line.text:
            if line.side:
                gui.badge(colours, (room.left + gui.px(6), y + gui.px(10)), 11)
            for index, words in enumerate(gui.lines(line.text, 14, width)):
                x, middle = left, y + gui.px(10)
                if not index and line.subject and words.startswith(line.subject):
                    x = gui.text(line.subject, (x, middle), 14, colours.text).right
                    words = words[len(line.subject) :]
                gui.text(words, (x, middle), 14, TEXT)
                y += gui.height_of("", 14, width)
        for throw in line.throws:
            layout = _ThrowLayout(gui, throw, width)
            size = gui.px(_DIE) - 2 * (throw.sides == 6)
            for (across, down), (face, tells, label, discarded) in zip(layout.dice, throw.heaps, strict=True):
                at = (left + across, y + down)
                die = gui.put(
                    rolled_die(face, throw.sides, size, colours if tells else None, discarded=discarded), at
                )
                if label:
                    gui.text(label, (die.right, at[1]), _LABEL, TEXT if tells else SECONDARY, bold=tells)
            gui.text(throw.verdict, (left + layout.verdict[0], y + layout.verdict[1]), 13, TEXT, width=width)
            if throw.working:
                gui.paragraph(throw.working, (left, y), width, 12, SECONDARY)
            y += layout.height


class _ThrowLayout:
    """Where a throw's parts go: its working, its dice in rows, then its verdict, beside them if it fits."""

    def __init__(self, gui: Gui, throw: Throw, width: int) -> None:
        stride = gui.px(_STRIDE)
        self.dice: list[tuple[float, float]] = []
        x, y = 0, stride / 2 + (gui.height_of(throw.working, 12, width) if throw.working else 0)
        for heap in throw.heaps:
            room = stride + (gui.width_of(heap.label, _LABEL, heap.tells) if heap.label else 0)
            if x and x + room > width:
                x, y = 0, y + stride
            self.dice.append((x + stride / 2, y))
            x += room
        self.verdict, self.height = (x + stride / 4, y), round(y + stride / 2)
        if self.verdict[0] + gui.width_of(throw.verdict, 13) > width:
            self.verdict, self.height = (0, self.height + gui.px(9)), self.height + gui.px(18)
