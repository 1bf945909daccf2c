"""The log up to the stop being looked at, with a stripe beside what has just happened."""

from itertools import accumulate

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, SECONDARY
from vtt.ui.play.panels.log_panel import LogPanel
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.widgets.controls import draw_heading
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _, language


class StoryLog(LogPanel):
    """The log panel, for a branch's story up to the playhead."""

    def __init__(self, table: Tabletop, playhead: Playhead) -> None:
        super().__init__(table)
        self._playhead = playhead
        self._stop_tops: dict[object, list[int]] = {}

    def draw(self, gui: Gui, room: Rect) -> None:
        playhead, story = self._playhead, self._playhead.story
        draw_heading(gui, _("Log"), (room.left, room.top + gui.px(10)))
        gui.text(_("Newest last"), (room.right, room.top + gui.px(10)), 12, SECONDARY, anchor="midright")
        page = Rect(room.left, room.top + gui.px(24), room.w, max(room.h - gui.px(24), 1))
        layout = (story, language(), gui.scale, page.w)
        if layout not in self._stop_tops:
            heights = (sum(self._height(gui, line, page.w) for line in lines) for lines in story.lines)
            self._stop_tops[layout] = [0, *accumulate(heights)]
        tops = self._stop_tops[layout]
        end = tops[playhead.index + 1]
        # Each stop is scrolled by itself, so that a step always shows its own last line.
        with gui.scrolling(f"log-{playhead.index}", page, end, follows=True) as top:
            for index in range(playhead.index + 1):
                y = top + tops[index]
                if top + tops[index + 1] <= page.top or y >= page.bottom:
                    continue
                for line in story.lines[index]:
                    self._draw_line(gui, Rect(page.left, y, page.w, 0), line)
                    y += self._height(gui, line, page.w)
        start = tops[playhead.since + 1]
        stripe = Rect(page.left - gui.px(10), top + start, gui.px(3), end - start - gui.px(3))
        if end > start:
            gui.surface.fill(BRASS, stripe.clip(page.inflate(gui.px(30), 0)))
